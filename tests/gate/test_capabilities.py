"""Which tools a caller has at all."""

from odoo.exceptions import AccessError
from odoo.tests import new_test_user, tagged
from odoo.tools import convert_file

from ..common import AiCase

READING = {"search", "read", "read_group", "get_fields", "list_allowed_actions"}
WRITING = {"create_record", "update_record", "post_note", "schedule_activity"}


@tagged("post_install", "-at_install")
class TestCapabilities(AiCase):
    def offered(self, user, agent=None, **context):
        tools = self.env(user=user, context=context)["ai.gate"].list_tools(agent and agent.id)
        return {tool["name"] for tool in tools} & (READING | WRITING | {"delete_record", "call_action"})

    def test_the_shipped_defaults(self):
        shipped = self.env["ai.capability"].search([("code", "!=", "write")])
        self.assertEqual(set(shipped.filtered("enabled").mapped("code")), {"ask", "read", "navigate", "setup"})
        off = {"delete", "web", "mcp", "action", "files", "shell", "customize", "email", "export"}
        self.assertEqual(set(shipped.filtered(lambda each: not each.enabled).mapped("code")), off)
        self.assertEqual(self.capability("setup").group_ids, self.env.ref("base.group_system"))
        self.assertEqual(self.capability("customize").group_ids, self.env.ref("ai_gate.group_ai_admin"))

    def test_a_listing_describes_each_tool(self):
        for tool in self.env["ai.gate"].with_user(self.writer).list_tools():
            self.assertEqual(set(tool), {"name", "description", "tags", "category", "schema", "capability"})
            self.assertNotIn('"x-', str(tool["schema"]).replace("'", '"'))

    def test_what_is_not_offered_is_refused(self):
        partner = self.env["res.partner"].create({"name": "Kept"})
        self.assertEqual((self.offered(self.user), self.offered(self.writer)), (READING, READING | WRITING))
        self.assert_denied(self.update(partner, self.user, name="Lost"), "capability", "other groups")
        self.assert_denied(
            self.call("delete_record", model="res.partner", ids=partner.ids), "capability", "switched off"
        )
        self.capability("read").enabled = False
        self.assertEqual(self.offered(self.user), {"list_allowed_actions"})
        self.assert_denied(self.call("search", model="res.partner"), "capability")

    def test_an_agent_only_narrows(self):
        agents = self.env["ai.agent"]
        reader = agents.create({"name": "R", "capability_ids": (self.capability("ask") | self.capability("read")).ids})
        wide = agents.create({"name": "W", "capability_ids": self.env["ai.capability"].search([]).ids})
        self.assertEqual(self.offered(self.writer, reader), READING)
        self.assertEqual(self.offered(self.user, wide), READING)
        self.assertEqual(self.offered(self.writer, agents.create({"name": "None"})), set())
        creation = {"model": "res.partner", "values": {"name": "N"}}
        self.assert_denied(self.call("create_record", agent=reader, **creation), "capability", "this assistant")
        waiting = self.proposal(self.call("create_record", agent=wide, **creation))
        wide.active = False
        waiting.action_confirm()
        self.assertEqual((waiting.state, waiting.code), ("failed", "capability"))

    def test_an_agent_that_does_not_exist_has_nothing(self):
        gate = self.env["ai.gate"].with_user(self.writer)
        for agent_id in (0, -1, 2**30, 2**70, "x", [], True):
            self.assertEqual(gate.list_tools(agent_id), [])
            self.assert_denied(gate.call_tool("search", {"model": "res.partner"}, agent_id), "capability")

    def test_company_limits(self):
        first, second = self.env.company, self.env["res.company"].create({"name": "Second"})
        self.user.company_ids |= second
        self.env["res.partner"].create([{"name": f"Only {each.id}", "company_id": each.id} for each in first | second])
        self.capability("read").company_ids = first
        self.assertNotIn("search", self.offered(self.user, allowed_company_ids=second.ids))
        both = {"allowed_company_ids": [first.id, second.id]}
        found = self.result(
            "search", user=self.user, context=both, model="res.partner", domain=[["name", "like", "Only "]]
        )
        self.assertEqual([row["display_name"] for row in found["records"]], [f"Only {first.id}"])
        self.assertIn("limited by company", found["notes"][0])

    def test_only_ai_users_pass(self):
        outsider = new_test_user(self.env, "outsider")
        self.assertEqual(self.offered(outsider), set())
        self.assert_denied(self.call("search", outsider, model="res.partner"), "access")

    def test_the_stop_switch(self):
        waiting = self.proposal(self.create("res.partner", name="Late"))
        self.env["res.config.settings"].with_user(self.system).create({"ai_gate_stopped": True}).set_values()
        self.assertEqual(self.offered(self.system), set())
        self.assert_denied(self.call("search", self.system, model="res.partner"), "stopped")
        waiting.action_confirm()
        self.assertEqual(waiting.state, "failed")

    def test_an_upgrade_keeps_the_administrators_choices(self):
        self.capability("read").enabled = False
        self.capability("setup").group_ids = False
        self.env.ref("ai_gate.agent_assistant").capability_ids = False
        convert_file(self.env, "ai_gate", "data/gate.xml", {}, "update")
        self.assertEqual((self.capability("read").enabled, self.capability("write").enabled), (False, True))
        self.assertFalse(self.capability("setup").group_ids)
        self.assertFalse(self.env.ref("ai_gate.agent_assistant").capability_ids)

    def test_only_administrators_configure(self):
        self.capability("delete").with_user(self.admin).enabled = True
        for records in (self.capability("delete"), self.contact_rule, self.env.ref("ai_gate.agent_assistant")):
            with self.assertRaises(AccessError):
                records.with_user(self.writer).unlink()
            with self.assertRaises(AccessError):
                records.with_user(self.writer).write({"active": False} if "active" in records else {"enabled": False})

    def test_sudo_and_the_context_give_nothing(self):
        gate = self.env["ai.gate"].with_user(self.user).sudo()
        other = self.env["res.company"].create({"name": "Other"})
        hidden = self.env["res.partner"].create({"name": "Hidden", "company_id": other.id})
        outcome = gate.with_context(allowed_company_ids=other.ids).call_tool(
            "read", {"model": "res.partner", "id": hidden.id}
        )
        self.assert_denied(outcome, "not_found")
