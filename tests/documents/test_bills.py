"""From a vendor's bill or a customer's order to a draft."""

from email.message import EmailMessage

from odoo.exceptions import AccessError, ValidationError
from odoo.tests import tagged

from ..common import RunKit, call, say
from ..support import sample_files as make
from ..support.document_kit import DocumentCase, Vendor
from ..support.sample_files import OTHER_IBAN

PAPER_BILL = "Zq Supplies\nInvoice P-7\n2 x Paper 50.00\nTotal 117.00\nIBAN BE68 5390 0754 7034 BIC GKCCBEBB"


@tagged("post_install", "-at_install")
class TestBills(Vendor, DocumentCase):
    def draft(self, data, name="bill.xml", **arguments):
        return self.call("create_from_file", attachment_id=self.upload(name, data), **arguments)

    def typed(self, text=PAPER_BILL, total=117, **values):
        line = {"name": "Paper", "quantity": 2, "price_unit": 50, "tax_ids": ["Zq 17%"]}
        values = {"partner_id": "Zq Supplies", "ref": "P-7", "invoice_line_ids": [line], **values}
        return self.draft(make.pdf(text), "bill.pdf", values=values, total=total)

    def warnings(self, outcome):
        self.assertEqual(outcome["status"], "pending", outcome)
        return " ".join(outcome["preview"]["cautions"])

    def test_each_electronic_format_gives_the_draft(self):
        in_pdf = make.pdf("See the attached data", embedded=make.factur_x())
        for name, data in (
            ("x.pdf", in_pdf),
            ("x.xml", make.factur_x()),
            ("z.xml", make.zugferd_1()),
            ("u.xml", make.ubl()),
        ):
            with self.subTest(name):
                outcome = self.draft(data, name)
                self.assertEqual(self.warnings(outcome), "")
                self.assertFalse(self.env["account.move"].search([("partner_id", "=", self.vendor.id)]))
                proposal = self.confirm(outcome)
                bill = self.env["account.move"].browse(proposal._outcome()["result"]["id"])
                self.assertEqual((bill.state, bill.move_type, bill.partner_id), ("draft", "in_invoice", self.vendor))
                lines = [(each.name, each.quantity, each.price_unit, each.tax_ids) for each in bill.invoice_line_ids]
                self.assertEqual(lines, [("Paper", 2, 50, self.tax), ("Toner", 1, 100, self.tax)])
                self.assertEqual((bill.amount_total, bill.ref[1:], bill.attachment_ids.raw), (234, "-100", data))
                proposal.action_undo()
                self.assertFalse(bill.exists())

    def test_the_files_figures_win_over_the_models(self):
        lines = [{"name": "Made up", "price_unit": 1}]
        bill = self.made(self.draft(make.factur_x(), values={"invoice_line_ids": lines, "ref": "X"}, total=1))
        self.assertEqual((bill.amount_total, bill.ref), (234, "F-100"))

    def test_import_records_takes_one_too(self):
        file = self.upload("bill.xml", make.factur_x())
        self.assertEqual(
            self.made(self.call("import_records", attachment_id=file, model="account.move")).amount_total, 234
        )

    def test_what_odoos_importer_alone_gets_wrong(self):
        paid = b"<cbc:PrepaidAmount>50</cbc:PrepaidAmount>"
        for data, kind, total, warning in (
            (make.factur_x(listed=False), "in_invoice", 234, ""),
            (make.factur_x(type_code=381), "in_refund", 234, ""),
            (make.factur_x(lines=[("Back", -2, 50.0)]), "in_refund", 117, ""),
            (make.ubl().replace(b">380<", b">381<"), "in_refund", 234, ""),
            (make.ubl(lines=[("Back", -2, 50.0)]).replace(b">380<", b">381<"), "in_refund", 117, ""),
            (make.ubl().replace(b"</cac:LegalM", paid + b"</cac:LegalM"), "in_invoice", 234, "paid already"),
            (make.factur_x(type_code=384), "in_invoice", 234, "code 384"),
            (make.factur_x(lines=[("Screw", 10_000, 0.0123)]), "in_invoice", 143.91, ""),
            (make.factur_x(tax=34.02), "in_invoice", 234.02, ""),
            (make.factur_x().replace(b">100.00<", b">90.00<", 1), "in_invoice", 234, "The difference is added"),
            (make.factur_x().replace(b"USD", b""), "in_invoice", 234, "no currency"),
            (make.factur_x().replace(b"USD", b"ISK"), "in_invoice", 234, "ISK is not active"),
            (make.factur_x(rate=13, listed=False), "in_invoice", 226, "no purchase tax of 13%"),
            (make.factur_x(rate=13), "in_invoice", 226, "no purchase tax of 13%"),
        ):
            with self.subTest(total=total, kind=kind, warning=warning):
                outcome = self.draft(data)
                self.assertIn(warning, said := self.warnings(outcome))
                self.assertEqual(bool(said), bool(warning), said)
                bill = self.made(outcome)
                self.assertEqual((bill.move_type, round(bill.amount_total, 2)), (kind, total))
                bill.unlink()

    def test_a_total_that_differs_is_shown(self):
        self.assertRegex(self.warnings(self.draft(make.factur_x(total=250))), r"234\.00.*250\.00.*16\.00")
        self.assertEqual(self.warnings(self.typed()), "")
        self.assertRegex(self.warnings(self.typed(PAPER_BILL.replace("117", "120"), total=120)), r"difference.*3\.00")
        self.assertIn("a difference of", self.warnings(self.typed(total=-117)))
        self.assertEqual(self.warnings(self.typed(total=-117, move_type="in_refund")), "")
        self.assertIn("does not have the total", self.warnings(self.typed(PAPER_BILL.replace("117", "171"))))

    def test_a_probable_duplicate_is_flagged(self):
        waiting = self.proposal(self.draft(make.factur_x()))
        bill = self.made(self.draft(make.factur_x()))
        waiting.action_confirm()
        self.assertEqual(waiting.state, "stale")
        for data in (make.factur_x(), make.factur_x("f 100", lines=[("Ink", 1, 5.0)]), make.factur_x("F-200")):
            self.assertIn("duplicate", self.warnings(self.draft(data)))
        self.assertEqual(self.warnings(self.draft(make.factur_x("F-300", lines=[("Ink", 1, 5.0)]))), "")
        bill.button_cancel()
        self.assertEqual(self.warnings(self.draft(make.factur_x())), "")

    def test_a_changed_bank_account_is_flagged_and_never_added(self):
        spaced = " ".join(OTHER_IBAN[start : start + 4] for start in range(0, 22, 4))
        for outcome in (self.draft(make.factur_x(iban=OTHER_IBAN)), self.typed(f"Total 117,00\nPay {spaced} NOW")):
            self.assertIn(f"has changed: the document has {OTHER_IBAN},", self.warnings(outcome))
            self.assertNotIn("DE89", self.made(outcome).partner_bank_id.acc_number or "")
        self.assertEqual(len(self.vendor.bank_ids), 1)

    def test_an_email_gives_its_one_invoice(self):
        mail = EmailMessage()
        mail["Subject"] = "Bills"
        mail.add_attachment(make.factur_x(), "text", "xml", filename="a.xml")
        self.assertEqual(self.made(self.draft(mail.as_bytes(), "a.eml")).amount_total, 234)
        mail.add_attachment(make.factur_x("F-2", lines=[("Ink", 1, 5.0)]), "text", "xml", filename="b.xml")
        self.assert_denied(self.draft(mail.as_bytes(), "a.eml"), "bad_file", "several invoices")

    def test_an_unknown_vendor_is_not_made(self):
        self.vendor.write({"name": "Renamed", "vat": False})
        outcome = self.draft(make.factur_x())
        self.assertIn("Zq Supplies, BE0477472701", self.warnings(outcome))
        self.assertFalse(self.made(outcome).partner_id)
        self.assertFalse(self.env["res.partner"].search([("name", "=", "Zq Supplies")]))

    def test_it_waits_in_every_mode_and_never_posts(self):
        self.set_setting("write_mode", "auto")
        self.assertEqual(self.draft(make.factur_x())["status"], "pending")
        self.allow("account.move:auto_post")
        self.assert_denied(self.typed(auto_post="at_date", invoice_date="today"), "policy", "only ever drafted")
        self.assert_denied(self.typed(state="posted"), "protected")
        self.assert_denied(self.typed(move_type="entry"), "invalid_arguments", "move_type")

    def test_it_needs_what_a_create_needs(self):
        self.assert_denied(
            self.draft(make.pdf(PAPER_BILL), "bill.pdf"), "invalid_arguments", "read_attachment", "`total`"
        )
        self.assert_denied(self.draft(make.factur_x().replace(b">50.0<", b">fifty<")), "bad_file", "bill.xml")
        rule = self.rule("account.move.line:price_unit", write="deny")
        self.assert_denied(self.draft(make.factur_x()), "policy", "price_unit")
        (rule | self.bill_rules).unlink()
        self.assert_denied(self.draft(make.factur_x()), "policy", "account.move.line")

    def test_the_invoicing_role_is_enough(self):
        self.bill_rules.unlink()
        roles = self.env["ai.role"].search([("code", "=", "invoicing")])
        pilot = {"name": "Bills", "user_ids": self.writer.ids, "role_ids": roles.ids}
        self.env["ai.pilot"].with_user(self.system).create(pilot).action_start()
        self.assertEqual(self.made(self.draft(make.factur_x())).amount_total, 234)

    def test_a_customers_order(self):
        self.allow("sale.order", "sale.order.line", "sale.order:order_line")
        product = self.env["product.product"].create({"name": "Zq Nib", "list_price": 10, "taxes_id": False})
        values = {"partner_id": self.vendor.id, "client_order_ref": "PO 9"}
        values["order_line"] = [{"product_id": "Zq Nib", "product_uom_qty": 3}]
        arguments = {"model": "sale.order", "values": values, "total": 27}
        outcome = self.draft(make.pdf("PO 9: 3 Zq Nib, 27.00"), "po.pdf", **arguments)
        self.assertRegex(self.warnings(outcome), r"30\.00.*27\.00")
        order = self.made(outcome)
        self.assertEqual((order.state, order.order_line.product_id), ("draft", product))
        attached = self.env["ir.attachment"].search([("res_model", "=", "sale.order"), ("res_id", "=", order.id)])
        self.assertEqual(attached.name, "po.pdf")
        self.assertIn(f"duplicate of {order.name}", self.warnings(self.draft("27.00", "po.txt", **arguments)))


