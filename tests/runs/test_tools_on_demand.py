"""A prompt describes the usual tools and names the others, which a model looks up and then calls."""

import json

from odoo.tests import tagged

from ...api import Kind, Tool, schemas
from ..common import AiCase
from ..support.model_server import call, say
from ..support.run_kit import RunKit


def data(result):
    return json.loads(result.partition("<data>")[2].partition("</data>")[0])


def as_sent(request):
    """The bytes of the tools and the system prompt."""
    return len(json.dumps([request.body["tools"], request.system], separators=(",", ":")).encode())


@tagged("post_install", "-at_install")
class TestToolsOnDemand(RunKit, AiCase):
    def setUp(self):
        super().setUp()
        self.contact = self.env["res.partner"].create({"name": "Zq Contact"})
        self.chat = self.converse(self.writer)

    def add_tools(self, *tools):
        gate = self.registry["ai.gate"]
        known = gate._get_tools
        self.patch(gate, "_get_tools", lambda self: [*known(self), *tools])

    def outside_tools(self, count):
        schema = schemas.arguments({"sku": {"type": "string", "description": "The article's number. " * 5}})
        return [
            Tool(f"depot_tool_{n}", f"Depot job{n}x.", schema, ("read",), lambda *_: {}, kind=Kind.EXTERNAL)
            for n in range(count)
        ]

    def test_with_every_capability_a_first_prompt_has_at_most_8000_bytes_and_names_every_tool(self):
        capabilities = self.env["ai.capability"].search([])
        capabilities.write({"enabled": True, "group_ids": [(5,)]})
        agent = self.env["ai.agent"].create({"name": "All", "capability_ids": capabilities.ids})
        for group in ("sales_team.group_sale_manager", "account.group_account_manager", "hr.group_hr_manager"):
            self.grant(self.system, group)
        for group in ("purchase.group_purchase_user", "stock.group_stock_user", "project.group_project_user"):
            self.grant(self.system, group)
        self.grant(self.system, "ai_gate.group_ai_user")
        listed = {tool["name"] for tool in self.env["ai.gate"].with_user(self.system).list_tools(agent.id)}
        self.assertLess({"update_record", "change_view", "web_fetch"}, listed)
        for kind in ("openai_chat", "openai_responses", "anthropic"):
            with self.subTest(kind):
                self.provider.write({"kind": kind, "base_url": self.model.url, "api_key": "k", "model": "m1"})
                self.ask(self.converse(self.system, agent), say("Hi"))
                request = self.model.requests[-1]
                self.assertIn("hr.employee", request.system)
                self.assertLessEqual(as_sent(request), 8_000)
                self.assertLessEqual(listed, set(request.tools))

    def test_another_addons_tool_is_described_before_the_rarer_ones(self):
        self.add_tools(Tool("count_pallets", "Count the pallets.", schemas.arguments({}), ("read",), lambda *_: {}))
        self.ask(self.chat, say("Hi"))
        self.assertLess({"search", "create_record", "count_pallets"}, set(self.model.requests[0].described))
        self.assertIn("memory_link", self.model.requests[0].on_demand)

    def test_a_tool_is_looked_up_and_called_and_the_start_of_the_prompt_never_changes(self):
        self.rule("res.partner", write="allow")
        note = {"model": "res.partner", "id": self.contact.id, "body": "Called."}
        run = self.ask(self.chat, call("describe_tools", {"names": ["post_note"]}), call("post_note", note))
        [described] = data(self.model.requests[1].results[0])["tools"]
        [listed] = [each for each in self.chat.env["ai.gate"].list_tools() if each["name"] == "post_note"]
        self.assertEqual((described["description"], described["arguments"]), (listed["description"], listed["schema"]))
        self.assertEqual((run.state, run.proposal_ids.tool), ("waiting", "post_note"))
        self.model.script(say("Noted."))
        run.proposal_ids.with_user(self.writer).action_confirm()
        self.drive()
        self.assertIn("Called.", "".join(self.contact.message_ids.mapped("body")))
        first, *_between, last = self.model.requests
        self.assertEqual((last.body["tools"], last.system), (first.body["tools"], first.system))
        sent_back = [json.loads(text) for kind, text, _id in last.parts if kind == "call"]
        self.assertEqual(sent_back[1], {"name": "post_note", "arguments": note})
        logged = self.env["ai.log"].search([("run_id", "=", run.id)]).mapped("tool")
        self.assertEqual(set(logged), {"describe_tools", "post_note"})

    def test_it_opens_nothing_that_the_user_lacks(self):
        wrapped = {"name": "update_record", "arguments": {"model": "res.partner", "ids": [1], "values": {"city": "X"}}}
        self.ask(
            self.converse(self.user),
            call("describe_tools", {"names": ["update_record", "shell"]}),
            call("use_tool", wrapped),
            say("No."),
        )
        described, used = self.model.requests[-1].results
        self.assertEqual(data(described)["tools"], [])
        self.assertIn('"code":"capability"', used)

    def test_a_call_is_a_repeat_whichever_way_it_is_made(self):
        find = {"model": "res.partner", "limit": 1}
        self.ask(self.chat, call("search", find), call("use_tool", {"name": "search", "arguments": find}), say("."))
        self.assertIn('"code":"repeated"', self.model.requests[-1].results[1])

    def test_an_unsound_call_is_told_what_is_wrong(self):
        for arguments, words in (
            ({}, "'name' is a required property"),
            ({"name": 5}, "must be of type string"),
            ({"name": "get_environment", "limit": 5}, "Unknown argument"),
            ({"name": "use_tool", "arguments": {"name": "search"}}, "must be that of the tool"),
            ({"name": "post_notes"}, "post_note"),
            ({"name": "post_note", "arguments": [1]}, "must be a JSON object"),
            ("{'name': 'get_environment'}", '"status":"ok"'),
            ("{name", "must be valid JSON"),
        ):
            with self.subTest(arguments):
                self.ask(self.converse(self.writer), call("use_tool", arguments), say("."))
                self.assertIn(words, self.model.requests[-1].results[0])

    def test_hundreds_of_outside_tools_fit_and_are_found_by_a_word(self):
        self.add_tools(*self.outside_tools(300))
        self.ask(self.chat, *(call("describe_tools", {"names": [word]}) for word in ("JOB299x", "depot")), say("."))
        first, last = self.model.requests[0], self.model.requests[-1]
        self.assertLessEqual(as_sent(first), 8_000)
        self.assertIn("post_note", first.tools)
        one, many = map(data, last.results)
        self.assertEqual([tool["name"] for tool in one["tools"]], ["depot_tool_299"])
        self.assertEqual(len(many["tools"]), 10)
        self.assertIn("290 more", many["notes"][0])

    def test_few_tools_are_all_described(self):
        agent = self.env["ai.agent"].create({"name": "Reader", "capability_ids": self.capability("read").ids})
        self.ask(self.converse(self.user, agent), say("Hi"))
        listed = [tool["name"] for tool in self.env["ai.gate"].with_user(self.user).list_tools(agent.id)]
        self.assertEqual(list(self.model.requests[0].described), listed)
