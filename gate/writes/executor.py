"""One write, from its dry run to its application."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from odoo import _
from odoo.exceptions import UserError

from ..access.read_access import Reach
from ..faults import Faults
from ..verdict import Denial, Failed, Operation, Stale
from . import unstored
from .change import Ask, Change, Done, Key
from .checks import effect_check
from .checks.cross_model import Blame
from .checks.effect_check import Judge
from .checks.redaction import redacted
from .checks.request_check import Permits
from .fingerprint import Indirect, Seal, Sealer
from .preview.builder import Preview
from .preview.outgoing import Outgoing
from .sandbox.effects import Observation
from .sandbox.observer import Observer
from .sandbox.sandbox import Escape, Mode, NumberTakenError, Trial


@dataclass(frozen=True)
class Plan:
    """A write that the gate allows, as its dry run showed it."""

    preview: dict[str, Any]
    seal: Seal
    #: It waits for a person in every mode.
    waits: bool
    #: It changes no record that exists, other than by recomputing.
    only_adds: bool


@dataclass(frozen=True)
class Applied:
    done: Done
    observation: Observation
    before: Indirect
    #: The records that were asked for, as opposed to those that followed.
    asked: frozenset[Key]


class Attempt:
    def __init__(self, reach: Reach, change: Change) -> None:
        self.reach = reach
        self.env = reach.env
        self.change = change
        self.ask = change.ask

    def rehearse(self, unborn: Collection[Key] = ()) -> Plan:
        """Try the write and take it back. Raises unless the gate allows it. `unborn`: as for `Sealer`."""
        permits = self._permits()
        try:
            with Faults(self.env).explained():
                return self._rehearse(permits, unborn)
        except Escape:
            return self._assume(permits, unborn)
        except Failed as error:
            # What is not allowed is refused, whatever else is wrong with it.
            permits.conclude()
            raise Failed(error.code, redacted(self.reach, self.ask, error.message)) from None

    def replay(self) -> set[Key]:
        """Inside a dry run: do the write, so that the next one is tried on top of it. Gives the records it made."""
        with Trial(self.env) as trial:
            _done, observation = self._observed(trial, self.change)
            trial.keep()
        return observation.created

    def apply(self, seal: Seal, unborn: Collection[Key] = ()) -> Applied:
        """Do the write for good. Raises, with nothing written, unless it is allowed and still matches the seal."""
        if not seal.previewed:
            return self._apply_untried(seal, unborn)
        try:
            if seal.crosses:
                self.rehearse(unborn)
            with suppress(NumberTakenError):
                return self._apply(seal, unborn, Mode.KEEPABLE)
            return self._apply(seal, unborn, Mode.NUMBERED)
        except UserError as error:
            raise type(error)(redacted(self.reach, self.ask, " ".join(str(error.args[0]).split()))) from None
        except Escape:
            raise Stale(_("This would now reach outside the database, which its preview did not show.")) from None

    def _permits(self) -> Permits:
        permits = Permits(self.reach, self.ask)
        permits.before()
        return permits

    def _observed(self, trial: Trial, change: Change) -> tuple[Done, Observation]:
        observer = Observer(trial, self.reach.scope.protection)
        with observer.watching():
            done = change.perform(self.env)
        return done, observer.observation()

    def _judged(self, trial: Trial, permits: Permits) -> tuple[Done, Observation, list[Any]]:
        done, observation = self._observed(trial, self.change)
        targets = list(self.ask.targets(done.records, observation.created))
        permits.after(targets)
        Judge(permits).check(observation.effects)
        return done, observation, targets

    def _crosses(self, observation: Observation) -> bool:
        if self.change.method:
            return False
        if self.ask.operation is Operation.CREATE:
            return bool(effect_check.crossings(self.env, self.ask, observation))
        return bool(self.ask.beside_lines() or effect_check.foreign(self.env, self.ask, observation))

    def _seal(self, before: Indirect, observation: Observation, outgoing: Outgoing, unborn: Collection[Key]) -> Seal:
        sealer = Sealer(self.env, self.reach.scope.protection, {*unborn, *observation.created})
        facts = outgoing.facts(sealer.unborn)
        return sealer.tried(self.change, before, observation.effects, facts, self._crosses(observation))

    def _rehearse(self, permits: Permits, unborn: Collection[Key]) -> Plan:
        before = unstored.read_asked(self.reach, self.ask.walk())
        with Trial(self.env) as trial:
            done, observation, targets = self._judged(trial, permits)
            preview = Preview(self.reach, self.change, {*unborn, *observation.created})
            preview.tried(targets, [each for each in observation.effects if (each.model, each.id) not in done.told])
            outgoing = Outgoing(self.reach, observation)
            sentences = [*outgoing.sentences(), *trial.remarks]
        seal = self._seal(before, observation, outgoing, unborn)
        if seal.crosses:
            Blame(permits, self._try).assign(self.ask, observation)
        permits.conclude()
        adds = self.change.adds or self.ask.operation is Operation.CREATE
        alters = any(each.deliberate and each.operation is not Operation.CREATE for each in observation.effects)
        waits = permits.waits or self.change.waits or outgoing.leaves_the_company
        return Plan(preview.finish(True, sentences, done.remark), seal, waits, adds and not alters)

    def _try(self, ask: Ask) -> Observation | None:
        with suppress(Denial, Escape), Faults(self.env).explained(), Trial(self.env) as trial:
            return self._observed(trial, Change(ask, ""))[1]
        return None

    def _untried_seal(self, permits: Permits, unborn: Collection[Key]) -> tuple[Seal, Indirect]:
        if not self.change.method:
            Blame(permits, self._try).assume(self.ask)
        permits.conclude()
        before = unstored.read_asked(self.reach, self.ask.walk(), stored_too=True)
        return Sealer(self.env, self.reach.scope.protection, unborn).untried(self.change, before), before

    def _assume(self, permits: Permits, unborn: Collection[Key]) -> Plan:
        seal, _before = self._untried_seal(permits, unborn)
        preview = Preview(self.reach, self.change, unborn)
        preview.untried()
        return Plan(preview.finish(False, []), seal, waits=True, only_adds=False)

    def _apply(self, seal: Seal, unborn: Collection[Key], mode: Mode) -> Applied:
        permits = self._permits()
        permits.conclude()
        before = unstored.read_asked(self.reach, self.ask.walk())
        with Trial(self.env, mode) as trial:
            done, observation, targets = self._judged(trial, permits)
            permits.conclude()
            self._compare(seal, self._seal(before, observation, Outgoing(self.reach, observation), unborn))
            trial.keep()
        return Applied(done, observation, before, _keys(targets))

    def _apply_untried(self, seal: Seal, unborn: Collection[Key]) -> Applied:
        permits = self._permits()
        now, before = self._untried_seal(permits, unborn)
        self._compare(seal, now)
        try:
            with Trial(self.env, Mode.OPEN) as trial:
                done, observation, targets = self._judged(trial, permits)
                # It cannot be tried in parts, but with no field open at all, none can excuse a second model.
                if self._crosses(observation) and not any(map(permits.is_open, self.ask.slots())):
                    Blame(permits, lambda _ask: None).assign(self.ask, observation)
                permits.conclude()
                trial.keep()
        except Escape:
            raise Failed("odoo_error", _("Odoo abandoned this change halfway. Nothing was changed.")) from None
        return Applied(done, observation, before, _keys(targets))

    def _compare(self, then: Seal, now: Seal) -> None:
        if now.overwritten != then.overwritten:
            raise Stale(_("A value that this would overwrite has changed since the preview. Nothing was written."))
        if now.amounts != then.amounts:
            raise Stale(_("An amount or a quantity would differ from the preview. Nothing was written."))
        if now != then:
            raise Stale(
                _("This would no longer change the same records and fields as its preview. Nothing was written.")
            )


def _keys(targets: list[Any]) -> frozenset[Key]:
    return frozenset((records._name, id_) for _ask, records in targets for id_ in records.ids)
