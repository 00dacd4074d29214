"""Exporting to a spreadsheet."""

import csv
import io
import zipfile
from datetime import date, datetime

from python_calamine import CalamineWorkbook

from odoo.tests import tagged

from ...documents import limits
from ...tools.documents import exporting
from ..support.document_kit import DocumentCase

FORMULAS = ["=1+1", "+32 9 1", "-2+3", "@SUM(A1)", "{=A1}", "<r><t>x</t></r></is><f>1</f><is><r></r>"]
OWN = [["name", "=like", "Zq%"]]


@tagged("post_install", "-at_install")
class TestExporting(DocumentCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.capability("export").enabled = True
        cls.grant(cls.writer, "base.group_allow_export")
        cls.customer = cls.env["res.partner"].create({"name": "Zq Customer", "email": "zq@example.com"})
        tags = cls.env["crm.tag"].create([{"name": "Zq Hot"}, {"name": "Zq Big"}])
        first = {"date_deadline": "2026-02-01", "date_open": "2026-02-01 23:30:00", "tag_ids": tags.ids}
        rows = [{"name": "Zq A", "expected_revenue": 10.5, **first}, {"name": "Zq B", "expected_revenue": 2}]
        cls.leads = cls.env["crm.lead"].create([{**row, "partner_id": cls.customer.id} for row in rows])

    def file(self, **arguments):
        result = self.result("export_records", **{"model": "crm.lead", "domain": OWN, "order": "name", **arguments})
        self.last = result
        return self.env["ir.attachment"].with_user(self.writer).browse(result["attachment_id"]).raw

    def rows(self, **arguments):
        return CalamineWorkbook.from_filelike(io.BytesIO(self.file(**arguments))).get_sheet_by_index(0).to_python()

    def test_numbers_and_dates_are_real_and_links_are_names(self):
        self.writer.tz = "Europe/Brussels"
        self.leads[0].date_open = "2026-02-01 23:30:00"
        names = ["name", "expected_revenue", "date_deadline", "date_open", "priority", "tag_ids", "partner_id.email"]
        headings, first, second = self.rows(fields=names)
        self.assertEqual((headings[1], headings[6][-6:], self.last["total"]), ("Expected Revenue", "/Email", 2))
        moments = [date(2026, 2, 1), datetime(2026, 2, 2, 0, 30)]
        self.assertEqual(first[:7], ["Zq A", 10.5, *moments, "Low", "Zq Hot, Zq Big", "zq@example.com"])
        self.assertEqual(second[:3], ["Zq B", 2, ""])

    def test_more_than_a_result_holds(self):
        self.patch(exporting, "CHUNK", 70)
        self.env["res.partner"].create([{"name": f"Zq {n:03}", "comment": "x" * 3000} for n in range(210)])
        rows = self.rows(model="res.partner", fields=["name", "comment"], domain=[["name", "=like", "Zq ___"]])
        self.assertEqual(rows[1:], [[f"Zq {n:03}", "x" * 3000] for n in range(210)])
        self.patch(limits, "EXPORT_ROWS", 200)
        self.assert_denied(self.call("export_records", model="res.partner"), "limit", "200")

    def test_a_grouping(self):
        headings, row = self.rows(groupby=["partner_id"], aggregates=["expected_revenue:sum"], order="partner_id")
        self.assertEqual((row[0], row[-2:], headings[-1]), ("Zq Customer", [12.5, 2], "Count"))

    def test_text_never_becomes_a_formula(self):
        self.env["res.partner"].create([{"name": f"Zq {n}", "city": text} for n, text in enumerate(FORMULAS)])
        search = {"model": "res.partner", "fields": ["name", "city"], "domain": [["name", "=like", "Zq _"]]}
        self.assertEqual([row[1].strip() for row in self.rows(**search)[1:]], FORMULAS)
        self.assertNotIn(b"<f>", zipfile.ZipFile(io.BytesIO(self.file(**search))).read("xl/worksheets/sheet1.xml"))
        cities = [row[1] for row in csv.reader(io.StringIO(self.file(**search, format="csv").decode("utf-8-sig")))]
        self.assertEqual(cities[1:5], [f"'{text}" for text in FORMULAS[:4]])
        again = self.call("import_records", attachment_id=self.last["attachment_id"], model="res.partner", key="name")
        self.assertIn("Rows that change nothing: 6.", again["preview"]["notes"])

    def test_it_needs_the_capability_odoos_right_and_the_policy(self):
        self.user.write({"groups_id": [(3, self.env.ref("base.group_allow_export").id)]})
        self.assert_denied(self.call("export_records", self.user, model="crm.lead"), "access", "export")
        self.rule("res.partner:email", read="deny")
        for arguments in ({"fields": ["partner_id.email"]}, {"groupby": ["partner_id.email"]}, {"order": "email_from"}):
            self.assert_denied(self.call("export_records", model="crm.lead", **arguments), "policy")
        self.assertNotIn("zq@example.com", str(self.rows(model="res.partner")))
        self.assert_denied(self.call("export_records", model="res.users"), "protected")
        self.capability("export").enabled = False
        self.assert_denied(self.call("export_records", model="crm.lead"), "capability")
