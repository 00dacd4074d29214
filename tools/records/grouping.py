"""`read_group`: counts, sums and averages."""

from dataclasses import replace
from datetime import date
from typing import Any

from odoo import _lt, fields, models

from ... import compat
from ...api import USERS, Arguments, Invalid, ReadAccess, Refused, Result, Tool, limits
from ...gate.access import per_company
from ...gate.access.search import NUMBERS, Domain, Search, in_column, order_terms
from ...gate.inputs import domain, schemas
from ...gate.inputs.properties import LISTS, Properties
from ...util.suggest import quote
from ..results import empty, misleading, money, panel, quantities
from ..results.archived import Archived
from ..results.columns import Column
from ..results.links import name_links
from ..results.rows import plain
from ..results.totals import COUNT, Order, Totals, own_formula
from .reading import is_count, row_limit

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
OVERLAP = "A record counts in each of its groups, so the groups add up to more than the whole."


def read_group(access: ReadAccess, arguments: Arguments) -> Result:
    return groups_of(access, arguments, row_limit(arguments))[1]


def groups_of(access: ReadAccess, arguments: Arguments, limit: int) -> tuple[Totals, Result]:
    model = access.model(arguments["model"])
    groups = [_group_by_path(access, model, key) for key in dict.fromkeys(arguments.get("groupby", ()))]
    asked = (key for key in dict.fromkeys(arguments.get("aggregates", ())) if not is_count(model, key))
    measures = [measure_column(access, model, key) for key in asked]
    totals = _split_by_currency(Totals(access, model, groups, measures))
    # A weighted average would give its weights away.
    weights = [access.field(model, each.name) for measure in measures for each in own_formula(model, measure)]
    builder = Search(access)
    tree = domain.parse(arguments.get("domain"), arguments.get("filters", ()))
    archived = Archived(access, model, tree, (group.first for group in groups))
    used = [column.first for column in (*totals.groups, *measures)]
    conditions = archived.widened(builder.domain(model, tree, [*used, *weights]))
    totals = _split_by_unit(totals, conditions)
    offset = min(arguments.get("offset", 0), limits.MAX_ID)
    order = _order(builder, totals, arguments.get("order", ""))
    found = totals.rows(conditions, order, offset, limit + 1)
    ranked = (by.field for by, _way in order if isinstance(by, Column) and by in _amounts(totals))
    money.warn_of_ranking(access, model, ranked, conditions)
    result = [
        {column.key: _group_value(access, column, row[column]) for column in totals.groups}
        | {measure.key: _measure_value(access, measure, row[measure]) for measure in measures}
        | {COUNT: row[COUNT]}
        for row in found[:limit]
    ]
    name_links(access.env, result, ((column.key, column.field) for column in totals.groups if column.field.relational))
    if not result and not groups and not offset:
        result = [{**{measure.key: _measure_value(access, measure, False) for measure in measures}, COUNT: 0}]
    _explain_groups(totals, groups, result)
    any_match = any(row[COUNT] for row in found)
    if any_match:
        misleading.explain(totals, tree, conditions)
    if not archived.explain(conditions) and not offset and not any_match:
        empty.explain(access, model, tree)
    paging = {key: value for key, value in {"offset": offset, "cut": len(found) > limit}.items() if value}
    part = found[:limit] if offset or (arguments.get("limit") and len(found) > limit) else ()
    return totals, {"groups": result, **paging, **panel.groups(totals, conditions, order, part)}


def _amounts(totals: Totals) -> list[Column]:
    return [measure for measure in totals.measures if not measure.how.startswith("count")]


def _split_by_currency(totals: Totals) -> Totals:
    splits = (
        (measure, money.splitting_field(totals.access, totals.model, measure.field)) for measure in _amounts(totals)
    )
    units = {measure: Column(field.name, field) for measure, field in splits if field}
    return replace(totals, groups=list(dict.fromkeys([*totals.groups, *units.values()])), units=units)


