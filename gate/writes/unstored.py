"""The values of asked fields, through the ORM: no row shows those that Odoo works out each time."""

from collections.abc import Iterable
from typing import Any

from odoo import api, fields, models
from odoo.exceptions import AccessError

from ..access.read_access import Reach
from ..verdict import Operation
from .change import Ask
from .fingerprint import digest


def value_of(record: models.BaseModel, field: fields.Field) -> Any:
    """As JSON, and except for files as `write` takes it."""
    try:
        value = record[field.name]
    except AccessError:
        return None
    if field.relational:
        return value.id if field.type == "many2one" else sorted(value.ids)
    if value and field.type == "binary":
        return digest(value)
    value = field.convert_to_write(value, record)
    return value if isinstance(value, bool | int | float | dict | None) else str(value)


def forget(env: api.Environment, asks: Iterable[Ask]) -> None:
    """Odoo keeps what is written to a field without a column in its cache, even when it stores it nowhere."""
    for ask in asks:
        model = env[ask.model]
        if names := [name for name in ask.values if not model._fields[name].store]:
            model.invalidate_model(names)
            for parent in model._inherits:
                env[parent].invalidate_model([name for name in names if name in env[parent]._fields])


def read_asked(reach: Reach, asks: Iterable[Ask], stored_too: bool = False) -> dict[tuple[str, int, str], Any]:
    found = {}
    for ask in asks:
        records = reach.env[ask.model].browse(ask.ids)
        for name in ask.values if ask.operation is Operation.WRITE else ():
            field = records._fields[name]
            if not ask.nested(name) and (stored_too or not (field.base_field.store or field.company_dependent)):
                found.update({(ask.model, record.id, name): value_of(record, field) for record in records})
    return found
