from datetime import timedelta
from typing import Any

from markupsafe import Markup

from odoo import SUPERUSER_ID, _, api, fields, models
from odoo.exceptions import AccessError, UserError

from .. import compat
from ..gate.origin import Origin, Place
from ..gate.verdict import Denial
from ..gate.writes.sandbox.sandbox import once_kept
from ..prompting.result_text import quoted
from ..runner.posting import as_message
from ..runner.states import ACTIVE, CANCELLED, DONE, LABELS, WAITING
from ..settings import Settings

DISCUSS = "discuss.channel"
MAX_REQUEST_LENGTH = 20_000
REFUSALS_KEPT = timedelta(days=30)
#: A follow-up is told so many of the requests before it, from so far back, with so much of each text.
RECALLED = 8
RECALLED_TIME = timedelta(hours=24)
RECALLED_CHARS = 2_000


class AiInboxRequest(models.Model):
    """What somebody asked of an agent. The words are in the run's transcript, where administrators cannot read them."""

    _name = "ai.inbox.request"
    _inherit = ["ai.record.mixin", "ai.journal.mixin", "ai.outcome.mixin"]
    _description = "AI Inbox Request"
    _order = "id desc"

    agent_id = fields.Many2one("ai.agent", required=True, readonly=True, index=True, ondelete="cascade")
    user_id = fields.Many2one("res.users", "Asked by", required=True, readonly=True, index=True, ondelete="cascade")
    channel = fields.Selection(lambda self: self._labels("channel"), required=True, readonly=True)
    scope = fields.Selection(lambda self: self._labels("scope"), "Capabilities", readonly=True)
    activity_id = fields.Many2one("mail.activity", readonly=True, index="btree_not_null", groups=compat.NO_ACCESS)
    run_id = fields.Many2one("ai.run", readonly=True, index="btree_not_null")
    state = fields.Selection([*LABELS, ("refused", "Refused")], "Status", default="refused", readonly=True)
    outcome = fields.Selection(selection_add=[("refused", "Refused")])
    cause = fields.Text(readonly=True)
    has_waited = fields.Boolean(readonly=True)

    @api.model
    def _labels(self, name: str) -> list[tuple[str, str]]:
        return list(self.env["ai.channel.rule"]._fields[name]._description_selection(self.env))

    # -- receiving

    @api.model
    def _receive(self, agent_id: int, channel: str, record: Any, text: str, activity_id: int | None = None) -> None:
        """The caller has asked something of an agent. Whatever comes of it, their message or activity is kept."""
        user = self.env.user
        # Agents are never in an audience, so none can keep itself or another busy.
        if user.share or not user.active or user.id in self.env["ai.agent"]._accounts():
            return
        # sudo: the agent's configuration, which binds those who may not read it too.
        agent = self.env["ai.agent"].sudo().browse(agent_id)
        values = {"agent_id": agent_id, "user_id": user.id, "res_model": record._name, "res_id": record.id}
        values |= {
            "channel": channel,
            "activity_id": activity_id,
            "scope": agent.channel_rule_ids._scope_for(user, channel),
        }
        once_kept(lambda: self._insert(values)._start(text), _("This will give work to the agent %s.", agent.name))

    def _start(self, text: str) -> None:
        """In sudo, as the person asking."""
        asker = self.env["ai.gate"]._call_context()
        if refusal := self._refusal(text):
            self.cause = refusal
            self._warn(refusal)
            self._give_back(self.activity_id)
            return
        env = self.agent_id._own_env(lang=asker.env.lang, tz=asker.env.context["tz"])
        ceiling = env["ai.gate"]._ceiling(self.agent_id)
        if self.scope == "intersect":
            ceiling &= asker.held if self.user_id.has_group("ai_gate.group_ai_user") else frozenset()
        page = (
            ""
            if self.res_model == DISCUSS
            else env["ai.gate"]._describe_page({"model": self.res_model, "res_id": self.res_id})
        )
        earlier = self._earlier_runs()
        setting = " ".join(filter(None, (page if "read" in ceiling else "", self._recall(earlier))))
        values = {"ceiling": ceiling, "write_mode": "confirm", "requester_id": self.user_id.id, "inbox_id": self.id}
        run = env["ai.run"]._launch(self.agent_id, text, setting, place=Place.INBOX.value, **values, **earlier._marks())
        self.write({"run_id": run.id, "state": run.state})

    def _earlier_runs(self) -> Any:
        """Of what the same person has lately asked in the same place, oldest first. An activity stands alone."""
        if self.channel == "activity":
            return self.run_id.browse()
        domain = [
            *((name, "=", self[name]) for name in ("channel", "res_model", "res_id")),
            *((name, "=", self[name].id) for name in ("agent_id", "user_id")),
            ("create_date", ">", self.env.cr.now() - RECALLED_TIME),
            # A new supervisor would otherwise read earlier words in the new transcript.
            ("run_id.supervisor_id", "=", self.agent_id.supervisor_id.id),
        ]
        return self.search(domain, limit=RECALLED).run_id.sorted("id")

    def _recall(self, runs: Any) -> str:
        """Only words that stand in the conversation. An earlier run may have had capabilities that this one lacks."""

        def cut(text: str) -> str:
            return text[:RECALLED_CHARS] + ("…" if text[RECALLED_CHARS:] else "")

        transcripts = runs._transcripts()
        exchanges = [
            {"asked": cut(transcript.text)}
            | ({"you_answered": cut(transcript.answer)} if run.state == DONE else {"state": run.state})
            for run in runs
            if (transcript := transcripts[run.id]).text
        ]
        return f"Their earlier requests here, which other runs handle: {quoted(exchanges)}" if exchanges else ""

    def _refusal(self, text: str) -> str:
        agent, limit = self.agent_id, Settings.load(self.env).messages_per_minute
        if not self.scope:
            return str(_("%s does not take requests from you this way.", agent.name))
        origin = Origin(agent.id, requester_id=self.user_id.id, place=Place.INBOX)
        if obstacle := agent._own_env(lang=self.env.lang)["ai.gate"]._obstacle(origin):
            return str(obstacle[1])
        if not 0 < len(text) <= MAX_REQUEST_LENGTH:
            return str(_("A request to an agent has 1 to %s characters of text.", MAX_REQUEST_LENGTH))
        since = self.env.cr.now() - timedelta(minutes=1)
        recent = [("user_id", "=", self.user_id.id), ("run_id", "!=", False), ("create_date", ">", since)]
        if self.search_count(recent, limit=limit) >= limit:
            return str(_("You can send %s messages a minute. Wait a moment, then try again.", limit))
        return self._no_place_to_answer()

    def _no_place_to_answer(self) -> str:
        agent = self.agent_id
        env = agent._own_env(lang=self.env.lang)
        if self.res_model != DISCUSS:
            try:
                env["ai.gate"]._check_records(self.res_model, [self.res_id])
            except Denial:
                return str(_("%s may not read this record, so it cannot answer here.", agent.name))
            return ""
        channel = env[DISCUSS].search([("id", "=", self.res_id)])
        if not channel:
            return str(_("%s cannot see this conversation. Invite it first.", agent.name))
        if channel._is_open_to_outsiders():
            return str(_("%s does not answer where people from outside the company can read along.", agent.name))
        return ""

    def _warn(self, message: str) -> None:
        notice = {"type": "warning", "title": self.agent_id.name, "message": message}
        self.env["bus.bus"]._sendone(self.user_id.partner_id, "simple_notification", notice)

    # -- answering

    def _follow(self, run: Any) -> None:
        if not self:
            return
        self.write({"state": run.state, "cause": run.cause})
        if run.state == WAITING and not self.has_waited:
            self.has_waited = True
            approval = _("I have asked %s to approve the change, and will answer afterwards.", run.supervisor_id.name)
            self._post(
                run, _("I have to wait for something, and will answer afterwards.") if run.wait_ids else approval
            )
        elif run.state == DONE:
            self._post(run, run._transcript().answer)
        elif run.state == CANCELLED:
            self._post(run, _("I was stopped before I had finished."))
        elif run.state not in ACTIVE:
            self._post(run, _("I could not finish this. %s", run.cause))

    def _post(self, run: Any, text: str) -> None:
        """As the agent's user, without sudo."""
        env = run._as_owner().env(su=False)
        try:
            with self.env.cr.savepoint():
                if problem := self.agent_id._fault(run.user_id) or self._no_place_to_answer():
                    raise UserError(problem)
                self._say(env[self.res_model].browse(self.res_id), as_message(text))
                if run.state not in ACTIVE:
                    self._close_activity(env, run)
        except UserError as error:
            self.cause = _("The answer could not be posted. %s", error.args[0])
            self._warn(self.cause)
            if run.state not in ACTIVE and self.activity_id.user_id == run.user_id:
                # As the superuser, since the agent's user may be archived.
                self._give_back(self.activity_id.with_user(SUPERUSER_ID))

    def _say(self, record: Any, body: Markup) -> None:
        if self.res_model == DISCUSS:
            record.message_post(body=body, message_type="comment", subtype_xmlid="mail.mt_comment")
            return
        asker = self.user_id.partner_id.ids
        try:
            compat.check_access(record, "write")
        except AccessError:
            # Posting takes write access. Odoo's own way to log a note does not, and notifies nobody.
            record._message_log(body=body, message_type="comment")
            record.message_notify(body=body, partner_ids=asker, subject=record.display_name)
        else:
            record.message_post(body=body, message_type="comment", subtype_xmlid="mail.mt_note", partner_ids=asker)

    def _close_activity(self, env: api.Environment, run: Any) -> None:
        """It is marked done only if nothing went wrong. Otherwise it goes back to whoever assigned it."""
        activity = env["mail.activity"].search([("id", "=", self.activity_id.id), ("user_id", "=", env.uid)])
        is_turned_down = any(
            each.state in ("rejected", "failed") and not each.replacement_ids
            for each in run._with_subtasks().proposal_ids
        )
        if run.state == DONE and not (run.refusals or is_turned_down or run._transcript().ends_in_trouble):
            activity.action_feedback()
        else:
            self._give_back(activity)

    def _give_back(self, activity: Any) -> None:
        activity.with_context(mail_activity_quick_update=True).user_id = self.user_id.id

    @api.model
    def _withdraw(self, activities: Any) -> None:
        """These are no longer the agent's to do."""
        # sudo: the requests that these activities made, which the caller is changing.
        requests = self.sudo().search([("activity_id", "in", activities.ids), ("state", "in", ACTIVE)])

        def cancel() -> None:
            requests.activity_id = False
            requests.run_id._cancel()

        if requests:
            once_kept(cancel, _("This will stop the agent %s.", requests.agent_id[0].name))

    @api.autovacuum
    def _gc_refusals(self) -> None:
        self.search([("state", "=", "refused"), ("create_date", "<", fields.Datetime.now() - REFUSALS_KEPT)]).unlink()
