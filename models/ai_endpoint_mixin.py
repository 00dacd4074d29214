import os
import re
from typing import Any
from urllib.parse import urlsplit

from odoo import _, api, fields, models
from odoo.exceptions import AccessError, UserError, ValidationError
from odoo.tools import SQL

KEY = re.compile(r"[\x21-\x7e]{1,4096}")
KEY_NAME = re.compile(r"[A-Z0-9_]{1,64}")


def _is_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
        sound = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and "@" not in parts.netloc
    except ValueError:
        return False
    return bool(sound) and url.isprintable() and not re.search(r"[\s?#\\]", url)


def _same_address(first: str | None, second: str | None) -> bool:
    return (first or "").strip().rstrip("/") == (second or "").strip().rstrip("/")


class AiEndpointMixin(models.AbstractModel):
    """An outside service's address, and a key that cannot be read back and goes to that address only."""

    _name = "ai.endpoint.mixin"
    _description = "AI Gate Endpoint"

    name = fields.Char(required=True)
    base_url = fields.Char("Address")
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

    def init(self) -> None:
        # A column that is no field: no read, export, search, sort or related field can reach it.
        if not self._abstract:
            self.env.cr.execute(
                SQL("ALTER TABLE %s ADD COLUMN IF NOT EXISTS stored_key varchar", SQL.identifier(self._table))
            )

    def _compute_api_key(self) -> None:
        self.api_key = False

    def _compute_has_key(self) -> None:
        for service in self:
            service.has_key = bool(service._origin and service._origin._stored_key())

    @api.constrains("name", "base_url", "key_name")
    def _check_address(self) -> None:
        for service in self:
            if service.key_name and not KEY_NAME.fullmatch(service.key_name):
                raise ValidationError(_("The name in the environment takes capital letters, digits and _ only."))
            if (service.base_url or (service._needs_address() and not service.key_name)) and not _is_address(
                service.base_url or ""
            ):
                raise ValidationError(
                    _("Give an address that starts with https:// or http:// and has no password, space, ? or # in it.")
                )

    @api.onchange("base_url", "key_name")
    def _onchange_destination(self) -> dict[str, Any] | None:
        if self.api_key or self._keeps_key() or not self._origin.has_key:
            return None
        message = _(
            "A key goes only to the service that it was entered for, so saving this change erases the stored key. "
            "Enter it again if it is still needed."
        )
        return {"warning": {"title": _("The stored key will be erased"), "message": message}}

    @api.model_create_multi
    def create(self, vals_list: list[dict[str, Any]]) -> Any:
        services = super().create([self._without_key(vals) for vals in vals_list])
        for service, vals in zip(services, vals_list, strict=True):
            service._store_key(vals.get("api_key"))
        return services

    def write(self, vals: dict[str, Any]) -> bool:
        if "api_key" in vals:
            self._check_settings_user()
        before = {service: service._destination() for service in self}
        super().write(self._without_key(vals))
        for service, destination in before.items():
            if "api_key" in vals or service._destination() != destination:
                service._store_key(vals.get("api_key"))
        return True

    def web_save(self, vals: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        """A form shows no stored key, so an empty box there does not ask for it to be erased."""
        if not str(vals.get("api_key") or "").strip():
            vals = {name: value for name, value in vals.items() if name != "api_key"}
        return super().web_save(vals, *args, **kwargs)

    def action_clear_key(self) -> bool:
        return self.write({"api_key": False})

    def _check_settings_user(self) -> None:
        if not self.env.is_system():
            raise AccessError(_("Only Settings users can change or test an outside service."))

    @api.model
    def _without_key(self, vals: dict[str, Any]) -> dict[str, Any]:
        """The key stays out of the ORM's cache too, from which a save would read it back to the browser."""
        pasted = ("base_url", "model", "key_name")
        return {
            name: (value.strip() or False) if name in pasted and isinstance(value, str) else value
            for name, value in vals.items()
            if name != "api_key"
        }

    def _checked_key(self, key: Any) -> str:
        key = key.strip() if isinstance(key, str) else key
        if key and not (isinstance(key, str) and KEY.fullmatch(key)):
            raise ValidationError(_("An API key has no spaces, line breaks or accented letters. Copy it again."))
        if key and self.key_name:
            raise ValidationError(_("Give either an API key or a name in the environment, not both."))
        return str(key or "")

    def _store_key(self, key: Any) -> None:
        key = self._checked_key(key)
        query = SQL("UPDATE %s SET stored_key = %s WHERE id = %s", SQL.identifier(self._table), key or None, self.id)
        self.env.cr.execute(query, log_exceptions=False)
        self.invalidate_recordset(["api_key", "has_key"])

    def _stored_key(self) -> str:
        self.env.cr.execute(SQL("SELECT stored_key FROM %s WHERE id = %s", SQL.identifier(self._table), self.id))
        row = self.env.cr.fetchone()
        return str(row[0] or "") if row else ""

    def _from_environment(self) -> tuple[str, str]:
        url_name, key_name = f"AI_GATE_URL_{self.key_name}", f"AI_GATE_KEY_{self.key_name}"
        base_url, key = os.environ.get(url_name, "").strip(), os.environ.get(key_name, "").strip()
        if not KEY.fullmatch(key):
            raise UserError(_("The server's environment has no usable key in %s.", key_name))
        if not _is_address(base_url):
            raise UserError(_("The server's environment has no usable address in %s.", url_name))
        if self.base_url and not _same_address(self.base_url, base_url):
            raise UserError(
                _("The address is not the one in %s, so the key was not sent. Empty the address.", url_name)
            )
        return base_url, key

    def _needs_address(self) -> bool:
        return True

    def _location(self) -> tuple[Any, ...]:
        """All that decides which service it is."""
        return (self.base_url or "").strip().rstrip("/"), self.key_name or ""

    def _destination(self) -> tuple[Any, ...]:
        """All that decides where the key is sent."""
        return self._location()

    def _address_and_key(self) -> tuple[str, str]:
        return self._from_environment() if self.key_name else (self.base_url or "", self._stored_key())

    def _unsaved_address_and_key(self, typed_key: Any) -> tuple[str, str]:
        """The same for a form's record, as it would be once saved."""
        self._check_address()
        key = self._checked_key(typed_key)
        if self.key_name:
            return self._from_environment()
        return self.base_url or "", key or (self._origin._stored_key() if self._keeps_key() else "")

    def _keeps_key(self) -> bool:
        """Whether a form's record still has the destination that its stored key was given for."""
        return bool(self._origin) and self._destination() == self._origin._destination()

    @api.model
    def _notification(self, level: str, message: str, **more: Any) -> dict[str, Any]:
        params = {"type": level, "message": message, "sticky": level != "success", **more}
        return {"type": "ir.actions.client", "tag": "display_notification", "params": params}
