"""Files to try things with. All are made here, and without Odoo."""

import io
import zipfile
from datetime import date

import docx
import xlsxwriter
from PIL import Image, ImageDraw
from PyPDF2 import PdfReader, PdfWriter
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen import canvas

IBAN, OTHER_IBAN = "BE68539007547034", "DE89370400440532013000"


def picture(format_="PNG", size=(300, 120)):
    image, output = Image.new("RGB", size, "white"), io.BytesIO()
    ImageDraw.Draw(image).text((10, 10), "Receipt 42", fill="black")
    image.save(output, format_)
    return output.getvalue()


def pdf(*pages, embedded=None, password=None, stamp=""):
    """A page is its text, or None for a scanned one."""
    output = io.BytesIO()
    document = canvas.Canvas(output, encrypt=password)
    for page in pages:
        if page is None:
            document.drawImage(ImageReader(io.BytesIO(picture())), 50, 100, 500, 600)
        for place, line in enumerate((stamp if page is None else page).splitlines()):
            document.drawString(50, 800 - 14 * place, line)
        document.showPage()
    document.save()
    if embedded:
        writer = PdfWriter()
        writer.append_pages_from_reader(PdfReader(output))
        writer.add_attachment("factur-x.xml", embedded)
        writer.write(output := io.BytesIO())
    return output.getvalue()


