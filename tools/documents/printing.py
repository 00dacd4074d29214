"""`print_report`."""

from odoo import _lt

from ... import db
from ...api import Arguments, Kind, ReadAccess, Result, Tool, schemas
from ...documents import limits
from . import files, reports


def print_report(access: ReadAccess, arguments: Arguments) -> Result:
    model = access.model(arguments["model"])
    records = access.records(model, arguments["ids"])
    report = reports.chosen(access, model, arguments.get("report"))
    # A report may write, as an invoice's does to make its link.
    with db.rolled_back(access.env.cr, access.context.settings.query_seconds):
        if access.context.policy.hides_anything:
            reports.as_html(access, report, records)
        name, data = reports.file_name(report, records), reports.as_pdf(report, records)
    return files.hand_over(access, name, data, "application/pdf")


PRINT_REPORT = Tool(
    name="print_report",
    label=_lt("Print"),
    description="Print records to a PDF file for the user, as Odoo's Print menu does.",
    schema=schemas.arguments(
        {"model": schemas.MODEL, "ids": {**schemas.IDS, "maxItems": limits.PRINTED_RECORDS}}, {"report": schemas.TEXT}
    ),
    capabilities=("export", "read"),
    handler=print_report,
    category="documents",
    tags=("read", "documents"),
    kind=Kind.STORE,
    unready=reports.unready,
)
