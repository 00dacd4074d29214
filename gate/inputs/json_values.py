"""The values of JSON fields and of properties."""

import json
from typing import Any

from odoo import fields, models

from ...util.suggest import quote
from ...util.text import cut
from .. import limits
from ..access.read_access import ReadAccess
from ..verdict import Invalid
from . import distributions
from .arguments import decode
from .properties import Properties

TYPES = ("json", "properties")


def as_text(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, default=str)


def to_orm(
    access: ReadAccess, records: models.BaseModel, field: fields.Field, value: Any, given: dict[str, Any]
) -> Any:
    """`records` is one record, or none for a create. `given` has the write's other values, as the ORM takes them."""
    if field.type == "properties":
        return _properties(access, records, field, value, given)
    held: Any = records[field.name] if records and access.sees(records, field) else False
    if held and isinstance(value, str) and value in (held, cut(as_text(held), limits.TEXT_CHARS)):
        return held
    value = _decoded(value)
    linked = distributions.linked_model(access, field)
    if linked is None or not value:
        return value or False
    if not isinstance(value, dict):
        raise Invalid(f'Expected percentages by name, such as {{"Marketing": 100}}, not {quote(value)}.')
    return distributions.to_orm(access, linked, value, held or {})


def _properties(
    access: ReadAccess, record: models.BaseModel, field: fields.Field, value: Any, given: dict[str, Any]
) -> dict[str, Any] | bool:
    if record:
        # The other properties are kept, and would show in the preview.
        access.require(access.of_field(record, field), record)
    value = _decoded(value)
    if value is None or value is False:
        return False
    if not isinstance(value, dict):
        raise Invalid(f'Expected values by label, such as {{"Colour": "Red"}}, not {quote(value)}.')
    return (Properties(access, record, field).to_orm(record, value, given) if value or record else False) or False


def _decoded(value: Any) -> Any:
    """Language models often send an object as its text."""
    return decode(value, "The value") if isinstance(value, str) and value.lstrip()[:1] in ("{", "[") else value
