from typing import Any

from odoo import api, fields, models

from ..gate.writes.checks import conditions


class AiRoleRule(models.Model):
    """One model that a role opens. A pilot makes a policy rule of it, and another for each of its fields."""

    _name = "ai.role.rule"
    _inherit = ["ai.role.mixin"]
    _description = "AI Role Rule"
    _order = "role_id, sequence, id"

    role_id = fields.Many2one("ai.role", required=True, index=True, ondelete="cascade")
    name = fields.Char("Records", required=True, translate=True, help="Which records this opens, in plain words.")
    model_name = fields.Char("Model", required=True, help="Its technical name, such as sale.order.")
    perm_create = fields.Boolean("Create")
    perm_write = fields.Boolean("Change")
    perm_delete = fields.Boolean("Delete")
    condition = fields.Char(help="Only records that match are opened. Notes and activities can be added to the rest.")
    only_field_names = fields.Char(
        "Only These Fields", help="A change may set only these fields, separated by commas. Empty means all."
    )
    field_names = fields.Char(
        "Fields That Reach Further",
        help="The fields that may change a second model, or are delicate, separated by commas. "
        "Those that this database lacks are left out.",
    )

    @api.depends("model_name")
    def _compute_available(self) -> None:
        for line in self:
            line.available = line.model_name in self.env

    def _capability_codes(self) -> set[str]:
        # A line is deleted by updating its document, so deleting needs Write as well.
        return {"write", "delete"} if self.perm_delete else {"write"}

    def _policy_values(self) -> list[dict[str, Any]]:
        condition = conditions.cleaned(self.condition) or False
        shared = {"model_id": self.env["ir.model"]._get_id(self.model_name), "condition": condition}
        allows = {name: "allow" for name in ("perm_create", "perm_write", "perm_delete") if self[name]}
        limits = {"only_field_names": self.only_field_names, "notes_anywhere": bool(condition) and self.perm_write}
        field_ids = self.env["ir.model.fields"]._get_ids(self.model_name)
        names = [name for name in (self.field_names or "").replace(",", " ").split() if name in field_ids]
        return [
            {**shared, **allows, **limits},
            *({**shared, "field_id": field_ids[name], "perm_write": "allow"} for name in names),
        ]

    @api.model
    def _add_to_policy(self, values: dict[str, Any]) -> dict[str, int]:
        """Gives the link that a grant keeps to the new record."""
        return {"rule_id": self.env["ai.policy.rule"].create(values).id}
