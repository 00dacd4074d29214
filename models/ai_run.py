import json
from collections import defaultdict
from dataclasses import replace
from typing import Any

from odoo import _, api, fields, models, tools
from odoo.exceptions import AccessError, UserError

from .. import compat
from ..gate.calls.external_call import unknown_outcome
from ..gate.origin import Origin, Place
from ..gate.outcome import Outcome, Status
from ..gate.rehearsal import as_rehearsed
from ..gate.writes.proposal import Proposal
from ..llm.messages import Message, Prompt
from ..prompting import writing
from ..prompting.files import is_image, listed
from ..prompting.prompt import build_prompt, describe_setting
from ..prompting.result_text import for_model
from ..prompting.transcript import ERROR, REPLY, REQUEST, RESULT, Transcript, encode
from ..runner import display, leases, provenance
from ..runner.states import ACTIVE, CANCELLED, DONE, FAILED, LABELS, QUEUED, RUN_PLACES, RUNNING, WAITING
from ..runner.workers import cron_worker, jobs, standby
from ..settings import WRITE_MODES


class AiRun(models.Model):
    """Methods with an underscore expect a run in sudo, as `_as_owner` gives it, unless they say otherwise."""

    _name = "ai.run"
    _inherit = ["ai.journal.mixin"]
    _description = "AI Run"
    _order = "id desc"

    user_id = fields.Many2one("res.users", required=True, readonly=True, ondelete="cascade")
    company_id = fields.Many2one("res.company", readonly=True)
    conversation_id = fields.Many2one("ai.conversation", readonly=True, index="btree_not_null")
    agent_id = fields.Many2one("ai.agent", readonly=True)
    provider_id = fields.Many2one("ai.provider", readonly=True)
    model = fields.Char(readonly=True)
    failed_provider_id = fields.Many2one("ai.provider", "Fell Back From", readonly=True)
    outage_code = fields.Char("Cause of Fallback", readonly=True)
    fallback_note = fields.Char(readonly=True)
    fallback_room = fields.Integer(readonly=True, help="Characters of history that this run was found to fit in.")
    blind_provider_id = fields.Many2one("ai.provider", "Images Rejected by", readonly=True)
    state = fields.Selection(LABELS, "Status", default=QUEUED, required=True, readonly=True, index=True)
    error_code = fields.Char("Cause of Failure", readonly=True)
    cause = fields.Text(readonly=True, help="Why it failed, without anything that quotes the request.")
    queued_at = fields.Datetime("Queued on", readonly=True)
    ended_at = fields.Datetime("Ended on", readonly=True)
    steps = fields.Integer("Model Calls", readonly=True)
    tool_calls = fields.Integer(readonly=True)
    refusals = fields.Integer("Refused Calls", readonly=True)
    input_tokens = fields.Integer(readonly=True)
    output_tokens = fields.Integer(readonly=True)
    cost = fields.Float(digits=(16, 6), readonly=True)
    seconds = fields.Float(digits=(9, 1), readonly=True, help="Working time. Waiting for a person does not count.")
    interruptions = fields.Integer(readonly=True)
    ceiling = fields.Json(readonly=True)
    environment = fields.Json(readonly=True)
    claim = fields.Char(groups=compat.NO_ACCESS)
    send_token = fields.Char(groups=compat.NO_ACCESS)

    place = fields.Selection(RUN_PLACES, "Kind", default=Place.CHAT.value, required=True, readonly=True)
    supervisor_id = fields.Many2one("res.users", readonly=True, index="btree_not_null")
    requester_id = fields.Many2one("res.users", "Asked by", readonly=True, ondelete="cascade")
    inbox_id = fields.Many2one("ai.inbox.request", "Inbox Request", readonly=True, index="btree_not_null")
    task_id = fields.Many2one("ai.task", readonly=True, index="btree_not_null")
    item_id = fields.Many2one("ai.work.item", "Work Item", readonly=True, index="btree_not_null")
    parent_id = fields.Many2one("ai.run", "Queued by", readonly=True, index="btree_not_null")
    item_ids = fields.One2many("ai.work.item", "parent_id", "Work Items", readonly=True)
    proposal_ids = fields.One2many("ai.pending.write", "run_id", "Proposals", readonly=True)
    is_rehearsal = fields.Boolean("Rehearsal", readonly=True, help="Its calls are only tried, and change nothing.")
    inputs = fields.Char(groups=compat.NO_ACCESS, help="Stands for the values that it fills a field from.")
    is_writing = fields.Boolean("Help with a Text", readonly=True)
    rehearsal_id = fields.Many2one("ai.rehearsal", "Part of", readonly=True, index="btree_not_null")
    rehearsal_result_ids = fields.One2many("ai.rehearsal.result", "run_id", readonly=True)
    write_mode = fields.Selection(list(WRITE_MODES.items()), readonly=True)
    deadline = fields.Datetime(readonly=True)
    tainted = fields.Boolean("Read Outside Text", readonly=True, help="Its changes then wait for a person.")
    informed = fields.Boolean(
        "Read Business Data", readonly=True, help="It then needs a person to open a web address that it made up."
    )
    setup = fields.Char(readonly=True, help="Stands for its task's model and instructions when it began.")
    stops = fields.Integer(readonly=True, help="How often its task had been stopped when it began.")

    request = fields.Text(compute="_compute_words")
    answer = fields.Text(compute="_compute_words")
    error = fields.Text(compute="_compute_words")
    transcript = fields.Html(compute="_compute_transcript", sanitize=False)
    progress = fields.Json("Steps", compute="_compute_progress")

    def init(self) -> None:
        tools.create_index(self.env.cr, "ai_run_user_time_index", self._table, ["user_id", "create_date"])

    def _compute_display_name(self) -> None:
        for run in self:
            run.display_name = _("Run %s", run._origin.id)

    @api.depends("state")
    @api.depends_context("uid")
    def _compute_words(self) -> None:
        transcripts = self._origin.sudo(False)._transcripts()
        for run in self:
            transcript = transcripts[run._origin.id]
            run.request, run.error = transcript.text or False, transcript.error or False
            run.answer = transcript.answer if run.state == DONE and transcript.answer else False

    @api.depends("state")
    @api.depends_context("uid")
    def _compute_transcript(self) -> None:
        transcripts = self._origin.sudo(False)._transcripts()
        for run in self:
            transcript = transcripts[run._origin.id]
            run.transcript = display.page(self.env, transcript) if transcript.text else False

    @api.depends("state")
    @api.depends_context("uid")
    def _compute_progress(self) -> None:
        for run in self:
            [shown] = run._origin.sudo(False)._for_panel()
            run.progress = shown if shown["text"] else False

    def action_cancel(self) -> bool:
        """Stop these runs and the work items that they queued, and withdraw their proposals.

        For their own user, their supervisor, and AI administrators.
        """
        compat.check_access(self, "read")
        # sudo: the record rules have just shown that the caller is one of those.
        self.sudo()._cancel()
        self.sudo().item_ids._cancel()
        return True

    def _cancel(self) -> None:
        for run in self.filtered(lambda run: run.state in ACTIVE):
            run = run._as_owner()
            if draft := run._draft():
                run._append(REPLY, {"text": draft})
            run._move_to(CANCELLED)

    def choose(self, call_id: str, choice: int) -> bool:
        """Answer a question of the run with the place of one of its choices. Only the first answer counts."""
        if not self.sudo(False).search_count([("id", "=", self.ensure_one().id), ("user_id", "=", self.env.uid)]):
            raise AccessError(_("Only the person who was asked can choose."))
        # sudo: the caller's own run.
        run = self.sudo()._as_owner()
        choices = run._transcript().questions.get(call_id) if isinstance(call_id, str) else None
        if choices and run.state in ACTIVE:
            if type(choice) is not int or not 0 <= choice < len(choices["choices"]):
                raise UserError(_("That is not one of the choices."))
            run._add_result(call_id, Outcome.of_result({**choices, "chosen": choices["choices"][choice]}))
            run._on_settled()
        return True

    # -- starting

    @api.model
    def _new(self, agent: Any, provider: Any = None, **values: Any) -> Any:
        """For the caller, without sudo, in a context that has been checked."""
        provider = provider or self.env["ai.provider"]._for_agent(agent)
        if "ceiling" not in values:
            values["ceiling"] = self.env["ai.gate"]._ceiling(agent)
        return self._insert(
            {
                "supervisor_id": agent.supervisor_id.id if agent.user_id else False,
                **values,
                "user_id": self.env.uid,
                "company_id": self.env.context["allowed_company_ids"][0],
                "agent_id": agent.id,
                # sudo: only a digest of the task that the run is for.
                "setup": "".join(self.env["ai.task"].sudo().browse(values.get("task_id"))._setups()),
                "provider_id": provider.id,
                "model": provider.model,
                "queued_at": fields.Datetime.now(),
                "ceiling": sorted(values["ceiling"] or ()),
                "environment": dict(self.env.context),
            }
        )

    @api.model
    def _launch(self, agent: Any, text: str, page: str = "", attachments: Any = (), **values: Any) -> Any:
        """As `_new`, with its request, and with the workers woken."""
        run = self._new(agent, **values)
        if text:
            run._open(text, page, attachments)
        cron_worker.announce(self.env)
        return run

    def _open(self, text: str, page: str, attachments: Any = ()) -> None:
        files = listed(attachments)
        # An image is sent with the request itself, so no tool marks the run for it.
        has_image = any(map(is_image, files))
        self._mark(self.id, tainted=has_image, informed=has_image or bool(page))
        setting = describe_setting(self.env, self._gate_origin(), page)
        request = {"text": text, "setting": setting, **({"page": page} if self.conversation_id else {})}
        self._append(REQUEST, request | ({"files": files} if files else {}))

    def _briefing(self, env: api.Environment) -> tuple[str, str, Any]:
        """For a run about one record. Raises a `Denial` unless the user of `env` may read that."""
        if not self.is_rehearsal:
            return tuple(self.item_id._briefing(env))
        model, id_ = self.rehearsal_result_ids.res_model, self.rehearsal_result_ids.res_id
        # The task's own run may have made the record.
        with as_rehearsed(env["ai.gate"]._call_context(self._gate_origin())):
            about, files = self.item_id._about(env, model, id_)
        return self.task_id._for_each_record(), about, files

    def _has_rejected_images(self) -> bool:
        """Whether its provider has, in this run or earlier in its conversation."""
        same = ("conversation_id", "=", self.conversation_id.id) if self.conversation_id else ("id", "=", self.id)
        return bool(self.search_count([same, ("blind_provider_id", "=", self.provider_id.id)], limit=1))

    def _gate_origin(self) -> Origin:
        # A task that is made stricter binds the runs that it has begun.
        modes = (mode for mode in WRITE_MODES if mode in (self.write_mode, self.task_id.write_mode))
        return Origin(
            self.agent_id.id or None,
            self.id,
            frozenset(self.ceiling or ()),
            self.requester_id.id or None,
            self._place(),
            next(modes, None),
            tainted=self.tainted,
            trusted=self.task_id.trusts_outside_text,
            informed=self.informed,
            is_rehearsal=self.is_rehearsal,
        )

    def _subject(self) -> Any:
        """The row whose `res_model` and `res_id` say which record the run is about."""
        return self.item_id or self.rehearsal_result_ids

    def _prompt(self, env: api.Environment, origin: Origin, messages: tuple[Message, ...], may_call: bool) -> Prompt:
        if self.is_writing:
            return writing.prompt(self._instructions(), messages)
        return build_prompt(env, self._performer(), origin, messages, may_call, self._instructions())

    def _place(self) -> Place:
        return Place(self.place)

    def _instructions(self) -> str:
        return str(self._performer().instructions or "")

    @api.model
    def _mark(self, run_id: int, tainted: bool, informed: bool) -> None:
        """Note what the model has now read."""
        # sudo: two flags on the run that makes the call, which only make the gate stricter.
        run = self.sudo().browse(run_id)
        if marks := {
            name: True for name, is_set in (("tainted", tainted), ("informed", informed)) if is_set and not run[name]
        }:
            run.write(marks)

    @api.model
    def _was_supplied(self, run_id: int, url: str) -> bool:
        # sudo: the run that makes the call, and its earlier ones. Only yes or no comes of it.
        return provenance.is_supplied(self.sudo().browse(run_id), url)

    def _marks(self) -> dict[str, bool]:
        """For a run that will know what these know."""
        return {name: any(self.mapped(name)) for name in ("tainted", "informed")}

    def _payer(self) -> Any:
        return self.requester_id or self.user_id

    @api.model
    def _wake_workers(self) -> None:
        jobs.wake(self.env)
        standby.start_after_commit(self.env)

    @api.model
    def _cron_execute(self) -> None:
        if not self.env.is_superuser():
            raise AccessError(_("Runs are executed by the scheduled actions only."))
        # This job's own transaction would keep its tables from being altered, as for a custom field.
        self.env.cr.commit()  # pylint: disable=invalid-commit
        cron_worker.run_job(self.env.cr.dbname)

    # -- the transcript

    def _as_owner(self) -> Any:
        # sudo: for the run's own row and transcript. Tools get this environment without it.
        return self.with_env(self.env(user=self.user_id.id, context=self.environment, su=True))

    def _transcripts(self) -> dict[int, Transcript]:
        """By run. Without sudo, those of other users come out empty."""
        transcripts: dict[int, Transcript] = defaultdict(Transcript)
        for entry in self.env["ai.run.entry"].search_fetch([("run_id", "in", self.ids)], ["run_id", "kind", "payload"]):
            transcripts[entry.run_id.id].add(entry.kind, json.loads(entry.payload))
        return transcripts

    def _transcript(self) -> Transcript:
        return self._transcripts()[self.id]

    def _earlier_transcripts(self) -> list[Transcript]:
        if not self.conversation_id:
            return []
        earlier = self.search([("conversation_id", "=", self.conversation_id.id), ("id", "<", self.id)], order="id")
        transcripts = earlier._transcripts()
        return [transcripts[run.id] for run in earlier]

    def _append(self, kind: str, data: dict[str, Any]) -> None:
        self.env["ai.run.entry"].create({"run_id": self.id, "kind": kind, "payload": encode(data)})
        self.invalidate_recordset(["request", "answer", "error", "transcript"])

    def _add_result(self, call_id: str, outcome: Outcome) -> None:
        kept = replace(outcome, preview=None).as_json()
        self._append(RESULT, {"call_id": call_id, "outcome": kept, "text": for_model(outcome)})

    def _collect_outcomes(self) -> bool:
        """Add what became of the run's proposals to its transcript, and tell whether anything still waits."""
        transcript = self._transcript()
        waiting = bool(transcript.questions)
        for call_id, write_id in transcript.proposals.items():
            proposal = self.env["ai.pending.write"].browse(write_id).exists()
            proposal = proposal and Proposal(proposal).latest.record
            if not proposal:
                self._add_result(call_id, Outcome(Status.ERROR, code="expired", message="The proposal is gone."))
            elif proposal.state in ("pending", "approved"):
                waiting = True
            else:
                self._add_result(call_id, Proposal(proposal).outcome())
        return waiting

    def _close_unfinished_calls(self) -> None:
        """An outside call that was started and did not come back is never made again."""
        unknown = unknown_outcome()
        for call_id, write_id in self._transcript().started.items():
            for proposal in self.env["ai.pending.write"].browse(write_id).exists():
                Proposal(proposal).fail(unknown, proposal.decided_by_id)
            self._add_result(call_id, replace(Outcome.of_denial(unknown), write_id=write_id))

    def _draft(self) -> str:
        return leases.read_draft(self.env, self.id, self.steps + 1) if self.state == RUNNING else ""

    # -- states

    def _move_to(self, state: str) -> None:
        values: dict[str, Any] = {"state": state, "claim": False}
        if state not in ACTIVE:
            values["ended_at"] = fields.Datetime.now()
        elif state == QUEUED:
            values["queued_at"] = fields.Datetime.now()
        self.write(values)
        if state in (FAILED, CANCELLED):
            self._close_unfinished_calls()
            proposals = self.env["ai.pending.write"]
            pending = proposals.search([("run_id", "=", self.id), ("state", "=", "pending")])
            (pending | proposals._approved_in(self.id))._close("withdrawn")
            self._collect_outcomes()
            for call_id, question in self._transcript().questions.items():
                self._add_result(call_id, Outcome.of_result({**question, "chosen": None}))
        self._report()

    def _on_claimed(self, token: str) -> None:
        self.write({"state": RUNNING, "claim": token, "interruptions": self.interruptions + (self.state == RUNNING)})
        # The panel has nothing new to read, which an empty draft tells it.
        self._report(draft="")

    def _report(self, draft: str | None = None) -> None:
        """Tell whatever started the run of its new state."""
        self._notify(draft)
        self.item_id._follow(self)
        (self.rehearsal_id if self.is_rehearsal else self.task_id)._follow(self)
        self.inbox_id._follow(self)

    def _fail(self, code: str, message: str, cause: str = "") -> None:
        """`cause` is for AI administrators, where the message may quote the request."""
        self._append(ERROR, {"message": message})
        self.write({"error_code": code, "cause": cause or message})
        self._move_to(FAILED)

    def _fail_unexpectedly(self) -> None:
        self._fail("internal", _("Something went wrong on the server. Its log has the details."))

    def _on_settled(self) -> None:
        """The user has decided on a proposal, or answered a question."""
        for run in self:
            # Changing the row makes this collide with a worker that is about to wait, so that one sees the other.
            run.flush_recordset()
            self.env.cr.execute("UPDATE ai_run SET state = state WHERE id = %s", [run.id], log_exceptions=False)
            proposals = self.env["ai.pending.write"]
            if run.state == WAITING and (not proposals._waiting_in(run.id) or proposals._approved_in(run.id)):
                run._move_to(QUEUED)
                self._wake_workers()
            else:
                run._notify()
