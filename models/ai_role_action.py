from typing import Any

from odoo import api, fields, models

from ..gate.policy.actions import is_business_method
from ..gate.writes.checks import conditions


class AiRoleAction(models.Model):
    """One button that a role lets AI press. A pilot makes an allowed action of it."""

    _name = "ai.role.action"
    _inherit = ["ai.role.mixin"]
    _description = "AI Role Action"
    _order = "role_id, sequence, id"

    role_id = fields.Many2one("ai.role", required=True, index=True, ondelete="cascade")
    name = fields.Char("Action", required=True, translate=True, help="What the button does, in plain words.")
    model_name = fields.Char("Model", required=True, help="Its technical name, such as sale.order.")
    method = fields.Char(required=True, help="The button's method, or the XML id of the window action that it opens.")
    kwarg_names = fields.Char("Arguments", help="The keyword arguments that a call may give, separated by commas.")
    condition = fields.Char(help="The action is allowed only on records that match.")

    @api.depends("model_name", "method")
    def _compute_available(self) -> None:
        for line in self:
            if line.model_name not in self.env or not line.method:
                line.available = False
            elif "." in line.method:
                line.available = bool(self.env.ref(line.method, raise_if_not_found=False))
            else:
                line.available = is_business_method(self.env[line.model_name], line.method)

    def _capability_codes(self) -> set[str]:
        return {"action"}

    def _policy_values(self) -> list[dict[str, Any]]:
        return [
            {
                "model_id": self.env["ir.model"]._get_id(self.model_name),
                "method": self.method,
                "kwarg_names": self.kwarg_names,
                "condition": conditions.cleaned(self.condition) or False,
            }
        ]

    def _add_to_policy(self, values: dict[str, Any]) -> dict[str, int]:
        """Gives the link that a grant keeps to the new record."""
        source = self.with_context(lang="en_US")
        action = source.env["ai.allowed.action"].create({**values, "name": source.name})
        for lang, _name in self.env["res.lang"].get_installed():
            action.with_context(lang=lang).name = self.with_context(lang=lang).name
        return {"action_id": action.id}
