"""A caller's values for a dialog, as the ORM takes them."""

from typing import Any

from odoo import Command, _, fields, models

from ...api import Invalid, Operation, Refused, Values
from ...gate.inputs import scalars, writable
from ...gate.inputs.arguments import decode
from ...gate.policy.rules import Ruling
from ...gate.verdict import Offence
from ...gate.writes.checks.messages import RefusalMessages
from ...gate.writes.form.view import FormRecord
from ...util.suggest import quote
from .access import DialogAccess

#: A dialog's lines have no ids, so they go by their place, from 1.
LINE = "line"
REMOVE = "remove"


def is_editable(form: FormRecord, name: str) -> bool:
    return any(not form.is_readonly(node) for node in form.shown(name))


def has_lines(form: FormRecord, field: fields.Field) -> bool:
    return bool(field.type == "one2many" and form.record.env[field.comodel_name]._transient)


def lines_of(form: FormRecord, name: str) -> list[FormRecord]:
    return [FormRecord(form.view.lines(name), line, form) for line in form.record[name]]


class DialogValues(Values):
    def __init__(self, access: DialogAccess) -> None:
        super().__init__(access)
        #: A delicate field was set.
        self.waits = False

    def target(self, name: str, operation: Operation) -> models.BaseModel:
        """Only a nested command gets here. It would write a record of its own, past the rules for that model."""
        raise Invalid(f"A dialog can link {name} records, but not create, change or delete them.")

    def next_field(self, form: FormRecord, values: dict[str, Any]) -> str:
        """The first of these fields that a person could set now. Raises if there is none."""
        editable = [name for name in form.view.nodes if is_editable(form, name)]
        if name := next((name for name in editable if name in values), None):
            return name
        known = form.record._fields
        offered = ", ".join(name for name in editable if self.access.sees_whole(form.record, known[name])) or "none"
        raise Invalid(f"The dialog does not let you set {quote(list(values))} here. You can set: {offered}.")

    def value(self, form: FormRecord, name: str, value: Any) -> Any:
        model = form.view.model
        field = self.field(model, name, Operation.CREATE)
        for operation in (Operation.CREATE, Operation.WRITE):
            self.not_denied(operation, model._name, name)
        self.waits |= self.access.context.protection.is_delicate(model._name, name)
        if has_lines(form, field):
            return self._lines(form, field, value)
        if field.type == "many2many":
            # The commands are relative to the dialog's defaults, which no saved record holds.
            return [Command.set(form.record[name]._origin.ids), *self._convert(form.record, field, value, form)]
        return self._convert(model, field, value, form)

    def not_denied(self, operation: Operation, model: str, field: str | None) -> None:
        decision = self.access.context.policy.decide(operation, model, field)
        if decision.ruling is Ruling.DENY:
            message = RefusalMessages(self.access).denied(operation, model, field)
            raise Refused("policy", message, offence=Offence.STRIKE, rules=decision.rules)

    # -- lines

    def _lines(self, form: FormRecord, field: fields.Field, rows: Any) -> list[Any]:
        """All the lines, as the browser saves them. Those that no row is about stay as the dialog has them."""
        rows = decode(rows, field.name) if isinstance(rows, str) else rows
        rows = [rows] if isinstance(rows, dict) else rows
        if not isinstance(rows, list) or not rows or not all(isinstance(row, dict) and row for row in rows):
            raise Invalid(f'{field.name}: give a list of objects, such as [{{"{LINE}": 1, ...}}].')
        given = lines_of(form, field.name)
        lines, named, arch = list(given), [], form.view.lines(field.name).arch
        for row in rows:
            line, values = self._line_meant(given, field, row)
            if line in named:
                raise Invalid(f"{field.name}: two rows are about the same line.")
            if scalars.to_boolean(values.pop(REMOVE, False)):
                if not line or not form.evaluate(arch.get("delete", "1").capitalize()):
                    raise Invalid(f"{field.name}: {quote(row)} is no line that the dialog lets you remove.")
                lines.remove(line)
            elif line:
                self._type_into(line, values)
            elif form.evaluate(arch.get("create", "1").capitalize()):
                lines.append(form.line(field.name, None, {}))
                self._type_into(lines[-1], values)
            else:
                raise Invalid(f"{field.name}: {quote(row)} fits no line, and none can be added. Give `{LINE}`.")
            named += [line] if line else []
        if left := len(given) - len(named):
            label = field._description_string(self.env)
            self.access.note(
                _("%(field)s: %(count)s other lines stay as Odoo filled them in.", field=label, count=left)
            )
        return _commands(lines, field)

    def _type_into(self, line: FormRecord, values: dict[str, Any]) -> None:
        rest = dict(values)
        while rest:
            name = self.next_field(line, rest)
            line.record[name] = self.value(line, name, rest.pop(name))
            line.record._apply_onchange_methods(name, {"value": {}, "warnings": set()})

    def _line_meant(
        self, lines: list[FormRecord], field: fields.Field, row: dict[str, Any]
    ) -> tuple[FormRecord | None, dict[str, Any]]:
        """The line that a row names by its number or by its links, if any, and the rest of the row."""
        if LINE in row:
            if not 1 <= (number := scalars.to_integer(row[LINE])) <= len(lines):
                raise Invalid(f"{field.name} has {len(lines)} lines, and no line {number}.")
            return lines[number - 1], {name: value for name, value in row.items() if name != LINE}
        model = self.env[field.comodel_name]
        links = {
            name: self.links.called(link, value)
            for name, value in row.items()
            if value and (link := model._fields.get(name)) and link.type == "many2one"
        }
        if not links and len(lines) > 1:
            raise Invalid(f"{field.name}: say which line {quote(row)} is about, by `{LINE}` or by a link that it has.")
        found = [
            line
            for line in lines
            if all(line.shown(name) and line.record[name]._origin in links[name] for name in links)
        ]
        if len(found) > 1:
            raise Invalid(f"{field.name}: {quote(row)} fits several lines. Give `{LINE}`.")
        return (found[0], {name: row[name] for name in row if name not in links}) if found else (None, dict(row))


def held(form: FormRecord) -> dict[str, Any]:
    """What the browser would save of the form, without its lines."""
    record, values = form.record, {}
    for field in map(record._fields.get, form.view.nodes):
        if field.store and field.type != "one2many" and writable.on_create(field) and form.saves(field.name):
            value = record[field.name]
            is_links = field.type == "many2many"
            values[field.name] = [Command.set(value._origin.ids)] if is_links else field.convert_to_write(value, record)
    return values


def _commands(lines: list[FormRecord], field: fields.Field) -> list[Any]:
    commands = [Command.set([line.record._origin.id for line in lines if line.record._origin])]
    for line in lines:
        saved, values = line.record._origin, held(line)
        values.pop(field.inverse_name, None)
        commands.append(Command.update(saved.id, values) if saved else Command.create(values))
    return commands
