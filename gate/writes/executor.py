"""The executor of changes to records. A preview and a confirmation do the same write; only the second keeps it."""

from bisect import bisect_left
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import asdict, dataclass, replace
from typing import TYPE_CHECKING, Any

from odoo import _, models
from odoo.exceptions import UserError

from ..call import GateCall
from ..executor import RECORDS, Applied, Approval, Executor, Preview
from ..faults import Faults
from ..outcome import Outcome
from ..verdict import Denial, Failed, Operation, Stale
from . import unstored
from .change import Change, Done
from .chatter_note import ChatterNote
from .checks.cross_model import CrossModelCheck
from .checks.effect_check import EffectCheck
from .checks.redaction import redacted
from .checks.request_check import RequestCheck
from .fingerprint import Fingerprint, Fingerprinter, Unstored
from .form.filling import filled, own_company
from .grants import ChangeKind, GrantCheck
from .preview.builder import PreviewBuilder
from .preview.completion import completed
from .preview.outgoing import Outgoing
from .request import RecordKey, WriteRequest
from .sandbox.effects import Effect, Observation
from .sandbox.observer import Observer
from .sandbox.once import opened_once
from .sandbox.sandbox import Mode, NumberTakenError, Sandbox, SandboxEscape
from .undo import Undo
from .values import row_name

if TYPE_CHECKING:
    from .proposal import Proposal


@dataclass(frozen=True)
class Performed:
    """The write, done once inside a sandbox."""

    #: With only those rows that were carried out.
    change: Change
    done: Done
    observation: Observation
    #: Each part of the request, with the records that it turned out to be about.
    targets: list[tuple[WriteRequest, models.BaseModel]]
    before: Unstored


