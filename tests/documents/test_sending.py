"""Printing and e-mail, with the real wkhtmltopdf. An empty site stands in for the styles that it fetches."""

import io
import json
import threading

from python_calamine import CalamineWorkbook

from odoo import http
from odoo.addons.mail.tests.common import MockEmail
from odoo.tests import HttpCase, tagged

from ..common import Site
from ..support.document_kit import DocumentCase
from ..support.trade_kit import TradeCase

QUOTATION = "sale.email_template_edi_sale"


@tagged("post_install", "-at_install")
class TestSending(DocumentCase, TradeCase, MockEmail, HttpCase):
    def setUp(self):
        super().setUp()
        styles = Site()
        self.addCleanup(styles.close)
        self.env["ir.config_parameter"].set_param("report.url", styles.url)
        self.mails().unlink()
        self.env["ir.mail_server"].create({"name": "Mocked", "smtp_host": "127.0.0.1"})
        (self.capability("export") | self.capability("email")).enabled = True
        self.order_rule = self.allow("sale.order")

    def printing(self, **arguments):
        return self.call("print_report", model="sale.order", ids=self.order.ids, **arguments)

    def emailing(self, **arguments):
        return self.call("send_email", **{"model": "sale.order", "ids": self.order.ids, **arguments})

    def text_of(self, data):
        return " ".join(self.result("read_attachment", id=self.upload("a.pdf", data))["text"].split())

    def mails(self):
        return self.env["mail.mail"].search([("model", "=", "sale.order"), ("res_id", "=", self.order.id)])

    def test_a_report_is_a_pdf_of_the_users_own(self):
        self.product.standard_price = 7
        self.customer.website = "https://quill.example.com"
        self.rule("product.product:standard_price", read="deny")
        self.rule("res.partner:website", read="deny")
        result = self.printing()["result"]
        file = self.env["ir.attachment"].browse(result["attachment_id"])
        self.assertEqual(file.name, f"Quotation - {self.order.name}.pdf")
        self.assertIn("Zq Nib", self.text_of(file.with_user(self.writer).raw))
        self.assert_denied(self.call("read_attachment", self.user, id=file.id), "not_found")
        self.assert_denied(self.printing(report="Payslip"), "invalid_arguments", "Quotation")

    def test_no_report_shows_what_the_policy_hides(self):
        stored = self.upload(f"Angebot - {self.order.name}.pdf", "%PDF-", res_model="sale.order", res_id=self.order.id)
        for target in ("sale.order.line:price_unit", "sale.order:amount_total", "res.partner:city", "sale.order.line"):
            with self.subTest(target):
                rule = self.rule(target, read="deny")
                self.assert_denied(self.printing(), "policy", "would show")
                self.assert_denied(self.emailing(template=QUOTATION), "policy", "would show")
                self.assert_denied(self.call("read_attachment", id=stored), "policy", "would show")
                rule.unlink()

    def test_a_hidden_text_is_found_in_the_customers_language(self):
        self.env["res.lang"]._activate_lang("fr_FR")
        self.customer.lang = "fr_FR"
        self.order.payment_term_id = self.env["account.payment.term"].create({"name": "Zq", "note": "Pay soon"})
        self.order.payment_term_id.update_field_translations("note", {"fr_FR": {"Pay soon": "Payez vite"}})
        self.rule("account.payment.term:note", read="deny")
        self.assert_denied(self.printing(), "policy", "account.payment.term.note")

    def test_an_invoice_goes_with_its_pdf(self):
        self.allow("account.move")
        line = {"name": "Zq Work", "price_unit": 5}
        values = {"move_type": "out_invoice", "partner_id": self.customer.id, "invoice_line_ids": [(0, 0, line)]}
        invoice = self.env["account.move"].create(values)
        invoice.action_post()
        self.confirm(
            self.emailing(model="account.move", ids=invoice.ids, template="account.email_template_edi_invoice")
        )
        self.assertIn("Zq Work", self.text_of(invoice.attachment_ids.raw))

    def test_a_quotation_is_shown_and_then_sent_once(self):
        self.set_setting("write_mode", "auto")
        follower = self.env["res.partner"].create({"name": "Zq Follower", "email": "follower@example.com"})
        self.order.message_subscribe(follower.ids)
        outcome = self.emailing(template=QUOTATION, attachment_ids=[self.upload("terms.txt", "Net 30")])
        shown = dict(outcome["preview"]["details"])
        self.assertEqual(shown["To"], "Quill & Ink <quill@example.com>")
        self.assertEqual(shown["Followers"], "Zq Follower <follower@example.com>")
        self.assertIn(self.order.name, shown["Subject"])
        self.assertIn("20.00", shown["Message"])
        self.assertEqual(shown["Attachments"], f"terms.txt\nQuotation - {self.order.name}.pdf")
        self.assertEqual((self.mails().ids, self.order.state), ([], "draft"))
        with self.mock_mail_gateway():
            proposal = self.confirm(outcome)
            proposal.action_confirm()
            self.mails().send()
        self.assertCountEqual(
            [mail["email_to"][0].split("<")[-1] for mail in self._mails],
            ["quill@example.com>", "follower@example.com>"],
        )
        attached = {name: data for name, data, _type in self._mails[0]["attachments"]}
        self.assertEqual((self._mails[0]["subject"], attached.pop("terms.txt")), (shown["Subject"], b"Net 30"))
        self.assertIn("Zq Nib", self.text_of(*attached.values()))
        self.assertEqual((self.order.state, proposal.can_undo), ("sent", False))

    def test_it_is_stale_once_the_address_or_the_report_has_changed(self):
        for record, values in ((self.customer, {"email": "other@example.com"}), (self.line, {"name": "Other words"})):
            proposal = self.proposal(self.emailing(template=QUOTATION))
            record.write(values)
            proposal.action_confirm()
            self.assertEqual((proposal.state, self.mails().ids), ("stale", []))

    def test_the_callers_words_stay_text(self):
        with self.mock_mail_gateway():
            self.confirm(
                self.emailing(subject="{{ 6 * 7 }}\nBcc: x@example.com", body='<t t-out="6 * 7"/> {{ 6 * 7 }}')
            )
            self.mails().send()
        (mail,) = self._mails
        self.assertEqual(mail["subject"], "{{ 6 * 7 }} Bcc: x@example.com")
        self.assertIn("&lt;t t-out=", mail["body"])
        self.assertEqual((mail["attachments"], self.order.state), ([], "draft"))

    def test_a_link_that_opens_the_record_is_not_shown_whole(self):
        body = (
            '<a t-att-href="object.get_portal_url()">Open</a><a href="/rate/0123456789abcdef0123456789abcdef/5">5</a>'
        )
        values = {"name": "Zq Link", "model_id": self.env["ir.model"]._get_id("sale.order"), "subject": "Hi"}
        self.env["mail.template"].create({**values, "body_html": body})
        proposal = self.confirm(self.emailing(template="zq link"))
        self.assertIn("access_token=…", dict(proposal.card["preview"]["details"])["Message"])
        self.assertNotIn("0123456789abcdef", str(proposal.card))
        self.assertNotIn(self.order.access_token, str(proposal.card))

    def test_what_cannot_be_previewed_is_not_sent(self):
        self.on_write("sale.order", lambda _orders: threading.Thread().start(), "state")
        self.assert_denied(self.emailing(template=QUOTATION), "odoo_error", "cannot be previewed")

    def test_what_cannot_be_sent_says_why(self):
        words = {"subject": "Hi", "body": "There"}
        self.assert_denied(self.emailing(subject="Hi"), "invalid_arguments", "Send Quotation")
        self.assert_denied(self.emailing(**words, to=["nobody@example.com"]), "invalid_arguments", "nobody@")
        self.assert_denied(self.emailing(**words, attachment_ids=[self.upload("a", "b", self.user)]), "not_found")
        self.customer.email = "none"
        self.assert_denied(self.emailing(**words), "invalid_arguments", "no valid e-mail address")
        self.order_rule.unlink()
        self.assert_denied(self.emailing(**words), "policy", "sale.order")
        self.capability("email").enabled = False
        self.assert_denied(self.emailing(**words), "capability")

    def test_a_table_of_the_chat_is_downloaded_under_odoos_right(self):
        def download(rows):
            data = {"data": json.dumps(rows), "csrf_token": http.Request.csrf_token(self)}
            return self.url_open("/ai_gate/table", data)

        right = self.env.ref("base.group_allow_export")
        self.grant(self.writer, "base.group_allow_export")
        self.authenticate("ai_writer", "ai_writer")
        reply = download([["A", "B", "C"], ["=1+1", 2.5, {"date": "2026-02-01"}]])
        row = CalamineWorkbook.from_filelike(io.BytesIO(reply.content)).get_sheet_by_index(0).to_python()[1]
        self.assertEqual([str(cell) for cell in row], ["=1+1", "2.5", "2026-02-01"])
        self.assertEqual([download(rows).status_code for rows in ([], 7, [[{"x": 1}]])], [400] * 3)
        self.writer.write({"groups_id": [(3, right.id)]})
        self.assertEqual(download([["A"]]).status_code, 403)
