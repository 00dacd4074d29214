"""`post_note` and `schedule_activity`. Each needs a write allow on the record's model."""

from odoo import _, _lt, models
from odoo.tools import format_date, html2plaintext

from ...api import (
    USERS,
    Arguments,
    Change,
    Dates,
    Done,
    Invalid,
    Kind,
    Names,
    Operation,
    ReadAccess,
    Tool,
    Values,
    WriteRequest,
    schemas,
    to_html,
)
from ...gate.writes.chatter_request import ChatterRequest


class Chatter:
    def __init__(self, access: ReadAccess, arguments: Arguments) -> None:
        self.access = access
        self.env = access.env
        self.arguments = arguments

    def _target(self, field: str, lacking: str) -> tuple[WriteRequest, str]:
        values = Values(self.access)
        model = values.target(self.arguments["model"], Operation.WRITE)
        if field not in model._fields:
            raise Invalid(f"{model._name} records have no {lacking}.")
        ids = values.request(Operation.WRITE, model, self.arguments["ids"], {}).ids
        return ChatterRequest(Operation.WRITE, model._name, ids), self.access.model_label(model)

    def note(self) -> Change:
        request, label = self._target("message_follower_ids", "chatter")
        body, public = to_html(self.arguments["body"]), self.arguments.get("send_to_customer", False)
        if not (text := html2plaintext(body).strip()):
            raise Invalid("`body` has no text.")

        def post(records: models.BaseModel) -> Done:
            for record in records:
                record.message_post(
                    body=body,
                    message_type="comment",
                    subtype_xmlid="mail.mt_comment" if public else "mail.mt_note",
                    partner_ids=self._customer(record).ids if public else [],
                )
            return Done(records, {"ids": records.ids})

        if public:
            return Change(
                request, _("Send a message: %s", label), post, ((_("Message"), text),), waits=True, undoable=False
            )
        return Change(request, _("Log a note: %s", label), post, ((_("Note"), text),), adds=True, undoable=False)

    def _customer(self, record: models.BaseModel) -> models.BaseModel:
        link = record._fields.get("partner_id")
        linked = record.partner_id if link and link.comodel_name == "res.partner" else None
        customer = record if record._name == "res.partner" else linked
        if not customer:
            raise Invalid(f"{record._name} {record.id} has no customer to send to. Set one, or log a note.")
        if not customer.email:
            raise Invalid(f"The customer of {record._name} {record.id} has no e-mail address, so would get nothing.")
        return customer

    def activity(self) -> Change:
        request, label = self._target("activity_ids", "activities")
        arguments, names = self.arguments, Names(self.access)
        kind = self._activity_type(request.model)
        user = self.env[USERS].browse(names.one(self.env[USERS], arguments.get("user") or self.env.uid))
        if user.share:
            raise Invalid("An activity can be given only to an internal user.")
        due = Dates(self.access).day(arguments.get("date", "today"))
        note = to_html(arguments["note"]) if "note" in arguments else False
        values = {"activity_type_id": kind.id, "summary": arguments["summary"], "user_id": user.id, "note": note}

        def schedule(records: models.BaseModel) -> Done:
            model_id = self.env["ir.model"]._get_id(request.model)
            rows = [{**values, "date_deadline": due, "res_model_id": model_id, "res_id": id_} for id_ in records.ids]
            return Done(records, {"ids": records.ids, "activity_ids": self.env["mail.activity"].create(rows).ids})

        details = [
            (_("Activity"), f"{kind.name}: {arguments['summary']}"),
            (_("Due"), format_date(self.env, due)),
            (_("Assigned to"), user.name),
            *([(_("Note"), html2plaintext(note))] if note else []),
        ]
        return Change(request, _("Schedule an activity: %s", label), schedule, tuple(details), adds=True)

    def _activity_type(self, model: str) -> models.BaseModel:
        types = self.env["mail.activity.type"]
        usable = types.search([("res_model", "in", (False, model))])
        if not self.arguments.get("type"):
            to_do = self.env.ref("mail.mail_activity_data_todo", raise_if_not_found=False)
            chosen = to_do if to_do and to_do in usable else usable[:1]
        else:
            wanted = str(self.arguments["type"])
            chosen = (Names(self.access).matching(types, wanted)[0] & usable) or usable.filtered(
                lambda kind: (
                    str(kind.id) == wanted or kind.name.replace("-", "").lower() == wanted.replace(" ", "").lower()
                )
            )
        if len(chosen) != 1:
            raise Invalid(f"`type` must be one of: {', '.join(usable.mapped('name'))}.")
        return chosen


POST_NOTE = Tool(
    name="post_note",
    label=_lt("Write in the chatter"),
    description="Log an internal note on records. With send_to_customer, e-mail it to the customer and followers.",
    schema=schemas.arguments(
        {"model": schemas.MODEL, "ids": schemas.IDS, "body": schemas.TEXT}, {"send_to_customer": {"type": "boolean"}}
    ),
    capabilities=("write",),
    handler=lambda access, arguments: Chatter(access, arguments).note(),
    category="chatter",
    tags=("write", "chatter"),
    kind=Kind.WRITE,
)
SCHEDULE_ACTIVITY = Tool(
    name="schedule_activity",
    label=_lt("Schedule an activity"),
    description="Schedule a to-do, call or meeting on records. It is for today and this user, unless said otherwise.",
    schema=schemas.arguments(
        {"model": schemas.MODEL, "ids": schemas.IDS, "summary": schemas.TEXT},
        {"date": schemas.TEXT, "user": schemas.NAME_OR_ID, "type": schemas.NAME_OR_ID, "note": schemas.TEXT},
    ),
    capabilities=("write",),
    handler=lambda access, arguments: Chatter(access, arguments).activity(),
    category="chatter",
    tags=("write", "chatter"),
    kind=Kind.WRITE,
)
