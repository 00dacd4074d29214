"""An electronic invoice: Factur-X, ZUGFeRD or UBL. Odoo's importer reads it; this has what to check the result by."""

import re
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

from lxml import etree

from . import content, zugferd
from .file import File

Element = Any
PARSER = etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True)
UBL = "urn:oasis:names:specification:ubl:schema:xsd:"
INVOICE, CREDIT_NOTE = "380", "381"
#: The types of document that credit, by their codes in UNTDID 1001.
CREDITING = ("81", "83", "261", "262", "296", "308", CREDIT_NOTE, "396", "420", "458", "532")


@dataclass(frozen=True)
class Paths:
    """Where a syntax has each fact. `~` stands for any depth."""

    type_code: str
    currency: str
    seller: str
    seller_name: str
    seller_vat: str
    payment_means: str
    account: str
    untaxed: str
    total: str
    prepaid: str
    taxes: str
    tax_facts: tuple[str, str, str]
    lines: str
    line_total: str
    line_adjustments: str
    adjustments: str
    adjustment_basis: tuple[str, ...]


CII = Paths(
    type_code="ExchangedDocument/TypeCode",
    currency="~InvoiceCurrencyCode",
    seller="~SellerTradeParty",
    seller_name="Name",
    seller_vat="SpecifiedTaxRegistration/ID[@schemeID='VA']",
    payment_means="~SpecifiedTradeSettlementPaymentMeans",
    account="PayeePartyCreditorFinancialAccount/*",
    untaxed="~TaxBasisTotalAmount|~SpecifiedTradeSettlementHeaderMonetarySummation/LineTotalAmount",
    total="~SpecifiedTradeSettlementHeaderMonetarySummation/GrandTotalAmount",
    prepaid="~TotalPrepaidAmount",
    taxes="~ApplicableHeaderTradeSettlement/ApplicableTradeTax",
    tax_facts=("RateApplicablePercent", "BasisAmount", "CalculatedAmount"),
    lines="~IncludedSupplyChainTradeLineItem",
    line_total="~LineTotalAmount",
    line_adjustments="SpecifiedLineTradeSettlement/SpecifiedTradeAllowanceCharge",
    adjustments="~ApplicableHeaderTradeSettlement/SpecifiedTradeAllowanceCharge",
    adjustment_basis=("BasisAmount", "CalculationPercent"),
)
UBL_INVOICE = Paths(
    type_code="InvoiceTypeCode",
    currency="DocumentCurrencyCode",
    seller="AccountingSupplierParty",
    seller_name="Party/PartyLegalEntity/RegistrationName|Party/PartyName/Name",
    seller_vat="Party/PartyTaxScheme/CompanyID",
    payment_means="PaymentMeans",
    account="PayeeFinancialAccount/ID",
    untaxed="LegalMonetaryTotal/TaxExclusiveAmount",
    total="LegalMonetaryTotal/TaxInclusiveAmount|LegalMonetaryTotal/PayableAmount",
    prepaid="LegalMonetaryTotal/PrepaidAmount",
    taxes="TaxTotal/TaxSubtotal",
    tax_facts=("~Percent", "TaxableAmount", "TaxAmount"),
    lines="InvoiceLine|CreditNoteLine",
    line_total="LineExtensionAmount",
    line_adjustments="AllowanceCharge",
    adjustments="AllowanceCharge",
    adjustment_basis=("BaseAmount", "MultiplierFactorNumeric"),
)


@dataclass(frozen=True)
class Tax:
    rate: float
    basis: float
    amount: float


