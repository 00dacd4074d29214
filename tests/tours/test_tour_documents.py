"""From an upload to a draft, an import and an export, in a real browser."""

import re
from datetime import date

from odoo.tests import tagged

from ...documents import writing
from ..support import sample_files as make
from ..support.document_kit import Vendor
from ..support.model_server import call, say
from ..support.tour_kit import TourCase


def with_the_file(tool, **arguments):
    def turn(request):
        file_id = int(re.search(r'read_attachment: \[\{"id":(\d+)', request.questions[0])[1])
        return call(tool, {"attachment_id": file_id, **arguments})

    return turn


@tagged("post_install", "-at_install")
class TestTourDocuments(Vendor, TourCase):
    def test_a_dropped_bill_becomes_a_draft(self):
        data = make.pdf("A bill", embedded=make.factur_x(iban=make.OTHER_IBAN))
        self.env["ir.attachment"].with_user(self.writer).create({"name": "tour.pdf", "raw": data})
        self.play("bill", self.writer, with_the_file("create_from_file"), say("Drafted."))
        bill = self.env["account.move"].search([("partner_id", "=", self.vendor.id)])
        self.assertEqual((bill.state, bill.amount_total, bill.attachment_ids.raw), ("draft", 234, data))
        self.assertEqual(self.env["ir.attachment"].search([("res_model", "=", "ai.conversation")]).name, "bill.pdf")

    def test_a_pasted_sheet_is_imported(self):
        self.play("import", self.writer, with_the_file("import_records", model="res.partner"), say("Imported."))
        made = self.env["res.partner"].search([("city", "in", ("Ghent", "Cair", "Lille")), ("name", "=like", "Zq %")])
        self.assertEqual(sorted(made.country_id.mapped("code")), ["BE", "FR"])

    def test_an_export_and_each_table_are_downloaded(self):
        self.capability("export").enabled = True
        self.grant(self.user, "base.group_allow_export")
        self.env["crm.lead"].create({"name": "=Tour", "expected_revenue": 12.5, "date_deadline": "2026-02-01"})
        fields = ["name", "date_deadline", "expected_revenue"]
        search = {"model": "crm.lead", "domain": [["name", "=", "=Tour"]], "fields": fields}
        written, write = [], writing.write

        def noting(format_, headings, rows):
            written.append([list(row)[:3] for row in rows])
            return write(format_, headings, written[-1])

        self.patch(writing, "write", noting)
        answer = say("Here:\n\n| Zip | Sum |\n|---|---|\n| 0150 | 12.5 |")
        self.play("export", self.user, call("search", search), call("export_records", search), answer)
        lead = ["=Tour", date(2026, 2, 1), 12.5]
        self.assertEqual(written, [[lead], [lead], [["0150", 12.5]]])
