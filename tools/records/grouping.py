"""`read_group`: counts, sums and averages."""

from dataclasses import dataclass
from datetime import date
from typing import Any

from odoo import _lt, fields, models

from ... import compat
from ...api import Arguments, Invalid, ReadAccess, Result, Tool, limits
from ...gate.access.search import NUMBERS, Search, in_column, order_terms
from ...gate.inputs import domain, schemas
from ...util.suggest import quote
from ..results import empty, money, panel
from ..results.links import name_links
from ..results.rows import plain
from .reading import is_count, row_limit

COUNT = "__count"
DATES = ("date", "datetime")
PERIODS = ("day", "week", "month", "quarter", "year")
#: The field types that each function takes. None: any.
FUNCTIONS = {
    "sum": NUMBERS,
    "avg": NUMBERS,
    "min": NUMBERS + DATES,
    "max": NUMBERS + DATES,
    "count": None,
    "count_distinct": None,
}
FUNCTION_SYNONYMS = {"average": "avg", "mean": "avg", "total": "sum"}
MOST_LEVELS = 4


@dataclass(frozen=True)
class Column:
    #: As the caller wrote it, and as the result is keyed.
    key: str
    field: fields.Field
    #: A period for a group, a function for a measure.
    how: str = ""

    @property
    def spec(self) -> str:
        return f"{self.field.name}:{self.how}" if self.how else str(self.field.name)


def read_group(access: ReadAccess, arguments: Arguments) -> Result:
    model = access.model(arguments["model"])
    groups = [group_column(access, model, key) for key in dict.fromkeys(arguments.get("groupby", ()))]
    asked = (key for key in dict.fromkeys(arguments.get("aggregates", ())) if not is_count(model, key))
    measures = [measure_column(access, model, key) for key in asked]
    amounts = [measure for measure in measures if not measure.how.startswith("count")]
    splits = ((measure.key, money.splitting_field(access, model, measure.field)) for measure in amounts)
    units = {key: Column(field.name, field) for key, field in splits if field}
    currencies = [column for column in dict.fromkeys(units.values()) if column not in groups]
    columns = [*groups, *currencies]
    builder = Search(access)
    tree = domain.parse(arguments.get("domain"), arguments.get("filters", ()))
    conditions = builder.domain(model, tree, [column.field for column in (*columns, *measures)])
    limit, offset = row_limit(arguments), min(arguments.get("offset", 0), limits.MAX_ID)
    order = _order(builder, model, arguments.get("order", ""), columns, measures)
    group_specs = list(dict.fromkeys(column.spec for column in columns))
    measure_specs = [*dict.fromkeys(measure.spec for measure in measures), COUNT]
    found = model._read_group(conditions, group_specs, measure_specs, offset=offset, limit=limit + 1, order=order)
    money.warn_of_ranking(access, model, (each.field for each in amounts if each.spec in (order or "")), conditions)
    if not offset and not any(values[-1] for values in found):
        empty.explain(access, model, tree)
    if any(group.field.type == "many2many" for group in groups):
        access.note("A record counts in each of its groups, so the groups add up to more than the whole.")
    result = []
    for values in found[:limit]:
        by_spec = dict(zip((*group_specs, *measure_specs), values, strict=True))
        row = {column.key: _group_value(access, column, by_spec[column.spec]) for column in columns}
        row |= {measure.key: _measure_value(access, measure, by_spec[measure.spec]) for measure in measures}
        result.append({**row, COUNT: by_spec[COUNT]})
    name_links(access.env, result, ((column.key, column.field) for column in columns if column.field.relational))
    if not result and not groups and not offset:
        result = [{**{measure.key: _measure_value(access, measure, False) for measure in measures}, COUNT: 0}]
    if any(len({str(row.get(column.key)) for row in result}) > 1 for column in currencies):
        access.note("The amounts are in several currencies, and are split by currency. Do not add them up.")
    paging = {key: value for key, value in {"offset": offset, "cut": len(found) > limit}.items() if value}
    by, measured = ([(column.key, column.field, column.spec) for column in each] for each in (columns, measures))
    shown = panel.groups(access, model, conditions, by, measured, {key: column.key for key, column in units.items()})
    return {"groups": result, **paging, **shown}


