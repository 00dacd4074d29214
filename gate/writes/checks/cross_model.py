"""A write may change a second model only through a field that a rule names.

Which field is at fault is found by trying parts of the write.
"""

from collections import Counter
from collections.abc import Callable, Collection
from typing import Any

from odoo import fields

from ...verdict import Operation
from ..change import Change
from ..request import FieldKey, RecordKey, WriteRequest
from ..sandbox.effects import Effect, Observation
from . import effect_check
from .effect_check import Crossing
from .request_check import RequestCheck

#: With more fields than this in doubt, the rest are not tried one by one. They are refused all the same.
MOST_TRIED = 40


#: What a tool's own method may add to the records that it was asked about. Messages are bookkeeping already.
CHATTER_MODELS = ("mail.activity", "ir.attachment")
#: Notifying a contact prepares the link with which they can sign up.
SIGN_UP_FIELDS = frozenset({"signup_token", "signup_type", "signup_expiration"})
DryRun = Callable[[WriteRequest], Observation | None]


class CrossModelCheck:
    """It refuses nothing itself. It tells the `RequestCheck` which rules are needed, and that lists them all."""

    def __init__(self, request_check: RequestCheck, change: Change, observe: DryRun = lambda _request: None) -> None:
        """`observe` makes a dry run, and gives None if that fails or cannot be made."""
        self.request_check = request_check
        self.env = request_check.env
        self.change = change
        self.request = change.request
        self._observe = observe

    def applies(self, observation: Observation) -> bool:
        """Whether there is anything for `check` to look into."""
        if self.change.covers_effects:
            return False
        if self.change.method:
            return bool(self._by_method(observation))
        if self.request.operation is Operation.CREATE:
            return bool(effect_check.crossings(self.env, self.request, observation))
        return bool(self.request.beside_lines() or effect_check.foreign(self.env, self.request, observation))

    def check(self, observation: Observation) -> None:
        if self.change.method:
            self._check_method(observation)
        else:
            self.require_rules(self.request, observation)

    def check_definitions(self) -> None:
        """Where there can be no dry run: require a rule on each field whose definition says it may reach further."""
        own = effect_check.family(self.env, self.request)
        for model, name in () if self.change.covers_effects else self.request.field_keys():
            reached = _declared_models(self.env[model]._fields[name].base_field)
            if reached is not None and not (reached and reached <= own):
                self.request_check.require_field((model, name), reached)

    def check_once_done(self, observation: Observation) -> None:
        """Such a write cannot be tried in parts, so any open field may be the one that changed a second model."""
        excused = not self.change.method and any(map(self.request_check.is_open, self.request.field_keys()))
        if not excused and self.applies(observation):
            self.check(observation)

    def _by_method(self, observation: Observation) -> list[Effect]:
        """What a tool's own method did to second models, apart from the chatter of its own records."""
        own = {(self.request.model, id_) for id_ in self.request.ids}
        own |= {key for key in observation.created if key[0] == self.request.model}

        effects = effect_check.foreign(self.env, self.request, observation)
        chatter = {(each.model, each.id) for each in effects if each.model in CHATTER_MODELS and _is_new_on(each, own)}

        def is_chatter(effect: Effect) -> bool:
            if effect.operation is Operation.WRITE:
                return bool(effect.written) and effect.written <= SIGN_UP_FIELDS
            # Such as a product's document, which Odoo wraps around each of its attachments.
            parents = {(parent, _new(effect, link)) for parent, link in self.env[effect.model]._inherits.items()}
            return not chatter.isdisjoint({(effect.model, effect.id), *parents})

        return [each for each in effects if not is_chatter(each)]

    def _check_method(self, observation: Observation) -> None:
        """What the values alone would do needs rules on their fields. The rest needs the second model to be open."""
        by_values: Counter[tuple[str, Operation, frozenset[str]]] = Counter()
        if self.request.values and (plain := self._observe(self.request)):
            self.require_rules(self.request, plain)
            by_values.update((each.model, each.operation, each.written) for each in plain.effects)
        for effect in self._by_method(observation):
            kind = (effect.model, effect.operation, effect.written)
            by_values[kind] -= 1
            if by_values[kind] < 0:
                self.request_check.require_model(effect.model, effect.operation, effect.company)

    def require_rules(self, request: WriteRequest, observation: Observation) -> None:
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
                self.require_rules(part, seen)
        # What a new line makes is excused, and must not hide what an update beside it makes.
        if effects and request.operation is Operation.WRITE and request.creates:
            updates = request.without_new_lines()
            if updates and (seen := self._observe(updates)):
                self.require_rules(updates, seen)
        if found := effect_check.crossings(self.env, request, observation):
            for key, caused in self._culprits(request, found).items():
                self.request_check.require_field(key, {model for model, _operation, _field in caused})

    def _try(self, request: WriteRequest) -> frozenset[Crossing] | None:
        observation = self._observe(request)
        return None if observation is None else effect_check.crossings(self.env, request, observation)

    def _culprits(self, request: WriteRequest, found: frozenset[Crossing]) -> dict[FieldKey, Collection[Crossing]]:
        field_keys, containers = request.field_keys(), request.containers()
        closed = [key for key in field_keys if not self.request_check.is_open(key)]
        if not closed or len(field_keys) == 1:
            return dict.fromkeys(closed or field_keys, found)
        suspects = [key for key in closed if key not in containers]
        # First without the fields that may cross, since they could hide one that may not.
        if opened := set(field_keys) - set(closed) - containers:
            rest = request.without(opened)
            if (left := self._try(rest)) is not None:
                helped = self._helped(request, found - left, suspects)
                return {**helped, **(self._culprits(rest, left) if left else {})}
        if len(suspects) > MOST_TRIED:
            return dict.fromkeys(suspects, found)
        alone = {key: self._try(part) for key in suspects if (part := request.only(key))}
        culprits: dict[FieldKey, Collection[Crossing]] = {key: caused for key, caused in alone.items() if caused}
        if found <= {crossing for caused in culprits.values() for crossing in caused}:
            return culprits
        without = {key: self._try(request.without([key])) for key in suspects if key not in culprits}
        culprits |= {key: found - left for key, left in without.items() if left is not None and found - left}
        return culprits or self._jointly(request, found, without)

    def _helped(
        self, request: WriteRequest, found: frozenset[Crossing], suspects: list[FieldKey]
    ) -> dict[FieldKey, Collection[Crossing]]:
        """The fields that cross only together with an open one, which may do no more than say where to."""
        declared = (
            key for key in suspects if _declared_models(self.env[key[0]]._fields[key[1]].base_field) is not None
        )
        without = {key: self._try(request.without([key])) for key in declared} if found else {}
        return {key: found - left for key, left in without.items() if left is not None and found - left}

    def _jointly(
        self, request: WriteRequest, found: frozenset[Crossing], without: dict[FieldKey, frozenset[Crossing] | None]
    ) -> dict[FieldKey, Collection[Crossing]]:
        """No one field makes the difference: several do the same, or the write cannot be tried without the one."""
        optional = [key for key, left in without.items() if left is not None]
        left = self._try(request.without(optional)) if optional else found
        if left is not None and found - left:
            return dict.fromkeys(optional, found - left)
        if opened := [key for key in request.field_keys() if self.request_check.is_open(key)]:
            return dict.fromkeys(opened, found)
        return dict.fromkeys([key for key in without if key not in optional] or request.field_keys(), found)


def _new(effect: Effect, name: str) -> Any:
    return effect.changes.get(name, (None, None))[1]


def _is_new_on(effect: Effect, records: Collection[RecordKey]) -> bool:
    return effect.operation is Operation.CREATE and (_new(effect, "res_model"), _new(effect, "res_id")) in records


def _declared_models(field: fields.Field) -> set[str] | None:
    """The models that writing the field is declared to change: empty if that is up to code, None if there are none."""
    if field.related:
        return {field.related_field.model_name}
    if field.type == "one2many":
        return {field.comodel_name}
    return set() if field.inverse and not field.company_dependent else None
