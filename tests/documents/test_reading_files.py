"""Reading a file: each kind, bad ones, and whose it has to be."""

import base64
import io
import sys
import tempfile
import zipfile
from datetime import date
from email.message import EmailMessage
from pathlib import Path

from odoo.tests import tagged

from ...documents import limits
from ..support import sample_files as make
from ..support.document_kit import DocumentCase


@tagged("post_install", "-at_install")
class TestReadingFiles(DocumentCase):
    def reading(self, name, data, **arguments):
        return self.call("read_attachment", id=self.upload(name, data), **arguments)

    def test_each_kind(self):
        def tracked(xml):
            return xml.replace(b"<w:p>", b'<w:p><w:ins w:id="1"><w:r><w:t>Do not </w:t></w:r></w:ins>', 1)

        mail = EmailMessage()
        mail["From"], mail["Subject"] = "ann@example.com", "Größe"
        mail.set_content("<p>Hello <b>there</b></p>", subtype="html", charset="iso-8859-1")
        mail.add_attachment(make.pdf("Inside the mail"), "application", "pdf", filename="a.pdf")
        for name, data, expected in (
            ("a.pdf", make.pdf("First page", "Second page"), ["[Page 1 of 2]\nFirst page", "Second page"]),
            (
                "a.xlsx",
                make.xlsx(One=[["Zip", "Day"], [9000, date(2026, 2, 1)]], Two=[["b"]]),
                ["9000,2026-02-01", "Two"],
            ),
            ("a.xls", make.xls([["Name", "Price"], ["Nib", 1.5]]), ["Nib,1.5"]),
            ("a.ods", make.ods([["Name"], ["Nib"]]), ["Name\nNib"]),
            ("a.docx", make.word("A letter", "left", "right"), ["A letter\nleft | right"]),
            ("a.csv", "Name;Größe\r\nMüller;5".encode("cp1252"), ["Name;Größe\nMüller;5"]),
            ("a.txt", "Grüße".encode("utf-16"), ["Grüße"]),
            ("a.xml", b"<order><qty>3</qty></order>", ["<qty>3</qty>"]),
            ("a.eml", mail.as_bytes(), ["Subject: Größe", "Hello *there*", "Inside the mail"]),
            ("b.docx", make.with_member(make.word("Pay now", "x"), "word/document.xml", tracked), ["Do not Pay now"]),
            (
                "b.eml",
                b"From: a@\nTo: <\nContent-Type: text/html\n\n<?xml encoding='UTF-8'?><p>Hi</p>",
                ["From: a@", "Hi"],
            ),
            ("no extension", make.pdf("Still a PDF"), ["Still a PDF"]),
        ):
            with self.subTest(name):
                outcome = self.reading(name, data)
                self.assertEqual(outcome["status"], "ok", outcome)
                for text in expected:
                    self.assertIn(text, outcome["result"]["text"])

    def test_a_long_file_comes_whole_in_pages(self):
        whole = "".join(f"Line {number}\n" for number in range(5000))
        file, parts, offset = self.upload("long.txt", whole), [], 0
        while offset is not None:
            result = self.result("read_attachment", id=file, offset=offset)
            parts.append(result["text"])
            offset = result.get("next_offset")
            self.assertEqual("use offset" in str(result.get("notes")), offset is not None)
        self.assertGreater(len(parts), 3)
        self.assertEqual("".join(parts), whole)

    def test_scanned_pages_are_named_a_few_at_a_time(self):
        file = self.upload("scan.pdf", make.pdf("A page with real text on it", *[None] * 10))
        first = self.result("read_attachment", id=file)
        self.assertEqual(first["image_pages"], list(range(2, 10)))
        self.assertIn("not in `text`", first["notes"][0])
        self.assertEqual(self.result("read_attachment", id=file, offset=first["next_offset"])["image_pages"], [10, 11])

    def test_a_scan_with_a_stamp_is_still_a_scan(self):
        file = self.upload("scan.pdf", make.pdf(None, stamp="Scanned with an app of some name"))
        self.assertEqual(self.result("read_attachment", id=file)["image_pages"], [1])

    def test_a_bad_file_is_refused_with_its_cause(self):
        book, locked = make.xlsx(One=[["Name"], ["Nib"]]), io.BytesIO()
        with zipfile.ZipFile(locked, "w") as archive:
            archive.writestr("notes.txt", "x")
        far = lambda xml: xml.replace(b'r="2"', b'r="1048576"').replace(b'r="A2"', b'r="XFD1048576"')  # noqa: E731
        for name, data, code, cause in (
            ("a.pdf", b"", "bad_file", "is empty"),
            ("a.txt", b" \n", "bad_file", "is empty"),
            ("a.pdf", make.pdf(""), "bad_file", "is empty"),
            ("a.pdf", make.pdf("Secret", password="x"), "bad_file", "encrypted"),
            ("a.xlsx", b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "bad_file", "encrypted"),
            ("a.pdf", make.pdf("One", "Two")[:-300], "bad_file", "truncated"),
            ("a.pdf", b"%PDF-1.4 nothing %%EOF", "bad_file", "damaged"),
            ("a.xlsx", book[:-100], "bad_file", "truncated"),
            ("a.png", make.picture()[:-200], "bad_file", "truncated"),
            ("a.pdf", b"Just text", "bad_file", "not what its name says"),
            ("a.csv", book, "bad_file", "XLSX"),
            ("a.zip", locked.getvalue(), "bad_file", "cannot be read"),
            ("a.xlsx", make.with_member(book, "xl/pad.xml", b"0" * 50_000_000), "limit", "unpacks"),
            ("a.xlsx", make.with_member(book, "xl/worksheets/sheet1.xml", far), "limit", "limit"),
            ("a.pdf", make.pdf(*["Page"] * (limits.PDF_PAGES + 1)), "limit", "too many pages"),
            ("a.png", make.picture(size=(8000, 7000)), "limit", "megapixels"),
            ("a.txt", b"x" * (limits.FILE_BYTES + 1), "limit", "25 MB"),
        ):
            with self.subTest(name=name, cause=cause):
                self.assert_denied(self.reading(name, data), code, name, cause)
        self.assertFalse(self.violations())

    def test_without_the_extra_it_says_how_to_install_it(self):
        folder = self.enterContext(tempfile.TemporaryDirectory())
        Path(folder, "python_calamine.py").write_text("raise ImportError")
        self.patch(sys, "path", [folder, *sys.path])
        self.assert_denied(self.reading("a.xlsx", make.xlsx(No=[["extra"]])), "unavailable", "ai_gate[documents]")

    def test_a_loose_file_is_its_makers_alone(self):
        file = self.upload("mine.txt", "Mine", public=True)
        for user in (self.user, self.system):
            self.assert_denied(self.call("read_attachment", user, id=file), "not_found")

    def test_a_records_file_follows_the_record(self):
        lead = self.env["crm.lead"].create({"name": "Zq", "user_id": self.user.id})
        file = self.upload("offer.txt", "Ten nibs", self.user, res_model="crm.lead", res_id=lead.id)
        self.assertEqual(self.result("read_attachment", id=file)["text"], "Ten nibs")
        for target in ("crm.lead", "ir.attachment", "ir.attachment:datas"):
            rule = self.rule(target, read="deny")
            self.assert_denied(self.call("read_attachment", id=file), "policy")
            rule.unlink()
        own_only = {"name": "Own", "model_id": self.env["ir.model"]._get_id("crm.lead")}
        self.env["ir.rule"].create({**own_only, "domain_force": "[('user_id', '=', user.id)]"})
        self.assert_denied(self.call("read_attachment", id=file), "not_found")

    def test_a_fields_file_follows_the_field_and_technical_files_stay_closed(self):
        contact = self.env["res.partner"].create({"name": "Zq", "image_1920": base64.b64encode(make.picture())})
        own = [("res_model", "=", "res.partner"), ("res_id", "=", contact.id), ("res_field", "=", "image_1920")]
        photo = self.env["ir.attachment"].search(own)
        self.assertEqual(self.result("read_attachment", id=photo.id)["image_pages"], [1])
        self.rule("res.partner:image_1920", read="deny")
        self.assert_denied(self.call("read_attachment", id=photo.id), "policy")
        channel = self.env["discuss.channel"].with_user(self.writer).create({"name": "Zq"})
        file = self.upload("said.txt", "Gossip", res_model="discuss.channel", res_id=channel.id)
        self.assert_denied(self.call("read_attachment", id=file), "protected")

    def test_attaching_copies_the_file_and_can_be_undone(self):
        contact, file = self.env["res.partner"].create({"name": "Zq"}), self.upload("terms.txt", "Net 30")
        on_contact = [("res_model", "=", "res.partner"), ("res_id", "=", contact.id)]
        outcome = self.call("attach_file", attachment_id=file, model="res.partner", id=contact.id)
        self.assertIn("terms.txt", self.shown(outcome, "res.partner")[0]["File"][1])
        self.assertFalse(self.env["ir.attachment"].search(on_contact))
        proposal = self.confirm(outcome)
        self.assertEqual(self.env["ir.attachment"].search(on_contact).raw, b"Net 30")
        proposal.action_undo()
        self.assertFalse(self.env["ir.attachment"].search(on_contact))
        self.assertEqual(self.env["ir.attachment"].browse(file).raw, b"Net 30")

    def test_attaching_needs_a_rule_and_the_file_that_was_shown(self):
        lead, file = self.env["crm.lead"].create({"name": "Zq"}), self.upload("terms.txt", "Net 30")
        attach = {"model": "crm.lead", "id": lead.id}
        self.assert_denied(self.call("attach_file", attachment_id=file, **attach), "policy")
        self.allow("crm.lead")
        self.assert_denied(
            self.call("attach_file", attachment_id=self.upload("a", "b", self.user), **attach), "not_found"
        )
        proposal = self.proposal(self.call("attach_file", attachment_id=file, **attach))
        self.env["ir.attachment"].browse(file).raw = b"Net 90"
        proposal.action_confirm()
        self.assertEqual(proposal.state, "stale")
