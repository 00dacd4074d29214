"""One write, from its dry run to its application."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from odoo import _
from odoo.exceptions import UserError

from ..access.read_access import ReadAccess
from ..faults import Faults
from ..verdict import Denial, Failed, Operation, Stale
from . import unstored
from .change import Change, Done, RecordKey, WriteRequest
from .checks import effect_check
from .checks.cross_model import CrossModelCheck
from .checks.effect_check import EffectCheck
from .checks.redaction import redacted
from .checks.request_check import RequestCheck
from .fingerprint import Fingerprint, Fingerprinter, Unstored
from .preview.builder import Preview
from .preview.outgoing import Outgoing
from .sandbox.effects import Observation
from .sandbox.observer import Observer
from .sandbox.sandbox import Mode, NumberTakenError, Sandbox, SandboxEscape


@dataclass(frozen=True)
class Plan:
    """A write that the gate allows, as its dry run showed it."""

    preview: dict[str, Any]
    fingerprint: Fingerprint
    #: It waits for a person in every mode.
    waits: bool
    #: It changes no record that exists, other than by recomputing.
    only_adds: bool


@dataclass(frozen=True)
class Applied:
    done: Done
    observation: Observation
    before: Unstored
    #: The records that were asked for, as opposed to those that followed.
    asked: frozenset[RecordKey]


class WriteExecutor:
    def __init__(self, access: ReadAccess, change: Change) -> None:
        self.access = access
        self.env = access.env
        self.change = change
        self.request = change.request

    def rehearse(self, new_records: Collection[RecordKey] = ()) -> Plan:
        """Try the write and take it back. Raises unless the gate allows it. `new_records`: as for `Fingerprinter`."""
        request_check = self._request_check()
        try:
            with Faults(self.env).explained():
                return self._rehearse(request_check, new_records)
        except SandboxEscape:
            return self._assume(request_check, new_records)
        except Failed as error:
            # What is not allowed is refused, whatever else is wrong with it.
            request_check.conclude()
            raise Failed(error.code, redacted(self.access, self.request, error.message)) from None

    def replay(self) -> set[RecordKey]:
        """Inside a dry run: do the write, so that the next one is tried on top of it. Gives the records it made."""
        with Sandbox(self.env) as sandbox:
            _done, observation = self._observed(sandbox, self.change)
            sandbox.keep()
        return observation.created

    def apply(self, fingerprint: Fingerprint, new_records: Collection[RecordKey] = ()) -> Applied:
        """Do the write for good. Raises, with nothing written, unless it is allowed and still matches the seal."""
        if not fingerprint.previewed:
            return self._apply_untried(fingerprint, new_records)
        try:
            if fingerprint.crosses:
                self.rehearse(new_records)
            with suppress(NumberTakenError):
                return self._apply(fingerprint, new_records, Mode.KEEPABLE)
            return self._apply(fingerprint, new_records, Mode.NUMBERED)
        except UserError as error:
            raise type(error)(redacted(self.access, self.request, " ".join(str(error.args[0]).split()))) from None
        except SandboxEscape:
            raise Stale(_("This would now reach outside the database, which its preview did not show.")) from None

    def _request_check(self) -> RequestCheck:
        request_check = RequestCheck(self.access, self.request)
        request_check.before()
        return request_check

    def _observed(self, sandbox: Sandbox, change: Change) -> tuple[Done, Observation]:
        observer = Observer(sandbox, self.access.context.protection)
        with observer.watching():
            done = change.perform(self.env)
        return done, observer.observation()

    def _judged(self, sandbox: Sandbox, request_check: RequestCheck) -> tuple[Done, Observation, list[Any]]:
        done, observation = self._observed(sandbox, self.change)
        targets = list(self.request.targets(done.records, observation.created))
        request_check.after(targets)
        EffectCheck(request_check).check(observation.effects)
        return done, observation, targets

    def _crosses(self, observation: Observation) -> bool:
        if self.change.method:
            return False
        if self.request.operation is Operation.CREATE:
            return bool(effect_check.crossings(self.env, self.request, observation))
        return bool(self.request.beside_lines() or effect_check.foreign(self.env, self.request, observation))

    def _fingerprint(
        self, before: Unstored, observation: Observation, outgoing: Outgoing, new_records: Collection[RecordKey]
    ) -> Fingerprint:
        fingerprinter = Fingerprinter(self.env, self.access.context.protection, {*new_records, *observation.created})
        facts = outgoing.facts(fingerprinter.new_records)
        return fingerprinter.tried(self.change, before, observation.effects, facts, self._crosses(observation))

    def _rehearse(self, request_check: RequestCheck, new_records: Collection[RecordKey]) -> Plan:
        before = unstored.read_asked(self.access, self.request.walk())
        with Sandbox(self.env) as sandbox:
            done, observation, targets = self._judged(sandbox, request_check)
            preview = Preview(self.access, self.change, {*new_records, *observation.created})
            preview.tried(targets, [each for each in observation.effects if (each.model, each.id) not in done.told])
            outgoing = Outgoing(self.access, observation)
            sentences = [*outgoing.sentences(), *sandbox.remarks]
        fingerprint = self._fingerprint(before, observation, outgoing, new_records)
        if fingerprint.crosses:
            CrossModelCheck(request_check, self._try).assign(self.request, observation)
        request_check.conclude()
        adds = self.change.adds or self.request.operation is Operation.CREATE
        alters = any(each.deliberate and each.operation is not Operation.CREATE for each in observation.effects)
        waits = request_check.waits or self.change.waits or outgoing.leaves_the_company
        return Plan(preview.finish(True, sentences, done.remark), fingerprint, waits, adds and not alters)

    def _try(self, request: WriteRequest) -> Observation | None:
        with suppress(Denial, SandboxEscape), Faults(self.env).explained(), Sandbox(self.env) as sandbox:
            return self._observed(sandbox, Change(request, ""))[1]
        return None

    def _untried_fingerprint(
        self, request_check: RequestCheck, new_records: Collection[RecordKey]
    ) -> tuple[Fingerprint, Unstored]:
        if not self.change.method:
            CrossModelCheck(request_check, self._try).assume(self.request)
        request_check.conclude()
        before = unstored.read_asked(self.access, self.request.walk(), stored_too=True)
        return Fingerprinter(self.env, self.access.context.protection, new_records).untried(self.change, before), before

    def _assume(self, request_check: RequestCheck, new_records: Collection[RecordKey]) -> Plan:
        fingerprint, _before = self._untried_fingerprint(request_check, new_records)
        preview = Preview(self.access, self.change, new_records)
        preview.untried()
        return Plan(preview.finish(False, []), fingerprint, waits=True, only_adds=False)

    def _apply(self, fingerprint: Fingerprint, new_records: Collection[RecordKey], mode: Mode) -> Applied:
        request_check = self._request_check()
        request_check.conclude()
        before = unstored.read_asked(self.access, self.request.walk())
        with Sandbox(self.env, mode) as sandbox:
            done, observation, targets = self._judged(sandbox, request_check)
            request_check.conclude()
            self._compare(
                fingerprint, self._fingerprint(before, observation, Outgoing(self.access, observation), new_records)
            )
            sandbox.keep()
        return Applied(done, observation, before, _keys(targets))

    def _apply_untried(self, fingerprint: Fingerprint, new_records: Collection[RecordKey]) -> Applied:
        request_check = self._request_check()
        now, before = self._untried_fingerprint(request_check, new_records)
        self._compare(fingerprint, now)
        try:
            with Sandbox(self.env, Mode.OPEN) as sandbox:
                done, observation, targets = self._judged(sandbox, request_check)
                # It cannot be tried in parts, but with no field open at all, none can excuse a second model.
                if self._crosses(observation) and not any(map(request_check.is_open, self.request.field_keys())):
                    CrossModelCheck(request_check, lambda _request: None).assign(self.request, observation)
                request_check.conclude()
                sandbox.keep()
        except SandboxEscape:
            raise Failed("odoo_error", _("Odoo abandoned this change halfway. Nothing was changed.")) from None
        return Applied(done, observation, before, _keys(targets))

    def _compare(self, then: Fingerprint, now: Fingerprint) -> None:
        if now.overwritten != then.overwritten:
            raise Stale(_("A value that this would overwrite has changed since the preview. Nothing was written."))
        if now.amounts != then.amounts:
            raise Stale(_("An amount or a quantity would differ from the preview. Nothing was written."))
        if now != then:
            raise Stale(
                _("This would no longer change the same records and fields as its preview. Nothing was written.")
            )


def _keys(targets: list[Any]) -> frozenset[RecordKey]:
    return frozenset((records._name, id_) for _request, records in targets for id_ in records.ids)
