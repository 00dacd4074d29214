"""A proposal's life, for every kind of proposal. `ai.pending.write` only stores it and shows it.

    pending ──confirm──> applied ──undo──> undone
       ├──confirm──> approved ──> applied or failed     an external call or an install, while it is under way
       ├──confirm──> stale or failed                    it would do something else now, or the gate refuses it now
       ├──reject───> rejected
       ├──amend────> rejected, with the code `amended`  a new proposal takes its place in the run
       └──close────> expired

A rehearsal's proposals are `rehearsed` from the start and for good. `replacement.py` makes new proposals of old ones.
"""

import base64
import json
from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta
from typing import Any

from odoo import _, fields, models
from odoo.exceptions import UserError

from ...language import translator
from ...net.errors import UNKNOWN
from .. import admission, limits
from ..call import GateCall
from ..calls.external_call import UNKNOWN_RECALLED, StartedCall
from ..context import CallContext
from ..executor import CUSTOMIZATION, EXTERNAL_CALL, INSTALL, RECORDS, Approval, Executor, Preview
from ..executors import EXECUTORS
from ..outcome import Outcome, PagingNote, Status
from ..tool import Kind
from ..verdict import Denial, Refused, Stale
from . import repeats
from .chatter_note import ChatterNote
from .overlap import check_overlap
from .request import RecordKey
from .undo import Undo, UndoEntry

REHEARSED, AMENDED = "rehearsed", "amended"
#: The kind of tool whose executor carries out each kind of proposal.
TOOL_KINDS = {
    RECORDS: Kind.WRITE,
    EXTERNAL_CALL: Kind.EXTERNAL,
    CUSTOMIZATION: Kind.SCHEMA_CHANGE,
    INSTALL: Kind.SCHEMA_CHANGE,
}


