from typing import Any

from odoo import _, api, fields, models
from odoo.exceptions import UserError, ValidationError

from ..llm.adapter import Adapter
from ..llm.anthropic import Anthropic
from ..llm.messages import Endpoint
from ..llm.openai_chat import OpenAiChat
from ..llm.openai_responses import OpenAiResponses
from ..llm.presets import OWN_PART, PRESETS, quirks_for
from ..runner.diagnosis import Diagnosis

MAX_TIMEOUT = 3600
MAX_TOKENS = 1_000_000
PRICED_TOKENS = 1_000_000
MAX_PARALLEL = 1_000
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
    timeout = fields.Integer(default=120, required=True, help="Seconds of silence after which a call is given up.")
    max_tokens = fields.Integer(
        "Reply Limit", default=4096, required=True, help="The most tokens in one reply, thinking included."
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
            self.base_url = not self.key_name and adapters[self.kind].usual_url

    @api.constrains("base_url")
    def _check_own_part(self) -> None:
        if any(OWN_PART in (provider.base_url or "") for provider in self):
            raise ValidationError(_("Put the name of your resource in place of %s in the address.", OWN_PART))

    @api.constrains(
        "timeout", "max_tokens", "max_parallel", "max_unattended", "input_price", "cached_price", "output_price"
    )
    def _check_limits(self) -> None:
        for provider in self:
            if not 1 <= provider.timeout <= MAX_TIMEOUT:
                raise ValidationError(_("The timeout must be between 1 and %s seconds.", MAX_TIMEOUT))
            if not 1 <= provider.max_tokens <= MAX_TOKENS:
                raise ValidationError(_("The reply limit must be between 1 and %s tokens.", MAX_TOKENS))
            if not all(1 <= calls <= MAX_PARALLEL for calls in (provider.max_parallel, provider.max_unattended)):
                raise ValidationError(_("The parallel calls must be between 1 and %s.", MAX_PARALLEL))
            if min(provider.input_price, provider.cached_price, provider.output_price) < 0:
                raise ValidationError(_("A price cannot be negative."))

    @api.model_create_multi
    def create(self, vals_list: list[dict[str, Any]]) -> Any:
        return super().create(
            [{**self._preset_values(vals.get("preset"), vals.get("key_name")), **vals} for vals in vals_list]
        )

    def action_test(self) -> dict[str, Any]:
        """Make a small real call, and say what came of it."""
        self._check_settings_user()
        level, message = Diagnosis(self.env).try_out(self.ensure_one()._adapter(even_archived=True))
        return self._notification(level, message)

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
        url, key = self._address_and_key()
        endpoint = Endpoint(url, self.model, key, self.timeout, self.max_tokens, quirks_for(self.preset, url))
        return self._get_adapters()[self.kind](endpoint)

    def _cost(self, read: int, cached: int, written: int) -> float:
        cached_price = self.cached_price or self.input_price
        return (
            float((read - cached) * self.input_price + cached * cached_price + written * self.output_price)
            / PRICED_TOKENS
        )
