"""A record's reports, as its Print menu has them."""

import re
from contextlib import closing, suppress

from odoo import api, models
from odoo.exceptions import UserError
from odoo.tools.safe_eval import safe_eval, time

from ... import db
from ...api import Invalid, ReadAccess, translator
from ...gate.writes.sandbox.escapes import unguarded
from ...util.suggest import quote
from ...util.words import folded
from . import rendering

REPORT = "ir.actions.report"
#: A real PDF, also in Odoo's tests, and not one that was stored earlier.
PRINTING = {"force_report_rendering": True, "report_pdf_no_attachment": True}


def of_model(model: models.BaseModel) -> list[models.BaseModel]:
    """Those that the menu offers this user. Odoo's own `_get_report` reads them in sudo."""
    offered = model.env["ir.actions.actions"].get_bindings(model._name).get("report", ())
    reports = (model.env[REPORT]._get_report(each["id"]) for each in offered)
    return sorted((report for report in reports if report.report_type == "qweb-pdf"), key=lambda report: report.id)


def chosen(access: ReadAccess, model: models.BaseModel, wanted: str | None) -> models.BaseModel:
    """By its name, its XML id or its template's. Without one, the model's first."""
    offered = of_model(model)
    if not offered:
        raise Invalid(f"{model._name} records have no report that this user can print.")
    names = ", ".join(quote(report.name) for report in offered)
    if not wanted:
        if len(offered) > 1:
            access.note(f"This is the report {quote(offered[0].name)}. `report` can be: {names}.")
        return offered[0]
    for report in offered:
        if folded(wanted) in map(folded, (report.name, report.report_name, report.xml_id or "", str(report.id))):
            return report
    raise Invalid(f"{model._name} has no report {quote(wanted)} for this user. Its reports are: {names}.")


def file_name(report: models.BaseModel, records: models.BaseModel) -> str:
    is_named = report.print_report_name and len(records) == 1
    name = safe_eval(report.print_report_name, {"object": records, "time": time}) if is_named else report.name
    return re.sub(r"[\\/\s]", lambda found: " " if found[0].isspace() else "_", str(name)).removesuffix(".pdf") + ".pdf"


def as_html(access: ReadAccess, report: models.BaseModel, records: models.BaseModel) -> str:
    """Raises if it would show what the policy hides."""

    def render(env: api.Environment) -> str:
        return str(env[REPORT]._render_qweb_html(report.id, records.ids, {"report_type": "pdf"})[0].decode())

    return rendering.checked(access, report.name, render)


def as_pdf(report: models.BaseModel, records: models.BaseModel) -> bytes:
    """Without a look at the policy, which `as_html` takes. Odoo 17 stores a copy on the record, which is taken back."""
    with unguarded(), closing(records.env.cr.savepoint()):
        return bytes(records.env[REPORT].with_context(**PRINTING)._render_qweb_pdf(report.id, records.ids)[0])


def check_stored(access: ReadAccess, record: models.BaseModel, name: str) -> None:
    """Odoo keeps the reports that it has mailed on their record. If one could not be printed, none is read either."""
    if not access.context.policy.hides_anything:
        return
    with db.rolled_back(access.env.cr, access.context.settings.query_seconds):
        for report in of_model(record) if is_stored(record, name) else ():
            # A report may be for another kind of this model's records.
            with suppress(UserError):
                as_html(access, report, record)


def is_stored(record: models.BaseModel, name: str) -> bool:
    """Whether a file's name is that of a report. Odoo names them after the record, with words that vary."""
    if not (name.lower().endswith((".pdf", ".xml")) and (offered := of_model(record))):
        return False
    number = _letters(str(record["name"] or "")) if "name" in record._fields else ""
    names = (_letters(file_name(each, record)) for each in offered)
    return bool(number and number in _letters(name)) or _letters(name) in names


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name)


def unready(env: api.Environment) -> str:
    _ = translator(env)
    with unguarded():
        is_missing = env[REPORT].get_wkhtmltopdf_state() in ("install", "broken")
    return _("Odoo cannot make PDF files on this server, which lacks wkhtmltopdf.") if is_missing else ""
