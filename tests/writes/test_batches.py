"""Many records in one call, relative changes, duplicates and translations."""

from odoo.tests import tagged

from ..support.trade_kit import TradeCase


@tagged("post_install", "-at_install")
class TestBatches(TradeCase):
    def contacts(self, rows):
        return self.call("create_record", model="res.partner", values=rows)

    def products(self, *prices):
        self.grant(self.writer, "sales_team.group_sale_manager", "product.group_product_manager")
        self.allow("product.template")
        return self.env["product.template"].create([{"name": f"Zq {price}", "list_price": price} for price in prices])

    def test_many_creates_are_one_proposal_with_one_undo(self):
        outcome = self.contacts([{"name": f"Zq {number}", "country_id": "Belgium"} for number in range(50)])
        self.assertEqual(len(self.shown(outcome, "res.partner")), 50)
        proposal = self.confirm(outcome)
        made = self.env["res.partner"].browse(proposal._outcome()["result"]["ids"])
        self.assertEqual(made.mapped("name"), [f"Zq {number}" for number in range(50)])
        self.assertEqual(made.country_id.code, "BE")
        proposal.action_undo()
        self.assertFalse(made.exists())

    def test_each_record_of_a_batch_says_once_in_its_chatter_who_made_it(self):
        proposal = self.confirm(self.contacts([{"name": "Zq <b>1</b>"}, {"name": "Zq 2"}]))
        for contact in self.env["res.partner"].browse(proposal._outcome()["result"]["ids"]):
            said = "".join(contact.message_ids.mapped("body"))
            self.assertIn("Contact created", said)
            self.assertEqual(said.count("through the AI assistant. Approved by Ai Writer."), 1)

    def test_a_bad_row_is_named_and_nothing_is_written(self):
        self.set_setting("write_mode", "auto")
        good = [{"name": f"Zq {number}"} for number in range(4)]
        outcome = self.contacts([*good, {"name": "Zq", "country_id": "Narnia"}])
        self.assert_denied(outcome, "invalid_arguments", "Row 5: country_id")
        self.assert_denied(self.contacts([*good[:2], {"city": "Nameless"}, *good[2:]]), "odoo_error", "Row 3: ")
        self.assertFalse(self.env["res.partner"].search([("name", "=like", "Zq %")]))
        self.allow("crm.lead")
        other = self.lead.copy()
        rows = [{"id": other.id, "values": {"name": "Fine"}}, {"id": self.lead.id, "values": {"probability": 200}}]
        self.assert_denied(
            self.call("update_record", model="crm.lead", rows=rows), "odoo_error", f"Row 2 (id {self.lead.id})"
        )
        self.assertEqual(other.name, self.lead.name)

    def test_what_is_no_batch(self):
        for values in ([], [{}], ["Zq"], 7, None):
            self.assert_denied(self.contacts(values), "invalid_arguments", "`values`")
        self.assert_denied(self.contacts([{"name": "Zq"}] * 201), "limit")
        row = {"id": self.customer.id, "values": {"city": "Ypres"}}
        self.assert_denied(
            self.call("update_record", model="res.partner", rows=[row, row]), "invalid_arguments", "one row"
        )
        for arguments in ({"rows": [row], "ids": [1]}, {"ids": [1]}, {"values": {"city": "Ypres"}}):
            self.assert_denied(
                self.call("update_record", model="res.partner", **arguments), "invalid_arguments", "`rows`"
            )

    def test_each_row_has_its_own_values_and_passes_the_policy(self):
        other = self.env["res.partner"].create({"name": "Other"})
        rows = [{"id": self.customer.id, "values": {"city": "Ypres"}}, {"id": other.id, "values": {"zip": "9000"}}]
        proposal = self.confirm(self.call("update_record", model="res.partner", rows=rows))
        self.assertEqual([(each.city, each.zip) for each in self.customer | other], [("Ypres", False), (False, "9000")])
        proposal.action_undo()
        self.assertEqual([(each.city, each.zip) for each in self.customer | other], [("Ghent", False), (False, False)])
        self.rule("res.partner:zip", write="deny")
        self.assert_denied(self.call("update_record", model="res.partner", rows=rows), "policy", "zip")

    def test_a_row_that_changes_a_second_model_needs_its_rule(self):
        self.allow("crm.lead")
        rows = [
            {"id": self.lead.copy().id, "values": {"name": "Fine"}},
            {"id": self.lead.id, "values": {"email_from": "a@example.com"}},
        ]
        outcome = self.call("update_record", model="crm.lead", rows=rows)
        self.assert_denied(outcome, "cross_model", "crm.lead.email_from")
        self.assertNotIn("crm.lead.name", outcome["message"])

    def test_relative_changes(self):
        products = self.products(100, 12.34, 0)
        proposal = self.confirm(self.update(products, list_price={"percent": 4}))
        self.assertEqual([round(price, 6) for price in products.mapped("list_price")], [104, 12.83, 0])
        proposal.action_undo()
        self.confirm(self.update(products[:2], list_price={"add": "-2"}))
        self.assertEqual([round(price, 6) for price in products.mapped("list_price")], [98, 10.34, 0])
        for value in ("+4", {"times": 2}, {"add": 1, "percent": 1}):
            self.assert_denied(self.update(products, list_price=value), "invalid_arguments", '{"percent": 4}')
        self.assert_denied(self.create("product.template", name="Zq", list_price={"add": 1}), "invalid_arguments")

    def test_a_relative_change_is_stale_once_the_number_has_changed(self):
        products = self.products(100, 200)
        proposal = self.proposal(self.update(products, list_price={"percent": 4}))
        products[1].list_price = 300
        proposal.action_confirm()
        self.assertEqual((proposal.state, products.mapped("list_price")), ("stale", [100, 300]))

    def test_a_relative_change_does_not_read_what_is_hidden(self):
        products = self.products(1234)
        self.rule("product.template:list_price", read="deny")
        self.assert_denied(self.update(products, list_price={"add": 0}), "policy", "denies reading")


