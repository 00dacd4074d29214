"""Paths such as `move_id.move_type`, for what a tool looks at without being asked to."""

from odoo import fields, models

from .copies import steps
from .read_access import VISIBLE, ReadAccess


def declared(model: models.BaseModel, path: str) -> list[fields.Field]:
    """The fields along the path. Empty if this database has no such path."""
    found = list(steps(model, path))
    return found if len(found) == len(path.split(".")) else []


def is_open(access: ReadAccess, path: list[fields.Field]) -> bool:
    """Whether the caller may read all of it, in every company. If not, even a note about it would tell too much."""
    owners = [access.env[field.model_name] for field in path]
    return (
        bool(path)
        and all(access.can_read(owner) and access.of_model(owner) == VISIBLE for owner in owners[1:])
        and all(map(access.sees_whole, owners, path))
    )
