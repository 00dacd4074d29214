from odoo import Command, _, api, fields, models
from odoo.exceptions import UserError

from .. import compat


class AiAgentAccount(models.TransientModel):
    _name = "ai.agent.account"
    _description = "Give an AI Agent Its Own User"

    agent_id = fields.Many2one("ai.agent", required=True, ondelete="cascade")
    supervisor_id = fields.Many2one(
        "res.users",
        required=True,
        default=lambda self: self.env.user,
        domain=[("share", "=", False)],
        ondelete="cascade",
        help="Directs the agent's tasks, approves its changes, and reads all that it reads.",
    )
    group_ids = fields.Many2many(
        "res.groups", string="Access Rights", help="Besides being an internal user. Give it as few as its work needs."
    )
    company_ids = fields.Many2many("res.company", string="Companies", default=lambda self: self.env.company)
    email = fields.Char(
        "Sends E-mail As",
        required=True,
        default=lambda self: self._default_email(),
        help="The sender of the notifications that its notes and answers cause. It receives no mail.",
    )

    @api.model
    def _default_email(self) -> str:
        return str(self.env.company.default_from_email or "agent@example.com")

    def action_create(self) -> None:
        agent, supervisor = self.ensure_one().agent_id, self.supervisor_id
        if agent.user_id:
            raise UserError(_("This agent has its own user already."))
        companies = self.company_ids or self.env.company
        users = self.env["res.users"].with_context(no_reset_password=True, active_test=False)
        taken = users.search_count([("login", "=like", f"ai-agent-{agent.id}-%")])
        user = users.create(
            {
                "name": agent.name,
                "login": f"ai-agent-{agent.id}-{taken + 1}",
                "email": self.email,
                # Its own notifications stay in an inbox that nobody reads, instead of being mailed.
                "notification_type": "inbox",
                "lang": supervisor.lang,
                "tz": supervisor.tz,
                "company_id": (self.env.company & companies or companies[0]).id,
                "company_ids": [Command.set(companies.ids)],
                compat.USER_GROUPS: [Command.set((self.group_ids | self.env.ref("ai_gate.group_ai_user")).ids)],
            }
        )
        agent.write({"user_id": user.id, "supervisor_id": supervisor.id})
