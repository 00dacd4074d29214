"""A bill's values from its electronic invoice.

Odoo's importer fills in a bill that is rolled back. What it put there is then asked for like any other write.
"""

from typing import Any

from odoo import Command, _, models
from odoo.tools.misc import formatLang

from .... import compat
from ....api import Failed, ReadAccess
from ....documents.einvoice import CREDIT_NOTE, CREDITING, INVOICE, EInvoice, Tax
from ....gate.writes.sandbox.sandbox import Sandbox

BILL = "account.move"
HEADER = ("ref", "invoice_date", "invoice_date_due", "payment_reference", "invoice_origin")
#: The most that rounding each line's tax, and not their sum, is taken to explain. Odoo's importer has the same limit.
ROUNDING = 0.05


class Embedded:
    def __init__(self, access: ReadAccess, invoice: EInvoice) -> None:
        self.access = access
        self.env = access.env
        self.invoice = invoice
        self.warnings: list[str] = []
        #: -1 for an invoice of negative amounts, which Odoo makes a credit note.
        self.sign = -1 if (invoice.total or 0) < 0 else 1
        currency = self._currency()
        with Sandbox(self.env):
            bill = self.env[BILL].with_context(default_move_type="in_invoice").create({})
            if not compat.import_invoice(bill, invoice.for_odoo(currency.name)):
                raise Failed("bad_file", _("Odoo's importer does not know this kind of electronic invoice."))
            self.values = self._values(bill)
        if vendor := self._vendor():
            self.values["partner_id"] = vendor.id
        if invoice.type_code not in (INVOICE, CREDIT_NOTE):
            code = invoice.type_code
            self.warnings.append(
                _("The document is no plain invoice: its type has the code %s. Check what it is.", code)
            )

    @property
    def total(self) -> float | None:
        return None if self.invoice.total is None else self.sign * self.invoice.total

    def _currency(self) -> models.BaseModel:
        named = self.env["res.currency"].with_context(active_test=False).search([("name", "=", self.invoice.currency)])
        currency = named or self.env.company.currency_id
        if not named:
            self.warnings.append(_("The document names no currency that Odoo knows, so it is in %s.", currency.name))
        elif not named.active:
            self.warnings.append(_("The currency %s is not active in Odoo.", currency.name))
        return currency

    def _vendor(self) -> models.BaseModel:
        """By Odoo's own search, as its importer does."""
        (name, vat), partners = self.invoice.seller, self.access.model("res.partner")
        return self.access.shown(partners._retrieve_partner(name=name, vat=vat) or partners)[:1]

    def _values(self, bill: models.BaseModel) -> dict[str, Any]:
        if prepaid := self.invoice.prepaid:
            self.warnings.append(_("The document says that %s is paid already.", self._money(bill, prepaid)))
        made = bill.invoice_line_ids.filtered(lambda line: line.display_type == "product").sorted("id")
        totals = self.invoice.line_totals
        # The importer makes the allowances and charges of the whole document first.
        stated = [
            *(line.price_subtotal for line in made[: len(made) - len(totals)]),
            *(self.sign * each for each in totals),
        ]
        lines = list(zip(made, stated, strict=True)) if totals else []
        header = {name: str(bill[name]) for name in HEADER if bill[name]}
        header["move_type"] = "in_refund" if self.sign < 0 or self.invoice.type_code in CREDITING else "in_invoice"
        values = [*(self._line(line, total) for line, total in lines), *self._from_summary(bill, lines)]
        return {**header, "currency_id": bill.currency_id.id, "invoice_line_ids": values}

    def _line(self, line: models.BaseModel, total: float) -> dict[str, Any]:
        """Odoo rounds quantities, prices and discounts. Where that would change the total, the line is one piece."""
        digits = self.env["decimal.precision"].precision_get("Discount")
        values = {
            "name": line.name or line.move_id.ref or "/",
            "quantity": line.quantity,
            "price_unit": line.price_unit,
            "discount": round(line.discount, digits),
            "tax_ids": line.tax_ids.ids,
        }
        if line.product_id.purchase_ok and self.access.can_read(line.product_id):
            values |= {"product_id": line.product_id.id, "product_uom_id": line.product_uom_id.id}
        comes_to = line.quantity * line.price_unit * (1 - values["discount"] / 100)
        is_net = not any(line.tax_ids.mapped("price_include"))
        if is_net and line.currency_id.compare_amounts(comes_to, total):
            name = f"{values['name']} ({line.quantity:g})"
            values = {"name": name, "quantity": 1, "price_unit": total, "discount": 0, "tax_ids": values["tax_ids"]}
        return values

    def _from_summary(
        self, bill: models.BaseModel, lines: list[tuple[models.BaseModel, float]]
    ) -> list[dict[str, Any]]:
        """What the summary by tax rate has, and the lines do not. The smaller profiles have no lines at all."""
        more: list[tuple[models.BaseModel, float]] = []
        costs = []
        for each in self.invoice.taxes:
            own = [(line, total) for line, total in lines if each.rate in line.tax_ids.mapped("amount")]
            if tax := own[0][0].tax_ids if own else self._tax(bill, each.rate):
                more.append((tax, self.sign * each.basis - sum(total for _line, total in own)))
            elif each.amount:
                costs.append(self._as_a_cost(bill, each))
        if self.invoice.untaxed is not None:
            rest = self.sign * self.invoice.untaxed - sum(total for _what, total in (*lines, *more))
            more.append((self.env["account.tax"], rest))
        more = [(tax, total) for tax, total in more if abs(total) > ROUNDING]
        name = _("Difference to the document's summary") if lines else bill.ref or "/"
        if lines and more:
            amounts = ", ".join(self._money(bill, total) for _tax, total in more)
            self.warnings.append(
                _("The document's lines do not add up to its summary. The difference is added: %s.", amounts)
            )
        elif not lines:
            self.access.note(_("The electronic invoice has no lines, so the bill has one for each tax rate."))
        return [*({"name": name, "price_unit": round(total, 2), "tax_ids": tax.ids} for tax, total in more), *costs]

    def _tax(self, bill: models.BaseModel, rate: float) -> models.BaseModel:
        taxes = self.env["account.tax"]
        domain = [("type_tax_use", "=", "purchase"), ("amount_type", "=", "percent"), ("amount", "=", rate)]
        fitting = taxes.search([*taxes._check_company_domain(bill.company_id), *domain])
        return fitting.filtered(lambda tax: not tax.price_include)[:1]

    def _as_a_cost(self, bill: models.BaseModel, tax: Tax) -> dict[str, Any]:
        """A tax that the company cannot deduct, such as another country's, is a cost like any other."""
        words = {"rate": f"{tax.rate:g}%", "amount": self._money(bill, tax.amount)}
        self.warnings.append(
            _("There is no purchase tax of %(rate)s, so its %(amount)s is a line of its own.", **words)
        )
        return {"name": _("Tax %s", words["rate"]), "price_unit": self.sign * tax.amount, "tax_ids": []}

    def _money(self, bill: models.BaseModel, amount: float) -> str:
        return str(formatLang(self.env, amount, currency_obj=bill.currency_id))

    def round_taxes(self, bill: models.BaseModel) -> None:
        """Take the vendor's rounding of the tax, as one does by editing the tax in the bill's totals."""
        currency, line = bill.currency_id, bill.line_ids.filtered("tax_line_id")[:1]
        difference = currency.round((self.total or bill.amount_total) - bill.amount_total)
        if line and difference and abs(difference) <= ROUNDING:
            amount = line.amount_currency + bill.direction_sign * difference
            bill.line_ids = [Command.update(line.id, {"amount_currency": amount})]
            shown = self._money(bill, difference)
            self.access.note(_("The tax is adjusted by %s, since the vendor rounds it differently.", shown))
