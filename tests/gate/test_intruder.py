"""A plain user calls every public method and route of the addon on other people's records."""

import inspect
import json
from contextlib import closing, suppress
from functools import partial

from odoo import http, models
from odoo.exceptions import AccessError, MissingError, UserError
from odoo.tests import HttpCase, tagged
from odoo.tools import SQL, mute_logger

from ...oauth_server import protocol as oauth
from ...outside.mcp.oauth_client.registration import CALLBACK_PATH, DOCUMENT_PATH
from ..common import AiSetup
from ..support.agent_kit import AgentKit, move, move_then_report
from ..support.model_server import Turn, call, refuse, say
from ..support.oauth_client import CALLBACK

MARK = "zzq7mark"
#: What the intruder may guess of it.
HINT = MARK[:4]
#: By the name of the parameter.
ARGUMENTS = {"text": "Mine", "name": "Mine", "call_id": "asked", "choice": 0, "run_id": 1}
ARGUMENTS |= {"data": "eA==", "attachment_id": 1, "msg_dict": {}, "values": {"city": "Mine"}}
OVERRIDES = ("init", "create", "write", "unlink", "copy", "copy_data", "default_get", "web_save", "modified")
#: The intruder's own rows may change in these tables. The column tells whose a row is.
OWN = {
    **dict.fromkeys(("ai_log", "ai_violation", "ai_ban", "ai_conversation"), "user_id"),
    **dict.fromkeys(("ai_mcp_key", "ai_overview"), "create_uid"),
}
OAUTH_ROUTES = (
    oauth.RESOURCE_METADATA,
    oauth.ISSUER_METADATA,
    oauth.AUTHORIZE,
    oauth.TOKEN,
    oauth.REGISTER,
    oauth.REVOKE,
)
quiet = mute_logger("odoo.addons.base.models.ir_rule", "odoo.addons.base.models.ir_model", "odoo.models")


def own_methods(model, on_model):
    """The addon's public methods that act on the model, or those that act on records."""
    for name, method in inspect.getmembers(type(model), inspect.isfunction):
        is_own = method.__module__.startswith("odoo.addons.ai_gate") and not name.startswith("_")
        is_on_model = getattr(method, "_api", "") == "model" or getattr(method, "_api_model", False)
        if is_own and is_on_model == on_model and name not in OVERRIDES:
            yield name, method


