"""A neutralized copy of a database. Odoo's command, and its Duplicate and Restore, all call `neutralize_database`."""

import os
from unittest.mock import patch

from odoo.exceptions import UserError
from odoo.modules.neutralize import neutralize_database
from odoo.tests import tagged

from ... import compat
from ...runner.workers import jobs
from ..common import AiCase
from ..support.agent_kit import AgentKit, move
from ..support.model_server import call, say


@tagged("post_install", "-at_install")
class TestNeutralizing(AgentKit, AiCase):
    def neutralize(self):
        self.env.flush_all()
        neutralize_database(self.env.cr)
        self.env.invalidate_all()
        self.env.registry.clear_cache()
        self.addCleanup(self.env.registry.clear_cache)

    def test_no_key_is_left_in_the_database_or_taken_from_the_environment(self):
        services, url = [], self.model.url
        for name, model in self.env.items():
            if "key_name" in model._fields and not model._abstract:
                values = {"base_url": url, **({"model": "m1"} if "model" in model._fields else {})}
                keys = [{"name": "Stored", "api_key": "secret"}, {"name": "Named", "key_name": "COPY"}]
                services += [self.env[name].create({**values, **key}) for key in keys]
        self.assertLessEqual({"ai.provider", "ai.mcp.server", "ai.search.engine"}, {each._name for each in services})
        self.set_setting("mcp_server", "True")
        endpoint = self.env["ai.mcp.endpoint"].with_user(self.boss)
        mcp_key, other_key = endpoint._new_key("Client"), compat.new_api_key(endpoint.env, "rpc", "Not ours")
        with patch.dict(os.environ, AI_GATE_KEY_COPY="secret", AI_GATE_URL_COPY=url):
            self.assertEqual({each._address_and_key()[1] for each in services}, {"secret"})
            self.assertEqual(endpoint._user_of(mcp_key), self.boss.id)
            self.neutralize()
            self.assertEqual({(each.active, each._address_and_key()[1]) for each in services}, {(False, "")})
        self.assertIsNone(endpoint._user_of(mcp_key))
        self.assertFalse(self.env["ir.config_parameter"].get_param("ai_gate.mcp_server"))
        self.assertEqual(self.env["res.users.apikeys"]._check_credentials(scope="rpc", key=other_key), self.boss.id)

    def test_nothing_of_the_original_goes_on_even_when_the_copy_gets_a_provider(self):
        chat = self.converse(self.writer)
        waiting = self.ask(chat, move(self.contacts[0].id))
        self.model.script(call("queue_work_items", {"model": "res.partner", "ids": self.contacts.ids}), say("Queued."))
        self.task.action_run_now()
        self.finish(*self.claim())
        self.claim()
        queued = self.send(self.converse(self.boss))
        due = self.new_task(scheduled=True, next_run="2020-01-01 00:00:00")
        self.assertEqual((waiting.state, queued.state, self.items()[0].state), ("waiting", "queued", "running"))
        calls = len(self.model.requests)

        self.neutralize()
        with self.assertRaisesRegex(UserError, "stopped all AI"):
            chat.send("Hello")
        jobs.call_for_help(self.env, hosts=2)
        self.assertEqual(jobs.find(self.env).mapped("active"), [False] * 6)

        self.set_setting("stopped", "False")
        self.provider.active = True
        self.attend()
        self.drive()
        self.assertEqual((len(self.model.requests), due.last_state), (calls, False))
        self.assertEqual({waiting.state, queued.state, *self.items().mapped("state")}, {"cancelled"})
        [step] = chat.thread()["runs"][0]["items"]
        self.assertEqual((step["card"]["state"], self.contacts[0].city), ("expired", "Ghent"))
        self.assertEqual(self.ask(chat, say("A test.")).answer, "A test.")