def xlsx(**sheets):
    output = io.BytesIO()
    with xlsxwriter.Workbook(output, {"in_memory": True, "default_date_format": "dd/mm/yyyy"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for place, row in enumerate(rows):
                sheet.write_row(place, 0, row)
    return output.getvalue()


def xls(rows):
    import xlwt

    book, output = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("Old")
    for place, row in enumerate(rows):
        for column, cell in enumerate(row):
            sheet.write(place, column, cell)
    book.save(output)
    return output.getvalue()


def ods(rows):
    urn = "urn:oasis:names:tc:opendocument:xmlns"
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'.format
    body = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
    spaces = " ".join(f'xmlns:{name}="{urn}:{name}:1.0"' for name in ("office", "table", "text"))
    table = f'<office:spreadsheet><table:table table:name="Open">{body}</table:table></office:spreadsheet>'
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", f'<manifest:manifest xmlns:manifest="{urn}:manifest:1.0"/>')
        archive.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body>{table}</office:body></office:document-content>",
        )
    return output.getvalue()


def word(text, *cells):
    document, output = docx.Document(), io.BytesIO()
    document.add_paragraph(text)
    for own, cell in zip(cells, document.add_table(1, len(cells)).rows[0].cells, strict=True):
        cell.text = own
    document.save(output)
    return output.getvalue()


def with_member(data, name, content):
    """The same zip archive, with one member added or replaced."""
    output = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as new:
        for member in set(old.namelist()) - {name}:
            new.writestr(member, old.read(member))
        new.writestr(name, content(old.read(name)) if callable(content) else content)
    return output.getvalue()


def _totals(lines, rate):
    untaxed = round(sum(round(quantity * price, 2) for _name, quantity, price in lines), 2)
    return untaxed, round(untaxed * rate / 100, 2)


LINES = (("Paper", 2, 50.0), ("Toner", 1, 100.0))


def factur_x(number="F-100", lines=LINES, rate=17, iban=IBAN, total=None, type_code=380, listed=True, tax=None):
    """By default 200 and 17% tax, from Zq Supplies. Without `listed`, it is of a profile that has no lines."""
    untaxed, computed = _totals(lines, rate)
    tax = computed if tax is None else tax
    taxed = f"<r:TypeCode>VAT</r:TypeCode><r:RateApplicablePercent>{rate}</r:RateApplicablePercent>"
    items = "".join(
        f"""<r:IncludedSupplyChainTradeLineItem><r:SpecifiedTradeProduct><r:Name>{name}</r:Name></r:SpecifiedTradeProduct>
        <r:SpecifiedLineTradeAgreement><r:NetPriceProductTradePrice><r:ChargeAmount>{price}</r:ChargeAmount>
        </r:NetPriceProductTradePrice></r:SpecifiedLineTradeAgreement><r:SpecifiedLineTradeDelivery>
        <r:BilledQuantity unitCode="C62">{quantity}</r:BilledQuantity></r:SpecifiedLineTradeDelivery>
        <r:SpecifiedLineTradeSettlement><r:ApplicableTradeTax>{taxed}</r:ApplicableTradeTax>
        <r:SpecifiedTradeSettlementLineMonetarySummation><r:LineTotalAmount>{quantity * price:.2f}</r:LineTotalAmount>
        </r:SpecifiedTradeSettlementLineMonetarySummation></r:SpecifiedLineTradeSettlement>
        </r:IncludedSupplyChainTradeLineItem>"""
        for name, quantity, price in (lines if listed else ())
    )
    urn = "urn:un:unece:uncefact:data:standard"
    return f"""<?xml version="1.0" encoding="UTF-8"?>
    <CrossIndustryInvoice xmlns="{urn}:CrossIndustryInvoice:100" xmlns:u="{urn}:UnqualifiedDataType:100"
        xmlns:r="{urn}:ReusableAggregateBusinessInformationEntity:100">
    <ExchangedDocument><r:ID>{number}</r:ID><r:TypeCode>{type_code}</r:TypeCode>
    <r:IssueDateTime><u:DateTimeString format="102">{date.today():%Y%m%d}</u:DateTimeString></r:IssueDateTime>
    </ExchangedDocument><SupplyChainTradeTransaction>{items}<r:ApplicableHeaderTradeAgreement>
    <r:SellerTradeParty><r:Name>Zq Supplies</r:Name><r:SpecifiedTaxRegistration><r:ID schemeID="VA">BE0477472701</r:ID>
    </r:SpecifiedTaxRegistration></r:SellerTradeParty></r:ApplicableHeaderTradeAgreement>
    <r:ApplicableHeaderTradeSettlement><r:InvoiceCurrencyCode>USD</r:InvoiceCurrencyCode>
    <r:SpecifiedTradeSettlementPaymentMeans><r:PayeePartyCreditorFinancialAccount><r:IBANID>{iban}</r:IBANID>
    </r:PayeePartyCreditorFinancialAccount></r:SpecifiedTradeSettlementPaymentMeans>
    <r:ApplicableTradeTax><r:CalculatedAmount>{tax}</r:CalculatedAmount><r:BasisAmount>{untaxed}</r:BasisAmount>{taxed}
    </r:ApplicableTradeTax><r:SpecifiedTradeSettlementHeaderMonetarySummation>
    <r:TaxBasisTotalAmount>{untaxed}</r:TaxBasisTotalAmount>
    <r:GrandTotalAmount>{total or untaxed + tax:.2f}</r:GrandTotalAmount>
    </r:SpecifiedTradeSettlementHeaderMonetarySummation></r:ApplicableHeaderTradeSettlement>
    </SupplyChainTradeTransaction></CrossIndustryInvoice>""".encode()


def zugferd_1():
    data = factur_x().decode()
    for new, old in (
        ("urn:un:unece:uncefact:data:standard:CrossIndustryInvoice:100", "urn:ferd:CrossIndustryDocument:invoice:1p0"),
        ("CrossIndustryInvoice", "CrossIndustryDocument"),
        ("ExchangedDocument", "HeaderExchangedDocument"),
        ("SupplyChainTradeTransaction", "SpecifiedSupplyChainTradeTransaction"),
        ("ApplicableHeaderTrade", "ApplicableSupplyChainTrade"),
        ("SpecifiedLineTrade", "SpecifiedSupplyChainTrade"),
        ("SettlementLineMonetary", "SettlementMonetary"),
        ("SettlementHeaderMonetary", "SettlementMonetary"),
        ("RateApplicablePercent", "ApplicablePercent"),
        (":100", ":12"),
    ):
        data = data.replace(new, old)
    return data.encode()


def ubl(number="U-100", lines=LINES, rate=17):
    untaxed, tax = _totals(lines, rate)
    urn = "urn:oasis:names:specification:ubl:schema:xsd"
    items = "".join(
        f"""<cac:InvoiceLine><cbc:InvoicedQuantity unitCode="C62">{quantity}</cbc:InvoicedQuantity>
        <cbc:LineExtensionAmount>{quantity * price:.2f}</cbc:LineExtensionAmount><cac:Item><cbc:Name>{name}</cbc:Name>
        <cac:ClassifiedTaxCategory><cbc:ID>S</cbc:ID><cbc:Percent>{rate}</cbc:Percent></cac:ClassifiedTaxCategory>
        </cac:Item><cac:Price><cbc:PriceAmount>{price}</cbc:PriceAmount></cac:Price></cac:InvoiceLine>"""
        for name, quantity, price in lines
    )
    return f"""<?xml version="1.0" encoding="UTF-8"?>
    <Invoice xmlns="{urn}:Invoice-2" xmlns:cac="{urn}:CommonAggregateComponents-2"
        xmlns:cbc="{urn}:CommonBasicComponents-2">
    <cbc:CustomizationID>urn:cen.eu:en16931:2017</cbc:CustomizationID><cbc:ID>{number}</cbc:ID>
    <cbc:IssueDate>{date.today()}</cbc:IssueDate><cbc:InvoiceTypeCode>380</cbc:InvoiceTypeCode>
    <cbc:DocumentCurrencyCode>USD</cbc:DocumentCurrencyCode>
    <cac:AccountingSupplierParty><cac:Party><cac:PartyName><cbc:Name>Zq Supplies</cbc:Name></cac:PartyName></cac:Party>
    </cac:AccountingSupplierParty><cac:PaymentMeans><cac:PayeeFinancialAccount><cbc:ID>{IBAN}</cbc:ID>
    </cac:PayeeFinancialAccount></cac:PaymentMeans><cac:TaxTotal><cbc:TaxAmount>{tax}</cbc:TaxAmount><cac:TaxSubtotal>
    <cbc:TaxableAmount>{untaxed}</cbc:TaxableAmount><cbc:TaxAmount>{tax}</cbc:TaxAmount>
    <cac:TaxCategory><cbc:ID>S</cbc:ID><cbc:Percent>{rate}</cbc:Percent></cac:TaxCategory></cac:TaxSubtotal>
    </cac:TaxTotal><cac:LegalMonetaryTotal><cbc:TaxExclusiveAmount>{untaxed}</cbc:TaxExclusiveAmount>
    <cbc:TaxInclusiveAmount>{untaxed + tax:.2f}</cbc:TaxInclusiveAmount></cac:LegalMonetaryTotal>{items}
    </Invoice>""".encode()
