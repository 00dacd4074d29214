"""Business actions."""

from odoo.exceptions import ValidationError
from odoo.tests import tagged

from ..support.trade_kit import TradeCase


@tagged("post_install", "-at_install")
class TestActions(TradeCase):
    def act(self, records, method, **arguments):
        return self.call("call_action", model=records._name, method=method, ids=records.ids, **arguments)

    def test_only_listed_methods_run(self):
        self.assert_denied(self.act(self.order, "action_confirm"), "capability")
        self.allow_action("sale.order", "action_confirm", name="Confirm")
        self.allow_action("sale.order", "action_draft", group_id=self.env.ref("base.group_system").id)
        self.violations().unlink()
        for method in ("action_draft", "action_cancel", "write", "_action_confirm", "nope", "__class__"):
            self.assert_denied(self.act(self.order, method), "action_not_allowed", "action_confirm")
        self.assertFalse(self.violations())
        listed = [{"model": "sale.order", "method": "action_confirm", "name": "Confirm"}]
        self.assertEqual(self.result("list_allowed_actions")["actions"], listed)
        self.assertEqual(self.result("list_allowed_actions", model="res.partner")["actions"], [])

    def test_what_can_never_be_listed(self):
        for model, method, values in (
            *(
                ("sale.order", name, {})
                for name in ("write", "unlink", "copy", "read", "sudo", "web_save", "load", "message_post")
            ),
            *(("sale.order", name, {}) for name in ("_action_confirm", "nope", "state", "env", "action_confirm ")),
            ("res.users", "action_reset_password", {}),
            ("ai.pending.write", "action_confirm", {}),
            ("sale.order", "action_confirm", {"kwarg_names": "context"}),
            ("sale.order", "action_confirm", {"condition": "[('nope', '=', 1)]"}),
        ):
            with self.subTest(method), self.assertRaises(ValidationError):
                self.allow_action(model, method, **values)

    def test_an_action_covers_its_own_effects_but_no_deny(self):
        self.allow_action("sale.order", "action_confirm")
        deny = self.rule("stock.picking", create="deny")
        self.assert_denied(self.act(self.order, "action_confirm"), "policy", "stock.picking")
        deny.unlink()
        outcome = self.act(self.order, "action_confirm")
        self.assertEqual(self.shown(outcome, "sale.order")[0]["state"], ("Quotation", "Sales Order"))
        self.assertEqual((self.order.state, self.order.picking_ids.ids), ("draft", []))
        proposal = self.confirm(outcome)
        self.assertEqual((self.order.state, len(self.order.picking_ids), proposal.can_undo), ("sale", 1, False))
        self.assertEqual(proposal._outcome()["result"]["state_now"], {str(self.order.id): "Sales Order"})

    def test_whatever_it_returns_it_is_done_once(self):
        self.set_setting("write_mode", "auto")
        for returned in (None, self.customer, False, {"secret": "zq"}):

            def action_count(partners, step=1, returned=returned):
                partners.color += step
                return returned

            self.registry["res.partner"].action_count = action_count
            try:
                self.allow_action("res.partner", "action_count", kwarg_names="step")
                self.customer.color = 0
                outcome = self.act(self.customer, "action_count", kwargs={"step": 2})
                self.assert_denied(
                    self.act(self.customer, "action_count", kwargs={"returned": 1}), "invalid_arguments", "step"
                )
            finally:
                del self.registry["res.partner"].action_count
            self.assertEqual((outcome["result"], self.customer.color), ({"done": True, "ids": self.customer.ids}, 2))

    def test_cancelling_a_confirmed_order_says_truly_what_happened(self):
        self.allow_action("sale.order", "action_cancel")
        self.order.action_confirm()
        outcome = self.act(self.order, "action_cancel")
        # Odoo 17 asks in a dialog first. Odoo 19 cancels.
        asks = "sale.order.cancel" in self.env
        result = outcome["result"] if asks else self.confirm(outcome)._outcome()["result"]
        self.assertEqual((result["done"], self.order.state), (False, "sale") if asks else (True, "cancel"))
        self.assertEqual(result.get("dialog", {}).get("model"), "sale.order.cancel" if asks else None)

    def test_an_action_that_only_opens_a_dialog_is_not_done(self):
        self.allow_action("sale.order", "action_quotation_send")
        outcome = self.act(self.order, "action_quotation_send")
        self.assertIn("not done", outcome["preview"]["notes"][0])
        proposal = self.proposal(outcome)
        dialog = proposal.action_confirm()
        self.assertEqual(
            (dialog["target"], proposal._outcome()["result"]["done"], self.order.state), ("new", False, "draft")
        )
        self.assertNotIn("AI assistant", "".join(self.order.message_ids.mapped("body")))

    def test_a_condition(self):
        self.allow_action("sale.order", "action_confirm", condition="[('amount_total', '<', 25)]")
        proposal = self.proposal(self.act(self.order, "action_confirm"))
        self.line.product_uom_qty = 3
        self.assert_denied(self.act(self.order, "action_confirm"), "action_not_allowed", "amount_total")
        proposal.action_confirm()
        self.assertEqual((proposal.state, self.order.state), ("failed", "draft"))

    def test_draft_an_invoice_and_post_it(self):
        self.allow("account.move", "account.move.line", "account.move:invoice_line_ids")
        self.allow_action("account.move", "action_post")
        lines = [{"product_id": self.product.id, "quantity": 3}]
        invoice = self.made(
            self.create("account.move", move_type="out_invoice", partner_id=self.customer.id, invoice_line_ids=lines)
        )
        outcome = self.act(invoice, "action_post")
        self.confirm(outcome)
        self.assertEqual((invoice.state, invoice.amount_total), ("posted", 30))
        self.assertEqual(self.shown(outcome, "account.move")[0]["name"][1], invoice.name)