@tagged("post_install", "-at_install")
class TestDuplicatesAndTranslations(TradeCase):
    def duplicate(self, record, **values):
        return self.call("create_record", model=record._name, copy_of=record.id, values=values)

    def test_a_duplicate_is_odoos_own_and_then_gets_its_values(self):
        copy = self.made(self.duplicate(self.customer, zip="9000"))
        self.assertEqual(
            (copy.name, copy.city, copy.zip, self.customer.zip), ("Quill & Ink (copy)", "Ghent", "9000", False)
        )

    def test_its_lines_need_their_rules(self):
        self.order.action_confirm()
        self.grant(self.writer, "sales_team.group_sale_manager")
        self.allow("sale.order")
        self.assert_denied(self.duplicate(self.order), "cross_model", "sale.order.order_line", "sale.order.line")
        self.allow_quotations()
        outcome = self.duplicate(self.order, client_order_ref="Again")
        copy = self.made(outcome)
        self.assertEqual((copy.state, copy.client_order_ref, copy.order_line.product_uom_qty), ("draft", "Again", 2))
        self.proposal(outcome).action_undo()
        self.assertEqual((copy.exists().ids, self.line.exists()), ([], self.line))
        changed = self.duplicate(self.order, order_line=[{"id": self.line.id, "product_uom_qty": 9}])
        self.assert_denied(changed, "invalid_arguments", "Duplicate first")

    def test_its_lines_must_meet_their_rules_condition(self):
        self.grant(self.writer, "sales_team.group_sale_manager")
        self.allow("sale.order", "sale.order:order_line")
        self.rule("sale.order.line", create="allow", write="allow", condition="[('discount', '<=', 10)]")
        self.assertEqual(self.duplicate(self.order)["status"], "pending")
        self.line.discount = 50
        self.assert_denied(self.duplicate(self.order), "policy")

    def test_it_copies_nothing_that_may_not_be_written_and_shows_nothing_hidden(self):
        rule = self.rule("res.partner:email", read="deny")
        self.assertNotIn("quill@example.com", str(self.proposal(self.duplicate(self.customer)).card))
        rule.write({"perm_read": "inherit", "perm_write": "deny"})
        self.assert_denied(self.duplicate(self.customer), "policy", "email")

    def test_a_translation(self):
        self.env["res.lang"]._activate_lang("fr_FR")
        self.grant(self.writer, "sales_team.group_sale_manager", "product.group_product_manager")
        self.allow("product.template")
        product = self.product.product_tmpl_id

        def translate(lang, **values):
            return self.call("update_record", model=product._name, id=product.id, values=values, lang=lang)

        def names():
            return [product.with_context(lang=lang).name for lang in ("en_US", "fr_FR")]

        proposal = self.confirm(translate("fr_FR", name="Plume"))
        self.assertEqual(names(), ["Zq Nib", "Plume"])
        proposal.action_undo()
        self.assertEqual(names(), ["Zq Nib", "Zq Nib"])
        self.assert_denied(translate("fr_FR", list_price=3), "invalid_arguments", "list_price", "every language")
        for values in ({"description": "Une plume"}, {"description_sale": ""}):
            self.assert_denied(translate("fr_FR", **values), "invalid_arguments", "every language")
        self.assert_denied(translate("Klingon", name="x"), "invalid_arguments", "fr_FR")
