"""What the chat needs to draw a result and to open it in Odoo. Only runs get it, and no model is sent it."""

from collections.abc import Mapping, Sequence
from typing import Any

from odoo import fields, models

from ...gate.access.read_access import ReadAccess
from ...gate.inputs.names import Names
from ...gate.policy.protected import USERS
from ...gate.tool import Result
from ...util.text import cut
from . import money, windows
from .columns import Column
from .links import names_of
from .totals import Order, Row, Totals

#: How many of a cell's linked records are named. The others are counted.
NAMED_LINKS = 5
NAME_CHARS = 100


def records(
    access: ReadAccess,
    model: models.BaseModel,
    shown: Sequence[fields.Field],
    rows: Sequence[Mapping[str, Any]],
    domain: Sequence[Any] | None = None,
    order: str | None = None,
    is_part: bool = False,
) -> Result:
    """`is_part` says that the call asked for only these of the records that match `domain`, as for a top ten."""
    if not access.context.origin.run_id:
        return {}
    these = windows.of_records(access, model, [("id", "in", [row["id"] for row in rows])], order, active_test=False)
    every = these if domain is None else windows.of_records(access, model, domain, order)
    display = {
        "model": model._name,
        "name_key": next((field.name for field in shown if field.name in ("display_name", model._rec_name)), None),
        "columns": [_record_column(access, model, field, shown, rows) for field in shown],
        **({"action": these, "action_all": every} if is_part else {"action": every}),
    }
    return {"display": display}


def groups(totals: Totals, domain: Sequence[Any], order: Order, part: Sequence[Row] = ()) -> Result:
    """`part` has the groups that were given, if the call asked for only some."""
    access, model = totals.access, totals.model
    if not access.context.origin.run_id:
        return {}
    every = windows.of_groups(access, model, domain, totals.groups, totals.measures, order)
    # A converted unit stands for several.
    narrower = windows.in_groups(access, [each for each in totals.groups if each not in totals.conversions], part)
    these = narrower and windows.of_groups(access, model, [*domain, *narrower], totals.groups, totals.measures, order)
    display = {
        "model": model._name,
        "columns": [
            _column(access, each.key, each.field) | ({"label": each.label, "type": "char"} if each.label else {})
            for each in totals.groups
        ],
        "measures": [
            _column(access, each.key, each.field, totals.units.get(each)) | {"function": each.how}
            for each in totals.measures
        ],
        **({"action": these, "action_all": every} if these else {"action": every}),
    }
    return {"display": display}


def _record_column(
    access: ReadAccess,
    model: models.BaseModel,
    field: fields.Field,
    shown: Sequence[fields.Field],
    rows: Sequence[Mapping[str, Any]],
) -> dict[str, Any]:
    currency = money.currency_field(access, model, field)
    column = _column(
        access, field.name, field, Column(currency.name, currency) if currency and currency in shown else None
    )
    if field.type in ("one2many", "many2many"):
        ids = {id_ for row in rows for id_ in (row.get(field.name) or ())[:NAMED_LINKS]}
        column["names"] = _names(access, access.env[field.comodel_name].browse(ids))
    return column


def _names(access: ReadAccess, linked: models.BaseModel) -> dict[str, str]:
    """By id, for those that both Odoo's rights and the policy show to the caller."""
    if not linked or not (linked._name == USERS or access.can_read(linked)):
        return {}
    return {str(id_): cut(name, NAME_CHARS) for id_, name in names_of(access.shown(linked)).items() if name}


def _column(access: ReadAccess, key: str, field: fields.Field, unit: Column | None = None) -> dict[str, Any]:
    """`unit` is the column that tells each value's currency or unit of measure."""
    column = {"key": key, "label": field._description_string(access.env), "type": field.type}
    if field.type in ("float", "monetary"):
        column |= _decimals(access, field, unit)
    if field.type == "selection":
        column["options"] = {str(value): str(label) for value, label in Names(access).options(field).items()}
    # No form of a user opens from here: AI shows only their name.
    if field.relational and access.can_read(access.env[field.comodel_name]):
        column["model"] = field.comodel_name
    return column | ({"unit": unit.key} if unit else {})


def _decimals(access: ReadAccess, field: fields.Field, unit: Column | None) -> dict[str, Any]:
    """Those of the field, or else of the currency. The browser decides where there is neither."""
    env = access.env
    if field.type == "float" and (declared := field.get_digits(env)):
        return {"decimals": declared[1]}
    if unit and unit.field.comodel_name == "res.currency":
        return {"decimals_by_unit": {str(each.id): each.decimal_places for each in env["res.currency"].search([])}}
    if unit and unit.field.comodel_name == "res.company":
        return {"decimals_by_unit": {str(each.id): each.currency_id.decimal_places for each in env.companies}}
    return {"decimals": env.company.currency_id.decimal_places} if field.type == "monetary" else {}
