"""Taking a change back, exactly or not at all."""

from odoo.exceptions import UserError
from odoo.tests import tagged

from ..support.trade_kit import TradeCase


@tagged("post_install", "-at_install")
class TestUndo(TradeCase):
    def undo(self, proposal):
        self.assertTrue(proposal.can_undo)
        proposal.action_undo()
        self.env.invalidate_all()
        self.assertEqual((proposal.state, proposal.can_undo), ("undone", False))

    def assert_kept(self, proposal, words):
        self.env.flush_all()
        with self.assertRaisesRegex(UserError, words):
            proposal.action_undo()
        self.assertEqual(proposal.state, "applied")

    def test_values_of_each_kind_come_back(self):
        self.allow("crm.lead")
        self.lead.write({"description": "<p>Old</p>", "date_deadline": "2026-01-02", "expected_revenue": 5.5})
        values = {"name": "New", "description": "New", "date_deadline": False, "expected_revenue": 9, "priority": "2"}
        values |= {"stage_id": "Qualified"}
        names = [*values, "probability"]
        before = self.lead.read(names)
        proposal = self.confirm(self.update(self.lead, **values))
        self.assertEqual(self.lead.stage_id.name, "Qualified")
        self.undo(proposal)
        self.assertEqual(self.lead.read(names), before)
        self.assertIn(f"Undone by {self.writer.name}", "".join(self.lead.message_ids.mapped("body")))
        proposal.action_undo()
        self.assertEqual(self.lead.read(names), before)

    def test_thirty_leads_of_which_two_had_the_tag(self):
        self.allow("crm.lead")
        tag = self.env["crm.tag"].create({"name": "Zq"})
        leads = self.env["crm.lead"].create([{"name": f"L{n}", "tag_ids": tag.ids if n < 2 else []} for n in range(30)])
        proposal = self.confirm(self.update(leads, tag_ids={"add": tag.ids}))
        self.assertEqual(leads.filtered("tag_ids"), leads)
        self.undo(proposal)
        self.assertEqual(leads.filtered("tag_ids"), leads[:2])

    def test_side_effects_come_back_too(self):
        self.allow("crm.lead", "crm.lead:email_from")
        self.undo(self.confirm(self.update(self.lead, email_from="new@example.com")))
        self.assertEqual((self.lead.email_from, self.customer.email), ("quill@example.com",) * 2)

    def test_a_typed_price_that_a_recompute_overwrote(self):
        self.allow("sale.order.line")
        self.line.price_unit = 111
        self.undo(self.confirm(self.update(self.line, product_uom_qty=7)))
        self.assertEqual((self.line.product_uom_qty, self.line.price_unit, self.order.amount_total), (2, 111, 222))

    def test_a_typed_value_that_only_going_back_would_overwrite(self):
        self.allow("crm.lead")
        twin = self.env["res.partner"].create({"name": "Twin", "city": "Typed", "email": self.customer.email})
        self.lead.city = "Typed"
        self.undo(self.confirm(self.update(self.lead, partner_id=twin.id)))
        self.assertEqual((self.lead.partner_id, self.lead.city), (self.customer, "Typed"))

    def test_a_translated_name(self):
        self.env["res.lang"]._activate_lang("es_ES")
        self.allow("res.partner.category")
        tag = self.env["res.partner.category"].create({"name": "Red"})
        proposal = self.confirm(self.update(tag, context={"lang": "es_ES"}, name="Rojo"))
        self.assertEqual((tag.name, tag.with_context(lang="es_ES").name), ("Red", "Rojo"))
        self.undo(proposal)
        self.assertEqual((tag.name, tag.with_context(lang="es_ES").name), ("Red", "Red"))

    def test_a_company_dependent_value(self):
        self.undo(self.confirm(self.update(self.customer, property_payment_term_id="30 Days")))
        self.assertFalse(self.customer.property_payment_term_id)

    def test_not_after_someone_changed_the_value(self):
        proposal = self.confirm(self.update(self.customer, city="Bruges", zip="8000"))
        self.customer.write({"city": "Antwerp", "function": "Printer"})
        self.assert_kept(proposal, "City.*changed since")
        self.assertEqual((self.customer.city, self.customer.zip), ("Antwerp", "8000"))
        self.customer.city = "Bruges"
        self.undo(proposal)
        self.assertEqual((self.customer.city, self.customer.function), ("Ghent", "Printer"))

    def test_a_create_needs_no_delete_capability_but_odoos_rights(self):
        self.allow_quotations()
        self.grant(self.writer, "sales_team.group_sale_manager")
        proposal = self.confirm(self.quote())
        order = self.env["sale.order"].browse(proposal._outcome()["result"]["id"])
        lines = order.order_line
        self.undo(proposal)
        self.assertFalse(order.exists() or lines.exists())
        self.allow("crm.lead")
        self.capability("write").group_ids = False
        self.assert_kept(self.confirm(self.create("crm.lead", self.user, name="N")), "not allowed to delete")

    def test_not_a_create_that_has_been_used(self):
        for use, words in (
            (lambda new: self.env["account.move"].create({"partner_id": new.id}), "used"),
            (lambda new: self.lead.write({"partner_id": new.id}), "also change"),
            (lambda new: new.write({"city": "Bruges"}), "changed since"),
            (lambda new: new.write({"category_id": [(0, 0, {"name": "Zq"})]}), "changed since"),
            (lambda new: new.write({"image_1920": self.env.company.logo}), "changed since"),
            (
                lambda new: new.write(
                    {"property_payment_term_id": self.env.ref("account.account_payment_term_30days").id}
                ),
                "changed since",
            ),
            (lambda new: new.message_post(body="Called", message_type="comment"), "has messages"),
            (lambda new: new.activity_schedule("mail.mail_activity_data_todo"), "also change"),
            (
                lambda new: self.env["ir.attachment"].create({"name": "f", "res_model": new._name, "res_id": new.id}),
                "also change",
            ),
        ):
            with self.subTest(words):
                proposal = self.confirm(self.create("res.partner", name="Zq New"))
                new = self.env["res.partner"].browse(proposal._outcome()["result"]["id"])
                use(new)
                self.assert_kept(proposal, words)
                self.assertTrue(new.exists())

    def test_a_new_line_is_taken_out(self):
        self.allow_quotations()
        self.undo(self.confirm(self.update(self.order, order_line=[{"product_id": self.product.id}])))
        self.assertEqual((self.order.order_line, self.order.amount_total), (self.line, 20))

    def test_not_where_the_old_state_would_not_come_back(self):
        self.on_write("res.partner", lambda partners: partners.write({"color": partners.color + 1}))
        proposal = self.confirm(self.update(self.customer, city="Bruges"))
        self.on_write("res.partner", lambda _partners: self.lead.write({"name": "Touched"}))
        self.assert_kept(proposal, "also change")
        self.assertEqual((self.customer.city, self.lead.name), ("Bruges", "Nibs"))

    def test_not_what_was_deleted_or_mailed(self):
        self.allow("crm.lead")
        self.capability("delete").enabled = True
        self.rule("res.partner", delete="allow")
        lone = self.env["res.partner"].create({"name": "Lone"})
        for outcome in (
            self.call("delete_record", model="res.partner", id=lone.id),
            self.update(self.lead, user_id=self.user.id),
        ):
            proposal = self.confirm(outcome)
            self.assertFalse(proposal.can_undo)
            self.assert_kept(proposal, "cannot be undone")

    def test_several_go_back_newest_first(self):
        proposals = self.confirm(self.update(self.customer, city="A")) | self.confirm(
            self.update(self.customer, city="B")
        )
        proposals.action_undo()
        self.assertEqual((proposals.mapped("state"), self.customer.city), (["undone", "undone"], "Ghent"))

    def test_a_create_with_links_that_show_on_both_sides(self):
        tag = self.env["res.partner.category"].create({"name": "Zq"})
        self.undo(self.confirm(self.create("res.partner", name="Tagged", category_id=tag.ids)))
        self.assertFalse(tag.partner_ids)

    def test_a_line_added_to_a_draft_invoice(self):
        self.allow("account.move", "account.move.line", "account.move:invoice_line_ids")
        line = {"product_id": self.product.id}
        invoice = self.env["account.move"].create({"move_type": "out_invoice", "invoice_line_ids": [(0, 0, line)]})
        self.undo(self.confirm(self.update(invoice, invoice_line_ids=[line])))
        self.assertEqual((len(invoice.invoice_line_ids), invoice.amount_total), (1, 10))
