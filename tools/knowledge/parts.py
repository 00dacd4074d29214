"""Which parts of a knowledge source a user may read. That is the source's own user, or whoever searches."""

from typing import Any

from odoo import fields, models
from odoo.tools import html2plaintext

from ...api import ReadAccess
from ...gate.access.read_access import VISIBLE
from ...util.text import storable
from ..documents.files import CONTENT_FIELDS
from ..results import attachments

#: A passage's `part` is one of these, or the name of a field.
MESSAGE, FILE, PAGE = "@message", "@file", "@page"
#: The kinds of source.
RECORDS, FILES, PAGES = "records", "files", "pages"


def of_records(access: ReadAccess, source: Any) -> dict[str, list[Any]]:
    """For each part: the domain of the records in which the policy shows it. Odoo's record rules come on top."""
    model = access.env.get(source.model_name)
    if model is None or not access.can_read(model):
        return {}
    named = (model._fields.get(name) for name in source.field_ids.mapped("name"))
    shown = (field for field in named if field and not access.of_field(model, field).refusal)
    parts = {field.name: access.limit(model, [field]) for field in shown}
    if source.with_chatter and _shows_chatter(access, model):
        parts[MESSAGE] = access.limit(model)
    if source.with_attachments and shows_files(access, model):
        parts[FILE] = access.limit(model)
    return parts


def shows_files(access: ReadAccess, model: models.BaseModel | None = None) -> bool:
    """A deny for only some companies hides them all, here and for the chatter."""
    files = access.env[attachments.ATTACHMENT]
    own = [access.by_policy(files, field) for field in (None, *map(files._fields.get, ("name", *CONTENT_FIELDS)))]
    return all(each == VISIBLE for each in (*own, *(() if model is None else attachments.visibilities(access, model))))


def _shows_chatter(access: ReadAccess, model: models.BaseModel) -> bool:
    messages = access.env["mail.message"]
    denials = (
        access.of_model(messages),
        access.by_policy(messages, messages._fields["body"]),
        access.by_policy(model, model._fields["message_ids"]),
    )
    return all(each == VISIBLE for each in denials)


def text_of(record: models.BaseModel, field: fields.Field) -> str:
    value = record[field.name] or ""
    return storable(html2plaintext(value) if value and field.type == "html" else value)
