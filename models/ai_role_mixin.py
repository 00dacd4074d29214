from typing import Any

from odoo import _, api, fields, models
from odoo.exceptions import UserError


class AiRoleMixin(models.AbstractModel):
    """For a role and its lines. Running pilots follow every change to them.

    They name models by text and not by a link, so that they can be loaded before their app is installed.
    """

    _name = "ai.role.mixin"
    _description = "Part of an AI Role"

    sequence = fields.Integer(default=100)
    active = fields.Boolean(default=True)
    available = fields.Boolean(
        "Applies Here", compute="_compute_available", help="This database has the app, and all else that is named."
    )

    def _compute_available(self) -> None:
        raise NotImplementedError

    @api.model_create_multi
    def create(self, vals_list: list[dict[str, Any]]) -> Any:
        records = super().create(vals_list)
        self._update_pilots()
        return records

    def write(self, vals: dict[str, Any]) -> Any:
        result = super().write(vals)
        self._update_pilots()
        return result

    def unlink(self) -> Any:
        result = super().unlink()
        self._update_pilots()
        return result

    @api.ondelete(at_uninstall=False)
    def _unlink_except_from_an_addon(self) -> None:
        # Odoo itself removes those that an addon no longer has, while it loads.
        from_addon = any(name and not name.startswith("__") for name in self.get_external_id().values())
        if from_addon and self.pool.ready:
            raise UserError(_("This comes with an addon, and an upgrade would bring it back. Switch it off instead."))

    @api.model
    def _update_pilots(self) -> None:
        # While addons load, some models are still absent. `ai.pilot._register_hook` catches up afterwards.
        if self.pool.ready:
            self.env["ai.pilot"]._follow_roles()