def group_column(access: ReadAccess, model: models.BaseModel, key: str) -> Column:
    name, _colon, period = key.strip().partition(":")
    field = access.field(model, name)
    if not in_column(field) and not (field.type == "many2many" and field.base_field.store):
        raise Invalid(f"Cannot group by {name}: it is not a stored value.")
    if field.type in DATES:
        if period and period not in PERIODS:
            raise Invalid(f"Cannot group by {quote(key)}. A date's periods are: {', '.join(PERIODS)}.")
        return Column(key, field, period or "month")
    if period:
        raise Invalid(f"Cannot group by {quote(key)}: only dates have periods. Measures go in `aggregates`.")
    return Column(key, field)


def measure_column(access: ReadAccess, model: models.BaseModel, key: str) -> Column:
    name, _colon, function = key.strip().partition(":")
    if name.endswith(")"):
        function, _bracket, name = name[:-1].partition("(")
    field = access.field(model, name)
    if not function:
        function = compat.usual_function(field) or "sum"
        access.note(f"{name} is given as {name}:{function}.")
    function = FUNCTION_SYNONYMS.get(function.lower(), function.lower())
    if function not in FUNCTIONS:
        raise Invalid(f"Unknown function in {quote(key)}. Use one of: {', '.join(FUNCTIONS)}.")
    types = FUNCTIONS[function]
    if not in_column(field) or (types and field.type not in types):
        numbers = (other for other in access.visible(model) if other.type in NUMBERS and in_column(other))
        working = [COUNT, *(f"{other.name}:sum" for other in numbers if other.name not in ("id", "sequence", "color"))]
        raise Invalid(f"Cannot compute {quote(key)}. Measures that work on {model._name}: {', '.join(working)}.")
    return Column(key, field, function)


def _order(
    builder: Search, model: models.BaseModel, order: str, groups: list[Column], measures: list[Column]
) -> str | None:
    clauses = []
    for name, way in order_terms(order):
        fitting = [column for column in (*measures, *groups) if name in (column.key, column.spec, column.field.name)]
        if is_count(model, name):
            clauses.append(f"{COUNT} {way}")
            continue
        if not fitting:
            keys = ", ".join((*(column.key for column in (*groups, *measures)), COUNT))
            raise Invalid(f"Cannot order groups by {quote(name)}. Order by one of: {keys}.")
        column = fitting[0]
        if column in groups and column.field.type == "many2one":
            builder.sortable(model, column.field.name)
        # PostgreSQL would put groups without a value at the top of a "largest first".
        clauses.append(f"{column.spec} {way} nulls last")
    # Ties would otherwise come in any order, and paging could skip or repeat a group.
    return ", ".join([*clauses, "id:min"]) if clauses and groups else None


def _group_value(access: ReadAccess, column: Column, value: Any) -> Any:
    if isinstance(value, models.BaseModel):
        return value.id
    if isinstance(value, date):
        # Times are already in the user's zone here.
        day = date(value.year, value.month, value.day).isoformat()
        quarter = f"{value.year}-Q{(value.month + 2) // 3}"
        return {"year": day[:4], "quarter": quarter, "month": day[:7]}.get(column.how, day)
    return plain(access, column.field, value) if value else False if value is None else value


def _measure_value(access: ReadAccess, measure: Column, value: Any) -> Any:
    if measure.how.startswith("count"):
        return value or 0
    if value is None or value is False:
        return 0 if measure.how == "sum" else False
    return round(value, 6) if measure.field.type in NUMBERS else plain(access, measure.field, value)


READ_GROUP = Tool(
    name="read_group",
    label=_lt("Group and total"),
    description='Count or total by group. groupby: ["user_id", "date:month"]. aggregates: ["amount_total:sum"].',
    schema=schemas.arguments(
        {"model": schemas.MODEL},
        {
            "filters": schemas.FILTERS,
            "domain": schemas.DOMAIN,
            "groupby": {**schemas.NAMES, "maxItems": MOST_LEVELS},
            "aggregates": schemas.NAMES,
            "order": schemas.ORDER,
            "limit": schemas.COUNT,
            "offset": schemas.COUNT,
        },
    ),
    capabilities=("read",),
    handler=read_group,
    tags=("read", "report"),
)
