"""Finding the fields through which a write changes a second model, by trying parts of it."""

from collections.abc import Callable, Collection

from odoo import fields

from ...verdict import Operation
from ..change import Ask, Slot
from ..sandbox.effects import Observation
from . import effect_check
from .effect_check import Crossing
from .request_check import Permits

#: With more fields than this in doubt, the rest are not tried one by one. They are refused all the same.
MOST_TRIED = 40


class Blame:
    def __init__(self, permits: Permits, observe: Callable[[Ask], Observation | None]) -> None:
        """`observe` makes a dry run, and gives None if that fails."""
        self.permits = permits
        self.env = permits.env
        self._observe = observe

    def assign(self, ask: Ask, observation: Observation) -> None:
        """Require a rule on each field that is at fault."""
        effects = effect_check.foreign(self.env, ask, observation)
        if ask.operation is Operation.DELETE or not ask.slots():
            # There is no field to name, so the second model must itself be open.
            for effect in effects:
                if not (effect.operation is Operation.CREATE and ask.creates):
                    self.permits.require_model(effect.model, effect.operation, effect.company)
            return
        # The lines' model is no second model for the lines, but is one for the fields beside them.
        for part in ask.beside_lines():
            if seen := self._observe(part):
                self.assign(part, seen)
        # What a new line makes is excused, and must not hide what an update beside it makes.
        if effects and ask.operation is Operation.WRITE and ask.creates:
            updates = ask.without_new_lines()
            if updates.values and (seen := self._observe(updates)):
                self.assign(updates, seen)
        if found := effect_check.crossings(self.env, ask, observation):
            for slot, caused in self._culprits(ask, found).items():
                self.permits.require_slot(slot, {model for model, _operation, _field in caused})

    def assume(self, ask: Ask) -> None:
        """Where there can be no dry run: require a rule on each field whose definition says it may reach further."""
        own = effect_check.family(self.env, ask)
        for slot in ask.slots():
            field = self.env[slot[0]]._fields[slot[1]].base_field
            if (reached := _declared_reach(field)) is not None and not (reached and reached <= own):
                self.permits.require_slot(slot, reached)

    def _try(self, ask: Ask) -> frozenset[Crossing] | None:
        observation = self._observe(ask)
        return None if observation is None else effect_check.crossings(self.env, ask, observation)

    def _culprits(self, ask: Ask, found: frozenset[Crossing]) -> dict[Slot, Collection[Crossing]]:
        slots, containers = ask.slots(), ask.containers()
        closed = [slot for slot in slots if not self.permits.is_open(slot)]
        if not closed or len(slots) == 1:
            return dict.fromkeys(closed or slots, found)
        suspects = [slot for slot in closed if slot not in containers]
        # First without the fields that may cross, since they could hide one that may not.
        if opened := set(slots) - set(closed) - containers:
            rest = ask.without(opened)
            if (left := self._try(rest)) is not None:
                helped = self._helped(ask, found - left, suspects)
                return {**helped, **(self._culprits(rest, left) if left else {})}
        if len(suspects) > MOST_TRIED:
            return dict.fromkeys(suspects, found)
        alone = {slot: self._try(part) for slot in suspects if (part := ask.only(slot))}
        culprits: dict[Slot, Collection[Crossing]] = {slot: caused for slot, caused in alone.items() if caused}
        if found <= {crossing for caused in culprits.values() for crossing in caused}:
            return culprits
        without = {slot: self._try(ask.without([slot])) for slot in suspects if slot not in culprits}
        culprits |= {slot: found - left for slot, left in without.items() if left is not None and found - left}
        return culprits or self._jointly(ask, found, without)

    def _helped(self, ask: Ask, found: frozenset[Crossing], suspects: list[Slot]) -> dict[Slot, Collection[Crossing]]:
        """The fields that cross only together with an open one, which may do no more than say where to."""
        declared = (
            slot for slot in suspects if _declared_reach(self.env[slot[0]]._fields[slot[1]].base_field) is not None
        )
        without = {slot: self._try(ask.without([slot])) for slot in declared} if found else {}
        return {slot: found - left for slot, left in without.items() if left is not None and found - left}

    def _jointly(
        self, ask: Ask, found: frozenset[Crossing], without: dict[Slot, frozenset[Crossing] | None]
    ) -> dict[Slot, Collection[Crossing]]:
        """No one field makes the difference: several do the same, or the write cannot be tried without the one."""
        optional = [slot for slot, left in without.items() if left is not None]
        left = self._try(ask.without(optional)) if optional else found
        if left is not None and found - left:
            return dict.fromkeys(optional, found - left)
        if opened := [slot for slot in ask.slots() if self.permits.is_open(slot)]:
            return dict.fromkeys(opened, found)
        return dict.fromkeys([slot for slot in without if slot not in optional] or ask.slots(), found)


def _declared_reach(field: fields.Field) -> set[str] | None:
    """The models that writing the field is declared to change: empty if that is up to code, None if there are none."""
    if field.related:
        return {field.related_field.model_name}
    if field.type == "one2many":
        return {field.comodel_name}
    return set() if field.inverse and not field.company_dependent else None
