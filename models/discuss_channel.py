from typing import Any

from odoo import models

from .. import compat


class DiscussChannel(models.Model):
    _inherit = "discuss.channel"

    def _ai_gate_addressees(self, msg_values: dict[str, Any]) -> set[int]:
        # sudo: the members of the chat in which the caller has just written.
        members = self.sudo().channel_member_ids.partner_id.ids if self.channel_type == "chat" else ()
        return {*super()._ai_gate_addressees(msg_values), *members}

    def _is_open_to_outsiders(self) -> bool:
        # sudo: only whether guests or portal users can read the channel.
        channel = self.sudo()
        if channel.channel_type == "channel":
            group = channel.group_public_id
            if not group or group in (self.env.ref("base.group_portal"), self.env.ref("base.group_public")):
                return True
            if group.env["res.users"].search_count(
                [(compat.ALL_USER_GROUPS, "in", group.ids), ("share", "=", True)], limit=1
            ):
                return True
        elif channel.channel_type not in ("chat", "group"):
            return True
        members = channel.with_context(active_test=False).channel_member_ids
        return any(all(member.partner_id.user_ids.mapped("share")) for member in members)
