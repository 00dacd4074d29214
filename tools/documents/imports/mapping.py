"""Which field each column goes into: as the caller says, or else as Odoo's own import would suggest."""

from collections import defaultdict
from contextlib import suppress
from functools import cached_property
from typing import Any

from odoo import fields, models

from ....api import Invalid, Operation, ReadAccess, Refused, Values
from ....util.suggest import quote
from ....util.words import folded

#: By field, the places of its columns.
Columns = dict[fields.Field, list[int]]
#: A cell cannot hold these.
NOT_IMPORTED = ("one2many", "binary", "json", "properties", "properties_definition")
#: Several columns may go into one of these, such as a first and a last name. They are joined by this.
JOINED = {"char": " ", "text": "\n", "html": "\n", "many2many": ","}


class Mapping:
    def __init__(self, access: ReadAccess, model: models.BaseModel, given: dict[str, Any] | None) -> None:
        self.access = access
        self.model = model
        self.given = given or {}
        self.values = Values(access)

    @cached_property
    def _importable(self) -> list[dict[str, Any]]:
        described = self.access.env["base_import.import"].get_fields_tree(self.model._name, depth=1)
        return [each for each in described if each["name"] != "id" and each["type"] not in NOT_IMPORTED]

    def known_headings(self) -> set[str]:
        if self.given:
            return set(map(folded, self.given))
        return {folded(each[key]) for each in self._importable for key in ("name", "string")}

    def columns(self, headings: list[str]) -> Columns:
        columns: Columns = defaultdict(list)
        for place, field in (self._as_given(headings) if self.given else self._suggested(headings)).items():
            columns[field].append(place)
        if not columns:
            raise Invalid(
                f"Give `mapping`, from column to field. No column is named like a field: {_listed(headings)}."
            )
        for field, places in columns.items():
            if len(places) > 1 and field.type not in JOINED:
                raise Invalid(f"{field.name} takes one column, not {_listed([headings[each] for each in places])}.")
        return dict(columns)

    def _as_given(self, headings: list[str]) -> dict[int, fields.Field]:
        found = {}
        for heading, name in self.given.items():
            places = [place for place, each in enumerate(headings) if folded(each) == folded(heading)]
            if len(places) != 1:
                how_many = "several columns" if places else "no column"
                raise Invalid(f"The file has {how_many} {quote(heading)}. Its columns are: {_listed(headings)}.")
            if name:
                found[places[0]] = self._field(str(name).strip().removeprefix("."))
        return dict(sorted(found.items()))

    def _field(self, name: str) -> fields.Field:
        if name == "id":
            return self.model._fields[name]
        field = self.values.field(self.model, name.partition("/")[0], Operation.CREATE)
        if field.type in NOT_IMPORTED or "/" in name:
            raise Invalid(f"{name} cannot be imported. A row is one record, and a cell a plain value or a link's name.")
        return field

    def _suggested(self, headings: list[str]) -> dict[int, fields.Field]:
        importer = self.access.env["base_import.import"].new({"res_model": self.model._name})
        named = [place for place, heading in enumerate(headings) if heading]
        # Odoo would read a slash as a path to another record.
        texts = [headings[place].replace("/", " ") for place in named]
        types = [each["type"] for each in self._importable]
        suggestions = importer._get_mapping_suggestions(texts, defaultdict(lambda: types), self._importable)
        found, importable = {}, {each["name"] for each in self._importable}
        for (index, _heading), suggestion in suggestions.items():
            if suggestion and len(suggestion["field_path"]) == 1 and suggestion["field_path"][0] in importable:
                # The preview lists the column as left out. Nobody asked for the field, so it is no offence.
                with suppress(Refused):
                    found[named[index]] = self._field(suggestion["field_path"][0])
        return found


def _listed(headings: list[str]) -> str:
    return ", ".join(quote(heading) for heading in headings[:60] if heading)
