"""A write's fingerprint: equal at preview and at confirmation only if the write still does what was shown."""

import hashlib
import json
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from odoo import api, fields

from ...language import translator
from ...util import field_kinds
from ..inputs import writable
from ..policy.protected import Protection
from ..verdict import Operation, Stale
from .change import Change
from .request import RecordKey, WriteRequest
from .sandbox.effects import Effect

CHOICES = ("many2one", "many2many", "selection", "boolean")
NEW = "new"
#: The values of asked fields that have no column, by model, id and field.
Unstored = Mapping[tuple[str, int, str], Any]


_as_json = json.JSONEncoder(sort_keys=True, default=str).encode


def digest(value: Any) -> str:
    return hashlib.sha256(_as_json(value).encode()).hexdigest()[:32]


def unnumbered(text: str) -> str:
    return re.sub(r"\d+", "0", text)


@dataclass(frozen=True)
class Fingerprint:
    """Only digests, since the values behind them are not filtered by anyone's rights."""

    asked: str
    overwritten: str
    touched: str = ""
    amounts: str = ""
    previewed: bool = False
    #: Whether second models change, so that confirming has to find the fields at fault again.
    crosses: bool = False

    def compare(self, now: "Fingerprint", env: api.Environment) -> None:
        """Raises unless the write does now what it did at its preview."""
        _ = translator(env)
        if now.overwritten != self.overwritten:
            raise Stale(_("A value that this would overwrite has changed since the preview. Nothing was written."))
        if now.amounts != self.amounts:
            raise Stale(_("An amount or a quantity would differ from the preview. Nothing was written."))
        if now != self:
            raise Stale(
                _("This would no longer change the same records and fields as its preview. Nothing was written.")
            )


class Fingerprinter:
    def __init__(self, env: api.Environment, protection: Protection, new_records: Iterable[RecordKey]) -> None:
        """`new_records` are the records that did not exist at the preview. Their ids differ from try to try."""
        self.env = env
        self.protection = protection
        self.new_records = set(new_records)

    def untried(self, change: Change, before: Unstored) -> Fingerprint:
        """With no effects to compare, what the form filled in stands for them, apart from times, which move on."""
        filled = [
            [each.model, name, self._value(field, each.values[name])]
            for each in change.request.walk()
            for name in each.filled
            if (field := self.env[each.model]._fields[name]).type not in ("datetime", "one2many", "many2many")
        ]
        return Fingerprint(
            self._asked(change), _unordered(self._unstored(before)), _unordered(filled) if filled else ""
        )

    def tried(
        self, change: Change, before: Unstored, effects: Iterable[Effect], outgoing: Any, crosses: bool
    ) -> Fingerprint:
        field_keys = set(change.request.field_keys())
        overwritten, touched = [*self._unstored(before)], [outgoing]
        amounts: list[Any] = []
        compared: dict[tuple[Any, ...], list[fields.Field]] = {}
        for effect in effects:
            who = [effect.model, self._id(effect.model, effect.id), effect.operation.value]
            lost, sums = {}, {}
            set_to: dict[str, Any] = {}
            # The rows of a batch are alike in this.
            kind = (effect.model, effect.operation, effect.written, *effect.changes)
            if kind not in compared:
                changed = map(self.env[effect.model]._fields.__getitem__, effect.changes)
                compared[kind] = [
                    each for each in changed if (effect.model, each.name) in field_keys or self._counts(effect, each)
                ]
            for field in compared[kind]:
                name = field.name
                (old, new), is_asked = effect.changes[name], (effect.model, name) in field_keys
                if field.type == "integer" and not is_asked and effect.operation is Operation.WRITE:
                    # A counter goes up by the same step, wherever it stands.
                    set_to[name] = (new or 0) - (old or 0) if name in effect.written else None
                    continue
                if effect.operation is not Operation.CREATE and (name in effect.written or writable.on_create(field)):
                    lost[name] = self._value(field, old) if who[1] != NEW or is_asked else None
                if field_kinds.is_amount(field):
                    sums[name] = [old, new]
                elif effect.operation is not Operation.DELETE:
                    set_to[name] = self._outcome(field, new)
            for parts, values in ((overwritten, lost), (touched, set_to), (amounts, sums)):
                if values:
                    parts.append([who, values])
            if effect.deliberate or effect.cascade:
                touched.append(who)
        return Fingerprint(
            self._asked(change), _unordered(overwritten), _unordered(touched), _unordered(amounts), True, crosses
        )

    def _counts(self, effect: Effect, field: fields.Field) -> bool:
        if field_kinds.drifts(field) or (field.relational and self.protection.is_bookkeeping(field.comodel_name)):
            return False
        if effect.operation is Operation.DELETE:
            return writable.on_create(field) or effect.shows(field)
        return effect.shows(field) or (effect.operation is Operation.CREATE and field.type in CHOICES)

    def _outcome(self, field: fields.Field, value: Any) -> Any:
        if field.type in (*CHOICES, "date"):
            return self._value(field, value)
        is_text = field.type == "char" and not self.protection.is_secret(field.model_name, field.name, field.type)
        return unnumbered(str(value)) if is_text else None

    def _asked(self, change: Change) -> str:
        return digest([self._request(change.request), change.details, *filter(None, [change.version])])

    def _request(self, request: WriteRequest) -> Any:
        """What the form filled in is left out: it may hold the time, and its effects are compared anyway."""
        if request.rows:
            return list(map(self._request, request.rows))
        known, asked = self.env[request.model]._fields, request.values.keys() - request.filled
        values = {name: self._command(known[name], request.values[name]) for name in asked}
        return [request.operation.value, request.model, [self._id(request.model, id_) for id_ in request.ids], values]

    def _command(self, field: fields.Field, value: Any) -> Any:
        if field.type not in ("one2many", "many2many"):
            return self._value(field, value)
        return [
            self._request(item)
            if isinstance(item, WriteRequest)
            else [item[0], *(self._value(field, part) for part in item[1:])]
            for item in value
        ]

    def _unstored(self, before: Unstored) -> Iterator[Any]:
        for (model, id_, name), value in before.items():
            yield [model, self._id(model, id_), name, self._value(self.env[model]._fields[name], value)]

    def _value(self, field: fields.Field, value: Any) -> Any:
        if not field.relational or not value:
            return value
        if isinstance(value, dict):
            return {company: self._value(field, inner) for company, inner in value.items()}
        if isinstance(value, list):
            return sorted(str(self._id(field.comodel_name, id_)) for id_ in value)
        return self._id(field.comodel_name, value)

    def _id(self, model: str, id_: int | None) -> int | str | None:
        return NEW if (model, id_) in self.new_records else id_


def _unordered(parts: Iterable[Any]) -> str:
    return digest(sorted(map(_as_json, parts)))
