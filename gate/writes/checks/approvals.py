"""A document that is locked for approval locks its lines too.

Such a lock sits in the document's `write`. The form saves lines through that, but a tool can name a line by itself.
"""

from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from typing import Any

from odoo import fields, models
from odoo.exceptions import AccessError

from ...policy.protected import Protection
from ..sandbox.sandbox import Sandbox, SandboxEscape


def check_documents(lines: models.BaseModel, protection: Protection, rows: Collection[Mapping[str, Any]] = ()) -> None:
    """Raises what Odoo would if the lines were saved with their documents. The values in `rows` may name more."""
    for mixin, reviews in protection.approval_mixins:
        for link, holder in _links(lines, mixin) if mixin in lines.pool else ():
            # sudo: only which documents these are, and whether they have reviews. The write has the user's rights.
            own = lines.sudo().exists()[link.name]
            named = own.browse(row[link.name] for row in rows if row.get(link.name))
            if documents := (own | named).filtered(reviews).with_env(lines.env):
                # Whether the user may change a line is for the line's own access rights to say.
                with suppress(AccessError, SandboxEscape), Sandbox(lines.env):
                    documents.write({holder.name: []})


def _links(lines: models.BaseModel, mixin: str) -> Iterator[tuple[fields.Field, fields.Field]]:
    """Each link to a document that owns the lines and has the mixin, with the field that holds the lines there."""
    for link in lines._fields.values():
        if link.type == "many2one" and link.ondelete == "cascade":
            holders = [each for each in lines.pool.field_inverses.get(link, ()) if each.model_name == link.comodel_name]
            if holders and isinstance(lines.env[link.comodel_name], lines.pool[mixin]):
                # An invoice holds its lines twice. The field that has no filter stands for them all.
                yield link, min(holders, key=lambda each: bool(each.domain))
