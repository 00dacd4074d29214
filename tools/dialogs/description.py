"""A dialog as the caller is told of it, and as the preview shows what was filled in."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from typing import Any

from odoo import fields, models
from odoo.exceptions import AccessError

from ... import compat
from ...api import USERS, Names, Operation, Result, WriteRequest, limits
from ...gate.writes.checks.redaction import redacted
from ...gate.writes.form.view import FormRecord
from ...gate.writes.preview.display import Display
from ..results.rows import plain
from .dialog import Dialog
from .values import LINE, has_lines, is_editable, lines_of

#: A link that has more is chosen by name, like any other.
MOST_CHOICES = 10
NUMBERS = ("float", "monetary")


class Description:
    def __init__(self, dialog: Dialog, records: models.BaseModel) -> None:
        """`records` are those that the action is about."""
        self.dialog = dialog
        self.access = dialog.access
        self.env = dialog.access.env
        self.records = records

    def shown_fields(self) -> dict[str, Result]:
        form = self.dialog.form
        described = {field.name: self._field(form, field) for field in self._shown(form)}
        # Last, since the forms of a saved wizard share one place in the cache.
        for name, field in described.items():
            if "readonly" not in field and (more := self._revealed(name, set(described))):
                field["shows"] = more
        return described

    def details(self) -> Iterator[tuple[str, str]]:
        """The values that the caller set, each with its label."""
        form = self.dialog.form
        for field in map(form.record._fields.get, self.dialog.typed):
            label = self._label(form, field)
            if not has_lines(form, field):
                yield label, self._text(form, field)
                continue
            for number, line in enumerate(lines_of(form, field.name), 1):
                texts = (self._text(line, each) for each in self._shown(line) if self._is_told(line, each))
                yield f"{label} {number}", ", ".join(filter(None, texts))

    def without_hidden(self, text: str) -> str:
        request = WriteRequest(Operation.ACTION, self.records._name, tuple(self.records.ids))
        return redacted(self.access, request, text)

    def _shown(self, form: FormRecord) -> list[fields.Field]:
        shown = (form.record._fields[name] for name in form.view.nodes if form.shown(name))
        return [field for field in shown if self.access.sees_whole(form.record, field)]

    def _label(self, form: FormRecord, field: fields.Field) -> str:
        own = (node.get("string") for node in form.shown(field.name))
        return str(next(filter(None, own), None) or field._description_string(self.env))

    def _field(self, form: FormRecord, field: fields.Field) -> Result:
        described: Result = {"string": self._label(form, field), "type": field.type}
        if has_lines(form, field):
            described |= self._lines(form, field)
        elif self._is_told(form, field):
            described["default"] = self._value(form, field)
        return described | self._how_to_set(form, field)

    def _how_to_set(self, form: FormRecord, field: fields.Field) -> Result:
        if not is_editable(form, field.name):
            return {"readonly": True}
        found: Result = {"required": True} if self.dialog.is_required(form, field.name) else {}
        if field.type == "selection":
            found["selection"] = [list(each) for each in field._description_selection(form.record.env)]
        elif field.relational and not has_lines(form, field):
            found["relation"] = field.comodel_name
            if self._can_read(linked := self.env[field.comodel_name]):
                domains = form.domains(field.name)
                domain = [*(compat.joined("|", domains) if all(domains) else ()), *self.access.limit(linked)]
                if len(choices := linked.search(domain, limit=MOST_CHOICES + 1)) <= MOST_CHOICES:
                    found["choices"] = self._links(choices)
        return found

    def _lines(self, form: FormRecord, field: fields.Field) -> Result:
        lines = lines_of(form, field.name)
        if len(lines) > limits.ROWS:
            self.access.note(f"{field.name} has {len(lines)} lines, and only the first {limits.ROWS} are shown.")
        rows = [
            {
                LINE: number,
                **{each.name: self._value(line, each) for each in self._shown(line) if self._is_told(line, each)},
            }
            for number, line in enumerate(lines[: limits.ROWS], 1)
        ]
        first = lines[0] if lines else FormRecord.unsaved(form.view.lines(field.name), None, {}, form)
        return {"lines": rows, "editable": [each.name for each in self._shown(first) if is_editable(first, each.name)]}

    def _revealed(self, name: str, shown: set[str]) -> dict[str, list[str]]:
        """By a selection's value: the names of the fields that choosing it makes appear."""
        field = self.dialog.model._fields[name]
        options = Names(self.access).options(field) if field.type == "selection" else {}
        found = {}
        for option in options if len(options) <= MOST_CHOICES else ():
            form = self.dialog.form_with({name: option})
            names = (each.name for each in self._shown(form) if each.name not in shown)
            if more := [each for each in names if is_editable(form, each)]:
                found[str(option)] = more
        return found

    # -- values

    def _is_told(self, form: FormRecord, field: fields.Field) -> bool:
        """No definition tells where a default comes from, so a number that is hidden on the records is left out."""
        with suppress(AccessError):
            value = form.record[field.name]
            return not (field.type in NUMBERS and value and abs(value) in self._hidden_numbers)
        return False

    @cached_property
    def _hidden_numbers(self) -> set[float]:
        records, policy = self.records.exists(), self.access.context.policy
        named = (records._fields.get(name) for name in policy.index.get(records._name, ()) if name)
        hidden = [
            field.name
            for field in named
            if field and field.type in NUMBERS and compat.has_field_access(records, field)
            if policy.read_denials(records._name, field.name)
        ]
        return {abs(record[name]) for record in records for name in hidden}

    def _value(self, form: FormRecord, field: fields.Field) -> Any:
        value = form.record[field.name]
        if field.relational:
            links = self._links(value._origin)
            return next(iter(links), False) if field.type == "many2one" else links
        if not value:
            return False if value is None else value
        told = plain(self.access, field, field.convert_to_read(value, form.record))
        return self.without_hidden(told) if isinstance(told, str) and field.type != "selection" else told

    def _text(self, form: FormRecord, field: fields.Field) -> str:
        if field.relational:
            return ", ".join(name for _id, name in self._links(form.record[field.name]._origin))
        return self.without_hidden(str(Display(self.access).held(form.record, field)))

    def _can_read(self, model: models.BaseModel) -> bool:
        return model._name == USERS or self.access.can_read(model)

    def _links(self, records: models.BaseModel) -> list[list[Any]]:
        """Named outside the dialog's context, which can put an address or a tax number into a name."""
        shown = self.access.shown(records.with_env(self.env)) if records and self._can_read(records) else ()
        return [[record.id, record.display_name] for record in shown]
