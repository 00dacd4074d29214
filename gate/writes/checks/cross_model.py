"""Finding the fields through which a write changes a second model, by trying parts of it."""

from collections.abc import Callable, Collection

from odoo import fields

from ...verdict import Operation
from ..change import FieldKey, WriteRequest
from ..sandbox.effects import Observation
from . import effect_check
from .effect_check import Crossing
from .request_check import RequestCheck

#: With more fields than this in doubt, the rest are not tried one by one. They are refused all the same.
MOST_TRIED = 40


class CrossModelCheck:
    def __init__(self, request_check: RequestCheck, observe: Callable[[WriteRequest], Observation | None]) -> None:
        """`observe` makes a dry run, and gives None if that fails."""
        self.request_check = request_check
        self.env = request_check.env
        self._observe = observe

    def assign(self, request: WriteRequest, observation: Observation) -> None:
        """Require a rule on each field that is at fault."""
        effects = effect_check.foreign(self.env, request, observation)
        if request.operation is Operation.DELETE or not request.field_keys():
            # There is no field to name, so the second model must itself be open.
            for effect in effects:
                if not (effect.operation is Operation.CREATE and request.creates):
                    self.request_check.require_model(effect.model, effect.operation, effect.company)
            return
        # The lines' model is no second model for the lines, but is one for the fields beside them.
        for part in request.beside_lines():
            if seen := self._observe(part):
                self.assign(part, seen)
        # What a new line makes is excused, and must not hide what an update beside it makes.
        if effects and request.operation is Operation.WRITE and request.creates:
            updates = request.without_new_lines()
            if updates.values and (seen := self._observe(updates)):
                self.assign(updates, seen)
        if found := effect_check.crossings(self.env, request, observation):
            for field_key, caused in self._culprits(request, found).items():
                self.request_check.require_field(field_key, {model for model, _operation, _field in caused})

    def assume(self, request: WriteRequest) -> None:
        """Where there can be no dry run: require a rule on each field whose definition says it may reach further."""
        own = effect_check.family(self.env, request)
        for field_key in request.field_keys():
            field = self.env[field_key[0]]._fields[field_key[1]].base_field
            if (reached := _declared_models(field)) is not None and not (reached and reached <= own):
                self.request_check.require_field(field_key, reached)

    def _try(self, request: WriteRequest) -> frozenset[Crossing] | None:
        observation = self._observe(request)
        return None if observation is None else effect_check.crossings(self.env, request, observation)

    def _culprits(self, request: WriteRequest, found: frozenset[Crossing]) -> dict[FieldKey, Collection[Crossing]]:
        field_keys, containers = request.field_keys(), request.containers()
        closed = [field_key for field_key in field_keys if not self.request_check.is_open(field_key)]
        if not closed or len(field_keys) == 1:
            return dict.fromkeys(closed or field_keys, found)
        suspects = [field_key for field_key in closed if field_key not in containers]
        # First without the fields that may cross, since they could hide one that may not.
        if opened := set(field_keys) - set(closed) - containers:
            rest = request.without(opened)
            if (left := self._try(rest)) is not None:
                helped = self._helped(request, found - left, suspects)
                return {**helped, **(self._culprits(rest, left) if left else {})}
        if len(suspects) > MOST_TRIED:
            return dict.fromkeys(suspects, found)
        alone = {field_key: self._try(part) for field_key in suspects if (part := request.only(field_key))}
        culprits: dict[FieldKey, Collection[Crossing]] = {
            field_key: caused for field_key, caused in alone.items() if caused
        }
        if found <= {crossing for caused in culprits.values() for crossing in caused}:
            return culprits
        without = {
            field_key: self._try(request.without([field_key])) for field_key in suspects if field_key not in culprits
        }
        culprits |= {
            field_key: found - left for field_key, left in without.items() if left is not None and found - left
        }
        return culprits or self._jointly(request, found, without)

    def _helped(
        self, request: WriteRequest, found: frozenset[Crossing], suspects: list[FieldKey]
    ) -> dict[FieldKey, Collection[Crossing]]:
        """The fields that cross only together with an open one, which may do no more than say where to."""
        declared = (
            field_key
            for field_key in suspects
            if _declared_models(self.env[field_key[0]]._fields[field_key[1]].base_field) is not None
        )
        without = {field_key: self._try(request.without([field_key])) for field_key in declared} if found else {}
        return {field_key: found - left for field_key, left in without.items() if left is not None and found - left}

    def _jointly(
        self, request: WriteRequest, found: frozenset[Crossing], without: dict[FieldKey, frozenset[Crossing] | None]
    ) -> dict[FieldKey, Collection[Crossing]]:
        """No one field makes the difference: several do the same, or the write cannot be tried without the one."""
        optional = [field_key for field_key, left in without.items() if left is not None]
        left = self._try(request.without(optional)) if optional else found
        if left is not None and found - left:
            return dict.fromkeys(optional, found - left)
        if opened := [field_key for field_key in request.field_keys() if self.request_check.is_open(field_key)]:
            return dict.fromkeys(opened, found)
        return dict.fromkeys(
            [field_key for field_key in without if field_key not in optional] or request.field_keys(), found
        )


def _declared_models(field: fields.Field) -> set[str] | None:
    """The models that writing the field is declared to change: empty if that is up to code, None if there are none."""
    if field.related:
        return {field.related_field.model_name}
    if field.type == "one2many":
        return {field.comodel_name}
    return set() if field.inverse and not field.company_dependent else None
