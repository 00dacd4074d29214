"""ZUGFeRD 1 in the words of version 2, which is all that Odoo's importer reads. The two say the same things."""

from typing import Any

from lxml import etree

Element = Any
STANDARD = "urn:un:unece:uncefact:data:standard:"
NAMESPACES = {
    "rsm": f"{STANDARD}CrossIndustryInvoice:100",
    "ram": f"{STANDARD}ReusableAggregateBusinessInformationEntity:100",
    "udt": f"{STANDARD}UnqualifiedDataType:100",
}
ROOT = f"{{{NAMESPACES['rsm']}}}CrossIndustryInvoice"
OLD_ROOT = "{urn:ferd:CrossIndustryDocument:invoice:1p0}CrossIndustryDocument"
#: By an element's old name, or its parent's new name and its own.
RENAMED = {
    "HeaderExchangedDocument": "ExchangedDocument",
    "SpecifiedSupplyChainTradeTransaction": "SupplyChainTradeTransaction",
    "ApplicableSupplyChainTradeAgreement": "ApplicableHeaderTradeAgreement",
    "ApplicableSupplyChainTradeDelivery": "ApplicableHeaderTradeDelivery",
    "ApplicableSupplyChainTradeSettlement": "ApplicableHeaderTradeSettlement",
    "SpecifiedSupplyChainTradeAgreement": "SpecifiedLineTradeAgreement",
    "SpecifiedSupplyChainTradeDelivery": "SpecifiedLineTradeDelivery",
    "SpecifiedSupplyChainTradeSettlement": "SpecifiedLineTradeSettlement",
    "ApplicablePercent": "RateApplicablePercent",
    "BuyerOrderReferencedDocument/ID": "IssuerAssignedID",
    "ApplicableHeaderTradeSettlement/SpecifiedTradeSettlementMonetarySummation": (
        "SpecifiedTradeSettlementHeaderMonetarySummation"
    ),
    "SpecifiedLineTradeSettlement/SpecifiedTradeSettlementMonetarySummation": (
        "SpecifiedTradeSettlementLineMonetarySummation"
    ),
}
#: Both versions can list freight apart from other charges, where the importer does not look.
FREIGHT = "SpecifiedLogisticsServiceCharge"
AS_A_CHARGE = {"Description": "Reason", "AppliedAmount": "ActualAmount", "AppliedTradeTax": "CategoryTradeTax"}


def as_version_2(tree: Element) -> Element:
    """Any other XML comes back as it is."""
    if tree.tag not in (ROOT, OLD_ROOT):
        return tree
    root = etree.Element(ROOT, nsmap=NAMESPACES)
    _copy_children(tree, root)
    for freight in root.findall(f".//{_ram(FREIGHT)}"):
        freight.tag = _ram("SpecifiedTradeAllowanceCharge")
        for child in freight:
            name = etree.QName(child).localname
            child.tag = _ram(AS_A_CHARGE.get(name, name))
        indicator = etree.SubElement(freight, _ram("ChargeIndicator"))
        etree.SubElement(indicator, f"{{{NAMESPACES['udt']}}}Indicator").text = "true"
    # Version 1 may name the currency only on each amount.
    settlement, amount = root.find(f".//{_ram('ApplicableHeaderTradeSettlement')}"), root.find(".//*[@currencyID]")
    if settlement is not None and amount is not None and not settlement.findtext(_ram("InvoiceCurrencyCode")):
        settlement.insert(0, etree.Element(_ram("InvoiceCurrencyCode")))
        settlement[0].text = amount.get("currencyID")
    return root


def _copy_children(source: Element, target: Element) -> None:
    parent = etree.QName(target).localname
    for child in source.iterchildren(etree.Element):
        old = etree.QName(child)
        prefix = "rsm" if target.tag == ROOT else "udt" if "DataType" in (old.namespace or "") else "ram"
        name = RENAMED.get(f"{parent}/{old.localname}") or RENAMED.get(old.localname, old.localname)
        copy = etree.SubElement(target, f"{{{NAMESPACES[prefix]}}}{name}", dict(child.attrib))
        copy.text = (child.text or "").strip() or None
        _copy_children(child, copy)


def _ram(name: str) -> str:
    return f"{{{NAMESPACES['ram']}}}{name}"
