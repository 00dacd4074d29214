"""The figures of groups, as Odoo's pivot gives them.

One query gives them where it can. Otherwise the ORM gives finer groups, called parts, which are merged here.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product
from typing import Any, NamedTuple

from odoo import fields, models

from ... import compat
from ...gate import limits
from ...gate.access.copies import named_in
from ...gate.access.read_access import ReadAccess
from ...gate.access.search import NUMBERS
from ...gate.verdict import Refused
from ...util.field_kinds import is_amount
from . import indirect
from .columns import Column
from .links import names_of

COUNT = "__count"
MOST_PARTS = 100_000
TOTALLING_METHODS = ("read_group", "_read_group_select")

#: A group's values and figures by column, and its count.
Row = dict[Column | str, Any]
Order = Sequence[tuple[Column | str, str]]


class Conversion(NamedTuple):
    unit: models.BaseModel
    ratio: float


class Part(NamedTuple):
    #: By the ORM's spec.
    figures: dict[str, Any]
    #: By unit column: what its quantities are multiplied with.
    ratios: dict[Column, float]


def own_formula(model: models.BaseModel, measure: Column) -> list[fields.Field]:
    """The numbers that go into this measure, if the model has its own formula for it, such as a weighted average."""
    # A pivot asks only for a field's usual function, and a sum of amounts is a plain sum however it is fetched.
    if measure.how != compat.usual_function(measure.field) or (measure.how != "avg" and is_amount(measure.field)):
        return []
    named = named_in(model, TOTALLING_METHODS)
    numbers = [each for each in named if each.type in NUMBERS and each.name != "id"]
    return numbers if measure.field in numbers else []


@dataclass(frozen=True)
class Totals:
    access: ReadAccess
    model: models.BaseModel
    groups: Sequence[Column]
    measures: Sequence[Column]
    #: By measure, the group that tells its currency or its unit of measure.
    units: Mapping[Column, Column] = field(default_factory=dict)
    #: By such a group, and the id of a unit: what its quantities are converted to.
    conversions: Mapping[Column, Mapping[int, Conversion]] = field(default_factory=dict)

    def rows(self, domain: list[Any], order: Order = (), offset: int = 0, limit: int | None = None) -> list[Row]:
        own = [measure for measure in self.measures if own_formula(self.model, measure)]
        if own or self.conversions or any(group.is_indirect for group in self.groups):
            return self._sorted(self._merged(domain, own), order)[offset:][:limit]
        # PostgreSQL would put groups without a value at the top of a "largest first".
        terms = [f"{by if isinstance(by, str) else by.spec} {way} nulls last" for by, way in order]
        # Ties would otherwise come in any order, and paging could skip or repeat a group.
        clause = ", ".join([*terms, "id:min"]) if terms and self.groups else None
        specs = [measure.spec for measure in self.measures]
        found = self._query(
            domain, [group.spec for group in self.groups], specs, offset=offset, limit=limit, order=clause
        )
        columns = (*self.groups, *self.measures)
        return [{COUNT: each[COUNT], **{column: each[column.spec] for column in columns}} for each in found]

    def _query(self, domain: list[Any], groupby: list[str], specs: list[str], **page: Any) -> list[dict[str, Any]]:
        groupby, specs = list(dict.fromkeys(groupby)), list(dict.fromkeys([*specs, COUNT]))
        domain = [*domain, *compat.not_private(self.model, [*groupby, *specs])]
        found = self.model._read_group(domain, groupby, specs, **page)
        return [dict(zip((*groupby, *specs), values, strict=True)) for values in found]

    def _parts(self, domain: list[Any], groupby: list[str], own: Sequence[Column]) -> list[dict[str, Any]]:
        specs = [measure.spec for measure in self.measures] + (["id:array_agg"] if own else [])
        for measure in self.measures:
            if helper := {"avg": "count", "count_distinct": "array_agg"}.get(measure.how):
                specs.append(f"{measure.field.name}:{helper}")
        parts = self._query(domain, groupby, specs, limit=MOST_PARTS + 1)
        if len(parts) > MOST_PARTS:
            raise Refused("limit", f"This needs more than {MOST_PARTS} subtotals. Narrow it with a filter.")
        if compat.PIVOT_USES_READ_GROUP and any(part[COUNT] for part in parts):
            for measure in own:
                self._take_from_read_group(domain, list(dict.fromkeys(groupby)), measure, parts)
        return parts

    def _take_from_read_group(
        self, domain: list[Any], groupby: list[str], measure: Column, parts: list[dict[str, Any]]
    ) -> None:
        """It gives its groups as labels, so they are known by their first record, which only tags can share."""
        tags = [spec for spec in groupby if self.model._fields[spec.partition(":")[0]].type == "many2many"]
        found = self.model.read_group(domain, [measure.spec, "first_id:min(id)"], groupby, lazy=False)
        figures = {
            (row["first_id"], *(row[spec] and row[spec][0] for spec in tags)): row[measure.field.name] for row in found
        }
        for part in parts:
            part[measure.spec] = figures[(min(part["id:array_agg"]), *(part[spec].id for spec in tags))]

    def _merged(self, domain: list[Any], own: Sequence[Column]) -> list[Row]:
        parts = self._parts(domain, [group.source for group in self.groups], own)
        reached = {
            group: indirect.groups_of(self.access, group, (part[group.source].id for part in parts))
            for group in self.groups
            if group.is_indirect
        }
        merged: dict[tuple[Any, ...], list[Part]] = defaultdict(list)
        for part in parts:
            choices = (
                reached[group].get(part[group.source].id, [False]) if group in reached else [part[group.source]]
                for group in self.groups
            )
            for values in product(*choices):
                key, ratios = dict(zip(self.groups, values, strict=True)), {}
                for group, conversions in self.conversions.items():
                    if key[group] and key[group].id in conversions:
                        key[group], ratios[group] = conversions[key[group].id]
                merged[tuple(key.values())].append(Part(part, ratios))
        if own and sum(len(each) > 1 for each in merged.values()) > limits.ROWS:
            raise Refused("limit", f"{own[0].key} can be given for at most {limits.ROWS} such groups. Add a filter.")
        return [self._row(key, each, own) for key, each in merged.items()]

    def _row(self, key: tuple[Any, ...], parts: list[Part], own: Sequence[Column]) -> Row:
        row: Row = dict(zip(self.groups, key, strict=True))
        row.update({measure: self._combined(measure, parts) for measure in self.measures})
        if own:
            whole = parts[0].figures
            if len(parts) > 1:
                # Only the model knows how its own formula combines.
                ids = [id_ for part in parts for id_ in part.figures["id:array_agg"]]
                everything = Totals(self.access, self.model.with_context(active_test=False), (), own)
                (whole,) = everything._parts([("id", "in", ids)], [], own)
            row.update({measure: whole[measure.spec] for measure in own})
        return {**row, COUNT: sum(part.figures[COUNT] for part in parts)}

    def _combined(self, measure: Column, parts: list[Part]) -> Any:
        name = measure.field.name
        if measure.how == "count_distinct":
            return len({value for part in parts for value in part.figures[f"{name}:array_agg"]} - {None})
        parts = [part for part in parts if part.figures[measure.spec] is not False]
        if not parts:
            return False
        values = [part.figures[measure.spec] for part in parts]
        if unit := self.units.get(measure):
            values = [value * part.ratios.get(unit, 1) for value, part in zip(values, parts, strict=True)]
        if measure.how == "avg":
            counts = [part.figures[f"{name}:count"] for part in parts]
            return sum(value * count for value, count in zip(values, counts, strict=True)) / (sum(counts) or 1)
        return min(values) if measure.how == "min" else max(values) if measure.how == "max" else sum(values)

    def _sorted(self, rows: list[Row], order: Order) -> list[Row]:
        """As the ORM sorts groups, except that an order by a link goes by its name. Empty values come last."""
        for group in reversed(self.groups):
            rows = _sorted_by(rows, [_id_or_value(row[group]) for row in rows], "asc")
        for by, way in reversed(order):
            keys = [_id_or_value(row[by]) for row in rows]
            if isinstance(by, Column) and by in self.groups and by.field.relational:
                names = names_of(self.access.env[by.field.comodel_name].browse(filter(None, keys)))
                keys = [(names.get(id_) or "").casefold() or False for id_ in keys]
            rows = _sorted_by(rows, keys, way)
        return rows


def _id_or_value(value: Any) -> Any:
    return value.id if isinstance(value, models.BaseModel) else value


def _sorted_by(rows: list[Row], keys: list[Any], way: str) -> list[Row]:
    pairs = list(zip(keys, rows, strict=True))
    filled = [pair for pair in pairs if pair[0] is not False]
    # Properties with one label can be of several types.
    filled.sort(
        key=lambda pair: ("" if isinstance(pair[0], int | float) else type(pair[0]).__name__, pair[0]),
        reverse=way == "desc",
    )
    return [row for _key, row in filled] + [row for key, row in pairs if key is False]
