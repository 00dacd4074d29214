from typing import Any

from odoo import _, api, fields, models, tools
from odoo.exceptions import UserError

from .. import compat


class AiAgent(models.Model):
    _name = "ai.agent"
    _inherit = ["ai.configuration.mixin"]
    _description = "AI Agent"
    _order = "sequence, id"

    name = fields.Char(required=True, translate=True)
    active = fields.Boolean(default=True)
    sequence = fields.Integer(default=10, help="The chat opens with the first agent that its user may use.")
    instructions = fields.Text(help="Told to the model. They grant nothing, and the agent's users can read them.")
    provider_id = fields.Many2one("ai.provider", ondelete="restrict", help="Empty means the default provider.")
    capability_ids = fields.Many2many(
        "ai.capability",
        string="Capabilities",
        help="The most that this agent may do. Each must also be enabled for the user. Empty means none.",
    )
    group_ids = fields.Many2many(
        "res.groups", string="Available to", ondelete="restrict", help="Empty means all AI users."
    )
    user_id = fields.Many2one(
        "res.users",
        "Own User",
        ondelete="restrict",
        copy=False,
        help="An agent with a user is not offered in the chat.",
    )
    supervisor_id = fields.Many2one("res.users", ondelete="restrict")

    @api.model
    @tools.ormcache("revision")
    def _ceilings(self, revision: str) -> dict[int, frozenset[str]]:
        return {agent.id: frozenset(agent.capability_ids.mapped("code")) for agent in self._in_force()}

    @api.model
    def _personas(self) -> Any:
        """The agents that the user may chat with."""
        groups = list(compat.group_ids(self.env.user))
        open_to_user = ["|", ("group_ids", "=", False), ("group_ids", "in", groups)]
        return self.search([("active", "=", True), ("user_id", "=", False), *open_to_user])

    @api.model
    def _for_chat(self, agent_id: int | None = None) -> Any:
        personas = self._personas()
        if agent_id and agent_id not in personas.ids:
            raise UserError(_("This assistant is not available to you. Start a new conversation."))
        if not personas:
            raise UserError(_("No assistant is available to you. An AI administrator can add one under Agents."))
        return self.browse(agent_id or personas.ids[0])
