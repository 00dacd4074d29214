"""What a preview shows, and what it keeps back."""

from odoo.tests import tagged

from ..support.trade_kit import TradeCase


@tagged("post_install", "-at_install")
class TestPreview(TradeCase):
    def test_old_and_new_by_their_labels(self):
        outcome = self.update(self.customer, city="Bruges", country_id="Belgium", type="delivery", is_company=True)
        record = outcome["preview"]["records"][0]
        self.assertEqual((record["id"], record["name"], record["asked"]), (self.customer.id, "Quill & Ink", True))
        changes = {change["label"]: (change["old"], change["new"]) for change in record["changes"]}
        self.assertEqual((changes["City"], changes["Country"]), (("Ghent", "Bruges"), ("", "Belgium")))
        self.assertEqual((changes["Is a Company"], changes["Address Type"][1][:8]), (("No", "Yes"), "Delivery"))
        self.assertEqual(self.customer.city, "Ghent")

    def test_totals_and_no_ids_for_what_does_not_exist(self):
        self.allow_quotations()
        outcome = self.quote()
        self.assertIn("40.00", self.shown(outcome, "sale.order")[0]["amount_total"][1])
        self.assertEqual(
            [line["product_uom_qty"][1] for line in self.shown(outcome, "sale.order.line")], ["1.00", "3.00"]
        )
        self.assertEqual(
            [each["id"] for each in outcome["preview"]["records"] if each["operation"] == "create"], [None] * 3
        )
        proposal = self.confirm(outcome)
        order = self.env["sale.order"].browse(proposal._outcome()["result"]["id"])
        made = [each["id"] for each in proposal.card["preview"]["records"] if each["operation"] == "create"]
        self.assertEqual(made, [order.id, *order.order_line.ids])

    def test_a_draft_invoice_is_not_named_by_its_id(self):
        self.allow("account.move", "account.move.line", "account.move:invoice_line_ids")
        outcome = self.create(
            "account.move", move_type="out_invoice", invoice_line_ids=[{"name": "Ink", "price_unit": 5}]
        )
        self.assertNotIn("(*", str(outcome["preview"]))

    def test_a_recomputed_total_on_another_record(self):
        self.allow("sale.order.line")
        outcome = self.update(self.line, product_uom_qty=3)
        order = next(each for each in outcome["preview"]["records"] if each["model"] == "sale.order")
        total = next(change for change in order["changes"] if change["field"] == "amount_total")
        self.assertEqual((order["id"], order["asked"], total["computed"]), (self.order.id, False, True))
        self.assertEqual((total["old"][-5:], total["new"][-5:]), ("20.00", "30.00"))

    def test_who_will_be_mailed(self):
        self.allow("crm.lead")
        self.assertEqual(self.update(self.lead, name="Quiet")["preview"]["outgoing"], [])
        self.assertEqual(
            self.update(self.lead, user_id=self.user.id)["preview"]["outgoing"], [f"This will e-mail {self.user.name}."]
        )

    def test_records_that_the_viewer_may_not_read_are_only_counted(self):
        self.allow("crm.lead", "crm.lead:email_from")
        self.env["crm.lead"].create([{"name": f"Zq-secret {n}", "partner_id": self.customer.id} for n in range(3)])
        rule = {
            "name": "x",
            "model_id": self.env["ir.model"]._get_id("crm.lead"),
            "domain_force": "[('name', 'not like', 'Zq-')]",
        }
        self.env["ir.rule"].create(rule)
        outcome = self.update(self.lead, email_from="new@example.com")
        self.assertEqual(outcome["preview"]["hidden"], 3)
        self.assertNotIn("Zq-secret", str(self.confirm(outcome).sudo().read()))

    def test_denied_fields_and_models_are_not_shown(self):
        self.allow("crm.lead", "crm.lead:email_from", "sale.order.line")
        self.rule("res.partner:city", read="deny")
        outcome = self.update(self.customer, city="Bruges")
        self.assertEqual(self.shown(outcome, "res.partner"), [{"city": ("(hidden)", "Bruges")}])
        self.rule("sale.order", read="deny")
        outcome = self.update(self.line, product_uom_qty=3)
        self.assertEqual((self.shown(outcome, "sale.order"), outcome["preview"]["hidden"]), ([], 1))

    def test_a_value_that_odoo_does_not_keep_is_pointed_out(self):
        self.set_setting("write_mode", "auto")
        result = self.update(self.customer, website="example.com")["result"]
        self.assertIn("“http://example.com”, not “example.com”", result["notes"][0])
        self.assertIn("changes nothing", self.update(self.customer, city="Ghent")["result"]["notes"][0])

    def test_a_value_that_odoo_stores_nowhere_is_not_shown_as_set(self):
        outcome = self.update(self.customer, activity_summary="Ring")
        self.assertEqual(self.shown(outcome, "res.partner"), [{"activity_summary": ("", "")}])
        self.assertIn("not “Ring”", outcome["preview"]["notes"][0])
        self.assertFalse(self.confirm(outcome).can_undo)

    def test_a_link_that_the_field_would_not_show(self):
        self.allow("product.product")
        self.grant(self.writer, "sales_team.group_sale_manager", "product.group_product_manager")
        tax = self.env["account.tax"].create({"name": "Zq Bought", "type_tax_use": "purchase"})
        self.assertIn("does not show Zq Bought", self.update(self.product, taxes_id=tax.ids)["preview"]["notes"][0])

    def test_a_rounded_number_is_pointed_out(self):
        self.allow("crm.lead")
        self.assertIn("not “0.004”", self.update(self.lead, expected_revenue=0.004)["preview"]["notes"][0])

    def test_a_long_list_of_tags_shows_its_difference(self):
        tags = self.env["res.partner.category"].create([{"name": f"T{n}"} for n in range(12)])
        self.customer.category_id = tags
        (shown,) = self.shown(self.update(self.customer, category_id={"remove": ["T3"]}), "res.partner")
        self.assertEqual(shown["category_id"], ("T3, 11 unchanged", "11 unchanged"))

    def test_it_speaks_the_users_language(self):
        self.env["res.lang"]._activate_lang("es_ES")
        field = self.env["ir.model.fields"]._get("res.partner", "city")
        field.update_field_translations("field_description", {"es_ES": "Ciudad"})
        self.registry.clear_all_caches()
        outcome = self.update(self.customer, context={"lang": "es_ES"}, city="Brujas")
        self.assertEqual(outcome["preview"]["records"][0]["changes"][0]["label"], "Ciudad")
