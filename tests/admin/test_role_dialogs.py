"""Whole jobs that go through Odoo's dialogs, with only roles ticked."""

from odoo.tests import tagged

from ..support.pilot_kit import PilotCase

INVOICE = "sale.action_view_sale_advance_payment_inv"


@tagged("post_install", "-at_install")
class TestRoleDialogs(PilotCase):
    def answer(self, records, method, button, **values):
        arguments = {"model": records._name, "ids": records.ids, "method": method}
        self.confirm(self.call("call_action", self.user, **arguments, dialog={"values": values, "button": button}))

    def test_no_line_of_any_role_is_left_out(self):
        self.assertEqual(self.pilot(*self.env["ai.role"].search([]).mapped("code")).warning, False)

    def test_order_to_cash_with_a_backorder_a_return_and_a_credit_note(self):
        self.grant(self.user, "stock.group_stock_user")
        self.pilot("sales", "inventory", "invoicing")
        self.product.invoice_policy = "delivery"
        order = self.made(self.quote(user=self.user, order_line=[{"product_id": "Zq Nib", "product_uom_qty": 5}]))
        self.confirm(self.press(order, "action_confirm"))
        delivery = order.picking_ids
        self.confirm(self.update(delivery.move_ids, self.user, quantity=3))
        self.answer(delivery, "button_validate", "process")
        self.answer(order, INVOICE, "create_invoices")
        invoice = order.invoice_ids
        self.confirm(self.press(invoice, "action_post"))
        self.answer(invoice, "action_register_payment", "action_create_payments")
        self.assertRecordValues(invoice, [{"amount_total": 30, "amount_residual": 0}])
        self.assertEqual(delivery.backorder_ids.move_ids.product_uom_qty, 2)

        lines = [{"product_id": "Zq Nib", "quantity": 1}]
        self.answer(delivery, "stock.act_stock_return_picking", "Return", product_return_moves=lines)
        self.confirm(self.press(delivery.return_ids, "button_validate"))
        self.answer(invoice, "action_reverse", "refund_moves", reason="Bent")
        credit = order.invoice_ids - invoice
        self.confirm(self.update(credit.invoice_line_ids, self.user, quantity=1))
        self.confirm(self.press(credit, "action_post"))
        self.assertRecordValues(order.order_line, [{"qty_delivered": 2, "qty_invoiced": 2}])

    def test_a_discount_a_down_payment_and_cancelling(self):
        # A company's first down payment makes a product on Odoo 17, which takes a manager.
        self.grant(self.user, "sale.group_discount_per_so_line", "sales_team.group_sale_manager")
        self.pilot("sales")
        self.answer(self.order, "action_open_discount_wizard", "action_apply_discount", discount_percentage=0.5)
        self.confirm(self.press(self.order, "action_confirm"))
        self.answer(self.order, INVOICE, "create_invoices", advance_payment_method="percentage", amount=50)
        self.assertEqual(self.order.invoice_ids.amount_untaxed, 5)
        self.answer(self.order, "action_cancel", "Cancel")
        self.assertEqual(self.order.state, "cancel")

    def test_converting_and_losing_a_lead(self):
        self.pilot("crm")
        lead = self.env["crm.lead"].create({"name": "Zq Ovens", "type": "lead", "user_id": self.user.id})
        self.answer(lead, "crm.action_crm_lead2opportunity_partner", "action_apply")
        self.answer(lead, "crm.crm_lead_lost_action", "action_lost_reason_apply")
        self.assertRecordValues(lead, [{"type": "opportunity", "active": False}])

    def test_merging_contacts(self):
        self.pilot("contacts")
        twin = self.customer.copy()
        self.answer(self.customer | twin, "base.action_partner_merge", "action_merge", dst_partner_id=self.customer.id)
        self.assertFalse(twin.exists())
        refusal = self.press(self.customer | self.writer.partner_id, "base.action_partner_merge")
        self.assert_denied(refusal, "action_not_allowed", "match")
