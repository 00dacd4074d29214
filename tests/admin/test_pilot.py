"""The pilot: its wizard and presets, the missing rules, trying a call, and the report."""

from odoo.exceptions import AccessError, UserError
from odoo.tests import tagged

from ...gate.policy.presets import PRESETS
from ..support.trade_kit import TradeCase


@tagged("post_install", "-at_install")
class TestPilot(TradeCase):
    def start(self, *presets, user=None, **values):
        values = {"user_ids": self.user.ids, "contacts": False, **dict.fromkeys(presets, True), **values}
        self.env["ai.pilot.wizard"].with_user(user or self.system).create(values).action_start()

    def works(self, model, creating, *updates):
        record = self.made(self.create(model, self.user, **creating))
        for values in updates:
            with self.subTest(values):
                self.confirm(self.update(record, self.user, **values))
        return record

    def test_the_wizard_does_the_steps_once(self):
        self.capability("write").write({"enabled": False, "group_ids": [(5,)]})
        self.start("leads", write_mode="hybrid", model_ids=[self.env["ir.model"]._get_id("project.task")])
        rules = self.env["ai.policy.rule"].search([])
        self.start("leads", write_mode="hybrid")
        group = self.capability("write").group_ids
        self.assertEqual((group.name, self.env["ai.policy.rule"].search([])), ("AI Writers", rules))
        self.assertEqual((rules - self.contact_rule).group_id, group)
        self.assertEqual(self.create("crm.lead", self.user, name="N")["status"], "ok")
        self.assertEqual(self.create("project.task", self.user, name="N")["status"], "ok")
        self.assert_denied(self.create("res.partner", self.user, name="N"), "policy")
        self.assert_denied(self.create("crm.lead", self.writer, name="N"), "capability")

    def test_what_the_wizard_refuses(self):
        with self.assertRaises(AccessError):
            self.start("leads", user=self.admin)
        for presets, values in (
            ((), {}),
            (("leads",), {"user_ids": []}),
            (("leads",), {"group_name": self.env.ref("base.group_system").name}),
            ((), {"model_ids": [self.env["ir.model"]._get_id("res.users")]}),
        ):
            with self.assertRaises(UserError):
                self.start(*presets, **values)

    def test_each_preset_has_a_test_and_a_switch(self):
        self.assertEqual([name for name in PRESETS if not hasattr(self, f"test_preset_{name}")], [])
        self.assertLessEqual(set(PRESETS), set(self.env["ai.pilot.wizard"]._fields))

    def test_preset_contacts(self):
        self.start("contacts")
        self.works(
            "res.partner",
            {"name": "Firm", "is_company": True, "child_ids": [{"name": "Clerk"}]},
            {"email": "a@example.com", "phone": "1", "street": "S", "city": "C", "country_id": "Belgium"},
            {"category_id": {"add": [self.env["res.partner.category"].search([], limit=1).id]}, "comment": "N"},
            {"name": "Renamed", "user_id": self.user.id, "website": "https://example.com"},
        )
        self.confirm(
            self.update(self.customer, self.user, name="Quill", email="b@example.com", phone="2", city="Bruges")
        )

    def test_preset_leads(self):
        self.start("leads")
        self.works(
            "crm.lead",
            {"name": "Deal", "partner_id": self.customer.id, "expected_revenue": 100},
            {"email_from": "a@example.com", "phone": "1", "priority": "2", "date_deadline": "2027-01-01"},
            {"stage_id": "Qualified"},
            {"stage_id": "Won"},
            {"user_id": self.writer.id},
        )

    def test_preset_quotations(self):
        self.start("quotations")
        order = self.works(
            "sale.order",
            {"partner_id": self.customer.id, "order_line": [{"product_id": self.product.id}]},
            {"order_line": [{"product_id": self.product.id, "product_uom_qty": 2}]},
            {"validity_date": "2030-01-01", "client_order_ref": "PO", "payment_term_id": "30 Days", "note": "N"},
            {"partner_id": self.writer.partner_id.id},
        )
        self.confirm(
            self.update(
                order, self.user, order_line=[{"id": order.order_line[0].id, "price_unit": 3, "product_uom_qty": 4}]
            )
        )
        order.action_confirm()
        for refused in (
            self.update(order, self.user, note="X"),
            self.update(order.order_line[0], self.user, price_unit=1),
        ):
            self.assert_denied(refused, "policy", "match")
        self.assert_denied(
            self.create("sale.order.line", self.user, order_id=order.id, product_id=self.product.id), "policy", "match"
        )

    def test_preset_invoices(self):
        self.start("invoices")
        line = {"name": "Ink", "price_unit": 5, "tax_ids": self.env.company.account_sale_tax_id.ids}
        invoice = self.works(
            "account.move",
            {"move_type": "out_invoice", "partner_id": self.customer.id, "invoice_line_ids": [line]},
            {"invoice_line_ids": [{"product_id": self.product.id}]},
            {"invoice_date": "2026-11-02"},
            {"invoice_date_due": "2027-02-02"},
            {"invoice_payment_term_id": "30 Days"},
            {"ref": "PO", "payment_reference": "R1", "narration": "N"},
            {"partner_id": self.writer.partner_id.id},
        )
        self.confirm(
            self.update(invoice, self.user, invoice_line_ids=[{"id": invoice.invoice_line_ids[0].id, "quantity": 3}])
        )
        self.confirm(self.update(invoice.invoice_line_ids[0], self.user, price_unit=6))
        invoice.action_post()
        self.assert_denied(self.update(invoice, self.user, ref="X"), "policy", "match")
        self.assert_denied(
            self.create("account.move.line", self.user, move_id=invoice.id, name="N", display_type="line_note"),
            "policy",
        )
        self.assert_denied(self.create("account.move", self.user, move_type="entry"), "policy", "match")

    def test_preset_products(self):
        self.start("products")
        self.grant(self.user, "sales_team.group_sale_manager", "product.group_product_manager")
        changes = ({"list_price": 7, "name": "Renamed", "description_sale": "D"}, {"standard_price": 2, "weight": 1})
        self.works(
            "product.template", {"name": "Pen", "default_code": "P1"}, *changes, {"default_code": "P2", "barcode": "B1"}
        )
        self.works(
            "product.product", {"name": "Ink", "default_code": "I1"}, *changes, {"default_code": "I2", "barcode": "B2"}
        )

    def test_missing_rules_are_counted_and_added_with_one_click(self):
        self.allow("crm.lead")
        self.capability("action").enabled = True
        for _time in range(2):
            self.update(self.lead, email_from="new@example.com")
        self.update(self.order, note="N")
        self.call("call_action", model="sale.order", method="action_confirm", id=self.order.id)
        self.rule("res.partner:city", write="deny")
        self.update(self.customer, city="X")
        missing = self.env["ai.missing.rule"].with_user(self.admin)
        self.assertEqual(
            [
                (row.model_id.model, row.technical_name, row.operation, row.reaches, row.refusals)
                for row in missing.search([])
            ],
            [
                ("crm.lead", "email_from", "write", "res.partner", 2),
                ("sale.order", False, "write", False, 1),
                ("sale.order", "action_confirm", "action", False, 1),
            ],
        )
        with self.assertRaises(AccessError):
            missing.search([]).with_user(self.writer).action_add()
        before = self.env["ai.policy.rule"].search([])
        missing.search([], limit=1).action_add()
        expected = {
            "model_name": "crm.lead",
            "group_id": self.writers.id,
            "perm_write": "allow",
            "perm_create": "inherit",
        }
        added = self.env["ai.policy.rule"].search([]) - before
        self.assertRecordValues(added, [expected])
        self.assertEqual((added.field_id.name, missing.search_count([])), ("email_from", 2))
        missing.search([]).action_add()
        self.assertFalse(missing.search([]))
        self.proposal(self.update(self.lead, email_from="new@example.com"))
        self.proposal(self.call("call_action", model="sale.order", method="action_confirm", id=self.order.id))

    def tried(self, user, tool, arguments):
        trial = (
            self.env["ai.call.trial"]
            .with_user(self.admin)
            .create({"user_id": user.id, "tool": tool, "arguments": str(arguments)})
        )
        trial.action_try()
        return trial

    def test_trying_a_call_gives_the_verdict_and_leaves_nothing(self):
        deny = self.rule("res.partner:zip", write="deny")
        move = {"model": "res.partner", "id": self.customer.id, "values": {"city": "Bruges"}}
        for user, arguments, mode, expected in (
            (self.writer, move, "confirm", ("pending", False, self.contact_rule)),
            (self.writer, move, "auto", ("ok", False, self.contact_rule)),
            (self.writer, {**move, "values": {"zip": "1"}}, "auto", ("refused", "policy", deny)),
            (self.user, move, "auto", ("refused", "capability", deny.browse())),
        ):
            self.set_setting("write_mode", mode)
            trial = self.tried(user, "update_record", arguments)
            self.assertEqual((trial.status, trial.code, trial.rule_ids), expected)
        self.assertEqual(self.customer.city, "Ghent")
        self.assertFalse(any(self.env[model].search([]) for model in ("ai.log", "ai.violation", "ai.pending.write")))
        with self.assertRaises(AccessError):
            self.env["ai.call.trial"].with_user(self.writer).create({"user_id": self.admin.id})

    def test_trying_a_call_says_what_allows_it(self):
        self.allow_action("sale.order", "action_confirm")
        press = {"model": "sale.order", "method": "action_confirm", "ids": self.order.ids}
        for tool, arguments, words in (
            ("call_action", press, "Allowed Actions"),
            ("search", {"model": "res.partner"}, "reading is allowed"),
            ("memory_save", {"content": "Tea"}, "its capability is enough"),
        ):
            self.assertIn(words, self.tried(self.writer, tool, arguments).message)

    def test_an_allow_warns_while_its_capability_does_not_reach_its_group(self):
        action = self.allow_action("sale.order", "action_confirm", group_id=self.writers.id)
        others = self.env["res.groups"].create({"name": "Others"})
        for code, allow in (("action", action), ("delete", self.rule("crm.lead", delete="allow"))):
            allow.group_id = self.writers
            for values, words in (
                ({"enabled": False}, "switched off"),
                ({"enabled": True, "group_ids": others.ids}, "limited to Others"),
                ({"group_ids": self.env.ref("base.group_user").ids}, "^False$"),
            ):
                self.capability(code).write(values)
                self.env.invalidate_all()
                self.assertRegex(str(allow.with_user(self.admin).warning), words)

    def test_trying_a_call_shows_none_of_the_users_data(self):
        second = self.env["res.company"].create({"name": "Second"})
        self.writer.company_ids |= second
        self.env["res.partner"].create([{"name": f"Hush Zq-secret {n}", "company_id": second.id} for n in range(2)])
        ambiguous = {"model": "res.partner", "id": self.customer.id, "values": {"parent_id": "Hush"}}
        self.assertIn("Zq-secret", self.call("update_record", **ambiguous)["message"])
        trials = self.tried(self.writer, "update_record", ambiguous) | self.tried(
            self.writer, "search", {"model": "res.partner"}
        )
        self.assertEqual(trials.mapped("status"), ["error", "ok"])
        self.assertNotIn("Zq-secret", str(trials.read()))
        self.assertIn("Unknown argument", self.tried(self.writer, "search", {"modle": "x"}).message)

    def test_a_trial_is_its_own_administrators_and_no_condition_tells_what_they_cannot_read(self):
        self.grant(self.writer, "hr.group_hr_manager")
        employee = self.env["hr.employee"].create({"name": "Zq", "children": 3})
        rule = self.rule("hr.employee", write="allow")
        for guess in (2, 3):
            rule.condition = f"[('children', '>', {guess})]"
            trial = self.tried(
                self.writer, "update_record", {"model": "hr.employee", "id": employee.id, "values": {"name": "X"}}
            )
            self.assertEqual(trial.status, "withheld")
        self.contact_rule.condition = "[('city', '=', 'Nowhere')]"
        move = {"model": "res.partner", "id": self.customer.id, "values": {"zip": "1"}}
        self.assertEqual(self.tried(self.writer, "update_record", move).status, "refused")
        self.assertFalse(trial.with_user(self.system).search([]))

    def test_the_report(self):
        self.confirm(self.update(self.customer, city="A")).action_undo()
        self.proposal(self.update(self.customer, city="B")).action_reject()
        self.update(self.customer, city="C")
        self.call("delete_record")
        counts = dict(self.env["ai.pilot.report"].with_user(self.admin)._read_group([], ["event"], ["__count"]))
        self.assertEqual(counts, {"proposal": 3, "approval": 1, "rejection": 1, "undo": 1, "violation": 1})
