"""`send_email`: a message from each record, as its Send button writes it."""

import re
from dataclasses import dataclass
from typing import Any

from markupsafe import Markup

from odoo import _, _lt, api, models
from odoo.tools import html2plaintext

from ...api import (
    Arguments,
    Change,
    Done,
    Failed,
    Invalid,
    Kind,
    Names,
    Operation,
    ReadAccess,
    Tool,
    Values,
    schemas,
    to_html,
)
from ...documents import limits
from ...gate.access.conventions import Sending
from ...gate.writes.chatter_request import ChatterRequest
from ...gate.writes.fingerprint import digest
from ...gate.writes.sandbox.sandbox import Mode, current
from ...util.suggest import quote
from ...util.words import folded
from . import files, rendering, reports

#: Whoever has such a link can open the record without logging in. An image may be the same link, as a QR code.
TOKEN = re.compile(r"((?:token|hash)=)[\w%=.-]+|(/)[0-9a-f-]{20,}|(data:)[\w/+-]+;base64,[\w+/=]+")
#: Some reports say when they were printed.
CLOCK = re.compile(r"\d\d?:\d\d(:\d\d)?")


@dataclass(frozen=True)
class Email:
    record: models.BaseModel
    recipients: models.BaseModel
    subject: str
    body: Markup
    #: As (name, content).
    attachments: list[tuple[str, bytes]]
    #: Stands for the attachments' content, which a preview does not show.
    fingerprint: str
    #: The sender and the address for replies, where the template has its own.
    headers: dict[str, str]


