"""A plain user calls every public method of the addon's models on other people's records."""

import inspect
from contextlib import closing, suppress

from odoo import models
from odoo.exceptions import AccessError, MissingError, UserError
from odoo.tests import tagged
from odoo.tools import SQL, mute_logger

from .agent_kit import AgentKit, move, move_then_report
from .common import AiCase
from .model_server import Turn, call, refuse, say

MARK = "zzq7mark"
#: By the name of the parameter.
ARGUMENTS = {"text": "Mine", "name": "Mine", "call_id": "asked", "choice": 0}
OVERRIDES = ("init", "create", "write", "unlink", "copy", "copy_data", "default_get")


@tagged("post_install", "-at_install")
class TestIntruder(AgentKit, AiCase):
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
        self.run_items(lambda id_, request: move_then_report(id_, request) if id_ == contact.id else refuse(400))
        self.env["ai.channel.rule"].create(
            {"agent_id": self.agent.id, "channel": "activity", "user_ids": self.writer.ids}
        )
        contact.with_user(self.writer).activity_schedule("mail.mail_activity_data_todo", user_id=self.robot.id)
        self.env["ai.ban"].create({"user_id": self.boss.id, "reason": MARK})
        self.env["ai.search.engine"].create({"name": "Engine", "api_key": MARK})
        self.env["ai.mcp.server"].create({"name": "Server", "base_url": self.model.url, "api_key": MARK})
        self.env["ai.customization"].create({"name": MARK, "kind": "field", "model_name": "res.partner"})
        self.env["ai.mcp.key"].with_user(self.writer).create({"name": MARK})
        self.provider.api_key = MARK
        own = (model for name, model in self.env.items() if name.startswith("ai.") and not model._abstract)
        self.rows = [model.with_context(active_test=False).search([]) for model in own]

    def state(self):
        self.env.cr.flush()
        tables = ["res_partner", *(rows._table for rows in self.rows if rows._auto)]
        digest = "SELECT md5(string_agg(kept::text, '' ORDER BY id)) FROM %s kept"
        self.env.cr.execute(SQL(" UNION ALL ").join(SQL(digest, SQL.identifier(table)) for table in tables))
        return {*zip(tables, self.env.cr.fetchall(), strict=True), ("requests", len(self.model.requests))}

    def calls(self, rows):
        """As (method, arguments): the addon's own that act on records, and those of the ORM that RPC offers."""
        for name, method in inspect.getmembers(type(rows), inspect.isfunction):
            is_own = method.__module__.startswith("odoo.addons.ai_gate") and not name.startswith("_")
            on_model = getattr(method, "_api", "") == "model" or getattr(method, "_api_model", False)
            if is_own and not on_model and name not in OVERRIDES:
                parameters = list(inspect.signature(method).parameters.values())[1:]
                yield name, [ARGUMENTS[each.name] for each in parameters if each.default is each.empty]
        texts = [name for name, field in rows._fields.items() if field.type in ("char", "text", "html", "json")]
        for name in texts:
            yield "read", [[name]]
            yield "search_read", [[], [name]]
        if stored := [name for name in texts if rows._fields[name].store]:
            yield "write", [{stored[0]: "Mine"}]
        yield from (("unlink", []), ("copy_data", []), ("name_search", []))

    def harms(self):
        before = self.state()
        for rows in filter(None, self.rows):
            for name, arguments in self.calls(rows):
                for target in rows[:6] if name.startswith(("action", "choose", "send", "re", "thread")) else [rows[0]]:
                    answer = None
                    with closing(self.env.cr.savepoint()):
                        self.env.invalidate_all()
                        with suppress(AccessError, MissingError, UserError):
                            answer = getattr(target.with_user(self.user), name)(*arguments)
                        is_text = not isinstance(answer, models.BaseModel)
                        changed = () if "read" in name else self.state() - before
                    self.env.invalidate_all(flush=False)
                    if changed or (is_text and MARK in str(answer)):
                        yield rows._name, name, arguments, sorted(table for table, _digest in changed)

    @mute_logger("odoo.addons.base.models.ir_rule", "odoo.addons.base.models.ir_model", "odoo.models")
    def test_nothing_is_read_or_changed(self):
        self.maxDiff = None
        self.assertGreaterEqual(len(list(filter(None, self.rows))), 20)
        self.assertEqual(list(self.harms()), [])

    @mute_logger("odoo.addons.base.models.ir_rule", "odoo.addons.base.models.ir_model", "odoo.models")
    def test_without_the_record_rules_something_is(self):
        self.env["ir.rule"].search([("model_id.model", "=like", "ai.%")]).active = False
        self.assertTrue(next(self.harms(), None))
