"""With Read Only What Rules Allow on, a model that no rule opens is closed by every route."""

from odoo.tests import tagged

from ...gate.access.read_access import ReadAccess
from ...gate.origin import MCP_CLIENT
from ...gate.verdict import Refused
from ...prompting.guidance import guidance
from ...prompting.mcp_tools import McpTools
from ...tools.documents import reports
from ..common import RunKit
from ..support.document_kit import DocumentCase
from ..support.knowledge_kit import KnowledgeKit
from ..support.trade_kit import TradeCase

MARK = "zzq7mark"


@tagged("post_install", "-at_install")
class TestReadAllows(KnowledgeKit, RunKit, DocumentCase, TradeCase):
    """Orders are open. Their lines and their customers are not."""

    def setUp(self):
        super().setUp()
        self.customer.write({"street": f"{MARK} Street", "comment": MARK})
        self.set_setting("reading_needs_allow", True)
        self.order_rule = self.rule("sale.order", read="allow")
        self.capability("export").enabled = True
        self.grant(self.writer, "base.group_allow_export")

    def deal(self, name, text="", **values):
        return KnowledgeKit.lead(self, name, text, **values)

    def assert_closed(self, outcome, model="res.partner"):
        self.assert_denied(outcome, "policy", f"perm_read = allow on {model} ")
        self.assertNotIn(MARK, str(outcome))
        self.assertFalse(self.violations())

    def orders(self, **arguments):
        return self.call("search", model="sale.order", **{"domain": [["id", "=", self.order.id]], **arguments})

    def test_it_is_off_until_the_settings_switch_it_on(self):
        self.env["ir.config_parameter"].set_param("ai_gate.reading_needs_allow", False)
        self.result("read", model="res.partner", ids=self.customer.ids)
        self.env["res.config.settings"].with_user(self.system).create(
            {"ai_gate_reading_needs_allow": True}
        ).set_values()
        self.assert_closed(self.call("read", model="res.partner", ids=self.customer.ids))

    def test_every_tool_that_names_the_model_is_refused_until_the_rule_is_added(self):
        file = self.upload("a.txt", MARK, res_model="res.partner", res_id=self.customer.id)
        one, some = {"model": "res.partner", "id": self.customer.id}, {"model": "res.partner", "ids": self.customer.ids}
        orders = {"model": "sale.order"}
        calls = [
            *((tool, {"model": "res.partner"}) for tool in ("search", "read_group", "get_fields", "export_records")),
            ("read", some),
            ("read_chatter", one),
            ("read_attachment", {"id": file}),
            ("search_docs", {"model": "res.partner", "query": "street"}),
            ("update_record", {**some, "values": {"city": "Bruges"}}),
            ("post_note", {**some, "body": "Rang"}),
            ("search", {**orders, "domain": [["partner_id.street", "ilike", "zz"]]}),
            ("search", {**orders, "domain": [["partner_id", "any", [["street", "ilike", "zz"]]]]}),
            ("search", {**orders, "domain": [["partner_id", "ilike", "quill@"]]}),
            ("search", {**orders, "domain": [["partner_id", "=", "Quill"]]}),
            ("search", {**orders, "domain": [["partner_id", "child_of", self.customer.id]]}),
            ("read_group", {**orders, "groupby": ["partner_id.street"]}),
            ("export_records", {**orders, "fields": ["partner_id.street"]}),
        ]
        for tool, arguments in calls:
            with self.subTest(tool=tool, **arguments):
                self.assert_closed(self.call(tool, **arguments))
        rows = self.env["ai.missing.rule"].with_user(self.admin).search([])
        self.assertEqual({(row.model_id.model, row.operation) for row in rows}, {("res.partner", "read")})
        self.assertEqual(sum(rows.mapped("refusals")), len(calls))
        rows.action_add()
        for tool, arguments in calls:
            with self.subTest(tool=tool, **arguments):
                self.assertIn(self.call(tool, **arguments)["status"], ("ok", "pending"))

    def test_a_link_shows_its_name_and_nothing_more(self):
        [row] = self.orders(fields=["partner_id", "amount_total", "currency_id"])["result"]["records"]
        self.assertEqual((row["partner_id"], row["amount_total"]), ([self.customer.id, "Quill & Ink"], 20))
        self.assertEqual(self.env["ai.log"].search([], limit=1).rule_ids, self.order_rule)
        mine = [["partner_id", "=", self.customer.id]]
        [group] = self.result("read_group", model="sale.order", domain=mine, groupby=["partner_id"])["groups"]
        self.assertEqual(group["partner_id"][1], "Quill & Ink")
        self.assert_closed(self.orders(fields=["order_line"]), "sale.order.line")
        self.assertNotIn("order_line", self.result("get_fields", model="sale.order")["fields"])

    def test_a_related_copy_is_closed_with_its_source_and_an_inherited_field_is_not(self):
        self.order_rule.model_id = self.env["ir.model"]._get("sale.order.line")
        lines = {"model": "sale.order.line", "ids": self.line.ids}
        self.assert_closed(self.call("read", **lines, fields=["order_partner_id"]), "sale.order")
        self.assert_denied(
            self.call("search", model="sale.order.line", order="order_id"), "invalid_arguments", "sorted"
        )
        self.result("read", **lines, fields=["currency_id", "price_unit"])
        self.rule("product.product", read="allow")
        found = self.result("search", model="product.product", domain=[["name", "=", "Zq Nib"]], fields=["list_price"])
        self.assertEqual(found["records"][0]["list_price"], 10)
        self.assert_closed(self.call("search", model="product.template"), "product.template")

    def test_users_by_name_and_plain_lists_need_no_rule(self):
        mine = [["user_id", "=", "Ai Writer"], ["currency_id", "=", self.order.currency_id.name]]
        self.assertEqual([row["id"] for row in self.orders(domain=mine)["result"]["records"]], self.order.ids)
        self.assertEqual(self.orders(domain=[["user_id.name", "=", "Ai Writer"]])["result"]["total"], 1)
        for model in ("res.currency", "uom.uom", "res.country"):
            self.assertTrue(self.result("search", model=model)["records"])
        self.rule("res.country", read="deny")
        self.assert_denied(self.call("search", model="res.country"), "policy", "denies")

    def test_a_deny_wins_and_only_an_allow_on_the_model_opens_it(self):
        self.rule("res.partner:street", read="allow")
        self.rule("res.partner", read="allow", group_id=self.env.ref("base.group_system").id)
        self.assert_closed(self.call("read", model="res.partner", ids=self.customer.ids, fields=["street"]))
        self.rule("res.users", read="allow")
        self.assert_denied(self.call("search", self.user, model="res.users"), "protected")
        self.rule("sale.order:note", read="deny")
        self.assert_denied(self.orders(fields=["note"]), "policy", "denies")
        self.rule("sale.order", read="deny", group_id=self.writers.id)
        self.assert_denied(self.orders(), "policy", "denies")
        self.assertEqual(len(self.violations()), 2)

    def test_an_allow_for_one_company_opens_only_its_records(self):
        other = self.env["res.company"].create({"name": "Zq Other"})
        self.writer.company_ids |= other
        ours, theirs = (self.deal("Zq Deal", company_id=each.id) for each in (self.env.company, other))
        self.rule("crm.lead", read="allow", company_id=self.env.company.id)
        found = self.result("search", model="crm.lead", domain=[["name", "=", "Zq Deal"]])
        self.assertEqual([row["id"] for row in found["records"]], ours.ids)
        self.assertIn("Zq Other", str(found["notes"]))
        self.assert_closed(self.call("read", model="crm.lead", ids=theirs.ids), "crm.lead")
        only_theirs = {"allowed_company_ids": other.ids}
        self.assert_closed(self.call("search", context=only_theirs, model="crm.lead"), "crm.lead")

    def test_a_model_that_all_companies_share_needs_an_allow_for_each_enabled_one(self):
        other = self.env["res.company"].create({"name": "Zq Other"})
        self.writer.company_ids |= other
        self.rule("crm.lost.reason", read="allow", company_id=self.env.company.id)
        ours, both = ({"allowed_company_ids": each.ids} for each in (self.env.company, self.env.company | other))
        self.assertTrue(self.call("search", context=ours, model="crm.lost.reason")["result"]["records"])
        self.assert_closed(self.call("search", context=both, model="crm.lost.reason"), "crm.lost.reason")

    def test_a_country_that_is_copied_from_a_closed_record_is_closed(self):
        self.grant(self.writer, "account.group_account_invoice")
        self.rule("account.fiscal.position", read="allow")
        copied = self.call("search", model="account.fiscal.position", fields=["company_country_id"])
        self.assert_closed(copied, "res.company")

    def test_the_chatter_and_the_files_follow_their_record(self):
        self.order.message_post(body="They rang.", message_type="comment")
        self.order.message_post(body=f"Moved to {MARK}")
        file = self.upload("terms.txt", "Net 30", res_model="sale.order", res_id=self.order.id)
        self.assertIn("Net 30", self.result("read_attachment", id=file)["text"])
        self.rule("mail.activity", read="allow")
        for record, summary in ((self.order, "Zq Ring"), (self.customer, f"Zq {MARK}")):
            record.activity_schedule("mail.mail_activity_data_todo", summary=summary, user_id=self.writer.id)
        chatter = str(self.result("read_chatter", model="sale.order", id=self.order.id))
        self.assertEqual(
            [each in chatter for each in ("They rang", "terms.txt", "Zq Ring", MARK)], [True] * 3 + [False]
        )
        found = self.result("search", model="mail.activity", domain=[["summary", "like", "Zq"]], fields=["summary"])
        self.assertEqual([row["summary"] for row in found["records"]], ["Zq Ring"])

    def test_what_a_model_is_told_unasked_leaves_it_out(self):
        gate = self.env["ai.gate"].with_user(self.writer)
        self.assertEqual(gate._describe_page({"model": "res.partner", "res_id": self.customer.id}), "")
        self.assertIn(self.order.name, gate._describe_page({"model": "sale.order", "res_id": self.order.id}))
        told = guidance(ReadAccess(gate._call_context()), ["search"])
        self.assertEqual([f"- {name}:" in told for name in ("sale.order", "res.partner")], [True, False])
        found = self.result("search_docs", query="contact street")
        self.assertNotIn("res.partner", [each["model"] for each in found["models"] + found["fields"]])
        text, is_error = McpTools(gate.env, MCP_CLIENT).call("search", {"model": "res.partner"})
        self.assertEqual((is_error, "perm_read = allow on res.partner" in text), (True, True))

    def test_knowledge(self):
        self.rule("crm.lead", read="allow", group_id=self.env.ref("base.group_system").id)
        self.deal("Deal", MARK)
        self.lead_source()
        self.assertEqual((self.titles(MARK, self.system), self.titles(MARK)), (["Deal"], []))

    def test_a_report_names_all_that_it_lacks(self):
        def printed():
            access = ReadAccess(self.env["ai.gate"].with_user(self.writer)._call_context())
            return reports.as_html(
                access, self.env.ref("sale.action_report_saleorder"), self.order.with_env(access.env)
            )

        with self.assertRaises(Refused) as refused:
            printed()
        lacking = {each.model for each in refused.exception.missing}
        self.assertLessEqual({"res.partner", "sale.order.line"}, lacking)
        for model in lacking:
            self.rule(model, read="allow")
        self.assertIn(MARK, printed())

    def test_a_preview_only_counts_what_is_closed_and_confirming_asks_again(self):
        self.allow_action("sale.order", "action_confirm")
        outcome = self.call("call_action", model="sale.order", ids=self.order.ids, method="action_confirm")
        self.assertEqual({record["model"] for record in outcome["preview"]["records"]}, {"sale.order"})
        self.assertTrue(outcome["preview"]["hidden"])
        self.order_rule.active = False
        proposal = self.proposal(outcome)
        proposal.action_confirm()
        self.assertEqual((proposal.state, self.order.state), ("failed", "draft"))
