from typing import Any

from odoo import api, fields, models

from .. import compat

CHANNELS = [("discuss", "Discuss"), ("mention", "Chatter Mention"), ("activity", "Assigned Activity")]
INTERSECT = "intersect"
AGENT_FULL = "agent_full"
SCOPES = [(INTERSECT, "What both may do"), (AGENT_FULL, "All that the agent may do")]


class AiChannelRule(models.Model):
    _name = "ai.channel.rule"
    _description = "AI Channel Rule"
    _order = "agent_id, channel, id"

    agent_id = fields.Many2one("ai.agent", required=True, ondelete="cascade", index=True)
    channel = fields.Selection(
        CHANNELS,
        required=True,
        default="discuss",
        help="Discuss is a direct message to the agent, or a mention of it in a channel.",
    )
    group_ids = fields.Many2many("res.groups", string="Groups", help="With no groups and no users, it is for nobody.")
    user_ids = fields.Many2many("res.users", string="Users", domain=[("share", "=", False)])
    scope = fields.Selection(
        SCOPES,
        "Capabilities",
        required=True,
        default=INTERSECT,
        help="Whether a request is limited to the capabilities of the person asking. "
        "Either way the agent reads and writes with its own access rights.",
    )

    @api.depends("agent_id", "channel")
    def _compute_display_name(self) -> None:
        labels = dict(self._fields["channel"]._description_selection(self.env))
        for rule in self:
            rule.display_name = f"{rule.agent_id.name or ''}: {labels.get(rule.channel, '')}"

    def _scope_for(self, user: Any, channel: str) -> str | None:
        """The widest scope that these rules give a user, if any names them."""
        groups = compat.group_ids(user)
        rules = self.filtered(lambda rule: rule.channel == channel)
        scopes = {rule.scope for rule in rules if user in rule.user_ids or groups.intersection(rule.group_ids.ids)}
        return next((scope for scope in (AGENT_FULL, INTERSECT) if scope in scopes), None)
