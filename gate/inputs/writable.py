"""Which fields a call may set at all, whatever the policy says."""

from odoo import fields

from ..policy.protected import MAGIC_FIELDS


def on_create(field: fields.Field) -> bool:
    base = field.base_field
    if base.name in MAGIC_FIELDS or base.type == "properties_definition":
        return False
    return not (base.readonly and (base.compute or base.name == "state"))


def on_update(field: fields.Field) -> bool:
    return on_create(field) and not field.base_field.readonly
