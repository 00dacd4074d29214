import os
import re
from typing import Any
from urllib.parse import urlsplit

from odoo import _, api, fields, models
from odoo.exceptions import AccessError, UserError, ValidationError

from ..llm.adapter import Adapter
from ..llm.anthropic import Anthropic
from ..llm.messages import Endpoint
from ..llm.openai_chat import OpenAiChat
from ..runner.diagnosis import Diagnosis

KEY = re.compile(r"[\x21-\x7e]{1,4096}")
KEY_NAME = re.compile(r"[A-Z0-9_]{1,64}")
MAX_TIMEOUT = 3600
MAX_TOKENS = 1_000_000
MAX_PARALLEL = 1_000
PRICE_HELP = "For a million tokens. Use one currency for all providers: costs are added up as they are."


def _is_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
        sound = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and "@" not in parts.netloc
    except ValueError:
        return False
    return bool(sound) and url.isprintable() and not re.search(r"[\s?#\\]", url)


def _same_address(first: str | None, second: str | None) -> bool:
    return (first or "").strip().rstrip("/") == (second or "").strip().rstrip("/")


class AiProvider(models.Model):
    _name = "ai.provider"
    _description = "AI Provider"
    _order = "sequence, id"

    name = fields.Char(required=True)
    sequence = fields.Integer(default=10)
    active = fields.Boolean(default=True)
    is_default = fields.Boolean("Default", compute="_compute_is_default")
    kind = fields.Selection(
        [("openai_chat", "OpenAI or compatible"), ("anthropic", "Anthropic")],
        default="openai_chat",
        required=True,
        help="The API that the server speaks. Ollama, llama.cpp, vLLM, OpenRouter and Gemini speak OpenAI's.",
    )
    base_url = fields.Char("Address", help="Questions, and the data that tools read, are sent here.")
    model = fields.Char(required=True, help="The model's name as the provider spells it. It must support tool calls.")
    api_key = fields.Char(
        "API Key",
        compute="_compute_api_key",
        readonly=False,
        exportable=False,
        help="It cannot be read back, and it is erased when the address changes.",
    )
    has_key = fields.Boolean("Key Stored", compute="_compute_has_key")
    key_name = fields.Char(
        "Name in Environment",
        help="With the name X, the server takes the key from the variable AI_GATE_KEY_X, "
        "and sends it only to the address in AI_GATE_URL_X.",
    )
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
    output_price = fields.Float(digits=(12, 4), help=PRICE_HELP)
    notice = fields.Char("Notice to Users", translate=True, help="Shown in the chat.")

    def init(self) -> None:
        # A column that is no field: no read, export, search, sort or related field can reach it.
        self.env.cr.execute("ALTER TABLE ai_provider ADD COLUMN IF NOT EXISTS stored_key varchar")

    @api.model
    def _get_adapters(self) -> dict[str, type[Adapter]]:
        """The wire format of each kind. To add a kind, extend this and the selection."""
        return {"openai_chat": OpenAiChat, "anthropic": Anthropic}

    @api.depends("sequence", "active")
    def _compute_is_default(self) -> None:
        default = self._default()
        for provider in self:
            provider.is_default = provider._origin.id == default.id

    def _compute_api_key(self) -> None:
        self.api_key = False

    def _compute_has_key(self) -> None:
        for provider in self:
            provider.has_key = bool(provider._origin and provider._origin._stored_key())

    @api.onchange("kind", "key_name")
    def _onchange_kind(self) -> None:
        adapters = self._get_adapters()
        usual = [adapter.usual_url for adapter in adapters.values()]
        if self.kind and (not self.base_url or self.base_url in usual):
            self.base_url = not self.key_name and adapters[self.kind].usual_url

    @api.constrains("name", "base_url", "key_name")
    def _check_address(self) -> None:
        for provider in self:
            if provider.key_name and not KEY_NAME.fullmatch(provider.key_name):
                raise ValidationError(_("The name in the environment takes capital letters, digits and _ only."))
            if (provider.base_url or not provider.key_name) and not _is_address(provider.base_url or ""):
                raise ValidationError(
                    _("Give an address that starts with https:// or http:// and has no password, space, ? or # in it.")
                )

    @api.constrains("timeout", "max_tokens", "max_parallel", "max_unattended", "input_price", "output_price")
    def _check_limits(self) -> None:
        for provider in self:
            if not 1 <= provider.timeout <= MAX_TIMEOUT:
                raise ValidationError(_("The timeout must be between 1 and %s seconds.", MAX_TIMEOUT))
            if not 1 <= provider.max_tokens <= MAX_TOKENS:
                raise ValidationError(_("The reply limit must be between 1 and %s tokens.", MAX_TOKENS))
            if not all(1 <= calls <= MAX_PARALLEL for calls in (provider.max_parallel, provider.max_unattended)):
                raise ValidationError(_("The parallel calls must be between 1 and %s.", MAX_PARALLEL))
            if min(provider.input_price, provider.output_price) < 0:
                raise ValidationError(_("A price cannot be negative."))

    @api.model_create_multi
    def create(self, vals_list: list[dict[str, Any]]) -> Any:
        providers = super().create([self._without_key(vals) for vals in vals_list])
        for provider, vals in zip(providers, vals_list, strict=True):
            provider._store_key(vals.get("api_key"))
        return providers

    def write(self, vals: dict[str, Any]) -> bool:
        if "api_key" in vals:
            self._check_settings_user()
        before = [(provider, provider.base_url, provider.key_name) for provider in self]
        super().write(self._without_key(vals))
        for provider, base_url, key_name in before:
            if "api_key" in vals or provider.key_name != key_name or not _same_address(provider.base_url, base_url):
                provider._store_key(vals.get("api_key"))
        return True

    def action_test(self) -> dict[str, Any]:
        """Make a small real call, and say what came of it."""
        self._check_settings_user()
        level, message = Diagnosis(self.env).try_out(self.ensure_one()._adapter(even_archived=True))
        return {
            "type": "ir.actions.client",
            "tag": "display_notification",
            "params": {"type": level, "message": message, "sticky": level != "success"},
        }

    def action_clear_key(self) -> bool:
        return self.write({"api_key": False})

    def _check_settings_user(self) -> None:
        if not self.env.is_system():
            raise AccessError(_("Only Settings users can change or test a provider."))

    @api.model
    def _without_key(self, vals: dict[str, Any]) -> dict[str, Any]:
        """The key stays out of the ORM's cache too, from which a save would read it back to the browser."""
        pasted = ("base_url", "model", "key_name")
        return {
            name: (value.strip() or False) if name in pasted and isinstance(value, str) else value
            for name, value in vals.items()
            if name != "api_key"
        }

    def _store_key(self, key: Any) -> None:
        key = key.strip() if isinstance(key, str) else key
        if key and not (isinstance(key, str) and KEY.fullmatch(key)):
            raise ValidationError(_("An API key has no spaces, line breaks or accented letters. Copy it again."))
        if key and self.key_name:
            raise ValidationError(_("Give either an API key or a name in the environment, not both."))
        query = "UPDATE ai_provider SET stored_key = %s WHERE id = %s"
        self.env.cr.execute(query, [key or None, self.id], log_exceptions=False)
        self.invalidate_recordset(["api_key", "has_key"])

    def _stored_key(self) -> str:
        self.env.cr.execute("SELECT stored_key FROM ai_provider WHERE id = %s", [self.id])
        row = self.env.cr.fetchone()
        return str(row[0] or "") if row else ""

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
        base_url, key = self._from_environment() if self.key_name else (self.base_url, self._stored_key())
        return self._get_adapters()[self.kind](Endpoint(base_url, self.model, key, self.timeout, self.max_tokens))

    def _from_environment(self) -> tuple[str, str]:
        url_name, key_name = f"AI_GATE_URL_{self.key_name}", f"AI_GATE_KEY_{self.key_name}"
        base_url, key = os.environ.get(url_name, "").strip(), os.environ.get(key_name, "").strip()
        if not KEY.fullmatch(key):
            raise UserError(_("The server's environment has no usable key in %s.", key_name))
        if not _is_address(base_url):
            raise UserError(_("The server's environment has no usable address in %s.", url_name))
        if self.base_url and not _same_address(self.base_url, base_url):
            raise UserError(
                _("The provider's address is not the one in %s, so the key was not sent. Empty the address.", url_name)
            )
        return base_url, key
