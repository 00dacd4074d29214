"""The files on records. Attachments are closed to the record tools, and are reached only through their record."""

from typing import Any

from odoo import models

from ...gate import limits
from ...gate.access.read_access import ReadAccess, Visibility

#: The name under which `read` takes them as a field.
KEY = "attachments"
ATTACHMENT = "ir.attachment"
#: The fields that are shown, by their keys in a result.
SHOWN = {"name": "name", "type": "mimetype", "size": "file_size"}


def visibilities(access: ReadAccess, model: models.BaseModel) -> list[Visibility]:
    """Only an explicit deny hides them: on attachments, or on a field through which this model has them."""
    files = access.env[ATTACHMENT]
    links = (field for field in model._fields.values() if field.comodel_name == ATTACHMENT)
    return [access.of_model(files), *(access.by_policy(model, field) for field in links)]


def of_records(access: ReadAccess, records: models.BaseModel) -> dict[int, list[dict[str, Any]]]:
    """By the id of each record, newest first. The caller must be allowed to read the records."""
    for visibility in visibilities(access, records):
        access.require(visibility, records)
    files = access.env[ATTACHMENT]
    shown = {key: name for key, name in SHOWN.items() if not access.by_policy(files, files._fields[name]).rules}
    # One with `res_field` is the value of a binary field, which has rules of its own.
    domain = [("res_model", "=", records._name), ("res_id", "in", records.ids), ("res_field", "=", False)]
    found: dict[int, list[dict[str, Any]]] = {id_: [] for id_ in records.ids}
    for file in files.search_fetch([*domain, *access.limit(files)], ["res_id", *shown.values()], order="id desc"):
        found[file.res_id].append({"id": file.id, **{key: file[name] for key, name in shown.items()}})
    if any(len(own) > limits.ROWS for own in found.values()):
        access.note(f"{KEY} is cut to the newest {limits.ROWS}.")
    return {id_: own[: limits.ROWS] for id_, own in found.items()}
