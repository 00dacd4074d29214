"""Which files a caller may use: their own, and those on a record that they may read."""

from odoo import models

from ... import compat
from ...api import Failed, ReadAccess, Result, translator
from ...documents.file import BadFile, File, check_size
from ..results import attachments
from . import reports

ATTACHMENT = attachments.ATTACHMENT
CONVERSATION = "ai.conversation"
#: The addon's models that hold files. Their record rules keep each row, and so its files, to its owner.
HOLDERS = (CONVERSATION, "ai.run.entry", "ai.email")
#: A rule that denies reading one of these fields of attachments hides their content.
CONTENT_FIELDS = ("raw", "datas", "db_datas", "index_content")


def find(access: ReadAccess, id_: int) -> models.BaseModel:
    """Raises unless both Odoo's rights and the policy let the caller read this attachment."""
    files = access.env[ATTACHMENT]
    attachment = files.search([("id", "=", id_), ("res_field", "!=", "?")])
    holder = attachment.res_model if attachment.res_id else None
    # Odoo shows a public file to everyone, and one on no record to Settings users too.
    is_own = attachment.create_uid.id == access.env.uid if attachment and not holder else False
    if not is_own and holder not in access.env:
        raise Failed("not_found", f"The attachment {id_} does not exist, or you may not see it.")
    for field in (None, *(files._fields[name] for name in CONTENT_FIELDS)):
        access.require(access.by_policy(files, field), attachment)
    if holder and holder not in HOLDERS:
        _check_record(access, attachment)
    return attachment


def _check_record(access: ReadAccess, attachment: models.BaseModel) -> None:
    model = access.model(attachment.res_model)
    used = [access.field(model, attachment.res_field)] if attachment.res_field else []
    record = access.records(model, [attachment.res_id], used)
    for visibility in attachments.visibilities(access, model):
        access.require(visibility, record)
    reports.check_stored(access, record, attachment.name)


def opened(attachment: models.BaseModel) -> File:
    _ = translator(attachment.env)
    if attachment.type == "url":
        raise BadFile(_("“%s” is a link, and not a file.", attachment.name))
    check_size(attachment.env, attachment.name, attachment.file_size)
    return File(attachment.env, attachment.name, attachment.with_context(bin_size=False).raw or b"")


def attach(record: models.BaseModel, file: File) -> models.BaseModel:
    """Put a copy on the record. It is not posted as a message, which would have Odoo fill in a bill from it."""
    compat.check_access(record, "write")
    values = {"name": file.name, "raw": file.data, "res_model": record._name, "res_id": record.id}
    return record.env[ATTACHMENT].with_context(image_no_postprocess=True).create(values)


def hand_over(access: ReadAccess, name: str, data: bytes, mimetype: str) -> Result:
    """Keep a file that a tool has made for the caller. It goes with the transcript of the run, if there is one."""
    run = access.env["ai.run"].browse(access.context.origin.run_id)
    holder = access.env[CONVERSATION]
    if run:
        holder = run.conversation_id or access.env["ai.run.entry"].search([("run_id", "=", run.id)], limit=1)
    attachment = store(holder, File(access.env, name, data), mimetype)
    return {"attachment_id": attachment.id, "name": attachment.name, "url": url(attachment.id)}


def store(holder: models.BaseModel, file: File, mimetype: str | None = None) -> models.BaseModel:
    """`holder` is a row of one of the `HOLDERS` that the caller may read, or none."""
    values = {"name": file.name, "raw": file.data, "mimetype": mimetype, "res_model": holder._name, "res_id": holder.id}
    # sudo: Odoo would ask for write access to the holder, which nobody has. It is the caller's own, as the file is.
    return holder.env[ATTACHMENT].sudo().with_context(image_no_postprocess=True).create(values).with_env(holder.env)


def url(attachment_id: int) -> str:
    return f"/web/content/{attachment_id}?download=true"
