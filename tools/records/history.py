"""`read_chatter`: a record's messages, tracked changes, open activities and files."""

from typing import Any

from odoo import _lt, models
from odoo.tools import html2plaintext

from ...api import Arguments, Invalid, ReadAccess, Refused, Result, Tool, limits
from ...gate.inputs import scalars, schemas
from ...util.text import cut
from ..results import attachments, windows
from ..results.rows import rows

DEFAULT_MESSAGES = 20
ACTIVITY_FIELDS = ("activity_type_id", "summary", "date_deadline", "user_id", "note")
#: Written by people. The rest is Odoo's own, and may quote any field.
WRITTEN = ("comment", "email", "email_outgoing")


def read_chatter(access: ReadAccess, arguments: Arguments) -> Result:
    model = access.model(arguments["model"])
    if "message_follower_ids" not in model._fields:
        raise Invalid(f"{model._name} records have no chatter.")
    record = access.records(model, [arguments["id"]])
    # Messages are closed to the record tools, so only an explicit deny keeps them from this one.
    messages = access.env["mail.message"]
    for denials in (access.of_model(messages), access.by_policy(model, model._fields["message_ids"])):
        access.require(denials, record)
    domain = [("model", "=", model._name), ("res_id", "=", record.id), ("message_type", "!=", "user_notification")]
    limit = min(arguments.get("limit") or DEFAULT_MESSAGES, limits.ROWS)
    offset = min(arguments.get("offset", 0), limits.MAX_ID)
    found = messages.search(domain, order="id desc")
    result = {
        "record": [record.id, record.display_name],
        "messages": [_message(access, record, message) for message in found[offset : offset + limit]],
        "total": len(found),
        **({"offset": offset} if offset else {}),
        "activities": _activities(access, record),
        attachments.KEY: _attachments(access, record),
    }
    shown = {"display": {"action": windows.window(access, model, ["form"], res_id=record.id)}}
    return result | (shown if access.context.origin.run_id else {})


def _message(access: ReadAccess, record: models.BaseModel, message: models.BaseModel) -> dict[str, Any]:
    written = message.message_type in WRITTEN
    (author,) = (row["author_id"] for row in message.read(["author_id"]))
    body = html2plaintext(message.body or "")
    access.findings.tainted |= is_from_outside(message)
    if access.by_policy(message, message._fields["body"]).rules or (
        not written and access.context.policy.hides_anything
    ):
        body = "(withheld by the AI policy)" if body else ""
    if len(body) > limits.TEXT_CHARS:
        access.note("A long message is cut. The user can read all of it on the record.")
    described = {
        "date": scalars.shown(message.date, access.context.zone) if message.date else False,
        "author": author[1] if author else False,
        "kind": "automatic"
        if not written
        else "note"
        if message.is_internal or message.subtype_id.internal
        else "message",
        "body": cut(body, limits.TEXT_CHARS),
        "changes": _changes(access, record, message),
    }
    return {key: value for key, value in described.items() if value}


def is_from_outside(message: models.BaseModel) -> bool:
    """Any incoming e-mail is, since its sender can be forged."""
    # sudo: only whether the author of a message that the user may read is a colleague.
    author = message.sudo().author_id.with_context(active_test=False)
    is_colleague = any(not user.share for user in author.user_ids)
    return message.message_type == "email" or bool(message.body and not is_colleague)


def _changes(access: ReadAccess, record: models.BaseModel, message: models.BaseModel) -> list[dict[str, Any]]:
    changes = []
    # sudo: as Odoo's chatter does, for a message that the user may read. Each field is checked against their rights.
    for tracking in message.sudo().tracking_value_ids:
        field = record._fields.get(tracking.field_id.name)
        if field and tracking.field_id.model == record._name and access.sees(record, field):
            old, new = (tracking._format_display_value(field.type, new=new)[0] for new in (False, True))
            changes.append({"field": field.name, "old": old, "new": new})
    return changes


def _activities(access: ReadAccess, record: models.BaseModel) -> list[dict[str, Any]]:
    activities = access.env["mail.activity"]
    link = record._fields.get("activity_ids")
    if not link:
        return []
    if not access.can_read(activities) or not access.sees(record, link):
        access.note("The record's activities are not shown to AI.")
        return []
    found = activities.search([("res_model", "=", record._name), ("res_id", "=", record.id)], order="id")
    shown = [field for field in map(activities._fields.get, ACTIVITY_FIELDS) if access.sees_whole(activities, field)]
    return rows(access, found, shown or [activities._fields["id"]], brief=False)


def _attachments(access: ReadAccess, record: models.BaseModel) -> list[dict[str, Any]]:
    try:
        return attachments.of_records(access, record)[record.id]
    except Refused:
        access.note("The record's attachments are not shown to AI.")
        return []


READ_CHATTER = Tool(
    name="read_chatter",
    label=_lt("Read the chatter"),
    description="A record's messages, notes and changes, newest first, its open activities and files.",
    schema=schemas.arguments(
        {"model": schemas.MODEL, "id": schemas.ID}, {"limit": schemas.COUNT, "offset": schemas.COUNT}
    ),
    capabilities=("read",),
    handler=read_chatter,
    category="chatter",
    tags=("read", "chatter"),
)
