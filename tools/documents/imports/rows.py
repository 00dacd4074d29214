"""Each row of a table as a create or an update, or else the reason why it is neither."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from typing import Any

from odoo import fields, models

from ....api import Arguments, Failed, Invalid, Operation, ReadAccess, Values, WriteRequest, limits
from ....documents import cells
from ....documents.sheets import Cell, text_of
from ....documents.writing import FORMULA
from ....gate.inputs import scalars
from ....util.suggest import quote
from ....util.words import folded
from .mapping import JOINED, Columns
from .table import Table

NUMBERS, DATES = ("integer", "float", "monetary"), ("date", "datetime")
#: With the links themselves, these decide what a link may point to.
CHOICES = ("many2one", "many2many", "selection", "boolean")
#: What a spreadsheet shows for a formula that has failed.
FORMULA_ERROR = re.compile(r"#(N/A|REF!|VALUE!|DIV/0!|NAME\?|NUM!|NULL!)")
SUM = re.compile(r"(grand |sub ?)?(totals?|sum|summe|gesamt|totaal|totale)\s*:?", re.IGNORECASE)
TICKS = {"x": True, "y": True, "n": False}


class Rows:
    def __init__(
        self, access: ReadAccess, model: models.BaseModel, table: Table, columns: Columns, arguments: Arguments
    ) -> None:
        self.access = access
        self.model = model
        self.table = table
        self.columns = columns
        self.values = Values(access, most=2 * len(table.rows))
        self.numbers = self._spelling(cells.number_readings, "a number", NUMBERS, "decimal_mark", arguments)
        self.dates = self._spelling(cells.date_readings, "a date, such as 2026-01-31", DATES, "date_order", arguments)
        self.key = self._key(arguments.get("key"))
        #: By the row's number.
        self.bad: dict[int, str] = {}
        self._chosen: dict[str, dict[str, Any] | Failed] = {}

    def _spelling(
        self, read: Any, what: str, types: tuple[str, ...], name: str, arguments: Arguments
    ) -> cells.Spelling:
        places = [place for field, own in self.columns.items() if field.type in types for place in own]
        found = (row[place] for row in self.table.rows.values() for place in places if place < len(row))
        return cells.Spelling(read, what, name, arguments.get(name), found)

    def _key(self, name: str | None) -> fields.Field | None:
        """A column of database ids can be nothing but the key."""
        if not name:
            return next((field for field in self.columns if field.name == "id"), None)
        for field, places in self.columns.items():
            if folded(name) in (field.name, *(folded(self.table.headings[place]) for place in places)):
                if field.type not in ("char", "integer") or not field.base_field.store:
                    raise Invalid(f"{field.name} cannot be the `key`. Choose a text, such as a reference or an e-mail.")
                return self.access.field(self.model, field.name)
        raise Invalid(
            f"`key` must be one of the fields that are mapped: {', '.join(each.name for each in self.columns)}."
        )

    def requests(self) -> dict[int, WriteRequest]:
        """By the row's number. The others are in `bad`."""
        typed = dict(self._each(self.table.rows, self._typed))
        existing = self._existing(typed)
        seen: dict[str, int] = {}

        def request(number: int, values: dict[fields.Field, Any]) -> WriteRequest:
            key = _as_key(values[self.key]) if self.key in values else ""
            if key and seen.setdefault(key, number) != number:
                raise Invalid(f"It has the same key as row {seen[key]}.")
            return self._request(values, existing.get(key, []))

        return dict(self._each(typed, request))

    def _each(self, rows: dict[int, Any], convert: Any) -> Iterator[tuple[int, Any]]:
        for number, row in rows.items():
            try:
                yield number, convert(number, row)
            except cells.Ambiguous as error:
                raise Invalid(f"Row {number}: {error.message}") from None
            except Failed as error:
                self.bad[number] = error.message

    # -- cells

    def _typed(self, number: int, row: list[Cell]) -> dict[fields.Field, Any]:
        """An empty cell sets nothing, so it leaves a default or a record's own value as it is."""
        if any(map(text_of, row[len(self.table.headings) :])):
            raise Invalid("It has more cells than there are headings. A text with a separator in it needs quotes.")
        label, *others = filter(None, map(text_of, row))
        if SUM.fullmatch(label) and all(map(cells.number_readings, others)):
            raise Invalid("It is a total, and not a record.")
        values = {}
        for field, places in self.columns.items():
            if filled := [row[place] for place in places if place < len(row) and text_of(row[place])]:
                cell = filled[0] if len(filled) == 1 else JOINED[field.type].join(map(text_of, filled))
                try:
                    values[field] = self._value(field, cell)
                except Invalid as error:
                    raise type(error)(f"{self.table.headings[places[0]]}: {error.message}") from None
        if not values:
            raise Invalid("It has nothing in the columns that are imported.")
        return values

    def _value(self, field: fields.Field, cell: Cell) -> Any:
        text = text_of(cell)
        if FORMULA_ERROR.fullmatch(text):
            raise Invalid(f"{text} is a formula's error.")
        if field.type in NUMBERS:
            return self.values.scalar(field, cell if type(cell) in (int, float) else self.numbers.value(text))
        if field.type in DATES:
            moment = cell if isinstance(cell, date) else self.dates.value(text)
            return self.values.scalar(field, moment.isoformat()[: None if field.type == "datetime" else 10])
        if field.type == "boolean":
            return TICKS[text.lower()] if text.lower() in TICKS else scalars.to_boolean(text)
        if field.type == "many2many":
            return [name.strip() for name in re.split(r"[,;\n]", text) if name.strip()]
        # An export puts an apostrophe before what would be taken for a formula.
        text = text[1:] if text.startswith("'") and FORMULA.match(text, 1) else text
        return text if field.type in CHOICES else self.values.scalar(field, text.replace("\r\n", "\n"))

    # -- records

    def _existing(self, typed: dict[int, dict[fields.Field, Any]]) -> dict[str, list[int]]:
        """The records that the caller may read, by their key. Archived ones count, or they would be made again."""
        key, found = self.key, defaultdict(list)
        if key and (wanted := {values[key] for values in typed.values() if key in values}):
            # An e-mail address is the same in any case, which only a look at all of them finds at once.
            among = (key.name, "!=", False) if key.type == "char" else (key.name, "in", list(wanted))
            records = self.model.with_context(active_test=False)
            for record in records.search_fetch([among, *self.access.limit(records, [key])], [key.name], order="id"):
                found[_as_key(record[key.name])].append(record.id)
        return found

    def _request(self, typed: dict[fields.Field, Any], ids: list[int]) -> WriteRequest:
        if len(ids) > 1:
            raise Invalid(f"Its key fits several records: the ids {ids[: limits.DEFAULT_ROWS]}.")
        if self.key and self.key.name == "id" and self.key in typed and not ids:
            raise Invalid(f"There is no record with the id {quote(typed[self.key])}, or you may not see it.")
        operation = Operation.WRITE if ids else Operation.CREATE
        # The key has found the record, so it stays as the record spells it.
        values = {field: typed[field] for field in typed if field.name != "id" and not (ids and field is self.key)}
        for field in values if ids else ():
            self.values.field(self.model, field.name, operation)
        choices = {field.name: value for field, value in values.items() if field.type in CHOICES}
        request = WriteRequest(operation, self.model._name, tuple(ids), {each.name: values[each] for each in values})
        return replace(
            request,
            values=request.values | self._choices(operation, ids, choices),
            context=self.access.context.form_contexts.get(self.model._name, {}),
            is_import=True,
        )

    def _choices(self, operation: Operation, ids: list[int], choices: dict[str, Any]) -> dict[str, Any]:
        """Links are looked up as for any write. Thousands of rows mostly name the same few."""
        key = repr([ids, choices])
        if choices and key not in self._chosen:
            try:
                self._chosen[key] = self.values.request(operation, self.model, ids, choices).values
            except Failed as error:
                self._chosen[key] = error
        if isinstance(found := self._chosen.get(key, {}), Failed):
            # The person knows the column, and not the field.
            name, _colon, cause = found.message.partition(": ")
            places = self.columns.get(self.model._fields.get(name))
            raise Failed(found.code, f"{self.table.headings[places[0]]}: {cause}" if places else found.message)
        return found


def _as_key(value: object) -> str:
    return " ".join(str(value).casefold().split())
