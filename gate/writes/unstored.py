"""The values of asked fields, through the ORM: no row shows those that Odoo works out each time."""

from collections.abc import Iterable
from typing import Any

from odoo import api, fields, models
from odoo.exceptions import AccessError

from ..access.read_access import ReadAccess
from ..verdict import Operation
from .fingerprint import digest
from .request import WriteRequest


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


def forget(env: api.Environment, requests: Iterable[WriteRequest]) -> None:
    """Odoo keeps what is written to a field without a column in its cache, even when it stores it nowhere."""
    for request in requests:
        model = env[request.model]
        if names := [name for name in request.values if not model._fields[name].store]:
            model.invalidate_model(names)
            for parent in model._inherits:
                env[parent].invalidate_model([name for name in names if name in env[parent]._fields])


def read_asked(
    access: ReadAccess, requests: Iterable[WriteRequest], stored_too: bool = False
) -> dict[tuple[str, int, str], Any]:
    found = {}
    for request in requests:
        records = access.env[request.model].browse(request.ids)
        for name in request.values if request.operation is Operation.WRITE else ():
            field = records._fields[name]
            if not request.nested(name) and (stored_too or not (field.base_field.store or field.company_dependent)):
                found.update({(request.model, record.id, name): value_of(record, field) for record in records})
    return found
