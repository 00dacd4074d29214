"""The values of JSON fields and of properties."""

from typing import Any

from odoo import fields, models

from ...util.suggest import quote
from ..access.read_access import ReadAccess
from ..verdict import Invalid

TYPES = ("json", "properties")


def to_orm(
    access: ReadAccess, records: models.BaseModel, field: fields.Field, value: Any, given: dict[str, Any]
) -> Any:
    """`records` is one record, or none for a create. `given` has the write's other values, as the ORM takes them."""
    if isinstance(value, list):
        raise Invalid(f"Expected an object, not {quote(value)}.")
    return value or False
