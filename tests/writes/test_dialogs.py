"""Dialogs. Each job is done twice by the same user, through the gate and through Odoo's `Form`, and must end alike."""

from contextlib import closing
from unittest.mock import patch

from odoo.exceptions import ValidationError
from odoo.tests import Form, new_test_user, tagged
from odoo.tools.safe_eval import safe_eval

from ...gate.policy.protected import Protection
from ...tools.records.action_result import ActionResult
from ..support.trade_kit import TradeCase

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
