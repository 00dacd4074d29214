"""A number given as a change to the one that a record holds: {"percent": 4} or {"add": -2}."""

from typing import Any

from odoo import fields, models

from ... import compat
from ...util.suggest import quote
from ..access.per_company import follows_company
from ..access.read_access import ReadAccess, companies_of
from ..verdict import Invalid
from . import scalars

TYPES = ("integer", "float", "monetary")
FORMS = 'Give the new number, or {"add": 4} or {"percent": 4} to change the present one.'


def is_relative(value: Any) -> bool:
    """A text such as "+4" could be either, so it counts here, and is then refused."""
    return isinstance(value, dict) or (isinstance(value, str) and value.strip().startswith("+"))


def applied(access: ReadAccess, records: models.BaseModel, field: fields.Field, value: Any) -> float:
    """The new number, rounded as the field rounds."""
    if not isinstance(value, dict) or set(value) not in ({"add"}, {"percent"}):
        raise Invalid(f"{quote(value)} is not a number. {FORMS}")
    if len(records) != 1:
        raise Invalid("A relative change needs one record that exists. Give the number itself.")
    # The result tells what the number was.
    access.require(access.of_field(records, field), records)
    record = records.with_company(companies_of(records)[records.id]) if follows_company(records, field) else records
    ((form, amount),) = value.items()
    old, change = record[field.name], scalars.to_number(amount)
    new = old + change if form == "add" else old * (1 + change / 100)
    return round(new) if field.type == "integer" else compat.rounded(field, record, round(new, 10))
