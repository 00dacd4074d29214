"""Whole jobs in the chat, with only roles ticked. Each must end as it does when the same user fills in Odoo's forms."""

from contextlib import closing

from odoo import fields
from odoo.tests import Form, tagged

from ..common import RunKit
from ..support import whole_jobs
from ..support.pilot_kit import PilotCase


@tagged("post_install", "-at_install")
class TestWholeJobs(RunKit, PilotCase):
    def setUp(self):
        super().setUp()
        self.grant(self.user, "stock.group_stock_user", "purchase.group_purchase_user")
        self.own = self.env(user=self.user)
        self.product.write({"invoice_policy": "delivery", "taxes_id": self.env.company.account_sale_tax_id.ids})
        self.customer.property_supplier_payment_term_id = self.env.ref("account.account_payment_term_30days")
        self.env["stock.quant"]._update_available_quantity(self.product, self.order.warehouse_id.lot_stock_id, 18)

    def in_the_chat(self, steps, calls, confirmations):
        job = whole_jobs.ScriptedJob(steps)
        run = self.ask(self.converse(self.user), forever=job)
        while run.state == "waiting":
            run.proposal_ids.filtered(lambda proposal: proposal.state == "pending").action_confirm()
            self.drive()
        self.assertEqual((run.answer, set(job.statuses)), ("All done.", {"ok"}))
        self.assertEqual(set(run.proposal_ids.mapped("state")), {"applied"})
        self.assertLessEqual(run.tool_calls, calls)
        self.assertLessEqual(len(run.proposal_ids), confirmations)
        self.assertFalse(self.env["ai.missing.rule"].search([]))

    def by_hand(self, work, outcome):
        """What `outcome` gives once the work is done. It is then rolled back."""
        with closing(self.env.cr.savepoint()):
            work()
            self.env.flush_all()
            self.env.invalidate_all()
            expected = outcome()
        self.env.invalidate_all(flush=False)
        self.assertNotEqual(expected, outcome())
        return expected

    def books(self):
        items = self.env["account.move.line"].search([("partner_id", "=", self.customer.id)], order="id")
        moves = self.env["stock.move"].search([("product_id", "=", self.product.id)], order="id")
        names = ("account_id", "journal_id", "parent_state", "date_maturity", "quantity", "balance", "amount_residual")
        return (
            [[item[name] for name in names] for item in items],
            [(move.state, move.product_uom_qty, move.quantity, move.location_dest_id) for move in moves],
            self.product.qty_available,
        )

    def dialog(self, model, records, **context):
        return Form(self.own[model].with_context(active_model=records._name, active_ids=records.ids, **context)).save()

    def pay(self, move):
        move.action_post()
        self.dialog("account.payment.register", move).action_create_payments()

    def test_order_to_cash_with_a_backorder(self):
        def work():
            with Form(self.own["sale.order"]) as form:
                form.partner_id = self.customer
                with form.order_line.new() as line:
                    line.product_id = self.product
                    line.product_uom_qty = 5
            order = form.record
            order.action_confirm()
            delivery = order.picking_ids
            lines = "move_ids_without_package" if "move_ids_without_package" in delivery else "move_ids"
            with Form(delivery) as form, form[lines].edit(0) as move:
                move.quantity = 3
            Form(
                self.own["stock.backorder.confirmation"].with_context(**delivery.button_validate()["context"])
            ).save().process()
            self.dialog("sale.advance.payment.inv", order).create_invoices()
            self.pay(order.invoice_ids)

        expected = self.by_hand(work, self.books)
        self.pilot("sales", "inventory", "invoicing")
        self.in_the_chat(whole_jobs.order_to_cash(), calls=14, confirmations=7)
        self.assertEqual((self.books(), self.product.qty_available), (expected, 15))

    def test_purchase_to_payment(self):
        def work():
            with Form(self.own["purchase.order"]) as form:
                form.partner_id = self.customer
                with form.order_line.new() as line:
                    line.product_id = self.product
                    line.product_qty = 8
                    line.price_unit = 4
            order = form.record
            order.button_confirm()
            order.picking_ids.button_validate()
            order.action_create_invoice()
            with Form(order.invoice_ids) as bill:
                bill.invoice_date = fields.Date.today()
            self.pay(order.invoice_ids)

        expected = self.by_hand(work, self.books)
        self.pilot("purchasing", "inventory", "invoicing")
        self.in_the_chat(whole_jobs.purchase_to_payment(), calls=14, confirmations=7)
        self.assertEqual((self.books(), self.product.qty_available), (expected, 26))

    def test_24_prices_raised_by_4_percent(self):
        self.grant(self.user, "sales_team.group_sale_manager", "product.group_product_manager")
        pens = self.own["product.template"].create(
            [{"name": f"Zq Pen {n}", "list_price": 10.35 + n} for n in range(24)]
        )

        def work():
            for pen in pens:
                with Form(pen) as form:
                    form.list_price = round(pen.list_price * 1.04, 2)

        def prices():
            return [round(price, 6) for price in pens.mapped("list_price")]

        expected = self.by_hand(work, prices)
        self.pilot("sales")
        self.in_the_chat(whole_jobs.raise_prices(), calls=2, confirmations=1)
        self.assertEqual(prices(), expected)

    def test_50_contacts_entered(self):
        state = self.env.ref("base.state_us_5")
        rows = [{"name": f"Zq Client {n}", "email": f"c{n}@example.com", "state_id": state.id} for n in range(50)]

        def work():
            for row in rows:
                with Form(self.own["res.partner"]) as form:
                    form.name, form.email, form.state_id = row["name"], row["email"], state

        def contacts():
            found = self.env["res.partner"].search([("name", "=like", "Zq Client %")], order="id")
            return [(each.name, each.email, each.country_id.code, each.lang, each.is_company) for each in found]

        expected = self.by_hand(work, contacts)
        self.pilot("contacts")
        self.in_the_chat(whole_jobs.enter_contacts(rows), calls=2, confirmations=1)
        self.assertEqual((contacts(), expected[0][2]), (expected, "US"))