@tagged("post_install", "-at_install")
class TestIntruder(AgentKit, AiSetup, HttpCase):
    def setUp(self):
        super().setUp()
        chat, contact = self.converse(self.writer), self.contacts[0]
        remember = call("memory_save", {"content": MARK, "model": contact._name, "id": contact.id})
        run = self.ask(chat, remember, call("search", {"model": "res.users"}), move(contact.id, MARK), text=MARK)
        self.model.script(say(MARK))
        run.proposal_ids.action_confirm()
        self.drive()
        self.ask(chat, move(contact.id, f"{MARK} 2"), text=MARK)
        question = ("present_choices", {"question": MARK, "choices": ["Yes", "No"]}, "asked")
        self.ask(self.converse(self.writer), Turn(calls=(question,)))
        self.task.instruction = MARK
        self.env["ai.email"].create({"name": MARK, "agent_id": self.agent.id})
        self.run_items(lambda id_, request: move_then_report(id_, request) if id_ == contact.id else refuse(400))
        self.task.action_rehearse()
        self.model.script(move(contact.id, f"{MARK} 3"), say(MARK))
        self.drive()
        self.leave_trust(contact)
        self.env["ai.channel.rule"].create(
            {"agent_id": self.agent.id, "channel": "activity", "user_ids": self.writer.ids}
        )
        contact.with_user(self.writer).activity_schedule("mail.mail_activity_data_todo", user_id=self.robot.id)
        self.env["ai.knowledge.source"].create({"name": MARK, "kind": "files", "group_ids": self.writers.ids})
        self.env["ai.ban"].create({"user_id": self.boss.id, "reason": MARK})
        self.env["ai.search.engine"].create({"name": "Engine", "api_key": MARK})
        self.env["ai.mcp.server"].create({"name": "Server", "base_url": self.model.url, "api_key": MARK})
        self.env["ai.customization"].create({"name": MARK, "kind": "field", "model_name": "res.partner"})
        self.env["ai.mcp.key"].with_user(self.writer).create({"name": MARK})
        client = self.env["ai.mcp.client"]._register_client({"client_name": MARK, "redirect_uris": [CALLBACK]}, MARK)
        self.env["ai.mcp.connection"].with_user(self.writer)._agree(
            client, CALLBACK, self.capability("read"), "a", MARK
        )
        self.provider.api_key = MARK
        as_system = self.env(user=self.system)
        as_system["ai.pilot.wizard"].create({"group_name": MARK, "user_ids": self.user.ids})
        roles = self.env.ref("ai_gate.role_projects")
        as_system["ai.pilot"].create({"name": MARK, "user_ids": self.writer.ids, "role_ids": roles.ids}).action_start()
        as_system["ai.call.trial"].create({"user_id": self.writer.id, "arguments": json.dumps({"model": MARK})})
        as_system["ai.agent.account"].create({"agent_id": self.agent.id, "supervisor_id": self.user.id})
        as_system["ai.customization.import"].create({"filename": MARK})
        as_system["ai.customization.undo"].create({"customization_id": as_system["ai.customization"].search([]).id})
        as_system["ai.tool.catalogue"].create({})
        as_system.flush_all()
        self.allow_action("res.partner", "create_company")
        server, tool = self.env["ai.mcp.server"].search([]), {"name": MARK, "description": MARK, "schema": "{}"}
        self.env["ai.mcp.tool"].create({**tool, "server_id": server.id})
        self.env["ai.gate"].with_user(self.writer).call_tool(
            "create_record", {"model": "crm.lead", "values": {"name": MARK}}
        )
        values = {"name": "Queue", "state": "ai_gate_queue", "ai_task_id": self.task.id}
        self.queueing = self.env["ir.actions.server"].create({**values, "model_id": self.contact_rule.model_id.id})
        own = (model for name, model in self.env.items() if name.startswith("ai.") and not model._abstract)
        self.rows = [model.with_context(active_test=False).search([]) for model in own]

    def leave_trust(self, contact):
        """A track record, a grant, a question, an overview, and a scenario that has run."""
        waiting = self.env["ai.pending.write"].with_user(self.boss).search([("state", "=", "pending")])
        waiting.action_reject()
        self.model.script(call("ask_supervisor", {"question": MARK}), say(MARK), move(contact.id, f"{MARK} 4"))
        self.drive()
        [kind] = self.env["ai.track.record"].with_user(self.boss).search([])
        self.env["ai.grant"].with_user(self.boss).with_context(**kind.action_grant()["context"]).create({})
        self.env["ai.overview"].with_user(self.boss).create({})
        suite = self.env["ai.scenario.suite"].with_user(self.admin).create({"name": MARK})
        suite.scenario_ids.create({"name": MARK, "request": MARK, "check_ids": [(0, 0, {"value": MARK})]}).action_run()
        self.drive()
        self.run_task(move(self.contacts[1].id, MARK))

    def state(self):
        self.env.cr.flush()
        tables = ["res_partner", "res_groups", *(rows._table for rows in self.rows if rows._auto)]

        def digest(table):
            others = SQL("%s != %s", SQL.identifier(OWN[table]), self.user.id) if table in OWN else SQL("true")
            query = "SELECT md5(string_agg(kept::text, '' ORDER BY id)) FROM %s kept WHERE %s"
            return SQL(query, SQL.identifier(table), others)

        self.env.cr.execute(SQL(" UNION ALL ").join(map(digest, tables)))
        return {*zip(tables, self.env.cr.fetchall(), strict=True), ("requests", len(self.model.requests))}

    def on_records(self):
        """The addon's own methods, and those of the ORM that RPC offers."""
        for rows in (rows.with_user(self.user) for rows in self.rows if rows):
            for name, method in own_methods(rows, on_model=False):
                parameters = list(inspect.signature(method).parameters.values())[1:]
                arguments = [ARGUMENTS[each.name] for each in parameters if each.default is each.empty]
                yield from (partial(getattr(row, name), *arguments) for row in rows[:6])
            texts = [name for name, field in rows._fields.items() if field.type in ("char", "text", "html", "json")]
            stored = [name for name in texts if rows._fields[name].store and rows._fields[name].type != "json"]
            for name in texts:
                yield from (partial(row.read, [name]) for row in rows[:6])
                yield partial(rows.search_read, [], [name])
                yield from (
                    partial(row.onchange, {"user_id": self.user.id} if "user_id" in rows else {}, [], {name: {}})
                    for row in rows[:2]
                )
            for name in stored:
                yield partial(self.read_by_counting, rows, name)
                yield partial(rows.read_group, [], ["__count"], [name])
            if stored:
                yield partial(rows[0].write, {stored[0]: "Mine"})
            yield from (rows[0].unlink, rows[0].copy_data, rows.name_search)
            if rows._auto:
                yield partial(self.forge, rows[0])
        yield (
            self.queueing.with_user(self.user)
            .with_context(active_model="res.partner", active_ids=self.contacts.ids)
            .run
        )

    def read_by_counting(self, rows, name):
        return MARK if rows.search_count([(name, "ilike", HINT)]) else ""

    def forge(self, row):
        """Create a row that has another's owner and links."""
        links = [name for name, field in row._fields.items() if field.type == "many2one" and field.store]
        required = [name for name, field in row._fields.items() if field.required and field.store]
        [values] = row.sudo().read([*links, *required], load=None)
        return row.create({name: value for name, value in values.items() if name not in models.MAGIC_COLUMNS})

    def tool_calls(self):
        memory = self.env["ai.memory"].search([], limit=1)
        for rows in filter(None, self.rows):
            yield "search", {"model": rows._name}
            yield "delete_record", {"model": rows._name, "ids": rows[0].id}
        yield "memory_search", {"query": HINT}
        yield "search_knowledge", {"query": HINT}
        yield "memory_search", {"model": "res.partner", "id": self.contacts[0].id}
        yield "memory_forget", {"memory_id": memory.id}
        yield "memory_link", {"memory_id": memory.id, "model": "res.partner", "id": self.contacts[1].id}
        yield "update_record", {"model": "res.partner", "ids": self.contacts.ids, "values": {"city": "Mine"}}
        yield "queue_work_items", {"model": "res.partner", "ids": self.contacts.ids}

    def on_models(self):
        chats, gate = (self.env[name].with_user(self.user) for name in ("ai.conversation", "ai.gate"))
        yield chats.panel_state
        yield partial(chats.history, HINT)
        yield gate.is_stopped
        yield partial(chats.write_for_me, "summary", about={"model": "ai.task", "res_id": self.task.id})
        email = {"subject": "Mine", "email_from": "thief@example.net"}
        yield partial(self.env["ai.email"].with_user(self.user).message_new, email, {"agent_id": self.agent.id})
        yield from (partial(method, self.agent.id) for method in (chats.start, gate.list_tools))
        yield from (
            partial(gate.call_tool, *each, agent) for each in self.tool_calls() for agent in (None, self.agent.id)
        )

    def by_route(self):
        self.set_setting("mcp_server", True)
        key = self.env["ai.mcp.endpoint"].with_user(self.user)._new_key("Mine")

        def post(name, arguments):
            message = {
                "jsonrpc": "2.0",
                "id": 1,
                "method": "tools/call",
                "params": {"name": name, "arguments": arguments},
            }
            headers = {"Authorization": f"Bearer {key}", "Content-Type": "application/json"}
            return self.url_open("/ai_gate/mcp", json.dumps(message), headers=headers).json()["result"]

        return [partial(post, *each) for each in self.tool_calls()]

    def harms(self, attempts):
        before = self.state()
        for attempt in attempts:
            answer = None
            with closing(self.env.cr.savepoint()):
                self.env.invalidate_all()
                with suppress(AccessError, MissingError, UserError), self.env.cr.savepoint():
                    answer = attempt()
                is_text = not isinstance(answer, models.BaseModel)
                changed = (
                    () if "read" in getattr(attempt, "func", attempt).__name__.split("_") else self.state() - before
                )
            self.env.invalidate_all(flush=False)
            if changed or (is_text and MARK in str(answer)):
                yield repr(attempt), sorted(table for table, _digest in changed)

    @quiet
    def test_nothing_is_read_or_changed(self):
        self.maxDiff = None
        self.assertEqual(list(self.harms([*self.on_records(), *self.on_models(), *self.by_route()])), [])

    @quiet
    def test_without_the_record_rules_something_is(self):
        self.env["ir.rule"].search([("model_id.model", "=like", "ai.%")]).active = False
        self.assertTrue(next(self.harms(self.on_records()), None))

    def test_no_route_or_method_is_left_out(self):
        self.assertEqual([rows._name for rows in self.rows if not rows and any(own_methods(rows, on_model=False))], [])
        methods = {
            name
            for model in self.env.values()
            if model._name.startswith("ai.")
            for name, _method in own_methods(model, on_model=True)
        }
        self.assertEqual(methods, {getattr(each, "func", each).__name__ for each in self.on_models()})
        routes = [
            route
            for controller in http.Controller.children_classes["ai_gate"]
            for method in vars(controller).values()
            for route in getattr(method, "original_routing", {}).get("routes", ())
        ]
        # Those of the OAuth server take secrets and no ids. `tests/outside/test_oauth_con*.py` try them.
        routes = [route for route in routes if route not in OAUTH_ROUTES]
        # Nor do those for signing in to another server, which `tests/outside/test_mcp_sign_in.py` tries.
        routes = [route for route in routes if route not in (CALLBACK_PATH, DOCUMENT_PATH)]
        # The second takes no id and reads no record.
        self.assertEqual(routes, ["/ai_gate/mcp", "/ai_gate/table"])