class WriteExecutor(Executor[Change]):
    returns = Change

    def __init__(self, call: GateCall, new_records: Collection[RecordKey] = ()) -> None:
        """`new_records` were made by the earlier proposals that this one is previewed on top of."""
        super().__init__(call)
        self.change, self.request = self.asked, self.asked.request
        self.kind = ChangeKind.of(call.tool.name, self.change)
        self.new_records = new_records
        #: Set by a dry run that found nothing to propose.
        self.answer: dict[str, Any] | None = None
        #: Set by a dry run that went through.
        self.tried: Performed | None = None
        #: Set once it is being applied.
        self.note: ChatterNote | None = None
        self.first_check = self._request_check()
        if not self.change.method and call.context.runs_onchanges:
            self._do_as_the_form()

    # -- check

    @classmethod
    @contextmanager
    def check(cls, call: GateCall, earlier: Sequence["Proposal"] = ()) -> Iterator[Executor[Change]]:
        writes = [each for each in earlier if each.kind == RECORDS]
        with call.context.rolled_back(), Sandbox(call.env) if writes else nullcontext():
            yield cls(call, cls.replay(writes).created)

    @classmethod
    def replay(cls, earlier: Sequence["Proposal"]) -> Observation:
        """Inside a dry run: do the writes of earlier proposals, and give their effects."""
        return Observation(tuple(effect for each in earlier if each.kind == RECORDS for effect in cls._replay(each)))

    @classmethod
    def _replay(cls, proposal: "Proposal") -> tuple[Effect, ...]:
        with suppress(Denial, SandboxEscape), Faults(proposal.env).explained():
            executor = cls(proposal.admit())
            with Sandbox(executor.env) as sandbox:
                _done, observation = executor._observe(sandbox, executor.change, proposal.rehearsed_records)
                sandbox.keep()
            return observation.effects
        return ()

    def _run_handler(self) -> Any:
        if self.call.tool.kind.is_external and not self.call.context.fetched_file:
            raise Failed("expired", _("The fetched file is no longer kept. Ask for it again."))
        return super()._run_handler()

    def _do_as_the_form(self) -> None:
        """Switch to the records' own company, and add what the form would fill in."""
        if company := own_company(self.access, self.request):
            self.call = replace(self.call, context=self.call.context.with_active(company))
            self.env, self.access = self.call.env, self.call.access
        with self._refusal_first(self.first_check):
            request = filled(self.access, self.request)
        if company or request != self.request:
            self.change, self.request = replace(self.change, request=request), request
            self.first_check = self._request_check()

    @contextmanager
    def _refusal_first(self, request_check: RequestCheck) -> Iterator[None]:
        """What is not allowed is refused, whatever else is wrong with it."""
        try:
            with Faults(self.env).explained():
                yield
        except Failed as error:
            request_check.conclude()
            raise Failed(error.code, redacted(self.access, self.request, error.message)) from None

    def _request_check(self) -> RequestCheck:
        """Each try of the write needs its own, since a check collects the rules that it finds missing."""
        request_check = RequestCheck(self.access, self.request)
        request_check.before()
        return request_check

    # -- preview

    def preview(self) -> Preview | None:
        """Try the write and take it back. Raises unless the gate allows what it did."""
        preview = self._dry_run(self.first_check)
        return preview if self.answer is None else None

    def _dry_run(self, request_check: RequestCheck) -> Preview:
        try:
            with self._refusal_first(request_check):
                return self._preview_tried(request_check)
        except SandboxEscape as escape:
            if self.change.needs_dry_run:
                refusal = _("This cannot be previewed, so it has to be done by hand.")
                raise Failed("odoo_error", f"{refusal} {escape.sentence(self.env)}") from None
            self.access.note(escape.sentence(self.env))
            return self._preview_untried(request_check)
        except Failed as error:
            raise Failed(error.code, self._bad_row() + error.message) from None

    def _bad_row(self) -> str:
        """Odoo's errors do not say which row of a batch they are about. It is the first with which the batch fails."""
        rows = () if self.request.is_import else self.request.rows
        place = bisect_left(
            range(len(rows)), True, key=lambda last: not self._try(WriteRequest.batch(rows[: last + 1]))
        )
        return row_name(place, rows[place].ids) if place < len(rows) else ""

    def _preview_tried(self, request_check: RequestCheck) -> Preview:
        before = unstored.read_asked(self.access, self.request.walk())
        grant_check = GrantCheck(self.call, self.kind)
        grant_check.before(self.env[self.request.model].browse(self.request.ids))
        with Sandbox(self.env) as sandbox:
            performed = self._perform(sandbox, request_check, before)
            grant_check.after(self.env[self.request.model].browse(performed.done.records.ids))
            observation, told = performed.observation, performed.done.told
            self.answer, details = performed.done.answer, performed.done.details
            change = performed.change if details is None else replace(performed.change, details=details)
            builder = PreviewBuilder(self.access, change, {*self.new_records, *observation.created})
            builder.tried(
                performed.targets, [each for each in observation.effects if (each.model, each.id) not in told]
            )
            outgoing = Outgoing(self.access, observation)
            sentences = [*outgoing.sentences(), *sandbox.remarks]
        cross_model = CrossModelCheck(request_check, performed.change, self._try)
        fingerprint = self._fingerprint(performed, outgoing, cross_model)
        if fingerprint.crosses:
            cross_model.check(observation)
        request_check.conclude()
        self.tried = performed
        adds = self.change.adds or self.request.operation is Operation.CREATE
        alters = any(each.deliberate and each.operation is not Operation.CREATE for each in observation.effects)
        done = performed.done
        always = request_check.waits or self.change.waits or done.waits or bool(done.warnings) or outgoing.waits
        shown = builder.finish(True, sentences, done.remark) | {"cautions": list(done.warnings)}
        shown |= {"details": list(map(list, done.summary))} if done.summary else {}
        preview = self._preview(shown, fingerprint, self._waits(always, only_adds=adds and not alters))
        # An import or a bill reads its file in this very call.
        if always or self.call.context.origin.tainted or self.call.findings.tainted or self.call.context.fetched_file:
            return preview
        return replace(preview, is_grantable=True, grant_uses=grant_check.uses())

    def _preview_untried(self, request_check: RequestCheck) -> Preview:
        """The write tried to leave the sandbox, so only what it asks for can be shown."""
        fingerprint, _before = self._untried_fingerprint(request_check)
        builder = PreviewBuilder(self.access, self.change, self.new_records)
        builder.untried()
        return self._preview(builder.finish(False, []), fingerprint, waits=True)

    def _waits(self, always: bool, only_adds: bool) -> bool:
        return always or self.call.context.asks_first(only_adds)

    def _preview(self, shown: dict[str, Any], fingerprint: Fingerprint, waits: bool) -> Preview:
        cautions = [*shown.get("cautions", ()), *self.call.context.cautions()]
        told = {"notes": [*shown["notes"], *self.call.findings.notes], "cautions": cautions}
        title, model = self.change.title, self.request.model
        return Preview(RECORDS, title, shown | told, asdict(fingerprint), waits, model, change_kind=self.kind)

    # -- apply

    def apply(self, approval: Approval | None) -> Applied:
        if not approval:
            assert self.answer is not None, "Every change to records has a proposal."
            return Applied(Outcome.of_result(self.answer, self.call.findings.notes))
        self.new_records, fingerprint = approval.new_records, Fingerprint(**approval.fingerprint)
        person, what = approval.person, approval.proposal.name
        how = _("Approved by %s.", person.name) if person else _("The write mode asked for no approval.")
        if not person and (grant := approval.proposal.grant_id):
            how = _("Under a grant by %s.", grant.granted_by_id.name)
        text = _("%(what)s, through the AI assistant. %(how)s", what=what, how=how)
        self.note = ChatterNote(self.request.model, text)
        if fingerprint.previewed:
            performed = self._apply_tried(fingerprint)
        else:
            performed = self._apply_untried(fingerprint, approval.proposal.id)
        done, observation, shown = performed.done, performed.observation, approval.proposal.preview
        asked = {(records._name, id_) for _request, records in performed.targets for id_ in records.ids}
        undo = Undo(self.access).entries(performed.change, observation, performed.before, asked)
        if self.request.operation is not Operation.DELETE and (done.result.get("done", True) or observation.effects):
            self.note.log(done.records)
        notes = dict.fromkeys(note for note in (*self.call.findings.notes, *shown["notes"]) if note != done.remark)
        return Applied(
            Outcome.of_result(done.result, list(notes)),
            completed(self.access, shown, observation),
            self.env[self.request.model].browse(done.records.ids),
            sorted(observation.created),
            [vars(entry) for entry in undo],
            done.dialog,
        )

    def _apply_tried(self, fingerprint: Fingerprint) -> Performed:
        try:
            if fingerprint.crosses:
                # Finding the fields that change a second model takes dry runs, which cannot be made once it is done.
                self._dry_run(self._request_check())
            with suppress(NumberTakenError):
                return self._keep(fingerprint, Mode.KEEPABLE)
            return self._keep(fingerprint, Mode.NUMBERED)
        except UserError as error:
            raise type(error)(redacted(self.access, self.request, " ".join(str(error.args[0]).split()))) from None
        except SandboxEscape:
            raise Stale(_("This would now reach outside the database, which its preview did not show.")) from None

    def _keep(self, fingerprint: Fingerprint, mode: Mode) -> Performed:
        request_check = self._request_check()
        request_check.conclude()
        before = unstored.read_asked(self.access, self.request.walk())
        with Sandbox(self.env, mode) as sandbox:
            performed = self._perform(sandbox, request_check, before)
            request_check.conclude()
            outgoing = Outgoing(self.access, performed.observation)
            now = self._fingerprint(performed, outgoing, CrossModelCheck(request_check, self.change))
            fingerprint.compare(now, self.env)
            sandbox.keep()
        return performed

    def _apply_untried(self, fingerprint: Fingerprint, proposal_id: int) -> Performed:
        request_check = self._request_check()
        now, before = self._untried_fingerprint(request_check)
        fingerprint.compare(now, self.env)
        with opened_once(self.env, proposal_id) as sandbox:
            performed = self._perform(sandbox, request_check, before)
            CrossModelCheck(request_check, self.change).check_once_done(performed.observation)
            request_check.conclude()
            sandbox.keep()
        return performed

    # -- shared

    def _perform(self, sandbox: Sandbox, request_check: RequestCheck, before: Unstored) -> Performed:
        """Do the write, and raise if it did anything that the policy denies."""
        done, observation = self._observe(sandbox, self.change)
        done = done.conclude(observation) if done.conclude else done
        change = replace(self.change, request=done.request) if done.request else self.change
        targets = list(change.request.targets(done.records, observation.created))
        copied = self.request.copied.targets(done.records, observation.created) if self.request.copied else ()
        request_check.after([*targets, *copied])
        EffectCheck(request_check).check(observation.effects)
        return Performed(change, done, observation, targets, before)

    def _observe(self, sandbox: Sandbox, change: Change, ids: Sequence[RecordKey] = ()) -> tuple[Done, Observation]:
        """New records get these `ids`, as far as they go."""
        observer = Observer(sandbox, self.call.context, change.request.most_effects)
        observer.reuse(ids)
        if self.note and change.request.operation is Operation.CREATE:
            # A copy, since a try that is rolled back must not count as having logged it.
            self.note = observer.note = ChatterNote(self.note.model, self.note.text)
        with observer.watching():
            if change.request.rows:
                # The old values of all rows in one query, where each row's write would make its own.
                observer.writing(self.env[change.request.model].browse(change.request.ids), ())
            done = change.perform(self.env)
        return done, observer.observation()

    def _try(self, request: WriteRequest) -> Observation | None:
        """A dry run of part of the request. None if it fails."""
        with suppress(Denial, SandboxEscape), Faults(self.env).explained(), Sandbox(self.env) as sandbox:
            return self._observe(sandbox, Change(request, ""))[1]
        return None

    def _fingerprint(self, performed: Performed, outgoing: Outgoing, cross_model: CrossModelCheck) -> Fingerprint:
        observation = performed.observation
        new_records = {*self.new_records, *observation.created}
        done = performed.done
        told = [done.summary, done.warnings, done.rests_on]
        return Fingerprinter(self.env, self.call.context.protection, new_records).tried(
            performed.change,
            performed.before,
            observation.effects,
            [*outgoing.facts(new_records), *(told if any(told) else ())],
            cross_model.applies(observation),
        )

    def _untried_fingerprint(self, request_check: RequestCheck) -> tuple[Fingerprint, Unstored]:
        CrossModelCheck(request_check, self.change).check_definitions()
        request_check.conclude()
        before = unstored.read_asked(self.access, self.request.walk(), stored_too=True)
        fingerprinter = Fingerprinter(self.env, self.call.context.protection, self.new_records)
        return fingerprinter.untried(self.change, before), before
