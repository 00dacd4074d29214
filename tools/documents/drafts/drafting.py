"""`create_from_file`: a draft bill or quotation, with its file attached."""

from typing import Any

from odoo import _, _lt, api, models

from ....api import (
    Arguments,
    Change,
    Done,
    Failed,
    Invalid,
    Kind,
    Operation,
    ReadAccess,
    Refused,
    Tool,
    Values,
    WriteRequest,
    schemas,
)
from ....documents import content
from ....documents.einvoice import EInvoice
from ....documents.file import BadFile, FileKind
from ....gate.inputs import scalars
from ....gate.writes.sandbox.sandbox import SandboxEscape
from .. import files
from .checks import Checks, ibans_in
from .embedded import BILL, Embedded

ORDER = "sale.order"
LINES = {BILL: "invoice_line_ids", ORDER: "order_line"}
BILL_TYPES = ("in_invoice", "in_refund", "in_receipt")


def create_from_file(access: ReadAccess, arguments: Arguments) -> Change:
    return Drafting(access, arguments).change()


class Drafting:
    def __init__(self, access: ReadAccess, arguments: Arguments) -> None:
        self.access = access
        self.env = access.env
        self.arguments = arguments
        self.model = Values(access).target(arguments.get("model", BILL), Operation.CREATE)
        if self.model._name not in LINES:
            raise Invalid(f"`model` is {BILL} for a vendor's bill, or {ORDER} for a customer's order.")
        self.file = files.opened(files.find(access, arguments["attachment_id"]))
        access.findings.tainted = True
        self.content = content.read(self.file)
        self.embedded = self._embedded() if self.model._name == BILL else None

    def _embedded(self) -> Embedded | None:
        inside = content.attached_to(self.file) if self.file.kind is FileKind.EMAIL else []
        candidates = [self.file, *(each for each in inside if each.name.lower().endswith((".pdf", ".xml")))]
        found = list(filter(None, map(EInvoice.of, candidates)))
        # The same invoice often comes both as a PDF and as XML.
        if len({(each.seller, each.total) for each in found}) > 1:
            raise BadFile(_("“%s” holds several invoices. Send each as a file of its own.", self.file.name))
        invoice = next(iter(found), None)
        if not (invoice and "account.edi.common" in self.env):
            return None
        try:
            return Embedded(self.access, invoice)
        except SandboxEscape as escape:
            raise Failed("odoo_error", escape.sentence(self.env)) from None
        except (ValueError, TypeError, AttributeError):
            # As the importer fails on a number or a date that is none, or on an element that is missing.
            raise self.file.damaged() from None

    def change(self) -> Change:
        request = Values(self.access).request(Operation.CREATE, self.model, [], self._values())
        if request.values.get("move_type", BILL_TYPES[0]) not in BILL_TYPES:
            raise Invalid(f"A vendor's document has one of these as move_type: {', '.join(BILL_TYPES)}.")
        title = _("Draft a bill from a file") if self.model._name == BILL else _("Draft a quotation from a file")
        return Change(
            request, title, waits=not self.access.context.origin.trusted, needs_dry_run=True, around=self._perform
        )

    def _values(self) -> dict[str, Any]:
        given, lines = self.arguments.get("values", {}), LINES[self.model._name]
        if self.embedded:
            if ignored := sorted(given.keys() & self.embedded.values.keys() - {"partner_id"}):
                self.access.note(f"{', '.join(ignored)} is taken from the electronic invoice, and not from `values`.")
            return given | self.embedded.values | {name: given[name] for name in given.keys() & {"partner_id"}}
        if not given.get(lines) or "total" not in self.arguments:
            raise Invalid(
                "This file holds no electronic invoice. Read it with read_attachment. Then give `values`, "
                f"with partner_id and {lines}, and as `total` the total with tax that it states."
            )
        return {"move_type": BILL_TYPES[0], **given} if self.model._name == BILL else dict(given)

    def _perform(self, request: WriteRequest, env: api.Environment) -> Done:
        record = request.perform(env)
        if self.embedded:
            self.embedded.round_taxes(record)
        attachment = files.attach(record, self.file)
        if "message_main_attachment_id" in record._fields:
            record.message_main_attachment_id = attachment
        env.flush_all()
        if record.state != "draft" or (record._name == BILL and record.auto_post != "no"):
            raise Refused("policy", _("A document from a file is only ever drafted, and this one would be posted."))
        warnings = self._warnings(record)
        source = _("The electronic invoice in the file") if self.embedded else _("The assistant's reading of the file")
        return Done(
            record,
            {"id": record.id, **({"warnings": warnings} if warnings else {})},
            summary=((_("File"), self.file.name), (_("Figures from"), source)),
            warnings=tuple(warnings),
            rests_on=self.file.checksum,
            told=((attachment._name, attachment.id),),
        )

    def _warnings(self, record: models.BaseModel) -> list[str]:
        checks, embedded, text = Checks(self.access, record), self.embedded, self.content.text
        total = embedded.total if embedded else scalars.to_number(self.arguments["total"])
        if total and record._name == BILL and record.move_type == "in_refund":
            total = abs(total)
        warnings = [*checks.total(total), *checks.duplicates(self.file)]
        if record._name == BILL:
            stated = [
                *(embedded.invoice.accounts if embedded else ()),
                *filter(None, [self.arguments.get("bank_account")]),
            ]
            warnings += checks.bank_account(
                [*stated, *(() if self.file.kind is FileKind.TEXT and embedded else ibans_in(text))]
            )
        if embedded:
            warnings += embedded.warnings
        elif total and not self.content.images:
            warnings += checks.total_in_text(total, text)
        if not record.partner_id:
            seller = ", ".join(filter(None, embedded.invoice.seller)) if embedded else ""
            warnings.append(_("The bill has no vendor: no contact was found for “%s”.", seller or self.file.name))
        return warnings


CREATE_FROM_FILE = Tool(
    name="create_from_file",
    label=_lt("Draft from a file"),
    description=(
        "Draft a vendor bill (account.move) or a customer's order (sale.order) from its file. "
        "For a bill, first call it without values: the file may hold them."
    ),
    schema=schemas.arguments(
        {"attachment_id": schemas.ID},
        {
            "model": schemas.MODEL,
            "values": {"type": "object", "description": "As for create_record, with the lines"},
            "total": {"type": "number", "description": "With tax, as the document states it"},
            "bank_account": schemas.TEXT,
        },
    ),
    capabilities=("write",),
    handler=create_from_file,
    category="documents",
    tags=("write", "documents"),
    kind=Kind.WRITE,
)
