from datetime import timedelta
from typing import Any

from odoo import _, api, fields, models
from odoo.tools import formatLang

from ..gate.origin import Place
from ..runner.states import FAILED

#: The rows that the page shows of each list. Its buttons lead to the rest.
SHOWN = 5
#: For each list: the action that shows it whole.
ACTIONS = {
    "proposal": "action_ai_pending_write",
    "question": "action_ai_wait",
    "sleeper": "action_ai_wait",
    "failure": "action_ai_run",
    "alone": "action_ai_pending_write",
    "usage": "action_ai_usage",
}
FIGURE: dict[str, Any] = {"compute": "_compute_figures", "compute_sudo": False}


class AiOverview(models.TransientModel):
    """The supervisor's page and their daily digest. Both read with the supervisor's own rights."""

    _name = "ai.overview"
    _description = "AI Supervisor's Overview"

    agent_ids = fields.Many2many(
        "ai.agent", string="Agents", default=lambda self: self._own_agents(), domain=[("user_id", "!=", False)]
    )
    days = fields.Selection(
        [("1", "24 Hours"), ("7", "7 Days"), ("30", "30 Days")], "The Last", default="1", required=True
    )
    gets_digest = fields.Boolean(**FIGURE)
    supervises = fields.Boolean(**FIGURE)

    proposal_ids = fields.Many2many("ai.pending.write", string="Proposals", **FIGURE)
    proposal_count = fields.Integer("To Confirm", **FIGURE)
    question_ids = fields.Many2many("ai.wait", string="Open Questions", **FIGURE)
    question_count = fields.Integer("Questions", **FIGURE)
    sleeper_count = fields.Integer("Sleeping", help="Runs that wait for a date, a reply or another agent.", **FIGURE)
    failure_ids = fields.Many2many("ai.run", string="Failed Runs", **FIGURE)
    failure_count = fields.Integer("Failed", **FIGURE)
    alone_ids = fields.Many2many("ai.pending.write", string="Changes Applied Alone", **FIGURE)
    alone_count = fields.Integer("Applied Alone", **FIGURE)
    paused_ids = fields.Many2many("ai.task", string="Paused Tasks", **FIGURE)
    track_record_ids = fields.Many2many("ai.track.record", string="Grants to Look At", **FIGURE)
    cost = fields.Float(digits=(16, 2), **FIGURE)
    tokens = fields.Integer(**FIGURE)

    @api.model
    def _own_agents(self) -> Any:
        """An administrator who supervises none gets all."""
        agents = self.env["ai.agent"].search([("user_id", "!=", False)])
        own = agents.filtered(lambda agent: agent.supervisor_id == self.env.user)
        return own or (agents if self.env.user.has_group("ai_gate.group_ai_admin") else own)

    @api.model
    def _open(self) -> dict[str, Any]:
        return {**self.create({}).get_formview_action(), "name": _("Overview")}

    def _compute_display_name(self) -> None:
        self.display_name = _("Overview")

    def _domains(self) -> dict[str, tuple[str, list[Any]]]:
        """For each list: its model and its domain."""
        own, since = ("agent_id", "in", self.agent_ids.ids), fields.Datetime.now() - timedelta(days=int(self.days))
        unattended, still_open = [own, ("supervisor_id", "!=", False)], self.env["ai.wait"]._still_open()
        applied = [("state", "in", ("applied", "undone")), ("is_change", "=", True), ("decided_at", ">", since)]
        return {
            "proposal": ("ai.pending.write", [*unattended, ("state", "=", "pending")]),
            "question": ("ai.wait", [own, *still_open, ("kind", "=", "question")]),
            "sleeper": ("ai.wait", [own, *still_open, ("kind", "!=", "question")]),
            "failure": (
                "ai.run",
                [*unattended, ("state", "=", FAILED), ("is_rehearsal", "=", False), ("ended_at", ">", since)],
            ),
            "alone": ("ai.pending.write", [*unattended, *applied, ("decided_by_id", "=", False)]),
            "usage": ("ai.usage", [own, ("place", "!=", Place.CHAT.value), ("create_date", ">", since)]),
        }

    @api.depends("agent_ids", "days")
    @api.depends_context("uid")
    def _compute_figures(self) -> None:
        for page in self:
            domains, own = page._domains(), ("agent_id", "in", page.agent_ids.ids)
            model, domain = domains.pop("usage")
            [(page.cost, page.tokens)] = self.env[model]._read_group(domain, aggregates=["cost:sum", "tokens:sum"])
            for name, (model, domain) in domains.items():
                page[f"{name}_count"] = self.env[model].search_count(domain)
                if f"{name}_ids" in page._fields:
                    page[f"{name}_ids"] = self.env[model].search(domain, limit=SHOWN)
            page.paused_ids = self.env["ai.task"].search([own, ("pause_reason", "!=", False)])
            kinds = self.env["ai.track.record"].search([own])
            page.track_record_ids = kinds.filtered(lambda kind: kind.standing in ("suggested", "suspended"))
            supervised = page._supervised()
            page.supervises, page.gets_digest = bool(supervised), any(supervised.mapped("sends_digest"))

    def _supervised(self) -> Any:
        return self.env["ai.agent"].search([("user_id", "!=", False), ("supervisor_id", "=", self.env.uid)])

    def action_view(self) -> dict[str, Any]:
        """The whole of the list that the context names as `ai_gate_list`."""
        name = self.env.context.get("ai_gate_list")
        name = name if name in ACTIONS else "proposal"
        action = self.env["ir.actions.actions"]._for_xml_id(f"ai_gate.{ACTIONS[name]}")
        return {**action, "domain": self.ensure_one()._domains()[name][1], "context": {}}

    def action_toggle_digest(self) -> bool:
        # sudo: whether the caller gets a message about the agents that they supervise.
        return self._supervised().sudo().write({"sends_digest": not self.ensure_one().gets_digest})

    # -- the digest

    @api.model
    def _cron_send_digests(self) -> None:
        agents = self.env["ai.agent"].search([("user_id", "!=", False), ("sends_digest", "=", True)])
        for supervisor, own in agents.grouped("supervisor_id").items():
            if supervisor.active and supervisor.has_group("ai_gate.group_ai_user"):
                env = self.env(user=supervisor.id, context={"lang": supervisor.lang})
                env[self._name].create({"agent_ids": own.ids})._send_digest(self.env)

    def _send_digest(self, sender: api.Environment) -> None:
        """It has counts and no record's name, since it may leave by e-mail. A day without news has none."""
        standings = self.track_record_ids.mapped("standing")
        figures = [
            (_("Changes to confirm"), self.proposal_count),
            (_("Questions for you"), self.question_count),
            (_("Runs that failed"), self.failure_count),
            (_("Tasks that paused themselves"), len(self.paused_ids)),
            (_("Changes applied alone"), self.alone_count),
            (_("Grants suggested"), standings.count("suggested")),
            (_("Grants suspended"), standings.count("suspended")),
            (_("Tokens"), self.tokens),
        ]
        rows = [(label, formatLang(self.env, count, digits=0)) for label, count in figures if count]
        if not rows:
            return
        url = f"{self.get_base_url()}/web#action={self.env.ref('ai_gate.action_ai_overview').id}"
        values = {"rows": [*rows, (_("Cost"), formatLang(self.env, self.cost))], "agents": self.agent_ids, "url": url}
        sender["mail.thread"].message_notify(
            subject=_("Your AI agents in the last 24 hours"),
            body=self.env["ir.qweb"]._render("ai_gate.overview_digest", values, minimal_qcontext=True),
            partner_ids=self.env.user.partner_id.ids,
        )
