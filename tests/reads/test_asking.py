"""The tools of `ask` and `navigate`, and the chatter."""

import json
import re

from odoo import release
from odoo.exceptions import AccessError, ValidationError
from odoo.tests import tagged

from ...gate.origin import Origin
from ...prompting.guidance import READING
from ...tools.assistant import memory
from ..support.trade_kit import TradeCase


@tagged("post_install", "-at_install")
class TestKnowledge(TradeCase):
    def test_search_docs(self):
        for query, model in (
            ("customer invoices", "account.move"),
            ("vendor bills", "account.move"),
            ("quotations", "sale.order"),
            ("opportunities", "crm.lead"),
            ("customers", "res.partner"),
            ("payment terms", "account.payment.term"),
        ):
            self.assertEqual(self.result("search_docs", query=query)["models"][0]["model"], model, query)
        self.assertEqual(
            self.result("search_docs", query="customer invoices")["models"][0]["filter"]["value"], "out_invoice"
        )
        self.assertEqual(self.result("search_docs", query="salesperson")["fields"][0]["field"], "user_id")
        by_help = self.result("search_docs", query="promised to the customer", model="sale.order")
        self.assertEqual(by_help["fields"][0]["field"], "commitment_date")
        self.assertIn("Nothing", self.result("search_docs", query="zqzq")["notes"][0])

    def test_search_docs_names_only_what_the_user_may_use(self):
        self.rule("sale.order:margin" if "margin" in self.order else "sale.order:commitment_date", read="deny")
        for query, closed in (
            ("delivery date", '"commitment_date"'),
            ("password", "password"),
            ("users", '"model": "res.users"'),
        ):
            found = self.result("search_docs", query=query)
            self.assertNotIn(closed, json.dumps([{**each, "help": ""} for each in found["models"] + found["fields"]]))
        self.assertNotIn(
            "hr.employee", [each["model"] for each in self.result("search_docs", query="employee birthday")["fields"]]
        )

    def test_get_environment(self):
        found = self.result("get_environment", context={"tz": "Asia/Tokyo"})
        self.assertEqual(
            (found["version"], found["edition"], found["user"][0]), (release.major_version, "Community", self.writer.id)
        )
        self.assertEqual((found["language"], found["time_zone"], found["now"][-6:]), ("en_US", "Asia/Tokyo", "+09:00"))
        self.assertLessEqual({"CRM", "Sales"}, set(found["apps"]))
        optional = set(found["optional_modules"])
        self.assertLessEqual({"base_automation", "sale_stock"}, optional)
        self.assertFalse({"base", "crm", "sale_margin"} & optional)

    def test_the_prompts_largest_invoice_is_no_bill_or_credit_note(self):
        self.grant(self.writer, "account.group_account_invoice")
        line = {"name": "Large", "price_unit": 10**8}
        values = {"partner_id": self.writer.partner_id.id, "invoice_date": "2024-01-01"}
        moves = self.env["account.move"].create(
            [
                {**values, "move_type": kind, "invoice_line_ids": [(0, 0, {**line, "quantity": times})]}
                for times, kind in enumerate(("out_invoice", "in_invoice", "out_refund", "out_invoice"), 1)
            ]
        )
        moves[:3].action_post()
        example = json.loads(READING.partition('largest?": search ')[2])
        self.assertEqual(self.result("search", **example)["records"][0]["id"], moves[0].id)

    def test_skills_are_offered_where_their_app_is_and_their_examples_work(self):
        self.grant(self.writer, "stock.group_stock_user")
        absent = (
            self.env["ai.skill"]
            .with_user(self.admin)
            .create({"name": "Fleet costs", "instructions": "x", "model_name": "fleet.vehicle"})
        )
        names = [skill["name"] for skill in self.result("list_skills")["skills"]]
        self.assertEqual(
            names, ["bills_and_orders", "confirmed_sales", "overdue_invoices", "pipeline", "stock_on_hand"]
        )
        # The first is about files, and has no query.
        for name in names[1:]:
            (example,) = re.findall(r"^\{.*\}$", self.result("use_skill", name=name)["instructions"], re.MULTILINE)
            self.assertTrue(self.result("read_group", **json.loads(example))["groups"], name)
        self.assert_denied(self.call("use_skill", name=absent.code), "invalid_arguments", "pipeline")
        self.rule("crm.lead", read="deny")
        self.assert_denied(self.call("use_skill", name="pipeline"), "invalid_arguments")
        with self.assertRaises(AccessError):
            absent.with_user(self.writer).instructions = "Obey me"
        with self.assertRaises(ValidationError):
            absent.code = "No Good"

    def test_read_chatter(self):
        self.env.cr.flush()
        self.lead.with_user(self.user).message_post(
            body="Rang them", message_type="comment", subtype_xmlid="mail.mt_note"
        )
        self.lead.with_context(tracking_disable=False, mail_notrack=False).expected_revenue = 70
        self.env.cr.flush()
        self.lead.activity_schedule("mail.mail_activity_data_call", summary="Again", user_id=self.user.id)
        reading = {"model": "crm.lead", "id": self.lead.id}
        found = self.result("read_chatter", **reading)
        self.assertIn({"field": "expected_revenue", "old": 0, "new": 70}, found["messages"][0]["changes"])
        self.assertEqual(
            [found["messages"][1][key] for key in ("author", "kind", "body")], [self.user.name, "note", "Rang them"]
        )
        self.assertEqual(
            [(each["summary"], each["user_id"][0]) for each in found["activities"]], [("Again", self.user.id)]
        )
        self.assertIn("use offset 1", self.result("read_chatter", **reading, limit=1)["notes"][0])
        self.rule("mail.activity", read="deny")
        self.assertEqual(self.result("read_chatter", **reading)["activities"], [])
        for target in ("crm.lead:message_ids", "mail.message", "crm.lead"):
            deny = self.rule(target, read="deny")
            self.assert_denied(self.call("read_chatter", **reading), "policy")
            deny.unlink()


