"""Odoo's error messages quote values, without asking who reads them."""

from collections.abc import Iterator
from typing import Any

from odoo import models

from ...access.read_access import ReadAccess
from ..request import WriteRequest
from ..sandbox import tables

#: Shorter values would match ordinary words and numbers.
SHORTEST = 3


def redacted(access: ReadAccess, request: WriteRequest, message: str) -> str:
    """The message without the denied values of the records that the write is about, and of those they link to."""
    if not access.context.policy.hides_anything:
        return message
    secrets: set[str] = set()
    for each in request.walk():
        model = access.env[each.model]
        rows = [*tables.read_rows(model, each.ids).values()]
        secrets.update(_denied(access, model, rows))
        for field in model._fields.values():
            if field.type == "many2one" and (linked := access.env[field.comodel_name])._auto:
                ids = {id_ for row in (*rows, each.values) if type(id_ := row.get(field.name)) is int}
                if ids and linked._name in access.context.policy.index:
                    secrets.update(_denied(access, linked, [*tables.read_rows(linked, ids).values()]))
    for secret in sorted(secrets, key=len, reverse=True):
        message = message.replace(secret, "(hidden)")
    return message


def _denied(access: ReadAccess, model: models.BaseModel, rows: list[dict[str, Any]]) -> Iterator[str]:
    for row in rows:
        for name, value in row.items():
            field = model._fields.get(name)
            if field and value and not field.relational and access.context.policy.read_denials(model._name, name):
                texts = (
                    " ".join(str(each).split()) for each in (value.values() if isinstance(value, dict) else [value])
                )
                yield from (text for text in texts if len(text) >= SHORTEST)
