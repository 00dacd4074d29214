"""`read_chatter`: a record's messages, tracked changes and open activities."""

from typing import Any

from odoo import models
from odoo.tools import html2plaintext

from ...gate import limits
from ...gate.access.read_access import Reach
from ...gate.inputs import scalars, schemas
from ...gate.tool import Arguments, Result, Tool
from ...gate.verdict import Invalid
from ..results import panel
from ..results.rows import cut, rows

DEFAULT_MESSAGES = 20
ACTIVITY_FIELDS = ("activity_type_id", "summary", "date_deadline", "user_id", "note")
#: Written by people. The rest is Odoo's own, and may quote any field.
WRITTEN = ("comment", "email", "email_outgoing")


def read_chatter(reach: Reach, arguments: Arguments) -> Result:
    model = reach.model(arguments["model"])
    if "message_follower_ids" not in model._fields:
        raise Invalid(f"{model._name} records have no chatter.")
    record = reach.records(model, [arguments["id"]])
    # Messages are closed to the record tools, so only an explicit deny keeps them from this one.
    messages = reach.env["mail.message"]
    for denials in (reach.of_model(messages), reach.by_policy(model, model._fields["message_ids"])):
        reach.require(denials, record)
    domain = [("model", "=", model._name), ("res_id", "=", record.id), ("message_type", "!=", "user_notification")]
    limit = min(arguments.get("limit") or DEFAULT_MESSAGES, limits.ROWS)
    offset = min(arguments.get("offset", 0), limits.MAX_ID)
    found = messages.search(domain, order="id desc")
    result = {
        "record": [record.id, record.display_name],
        "messages": [_message(reach, record, message) for message in found[offset : offset + limit]],
        "total": len(found),
        **({"offset": offset} if offset else {}),
        "activities": _activities(reach, record),
    }
    shown = {"display": {"action": panel.window(reach, model, ["form"], res_id=record.id)}}
    return result | (shown if reach.scope.origin.run_id else {})


def _message(reach: Reach, record: models.BaseModel, message: models.BaseModel) -> dict[str, Any]:
    written = message.message_type in WRITTEN
    (author,) = (row["author_id"] for row in message.read(["author_id"]))
    body = html2plaintext(message.body or "")
    reach.scope.tainted |= _is_from_outside(message)
    if reach.by_policy(message, message._fields["body"]).rules or (not written and reach.scope.policy.hides_anything):
        body = "(withheld by the AI policy)" if body else ""
    if len(body) > limits.TEXT_CHARS:
        reach.scope.note("A long message is cut. The user can read all of it on the record.")
    described = {
        "date": scalars.shown(message.date, reach.scope.zone) if message.date else False,
        "author": author[1] if author else False,
        "kind": "automatic"
        if not written
        else "note"
        if message.is_internal or message.subtype_id.internal
        else "message",
        "body": cut(body, limits.TEXT_CHARS),
        "changes": _changes(reach, record, message),
    }
    return {key: value for key, value in described.items() if value}


def _is_from_outside(message: models.BaseModel) -> bool:
    """Any incoming e-mail is, since its sender can be forged."""
    # sudo: only whether the author of a message that the user may read is a colleague.
    author = message.sudo().author_id.with_context(active_test=False)
    is_colleague = any(not user.share for user in author.user_ids)
    return message.message_type == "email" or bool(message.body and not is_colleague)


def _changes(reach: Reach, record: models.BaseModel, message: models.BaseModel) -> list[dict[str, Any]]:
    changes = []
    # sudo: as Odoo's chatter does, for a message that the user may read. Each field is checked against their rights.
    for tracking in message.sudo().tracking_value_ids:
        field = record._fields.get(tracking.field_id.name)
        if field and tracking.field_id.model == record._name and reach.sees(record, field):
            old, new = (tracking._format_display_value(field.type, new=new)[0] for new in (False, True))
            changes.append({"field": field.name, "old": old, "new": new})
    return changes


def _activities(reach: Reach, record: models.BaseModel) -> list[dict[str, Any]]:
    activities = reach.env["mail.activity"]
    link = record._fields.get("activity_ids")
    if not link:
        return []
    if not reach.can_read(activities) or not reach.sees(record, link):
        reach.scope.note("The record's activities are not shown to AI.")
        return []
    found = activities.search([("res_model", "=", record._name), ("res_id", "=", record.id)], order="id")
    shown = [field for field in map(activities._fields.get, ACTIVITY_FIELDS) if reach.sees_whole(activities, field)]
    return rows(reach, found, shown or [activities._fields["id"]], brief=False)


READ_CHATTER = Tool(
    name="read_chatter",
    description="A record's messages, notes and changes, newest first, and its open activities.",
    schema=schemas.arguments(
        {"model": schemas.MODEL, "id": schemas.ID}, {"limit": schemas.COUNT, "offset": schemas.COUNT}
    ),
    capabilities=("read",),
    handler=read_chatter,
    category="chatter",
    tags=("read", "chatter"),
)
