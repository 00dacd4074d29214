"""What to tell a caller who names a model or a field that does not exist. It names only what they may read."""

from typing import TYPE_CHECKING

from odoo import models

from ...util.field_kinds import TELLING_FIELDS
from ...util.suggest import FIELD_ALIASES, MODEL_ALIASES, did_you_mean, nearest

if TYPE_CHECKING:
    from .read_access import ReadAccess


def for_model(access: "ReadAccess", name: str) -> str:
    readable = [access.env[other] for other in access.env.registry if access.can_read(access.env[other])]
    labels = {model._name: (model._description or "", *MODEL_ALIASES.get(model._name, ())) for model in readable}
    usual = ", ".join(other for other in MODEL_ALIASES if other in labels)
    return did_you_mean(nearest(name, labels)) or (usual and f" The usual ones: {usual}.")


def for_field(access: "ReadAccess", model: models.BaseModel, name: str) -> str:
    labels = {
        field.name: (field.string, field._description_string(access.env), *FIELD_ALIASES.get(field.name, ()))
        for field in access.visible(model)
        # Any other can only be searched, and reads as empty.
        if field.store or field.compute
    }
    if near := nearest(name, labels):
        return did_you_mean(near)
    if owner := _owner(access, model, name):
        return f" {owner} has one. Did you mean that model?"
    usual = ", ".join(each for each in (model._rec_name, *TELLING_FIELDS) if each in labels)
    return (usual and f" Its usual fields: {usual}.") + " Call get_fields to see all its fields."


def _owner(access: "ReadAccess", model: models.BaseModel, name: str) -> str | None:
    """The model's own lines, if they have such a field, or else the first of the usual models that has."""
    for other in (access.env[each] for each in (f"{model._name}.line", *MODEL_ALIASES) if each in access.env):
        if name in other._fields and access.can_read(other) and not access.of_field(other, other._fields[name]).refusal:
            return str(other._name)
    return None