class Proposal:
    def __init__(self, record: Any) -> None:
        """`record` is in sudo, since only the server changes it. What it asks for is done without sudo."""
        self.record = record
        self.env = record.env

    @classmethod
    def find(cls, call_context: CallContext, proposal_id: int | None) -> "Proposal | None":
        # sudo: the proposal of the very call that is being finished.
        record = call_context.journal.proposals.sudo().browse(proposal_id).exists()
        return cls(record) if record else None

    @classmethod
    def waiting_before(cls, call: GateCall) -> list["Proposal"]:
        """The proposals of the same run that a new one would come after."""
        run_id = call.context.origin.run_id
        earlier = [cls(record) for record in call.context.journal.proposals._waiting_in(run_id)] if run_id else []
        if call.kind.writes:
            # Before its dry run, which would do all of these first.
            _check_room(call, earlier)
        return earlier

    @classmethod
    def rehearsed_before(cls, call_context: CallContext) -> list["Proposal"]:
        return [cls(record) for record in call_context.journal.proposals._rehearsed_in(call_context.origin.run_id)]

    @property
    def rehearsed_records(self) -> list[RecordKey]:
        """Those that its rehearsal made. The model knows them by these ids."""
        return [(model, id_) for model, id_ in self.record.settlement["created"]] if self.state == REHEARSED else []

    @property
    def latest(self) -> "Proposal":
        """Itself, or what a person's corrections have made of it."""
        return Proposal(self.record.replacement_ids).latest if self.record.code == AMENDED else self

    @property
    def corrections(self) -> list[str]:
        """Sentences that say what people have corrected."""
        return list(self.record.preview.get("corrections", ()))

    @property
    def earlier(self) -> list["Proposal"]:
        """Those that it was previewed on top of."""
        return [Proposal(each).latest for each in self.record.browse(self.record.seal.get("after", ())).exists()]

    @property
    def kind(self) -> str:
        return str(self.record.kind)

    @property
    def fingerprint(self) -> dict[str, Any]:
        return {key: value for key, value in self.record.seal.items() if key not in ("after", "onchanges")}

    @property
    def planned(self) -> list[Any]:
        """The steps of a customization, or the modules of an install."""
        return list(self.record.seal["planned"])

    # -- proposing

    @classmethod
    def propose(cls, executor: Executor[Any], preview: Preview, earlier: Sequence["Proposal"]) -> Outcome | StartedCall:
        """Store the proposal, and apply it at once unless it has to wait."""
        call = executor.call
        _check_room(call, earlier)
        with call.context.atomic():
            if run_id := call.context.origin.run_id:
                # The model asks again for what a person has previewed again. One of the two is enough.
                again = [("run_id", "=", run_id), ("state", "=", "pending"), ("replaces_id", "!=", False)]
                _same_calls(call, again)._close("withdrawn")
            last = cls(record) if (record := repeats.latest(call)) else None
            if last and last.record.code == AMENDED and last.latest.state == "pending":
                return last.latest.outcome()
            if last and last._still_stands(preview):
                return last.outcome()
            replaces_id = last.record.id if last and last.can_refresh() else False
            proposal = cls.store(call, preview, earlier, replaces_id=replaces_id)
            # Behind a proposal that waits, applying at once would change the order that the preview counted on.
            if not earlier and (not preview.waits or proposal.record._take_grant(preview.grant_uses)):
                return proposal._apply(executor, None)
            proposal.record._ask_supervisor()
            return proposal.outcome()

    @classmethod
    def rehearse(cls, call: GateCall, preview: Preview, outcome: Outcome, created: list[RecordKey]) -> Outcome:
        """Store what it would do. The model is told `outcome`, as if it had been applied."""
        settlement = {"result": outcome.as_json()["result"], "created": created}
        ended = {"state": REHEARSED, "settlement": settlement, "decided_at": fields.Datetime.now()}
        return cls.store(call, preview, (), **ended).outcome()

    @classmethod
    def store(cls, call: GateCall, preview: Preview, earlier: Sequence["Proposal"], **values: Any) -> "Proposal":
        if values.get("state") != REHEARSED:
            check_overlap(call, preview)
        shown, file, _ = preview.shown, call.context.fetched_file, translator(call.env)
        lately = [("code", "=", UNKNOWN), ("create_date", ">", fields.Datetime.now() - UNKNOWN_RECALLED)]
        if preview.kind == EXTERNAL_CALL and _same_calls(call, lately):
            caution = _("The same call was started before, and it is not known whether it took effect.")
            shown = {**shown, "cautions": [*shown["cautions"], caution]}
        values |= {
            "name": preview.title,
            "kind": preview.kind,
            "is_change": preview.is_change,
            "model_id": preview.model and call.env["ir.model"]._get_id(preview.model),
            "preview": shown,
            "seal": {
                **preview.fingerprint,
                "after": [each.record.id for each in earlier],
                "onchanges": call.context.runs_onchanges,
            },
            "tool": call.tool.name,
            "arguments": json.dumps(call.arguments),
            "cargo": base64.b64encode(file.data) if file else False,
            "expires_at": fields.Datetime.now() + timedelta(hours=call.context.settings.proposal_hours),
        }
        record = call.context.journal.proposals._insert_for(call.context, values, preview)
        repeats.mark_as_latest(call, record)
        return cls(record)

    def _still_stands(self, preview: Preview) -> bool:
        """Whether it waits, and does what this new preview of its call does. If it only seems to wait, it is ended."""
        self.record._still_waiting()
        if self.state == "pending" and self.fingerprint != preview.fingerprint:
            self.fail(Stale(_("This would no longer do what its preview showed. Nothing was done.")), None)
        return self.state == "pending"

    def can_refresh(self) -> bool:
        record = self.record
        if self.state not in ("stale", "expired") or record.code == "withdrawn" or self.kind != RECORDS:
            return False
        if record.replacement_ids or record.cleared or record.connection_id.state == "ended":
            return False
        same_work = ("task_id", "=", record.task_id.id) if record.task_id else ("run_id", "=", record.run_id.id)
        repeated = [same_work, ("id", ">", record.id), ("state", "!=", REHEARSED)]
        return not (record.run_id and record._alike(record.user_id.id, record.tool, record.arguments, repeated))

    # -- confirming

    def confirm(self, person: models.BaseModel) -> Outcome | StartedCall:
        """Apply it, or give it the state that says why not. Nothing is raised, so that the state is kept."""
        if self.kind == EXTERNAL_CALL:
            self.settle("approved", person)
            if self.record.run_id:
                # The run's worker carries it out, so that this request holds nothing meanwhile.
                return self.outcome()
        return self.carry_out(person)

    def carry_out(self, person: models.BaseModel) -> Outcome | StartedCall:
        """Take the call through the whole gate again, as the user who made it, and apply it."""
        call = self.call()
        try:
            call = admission.admit(call, self.record.arguments)
            executor = self.check(call)
            with call.context.atomic():
                outcome = self._apply(executor, person)
        except Denial as denial:
            self.fail(denial, person)
            outcome = Outcome.of_denial(denial)
        if isinstance(outcome, Outcome):
            self.log(outcome, call)
        return outcome

    def admit(self) -> GateCall:
        """Steps 1 to 3, again."""
        return admission.admit(self.call(), self.record.arguments)

    def check(self, call: GateCall) -> Executor[Any]:
        """Steps 4 to 6, again."""
        with EXECUTORS[call.kind].check(call) as executor:
            return executor

    def log(self, outcome: Outcome, call: GateCall | None = None) -> None:
        call = call or self.call()
        call.context.journal.log(call, replace(outcome, write_id=self.record.id))

    def call(self) -> GateCall:
        return GateCall.start(self.record._call_context(), self.record.tool, TOOL_KINDS[self.kind])

    def _apply(self, executor: Executor[Any], person: models.BaseModel | None) -> Outcome | StartedCall:
        created = (key for each in self.earlier for key in (each.record.settlement or {}).get("created", ()))
        applied = executor.apply(Approval(self.record, self.fingerprint, person, frozenset(map(tuple, created))))
        if isinstance(applied, StartedCall):
            self.record.state = "approved"
            return applied
        if applied.records is None:
            self.succeed(applied.outcome, person)
        else:
            self.record.write({"preview": applied.shown, "undo": list(applied.undo), "undoable": bool(applied.undo)})
            records = [applied.records._name, applied.records.ids]
            self.succeed(applied.outcome, person, records=records, created=applied.created, action=applied.dialog)
        return self.outcome()

    def finish_external_call(self, outcome: Outcome) -> Outcome:
        """Its call is back. If it fetched a file, `outcome` is that of the write that follows."""
        person = self.record.decided_by_id
        if outcome.denial:
            self.fail(outcome.denial, person)
        else:
            told = outcome if outcome.result else Outcome.of_result({"write_id": outcome.write_id})
            self.succeed(told, person, follows=outcome.write_id)
        return replace(outcome, write_id=outcome.write_id or self.record.id)

    # -- ending

    def succeed(self, outcome: Outcome, person: models.BaseModel | None, **settlement: Any) -> None:
        self.settle("applied", person, result=outcome.as_json()["result"], paging=outcome.paging, **settlement)

    def fail(self, denial: Denial, person: models.BaseModel | None) -> None:
        self.settle("stale" if denial.code == "stale" else "failed", person, **Outcome.of_denial(denial).as_json())

    def reject(self, person: models.BaseModel, reason: str = "") -> None:
        message = reason and _(
            "%(who)s rejected this change, and nothing was written. The reason: %(why)s", who=person.name, why=reason
        )
        self.settle("rejected", person, code="rejected", status=Status.REFUSED.value, message=message)

    def close(self, code: str) -> None:
        """Nobody decided on it: it has `expired`, or is `withdrawn` with its run."""
        self.settle("expired", None, code=code, status=Status.ERROR.value)

    def settle(self, state: str, person: models.BaseModel | None, **settlement: Any) -> None:
        self.record.write(
            {
                "state": state,
                "code": settlement.get("code"),
                "decided_by_id": person.id if person else False,
                "decided_at": fields.Datetime.now(),
                "settlement": settlement,
                # A fetched file is kept only for a proposal that can be previewed again.
                **({} if state in ("stale", "expired") else {"cargo": False}),
            }
        )
        self.record._on_settled()

    def undo(self, person: models.BaseModel) -> None:
        """Raises a `UserError`, with nothing changed, unless the old state comes back exactly."""
        record = self.record
        if record.state != "applied":
            raise UserError(_("Only an applied change can be undone."))
        if record.cleared:
            raise UserError(self.explanation())
        if not record.undoable:
            message = _(
                "This change cannot be undone: it deleted something, ran an action, posted or sent a message, "
                "set off other work, or changed nothing."
            )
            raise UserError(message)
        call, (model, ids) = self.call(), record.settlement["records"]
        try:
            with call.context.atomic():
                Undo(call.access).perform([UndoEntry(**entry) for entry in record.undo])
                ChatterNote(model, _undone(call, person, record.name)).log(call.env[model].browse(ids))
        except Denial as denial:
            raise UserError(_("This change was not undone. %s", denial.message)) from None
        record.write({"state": "undone", "undone_at": fields.Datetime.now(), "undoable": False, "undo": False})
        record._on_undone(person)

    # -- telling

    @property
    def state(self) -> str:
        """A proposal is expired from its time on, before the scheduled action gets to it."""
        record = self.record
        is_overdue = record.state == "pending" and record.expires_at and record.expires_at <= fields.Datetime.now()
        return "expired" if is_overdue else str(record.state)

    def outcome(self) -> Outcome:
        """As the result of its tool call."""
        record, settlement = self.record, self.record.settlement
        if record.state in ("pending", "approved"):
            return Outcome(Status.PENDING, write_id=record.id, preview=record.preview)
        if record.state not in ("applied", "undone", REHEARSED):
            message = " ".join([self.explanation(), *self.corrections])
            return Outcome(Status(settlement["status"]), code=record.code, message=message)
        result = settlement["result"]
        if paging := settlement.get("paging"):
            result = {**result, "notes": [*result["notes"][:-1], PagingNote(paging)]}
        return replace(Outcome.of_result(result), write_id=record.id)

    def explanation(self) -> str:
        """Why it was not applied."""
        record = self.record
        if record.cleared:
            return str(_("Its details are no longer kept."))
        standard = {
            "rejected": _("The user rejected this change. Nothing was written."),
            AMENDED: _("This proposal was corrected, and another has taken its place."),
            "expired": _("This proposal expired before it was confirmed. Nothing was written."),
            "withdrawn": _("This proposal was withdrawn when its request ended. Nothing was written."),
        }
        if not record.settlement:
            return standard["expired"] if self.state == "expired" else ""
        return str(record.settlement.get("message") or standard.get(record.code, ""))


def _check_room(call: GateCall, earlier: Sequence[Proposal]) -> None:
    if len(earlier) >= limits.WAITING_PROPOSALS:
        _ = translator(call.env)
        raise Refused("limit", _("%s changes already wait for the user. Propose more afterwards.", len(earlier)))


def _same_calls(call: GateCall, domain: list[Any]) -> Any:
    return call.context.journal.proposals._alike(call.env.uid, call.tool.name, json.dumps(call.arguments), domain)


def _undone(call: GateCall, person: models.BaseModel, what: str) -> str:
    """In the language of the user who asked for the change, like the note that it left."""
    _ = translator(call.env)
    return _("Undone by %(who)s: %(what)s, through the AI assistant.", who=person.name, what=what)
