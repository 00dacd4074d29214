from datetime import timedelta
from typing import Any

from odoo import _, api, fields, models
from odoo.tools import format_datetime

BAN_TIME = timedelta(hours=1)


class AiBan(models.Model):
    _name = "ai.ban"
    _inherit = ["ai.journal.mixin"]
    _description = "AI Ban"
    _order = "id desc"
    _rec_name = "user_id"

    user_id = fields.Many2one("res.users", required=True, index=True, ondelete="cascade")
    expires_at = fields.Datetime(
        "Until", default=lambda _self: fields.Datetime.now() + BAN_TIME, help="Empty means until it is lifted."
    )
    reason = fields.Char()
    in_force = fields.Boolean(compute="_compute_in_force")

    @api.depends("expires_at")
    def _compute_in_force(self) -> None:
        for ban in self:
            ban.in_force = not ban.expires_at or ban.expires_at > fields.Datetime.now()

    def write(self, vals: dict[str, Any]) -> Any:
        before = self.filtered("in_force")
        result = super().write(vals)
        self.env["ai.violation"]._forgive(before.filtered(lambda ban: not ban.in_force).user_id)
        return result

    def unlink(self) -> Any:
        users = self.filtered("in_force").user_id
        result = super().unlink()
        self.env["ai.violation"]._forgive(users)
        return result

    def action_lift(self) -> bool:
        """End these now. The strikes of their users no longer count."""
        return self.filtered("in_force").write({"expires_at": fields.Datetime.now()})

    @api.model
    def _notice(self, requester_id: int | None = None) -> str:
        """What is said if the caller is banned, or the person for whom they act."""
        self.flush_model()
        self.env.cr.execute(
            """SELECT expires_at, user_id FROM ai_ban
                WHERE user_id IN (%s, %s) AND (expires_at IS NULL OR expires_at > %s)
                ORDER BY expires_at DESC LIMIT 1""",
            [self.env.uid, requester_id, fields.Datetime.now()],
        )
        row = self.env.cr.fetchone()
        if row and row[1] in self.env["ai.agent"]._accounts():
            return str(_("This agent is suspended. An AI administrator can lift its ban."))
        if row and row[0]:
            until = format_datetime(self.env, row[0], tz=self.env.context.get("tz"), dt_format=False)
            return str(_("Your use of AI is suspended until %s. An AI administrator can lift this.", until))
        return str(_("Your use of AI is suspended. An AI administrator can lift this.")) if row else ""