@dataclass(frozen=True)
class EInvoice:
    tree: Element
    paths: Paths

    @classmethod
    def of(cls, file: File) -> "EInvoice | None":
        for data in content.embedded_xml(file):
            try:
                tree = zugferd.as_version_2(etree.fromstring(data.lstrip(), PARSER))
            except etree.XMLSyntaxError:
                continue
            if tree.tag == zugferd.ROOT:
                return cls(tree, CII)
            if tree.tag in (f"{{{UBL}Invoice-2}}Invoice", f"{{{UBL}CreditNote-2}}CreditNote"):
                return cls(tree, UBL_INVOICE)
        return None

    @property
    def type_code(self) -> str:
        return _text(self.tree, self.paths.type_code) or (
            CREDIT_NOTE if self.tree.tag.endswith("CreditNote") else INVOICE
        )

    @property
    def currency(self) -> str:
        return _text(self.tree, self.paths.currency)

    @property
    def seller(self) -> tuple[str, str]:
        """Its name and its VAT number."""
        paths, found = self.paths, _all(self.tree, self.paths.seller)
        return (_text(found[0], paths.seller_name), _text(found[0], paths.seller_vat)) if found else ("", "")

    @property
    def accounts(self) -> list[str]:
        """The bank accounts to pay to. Each may be given in several ways, of which the IBAN comes first."""
        return [text for each in _all(self.tree, self.paths.payment_means) if (text := _text(each, self.paths.account))]

    @property
    def total(self) -> float | None:
        return _number(self.tree, self.paths.total) if _text(self.tree, self.paths.total) else None

    @property
    def prepaid(self) -> float:
        return _number(self.tree, self.paths.prepaid)

    @property
    def untaxed(self) -> float | None:
        return _number(self.tree, self.paths.untaxed) if _text(self.tree, self.paths.untaxed) else None

    @property
    def taxes(self) -> list[Tax]:
        """One for each rate. The smallest profile has only the two totals, so there the rate is what they come to."""
        sums: dict[float, Tax] = {}
        for each in _all(self.tree, self.paths.taxes):
            rate, basis, amount = (_number(each, path) for path in self.paths.tax_facts)
            earlier = sums.get(rate, Tax(rate, 0, 0))
            sums[rate] = Tax(rate, earlier.basis + basis, earlier.amount + amount)
        if sums or self.line_totals or not (self.untaxed and self.total):
            return list(sums.values())
        tax = self.total - self.untaxed
        return [Tax(round(100 * tax / self.untaxed, 1), self.untaxed, tax)]

    @property
    def line_totals(self) -> list[float]:
        lines = _all(self.tree, self.paths.lines)
        return [_number(line, self.paths.line_total) for line in lines if _text(line, self.paths.line_total)]

    def for_odoo(self, currency: str) -> Element:
        """Without what Odoo's importer would make contacts and bank accounts of, or would misread."""
        tree, paths = deepcopy(self.tree), self.paths
        lines = _all(tree, paths.lines)
        for element in (
            *(child for seller in _all(tree, paths.seller) for child in seller),
            *_all(tree, paths.payment_means),
            *_all(tree, "AdditionalDocumentReference"),
            # A line's total holds its own allowances and charges, and a line without one is only a remark.
            *(each for line in lines for each in _all(line, paths.line_adjustments)),
            *(line for line in lines if not _text(line, paths.line_total)),
            # Given a basis without a percentage, the importer takes the whole basis for the amount.
            *(
                each
                for one in _all(tree, paths.adjustments)
                for path in paths.adjustment_basis
                for each in _all(one, path)
            ),
        ):
            element.getparent().remove(element)
        # It takes few other types, and in UBL it does not look at the type.
        for code in _all(tree, paths.type_code):
            code.text = INVOICE
        for code in _all(tree, paths.currency):
            code.text = currency
        return tree


def _all(element: Element, path: str) -> list[Element]:
    """By the first of the alternatives that finds any, in whatever namespace."""
    for each in path.split("|"):
        if found := element.findall(re.sub(r"(^|[/~])(?=[A-Z])", r"\1{*}", each).replace("~", ".//")):
            return list(found)
    return []


def _text(element: Element, path: str) -> str:
    return next(((each.text or "").strip() for each in _all(element, path)), "")


def _number(element: Element, path: str) -> float:
    return float(_text(element, path) or 0)
