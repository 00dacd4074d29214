from odoo import Command, _, api, fields, models, tools

from .. import compat
from ..gate.policy.capability import Capability


class AiCapability(models.Model):
    _name = "ai.capability"
    _inherit = ["ai.configuration.mixin"]
    _description = "AI Capability"
    _order = "sequence, id"

    code = fields.Char(required=True, readonly=True)
    name = fields.Char(required=True, translate=True)
    description = fields.Char(translate=True)
    sequence = fields.Integer(default=100)
    enabled = fields.Boolean(help="While off, its tools are offered to nobody, and calls to them are refused.")
    # Restricted, because losing its last group or company would open a capability to all.
    group_ids = fields.Many2many(
        "res.groups", string="Limited to Groups", ondelete="restrict", help="Empty means all AI users."
    )
    company_ids = fields.Many2many(
        "res.company",
        string="Limited to Companies",
        ondelete="restrict",
        context={"active_test": False},
        help="Empty means all companies.",
    )
    set_aside_group_ids = fields.Many2many(
        "res.groups",
        "ai_capability_set_aside_group_rel",
        string="Groups Set Aside",
        readonly=True,
        help="These were listed while the capability was off, and a pilot has switched it on for itself alone. "
        "They are listed again when the last pilot switches it off.",
    )
    tool_names = fields.Char("Tools", compute="_compute_tool_names", groups="ai_gate.group_ai_admin")

    _sql_constraints = [("code_unique", "UNIQUE(code)", "Each capability has a code of its own.")]

    @api.depends("code")
    def _compute_tool_names(self) -> None:
        known = self.env["ai.gate"]._get_tools()
        for capability in self:
            capability.tool_names = ", ".join(tool.name for tool in known if capability.code in tool.capabilities)

    def _is_on_for(self, group: models.BaseModel) -> bool:
        return bool(self.enabled and (not self.group_ids or group in self.group_ids))

    def _warning_for(self, group: models.BaseModel) -> str | bool:
        """For a rule or an allowed action that needs this capability, and is for that group or for all."""
        if not self.enabled:
            return str(_("The capability %s is switched off, so nobody can use this yet.", self.name))
        if not group or self._is_on_for(group):
            return False
        in_both = [(compat.ALL_USER_GROUPS, "in", each.ids) for each in (group, self.group_ids)]
        if self.env["res.users"].search_count(in_both, limit=1):
            return False
        return str(
            _(
                "The capability %(name)s is limited to %(groups)s, so nobody in this group can use this yet.",
                name=self.name,
                groups=", ".join(self.group_ids.mapped("display_name")),
            )
        )

    def _give_to(self, group: models.BaseModel) -> None:
        """Nobody else gains or loses the capability."""
        if not self.enabled:
            aside = (self.set_aside_group_ids | self.group_ids) - group
            self.write({"enabled": True, "group_ids": group.ids, "set_aside_group_ids": [Command.set(aside.ids)]})
        elif self.group_ids:
            self.group_ids |= group

    def _take_from(self, group: models.BaseModel) -> None:
        """It is switched off with its last group, since no group means everyone."""
        aside = self.set_aside_group_ids - group
        if self.group_ids == group:
            self.update({"enabled": False, "group_ids": aside, "set_aside_group_ids": False})
        else:
            self.update({"group_ids": self.group_ids - group, "set_aside_group_ids": aside})

    @api.model
    @tools.ormcache("revision")
    def _by_code(self, revision: str) -> dict[str, Capability]:
        return {
            each.code: Capability(
                each.code, each.enabled, frozenset(each.group_ids.ids), frozenset(each.company_ids.ids)
            )
            for each in self._in_force()
        }
