from typing import Any

from odoo import api, fields, models

WITH_ARCHIVED = {"active_test": False}


class AiRole(models.Model):
    """The rules and allowed actions of one job. It opens nothing until a pilot gives it to people."""

    _name = "ai.role"
    _inherit = ["ai.role.mixin"]
    _description = "AI Role"
    _order = "sequence, id"

    name = fields.Char(required=True, translate=True, default="New Role")
    code = fields.Char(copy=False, help="The name by which programs find this role.")
    description = fields.Text(translate=True)
    model_name = fields.Char(
        "Needs Model", help="The role applies only where this model is installed, such as sale.order. Empty: anywhere."
    )
    rule_ids = fields.One2many("ai.role.rule", "role_id", "Rules", copy=True, context=WITH_ARCHIVED)
    action_ids = fields.One2many("ai.role.action", "role_id", "Actions", copy=True, context=WITH_ARCHIVED)
    capability_ids = fields.Many2many(
        "ai.capability",
        string="Capabilities",
        compute="_compute_capability_ids",
        help="A pilot switches these on for its own people. Each reaches only as far as rules and actions allow.",
    )

    _sql_constraints = [("code_unique", "UNIQUE(code)", "Each role has a code of its own.")]

    @api.depends("model_name")
    def _compute_available(self) -> None:
        for role in self:
            role.available = not role.model_name or role.model_name in self.env

    @api.depends("available", "rule_ids.available", "rule_ids.perm_delete", "action_ids.available")
    def _compute_capability_ids(self) -> None:
        for role in self:
            role.capability_ids = role._capabilities()

    def _capabilities(self) -> Any:
        codes = {code for line in self._lines() for code in line._capability_codes()}
        return self.env["ai.capability"].search([("code", "in", list(codes))])

    def _lines(self) -> list[Any]:
        """The rules and actions of these roles that apply in this database."""
        roles = self.filtered(lambda role: role.active and role.available)
        return [line for line in (*roles.rule_ids, *roles.action_ids) if line.active and line.available]
