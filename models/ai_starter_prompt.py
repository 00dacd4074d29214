from typing import Any

from odoo import api, fields, models

from .. import compat
from ..gate.access.read_access import ReadAccess
from ..gate.policy.rules import Ruling
from ..gate.verdict import Operation


class AiStarterPrompt(models.Model):
    _name = "ai.starter.prompt"
    _inherit = ["ai.model.name.mixin"]
    _description = "AI Starter Prompt"
    _order = "sequence, id"

    name = fields.Char("Prompt", required=True, translate=True)
    active = fields.Boolean(default=True)
    sequence = fields.Integer(default=10)
    page = fields.Selection(
        [
            ("record", "On a Record"),
            ("list", "On a List"),
            ("selection", "With Selected Rows"),
            ("anywhere", "Anywhere"),
        ],
        "Shown",
        default="record",
        required=True,
    )
    group_ids = fields.Many2many(
        "res.groups", string="Available to", ondelete="restrict", help="Empty means all AI users."
    )
    needs_write = fields.Boolean(
        "Asks for a Change", help="It is then shown only to those who may have AI write there."
    )

    @api.model
    def _for_panel(self) -> list[dict[str, Any]]:
        """Those for the caller's groups, and for models that AI may read for them."""
        access = ReadAccess(self.env["ai.gate"]._call_context())
        open_to_user = ["|", ("group_ids", "=", False), ("group_ids", "in", list(compat.group_ids(self.env.user)))]
        # sudo: the configuration. Each user gets only the prompts that are meant for them.
        prompts = self.sudo().search(open_to_user)
        shown = prompts.filtered(lambda each: not each.model_name or each._fits(access))
        return [
            {"text": each.name, "page": each.page, "model": each.model_name, "needs_write": each.needs_write}
            for each in shown
        ]

    def _fits(self, access: ReadAccess) -> bool:
        if self.model_name not in self.env or not access.can_read(access.env[self.model_name]):
            return False
        return (
            not self.needs_write
            or access.context.policy.decide(Operation.WRITE, self.model_name).ruling is Ruling.ALLOW
        )
