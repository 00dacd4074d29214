"""Providers: who may touch them, where their keys go, and the Test button."""

import os
from unittest.mock import patch

from odoo.exceptions import AccessError, UserError, ValidationError
from odoo.tests import tagged

from ..common import AiCase
from ..support.model_server import ModelServer, call, refuse, say
from ..support.run_kit import KEY, RunKit

PING = call("ping", {"text": "hello"})


@tagged("post_install", "-at_install")
class TestProvider(RunKit, AiCase):
    def setUp(self):
        super().setUp()
        self.provider = self.provider.with_user(self.system)

    def try_out(self, *turns):
        self.model.script(*turns)
        notification = self.provider.action_test()["params"]
        return notification["type"], notification["message"]

    def key_sent(self):
        self.assertEqual(self.try_out(PING)[0], "success")
        return self.model.requests[-1].headers.get("authorization", "").removeprefix("Bearer ")

    def test_no_field_gives_the_key_back(self):
        saved = self.provider.web_save({"api_key": KEY}, {"api_key": {}, "has_key": {}})
        self.assertEqual(saved, [{"id": self.provider.id, "api_key": False, "has_key": True}])
        provider = self.provider.sudo()
        names = list(provider._fields)
        self.assertNotIn(KEY, str([provider.read(names), provider.export_data(names), provider.copy_data()]))
        self.assertFalse(provider.copy().has_key)
        self.assertEqual(self.key_sent(), KEY)

    def test_no_query_can_name_the_key(self):
        self.assertFalse(self.provider._fields["api_key"].store or self.provider._fields["api_key"].search)
        for query in (
            lambda: self.provider.search([("stored_key", "=like", "sk-%")]),
            lambda: self.provider.search([], order="stored_key"),
            lambda: self.provider._read_group([], ["stored_key"]),
            lambda: self.provider._read_group([], [], ["stored_key:max"]),
        ):
            with self.assertRaises(ValueError):
                query()

    def test_the_key_is_erased_with_its_address(self):
        self.provider.write({"name": "Renamed", "model": "m2", "base_url": self.model.url + "/"})
        self.assertEqual(self.key_sent(), KEY)
        self.provider.base_url = self.model.url + "/other"
        self.assertFalse(self.provider.has_key)
        self.assertEqual(self.key_sent(), "")
        self.provider.write({"base_url": self.model.url, "api_key": " new-key\n"})
        self.assertEqual(self.key_sent(), "new-key")
        self.provider.action_clear_key()
        self.assertEqual(self.key_sent(), "")

    def test_a_key_from_the_environment_goes_only_to_its_address(self):
        self.provider.write({"key_name": "SCRIPTED", "base_url": False})
        self.assertFalse(self.provider.has_key)
        with self.assertRaisesRegex(UserError, "AI_GATE_KEY_SCRIPTED"):
            self.try_out()
        with patch.dict(os.environ, AI_GATE_KEY_SCRIPTED="env-key"):
            with self.assertRaisesRegex(UserError, "AI_GATE_URL_SCRIPTED"):
                self.try_out()
            with patch.dict(os.environ, AI_GATE_URL_SCRIPTED=self.model.url), ModelServer() as elsewhere:
                self.assertEqual(self.key_sent(), "env-key")
                self.provider.base_url = elsewhere.url
                with self.assertRaisesRegex(UserError, "was not sent"):
                    self.try_out()
                self.assertEqual(elsewhere.requests, [])

    def test_bad_values_are_refused(self):
        addresses = (
            "",
            "localhost:80",
            "ftp://localhost",
            "http://u:p@localhost",
            "http://localhost/?key=1",
            "http://[",
        )
        for values in (
            *({"base_url": address} for address in addresses),
            {"base_url": "http://localhost:port"},
            {"api_key": "a\r\nX-Other: b"},
            {"api_key": "clé"},
            {"api_key": "k", "key_name": "X"},
            {"key_name": "lower case"},
            {"timeout": 0},
            {"max_tokens": -1},
        ):
            with self.subTest(values), self.assertRaises(ValidationError):
                self.provider.write(values)
        self.assertEqual(self.key_sent(), KEY)

    def test_only_settings_users_change_or_test(self):
        self.assertEqual(self.provider.with_user(self.admin).name_search("Scripted"), [(self.provider.id, "Scripted")])
        with self.assertRaises(AccessError):
            self.provider.with_user(self.user).search([])
        for user in (self.user, self.admin):
            provider = self.provider.with_user(user)
            for attempt in (
                lambda p: p.write({"api_key": "mine"}),
                lambda p: p.write({"base_url": self.model.url + "/mine"}),
                lambda p: p.create({"name": "Mine", "base_url": self.model.url, "model": "m"}),
                lambda p: p.action_clear_key(),
                lambda p: p.action_test(),
                lambda p: p.unlink(),
            ):
                with self.assertRaises(AccessError):
                    attempt(provider)
        self.assertEqual(self.key_sent(), KEY)

    def test_the_test_button_says_what_is_wrong(self):
        for turn, level, words in (
            (PING, "success", "It works"),
            (say("Hello!"), "warning", "did not call the test tool"),
            (say("Hm", finish="length"), "warning", "reply limit"),
            (refuse(401, f"Wrong key {KEY}"), "danger", "refused the API key"),
            (refuse(404, "No model m1"), "danger", "does not know this model.*No model m1.*404"),
            (refuse(429, retry_after="12"), "danger", "wait 12 seconds"),
        ):
            found, message = self.try_out(turn)
            self.assertEqual(found, level)
            self.assertRegex(message, words)
            self.assertNotIn(KEY, message)

    def test_every_kind_on_offer_works(self):
        for kind, _label in self.provider._fields["kind"].selection:
            self.provider.kind = kind
            self.assertEqual(self.try_out(PING)[0], "success")
        self.assertEqual(
            [request.path for request in self.model.requests], ["/v1/chat/completions", "/v1/responses", "/v1/messages"]
        )

    def test_which_provider_answers(self):
        first = self.provider.create({"name": "First", "base_url": self.model.url, "model": "m0", "sequence": 1})
        agent = self.env["ai.agent"].create({"name": "Own provider", "provider_id": self.provider.id})
        self.ask(self.converse(self.user), say("a"))
        self.ask(self.converse(self.user, agent), say("b"))
        self.assertEqual([request.body["model"] for request in self.model.requests], ["m0", "m1"])
        self.assertEqual((first | self.provider).mapped("is_default"), [True, False])
        self.provider.active = False
        with self.assertRaisesRegex(UserError, "archived"):
            self.send(self.converse(self.user, agent))

    def test_the_key_reaches_no_model_transcript_or_log(self):
        conversation = self.converse(self.system)
        asking = call("search", {"model": "ai.provider", "fields": ["api_key"]})
        with self.assertLogs("odoo", "DEBUG") as logs:
            run = self.ask(conversation, asking, refuse(500, f"Bad {KEY}"), refuse(400, f"Bad {KEY}"))
        self.assertIn("Bad [key]", run.error)
        seen = [conversation.thread(), run.read(), logs.output, [request.body for request in self.model.requests]]
        self.assertNotIn(KEY, str(seen))
