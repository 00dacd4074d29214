"""What the chat needs to draw a result and to open it in Odoo. Only runs get it, and no model is sent it."""

from collections.abc import Sequence
from typing import Any

from odoo import fields, models

from ... import compat
from ...gate.access.read_access import ReadAccess
from ...gate.inputs.names import Names
from ...gate.tool import Result

#: A column of a grouped result: its key there, its field, and how Odoo spells it.
Column = tuple[str, fields.Field, str]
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
    units: dict[str, str],
) -> Result:
    """`units` gives, for each measure that is money, the key of the column that tells its currency."""
    if not access.context.origin.run_id:
        return {}
    plain = client_domain(domain)
    # A pivot applies each field's own function, so any other opens as a grouped list.
    sums = [field.name for _key, field, spec in measures if spec == f"{field.name}:{compat.usual_function(field)}"]
    context = {"group_by": [spec for _key, _field, spec in by], "pivot_measures": [*sums, "__count"]}
    views = ("pivot", "list", "form") if by and len(sums) == len(measures) else ("list", "form")
    display = {
        "model": model._name,
        "columns": [_column(access, key, field) for key, field, _spec in by],
        "measures": [
            {**_column(access, key, field), "function": spec.partition(":")[2], "unit": units.get(key)}
            for key, field, spec in measures
        ],
        "action": None if plain is None else window(access, model, views, domain=plain, context=context),
    }
    return {"display": display}
