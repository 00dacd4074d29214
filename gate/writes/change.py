"""What a write asks for."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from typing import Any

from odoo import Command, api, models

from ..verdict import Operation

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

    def nested(self, name: str) -> list["WriteRequest"]:
        value = self.values[name]
        return [item for item in value if isinstance(item, WriteRequest)] if isinstance(value, list) else []

    def walk(self) -> Iterator["WriteRequest"]:
        yield self
        for name in self.values:
            for child in self.nested(name):
                yield from child.walk()

    def field_keys(self) -> list[FieldKey]:
        return list(dict.fromkeys((request.model, name) for request in self.walk() for name in request.values))

    def containers(self) -> set[FieldKey]:
        """The fields through which other records are created, changed or deleted."""
        return {(request.model, name) for request in self.walk() for name in request.values if request.nested(name)}

    def without(self, field_keys: Collection[FieldKey]) -> "WriteRequest":
        def pruned(value: Any) -> Any:
            if not isinstance(value, list):
                return value
            return [item.without(field_keys) if isinstance(item, WriteRequest) else item for item in value]

        values = {name: pruned(value) for name, value in self.values.items() if (self.model, name) not in field_keys}
        return WriteRequest(self.operation, self.model, self.ids, values, self.command)

    @property
    def creates(self) -> bool:
        return any(request.operation is Operation.CREATE for request in self.walk())

    def beside_lines(self) -> list["WriteRequest"]:
        """For each update that has both lines and other values: the update of those other values alone."""
        updates = (request for request in self.walk() if request.operation is Operation.WRITE)
        parts = (
            (request, {name: value for name, value in request.values.items() if not request.nested(name)})
            for request in updates
        )
        return [
            WriteRequest(request.operation, request.model, request.ids, own)
            for request, own in parts
            if 0 < len(own) < len(request.values)
        ]

    def without_new_lines(self) -> "WriteRequest":
        values = {}
        for name, value in self.values.items():
            if not (children := self.nested(name)):
                values[name] = value
            elif kept := [child.without_new_lines() for child in children if child.operation is not Operation.CREATE]:
                values[name] = kept
        return WriteRequest(self.operation, self.model, self.ids, values, self.command)

    def only(self, field_key: FieldKey) -> "WriteRequest | None":
        """The updates of this one field, if any are asked for."""
        if self.operation is not Operation.WRITE:
            return None
        values = {}
        for name, value in self.values.items():
            if children := self.nested(name):
                if kept := [part for child in children if (part := child.only(field_key))]:
                    values[name] = kept
            elif (self.model, name) == field_key:
                values[name] = value
        return WriteRequest(self.operation, self.model, self.ids, values) if values else None

    def orm_values(self) -> dict[str, Any]:
        return {
            name: [item._command() if isinstance(item, WriteRequest) else item for item in value]
            if isinstance(value, list)
            else value
            for name, value in self.values.items()
        }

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
        records = env[self.model].browse(self.ids)
        if self.operation is Operation.CREATE:
            return records.create(self.orm_values())
        if self.operation is Operation.WRITE:
            records.write(self.orm_values())
        else:
            records.unlink()
        return records

    def targets(
        self, records: models.BaseModel, created: set[RecordKey]
    ) -> Iterator[tuple["WriteRequest", models.BaseModel]]:
        """Once performed on `records`: each request, with the records that it turned out to be about."""
        yield self, records
        for name in self.values:
            for child in self.nested(name):
                lines = records.env[child.model].browse(child.ids)
                if child.operation is Operation.CREATE:
                    lines = records.exists()[name].filtered(lambda line: (line._name, line.id) in created)
                yield from child.targets(lines, created)


@dataclass(frozen=True)
class Done:
    """What performing a change gave."""

    records: models.BaseModel
    result: dict[str, Any]
    #: What the person should know, in the preview and afterwards.
    remark: str = ""
    #: A dialog that Odoo wants to show the person.
    dialog: dict[str, Any] | None = None
    #: Technical records that the change's details tell of, so that the preview does not count them as hidden.
    told: tuple[RecordKey, ...] = ()


@dataclass(frozen=True)
class Change:
    """What a write tool gives the gate, in place of doing anything itself."""

    request: WriteRequest
    #: Names no record, since administrators see it too.
    title: str
    #: Does the change, where that is more than the request's create, update or delete. It gets the request's records.
    method: Callable[[models.BaseModel], Done] | None = None
    #: What the preview says on each record besides its fields, as (label, text).
    details: tuple[tuple[str, str], ...] = ()
    #: It waits for a person in every mode.
    waits: bool = False
    #: It only adds something, so that hybrid mode applies it as it does a create.
    adds: bool = False
    undoable: bool = True
    #: Its effects on other models need no rule. Only for what an administrator has allowed whole, as an action is.
    covers_effects: bool = False

    def perform(self, env: api.Environment) -> Done:
        if self.method:
            return self.method(env[self.request.model].browse(self.request.ids))
        records = self.request.perform(env)
        return Done(records, {"id": records.id} if self.request.operation is Operation.CREATE else {"ids": records.ids})
