from datetime import timedelta
from typing import Any

from odoo import _, api, fields, models

from ..gate.call import GateCall
from ..gate.verdict import Offence, Refused

#: One confused request makes many calls, so strikes closer together than this count as one.
STRIKE_GAP = timedelta(minutes=5)
STRIKE_MEMORY = timedelta(hours=24)
STRIKES_TO_BAN = 3


class AiViolation(models.Model):
    _name = "ai.violation"
    _inherit = ["ai.journal.mixin"]
    _description = "AI Violation"
    _order = "id desc"
    _rec_name = "tool"

    user_id = fields.Many2one("res.users", required=True, readonly=True, index=True, ondelete="cascade")
    run_id = fields.Many2one("ai.run", readonly=True, index="btree_not_null")
    tool = fields.Char(readonly=True)
    code = fields.Char(readonly=True)
    reason = fields.Text(readonly=True)
    strike = fields.Boolean(readonly=True, help="Three strikes in 24 hours ban their user from AI for an hour.")
    forgiven = fields.Boolean(readonly=True, help="A ban was lifted since, so this strike no longer counts.")

    @api.model
    def _strikes_of(self, users: Any) -> Any:
        """Those that count towards a ban."""
        recent = [("create_date", ">", self.env.cr.now() - STRIKE_MEMORY), ("forgiven", "=", False)]
        # sudo: only the server reads and marks them here.
        return self.sudo().search([("user_id", "in", users.ids), ("strike", "=", True), *recent])

    @api.model
    def _forgive(self, users: Any) -> None:
        self._strikes_of(users).forgiven = True

    @api.model
    def _record(self, call: GateCall, refusal: Refused) -> None:
        origin, now = call.context.origin, self.env.cr.now()
        # sudo: the groups of the person who asked, who may be someone other than the caller.
        user, run_id = self.sudo().env["res.users"].browse(origin.requester_id or self.env.uid), origin.run_id
        strikes = self._strikes_of(user)
        counted = any(each.create_date > now - STRIKE_GAP or each.run_id.id == run_id for each in strikes)
        strike = refusal.offence is Offence.STRIKE and not counted
        self._insert(
            {
                "user_id": user.id,
                "run_id": run_id,
                "tool": call.tool.name,
                "code": refusal.code,
                "reason": refusal.message,
                "strike": strike,
            }
        )
        is_admin = user.has_group("ai_gate.group_ai_admin") or user.has_group("base.group_system")
        if strike and len(strikes) + 1 >= STRIKES_TO_BAN and not is_admin:
            self.env["ai.ban"]._insert({"user_id": user.id, "reason": _("%s strikes in 24 hours", len(strikes) + 1)})
