"""A read with a guessed model, field or value is repaired, or answered with the fix."""

import re

from odoo.tests import tagged

from ..support.trade_kit import TradeCase


@tagged("post_install", "-at_install")
class TestSuggestions(TradeCase):
    def test_a_search_for_a_total_is_sent_to_read_group(self):
        for asked in ({"fields": ["name", "amount_total:avg"]}, {"order": "amount_total:avg desc"}):
            outcome = self.call("search", model="sale.order", **asked)
            self.assertIn('read_group with aggregates ["amount_total:avg"]', outcome["message"])

    def test_an_invented_field_is_answered_with_the_usual_ones_that_may_be_read(self):
        self.rule("crm.lead:expected_revenue", read="deny")
        message = self.call("search", model="crm.lead", fields=["zqzq"])["message"]
        self.assertIn("Its usual fields: name, partner_id, stage_id", message)
        self.assertNotIn("expected_revenue", message)

    def test_a_field_of_another_model_is_answered_with_that_model(self):
        def message(model, name):
            return self.call("search", model=model, fields=[name])["message"]

        self.assertIn("sale.order.line has one", message("sale.order", "product_uom_qty"))
        self.assertIn("res.partner has one", message("product.product", "city"))
        self.rule("sale.order.line:product_uom_qty", read="deny")
        self.assertNotIn("sale.order.line", message("sale.order", "product_uom_qty"))

    def test_an_invented_model_is_answered_with_the_usual_ones_that_may_be_read(self):
        self.rule("sale.order", read="deny")
        self.assertIn("The usual ones: res.partner, crm.lead", self.call("search", model="zq.zq")["message"])

    def test_a_search_for_the_count_gives_its_total(self):
        found = self.result("search", model="res.country", fields=["__count"], limit=1)
        self.assertEqual(found["total"], self.env["res.country"].search_count([]))
        self.assertEqual(list(found["records"][0]), ["id", "display_name"])

    def test_a_guessed_name_or_id_is_put_right(self):
        stage = self.env.ref("crm.stage_lead2")
        for model, condition, words in (
            ("crm.lead", ["stage_id", "=", str(stage.id)], f"taken to mean [{stage.id}, '{stage.name}']"),
            ("crm.lead", ["state", "=", "won"], "Did you mean: stage_id"),
            ("res.partner", ["phone_number", "=", "1"], "Did you mean: phone"),
            ("sale.order", ["id", "=", "S00004"], "filter on display_name"),
            ("sale.order", ["amount_total", "=", "max"], 'give order "amount_total desc"'),
        ):
            outcome = self.call("search", model=model, filters=[condition], limit=1)
            self.assertRegex(str(outcome), re.escape(words) + "(?!_)")