def _split_by_unit(totals: Totals, conditions: Domain) -> Totals:
    """Only where the matching records have several. Units that convert into one another stay in one group."""
    access, model = totals.access, totals.model
    plain_amounts = (each for each in _amounts(totals) if each not in totals.units and not own_formula(model, each))
    units = {each: unit for each in plain_amounts if (unit := quantities.unit_column(access, model, each.field))}
    for unit in dict.fromkeys(units.values()):
        own = {measure: unit for measure in units if units[measure] == unit}
        if unit in totals.groups:
            totals = replace(totals, units={**totals.units, **own})
        elif len(found := quantities.units_among(access, model, unit, [each.field for each in own], conditions)) > 1:
            conversions = quantities.conversions(access, found)
            totals = replace(
                totals,
                groups=[*totals.groups, unit],
                units={**totals.units, **own},
                conversions={**totals.conversions, **({unit: conversions} if conversions else {})},
            )
            for each in (each for each in found if each.id in conversions):
                access.note(f"Quantities in {each.name} are converted to {conversions[each.id].unit.name}.")
    return totals


def _explain_groups(totals: Totals, asked: list[Column], result: list[dict[str, Any]]) -> None:
    access = totals.access
    if any(group.field.type == "many2many" for group in asked):
        access.note(OVERLAP)
    for split in totals.groups[len(asked) :]:
        if len({str(row.get(split.key)) for row in result}) > 1:
            access.note(
                "The quantities are in several units, and are split by unit. Do not add them up."
                if split.field.comodel_name == quantities.UOM
                else "The amounts are in several currencies, and are split by currency. Do not add them up."
            )
    for column in (*asked, *totals.measures):
        for field in (*column.links, column.field):
            if field.base_field.company_dependent:
                per_company.note_company(access, field, "In groups and totals")


def _group_by_path(access: ReadAccess, model: models.BaseModel, key: str) -> Column:
    """A group by a field, by a linked record's field, or by a property."""
    links: list[fields.Field] = []
    rest = key.strip()
    while "." in rest.partition(":")[0]:
        name, _dot, rest = rest.partition(".")
        field = access.field(model, name)
        if field.type == "properties":
            if any(each.type in LISTS for each, _parents in Properties(access, model, field).called(rest)):
                access.note(OVERLAP)
            return Column(key, field, links=tuple(links), label=rest)
        if field.type != "many2one" or not in_column(field):
            raise Invalid(f"Cannot group through {name}: it is not a stored link to one record.")
        if len(links) >= limits.PATH_HOPS:
            raise Refused("limit", f"A group may cross at most {limits.PATH_HOPS} relations.")
        links.append(field)
        model = access.env[USERS] if field.comodel_name == USERS else access.model(field.comodel_name)
    return replace(group_column(access, model, rest), key=key, links=tuple(links))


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


def _order(builder: Search, totals: Totals, order: str) -> Order:
    terms: list[tuple[Column | str, str]] = []
    for name, way in order_terms(order):
        columns = (*totals.measures, *totals.groups)
        fitting = [each for each in columns if name in (each.key, each.path, f"{each.path}:{each.how}")]
        if is_count(totals.model, name):
            terms.append((COUNT, way))
            continue
        if not fitting:
            keys = ", ".join((*(column.key for column in (*totals.groups, *totals.measures)), COUNT))
            raise Invalid(f"Cannot order groups by {quote(name)}. Order by one of: {keys}.")
        column = fitting[0]
        if column in totals.groups and column.field.type == "many2one" and not column.links:
            builder.sortable(totals.model, column.field.name)
        terms.append((column, way))
    return terms


def _group_value(access: ReadAccess, column: Column, value: Any) -> Any:
    if isinstance(value, models.BaseModel):
        return value.id
    if column.label:
        return list(value) if isinstance(value, tuple) else value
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
    description=(
        'Count or total by group. groupby: ["user_id", "partner_id.city", "date:month"]. '
        'aggregates: ["amount_total:sum"].'
    ),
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
