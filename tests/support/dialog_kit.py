"""Records whose buttons open dialogs, and ways to answer those through the gate and through Odoo's `Form`."""

from contextlib import closing

from odoo.tests import Form
from odoo.tools.safe_eval import safe_eval

from .trade_kit import TradeCase

INVOICE = "sale.action_view_sale_advance_payment_inv"
RETURN = "stock.act_stock_return_picking"
LOST = "crm.crm_lead_lost_action"
CONVERT = "crm.action_crm_lead2opportunity_partner"
MERGE = "base.action_partner_merge"
MERGER = "base.partner.merge.automatic.wizard"
RETURNER = "stock.return.picking"
PAYER = "account.payment.register"


class DialogCase(TradeCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.grant(cls.writer, "stock.group_stock_manager")
        cls.product.invoice_policy = "order"
        cls.stock = cls.order.warehouse_id.lot_stock_id
        cls.env["stock.quant"]._update_available_quantity(cls.product, cls.stock, 18)
        cls.reason = cls.env["crm.lost.reason"].create({"name": "Zq too dear"})

    def act(self, records, method, dialog=None, **arguments):
        arguments |= {} if dialog is None else {"dialog": dialog}
        return self.call("call_action", model=records._name, method=method, ids=records.ids, **arguments)

    def allow_dialog(self, records, method, wizard, button):
        self.allow_action(records._name, method)
        return self.allow_action(wizard, button)

    def answer(self, records, method, button, **values):
        """Propose and confirm, and give the result."""
        return self.confirm(self.act(records, method, {"values": values, "button": button}))._outcome()["result"]

    def looked_at(self, records, method, dialog=None):
        """The result of a call that must leave no proposal."""
        before = self.env["ai.pending.write"].search_count([])
        outcome = self.act(records, method, dialog)
        self.assertEqual((outcome["status"], outcome.get("result", {}).get("done")), ("ok", False), outcome)
        self.assertEqual(self.env["ai.pending.write"].search_count([]), before)
        return outcome["result"]

    def form(self, records, method):
        """The dialog that the user gets from this button."""
        records = records.with_user(self.writer)
        active = {"active_model": records._name, "active_id": records[0].id, "active_ids": records.ids}
        action = records.env["ir.actions.actions"]._for_xml_id(method) if "." in method else getattr(records, method)()
        own = action.get("context") or {}
        own = safe_eval(own.strip(), dict(active)) if isinstance(own, str) else own
        return Form(records.env[action["res_model"]].with_context(**{**active, **own}))

    def by_form(self, records, method, button, **values):
        form = self.form(records, method)
        for name, value in values.items():
            setattr(form, name, value)
        return getattr(form.save(), button)()

    def assert_alike(self, by_form, by_gate, outcome):
        """Gives the outcome, which the job must have changed."""
        before = outcome()
        with closing(self.env.cr.savepoint()):
            by_form()
            self.env.flush_all()
            self.env.invalidate_all()
            expected = outcome()
        self.env.invalidate_all(flush=False)
        self.env.registry.clear_cache()
        by_gate()
        self.assertEqual(outcome(), expected)
        self.assertNotEqual(expected, before)
        return expected

    def posted_invoice(self):
        self.order.action_confirm()
        invoice = self.order._create_invoices()
        invoice.action_post()
        return invoice

    def delivery(self, quantity):
        self.order.action_confirm()
        self.order.picking_ids.move_ids.quantity = quantity
        return self.order.picking_ids

    def books(self):
        moves = self.env["account.move"].search([("partner_id", "=", self.customer.id)], order="id")
        return [
            (
                *(move.move_type, move.state, move.amount_total, move.amount_residual, move.ref, move.date),
                move.journal_id.name,
                [(line.account_id.id, line.quantity, line.balance) for line in move.line_ids.sorted("balance")],
            )
            for move in moves
        ]

    def transfers(self):
        moves = self.env["stock.move"].search([("product_id", "=", self.product.id)], order="id")
        return [
            (move.state, move.product_uom_qty, move.quantity, move.location_id.id, move.location_dest_id.id)
            for move in moves
        ]

    def twins(self):
        values = {"email": "twin@example.com"}
        return self.env["res.partner"].create(
            [{"name": "Zq Twin", **values}, {"name": "Zq Double", "city": "Ypres", **values}]
        )
