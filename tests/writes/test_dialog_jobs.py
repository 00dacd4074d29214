"""Each job is done twice by the same user, through the gate and through Odoo's `Form`, and must end alike."""

from odoo.tests import Form, tagged

from ..support.dialog_kit import CONVERT, INVOICE, LOST, MERGE, MERGER, PAYER, RETURN, DialogCase


@tagged("post_install", "-at_install")
class TestDialogJobs(DialogCase):
    def test_create_an_invoice(self):
        self.allow_dialog(self.order, INVOICE, "sale.advance.payment.inv", "create_invoices")
        self.order.action_confirm()
        results = []
        self.assert_alike(
            lambda: self.by_form(self.order, INVOICE, "create_invoices"),
            lambda: results.append(self.answer(self.order, INVOICE, "create_invoices")),
            self.books,
        )
        self.assertEqual(
            (results[0]["done"], results[0]["created"]["account.move"]), (True, self.order.invoice_ids.ids)
        )

    def test_a_down_payment(self):
        self.allow_dialog(self.order, INVOICE, "sale.advance.payment.inv", "create_invoices")
        self.order.action_confirm()
        self.assert_alike(
            lambda: self.by_form(
                self.order, INVOICE, "create_invoices", advance_payment_method="percentage", amount=25
            ),
            lambda: self.answer(
                self.order, INVOICE, "create_invoices", amount="25", advance_payment_method="Down payment (percentage)"
            ),
            self.books,
        )
        self.assertEqual(self.order.invoice_ids.amount_untaxed, 5)

    def test_register_a_payment(self):
        invoice, opener, button = self.posted_invoice(), "action_register_payment", "action_create_payments"
        self.allow_dialog(invoice, opener, PAYER, button)
        values = {"name": "Zq Till", "type": "cash", "code": "ZQT"}
        till = self.env["account.journal"].create(values)

        def payments():
            found = self.env["account.payment"].search([("partner_id", "=", self.customer.id)])
            return self.books(), [(each.amount, each.journal_id, each.state, each.date) for each in found]

        _books, [payment] = self.assert_alike(
            lambda: self.by_form(invoice, opener, button, journal_id=till, amount=8),
            lambda: self.answer(invoice, opener, "Create Payment", amount=8, journal_id="Zq Till"),
            payments,
        )
        self.assertEqual(payment[:2], (8, till))

    def test_a_backorder(self):
        picking = self.delivery(1)
        self.allow_dialog(picking, "button_validate", "stock.backorder.confirmation", "process")
        dialog = self.looked_at(picking, "button_validate")["dialog"]
        self.assertEqual(
            [(each["name"], each["allowed"]) for each in dialog["buttons"]],
            [("process", True), ("process_cancel_backorder", False)],
        )
        self.assertFalse(picking.move_ids.picked)
        self.assert_alike(
            lambda: self.by_form(picking, "button_validate", "process"),
            lambda: self.answer(picking, "button_validate", "create backorder"),
            self.transfers,
        )
        self.assertEqual((picking.state, picking.backorder_ids.move_ids.product_uom_qty), ("done", 1))

    def test_a_return(self):
        picking = self.delivery(2)
        picking.button_validate()
        wizard = self.env["stock.return.picking"]
        button = "action_create_returns" if hasattr(wizard, "action_create_returns") else "create_returns"
        self.allow_dialog(picking, RETURN, wizard._name, button)
        [line] = self.looked_at(picking, RETURN)["dialog"]["fields"]["product_return_moves"]["lines"]
        self.assertEqual((line["line"], line["product_id"]), (1, [self.product.id, "Zq Nib"]))
        self.assertNotIn("move_id", line)
        for row in ({"line": 2, "quantity": 1}, {"line": 1, "move_id": picking.move_ids.id}):
            outcome = self.act(picking, RETURN, {"values": {"product_return_moves": [row]}, "button": button})
            self.assert_denied(outcome, "invalid_arguments")

        def by_form():
            form = self.form(picking, RETURN)
            with form.product_return_moves.edit(0) as edited:
                edited.quantity = 1
            getattr(form.save(), button)()

        lines = [{"product_id": "Zq Nib", "quantity": 1}]
        moves, *_rest = self.assert_alike(
            by_form,
            lambda: self.answer(picking, RETURN, "Return", product_return_moves=lines),
            lambda: (
                self.transfers(),
                [(m.to_refund, m.origin_returned_move_id) for m in self.line.move_ids.sorted("id")],
            ),
        )
        self.assertEqual([move[1] for move in moves], [2, 1])

    def test_a_credit_note(self):
        invoice = self.posted_invoice()
        self.allow_dialog(invoice, "action_reverse", "account.move.reversal", "refund_moves")
        books = self.assert_alike(
            lambda: self.by_form(invoice, "action_reverse", "refund_moves", reason="Bent"),
            lambda: self.answer(invoice, "action_reverse", "Reverse", reason="Bent"),
            self.books,
        )
        self.assertEqual(books[1][0], "out_refund")

    def test_cancel_an_order(self):
        self.order.action_confirm()
        self.allow_action("sale.order", "action_cancel")
        # Odoo 17 asks in a dialog first. Odoo 19 cancels, and the same call does.
        if asks := "sale.order.cancel" in self.env:
            self.allow_action("sale.order.cancel", "action_cancel")
        order = self.order.with_user(self.writer)
        state, *_rest = self.assert_alike(
            lambda: self.by_form(order, "action_cancel", "action_cancel") if asks else order.action_cancel(),
            lambda: self.answer(order, "action_cancel", "Cancel"),
            lambda: (self.order.state, self.transfers()),
        )
        self.assertEqual(state, "cancel")

    def test_mark_lost(self):
        button = "action_lost_reason_apply"
        self.allow_dialog(self.lead, LOST, "crm.lead.lost", button)
        self.assert_alike(
            lambda: self.by_form(self.lead, LOST, button, lost_reason_id=self.reason),
            lambda: self.answer(self.lead, LOST, button, lost_reason_id="Zq too dear"),
            lambda: (self.lead.active, self.lead.lost_reason_id, self.lead.probability),
        )
        self.assertEqual(self.lead.lost_reason_id, self.reason)

    def test_convert_to_an_opportunity(self):
        values = {"name": "Zq Ovens", "type": "lead", "contact_name": "Zq Baker", "user_id": self.writer.id}
        lead = self.env["crm.lead"].create(values)
        self.allow_dialog(lead, CONVERT, "crm.lead2opportunity.partner", "action_apply")
        outcome = self.assert_alike(
            lambda: self.by_form(lead, CONVERT, "action_apply", user_id=self.user, action="create"),
            lambda: self.answer(lead, CONVERT, "Create Opportunity", user_id="Ai User", action="create"),
            lambda: (lead.type, lead.partner_id.name, lead.user_id, lead.team_id, lead.stage_id),
        )
        self.assertEqual(outcome[:3], ("opportunity", "Zq Baker", self.user))
        self.assert_denied(self.act(lead, CONVERT), "invalid_arguments", "does not show")

    def test_merge_contacts(self):
        kept, other = twins = self.twins()
        self.lead.partner_id = other
        self.allow_dialog(twins, MERGE, MERGER, "action_merge")
        outcome = self.assert_alike(
            lambda: self.by_form(twins, MERGE, "action_merge", dst_partner_id=kept),
            lambda: self.assertTrue(self.answer(twins, MERGE, "action_merge", dst_partner_id="Zq Twin")["done"]),
            lambda: (twins.exists(), kept.city, self.lead.partner_id),
        )
        self.assertEqual(outcome, (kept, "Ypres", kept))

    def test_count_stock(self):
        self.allow("stock.quant")
        self.allow_dialog(
            self.env["stock.quant"],
            "action_apply_inventory",
            "stock.inventory.conflict",
            "action_keep_counted_quantity",
        )
        quants = self.env["stock.quant"].with_user(self.writer).with_context(inventory_mode=True)

        def sell_three():
            self.env["stock.quant"]._update_available_quantity(self.product, self.stock, -3)

        def by_form():
            quant = quants.search([("product_id", "=", self.product.id), ("location_id", "=", self.stock.id)])
            with Form(quant, "stock.view_stock_quant_tree_inventory_editable") as form:
                form.inventory_quantity = 12
            quant.flush_recordset()
            sell_three()
            self.by_form(quant, "action_apply_inventory", "action_keep_counted_quantity")

        def by_gate():
            values = {"product_id": "Zq Nib", "location_id": self.stock.id, "inventory_quantity": 12}
            quant = self.made(self.create("stock.quant", **values))
            sell_three()
            self.answer(quant, "action_apply_inventory", "action_keep_counted_quantity")

        on_hand, _moves = self.assert_alike(by_form, by_gate, lambda: (self.product.qty_available, self.transfers()))
        self.assertEqual(on_hand, 12)
