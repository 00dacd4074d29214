from dataclasses import replace
from typing import Any

from odoo import _, api, fields, models
from odoo.exceptions import UserError, ValidationError

from ..llm.adapter import Adapter
from ..llm.anthropic import Anthropic
from ..llm.messages import Endpoint
from ..llm.openai_chat import OpenAiChat
from ..llm.openai_responses import OpenAiResponses
from ..llm.presets import OWN_PART, PRESETS, USUAL_REPLY_LIMIT, quirks_for
from ..runner.diagnosis import Diagnosis

MAX_TIMEOUT = 3600
MAX_TOKENS = 1_000_000
PRICED_TOKENS = 1_000_000
MAX_PARALLEL = 1_000
#: The fields of the form that say whom to ask for a list of models.
CONNECTION = ("preset", "kind", "base_url", "key_name", "api_key")
PRICES = ("input_price", "cached_price", "cache_write_price", "output_price")
PRICE_HELP = "For a million tokens. Use one currency for all providers: costs are added up as they are."


class AiProvider(models.Model):
    _name = "ai.provider"
    _inherit = ["ai.endpoint.mixin"]
    _description = "AI Provider"
    _order = "sequence, id"

    sequence = fields.Integer(default=10)
    active = fields.Boolean(default=True)
    is_default = fields.Boolean("Default", compute="_compute_is_default")
    preset = fields.Selection(
        [(code, preset.label) for code, preset in PRESETS.items()],
        "Service",
        help="Fills in the kind and the address, and follows that service's habits. Leave it empty for any other.",
    )
    kind = fields.Selection(
        [
            ("openai_chat", "OpenAI Chat, or compatible"),
            ("openai_responses", "OpenAI Responses"),
            ("anthropic", "Anthropic"),
        ],
        default="openai_chat",
        required=True,
        help="The API that the server speaks. Ollama, llama.cpp, vLLM, OpenRouter and Gemini speak OpenAI Chat.",
    )
    base_url = fields.Char("Address", help="Questions, and the data that tools read, are sent here.")
    model = fields.Char(required=True, help="The model's name as the provider spells it. It must support tool calls.")
    reasoning_effort = fields.Selection(
        [
            ("none", "None"),
            ("minimal", "Minimal"),
            ("low", "Low"),
            ("medium", "Medium"),
            ("high", "High"),
            ("xhigh", "Extra High"),
        ],
        help="How much the model thinks before it answers. More is slower and costs more. Empty leaves it to the "
        "model. Not every model takes every level: press Test after a change.",
    )
    sees_images = fields.Boolean(
        default=True,
        help="Pictures and scanned pages are sent to it. If this is off, or the provider rejects them, "
        "the user is told that they were not read.",
    )
    embedding_model = fields.Char(
        help="With one, knowledge can be searched by meaning as well as by words. Anthropic offers none."
    )
    fallback_id = fields.Many2one(
        "ai.provider",
        help="It takes over a request when this provider is down or overloaded, and is then sent the whole "
        "conversation. Its own fallback is not used.",
    )
    timeout = fields.Integer(default=120, required=True, help="Seconds of silence after which a call is given up.")
    max_tokens = fields.Integer(
        "Reply Limit",
        default=USUAL_REPLY_LIMIT,
        required=True,
        help="The most tokens in one reply, thinking included.",
    )
    max_parallel = fields.Integer(
        "Parallel Calls", default=64, required=True, help="The most calls at once, from all hosts together."
    )
    max_unattended = fields.Integer(
        "Of Which Unattended",
        default=8,
        required=True,
        help="The most that tasks, work items and agents' inboxes may take. The rest is kept for the chat.",
    )
    input_price = fields.Float(digits=(12, 4), help=PRICE_HELP)
    cached_price = fields.Float(
        digits=(12, 4), help="For a million input tokens that were cached. 0 means the input price."
    )
    cache_write_price = fields.Float(
        digits=(12, 4), help="For a million input tokens that were written to the cache. 0 means the input price."
    )
    output_price = fields.Float(digits=(12, 4), help=PRICE_HELP)
    notice = fields.Char("Notice to Users", translate=True, help="Shown in the chat.")

    @api.model
    def _get_adapters(self) -> dict[str, type[Adapter]]:
        """The wire format of each kind. To add a kind, extend this and the selection."""
        return {"openai_chat": OpenAiChat, "openai_responses": OpenAiResponses, "anthropic": Anthropic}

    @api.depends("sequence", "active")
    def _compute_is_default(self) -> None:
        default = self._default()
        for provider in self:
            provider.is_default = provider._origin.id == default.id

    @api.model
    def _preset_values(self, code: str | None, key_name: str | None) -> dict[str, Any]:
        preset = PRESETS.get(code or "")
        if not preset:
            return {}
        limits = {"timeout": preset.timeout, "max_unattended": preset.max_unattended}
        return {"kind": preset.kind, "base_url": not key_name and preset.url, **limits}

    @api.onchange("preset")
    def _onchange_preset(self) -> None:
        self.update(self._preset_values(self.preset, self.key_name))
        if self.preset and self["name"] in (False, *(preset.label for preset in PRESETS.values())):
            self["name"] = PRESETS[self.preset].label

    @api.onchange("kind", "key_name")
    def _onchange_kind(self) -> None:
        adapters = self._get_adapters()
        usual = [adapter.usual_url for adapter in adapters.values()]
        if self.kind and (not self.base_url or self.base_url in usual):
            self.base_url = not self.key_name and (adapters[self.kind].usual_url or self.base_url)

    @api.constrains("base_url")
    def _check_own_part(self) -> None:
        if any(OWN_PART in (provider.base_url or "") for provider in self):
            raise ValidationError(_("Put the name of your resource in place of %s in the address.", OWN_PART))

    @api.constrains("embedding_model", "kind")
    def _check_embedding_model(self) -> None:
        if any(
            each.embedding_model and not each._adapter_for(each.base_url or "", "").embeddings_request([])
            for each in self
        ):
            raise ValidationError(_("This kind of provider offers no embeddings. Add another provider for them."))

    @api.constrains("fallback_id")
    def _check_fallback(self) -> None:
        if any(provider.fallback_id == provider for provider in self):
            raise ValidationError(_("A provider cannot be its own fallback."))

    @api.constrains("timeout", "max_tokens", "max_parallel", "max_unattended", *PRICES)
    def _check_limits(self) -> None:
        for provider in self:
            if not 1 <= provider.timeout <= MAX_TIMEOUT:
                raise ValidationError(_("The timeout must be between 1 and %s seconds.", MAX_TIMEOUT))
            if not 1 <= provider.max_tokens <= MAX_TOKENS:
                raise ValidationError(_("The reply limit must be between 1 and %s tokens.", MAX_TOKENS))
            if not all(1 <= calls <= MAX_PARALLEL for calls in (provider.max_parallel, provider.max_unattended)):
                raise ValidationError(_("The parallel calls must be between 1 and %s.", MAX_PARALLEL))
            if any(provider[price] < 0 for price in PRICES):
                raise ValidationError(_("A price cannot be negative."))

    @api.model_create_multi
    def create(self, vals_list: list[dict[str, Any]]) -> Any:
        providers = super().create(
            [{**self._preset_values(vals.get("preset"), vals.get("key_name")), **vals} for vals in vals_list]
        )
        self.env["ai.grant"]._suspend_outdated()
        return providers

    def write(self, vals: dict[str, Any]) -> bool:
        super().write(vals)
        # The order and the archiving of providers decide which is the default.
        if vals.keys() & {"kind", "base_url", "model", "sequence", "active"}:
            self.env["ai.grant"]._suspend_outdated()
        if "notice" in vals:
            # It says nothing itself. Each open panel reads again what its user may see.
            self.env["bus.bus"]._sendone("broadcast", "ai_gate/notice", {})
        return True

    def unlink(self) -> bool:
        super().unlink()
        self.env["ai.grant"]._suspend_outdated()
        return True

    def action_test(self) -> dict[str, Any]:
        """Make a small real call, and say what came of it."""
        self._check_settings_user()
        level, message = Diagnosis(self.env).try_out(self.ensure_one()._adapter(even_archived=True))
        return self._notification(level, message)

    def list_models(self, values: dict[str, Any] | None = None) -> dict[str, Any]:
        """Ask the provider for its models: `names`, or a `problem` in words.

        `values` are those of a form that is not saved yet. Without a record, they are all there is.
        """
        self._check_settings_user()
        values = {name: value for name, value in (values or {}).items() if name in CONNECTION}
        draft = self.new(self._without_key(values), origin=self.ensure_one() if self else None)
        try:
            url, key = draft._unsaved_address_and_key(values.get("api_key"))
            draft._check_own_part()
            names, problem = Diagnosis(self.env).list_models(draft._adapter_for(url, key))
        except UserError as error:
            names, problem = [], str(error)
        return {"names": names, "problem": problem}

    @api.model
    def _default(self) -> Any:
        # sudo: users reach a provider through runs without reading it. Callers show only its notice.
        return self.sudo().search([("active", "=", True)], limit=1)

    @api.model
    def _for_agent(self, agent: Any) -> Any:
        """An agent's own provider is never replaced by the default: its data may not be meant to go there."""
        # sudo: as in _default.
        return agent.sudo().provider_id or self._default()

    @api.model
    def _none_set_up(self) -> str:
        return str(
            _("No AI provider is set up. A user with Settings rights can add one in AI ‣ Configuration ‣ Providers.")
        )

    def _adapter(self, even_archived: bool = False) -> Adapter:
        if not self:
            raise UserError(self._none_set_up())
        if not self.active and not even_archived:
            raise UserError(_("This assistant's provider is archived. Ask an administrator to choose another."))
        return self._adapter_for(*self._address_and_key())

    def _adapter_for(self, url: str, key: str) -> Adapter:
        if not (adapter := self._get_adapters().get(self.kind)):
            raise UserError(_("Choose the provider's kind."))
        quirks, effort = quirks_for(self.preset, url), self.reasoning_effort or ""
        return adapter(Endpoint(url, self.model, key, self.timeout, self.max_tokens, quirks, effort))

    def _embedder(self) -> Adapter:
        adapter = self._adapter()
        adapter.endpoint = replace(adapter.endpoint, model=self.embedding_model)
        return adapter

    def _usable_fallback(self) -> Any:
        """No record if the fallback is archived, or lacks its key in the environment."""
        fallback = self.fallback_id.filtered("active")
        try:
            return fallback if fallback and fallback._adapter() else self.browse()
        except UserError:
            return self.browse()

    def _cost(self, read: int, cached: int, written: int, cache_writes: int = 0) -> float:
        cost = (
            (read - cached - cache_writes) * self.input_price
            + cached * (self.cached_price or self.input_price)
            + cache_writes * (self.cache_write_price or self.input_price)
            + written * self.output_price
        )
        return float(cost) / PRICED_TOKENS
