"""What the chat needs to draw a result and to open it in Odoo. Only runs get it, and no model is sent it."""

from collections.abc import Mapping, Sequence
from typing import Any

from odoo import fields, models

from ... import compat
from ...gate.access.read_access import ReadAccess
from ...gate.inputs.names import Names
from ...gate.tool import Result
from .columns import Column

#: Matches by name become ids for the browser. With more than this there is nothing to open.
MOST_IDS = 2_000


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


def window(access: ReadAccess, model: models.BaseModel, views: Sequence[str], **values: Any) -> dict[str, Any]:
    action = {"type": "ir.actions.act_window", "name": access.model_label(model), "res_model": model._name}
    return {**action, "views": [[False, view] for view in views], **values}


def _column(access: ReadAccess, key: str, field: fields.Field) -> dict[str, Any]:
    column = {"key": key, "label": field._description_string(access.env), "type": field.type}
    if field.type == "selection":
        column["options"] = {str(value): str(label) for value, label in Names(access).options(field).items()}
    # No form of a user opens from here: AI shows only their name.
    if field.relational and access.can_read(access.env[field.comodel_name]):
        column["model"] = field.comodel_name
    return column


def records(
    access: ReadAccess, model: models.BaseModel, shown: Sequence[fields.Field], domain: Sequence[Any], **context: Any
) -> Result:
    if not access.context.origin.run_id:
        return {}
    plain = client_domain(domain)
    display = {
        "model": model._name,
        "name_key": next((field.name for field in shown if field.name in ("display_name", model._rec_name)), None),
        "columns": [_column(access, field.name, field) for field in shown],
        "action": None if plain is None else window(access, model, ("list", "form"), domain=plain, context=context),
    }
    return {"display": display}


def groups(
    access: ReadAccess,
    model: models.BaseModel,
    domain: Sequence[Any],
    by: Sequence[Column],
    measures: Sequence[Column],
    units: Mapping[Column, Column],
) -> Result:
    """`units` gives, for each measure that has one, the column that tells its currency or its unit of measure."""
    if not access.context.origin.run_id:
        return {}
    plain = client_domain(domain)
    # A pivot applies each field's own function, so any other opens as a grouped list.
    sums = [each.field.name for each in measures if each.how == compat.usual_function(each.field)]
    direct = [each.spec for each in by if not each.is_indirect]
    context = {"group_by": direct, "pivot_measures": [*sums, "__count"]}
    views = ("pivot", "list", "form") if direct and len(sums) == len(measures) else ("list", "form")
    display = {
        "model": model._name,
        "columns": [
            _column(access, each.key, each.field) | ({"label": each.label, "type": "char"} if each.label else {})
            for each in by
        ],
        "measures": [
            {
                **_column(access, each.key, each.field),
                "function": each.how,
                "unit": units[each].key if each in units else None,
            }
            for each in measures
        ],
        "action": None if plain is None else window(access, model, views, domain=plain, context=context),
    }
    return {"display": display}
