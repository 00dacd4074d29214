"""A denied field or model stays unknown, by each route that would give it away."""

from odoo.exceptions import UserError
from odoo.tests import tagged

from ..support.trade_kit import TradeCase

MARKER = "zq-marker"


@tagged("post_install", "-at_install")
class TestHiding(TradeCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.env.cr.flush()
        cls.customer.email = f"{MARKER}@example.com"
        cls.env.cr.flush()

    def assert_closed(self, *targets):
        for model, _colon, field in (target.partition(":") for target in targets):
            self.assert_denied(self.call("search", model=model, fields=[field or "id"]), "policy")

    def assert_open(self, *targets):
        for model, _colon, field in (target.partition(":") for target in targets):
            self.result("search", model=model, fields=[field or "id"], limit=1)

    def test_copies_are_hidden_without_being_listed(self):
        rule = self.rule("res.partner:email", read="deny")
        self.assert_closed(
            "res.partner:email_normalized", "res.partner:email_formatted", "crm.lead:email_from", "res.company:email"
        )
        self.assert_open(
            "res.partner:display_name", "res.partner:city", "crm.lead:name", "crm.lead:partner_id", "sale.report"
        )
        self.assertIn("crm.lead", rule.with_user(self.admin).also_hides)
        self.assertIn("Normalized Email", rule.also_hides)
        self.assertFalse(self.contact_rule.also_hides)

    def test_no_readable_field_of_any_model_shows_it(self):
        self.rule("res.partner:email", read="deny")
        self.order.action_confirm()
        invoice = self.env["account.move"].create({"move_type": "out_invoice", "partner_id": self.customer.id})
        self.grant(self.writer, "stock.group_stock_user")
        for record in (self.customer, self.lead, self.order, self.line, invoice, self.order.picking_ids):
            for name in self.result("get_fields", model=record._name)["fields"]:
                outcome = (
                    self.env["ai.gate"]
                    .with_user(self.writer)
                    .call_tool("read", {"model": record._name, "id": record.id, "fields": [name]})
                )
                self.assertNotIn(MARKER, str(outcome), name)
            self.env["ai.log"].search([]).unlink()

    def test_the_source_of_a_denied_copy_is_hidden_too(self):
        self.rule("product.template:standard_price", read="deny")
        self.assert_closed("product.product:standard_price", "account.invoice.report")
        self.grant(self.writer, "stock.group_stock_manager")
        self.assert_closed("stock.quant:value", "stock.move:price_unit")
        self.assert_open("product.product:list_price", "product.template:name")

    def test_a_value_that_is_filled_in_from_a_link(self):
        self.rule("res.partner:city", read="deny")
        self.assert_closed("crm.lead:city")
        self.assert_open("crm.lead:zip")

    def test_the_other_side_of_a_denied_link(self):
        self.rule("res.partner:category_id", read="deny")
        self.assert_closed("res.partner.category:partner_ids")

    def test_names_stay_usable_and_match_nothing_else(self):
        self.product.default_code = "ZQ-77"
        matching = {"model": "sale.order", "domain": [["partner_id", "ilike", MARKER]]}
        self.assertEqual(self.result("search", **matching)["total"], 1)
        rules = self.rule("res.partner:email", read="deny") | self.rule("res.partner:name", read="deny")
        self.assertEqual(self.result("search", **matching)["total"], 0)
        self.assertEqual(
            self.result("search", model="sale.order", domain=[["partner_id", "=", "Quill & Ink"]])["total"], 1
        )
        self.assertEqual(
            self.result("search", model="sale.order.line", domain=[["product_id", "=", "ZQ-77"]])["total"], 1
        )
        self.assertIn("stay visible", rules[1].warning)

    def test_fields_that_exist_only_to_be_searched(self):
        self.rule("res.partner:phone", read="deny")
        for model in ("res.partner", "crm.lead"):
            self.assert_denied(
                self.call("search", model=model, domain=[["phone_mobile_search", "like", "555"]]), "policy"
            )

    def test_ordering_through_a_linked_models_own_order(self):
        self.rule("crm.stage:sequence", read="deny")
        self.assert_denied(self.call("search", model="crm.lead", order="stage_id"), "invalid_arguments")
        stages = self.env["crm.stage"].search([], order="id")
        stages[0].sequence = 999
        self.assertEqual([row["id"] for row in self.result("search", model="crm.stage")["records"]], stages.ids)

    def test_the_chatter(self):
        self.customer.message_post(body=f"Odoo changed it to {MARKER}", message_type="notification")
        reading = {"model": "res.partner", "id": self.customer.id}
        self.assertEqual(str(self.result("read_chatter", **reading)).count(MARKER), 2)
        self.rule("res.partner:email", read="deny")
        self.assertNotIn(MARKER, str(self.result("read_chatter", **reading)))

    def test_error_messages_and_previews(self):
        def complain(partner):
            raise UserError(f"Write to {partner.email} first.")  # pylint: disable=translation-required

        self.on_write("res.partner", complain)
        self.rule("res.partner:email", read="deny")
        self.assert_denied(self.update(self.customer, city="X"), "odoo_error", "Write to (hidden) first.")
        self.allow("crm.lead")
        self.assertNotIn(
            MARKER, str(self.proposal(self.create("crm.lead", name="N", partner_id=self.customer.id)).card)
        )

    def test_a_denied_model_by_relations_reports_and_activities(self):
        self.order.activity_schedule("mail.mail_activity_data_todo", summary=MARKER, user_id=self.writer.id)
        self.assertIn(MARKER, str(self.result("search", model="mail.activity", fields=["summary"], limit=200)))
        self.assert_open("sale.report")
        self.rule("sale.order", read="deny")
        self.assert_closed(
            "sale.report", "sale.order.line:order_id", "sale.order.line:order_partner_id", "res.partner:sale_order_ids"
        )
        self.assertNotIn(MARKER, str(self.result("search", model="mail.activity", fields=["summary"], limit=200)))
        self.assert_denied(self.call("read", model="mail.activity", ids=self.order.activity_ids.ids), "not_found")
        self.assertNotIn(
            "sale.order", [each["model"] for each in self.result("search_docs", query="sales order")["models"]]
        )

    def test_a_view_that_only_passes_a_field_on_loses_just_that_field(self):
        self.rule("hr.employee:mobile_phone", read="deny")
        self.assert_closed("hr.employee.public:mobile_phone")
        self.assert_open("hr.employee.public:name")

    def test_a_rule_for_another_group_hides_nothing(self):
        self.rule("res.partner:email", read="deny", group_id=self.env.ref("base.group_system").id)
        self.assert_open("crm.lead:email_from")

    def test_a_denied_models_values_in_other_models(self):
        self.rule("res.partner", read="deny")
        self.rule("product.product", read="deny")
        self.assert_closed(
            "crm.lead:email_from", "crm.lead:email_normalized", "crm.lead:street", "product.template:barcode"
        )
        self.assert_open("crm.lead:expected_revenue", "sale.order:amount_total", "product.template:list_price")

    def test_paths_and_durations(self):
        self.rule("product.category:parent_id", read="deny")
        self.rule("crm.lead:stage_id", read="deny")
        self.assert_closed("product.category:parent_path", "crm.lead:duration_tracking")

    def test_earlier_versions_of_a_rich_text(self):
        """Since Odoo 18, a task keeps those of its description."""
        self.grant(self.writer, "project.group_project_user")
        project = self.env["project.project"].create({"name": "Nibs", "privacy_visibility": "employees"})
        task = self.env["project.task"].create({"name": "Grind", "project_id": project.id, "description": MARKER})
        task.description = f"{MARKER} again"
        self.allow("project.task")
        self.rule("project.task:description", read="deny")
        self.assertNotIn(MARKER, str(self.proposal(self.update(task, description="New")).card))
        texts = [name for name, field in task._fields.items() if field.type in ("html", "json", "text")]
        gate = self.env["ai.gate"].with_user(self.writer)
        for name in set(texts) & set(self.result("get_fields", model=task._name)["fields"]):
            outcome = gate.call_tool("read", {"model": task._name, "ids": task.ids, "fields": [name]})
            self.assertNotIn(MARKER, str(outcome), name)

    def test_a_displayed_name_still_finds_its_record(self):
        self.product.default_code = "NIB1"
        self.rule("res.partner:vat", read="deny")
        for operator in ("=", "ilike"):
            found = self.result("search", model="sale.order.line", domain=[["product_id", operator, "[NIB1] Zq Nib"]])
            self.assertEqual(found["total"], 1)
