"""What a careful bookkeeper checks before they accept a document. Each check gives its warnings."""

import re
from collections.abc import Iterator
from contextlib import suppress

from odoo import _, models
from odoo.addons.base_iban.models.res_partner_bank import validate_iban
from odoo.exceptions import ValidationError
from odoo.tools.misc import formatLang

from ....api import ReadAccess
from ....documents import cells
from ....documents.file import File

#: It may run on into the words after it, so its country's length decides where it ends.
IBAN = re.compile(r"(?=\b([A-Z]{2}\d\d(?: ?[A-Z0-9]){11,30}))")
IBAN_LENGTHS = range(15, 35)
MOST_CANDIDATES = 1_000
NUMBER = re.compile(r"(?=(?<![\d.,])(\d{1,15}(?:[ .,'’\xa0\u202f]\d{3}){0,4}(?:[.,]\d\d?)?))")
#: Characters of a document's text. That is hundreds of pages.
SEARCHED = 1_000_000
#: By model: the fields that hold the other party's number for the document, and its date.
KNOWN_BY = {"account.move": ("ref", "invoice_date"), "sale.order": ("client_order_ref", None)}
#: How many of the other party's latest documents are compared.
RECENT = 1_000


class Checks:
    def __init__(self, access: ReadAccess, record: models.BaseModel) -> None:
        self.access = access
        self.env = access.env
        self.record = record
        self.party = record.partner_id.commercial_partner_id

    def _money(self, amount: float) -> str:
        return str(formatLang(self.env, amount, currency_obj=self.record.currency_id))

    def _sees(self, *names: str) -> bool:
        return all(self.access.sees_whole(self.record, self.record._fields[name]) for name in names)

    def total(self, stated: float | None) -> Iterator[str]:
        own = self.record.amount_total
        if stated is None or not self._sees("amount_total"):
            yield _("The total could not be checked against the document's.")
        elif self.record.currency_id.compare_amounts(own, stated):
            words = {"own": self._money(own), "stated": self._money(stated), "difference": self._money(own - stated)}
            yield _("The total is %(own)s, but the document's is %(stated)s: a difference of %(difference)s.", **words)

    def total_in_text(self, stated: float, text: str) -> Iterator[str]:
        """The model has read the total, and may have misread it or summed it up itself."""
        numbers = (
            number for found in NUMBER.finditer(text[:SEARCHED]) for number in cells.number_readings(found[1]).values()
        )
        if abs(stated) not in numbers:
            yield _("The document's text does not have the total %s. Compare the two yourself.", self._money(stated))

    def duplicates(self, file: File) -> Iterator[str]:
        record = self.record
        others = [("id", "!=", record.id), ("state", "!=", "cancel"), *self.access.limit(record)]
        checksum = self.env["ir.attachment"]._compute_checksum(file.data)
        same_file = self.env["ir.attachment"].search([("res_model", "=", record._name), ("checksum", "=", checksum)])
        found = record.search([("id", "in", same_file.mapped("res_id")), *others])
        reference, day = KNOWN_BY[record._name]
        if self.party and self._sees("partner_id", "amount_total", *filter(None, (reference, day))):
            same_kind = [("move_type", "=", record.move_type)] if "move_type" in record._fields else []
            of_party = [("partner_id.commercial_partner_id", "=", self.party.id), *same_kind, *others]
            for other in record.search(of_party, order="id desc", limit=RECENT):
                same_number = _letters(record[reference]) and _letters(other[reference]) == _letters(record[reference])
                same_day = day and record[day] and other[day] == record[day]
                if same_number or (
                    same_day and not record.currency_id.compare_amounts(other.amount_total, record.amount_total)
                ):
                    found |= other
        if found:
            yield _("This is probably a duplicate of %s.", ", ".join(found.sorted("id")[:3].mapped("display_name")))

    def bank_account(self, stated: list[str]) -> Iterator[str]:
        """Nothing is ever added to the vendor's bank accounts."""
        banks = self.env["res.partner.bank"]
        if not (stated and self.party):
            return
        if not self.access.can_read(banks) or not self.access.sees_whole(banks, banks._fields["acc_number"]):
            yield _("The document's bank account could not be checked against the vendor's.")
            return
        # A bill that is paid by direct debit names the company's own account.
        ours = set(
            map(_letters, banks.search([("partner_id", "=", self.env.company.partner_id.id)]).mapped("acc_number"))
        )
        known = set(map(_letters, banks.search([("partner_id", "child_of", self.party.id)]).mapped("acc_number")))
        if not (new := ", ".join(dict.fromkeys(each for each in stated if _letters(each) not in known | ours))):
            return
        if known:
            message = _(
                "The bank account has changed: the document has %s, which is not one of this vendor's. "
                "Ask the vendor, by a number that you already have, before you pay.",
                new,
            )
            yield message
        else:
            self.access.note(_("The vendor has no account on file, and %s is not added.", new))


def ibans_in(text: str) -> list[str]:
    """The server looks for these itself, so that no text can talk the model into leaving one out."""
    found = []
    for candidate in list(dict.fromkeys(IBAN.findall(text[:SEARCHED].replace("\xa0", " "))))[:MOST_CANDIDATES]:
        for length in IBAN_LENGTHS:
            with suppress(ValidationError):
                validate_iban(number := candidate.replace(" ", "")[:length])
                found.append(number)
    return list(dict.fromkeys(found))


def _letters(text: str | None) -> str:
    return re.sub(r"[\W_]", "", text or "").upper()
