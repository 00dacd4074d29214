"""An action's `kwargs`: checked against its method's signature, and resolved like values."""

import json
from collections.abc import Collection, Iterator
from inspect import Parameter, signature
from typing import Any

from odoo import fields, models

from ...api import Invalid, Operation, ReadAccess, Values
from ...gate.inputs import scalars
from ...gate.inputs.names import as_id
from ...gate.writes.preview.display import Display
from ...util.suggest import quote

#: A parameter that is named after a field of one of these types takes what the field takes.
RESOLVED = ("selection", "date", "datetime")
#: By the type of a parameter's default: how a text is read for it.
FROM_TEXT = {bool: scalars.to_boolean, int: scalars.to_number, float: scalars.to_number}


class Kwargs(Values):
    def __init__(self, access: ReadAccess, records: models.BaseModel, method: str) -> None:
        super().__init__(access)
        self.records = records
        self.method = method
        # A window action takes none.
        found = signature(getattr(records, method)).parameters.values() if method.isidentifier() else ()
        self.takes_any = any(each.kind is Parameter.VAR_KEYWORD for each in found)
        self.named = {each.name: each for each in found if each.kind not in (each.VAR_KEYWORD, each.VAR_POSITIONAL)}
        self.resolved: dict[str, Any] = {}
        #: Those that the method takes as values for its records' fields.
        self.written: dict[str, Any] = {}

    def take(self, given: dict[str, Any], allowed: Collection[str]) -> None:
        if lacking := [name for name, each in self.named.items() if each.default is each.empty and name not in given]:
            unlisted = "" if set(lacking) <= set(allowed) else " The allowed action has to list them under Arguments."
            raise Invalid(f"{self.method} needs the kwargs: {', '.join(lacking)}.{unlisted}")
        if not self.takes_any and (unknown := sorted(given.keys() - self.named.keys())):
            raise Invalid(f"{self.method} has no argument {quote(unknown)}. It has: {', '.join(self.named) or 'none'}.")
        model = self.records.browse()
        if values := {name: given[name] for name in given if name not in self.named and name in model._fields}:
            self.written = self.request(Operation.WRITE, model, self.records.ids, values).orm_values()
        rest = {name: self._argument(name, value) for name, value in given.items() if name not in values}
        self.resolved = {**rest, **self.written}

    @property
    def waits(self) -> bool:
        return any(self.access.context.protection.is_delicate(self.records._name, name) for name in self.resolved)

    def details(self) -> Iterator[tuple[str, str]]:
        display = Display(self.access)
        for name, value in self.resolved.items():
            field = self.records._fields.get(name)
            if field and (field.type == "many2one" or (name in self.written and not field.relational)):
                yield field._description_string(self.env), str(display.asked(self.records[:1], field, value))
            else:
                yield name, json.dumps(value, ensure_ascii=False)

    def _argument(self, name: str, value: Any) -> Any:
        field = self.records._fields.get(name)
        default = self.named[name].default if name in self.named else None
        try:
            if value and field and (field.relational or field.type in RESOLVED):
                return self._like(field, value)
            if value and name.endswith("_id") and "xml" not in name and not isinstance(default, str):
                return _id(value)
            return FROM_TEXT[type(default)](value) if isinstance(value, str) and type(default) in FROM_TEXT else value
        except Invalid as error:
            raise Invalid(f"{name}: {error.message}") from None

    def _like(self, field: fields.Field, value: Any) -> Any:
        if not field.relational:
            return self.scalar(field, value)
        linked = self.links.model(field)
        if field.type == "many2one":
            return self.names.one(linked, value)
        return [self.names.one(linked, each) for each in (value if isinstance(value, list) else [value])]


def _id(value: Any) -> int:
    """Nothing tells which model such an argument is about, so no name can be looked up."""
    if id_ := as_id(int(value) if isinstance(value, str) and value.isdecimal() else value):
        return id_
    raise Invalid(f"It takes an id, not {quote(value)}. Search for the record first.")