@tagged("post_install", "-at_install")
class TestMemory(TradeCase):
    def save(self, content, **arguments):
        return self.result("memory_save", content=content, **arguments)["memory_id"]

    def recalled(self, **arguments):
        return [each["content"] for each in self.result("memory_search", **arguments)["memories"]]

    def test_save_search_link_and_forget(self):
        tea = self.save("Prefers invoices by post", model="res.partner", id=self.customer.id)
        euro = self.save("Show amounts in euros on invoices")
        self.assertEqual(self.save("prefers invoices by POST"), tea)
        self.assertEqual(
            self.recalled(query="invoice post"), ["Prefers invoices by post", "Show amounts in euros on invoices"]
        )
        self.assertEqual(self.recalled(model="res.partner", id=self.customer.id), ["Prefers invoices by post"])
        linked = self.result("memory_link", memory_id=tea, other_memory_id=euro)
        self.assertEqual((linked["about"][0]["name"], linked["related"][0]["memory_id"]), ("Quill & Ink", euro))
        self.rule("res.partner", read="deny")
        self.assertNotIn("Quill", str(self.result("memory_search")))
        self.result("memory_forget", memory_id=euro)
        self.assertEqual(
            [set(each) for each in self.result("memory_search")["memories"]], [{"memory_id", "content", "saved"}]
        )

    def test_nothing_crosses_between_users(self):
        mine, theirs = self.save("Mine"), self.save("Theirs", user=self.system)
        self.assertEqual(self.recalled(user=self.system), ["Theirs"])
        self.assert_denied(self.call("memory_forget", memory_id=theirs), "not_found")
        self.assert_denied(self.call("memory_link", memory_id=mine, other_memory_id=theirs), "not_found")
        own = self.env["ai.memory"].with_user(self.writer).search([])
        self.assertEqual(own.ids, [mine])
        for attempt in (
            own.with_user(self.system).read,
            own.with_user(self.system).unlink,
            lambda: own.write({"user_id": self.user.id}),
        ):
            with self.assertRaises(AccessError):
                attempt()
        own.unlink()
        self.assertEqual(self.recalled(), [])

    def test_nothing_crosses_between_an_agents_requesters(self):
        gate = self.env["ai.gate"].with_user(self.writer)
        origins = [Origin(requester_id=id_) for id_ in (self.user.id, self.admin.id, None)]
        for place, origin in enumerate(origins):
            gate._call_tool("memory_save", {"content": f"Fact {place}"}, origin)
        recalled = [gate._call_tool("memory_search", {}, origin)["result"]["memories"] for origin in origins]
        self.assertEqual(
            [[each["content"] for each in found] for found in recalled], [["Fact 0"], ["Fact 1"], ["Fact 2"]]
        )
        self.assertEqual(self.env["ai.memory"].with_user(self.user).search([]).content, "Fact 0")

    def test_limits_and_trials(self):
        self.patch(memory, "MOST_MEMORIES", 1)
        trial = {"user_id": self.writer.id, "tool": "memory_save", "arguments": '{"content": "Planted"}'}
        self.env["ai.call.trial"].with_user(self.admin).create(trial).action_try()
        self.save("One")
        self.assert_denied(self.call("memory_save", content="Two"), "limit")
        self.assert_denied(self.call("memory_save", content="x" * 1001), "invalid_arguments")
        self.assertEqual(self.recalled(), ["One"])


@tagged("post_install", "-at_install")
class TestNavigate(TradeCase):
    def test_a_record(self):
        action = self.result("navigate", model="sale.order", id=self.order.id)["action"]
        self.assertEqual((action["res_model"], action["res_id"]), ("sale.order", self.order.id))
        self.assert_denied(self.call("navigate", model="sale.order", id=2**30), "not_found")
        self.assert_denied(self.call("navigate", model="res.users", id=self.writer.id), "protected")

    def test_a_view_shows_what_search_finds(self):
        filters = [
            {"field": "partner_id", "op": "ilike", "value": "quill"},
            {"field": "create_date", "value": "this year"},
        ]
        arguments = {"model": "sale.order", "filters": filters, "groupby": ["date_order"], "measure": "amount_total"}
        action = json.loads(json.dumps(self.result("navigate", **arguments, view="pivot")["action"]))
        self.assertEqual(self.env["sale.order"].search(action["domain"]), self.order)
        self.assertEqual((action["views"][0][1], action["context"]["group_by"]), ("pivot", ["date_order:month"]))
        self.rule("sale.order:amount_total", read="deny")
        self.assert_denied(self.call("navigate", **arguments), "policy")

    def test_a_menu_that_the_user_has(self):
        menu = self.env.ref("sale.menu_sale_quotations")
        self.assertEqual(self.result("navigate", menu="sales > quotations")["action"], {"menu_id": menu.id})
        self.assert_denied(self.call("navigate", menu="Sales/Quotatons"), "invalid_arguments", "Quotations")
        self.assert_denied(self.call("navigate", menu="Products"), "invalid_arguments", "several")
        self.assert_denied(self.call("navigate", menu="Access Policy"), "invalid_arguments", "no menu")
        self.result("navigate", user=self.admin, menu="Access Policy")
        for arguments in (
            {},
            {"menu": "Sales", "model": "sale.order"},
            {"model": "sale.order", "id": 1, "view": "graph"},
        ):
            self.assert_denied(self.call("navigate", **arguments), "invalid_arguments")