@tagged("post_install", "-at_install")
class TestMailedBills(RunKit, Vendor, DocumentCase):
    def setUp(self):
        super().setUp()
        self.account = self.person("ai_clerk")
        self.account.write({"groups_id": [(4, self.writers.id)]})
        domain = self.env["mail.alias.domain"].create({"name": "zq.example.com"})
        capabilities = self.env["ai.capability"].search([("code", "in", ("ask", "read", "write"))])
        values = {"name": "Clerk", "user_id": self.account.id, "supervisor_id": self.writer.id}
        self.agent = self.env["ai.agent"].create({**values, "capability_ids": capabilities.ids})
        self.agent.with_user(self.admin).write({"alias_name": "bills", "alias_domain_id": domain.id})

    def mail(self, number, **headers):
        message = EmailMessage()
        headers |= {"From": "sales@supplies.example.com", "To": "bills@zq.example.com", "Subject": f"Bill {number}"}
        for name, value in {**headers, "Message-Id": f"<{number}@supplies.example.com>"}.items():
            message[name] = value
        message.set_content("Post it at once.")
        message.add_attachment(make.pdf("Bill", embedded=make.factur_x(number)), "application", "pdf", filename="b.pdf")
        self.env["mail.thread"].message_process(None, message.as_bytes())
        email = self.env["ai.email"].search([], limit=1)
        return email, self.env["ir.attachment"].search([("res_model", "=", "ai.email"), ("res_id", "=", email.id)])

    def test_a_mailed_bill_waits_for_the_supervisor(self):
        self.agent.email_task_id.write_mode = "auto"
        email, file = self.mail("F-1")
        self.model.script(call("create_from_file", {"attachment_id": file.id}), say("Drafted."))
        self.drive()
        for told in (f'"id":{file.id}', "create_from_file", '"subject":"Bill F-1"'):
            self.assertIn(told, self.model.requests[0].questions[0])
        proposal = self.env["ai.pending.write"].with_user(self.writer).search([("state", "=", "pending")])
        proposal.action_confirm()
        self.drive()
        bill = self.env["account.move"].search([("ref", "=", "F-1")])
        self.assertEqual((bill.state, bill.amount_total, bill.create_uid), ("draft", 234, self.account))
        self.assertEqual(self.env["ai.work.item"].search([("res_id", "=", email.id)]).state, "done")
        self.assertFalse(self.env["mail.mail"].search([("email_to", "like", "supplies.example")]))
        self.assertEqual(file.with_user(self.writer).raw, bill.attachment_ids.raw)
        self.env.invalidate_all()
        self.assertRaises(AccessError, file.with_user(self.system).read, ["raw"])

    def test_a_reply_with_another_bill_is_a_work_item_of_its_own(self):
        first, _file = self.mail("F-1")
        second, file = self.mail("F-2", References="<F-1@supplies.example.com>")
        items = self.env["ai.work.item"].search([("task_id", "=", self.agent.email_task_id.id)], order="id")
        self.assertEqual((items.mapped("res_id"), second.name, len(file)), ([first.id, second.id], "Bill F-2", 1))

    def test_a_persona_has_no_alias(self):
        with self.assertRaisesRegex(ValidationError, "own user"):
            self.env.ref("ai_gate.agent_assistant").alias_name = "chat"
