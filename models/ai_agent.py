from typing import Any

from odoo import SUPERUSER_ID, Command, _, api, fields, models, tools
from odoo.exceptions import AccessError, UserError, ValidationError

from .. import compat
from ..gate.environment import rebuilt
from ..runner.missing_rights import MissingRights
from ..runner.states import ACTIVE
from ..runner.sweeping import sweep_agent

AI_USER = "ai_gate.group_ai_user"
AI_ADMIN = "ai_gate.group_ai_admin"
#: Whoever has one of these can widen their own rights, or those of AI.
TOO_MIGHTY = ("base.group_system", "base.group_erp_manager", AI_ADMIN)
#: Besides proposals, these give the supervisor activities.
WITH_ACTIVITIES = ("ai.task", "ai.grant", "ai.wait")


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
        help="With a user, the agent works unattended with that user's rights, and is not offered in the chat. "
        "Nobody can log in as that user.",
    )
    supervisor_id = fields.Many2one(
        "res.users",
        ondelete="restrict",
        domain=[("share", "=", False)],
        help="Directs the agent's tasks, approves its changes, and reads all that it reads.",
    )
    task_ids = fields.One2many("ai.task", "agent_id", "Tasks")
    channel_rule_ids = fields.One2many("ai.channel.rule", "agent_id", "Channel Rules")
    delegate_ids = fields.Many2many(
        "ai.agent",
        "ai_agent_delegate_rel",
        "agent_id",
        "delegate_id",
        "Can Hand Over to",
        help="They do a sub-task with their own instructions and provider, but with this agent's user, supervisor "
        "and budget, and only with the capabilities that both have.",
    )
    sends_digest = fields.Boolean("Daily Digest", default=True, help="Its supervisor gets a message about its day.")
    daily_tokens = fields.Integer("Daily Token Cap", help="For all of its runs together. 0 means no cap.")
    daily_cost = fields.Float("Daily Cost Cap", help="At the prices on its provider. 0 means no cap.")
    fault = fields.Char(compute="_compute_fault", compute_sudo=True)
    warning = fields.Text(compute="_compute_warning", compute_sudo=True, help="What its user lacks for its work.")

    _sql_constraints = [("user_unique", "UNIQUE(user_id)", "Another agent has this user already.")]

    @api.depends("user_id", "supervisor_id")
    def _compute_fault(self) -> None:
        for agent in self:
            agent.fault = agent._origin._account_fault() if agent._origin.user_id else False

    @api.depends("user_id", "capability_ids")
    def _compute_warning(self) -> None:
        # All are worked out first, since asking the gate may empty the cache.
        warnings = ["\n".join(agent._missing_rights()) for agent in self]
        for agent, warning in zip(self, warnings, strict=True):
            agent.warning = warning or False

    def _missing_rights(self, task: Any = None) -> list[str]:
        # The gate knows an agent only once it is saved.
        is_saved = self.user_id and self.user_id == self._origin.user_id
        return MissingRights(self._origin).sentences(task) if is_saved and self.user_id.active else []

    @api.constrains("daily_tokens", "daily_cost")
    def _check_caps(self) -> None:
        if any(min(agent.daily_tokens, agent.daily_cost) < 0 for agent in self):
            raise ValidationError(_("A daily cap cannot be negative. 0 means no cap."))

    @api.model_create_multi
    def create(self, vals_list: list[dict[str, Any]]) -> Any:
        agents = super().create(vals_list)
        # Looked at afterwards, since a default can supply the user too.
        if linked := agents.filtered("user_id"):
            linked._on_linked()
        return agents

    def write(self, vals: dict[str, Any]) -> Any:
        before = {agent: (agent.user_id, agent.supervisor_id) for agent in self}
        result = super().write(vals)
        for agent, (user, supervisor) in before.items():
            if agent.user_id != user:
                agent._on_linked()
                agent._retire(user)
            if agent.supervisor_id != supervisor and agent.user_id:
                agent._check_account()
                agent._hand_over()
        if not vals.get("active", True):
            self._sweep()
        if vals.keys() & {"instructions", "provider_id", "supervisor_id"}:
            self.env["ai.grant"]._suspend_outdated()
        return result

    def unlink(self) -> Any:
        users = self.user_id
        if users:
            self._check_settings_user()
        result = super().unlink()
        self.browse()._retire(users)
        return result

    # -- an agent's own user

    def _check_settings_user(self) -> None:
        if not self.env.is_system():
            raise AccessError(_("Only Settings users can give an agent its own user, or take it away."))

    def _on_linked(self) -> None:
        self._check_settings_user()
        for agent in self.filtered("user_id"):
            if not agent.user_id.share:
                agent.user_id.write({compat.USER_GROUPS: [Command.link(self.env.ref(AI_USER).id)]})
            agent._check_account()
        self.env.registry.clear_cache()

    def _retire(self, users: Any) -> None:
        """Users that an agent no longer has. They could be logged in to now, and their work has nobody to do it."""
        if users:
            users.action_archive()
            # sudo: the agent's own tasks. The caller is a Settings user, who has just taken its user away.
            self.sudo().task_ids.action_stop()
            self.env.registry.clear_cache()

    def _check_account(self) -> None:
        if fault := self._account_fault():
            raise ValidationError(fault)

    def _account_fault(self) -> str:
        # sudo: the rights of two users decide whether the agent may work. Only the verdict is shown.
        user, supervisor = self.sudo().user_id, self.sudo().supervisor_id
        if user.id == SUPERUSER_ID or user.share or any(map(user.has_group, TOO_MIGHTY)):
            return str(
                _(
                    "An agent's user must be an internal user who is no administrator: "
                    "neither of Settings, nor of access rights, nor of AI."
                )
            )
        if not user.active or not user.has_group(AI_USER):
            return str(_("The agent's user is archived, or is no AI user."))
        self.env.cr.execute(
            """SELECT EXISTS (SELECT FROM res_users_log WHERE create_uid = %(id)s)
                   OR EXISTS (SELECT FROM res_users_apikeys WHERE user_id = %(id)s)""",
            {"id": user.id},
        )
        if self.env.cr.fetchone()[0]:
            return str(_("An agent needs an account of its own, and somebody has logged in as %s.", user.name))
        if not supervisor.active or not supervisor.has_group(AI_USER):
            return str(_("An agent with its own user needs a supervisor who is an active AI user."))
        if supervisor == user or supervisor.id in self._accounts():
            return str(_("An agent's supervisor must be a person, not an agent."))
        return ""

    def _fault(self, user: Any) -> str:
        """Why the agent may not work unattended as this user now."""
        # sudo: as in _account_fault.
        agent = self.sudo()
        if not (agent.active and user) or agent.user_id != user:
            return str(_("This agent was archived, or no longer has this user."))
        return agent._account_fault()

    def _sweep(self) -> None:
        """End the work of those that may not work."""
        # sudo: the addon's own rows about these agents, which could only wait in vain.
        for agent in self.sudo().filtered("user_id"):
            if fault := agent._fault(agent.user_id):
                sweep_agent(agent, fault)

    @api.model
    def _unattended(self) -> Any:
        # sudo: only for `_sweep`.
        return self.sudo().browse([agent_id for agent_id, _partner_id in self._accounts().values()])

    def _hand_over(self) -> None:
        """The new supervisor gets the proposals and the runs under way, but no transcript of the past."""
        # sudo: the addon's own rows about this agent. The caller has just changed its supervisor.
        env = self.sudo().env
        supervised = [("agent_id", "=", self.id), ("supervisor_id", "!=", False)]
        env["ai.run"].search([*supervised, ("state", "in", ACTIVE)]).supervisor_id = self.supervisor_id
        # A change to records is shown with the viewer's rights. Any other holds what came of it, as a transcript does.
        proposals = env["ai.pending.write"].search(
            [*supervised, "|", ("kind", "=", "records"), ("state", "=", "pending")]
        )
        proposals.supervisor_id = self.supervisor_id
        for records in (proposals, *(env[name].search([("agent_id", "=", self.id)]) for name in WITH_ACTIVITIES)):
            records.activity_ids.with_context(mail_activity_quick_update=True).user_id = self.supervisor_id
        # The menus depend on who supervises.
        self.env.registry.clear_cache()

    def _own_env(self, **context: Any) -> api.Environment:
        """That of the agent's user, with all of their companies."""
        return rebuilt(self.env(user=self.user_id.id, context=context))

    def _check_director(self) -> None:
        # sudo: who supervises, so that someone who may not even read agents gets this answer too.
        user, supervised = self.env.user, self.sudo()
        if (
            not self.env.su
            and not user.has_group(AI_ADMIN)
            and any(agent.supervisor_id != user for agent in supervised)
        ):
            raise AccessError(_("Only an agent's supervisor, or an AI administrator, can direct its tasks."))

    @api.model
    @tools.ormcache()
    def _accounts(self) -> dict[int, tuple[int, int]]:
        """For each agent's user, archived agents included: the agent, and the user's partner."""
        # Odoo still runs the addon's overrides while it is dropping the addon's columns.
        if not tools.sql.column_exists(self.env.cr, self._table, "user_id"):
            return {}
        self.flush_model(["user_id"])
        self.env.cr.execute("SELECT u.id, a.id, u.partner_id FROM ai_agent a JOIN res_users u ON u.id = a.user_id")
        return {user: (agent, partner) for user, agent, partner in self.env.cr.fetchall()}

    # -- the chat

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
