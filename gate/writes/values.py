"""A caller's values, checked field by field and written as the ORM expects them."""

import base64
from typing import Any

from odoo import Command, _, fields, models

from ... import compat
from ...util.suggest import quote
from .. import limits
from ..access.read_access import ReadAccess
from ..inputs import commands, json_values, scalars, writable
from ..inputs.dates import Dates
from ..inputs.names import Names, as_id
from ..inputs.rich_text import to_html
from ..policy.protected import USERS, ProtectionKind
from ..verdict import Invalid, Operation, Refused
from .change import WriteRequest


class Values:
    def __init__(self, access: ReadAccess) -> None:
        self.access = access
        self.env = access.env
        self.names = Names(access)
        self._count = 0

    def target(self, name: str, operation: Operation) -> models.BaseModel:
        """The model that a write names."""
        model = self.access.model(name, operation)
        if self.access.context.protection.is_frozen(model._name):
            raise Refused("protected", _("AI can read %s, and no rule lets it change them.", self.access.label(model)))
        if not model._auto:
            raise Invalid(f"{model._name} is a report, and cannot be changed.")
        return model

    def request(
        self, operation: Operation, model: models.BaseModel, ids: list[int], values: dict[str, Any]
    ) -> WriteRequest:
        records = self.access.records(model, ids) if ids else model
        self._count += len(records) or 1
        if self._count > limits.IDS:
            raise Refused("limit", f"One call changes at most {limits.IDS} records, lines included. Split the call.")
        chosen = [(self._field(model, name, operation), value) for name, value in values.items()]
        converted: dict[str, Any] = {}
        # JSON comes last, since the other values can decide which properties a record has.
        for field, value in sorted(chosen, key=lambda pair: pair[0].type in json_values.TYPES):
            converted[field.name] = self._convert(records, field, value, converted)
        return WriteRequest(operation, model._name, tuple(records.ids), converted)

    def _field(self, model: models.BaseModel, name: str, operation: Operation) -> fields.Field:
        field = self.access.known(model, name)
        what = f"{model._name}.{name}"
        protection_kind = self.access.field_protection(model, field)
        if field.type == "one2many" and field.comodel_name == USERS:
            protection_kind = ProtectionKind.SECURITY
        if protection_kind:
            raise self.access.protected(protection_kind, what, operation)
        if not writable.on_create(field):
            hint = _("Use an allowed action.") if name == "state" else _("Odoo fills it in.")
            raise Refused("protected", _("%(field)s cannot be written. %(hint)s", field=what, hint=hint))
        if operation is Operation.WRITE and not writable.on_update(field):
            raise Refused("protected", _("%s is read-only once the record exists.", what))
        if not compat.has_field_access(model, field):
            raise Refused(
                "access", _("Your Odoo access rights do not let you set %s.", self.access.label(model, field))
            )
        return field

    def _convert(self, records: models.BaseModel, field: fields.Field, value: Any, given: dict[str, Any]) -> Any:
        try:
            if field.type in json_values.TYPES:
                return json_values.to_orm(self.access, records[:1], field, value, given)
            if field.type in ("one2many", "many2many"):
                return self._commands(records, field, value)
            if field.type == "boolean":
                return scalars.to_boolean(value)
            if value is None or value is False or value == "" or (value == [] and field.type == "many2one"):
                return False
            return self._scalar(field, value)
        except Invalid as error:
            raise Invalid(f"{field.name}: {error.message}") from None

    def _scalar(self, field: fields.Field, value: Any) -> Any:
        dates = Dates(self.access)
        match field.type:
            case "many2one":
                return self.names.one(self._linked(field), value)
            case "selection":
                return self.names.option(field, value)
            case "float" | "monetary":
                return scalars.to_number(value)
            case "integer" | "many2one_reference":
                if abs(number := scalars.to_integer(value)) > limits.MAX_ID:
                    raise Invalid(f"{number} is too large. The most is {limits.MAX_ID}.")
                return number
            case "date":
                return dates.day(value).isoformat()
            case "datetime":
                return scalars.stored(dates.moment(value))
        if isinstance(value, bool) or not isinstance(value, str | int | float):
            raise Invalid(f"Expected text, not {quote(value)}.")
        return self._text(field, str(value))

    def _text(self, field: fields.Field, text: str) -> str:
        if field.type == "html":
            return to_html(text)
        if field.type == "reference":
            name, _comma, record = text.partition(",")
            model = self.access.model(name, Operation.WRITE)
            return f"{model._name},{self.names.one(model, record)}"
        if field.type == "binary":
            try:
                base64.b64decode(text, validate=True)
            except ValueError:
                raise Invalid("A file's content must be given in base64.") from None
        elif field.type == "char" and field.size and len(text) > field.size:
            # Odoo would cut it without a word.
            raise Invalid(f"It holds at most {field.size} characters, and {quote(text)} has {len(text)}.")
        return text

    def _linked(self, field: fields.Field) -> models.BaseModel:
        return self.env[USERS] if field.comodel_name == USERS else self.access.model(field.comodel_name)

    # -- one2many and many2many

    def _commands(self, records: models.BaseModel, field: fields.Field, value: Any) -> list[Any]:
        linked = self._linked(field)
        current = records.with_context(active_test=False)[field.name]
        result: list[Any] = []
        for verb, argument, values in commands.parse(value):
            if verb == Command.CREATE:
                result.append(self._line(Operation.CREATE, field, [], values))
            elif verb == Command.SET:
                result += self._replace(
                    records, field, list(dict.fromkeys(self.names.one(linked, item) for item in argument))
                )
            elif verb == Command.LINK:
                result += self._move(records, field, self.names.one(linked, argument), attach=True)
            else:
                id_ = as_id(argument) or self.names.one(linked, argument)
                if id_ not in current.ids and (verb != Command.UNLINK or field.type == "one2many"):
                    raise Invalid(f"{linked._name} {id_} is not among this record's. Its ids are {current.ids[:50]}.")
                if verb == Command.UNLINK:
                    result += self._move(records, field, id_, attach=False)
                else:
                    operation = Operation.WRITE if verb == Command.UPDATE else Operation.DELETE
                    result.append(self._line(operation, field, [id_], values))
        return result

    def _line(self, operation: Operation, field: fields.Field, ids: list[int], values: dict[str, Any]) -> WriteRequest:
        return self.request(operation, self.target(field.comodel_name, operation), ids, values)

    def _replace(self, records: models.BaseModel, field: fields.Field, ids: list[int]) -> list[Any]:
        if field.type == "many2many":
            return [Command.set(ids)]
        dropped = [id_ for id_ in records[field.name].ids if id_ not in ids]
        moves = [(id_, False) for id_ in dropped] + [(id_, True) for id_ in ids]
        return [item for id_, attach in moves for item in self._move(records, field, id_, attach)]

    def _move(self, records: models.BaseModel, field: fields.Field, id_: int, attach: bool) -> list[Any]:
        """Linking or unlinking. In a one2many that changes the other record, or even deletes it."""
        command = Command.link(id_) if attach else Command.unlink(id_)
        if field.type == "many2many":
            return [command]
        if attach and len(records) > 1:
            raise Invalid("A line belongs to one record, so it cannot be given to several.")
        if attach and id_ in records[field.name].ids:
            return []
        inverse = self.env[field.comodel_name]._fields.get(field.base_field.inverse_name or "")
        deletes = not attach and getattr(inverse, "ondelete", None) == "cascade"
        line = self._line(Operation.DELETE if deletes else Operation.WRITE, field, [id_], {})
        return [WriteRequest(line.operation, line.model, line.ids, command=command)]
