"""A ranked passage as a result. Its origin is read once more as the caller, since the index may be minutes behind."""

from contextlib import suppress
from typing import Any

from odoo import models

from ...api import ReadAccess, Result
from ...gate.verdict import Denial
from ..documents import files
from ..records.history import is_from_outside
from . import parts

OUTDATED = "Some texts have changed since they were indexed, and are left out for a few minutes."


def cited(access: ReadAccess, passage: Any, best: Any) -> Result | None:
    """None if the caller may not read it after all, or it no longer stands there. `best` are likely to follow."""
    with suppress(Denial):
        origin = _origin(access, passage, [each.res_id for each in best if each.source_id == passage.source_id])
        if origin:
            return {"text": passage.text, **origin}
        access.note(OUTDATED)
    return None


def _origin(access: ReadAccess, passage: Any, prefetch: list[int]) -> Result | None:
    document = passage.document_id
    if passage.part == parts.PAGE:
        access.findings.tainted = True
        return {"title": passage.title, "model": False, "id": False, "url": document.key}
    if document.source_id.kind == parts.FILES:
        file = _unchanged(access, access.env[files.ATTACHMENT].search([("id", "=", int(document.key))]), document)
        return file and {**file, "model": files.ATTACHMENT, "id": int(document.key)}
    record = access.records(access.env[document.source_id.model_name], [passage.res_id]).with_prefetch(prefetch)
    about = {"title": record.display_name, "model": record._name, "id": record.id}
    if passage.part == parts.FILE:
        file = _unchanged(access, files.find(access, int(document.key)), document)
        return file and {**about, **file, "on": about["title"], "attachment_id": int(document.key)}
    if passage.part == parts.MESSAGE:
        message = _message(access, record, int(document.key))
        if not (message and passage.text in parts.text_of(message, message._fields["body"])):
            return None
        access.findings.tainted |= is_from_outside(message)
        return {**about, "written_on": str(message.date.date())}
    is_there = passage.text in parts.text_of(record.with_context(lang=passage.lang), record._fields[passage.part])
    return {**about, "field": passage.part} if is_there else None


def _unchanged(access: ReadAccess, file: models.BaseModel, document: Any) -> Result | None:
    if not (file and document.stamp.endswith(file.checksum or "")):
        return None
    access.findings.tainted = True
    return {"title": file.name, "url": files.url(file.id)}


def _message(access: ReadAccess, record: models.BaseModel, id_: int) -> models.BaseModel:
    return access.env["mail.message"].search(
        [("id", "=", id_), ("model", "=", record._name), ("res_id", "=", record.id)]
    )
