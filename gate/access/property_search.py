"""A condition on a property, by its label.

It is written in SQL. The ORM's own takes an empty property for larger than any number, and loses it under `!=`.
"""

import json
from typing import Any

from odoo import fields, models
from odoo.tools import SQL

from ... import compat
from ...util.words import folded
from ..inputs import properties, scalars
from ..inputs.dates import Dates
from ..inputs.domain import LIKE, ORDERED
from ..inputs.names import Names
from ..inputs.properties import LINKS, NUMBERS, Properties, Property
from ..verdict import Invalid
from .read_access import ReadAccess

NEGATIONS = {"!=": "=", "not in": "in", "not like": "like", "not ilike": "ilike"}
EMPTY = ("", "false", "False", "null")
DATES = ("date", "datetime")


class PropertySearch:
    def __init__(self, access: ReadAccess, model: models.BaseModel, field: fields.Field) -> None:
        self.access = access
        self.model = model.with_context(active_test=False)
        self.field = field
        self.properties = Properties(access, model, field)
        self.dates = Dates(access)

    def domain(self, label: str, operator: str, values: list[Any]) -> list[Any]:
        """Several parents can each define a property with this label. The condition is on all of them."""
        negative, operator = operator in NEGATIONS, NEGATIONS.get(operator, operator)
        if operator not in ("=", "in", *ORDERED, *LIKE) or (operator not in ("=", "in") and len(values) != 1):
            raise Invalid(f"Compare the property {label} with =, !=, in, <, > or ilike, and give a list only to `in`.")
        called = self.properties.called(label)
        parts = [self._matching(called, operator, value) for value in values]
        matching = compat.joined("|", parts) if parts else [("id", "in", [])]
        return [("id", "not in", self.model._search(matching))] if negative else matching

    def _matching(self, called: list[tuple[Property, list[int]]], operator: str, value: Any) -> list[Any]:
        is_empty = value is None or value is False or value in EMPTY
        if all(prop.type == "boolean" for prop, _parents in called):
            is_empty, value = not scalars.to_boolean(value), True
        only_if_set = operator in ("=", "in") and (is_empty or value is True or value == "*")
        options = [label for prop, _parents in called for label in prop.options.values()]
        is_choice = all(prop.type in ("selection", "tags") for prop, _parents in called)
        if is_choice and not only_if_set and not any(_keys(prop, operator, value) for prop, _parents in called):
            raise properties.no_option(value, options)
        query = self.model._search([])
        column = self.model._field_to_sql(self.model._table, self.field.name, query)
        parent = self.model._field_to_sql(self.model._table, self.properties.parent_field.name, query)
        tests = []
        for prop, parents in called:
            held = SQL("(%s -> %s)", column, prop.name)
            test = self._is_set(prop, held) if only_if_set else self._test(prop, held, operator, value)
            # A record can keep values from a parent that it has left.
            tests.append(SQL("(%s IN %s AND %s)", parent, tuple(parents), test))
        query.add_where(SQL("(%s)", SQL(" OR ").join(tests)))
        return [("id", "not in" if only_if_set and is_empty else "in", query)]

    def _is_set(self, prop: Property, held: SQL) -> SQL:
        if prop.type in ("selection", "tags"):
            return _holds_any(held, list(prop.options))
        return SQL("""%s NOT IN ('false', 'null', '""', '[]')""", held)

    def _test(self, prop: Property, held: SQL, operator: str, value: Any) -> SQL:
        if operator in ORDERED and prop.type not in (*NUMBERS, *DATES):
            raise Invalid(f"The property {prop.label} cannot be compared with {operator}.")
        if prop.type in ("selection", "tags"):
            return _holds_any(held, _keys(prop, operator, value))
        if prop.type in LINKS:
            return _holds_any(held, self._ids(prop, operator, value))
        if operator in LIKE:
            pattern = str(value) if operator.startswith("=") else f"%{value}%"
            like = SQL("ILIKE") if operator.endswith("ilike") else SQL("LIKE")
            return SQL("jsonb_typeof(%s) = 'string' AND %s ->> 0 %s %s", held, held, like, pattern)
        if prop.type == "date" or (prop.type == "datetime" and not self.dates.is_moment(value)):
            start, end = self.dates.bounds(fields.Date if prop.type == "date" else fields.Datetime, value)
            bounds = {"<": [("<", start)], "<=": [("<", end)], ">": [(">=", end)], ">=": [(">=", start)]}
            within = [(">=", start), ("<", end)]
            return SQL(" AND ").join(_compared(held, *bound) for bound in bounds.get(operator, within))
        return _compared(held, operator if operator in ORDERED else "=", self.properties.scalar(prop, value))

    def _ids(self, prop: Property, operator: str, value: Any) -> list[int]:
        names, linked = Names(self.access), self.properties.linked(prop).with_context(active_test=False)
        if operator in LIKE:
            return list(linked.search([*names.domain(linked, operator, str(value)), *self.access.limit(linked)]).ids)
        return [names.one(linked, value)]


def _keys(prop: Property, operator: str, value: Any) -> list[str]:
    if operator in LIKE:
        return [key for key, label in prop.options.items() if folded(str(value).strip("%")) in folded(label)]
    return properties.option_keys(prop.options, value)


def _holds_any(held: SQL, values: list[Any]) -> SQL:
    """It is one of these, or is a list with one of them."""
    return SQL("%s @> ANY(%s::jsonb[])", held, [json.dumps(value) for value in values])


def _compared(held: SQL, operator: str, value: Any) -> SQL:
    comparisons = {"=": SQL("="), "<": SQL("<"), "<=": SQL("<="), ">": SQL(">"), ">=": SQL(">=")}
    kind = "string" if isinstance(value, str) else "number"
    return SQL("jsonb_typeof(%s) = %s AND %s %s %s::jsonb", held, kind, held, comparisons[operator], json.dumps(value))
