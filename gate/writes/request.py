"""What a write asks for."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from odoo import Command, api, models

from .. import limits
from ..verdict import Invalid, Operation

#: A model's name and a field's.
FieldKey = tuple[str, str]
#: A model's name and a record's id.
RecordKey = tuple[str, int]


@dataclass(frozen=True)
class WriteRequest:
    """A create, update or delete as it was asked for, with checked values. Its lines are requests too."""

    operation: Operation
    model: str
    ids: tuple[int, ...] = ()
    #: As the ORM takes them, except that a command which creates, changes or deletes a record is a `WriteRequest`.
    values: dict[str, Any] = field(default_factory=dict)
    #: For a nested request that only attaches or detaches its record: the ORM command that does so.
    command: tuple[Any, ...] | None = None
    #: Those of the values that the form filled in. They are judged like the rest, but the caller does not know them.
    filled: frozenset[str] = frozenset()
    #: False for a line that the form adds, changes or removes by itself, and for what a duplicate copies.
    is_asked: bool = True
    #: For a create: the fields whose defaults the form sends along. Some overrides of `create` look for them.
    defaults: tuple[str, ...] = ()
    #: For a batch: a request for each record. The batch itself has no values.
    rows: tuple["WriteRequest", ...] = ()
    #: For a create that starts as a duplicate: the original's id, and what is copied from it, which is only judged.
    copy_of: int | None = None
    copied: "WriteRequest | None" = None
    #: What the write adds to the ORM's context, such as the language of a translation.
    context: dict[str, Any] = field(default_factory=dict)
    #: It is a row of a file, or a batch of such. As in Odoo's own import, no onchange runs.
    is_import: bool = False

    @classmethod
    def batch(cls, rows: Sequence["WriteRequest"]) -> "WriteRequest":
        """Only an import has both creates and updates. It then counts as an update."""
        first, ids = rows[0], tuple(id_ for row in rows for id_ in row.ids)
        operation = Operation.WRITE if ids and first.operation is Operation.CREATE else first.operation
        return cls(operation, first.model, ids, rows=tuple(rows), context=first.context, is_import=first.is_import)

    @property
    def most_effects(self) -> int:
        """How many records it may change, side effects included."""
        return limits.EFFECTS + (limits.EFFECTS_PER_ROW * len(self.rows) if self.is_import else 0)

    def merged(self) -> "WriteRequest":
        """A batch of updates as one update, if they all have the same values."""
        first = self.rows[0]
        return replace(first, ids=self.ids) if all(row.values == first.values for row in self.rows) else self

    def nested(self, name: str) -> list["WriteRequest"]:
        return lines_in(self.values[name])

    def walk(self) -> Iterator["WriteRequest"]:
        """This request or its rows, and all that they hold."""
        if not self.rows:
            yield self
        for child in (
            *self.rows,
            *filter(None, [self.copied]),
            *(each for n in self.values for each in self.nested(n)),
        ):
            yield from child.walk()

    def field_keys(self) -> list[FieldKey]:
        return list(dict.fromkeys((request.model, name) for request in self.walk() for name in request.values))

    def containers(self) -> set[FieldKey]:
        """The fields through which other records are created, changed or deleted."""
        return {(request.model, name) for request in self.walk() for name in request.values if request.nested(name)}

    @property
    def creates(self) -> bool:
        return any(request.operation is Operation.CREATE for request in self.walk())

    # -- parts of it, which the cross-model check tries one by one

    def without(self, field_keys: Collection[FieldKey]) -> "WriteRequest":
        def pruned(value: Any) -> Any:
            if not isinstance(value, list):
                return value
            return [item.without(field_keys) if isinstance(item, WriteRequest) else item for item in value]

        values = {name: pruned(value) for name, value in self.values.items() if (self.model, name) not in field_keys}
        return replace(self, values=values, rows=tuple(row.without(field_keys) for row in self.rows))

    def beside_lines(self) -> list["WriteRequest"]:
        """For each update that has both lines and other values: the update of those other values alone."""
        updates = (each for each in self.walk() if each.operation is Operation.WRITE)
        parts = ((each, {n: value for n, value in each.values.items() if not each.nested(n)}) for each in updates)
        return [replace(each, values=own) for each, own in parts if 0 < len(own) < len(each.values)]

    def without_new_lines(self) -> "WriteRequest | None":
        """None if nothing else is asked for."""
        return self._part(lambda line: None if line.operation is Operation.CREATE else line.without_new_lines() or line)

    def only(self, field_key: FieldKey) -> "WriteRequest | None":
        """The updates of this one field, if any are asked for."""
        if self.operation is not Operation.WRITE:
            return None
        return self._part(lambda line: line.only(field_key), lambda name: (self.model, name) == field_key)

    def _part(
        self, of_line: Callable[["WriteRequest"], "WriteRequest | None"], keeps: Callable[[str], bool] = bool
    ) -> "WriteRequest | None":
        if self.rows:
            rows = [part for row in self.rows if row.ids and (part := row._part(of_line, keeps))]
            return self.batch(rows) if rows else None
        values = {}
        for name, value in self.values.items():
            if lines := self.nested(name):
                if kept := [part for line in lines if (part := of_line(line))]:
                    values[name] = kept
            elif keeps(name):
                values[name] = value
        return replace(self, values=values) if values else None

    # -- doing it

    def orm_values(self) -> dict[str, Any]:
        if self.rows:
            raise Invalid("These records would each get other values, which this tool cannot do. Split the call.")
        return {
            name: [item._command() if isinstance(item, WriteRequest) else item for item in value]
            if isinstance(value, list)
            else value
            for name, value in self.values.items()
        }

    def _with_defaults(self, model: models.BaseModel) -> dict[str, Any]:
        names = [name for name in self.defaults if name not in self.values]
        return {**(model.default_get(names) if names else {}), **self.orm_values()}

    def _command(self) -> tuple[Any, ...]:
        if self.command:
            return self.command
        if self.operation is Operation.CREATE:
            return Command.create(self.orm_values())
        if self.operation is Operation.WRITE:
            return Command.update(self.ids[0], self.orm_values())
        return Command.delete(self.ids[0])

    def perform(self, env: api.Environment) -> models.BaseModel:
        """Create, update or delete, and give the records."""
        records = env[self.model].browse(self.ids).with_context(**self.context)
        if self.copy_of:
            records = records.browse(self.copy_of).copy()
            records.write(self.orm_values())
        elif self.is_import:
            records = self._import(records)
        elif self.operation is Operation.CREATE:
            records = records.create([row._with_defaults(records) for row in self.rows or [self]])
        elif self.operation is Operation.WRITE:
            for row in self.rows or [self]:
                records.browse(row.ids).with_prefetch(self.ids).write(row.orm_values())
        else:
            records.unlink()
        return records.with_env(env)

    def _import(self, model: models.BaseModel) -> models.BaseModel:
        """As Odoo's own import does it, except that the chatter keeps the old values of what is updated."""
        rows, model = self.rows or [self], model.with_context(import_file=True)
        for row in rows:
            if row.ids:
                model.browse(row.ids).with_prefetch(self.ids).write(row.orm_values())
        new = [row.orm_values() for row in rows if not row.ids]
        made = iter(model.browse().with_context(tracking_disable=True)._load_records_create(new).ids if new else ())
        return model.browse([row.ids[0] if row.ids else next(made) for row in rows])

    def targets(
        self, records: models.BaseModel, created: set[RecordKey]
    ) -> Iterator[tuple["WriteRequest", models.BaseModel]]:
        """Once performed on `records`: each request, with the records that it turned out to be about."""
        for row, record in zip(self.rows, records, strict=False):
            yield from row.targets(record, created)
        if not self.rows:
            yield self, records
        for name in self.values:
            children = self.nested(name)
            held = records.exists()[name] if any(each.operation is Operation.CREATE for each in children) else None
            new = held and held.filtered(lambda line: (line._name, line.id) in created)
            for child in children:
                is_new = child.operation is Operation.CREATE
                yield from child.targets(new if is_new else records.env[child.model].browse(child.ids), created)


def lines_in(value: Any) -> list[WriteRequest]:
    return [item for item in value if isinstance(item, WriteRequest)] if isinstance(value, list) else []
