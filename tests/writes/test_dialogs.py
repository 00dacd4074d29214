"""What the gate shows of a dialog, and what it lets a call do with one."""

from unittest.mock import patch

from odoo.exceptions import ValidationError
from odoo.tests import new_test_user, tagged

from ...gate.policy.protected import Protection
from ...tools.records.action_result import ActionResult
from ..support.dialog_kit import INVOICE, LOST, MERGE, MERGER, PAYER, RETURN, RETURNER, DialogCase


@tagged("post_install", "-at_install")
class TestDialogs(DialogCase):
    def test_asking_shows_what_the_dialog_shows(self):
        self.order.action_confirm()
        self.allow_action("sale.order", INVOICE)
        dialog = self.looked_at(self.order, INVOICE)["dialog"]
        self.assertEqual(
            (dialog["model"], list(dialog["fields"])), ("sale.advance.payment.inv", ["advance_payment_method"])
        )
        method = dialog["fields"]["advance_payment_method"]
        self.assertEqual((method["default"], method["shows"]["percentage"]), ("delivered", ["amount"]))
        self.assertEqual([(each["name"], each["allowed"]) for each in dialog["buttons"]], [("create_invoices", False)])
        filled = self.looked_at(self.order, INVOICE, {"values": {"advance_payment_method": "fixed"}})["dialog"]
        self.assertTrue(filled["fields"]["fixed_amount"]["required"])
        self.assertFalse(self.env["sale.advance.payment.inv"].search([]))

    def test_what_the_policy_hides_is_not_shown(self):
        invoice = self.posted_invoice()
        self.allow_action("account.move", "action_register_payment")
        fields = self.looked_at(invoice, "action_register_payment")["dialog"]["fields"]
        self.assertEqual(fields["amount"]["default"], 20)
        self.assertIn(fields["journal_id"]["default"], fields["journal_id"]["choices"])
        self.rule("account.move:amount_residual", read="deny")
        self.rule("account.journal", read="deny")
        fields = self.looked_at(invoice, "action_register_payment")["dialog"]["fields"]
        self.assertNotIn("journal_id", fields)
        self.assertNotIn("default", fields.get("amount", {}))

    def test_a_wizard_that_the_button_has_saved(self):
        def action_lose(leads):
            wizard = leads.env["crm.lead.lost"].create({"lead_ids": leads.ids})
            return {**leads.env["ir.actions.actions"]._for_xml_id(LOST), "res_id": wizard.id, "context": {}}

        self.registry["crm.lead"].action_lose = action_lose
        self.addCleanup(delattr, self.registry["crm.lead"], "action_lose")
        self.allow_dialog(self.lead, "action_lose", "crm.lead.lost", "action_lost_reason_apply")
        self.assertIn("lost_reason_id", self.looked_at(self.lead, "action_lose")["dialog"]["fields"])
        self.answer(self.lead, "action_lose", "Mark as Lost", lost_reason_id="Zq too dear")
        self.assertEqual((self.lead.active, self.lead.lost_reason_id), (False, self.reason))

    def test_the_lines_that_no_row_names_stay(self):
        other = self.order.copy()
        other.action_confirm()
        other.picking_ids.move_ids.quantity = 1
        pickings = self.delivery(1) | other.picking_ids
        self.allow_dialog(pickings, "button_validate", "stock.backorder.confirmation", "process")
        values = {"backorder_confirmation_line_ids": [{"picking_id": pickings[1].name, "to_backorder": False}]}
        result = self.answer(pickings, "button_validate", "process", **values)
        self.assertEqual([(each.state, len(each.backorder_ids)) for each in pickings], [("done", 1), ("done", 0)])
        self.assertIn("other lines stay", " ".join(result["notes"]))

    def test_the_opener_s_condition_binds_records_added_in_the_dialog(self):
        kept, other = self.twins()
        self.allow_action("res.partner", MERGE, condition="[('city', '=', False)]")
        self.allow_action(MERGER, "action_merge")
        dialog = {"values": {"partner_ids": {"add": other.ids}}, "button": "action_merge"}
        self.assert_denied(self.act(kept, MERGE, dialog), "action_not_allowed", "city")
        other.city = False
        self.confirm(self.act(kept, MERGE, dialog))
        self.assertEqual(len((kept | other).exists()), 1)

    def test_one_refusal_lists_all_that_is_missing(self):
        invoice = self.posted_invoice()
        self.capability("action").enabled = True
        self.set_setting("write_mode", "auto")
        outcome = self.act(invoice, "action_register_payment", {"button": "Create Payment"})
        self.assert_denied(outcome, "action_not_allowed", "action_register_payment", f"{PAYER}.action_create_payments")
        outcome = self.act(self.lead, LOST, {"button": "Mark as Lost", "values": {"nope": 1}})
        self.assert_denied(outcome, "action_not_allowed", LOST, "action_lost_reason_apply")
        self.assertEqual((invoice.amount_residual, self.lead.active), (20, True))
        self.env.flush_all()
        self.env["ai.missing.rule"].search([("operation", "=", "action")]).action_add()
        self.assertTrue(self.act(self.lead, LOST, {"button": "Mark as Lost"})["result"]["done"])

    def test_the_preview_shows_what_is_filled_in_and_pressed(self):
        self.allow_dialog(self.lead, LOST, "crm.lead.lost", "action_lost_reason_apply")
        outcome = self.act(self.lead, LOST, {"values": {"lost_reason_id": self.reason.id}, "button": "Mark as Lost"})
        shown = self.shown(outcome, "crm.lead")[0]
        self.assertEqual((shown["Lost Reason"][1], shown["Button"][1]), ("Zq too dear", "Mark as Lost"))
        self.assertTrue(self.lead.active)

    def test_bad_answers_are_named(self):
        self.order.action_confirm()
        self.allow_dialog(self.order, INVOICE, "sale.advance.payment.inv", "create_invoices")
        for values, button, word in (
            ({"amount": 10}, "create_invoices", "advance_payment_method"),
            ({"sale_order_ids": []}, "create_invoices", "sale_order_ids"),
            ({"advance_payment_method": "soon"}, "create_invoices", "percentage"),
            ({}, "unlink", "create_invoices"),
            ({}, "view_draft_invoices", "view_draft_invoices"),
        ):
            with self.subTest(word):
                outcome = self.act(self.order, INVOICE, {"values": values, "button": button})
                self.assert_denied(outcome, "invalid_arguments", word)
        self.allow_action("crm.lead", "action_set_won")
        outcome = self.act(self.lead, "action_set_won", {"values": {"a": 1}, "button": "b"})
        self.assert_denied(outcome, "invalid_arguments", "no dialog")

    def test_a_chain(self):
        def action_lose(orders):
            orders.client_order_ref = "Lost"
            return {**self.env["ir.actions.actions"]._for_xml_id(LOST), "context": {"default_lead_ids": self.lead.ids}}

        original = self.registry["crm.lead.lost"].action_lost_reason_apply

        def then_invoice(wizard):
            original(wizard)
            active = {"active_model": "sale.order", "active_ids": self.order.ids}
            return {**self.env["ir.actions.actions"]._for_xml_id(INVOICE), "context": active}

        self.registry["sale.order"].action_lose = action_lose
        self.addCleanup(delattr, self.registry["sale.order"], "action_lose")
        self.patch(self.registry["crm.lead.lost"], "action_lost_reason_apply", then_invoice)
        self.order.action_confirm()
        self.allow_action("sale.order", "action_lose")
        first, second = {"button": "Mark as Lost"}, {"button": "create_invoices"}
        outcome = self.act(self.order, "action_lose", [first, second])
        self.assert_denied(outcome, "action_not_allowed", "action_lost_reason_apply", "create_invoices")
        self.allow_action("crm.lead.lost", "action_lost_reason_apply")
        self.allow_action("sale.advance.payment.inv", "create_invoices")
        self.assertIn("also makes changes", self.looked_at(self.order, "action_lose")["message"])
        self.assertEqual(
            self.looked_at(self.order, "action_lose", first)["dialog"]["model"], "sale.advance.payment.inv"
        )
        self.assertEqual((self.lead.active, self.order.client_order_ref), (True, False))

        self.assertFalse(self.answer(self.order, "action_lose", "close")["done"])
        self.assertEqual((self.lead.active, self.order.client_order_ref), (True, "Lost"))
        self.confirm(self.act(self.order, "action_lose", [first, second]))
        self.assertEqual((self.lead.active, len(self.order.invoice_ids)), (False, 1))

    def test_a_condition_on_the_dialog_and_a_changed_amount(self):
        invoice, opener = self.posted_invoice(), "action_register_payment"
        self.allow_dialog(invoice, opener, PAYER, "action_create_payments").condition = "[('amount', '<', 15)]"
        self.assert_denied(self.act(invoice, opener, {"button": "Create Payment"}), "action_not_allowed", "amount")
        dialog = {"values": {"amount": 14}, "button": "Create Payment"}
        first, second = (self.act(invoice, opener, dialog) for _each in range(2))
        self.confirm(first)
        self.proposal(second).action_confirm()
        self.assertEqual(self.proposal(second).state, "stale")

    def test_a_deny_holds_and_a_delicate_field_waits(self):
        self.allow_dialog(self.lead, LOST, "crm.lead.lost", "action_lost_reason_apply")
        self.set_setting("write_mode", "auto")
        dialog = {"values": {"lost_reason_id": "Zq too dear"}, "button": "Mark as Lost"}
        for target in ("crm.lead:lost_reason_id", "crm.lead.lost:lost_reason_id"):
            deny = self.rule(target, write="deny")
            self.assert_denied(self.act(self.lead, LOST, dialog), "policy", "lost_reason_id")
            deny.unlink()
        delicate = Protection(delicate_fields=("crm.lead.lost:lost_reason_id",))
        self.patch(self.registry["ai.gate"], "_get_protection", lambda _gate: delicate)
        self.assertEqual(self.act(self.lead, LOST, dialog)["status"], "pending")

    def test_a_merge_keeps_off_logins_and_waits_for_bank_accounts(self):
        kept, other = twins = self.twins()
        self.allow_dialog(twins, MERGE, MERGER, "action_merge")
        self.set_setting("write_mode", "auto")
        login = new_test_user(self.env, "zq_customer", "base.group_portal", email="zq@example.com").partner_id
        other.email = login.email
        for into in (login, other):
            dialog = {"values": {"dst_partner_id": into.id}, "button": "action_merge"}
            self.assert_denied(self.act(login | other, MERGE, dialog), "protected")
        other.email = kept.email
        self.env["res.partner.bank"].create({"acc_number": "BE71096123456769", "partner_id": other.id})
        outcome = self.act(twins, MERGE, {"values": {"dst_partner_id": kept.id}, "button": "action_merge"})
        self.assertEqual(outcome["status"], "pending", outcome)

    def test_a_dialog_that_changes_the_company_waits_in_every_mode(self):
        self.allow_dialog(self.lead, LOST, "crm.lead.lost", "action_lost_reason_apply")
        self.set_setting("write_mode", "auto")
        wizards = self.registry["crm.lead.lost"]
        apply = wizards.action_lost_reason_apply

        def remembering(wizard):
            # sudo: as Odoo's dialogs do when they keep a choice as the company's default.
            wizard.env.company.sudo().report_footer = "Zq"
            return apply(wizard)

        dialog = {"values": {"lost_reason_id": "Zq too dear"}, "button": "Mark as Lost"}
        self.assertEqual(self.act(self.lead.copy(), LOST, dialog)["status"], "ok")
        self.patch(wizards, "action_lost_reason_apply", remembering)
        self.assertEqual(self.act(self.lead, LOST, dialog)["status"], "pending")

    def test_a_line_is_removed(self):
        other = self.env["product.product"].create({"name": "Zq Ink"})
        self.order.order_line = [(0, 0, {"product_id": other.id, "product_uom_qty": 1})]
        picking = self.delivery(1)
        picking.with_context(skip_backorder=True).button_validate()
        button = next(name for name in ("action_create_returns", "create_returns") if hasattr(self.env[RETURNER], name))
        self.allow_dialog(picking, RETURN, RETURNER, button)
        unknown = {"values": {"product_return_moves": [{"line": 7, "remove": True}]}, "button": button}
        self.assert_denied(self.act(picking, RETURN, unknown), "invalid_arguments", "product_return_moves")
        self.answer(
            picking, RETURN, button, product_return_moves=[{"line": 1, "remove": True}, {"line": 2, "quantity": 1}]
        )
        self.assertEqual(picking.return_ids.move_ids.product_id, other)

    def test_what_can_never_be_listed(self):
        for model, method in (
            ("sale.order", LOST),
            ("sale.order", "base.group_user"),
            ("sale.order", "sale.nope"),
            ("portal.wizard.user", "action_grant_access"),
            ("change.password.wizard", "change_password_button"),
            ("res.config.settings", "execute"),
            ("mail.compose.message", "action_send_mail"),
        ):
            with self.subTest(method), self.assertRaises(ValidationError):
                self.allow_action(model, method)

    def test_a_dialog_for_the_user_gets_the_records(self):
        self.allow_action("sale.order", "action_quotation_send")
        self.assert_denied(self.act(self.order, "action_quotation_send", {"button": "Send"}), "protected")
        action = self.proposal(self.act(self.order, "action_quotation_send")).action_confirm()
        self.assertEqual(
            (action["context"]["active_model"], action["context"]["active_ids"]), ("sale.order", self.order.ids)
        )

    def test_a_proposal_that_only_opens_a_dialog_still_confirms(self):
        """As earlier releases stored one."""
        invoice = self.posted_invoice()
        self.allow_action("account.move", "action_reverse")
        with patch.object(ActionResult, "_answer", lambda *_arguments: None):
            proposal = self.proposal(self.act(invoice, "action_reverse"))
        action = proposal.action_confirm()
        self.assertEqual((proposal.state, proposal._outcome()["result"]["done"]), ("applied", False))
        self.assertEqual(action["context"]["active_ids"], invoice.ids)

    def test_nothing_done_is_not_done(self):
        self.allow_action("crm.lead", "action_sale_quotations_new")
        self.allow_action("sale.order", "action_draft")
        self.assertIn("opens a form", self.looked_at(self.lead, "action_sale_quotations_new")["message"])
        self.assertIn("changes nothing", self.looked_at(self.order, "action_draft")["message"])

    def test_a_message_alone_is_something_done(self):
        self.registry["sale.order"].action_remark = lambda orders: orders.message_post(body="Seen")
        self.addCleanup(delattr, self.registry["sale.order"], "action_remark")
        self.allow_action("sale.order", "action_remark")
        self.assertTrue(self.confirm(self.act(self.order, "action_remark"))._outcome()["result"]["done"])

    def test_kwargs_are_resolved_like_values(self):
        self.allow_action("crm.lead", "action_set_lost", kwarg_names="lost_reason_id")
        outcome = self.act(self.lead, "action_set_lost", kwargs={"lost_reason_id": "Zq too"})
        self.assert_denied(outcome, "invalid_arguments", "Zq too dear")
        self.confirm(self.act(self.lead, "action_set_lost", kwargs={"lost_reason_id": "Zq too dear"}))
        self.assertEqual(self.lead.lost_reason_id, self.reason)

    def test_kwargs_are_checked_against_the_signature(self):
        invoice, method = self.posted_invoice(), "js_assign_outstanding_line"
        self.allow_action("account.move", method, kwarg_names="line_id, other")
        for kwargs, word in (({}, "line_id"), ({"line_id": "Bank"}, "an id"), ({"line_id": 1, "other": 2}, "other")):
            self.assert_denied(self.act(invoice, method, kwargs=kwargs), "invalid_arguments", word)
