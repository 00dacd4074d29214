"""Importing a spreadsheet's rows."""

import io
from datetime import date

import xlsxwriter

from odoo.tests import tagged

from ...documents import limits
from ..support import sample_files as make
from ..support.document_kit import DocumentCase

CLEAN = "Opportunity,Expected Revenue,Expected Closing\nZq A,1234.5,2026-02-01\nZq Ü,20,2026-03-25\n"
LEADS = [("Zq A", 1234.5, date(2026, 2, 1)), ("Zq Ü", 20, date(2026, 3, 25))]


@tagged("post_install", "-at_install")
class TestImporting(DocumentCase):
    def importing(self, data, name="rows.csv", model="res.partner", **arguments):
        return self.call("import_records", attachment_id=self.upload(name, data), model=model, **arguments)

    def imported(self, outcome):
        proposal = self.confirm(outcome)
        return self.env[proposal.sudo().model_id.model].browse(proposal._outcome()["result"]["ids"])

    def summary(self, outcome):
        self.assertEqual(outcome["status"], "pending", outcome)
        return dict(outcome["preview"]["details"])

    def test_many_rows_are_one_proposal_with_one_undo(self):
        rows = "".join(f"Zq {number},z{number}@example.com,{9000 + number},BE,?\n" for number in range(300))
        outcome = self.importing("Name,E-mail,Zip,Country,Mood\n" + rows)
        summary = self.summary(outcome)
        self.assertEqual(summary["Rows"], "300 to create, 0 to update, 0 left out")
        self.assertIn("E-mail → Email", summary["Columns"])
        self.assertEqual(summary["Columns left out"], "Mood")
        self.assertEqual([each["name"] for each in outcome["preview"]["records"]], [f"Zq {n}" for n in range(10)])
        proposal = self.confirm(outcome)
        self.assertEqual(proposal._outcome()["result"]["columns_left_out"], ["Mood"])
        made = self.env["res.partner"].browse(proposal._outcome()["result"]["ids"])
        self.assertEqual((made.mapped("zip"), made.country_id.code), ([str(9000 + n) for n in range(300)], "BE"))
        self.assertEqual([each["id"] for each in proposal.card["preview"]["records"]], made[:10].ids)
        proposal.action_undo()
        self.assertFalse(made.exists())

    def test_a_model_is_told_little_of_the_rows(self):
        self.set_setting("write_mode", "auto")
        file = self.upload("rows.csv", "Name\n" + "".join(f"Zq {number}\n" for number in range(300)))
        told = self.told("import_records", attachment_id=file, model="res.partner")
        self.assertIn('"created":300', told)
        self.assertLess(len(told), 500)

    def test_files_as_people_save_them(self):
        self.allow("crm.lead")
        headings, title = CLEAN.splitlines()[0].split(","), [["Leads of 2026"], []]
        european = "Opportunity;Expected Revenue;Expected Closing\nZq A;1.234,50 €;01.02.2026\nZq Ü;20;25.03.2026\n"
        for name, data in (
            ("clean.csv", CLEAN),
            ("excel.csv", european.replace("\n", "\r\n").encode("cp1252")),
            ("hint.csv", "sep=;\n" + european),
            ("unicode.txt", CLEAN.replace(",", "\t").encode("utf-16")),
            ("title.csv", "Leads, as of today\n\n" + CLEAN.replace("\nZq Ü", "\n,,\n\nZq Ü") + ",,\n"),
            ("us.csv", CLEAN.replace("1234.5,2026-02-01", '"$1,234.50",2/1/26').replace("2026-03-25", "3/25/26")),
            ("words.csv", CLEAN.replace("2026-02-01", "1 Feb 2026").replace("2026-03-25", '"March 25, 2026"')),
            ("spaces.csv", CLEAN.replace(",", " , ").upper().replace("ZQ", "Zq")),
            ("pasted.csv", CLEAN.replace("Zq ", "Zq\xa0").replace("1234", "１２３４")),
            ("book.xlsx", make.xlsx(Notes=[["Notes"], ["Read me"]], Data=[*title, headings, *LEADS], Empty=[])),
            ("old.xls", make.xls([headings, *[(name, amount, str(day)) for name, amount, day in LEADS]])),
            ("open.ods", make.ods([headings, *LEADS])),
        ):
            with self.subTest(name):
                outcome = self.importing(data, name, "crm.lead")
                self.assertEqual(self.summary(outcome)["Rows"], "2 to create, 0 to update, 0 left out")
                leads = self.imported(outcome)
                self.assertEqual([(each.name, each.expected_revenue, each.date_deadline) for each in leads], LEADS)
                leads.unlink()

    def test_what_could_be_read_in_two_ways_is_asked(self):
        self.allow("crm.lead")
        data = "Opportunity;Expected Revenue;Expected Closing\nZq;1.234;01/02/2026\n"
        self.assert_denied(
            self.importing(data, model="crm.lead"), "invalid_arguments", "Row 2", "1.234", "decimal_mark"
        )
        outcome = self.importing(data, model="crm.lead", decimal_mark=",")
        self.assert_denied(outcome, "invalid_arguments", "2026-02-01", "2026-01-02", "date_order")
        lead = self.imported(self.importing(data, model="crm.lead", decimal_mark=",", date_order="mdy"))
        self.assertEqual((lead.expected_revenue, lead.date_deadline), (1234, date(2026, 1, 2)))
        book = make.xlsx(North=[["Name"], ["Zq N"]], South=[["Name"], ["Zq S"]])
        self.assert_denied(self.importing(book, "a.xlsx"), "invalid_arguments", "`sheet`", "North", "South")
        self.assertEqual(self.imported(self.importing(book, "a.xlsx", sheet="south")).name, "Zq S")

    def test_every_bad_row_is_shown_and_left_out(self):
        self.set_setting("write_mode", "auto")
        rows = [
            "Zq 1,Ghent,BE",
            "Zq 2,Cair,Narnia",
            ",Nameless,",
            "Zq 4,Gent, Oost,BE",
            "Zq 5,#N/A,",
            "Zq 6,,",
            "Total,,",
        ]
        outcome = self.importing("\n".join(["Name,City,Country", *rows]))
        causes = self.summary(outcome)["Rows left out"].splitlines()
        expected = ("Row 3: .*Narnia", "Row 4: .*name", "Row 5: .*more cells", "Row 6: City: #N/A", "Row 8: .*total")
        for cause, pattern in zip(causes, expected, strict=True):
            self.assertRegex(cause, pattern)
        self.assertEqual(self.imported(outcome).mapped("name"), ["Zq 1", "Zq 6"])

    def test_a_workbooks_cells_count_as_they_are_shown(self):
        self.allow("crm.lead")
        with xlsxwriter.Workbook(output := io.BytesIO(), {"in_memory": True}) as book:
            sheet = book.add_worksheet()
            for place, row in enumerate(
                (
                    ["name", "zip", "probability", "date_deadline"],
                    ["Zq A"],
                    ["Zq B"],
                    ["Subtotal", "", 5],
                    ["Zq C", "", "1" + " " * 9000 + "x"],
                )
            ):
                sheet.write_row(place, 0, row)
            sheet.write(1, 1, 1067, book.add_format({"num_format": "00000"}))
            sheet.write(1, 2, 0.15, book.add_format({"num_format": 9}))
            sheet.write(1, 3, "15/03/70")
            sheet.write_formula(2, 2, "=NA()", None, "#N/A")
        outcome = self.importing(output.getvalue(), "a.xlsx", "crm.lead")
        self.assertRegex(
            self.summary(outcome)["Rows left out"], "Row 3: .*#N/A.*\nRow 4: .*total.*\nRow 5: .*not a number"
        )
        lead = self.imported(outcome)
        self.assertEqual((lead.zip, lead.probability, lead.date_deadline), ("01067", 15, date(1970, 3, 15)))

    def test_a_key_updates_what_exists(self):
        values = [{"name": f"Zq {n}", "email": f"z{min(n, 2)}@example.com", "city": "Ghent"} for n in range(4)]
        moved, same, *_twins = self.env["res.partner"].create(values)
        rows = "Z0@Example.com,,Bruges\nz1@example.com,Zq 1,Ghent\nz2@example.com,Twin,\nz9@example.com,Zq 9,Hasselt\n"
        outcome = self.importing(f"Mail,Who,Town\n{rows}z9@example.com,Again,", key="Mail", mapping=self.MAPPING)
        summary = self.summary(outcome)
        self.assertEqual(summary["Rows"], "1 to create, 2 to update, 2 left out")
        self.assertRegex(summary["Rows left out"], "Row 4: .*several records.*\nRow 6: .*same key as row 5")
        self.assertEqual(self.shown(outcome, "res.partner")[0], {"city": ("Ghent", "Bruges")})
        proposal = self.confirm(outcome)
        *updated, new = self.env["res.partner"].browse(proposal._outcome()["result"]["ids"])
        self.assertEqual((updated, moved.name, moved.city, new.name), ([moved, same], "Zq 0", "Bruges", "Zq 9"))
        proposal.action_undo()
        self.assertEqual((moved.city, new.exists().ids), ("Ghent", []))

    MAPPING = {"Mail": "email", "Who": "name", "Town": "city"}

    def test_it_is_stale_once_the_file_or_a_record_has_changed(self):
        contact = self.env["res.partner"].create({"name": "Zq", "ref": "Z1", "city": "Ghent"})
        file = self.upload("a.csv", "Reference,City\nZ1,Bruges")
        attachment = self.env["ir.attachment"].browse(file)
        for record, values in ((contact, {"city": "Hasselt"}), (attachment, {"raw": b"ref,city\nZ1,X"})):
            proposal = self.proposal(self.call("import_records", attachment_id=file, model="res.partner", key="ref"))
            record.write(values)
            proposal.action_confirm()
            self.assertEqual((proposal.state, contact.city), ("stale", "Hasselt"))

    def test_the_same_file_again_is_flagged(self):
        self.imported(self.importing("Name\nZq Once"))
        self.assertIn("already: 1", self.importing("Name\nZq Once")["preview"]["cautions"][0])

    def test_the_policy_applies_to_each_row(self):
        self.contact_rule.condition = "[('city', '!=', 'Paris')]"
        self.env["res.partner"].create([{"name": "Zq P", "ref": "P", "city": "Paris"}, {"name": "Zq G", "ref": "G"}])
        outcome = self.importing(
            "Reference,Name,City\nP,Zq P,Ghent\nG,Zq G,Paris\nA,Zq A,Paris\nB,Zq B,Ghent", key="ref"
        )
        self.assertRegex(self.summary(outcome)["Rows left out"], "^Row 2, 3, 4: The AI policy")
        self.assertEqual(self.imported(outcome).name, "Zq B")
        self.assertEqual(self.env["res.partner"].search([("name", "=like", "Zq%"), ("city", "=", "Paris")]).ref, "P")

    def test_what_a_write_may_not_do_an_import_may_not(self):
        self.assert_denied(self.importing("Opportunity\nZq", model="crm.lead"), "policy", "perm_create")
        self.assert_denied(self.importing("Login\nzq", model="res.users"), "protected")
        self.assert_denied(self.importing("A\nzq", mapping={"A": "user_ids"}), "protected")
        self.assert_denied(
            self.importing(f"A,Email\n{self.user.partner_id.id},x@example.com", mapping={"A": "id", "Email": "email"}),
            "policy",
            "email",
        )
        self.rule("res.partner:city", write="deny")
        self.assert_denied(self.importing("Name,City\nZq 1,\nZq 2,Ghent"), "policy", "city")

    def test_a_column_that_changes_a_second_model_needs_its_rule(self):
        self.allow("crm.lead")
        customer = self.env["res.partner"].create({"name": "Zq", "email": "old@example.com"})
        self.env["crm.lead"].create({"name": "Zq Old", "partner_id": customer.id})
        outcome = self.importing("name,email_from\nZq New,\nZq Old,new@example.com", model="crm.lead", key="name")
        self.assert_denied(outcome, "cross_model", "email_from")

    def test_what_cannot_be_imported_says_why(self):
        for data, arguments, code, words in (
            ("Name\n", {}, "bad_file", "no rows"),
            ("Xq,Yq\n1,2", {}, "invalid_arguments", "Give `mapping`"),
            ("Name\nZq", {"mapping": {"Town": "city"}}, "invalid_arguments", "no column"),
            ("Name\nZq", {"mapping": {"Name": "child_ids/name"}}, "invalid_arguments", "one record"),
            ("Name\nZq", {"key": "email"}, "invalid_arguments", "`key`"),
            ('Name,City\nZq 1,"Ghent\nZq 2,Bruges', {}, "bad_file", "Row 2"),
            ("Name,Country\nZq,Narnia", {}, "invalid_arguments", "No row"),
            ("Name\n" + "Zq\n" * (limits.IMPORT_ROWS + 1), {}, "limit", "10000"),
        ):
            with self.subTest(words):
                self.assert_denied(self.importing(data, **arguments), code, words)
        self.assert_denied(self.importing(make.pdf("Name"), "a.pdf"), "bad_file", "no spreadsheet")
