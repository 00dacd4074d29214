"""Window actions that show in an ordinary view what a tool has found."""

from collections.abc import Sequence
from datetime import date, datetime, time, timezone
from typing import Any

from dateutil.relativedelta import relativedelta

from odoo import fields, models

from ... import compat
from ...gate.access.read_access import ReadAccess
from .columns import Column
from .totals import COUNT, Order, Row

#: Matches by name become ids for the browser. With more than this there is nothing to open.
MOST_IDS = 2_000
#: A window action has no order. `static/src/page/order_patch.js` takes it from this key of its context.
ORDER_KEY = "ai_gate_order"
PERIODS = {
    "day": relativedelta(days=1),
    "week": relativedelta(weeks=1),
    "month": relativedelta(months=1),
    "quarter": relativedelta(months=3),
    "year": relativedelta(years=1),
}

Action = dict[str, Any]


def client_domain(domain: Sequence[Any]) -> list[Any] | None:
    """The domain as plain JSON, or None if it has no such form."""
    plain: list[Any] = []
    for term in domain:
        if isinstance(term, str):
            plain.append(term)
            continue
        name, operator, value = term
        if operator in ("any", "not any"):
            value = client_domain(value)
        elif not isinstance(value, list | str | int | float):
            value = list(value)
        if value is None or (isinstance(value, list) and len(value) > MOST_IDS):
            return None
        plain.append([name, operator, value])
    return plain


def window(access: ReadAccess, model: models.BaseModel, views: Sequence[str], **values: Any) -> Action:
    action = {"type": "ir.actions.act_window", "name": access.model_label(model), "res_model": model._name}
    return {**action, "views": [[False, view] for view in views], **values}


def matching(
    access: ReadAccess, model: models.BaseModel, views: Sequence[str], domain: Sequence[Any], **context: Any
) -> Action | None:
    """None if the browser cannot be given the domain."""
    plain = client_domain(domain)
    # The user's default favorite would narrow the view further.
    context["search_disable_custom_filters"] = True
    return None if plain is None else window(access, model, views, domain=plain, context=context)


def of_records(
    access: ReadAccess, model: models.BaseModel, domain: Sequence[Any], order: str | None, **context: Any
) -> Action | None:
    """`order` is as the ORM takes it."""
    if order:
        terms = [term.split() for term in order.split(",")]
        order_by = [{"name": name, "asc": "desc" not in way} for name, *way in terms]
        context[ORDER_KEY] = {"model": model._name, "orderBy": order_by}
    return matching(access, model, ("list", "form"), domain, **context)


def of_groups(
    access: ReadAccess,
    model: models.BaseModel,
    domain: Sequence[Any],
    by: Sequence[Column],
    measures: Sequence[Column],
    order: Order,
) -> Action | None:
    # A pivot applies each field's own function, so any other opens as a grouped list.
    usual = [each for each in measures if each.how == compat.usual_function(each.field)]
    direct = [each for each in by if not each.is_indirect]
    views = ("pivot", "list", "form") if direct and len(usual) == len(measures) else ("list", "form")
    context: dict[str, Any] = {
        "group_by": [each.spec for each in direct],
        "pivot_measures": [*(each.field.name for each in usual), COUNT],
    }
    if order:
        # A list sorts by fields, and a pivot by one measure.
        sortable = [*usual, *(each for each in direct if each.field.type != "many2many")]
        order_by = [
            {"name": each.field.name, "asc": way == "asc"} for each in sortable if (way := dict(order).get(each))
        ]
        first, way = order[0]
        measure = first if isinstance(first, str) else first in usual and first.field.name
        context[ORDER_KEY] = {"model": model._name, "orderBy": order_by, "pivot": measure and f"{measure} {way}"}
    return matching(access, model, views, domain, **context)


def in_groups(access: ReadAccess, by: Sequence[Column], rows: Sequence[Row]) -> list[Any] | None:
    """The domain of the records in these groups. None if no domain is sure to match just those."""
    if not (by and rows) or any(each.label or (each.links and not row[each]) for each in by for row in rows):
        return None
    return compat.joined("|", [compat.joined("&", [_in_group(access, each, row[each]) for each in by]) for row in rows])


def _in_group(access: ReadAccess, column: Column, value: Any) -> list[Any]:
    if not isinstance(value, date):
        return [(column.path, "=", value.id if isinstance(value, models.BaseModel) else value)]
    first_day = date(value.year, value.month, value.day)
    start, end = (_start_of(access, column.field, day) for day in (first_day, first_day + PERIODS[column.how]))
    return ["&", (column.path, ">=", start), (column.path, "<", end)]


def _start_of(access: ReadAccess, field: fields.Field, day: date) -> str:
    if field.type == "date":
        return day.isoformat()
    midnight = datetime.combine(day, time.min, access.context.zone)
    return str(fields.Datetime.to_string(midnight.astimezone(timezone.utc)))
