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
    read_model_names = fields.Text(
        "Also Reads", help="The technical names of further models that the job reads, separated by spaces."
    )
    read_model_ids = fields.Many2many(
        "ir.model", string="Models Also Read", compute="_compute_read_model_ids", inverse="_inverse_read_model_ids"
    )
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

    @api.depends("read_model_names")
    def _compute_read_model_ids(self) -> None:
        for role in self:
            role.read_model_ids = self.env["ir.model"].search([("model", "in", role._also_read())])

    def _inverse_read_model_ids(self) -> None:
        for role in self:
            not_installed = [name for name in role._also_read() if name not in self.env]
            role.read_model_names = " ".join([*role.read_model_ids.mapped("model"), *not_installed])

    def _also_read(self) -> list[str]:
        return str(self.read_model_names or "").replace(",", " ").split()

    def _models_read(self) -> list[str]:
        """All that these roles open for reading in this database: what they change or press a button of, and more."""
        names = [line.model_name for line in self._lines()]
        names += [name for role in self if role.active and role.available for name in role._also_read()]
        protection = self.env["ai.gate"]._get_protection()
        installed = (name for name in dict.fromkeys(names) if name in self.env)
        return [name for name in installed if not (self.env[name]._transient or protection.model_kind(name))]

    def _policy_values(self) -> list[dict[str, Any]]:
        """Rules of their own, without a condition: a job also reads the documents that it may no longer change."""
        return [{"model_id": self.env["ir.model"]._get_id(name), "perm_read": "allow"} for name in self._models_read()]

    def _add_to_policy(self, values: dict[str, Any]) -> dict[str, int]:
        return self.env["ai.role.rule"]._add_to_policy(values)

    def _capabilities(self) -> Any:
        codes = {code for line in self._lines() for code in line._capability_codes()}
        return self.env["ai.capability"].search([("code", "in", list(codes))])

    def _lines(self) -> list[Any]:
        """The rules and actions of these roles that apply in this database."""
        roles = self.filtered(lambda role: role.active and role.available)
        return [line for line in (*roles.rule_ids, *roles.action_ids) if line.active and line.available]
