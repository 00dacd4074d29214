from typing import Any

from odoo import api, models
from odoo.tools import html2plaintext


class MailActivity(models.Model):
    _inherit = "mail.activity"

    @api.model_create_multi
    def create(self, vals_list: list[dict[str, Any]]) -> Any:
        activities = super().create(vals_list)
        activities._ai_gate_deliver()
        return activities

    def write(self, vals: dict[str, Any]) -> Any:
        moved = self.filtered(lambda activity: activity.user_id.id != vals["user_id"]) if "user_id" in vals else None
        # Odoo 19 archives an activity that is done.
        if ended := moved if vals.get("active", True) else self:
            ended._ai_gate_withdraw()
        result = super().write(vals)
        if moved:
            moved._ai_gate_deliver()
        return result

    def unlink(self) -> Any:
        self._ai_gate_withdraw()
        return super().unlink()

    def _ai_gate_withdraw(self) -> None:
        accounts = self.env["ai.agent"]._accounts()
        # sudo: only to whom they are assigned.
        if accounts and (theirs := self.sudo().exists().filtered(lambda activity: activity.user_id.id in accounts)):
            self.env["ai.inbox.request"]._withdraw(theirs)

    def _ai_gate_deliver(self) -> None:
        accounts = self.env["ai.agent"]._accounts()
        # sudo: the activities that the caller has just assigned. Only their own words go on.
        for activity in self.sudo() if accounts else ():
            if activity.user_id.id in accounts and activity.res_model and activity.res_id:
                parts = (activity.summary, html2plaintext(activity.note or "").strip())
                text = "\n".join(filter(None, parts)) or activity.activity_type_id.name or ""
                record = self.env[activity.res_model].browse(activity.res_id)
                agent_id = accounts[activity.user_id.id][0]
                self.env["ai.inbox.request"]._receive(agent_id, "activity", record, text, activity_id=activity.id)