class Emailing:
    def __init__(self, access: ReadAccess, arguments: Arguments) -> None:
        self.access = access
        self.env = access.env
        self.arguments = arguments
        self.values = Values(access)
        self.model = self.values.target(arguments["model"], Operation.WRITE)
        if "message_follower_ids" not in self.model._fields:
            raise Invalid(f"{self.model._name} records have no chatter, so no e-mail can be sent from them.")
        self.template = self._template(arguments.get("template"))
        self.sending = access.context.conventions.sending.get(self.model._name, Sending())
        given = [files.find(access, id_) for id_ in dict.fromkeys(arguments.get("attachment_ids", ()))]
        self.files = [files.opened(each) for each in (*given, *self.template.attachment_ids)]
        partners = access.model("res.partner")
        self.to = partners.browse(Names(access).one(partners, each) for each in arguments.get("to", ()))

    def _template(self, wanted: str | int | None) -> models.BaseModel:
        templates = self.env["mail.template"].search([("model", "=", self.model._name)])
        if not wanted and self.arguments.keys() >= {"subject", "body"}:
            return templates.browse()
        xml_ids, text = templates.get_external_id(), folded(str(wanted))
        found = templates.filtered(lambda each: text in (folded(each.name), xml_ids[each.id].lower(), str(each.id)))
        if len(found) != 1:
            listing = ", ".join(f"[{each.id}, {quote(each.name)}]" for each in templates) or "there are none"
            raise Invalid(
                f"Give `subject` and `body`, or as `template` one of those for {self.model._name}: {listing}."
            )
        return found

    def change(self) -> Change:
        ids = self.values.request(Operation.WRITE, self.model, self.arguments["ids"], {}).ids
        request = ChatterRequest(Operation.WRITE, self.model._name, ids)
        title = _("Send an e-mail: %s", self.access.model_label(self.model))
        return Change(request, title, self._send, waits=True, undoable=False, needs_dry_run=True)

    def _send(self, records: models.BaseModel) -> Done:
        # All are written before any is posted, since printing takes a while and posting locks the record.
        emails = [self._email(record) for record in records]
        # Odoo would try to fill in an invoice from a file that is posted on it.
        context = {"no_new_invoice": True, **(self.sending.context if self.template else {})}
        layout = self.template.email_layout_xmlid or (self.sending.layout if self.template else "")
        summary: list[tuple[str, str]] = []
        attached: list[tuple[str, int]] = []
        for email in emails:
            message = email.record.with_context(**context).message_post(
                subject=email.subject,
                body=email.body,
                message_type="comment",
                subtype_xmlid="mail.mt_comment",
                partner_ids=email.recipients.ids,
                attachments=email.attachments,
                email_layout_xmlid=layout or False,
                email_add_signature=not self.template,
                **email.headers,
            )
            summary += self._summary(email, message)
            attached += [(files.ATTACHMENT, id_) for id_ in message.attachment_ids.ids]
        fingerprints = [email.fingerprint for email in emails]
        return Done(records, {"ids": records.ids}, told=tuple(attached), summary=tuple(summary), rests_on=fingerprints)

    def _email(self, record: models.BaseModel) -> Email:
        written = self._from_template(record) if self.template else {}
        subject = " ".join(str(self.arguments.get("subject") or written["subject"] or "").split())
        body = to_html(self.arguments["body"]) if "body" in self.arguments else Markup(written["body_html"] or "")
        if not html2plaintext(body).strip():
            raise Invalid("The e-mail's `body` has no text.")
        attachments, contents = [(file.name, file.data) for file in self.files], [file.checksum for file in self.files]
        for report in self._reports():
            contents.append(CLOCK.sub("", _as_text(reports.as_html(self.access, report, record))))
            # A dry run sends nothing, so it spares itself the PDF.
            is_dry = current.sandbox and current.sandbox.mode is Mode.DRY
            attachments.append(
                (reports.file_name(report, record), b"%PDF-" if is_dry else reports.as_pdf(report, record))
            )
        headers = {name: written[name] for name in ("email_from", "reply_to") if written.get(name)}
        return Email(record, self._recipients(record, written), subject, body, attachments, digest(contents), headers)

    def _from_template(self, record: models.BaseModel) -> dict[str, Any]:
        """What the caller has written is never rendered, so that it stays text."""
        names = [name for name, own in (("subject", "subject"), ("body_html", "body")) if own not in self.arguments]
        written: dict[str, Any] = {}

        def render(env: api.Environment) -> str:
            written.update(self.template.with_env(env)._generate_template(record.ids, names).get(record.id, {}))
            return " ".join(str(written[name]) for name in names)

        rendering.checked(self.access, self.template.name, render)
        addressing = ["email_from", "reply_to", *(() if self.to else ("email_to", "email_cc", "partner_to"))]
        return (
            written | self.template._generate_template(record.ids, addressing, find_or_create_partners=True)[record.id]
        )

    def _reports(self) -> list[models.BaseModel]:
        if not self.template:
            return []
        # sudo: which reports the template has. They are printed with the user's rights.
        named = self.template.sudo().report_template_ids.ids or list(filter(None, [self.sending.report]))
        if named and (missing := reports.unready(self.env)):
            raise Failed("unavailable", missing)
        return [self.env[reports.REPORT]._get_report(each) for each in named]

    def _recipients(self, record: models.BaseModel, written: dict[str, Any]) -> models.BaseModel:
        own = record if record._name == "res.partner" else record._mail_get_partners()[record.id][:1]
        recipients = self.to or self.to.browse(dict.fromkeys(written.get("partner_ids", ()))) or own
        if not recipients:
            raise Invalid(f"{record._name} {record.id} has no contact to send to. Set one, or give contacts as `to`.")
        for contact in self.access.records(self.to, recipients.ids):
            if not contact.email_normalized:
                raise Invalid(f"{quote(contact.display_name)} has no valid e-mail address, so would get nothing.")
        return recipients

    def _summary(self, email: Email, message: models.BaseModel) -> list[tuple[str, str]]:
        """The followers get it too, as they do from Odoo's own dialog."""
        notified = self.to.browse(message.notified_partner_ids.ids)
        if email.recipients & self.env.user.partner_id - notified:
            raise Invalid("Odoo sends no e-mail to its own author. Choose another contact as `to`.")
        parts = (
            (_("To"), self._addresses(email.recipients)),
            (_("Followers"), self._addresses(notified - email.recipients)),
            (_("Subject"), email.subject),
            (_("Message"), _as_text(email.body)),
            (_("Attachments"), "\n".join(name for name, _content in email.attachments)),
        )
        return [(label, text) for label, text in parts if text]

    def _addresses(self, contacts: models.BaseModel) -> str:
        shown, field = self.access.shown(contacts), contacts._fields["email"]
        lines = [
            f"{each.name} <{each.email}>" if self.access.sees(each, field) else each.display_name for each in shown
        ]
        others = len(contacts) - len(shown)
        return "\n".join([*lines, *([_("%s whom you may not see", others)] if others else [])])


def _as_text(html: str) -> str:
    return TOKEN.sub(r"\1\2\3…", html2plaintext(" ".join(html.split()))).replace("\n ", "\n").strip()


SEND_EMAIL = Tool(
    name="send_email",
    label=_lt("Send an e-mail"),
    description=(
        "E-mail each record's customer or vendor, by a template's name, which also attaches its report, "
        "or with your own subject and body. `to` names other contacts."
    ),
    schema=schemas.arguments(
        {"model": schemas.MODEL, "ids": {**schemas.IDS, "maxItems": limits.MAILED_RECORDS}},
        {
            "template": schemas.NAME_OR_ID,
            "subject": schemas.TEXT,
            "body": schemas.TEXT,
            "attachment_ids": {**schemas.IDS, "minItems": 0, "maxItems": limits.FILES_PER_MESSAGE},
            "to": {**schemas.NAMES_OR_IDS, "minItems": 0, "maxItems": limits.MAILED_RECORDS},
        },
    ),
    capabilities=("email",),
    handler=lambda access, arguments: Emailing(access, arguments).change(),
    category="documents",
    tags=("write", "documents"),
    kind=Kind.WRITE,
)
