from contextlib import suppress
from datetime import timedelta
from typing import Any

from odoo import _, api, fields, models
from odoo.exceptions import AccessError, UserError

from ..gate.outcome import Outcome, Status
from ..gate.writes.sandbox.sandbox import current
from ..runner.states import ACTIVE, DONE, WAITING
from ..runner.sweeping import unless_changing
from ..settings import Settings
from ..util.text import storable

QUESTION, TIME, REPLY, SUBTASK = "question", "time", "reply", "subtask"
KINDS = [(QUESTION, "An Answer"), (TIME, "A Date"), (REPLY, "A Reply"), (SUBTASK, "Another Agent")]
MAX_ANSWER_LENGTH = 4_000
#: The types of message that people write.
WRITTEN = ("comment", "email")


class AiWait(models.Model):
    """What an unattended run waits for, other than a confirmation. Methods with an underscore expect sudo."""

    _name = "ai.wait"
    _inherit = ["ai.journal.mixin", "mail.thread", "mail.activity.mixin"]
    _description = "AI Wait"
    _order = "id desc"
    # So that a supervisor can close an activity by hand.
    _mail_post_access = "read"

    run_id = fields.Many2one("ai.run", required=True, readonly=True, index=True, ondelete="cascade")
    call_id = fields.Char(required=True, readonly=True)
    agent_id = fields.Many2one(related="run_id.agent_id")
    task_id = fields.Many2one(related="run_id.task_id")
    item_id = fields.Many2one(related="run_id.item_id")
    deadline = fields.Datetime(related="run_id.deadline")
    kind = fields.Selection(KINDS, "Waits For", required=True, readonly=True)
    state = fields.Selection(
        [(WAITING, "Waiting"), (DONE, "Over")], "Status", default=WAITING, readonly=True, index=True
    )
    question = fields.Text(readonly=True)
    tainted = fields.Boolean(related="run_id.tainted")
    answer = fields.Text(help="The run goes on as soon as this is saved.")
    until = fields.Datetime(readonly=True)
    res_model = fields.Char("Model", readonly=True)
    res_id = fields.Integer("Record ID", readonly=True)
    message_id = fields.Integer(readonly=True, help="The reply that ended it.")
    subtask_id = fields.Many2one("ai.run", "Sub-task", readonly=True, index="btree_not_null")

    def _compute_display_name(self) -> None:
        for wait in self:
            name = wait.agent_id.name
            wait.display_name = _("Question from %s", name) if wait.kind == QUESTION else _("%s waits", name)

    def write(self, vals: dict[str, Any]) -> Any:
        if not self.env.su and vals.keys() - {"answer"}:
            raise AccessError(_("Only a question's answer can be written."))
        if not self.env.su and not all(wait.kind == QUESTION and wait.state == WAITING for wait in self):
            raise UserError(_("This question no longer waits for an answer."))
        answer = storable(str(vals.get("answer") or "")).strip()
        if len(answer) > MAX_ANSWER_LENGTH:
            raise UserError(_("An answer has at most %s characters.", MAX_ANSWER_LENGTH))
        result = super().write({**vals, "answer": answer} if answer else vals)
        # sudo: the record rule has just shown that the caller supervises these runs.
        for wait in self.sudo() if answer else ():
            wait._end(Outcome.of_result({"answer": answer, "answered_by": self.env.user.name}))
        return result

    def action_answer(self) -> bool:
        """The form has saved the answer by now, and so sent it."""
        if not all(self.mapped("answer")):
            raise UserError(_("Write an answer first."))
        return True

    @api.model
    def _still_open(self) -> list[Any]:
        """A domain. Its second condition is for a neutralized copy, whose runs were stopped in SQL."""
        return [("state", "=", WAITING), ("run_id.state", "in", ACTIVE)]

    # -- starting

    @api.model
    def _start(self, run: Any, call_id: str, asked: dict[str, Any]) -> None:
        """`asked` is the result of a tool of the kind `QUESTION`."""
        values: dict[str, Any] = {"run_id": run.id, "call_id": call_id}
        if "agent" in asked:
            subtask = run._start_subtask(self.env["ai.agent"].browse(asked["agent"][0]), asked["instruction"])
            self._insert({**values, "kind": SUBTASK, "subtask_id": subtask.id})
        elif "until_utc" in asked:
            values |= {"until": asked["until_utc"], "res_model": asked.get("model"), "res_id": asked.get("id")}
            wait = self._insert({**values, "kind": REPLY if "model" in asked else TIME})
            # At once too, since the reply may have come before the model asked to wait for it.
            self.env["ai.task"]._attendant()._trigger([wait.until, fields.Datetime.now()])
        else:
            question = "\n".join([asked["question"], *asked.get("choices", ())])
            # Where no deadline ends it, it lasts as long as a proposal.
            until = not run.deadline and fields.Datetime.now() + timedelta(hours=Settings.load(self.env).proposal_hours)
            wait = self._insert({**values, "kind": QUESTION, "question": storable(question), "until": until})
            quiet = wait.with_context(mail_activity_quick_update=True, lang=run.supervisor_id.lang)
            quiet.activity_schedule("ai_gate.activity_answer", user_id=run.supervisor_id.id)

    # -- ending

    def _end(self, outcome: Outcome) -> None:
        self._close()
        run = self.run_id._as_owner()
        if run.state in ACTIVE:
            run._add_result(self.call_id, outcome)
            run._on_settled()

    def _close(self) -> None:
        waiting = self.filtered(lambda wait: wait.state == WAITING)
        waiting.state = DONE
        waiting.activity_ids.unlink()
        waiting.subtask_id._cancel()

    @api.model
    def _follow(self, subtask: Any) -> None:
        """The run that has handed over is told the report, and so knows whatever the sub-task has read."""
        if subtask.state in ACTIVE or not (wait := self.search([("subtask_id", "=", subtask.id), *self._still_open()])):
            return
        subtask._mark(wait.run_id.id, **subtask._marks())
        if subtask.state == DONE:
            wait._end(Outcome.of_result({"report": subtask._transcript().answer}))
        else:
            message = (
                f"The sub-task did not finish, and may have made some changes. {subtask.cause or 'It was stopped.'}"
            )
            wait._end(Outcome(Status.ERROR, code="subtask", message=message))

    @api.model
    def _wake_those_due(self) -> None:
        due = ["|", ("kind", "=", REPLY), ("until", "<=", fields.Datetime.now())]
        for wait in self.search([*self._still_open(), *due]):
            with unless_changing(self.env):
                if wait.kind == REPLY and (reply := wait._reply()):
                    wait.message_id = reply.id
                    wait._end(Outcome.of_result({"replied": True}, ["Somebody has written. Use read_chatter."]))
                elif wait.kind == QUESTION:
                    wait._end(
                        Outcome(Status.ERROR, code="unanswered", message="The supervisor did not answer in time.")
                    )
                elif wait.until <= fields.Datetime.now():
                    result = {"now_utc": str(fields.Datetime.now())} | ({"replied": False} if wait.res_id else {})
                    wait._end(Outcome.of_result(result))

    def _reply(self) -> Any:
        """The latest message by a person since the run began that it has not been woken for, as its user sees it."""
        run = self.run_id
        domain = [
            ("model", "=", self.res_model),
            ("res_id", "=", self.res_id),
            ("message_type", "in", WRITTEN),
            # Not by its author, whom an e-mail template may choose.
            ("create_uid", "not in", list(self.env["ai.agent"]._accounts())),
            ("create_date", ">", run.create_date),
            (
                "id",
                ">",
                max(
                    each.message_id
                    for each in run.wait_ids
                    if each.res_id == self.res_id and each.res_model == self.res_model
                ),
            ),
        ]
        # Not in the run's own context, whose companies its user may have lost.
        messages = self.env(user=run.user_id.id, context={}, su=False)["mail.message"]
        with suppress(AccessError):
            return messages.search(domain, order="id desc", limit=1)
        return None

    @api.model
    def _on_message(self, record: Any, message_type: str | None) -> None:
        """Only a prompt to look. A message that this misses, such as an AI's, is found within 5 minutes."""
        awaited = [("state", "=", WAITING), ("res_model", "=", record._name), ("res_id", "=", record.id)]
        # sudo: only whether a run waits for this record.
        if message_type in WRITTEN and not current.sandbox and self.sudo().search_count(awaited, limit=1):
            self.env["ai.task"]._attendant()._trigger()
