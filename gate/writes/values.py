"""A caller's values, checked field by field and written as the ORM expects them."""

import base64
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from odoo import Command, _, fields, models

from ... import compat
from ...util.field_kinds import is_by_company
from ...util.suggest import quote
from .. import limits
from ..access.read_access import ReadAccess, companies_of, company_field
from ..inputs import commands, json_values, relative, scalars, writable
from ..inputs.dates import Dates
from ..inputs.names import Names, as_id
from ..inputs.rich_text import to_html
from ..policy.protected import USERS, ProtectionKind
from ..verdict import Failed, Invalid, Operation, Refused
from .form.links import Links
from .form.view import FormRecord, FormView
from .request import RecordKey, WriteRequest


def row_name(place: int, ids: Sequence[int]) -> str:
    """What goes before an error about one row of a batch."""
    return f"Row {place + 1} (id {ids[0]}): " if ids else f"Row {place + 1}: "


class Values:
    def __init__(self, access: ReadAccess, most: int = limits.IDS) -> None:
        """It refuses to name more than `most` records, lines included."""
        self.access = access
        self.most = most
        self.env = access.env
        self.names = Names(access)
        self.dates = Dates(access)
        self.links = Links(access)
        self._count = 0
        self._views: dict[tuple[str, int], FormView] = {}
        #: The records of a batch that the caller may read, looked up together.
        self._shown: dict[RecordKey, models.BaseModel] = {}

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
        """The same values for all these records. If they come to different ones, the request is a batch."""
        records = self._records(model, ids)
        chosen = self._fields(model, operation, values)
        own = {field: value for field, value in chosen.items() if field.type != "one2many"}
        if len(records) > 1 and any(_depends_on_record(*each) for each in own.items()):
            request = WriteRequest.batch([self._request(operation, record, own) for record in records]).merged()
            if len(own) == len(chosen):
                return request
            if request.rows:
                raise Invalid("These records would each get other values. Change their lines in a call of its own.")
        return self._request(operation, records, chosen)

    def batch(
        self, operation: Operation, model: models.BaseModel, rows: Sequence[tuple[list[int], dict[str, Any]]]
    ) -> WriteRequest:
        """Values of its own for each record. A row has its record's id in a list, which is empty for a new one."""
        named = model.browse([id_ for ids, _values in rows for id_ in ids])
        self._shown |= {(model._name, each.id): each for each in (self.access.shown(named) if named else ())}
        requests = []
        for place, (ids, values) in enumerate(rows):
            try:
                requests.append(self.request(operation, model, ids, values))
            except Failed as error:
                raise Failed(error.code, row_name(place, ids) + error.message) from None
        batch = WriteRequest.batch(requests)
        if twice := [id_ for id_, count in Counter(batch.ids).items() if count > 1]:
            raise Invalid(f"The ids {twice} have several rows. Give each record one row.")
        return batch

    def duplicate(self, model: models.BaseModel, id_: int, values: dict[str, Any]) -> WriteRequest:
        """A copy of the record as Odoo makes it, and then these values."""
        original = self._records(model, [id_])
        request = self._request(Operation.CREATE, original, self._fields(model, Operation.CREATE, values))
        if any(each.operation is not Operation.CREATE for each in request.walk()):
            raise Invalid("The copy's lines have no ids yet. Duplicate first, and then change them.")
        return replace(request, ids=(), copy_of=id_, copied=_copied(model, original.copy_data()[0]))

    def _records(self, model: models.BaseModel, ids: list[int]) -> models.BaseModel:
        shown = self._shown.get((model._name, ids[0])) if len(ids) == 1 else None
        records = shown or (self.access.records(model, ids) if ids else model)
        self._count += len(records) or 1
        if self._count > self.most:
            raise Refused("limit", f"One call changes at most {self.most} records, lines included. Split the call.")
        return records

    def _fields(self, model: models.BaseModel, operation: Operation, values: dict[str, Any]) -> dict[fields.Field, Any]:
        return {self.field(model, name, operation): value for name, value in values.items()}

    def _request(
        self,
        operation: Operation,
        records: models.BaseModel,
        chosen: dict[fields.Field, Any],
        line_of: tuple[FormRecord, str] | None = None,
    ) -> WriteRequest:
        """Plain values come first, since they can decide what a link may point to and which properties there are."""
        converted = {
            field.name: self._convert(records, field, value)
            for field, value in chosen.items()
            if not field.relational and field.type not in json_values.TYPES
        }
        if len(converted) < len(chosen):
            form = self._form(records[:1], chosen, converted, line_of)
            for field in sorted(chosen, key=lambda field: field.type != "many2one"):
                if field.name not in converted:
                    converted[field.name] = self._convert(records, field, chosen[field], form, converted)
        values = {field.name: converted[field.name] for field in chosen}
        form_context = self.access.context.form_contexts.get(records._name, {})
        return WriteRequest(operation, records._name, tuple(records.ids), values, context=form_context)

    def _form(
        self,
        record: models.BaseModel,
        chosen: dict[fields.Field, Any],
        plain: dict[str, Any],
        line_of: tuple[FormRecord, str] | None,
    ) -> FormRecord:
        """The record in its form, with the plain values and with the links that can mean only one record."""
        known = dict(plain)
        for field, value in chosen.items():
            with suppress(Failed):
                if field.type == "many2one" and (_is_empty(value) or len(self.links.called(field, value)) == 1):
                    known[field.name] = not _is_empty(value) and self.links.called(field, value).id
        if line_of:
            return line_of[0].line(line_of[1], record.id, known)
        if company_field(record) and any(is_by_company(record, field) for field in chosen):
            # These values are set in the record's own company, so it is there that a link has to fit.
            company = known.get("company_id", companies_of(record).get(record.id))
            record = record.with_company(company) if company in self.access.context.companies else record
        return FormRecord.unsaved(self.view(record), record.id, known)

    def view(self, model: models.BaseModel) -> FormView:
        """The form whose domains the model's links must fit."""
        key = (model._name, model.env.company.id)
        if key not in self._views:
            self._views[key] = FormView.of(model.browse())
        return self._views[key]

    def field(self, model: models.BaseModel, name: str, operation: Operation) -> fields.Field:
        """A field that a write sets. Raises unless it may be set at all."""
        field = self.access.known(model, name)
        what = f"{model._name}.{name}"
        protection_kind = self.access.field_protection(model, field)
        if field.type == "one2many" and field.comodel_name == USERS:
            protection_kind = ProtectionKind.SECURITY
        if protection_kind:
            raise self.access.protected(protection_kind, what, operation)
        if way := self.access.context.protection.way_round(model._name, name):
            message = _("%(field)s follows from other records, and cannot be set. Use: %(way)s.", field=what, way=way)
            raise Refused("protected", message)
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

    def _convert(
        self,
        records: models.BaseModel,
        field: fields.Field,
        value: Any,
        form: Any = None,
        given: dict[str, Any] | None = None,
    ) -> Any:
        try:
            if field.type in json_values.TYPES:
                return json_values.to_orm(self.access, records[:1], field, value, given or {})
            if field.type in ("one2many", "many2many"):
                return self._commands(records, form, field, value)
            if field.type == "boolean":
                return scalars.to_boolean(value)
            if field.type in relative.TYPES and relative.is_relative(value):
                return relative.applied(self.access, records, field, value)
            if _is_empty(value) and (value != [] or field.relational):
                return False
            return self.links.one(form, field, value) if field.relational else self.scalar(field, value)
        except Invalid as error:
            raise Invalid(f"{field.name}: {error.message}") from None

    def scalar(self, field: fields.Field, value: Any) -> Any:
        """A value that is not empty, for a field that is neither a link nor a boolean."""
        dates = self.dates
        match field.type:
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

    # -- one2many and many2many

    def _commands(self, records: models.BaseModel, form: FormRecord, field: fields.Field, value: Any) -> list[Any]:
        linked = self.links.model(field)
        current = records.with_context(active_test=False)[field.name]

        def chosen(item: Any) -> int:
            return self.links.one(form, field, item) if field.type == "many2many" else self.names.one(linked, item)

        result: list[Any] = []
        for verb, argument, values in commands.parse(value):
            if verb == Command.CREATE:
                result.append(self._line(Operation.CREATE, field, [], values, form))
            elif verb == Command.SET:
                result += self._replace(records, field, list(dict.fromkeys(map(chosen, argument))))
            elif verb == Command.LINK:
                result += self._move(records, field, chosen(argument), attach=True)
            else:
                id_ = as_id(argument) or self.names.one(linked, argument)
                if id_ not in current.ids and (verb != Command.UNLINK or field.type == "one2many"):
                    raise Invalid(f"{linked._name} {id_} is not among this record's. Its ids are {current.ids[:50]}.")
                if verb == Command.UNLINK:
                    result += self._move(records, field, id_, attach=False)
                else:
                    operation = Operation.WRITE if verb == Command.UPDATE else Operation.DELETE
                    result.append(self._line(operation, field, [id_], values, form))
        return result

    def _line(
        self, operation: Operation, field: fields.Field, ids: list[int], values: dict[str, Any], form: Any = None
    ) -> WriteRequest:
        model = self.target(field.comodel_name, operation)
        line_of = (form, field.name) if field.type == "one2many" else None
        return self._request(operation, self._records(model, ids), self._fields(model, operation, values), line_of)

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


def _is_empty(value: Any) -> bool:
    return value is None or value is False or value in ("", [])


def _depends_on_record(field: fields.Field, value: Any) -> bool:
    return bool(field.relational or field.type in json_values.TYPES or isinstance(value, dict))


def _copied(model: models.BaseModel, values: dict[str, Any]) -> WriteRequest:
    """What `copy_data` gives, as a request that the policy can judge."""
    found = {name: value for name, value in values.items() if value and name in model._fields}
    for name, value in found.items():
        if (field := model._fields[name]).type == "one2many":
            found[name] = [
                _copied(model.env[field.comodel_name], each[2]) for each in value if each[0] == Command.CREATE
            ]
    return WriteRequest(Operation.CREATE, model._name, values=found, filled=frozenset(found), is_asked=False)
