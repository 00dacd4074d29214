"""The policy on what a write really did."""

from collections.abc import Iterable
from dataclasses import replace

from odoo import _, api

from ...policy.rules import Ruling
from ...verdict import Operation, Refused
from ..request import WriteRequest
from ..sandbox.effects import Effect, Observation
from .request_check import EMAIL, RequestCheck

#: A change to a second model: the model, the operation and, for an update, the field.
Crossing = tuple[str, Operation, str]


def family(env: api.Environment, request: WriteRequest) -> set[str]:
    """The models that a write is about: those it names, and those that their records are part of."""
    found: set[str] = set()
    waiting = [each.model for each in request.walk()]
    while waiting:
        found.add(name := waiting.pop())
        waiting += [parent for parent in env[name]._inherits if parent not in found]
    return found


def foreign(env: api.Environment, request: WriteRequest, observation: Observation) -> list[Effect]:
    own = family(env, request)
    return [effect for effect in observation.effects if effect.deliberate and effect.model not in own]


def crossings(env: api.Environment, request: WriteRequest, observation: Observation) -> frozenset[Crossing]:
    """What the write did to second models. What a create makes unasked is part of the new record."""
    excused = Operation.CREATE if request.creates else None
    return frozenset(
        (effect.model, effect.operation, name)
        for effect in foreign(env, request, observation)
        if effect.operation is not excused
        for name in (effect.written if effect.operation is Operation.WRITE and effect.written else [""])
    )


class EffectCheck:
    def __init__(self, request_check: RequestCheck) -> None:
        self.request_check = request_check
        self.env = request_check.env

    def check(self, effects: Iterable[Effect]) -> None:
        """Refuse what is explicitly denied, by whatever route. It was not asked for, so it is no offence."""
        addressed, request = [], self.request_check.request
        asked, own = set(request.field_keys()), family(self.env, request)
        judged = set()
        for effect in effects:
            changed = effect.written | effect.unlinked
            if effect.operation is Operation.WRITE and effect.id and effect.model == EMAIL[0] and EMAIL[1] in changed:
                addressed.append(effect.id)
            # The rows of a batch mostly differ in their values alone, on which no deny depends.
            kind = (effect.model, effect.operation, effect.company, bool(effect.id), changed, *effect.changes)
            if kind in judged:
                continue
            judged.add(kind)
            if effect.operation is Operation.CREATE:
                changed |= {name for name in effect.changes if (effect.model, name) in asked}
            if effect.operation is Operation.WRITE and effect.id and not changed:
                continue
            self._not_denied(effect, effect.operation, None)
            if effect.id is None and effect.operation is Operation.WRITE:
                # Which fields the SQL changed is not known, so it may be any.
                changed = frozenset(filter(None, self.request_check.policy.index.get(effect.model, ())))
            for name in sorted(changed):
                for operation in {Operation.WRITE, effect.operation}:
                    self._field_not_denied(effect, operation, name)
            if effect.operation is Operation.CREATE and effect.model not in own:
                known = self.env[effect.model]._fields
                for name in sorted(name for name in effect.changes if not known[name].compute):
                    self._field_not_denied(effect, Operation.CREATE, name)
        if addressed:
            self.request_check.require_login_email(self.env[EMAIL[0]].browse(addressed))

    def _field_not_denied(self, effect: Effect, operation: Operation, name: str) -> None:
        """Under each of the field's names: in the models that inherit it, and on the other side of its links."""
        model = self.env[effect.model]
        self._not_denied(effect, operation, name)
        for child in model._inherits_children:
            if name in self.env[child]._fields and self.env[child]._fields[name].inherited:
                self._not_denied(replace(effect, model=child), operation, name)
        field = model._fields.get(name)
        for other in model.pool.field_inverses.get(field, ()) if field and field.type == "many2many" else ():
            self._not_denied(replace(effect, model=other.model_name, company=None), Operation.WRITE, other.name)

    def _not_denied(self, effect: Effect, operation: Operation, field: str | None) -> None:
        decision = self.request_check.policy.decide(operation, effect.model, field, effect.company)
        if decision.ruling is Ruling.DENY:
            denied = self.request_check.messages.denied(operation, effect.model, field)
            raise Refused("policy", _("%s This would do so as a side effect.", denied), rules=decision.rules)
