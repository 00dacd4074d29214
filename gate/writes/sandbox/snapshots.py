"""Rows before and after a write, and the effects that lie between."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from typing import Any

from odoo import api, fields, models

from ...verdict import Operation
from ..request import RecordKey
from . import tables
from .effects import Effect
from .tables import Row


def same(field: fields.Field, old: Any, new: Any) -> bool:
    """Equal as Odoo reads them, to which NULL, false, zero and the empty text are alike."""
    return bool(old == new or (not old and not new and field.type != "selection"))


def read_state(model: models.BaseModel, ids: Collection[int], apart: Iterable[str]) -> dict[int, Row]:
    """The rows that exist, with those of their fields that have no column."""
    rows = tables.read_rows(model, ids)
    for name in apart if rows else ():
        for id_, value in tables.read_apart(model, name, rows).items():
            rows[id_][name] = value
    return rows


class Snapshots:
    def __init__(self, env: api.Environment) -> None:
        self.env = env
        #: By model and id, in the order of first touch. A record that did not exist has an empty row.
        self._before: dict[str, dict[int, Row]] = defaultdict(dict)
        self._apart: dict[str, set[str]] = defaultdict(set)
        self._written: dict[RecordKey, set[str]] = defaultdict(set)
        self._created: set[RecordKey] = set()
        self._doomed: set[RecordKey] = set()

    def __len__(self) -> int:
        return sum(map(len, self._before.values()))

    def model_names(self) -> list[str]:
        return [name for name, rows in self._before.items() if rows]

    def count_with(self, records: models.BaseModel) -> int:
        return len(self) + len(set(records.ids).difference(self._before[records._name]))

    def take(self, records: models.BaseModel, apart: Iterable[str]) -> None:
        known = self._before[records._name]
        ids = [id_ for id_ in records._ids if isinstance(id_, int)]
        if fresh := [id_ for id_ in ids if id_ not in known]:
            known.update(tables.read_rows(records, fresh))
        for name in apart:
            self._apart[records._name].add(name)
            existing = [id_ for id_ in ids if id_ in known and (records._name, id_) not in self._created]
            if unread := [id_ for id_ in existing if name not in known[id_]]:
                comodel = records._fields[name].comodel_name
                for id_, value in tables.read_apart(records, name, unread).items():
                    if isinstance(value, list):
                        # A new record may have linked itself already, from its own side.
                        value = [other for other in value if (comodel, other) not in self._created] or None
                    known[id_][name] = value

    def written(self, records: models.BaseModel, names: Collection[str]) -> None:
        for id_ in records._ids:
            self._written[records._name, id_].update(names)

    def created(self, records: models.BaseModel) -> None:
        self._created.update((records._name, id_) for id_ in records.ids)
        self._before[records._name].update({id_: {} for id_ in records.ids})

    def doomed(self, model: models.BaseModel, ids: Collection[int]) -> list[int]:
        """Note that these are being deleted, and give those for which that is news."""
        fresh = [id_ for id_ in ids if (model._name, id_) not in self._doomed]
        self._doomed.update((model._name, id_) for id_ in fresh)
        return fresh

    def effects(self) -> Iterator[Effect]:
        touched = {name: rows for name, rows in self._before.items() if rows}
        after = {name: read_state(self.env[name], rows, self._apart[name]) for name, rows in touched.items()}
        gone = {(name, id_) for name, rows in touched.items() for id_ in rows if id_ not in after[name]}
        for name, rows in touched.items():
            for id_, old in rows.items():
                new = after[name].get(id_)
                # A binary field's attachment counts as that field.
                if name == "ir.attachment" and (new or old).get("res_field"):
                    continue
                if effect := self._effect(self.env[name], id_, old, new, gone):
                    yield effect

    def _effect(
        self, model: models.BaseModel, id_: int, old: Row, new: Row | None, gone: set[RecordKey]
    ) -> Effect | None:
        created = (model._name, id_) in self._created
        if created and new is None:
            return None
        names = (new or {}) if created else old
        known, now = model._fields, new or {}
        pairs = ((name, (old.get(name), now.get(name))) for name in names if old.get(name) != now.get(name))
        changes = {name: pair for name, pair in pairs if name in known and not same(known[name], *pair)}
        company = (old or new or {}).get("company_id") if model._name != "res.company" else id_
        company = company if isinstance(company, int) else None
        if new is None:
            cascade = any(key in gone and key != (model._name, id_) for key in self._owners(model, old))
            return Effect(model._name, id_, Operation.DELETE, changes, cascade=cascade, company=company)
        announced = self._written.get((model._name, id_), set())
        if created:
            return Effect(
                model._name, id_, Operation.CREATE, changes, frozenset(announced & set(changes)), company=company
            )
        unlinked = frozenset(name for name, pair in changes.items() if _only_unlinked(model._fields[name], *pair, gone))
        written = frozenset(
            name for name in changes.keys() - unlinked if name in announced or not _is_computed(model._fields[name])
        )
        return (
            Effect(model._name, id_, Operation.WRITE, changes, written, unlinked, company=company) if changes else None
        )

    def _owners(self, model: models.BaseModel, row: Row) -> Iterator[RecordKey]:
        for name, value in row.items():
            field = model._fields.get(name)
            if field and isinstance(value, int):
                if field.type == "many2one":
                    yield field.comodel_name, value
                elif field.type == "many2one_reference":
                    yield row.get(field.model_field, ""), value
                elif field.type == "integer":
                    # Some addons hold a record's model and id in plain columns, and give it a one2many on the id.
                    holders = (each.model_name for each in model.pool.field_inverses.get(field, ()))
                    yield from ((holder, value) for holder in holders if holder in row.values())


def _is_computed(field: fields.Field) -> bool:
    return bool(field.compute and not field.company_dependent)


def _only_unlinked(field: fields.Field, old: Any, new: Any, gone: set[RecordKey]) -> bool:
    def ids(value: Any) -> set[int]:
        values = value.values() if isinstance(value, dict) else value if isinstance(value, list) else [value]
        return set(filter(None, values))

    if not gone or not field.relational:
        return False
    return ids(new) < ids(old) and all((field.comodel_name, id_) in gone for id_ in ids(old) - ids(new))
