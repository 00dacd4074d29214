"""The people and the configuration that all upgrade cases share, and what those people do.

It runs on every release, so it uses only what the first one offered over RPC.
"""

import json

import requests
from support.model_server import Turn, say

from ..harness import wait_until
from ..session import TIMEOUT

KEY = "sk-released-8e2b6d40c1"
INSTRUCTIONS = "Answer as a baker would."
USER = ("base.group_user", "base.group_partner_manager", "ai_gate.group_ai_user")
BUSY = ("queued", "running")


class Company:
    """`clerk` chats and writes. `supervisor` directs the agent. `manager` runs AI, and `technician` Odoo too."""

    def __init__(self, odoo, model):
        self.odoo = odoo
        self.model = model
        admin = odoo.login("admin")
        self.clerk = self._add_user(admin, "clerk")
        self.supervisor = self._add_user(admin, "supervisor")
        self.manager = self._add_user(admin, "manager", "ai_gate.group_ai_admin")
        self.technician = self._add_user(admin, "technician", "ai_gate.group_ai_admin", "base.group_system")
        self.people = {
            each.info["username"]: each for each in (self.clerk, self.supervisor, self.manager, self.technician)
        }

        capabilities = self.manager.call("ai.capability", "search", [])
        self.manager.call("ai.capability", "write", capabilities, {"enabled": True})
        self.rule("res.partner", perm_write="allow", perm_create="allow", perm_delete="allow")
        values = {"name": "Scripted", "base_url": model.url, "model": "m1", "api_key": KEY}
        provider = self.technician.call("ai.provider", "create", values)
        values = {"instructions": INSTRUCTIONS, "provider_id": provider, "capability_ids": capabilities}
        self.persona = self.manager.call("ai.agent", "create", {"name": "Baker", **values})
        self.agent = self.manager.call("ai.agent", "create", {"name": "Night Baker", **values})
        groups = [odoo.ref("base.group_partner_manager")]
        values = {"agent_id": self.agent, "supervisor_id": self.supervisor.uid, "group_ids": groups}
        account = self.technician.call("ai.agent.account", "create", values)
        self.technician.call("ai.agent.account", "action_create", [account])

    def _add_user(self, admin, login, *groups):
        values = {"name": login.title(), "login": login, "password": login, "email": f"{login}@example.com"}
        values["groups_id"] = [(6, 0, [self.odoo.ref(group) for group in (*USER, *groups)])]
        admin.call("res.users", "create", values, context={"no_reset_password": True})
        return self.odoo.login(login)

    def model_id(self, model):
        [found] = self.manager.call("ir.model", "search", [("model", "=", model)])
        return found

    def rule(self, model, field=None, **values):
        if field:
            domain = [("model", "=", model), ("name", "=", field)]
            [values["field_id"]] = self.manager.call("ir.model.fields", "search", domain)
        return self.manager.call("ai.policy.rule", "create", {"model_id": self.model_id(model), **values})

    def contact(self, name, **values):
        """Give a new contact's id, and the arguments that name it to a tool."""
        contact = self.clerk.call("res.partner", "create", {"name": name, "city": "Ghent", **values})
        return contact, {"model": "res.partner", "ids": [contact]}

    def city(self, contact):
        return self.clerk.value("res.partner", contact, "city")

    def tool(self, tool, user=None, **arguments):
        return (user or self.clerk).call("ai.gate", "call_tool", tool, arguments)

    def propose(self, tool, user=None, **arguments):
        outcome = self.tool(tool, user, **arguments)
        if outcome["status"] != "pending":
            raise AssertionError(f"{tool} does not wait: {outcome}")
        return outcome["write_id"]

    def confirm(self, proposal, user=None):
        user = user or self.clerk
        user.call("ai.pending.write", "action_confirm", [proposal])
        [row] = user.call("ai.pending.write", "read", [proposal], ["state", "message"])
        if row["state"] != "applied":
            raise AssertionError(f"The proposal was not applied: {row}")

    def chat(self):
        return self.clerk.call("ai.conversation", "start", self.persona)

    def ask(self, chat, text, *turns):
        """Send a message, let the model play these turns, and give the run as the panel has it."""
        self.model.script(*turns)
        self.clerk.call("ai.conversation", "send", [chat], text)
        return self.last_run(chat)

    def last_run(self, chat):
        """Once no worker has anything to do for it."""

        def at_rest():
            run = self.clerk.call("ai.conversation", "thread", [chat])["runs"][-1]
            return run["state"] not in BUSY and run

        return wait_until(at_rest, "the run")

    def task(self, name, **values):
        return self.supervisor.call("ai.task", "create", {"name": name, "agent_id": self.agent, **values})

    def wait_for_agent(self):
        """Until the agent's runs and work items have all ended, or wait for the supervisor."""
        query = (
            "SELECT id FROM ai_run WHERE state IN %(busy)s UNION SELECT id FROM ai_work_item WHERE state IN %(busy)s"
        )
        wait_until(lambda: not self.odoo.sql(query, {"busy": BUSY}), "the agent")

    def tools_of_task(self, task):
        """Run it, and give the schemas of the tools that its model is offered."""

        def look_up(request):
            calls = tuple(("describe_tools", {"names": [name]}) for name in request.on_demand)
            return Turn(calls=calls) if calls and not request.results else say("Nothing to do.")

        self.model.script(forever=look_up)
        self.supervisor.call("ai.task", "action_run_now", [task])
        self.wait_for_agent()
        self.model.script()
        request = self.model.requests[-1]
        looked_up = (json.loads(text.partition("<data>")[2].removesuffix("</data>")) for text in request.results)
        return {name: tool["parameters"] for name, tool in request.described.items()} | {
            tool["name"]: tool["arguments"] for result in looked_up for tool in result["tools"]
        }

    def new_mcp_key(self):
        """The clerk's, through the wizard and Odoo's identity check."""
        wizard = self.clerk.call("ai.mcp.key", "create", {"name": "Desktop"})
        check = [self.clerk.call("ai.mcp.key", "action_create", [wizard])["res_id"]]
        self.clerk.call("res.users.identitycheck", "write", check, {"password": "clerk"})
        made = self.clerk.call("res.users.identitycheck", "run_check", check, context={"password": "clerk"})
        return made["context"]["default_key"]

    def call_over_mcp(self, key, tool, **arguments):
        body = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": tool, "arguments": arguments}}
        headers = {"Authorization": f"Bearer {key}", "MCP-Protocol-Version": "2025-11-25"}
        response = requests.post(f"{self.odoo.url}/ai_gate/mcp", json=body, headers=headers, timeout=TIMEOUT)
        response.raise_for_status()
        return response.json()["result"]
