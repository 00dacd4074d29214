"""Asking a provider for its models, from a form that may not be saved yet."""

from odoo.exceptions import AccessError
from odoo.tests import tagged

from ..common import AiCase
from ..support.model_server import ModelServer, Turn, listing, refuse
from ..support.run_kit import KEY, RunKit


@tagged("post_install", "-at_install")
class TestModelList(RunKit, AiCase):
    def setUp(self):
        super().setUp()
        self.provider = self.provider.with_user(self.system)

    def listed(self, answer, **values):
        self.model.model_list = answer
        return self.provider.list_models(values)

    def test_each_kind_lists_the_models_that_can_chat(self):
        for kind in ("openai_chat", "openai_responses", "anthropic"):
            found = self.listed(listing("zeta", "text-embedding-3", "alpha", "whisper-1"), kind=kind)
            self.assertEqual(found, {"names": ["alpha", "zeta"], "problem": ""})
        paths = [request.path for request in self.model.listings]
        self.assertEqual(paths, ["/v1/models", "/v1/models", "/v1/models?limit=1000"])
        self.assertTrue(all(KEY in str(request.headers) for request in self.model.listings))

    def test_the_services_own_ways(self):
        self.assertEqual(self.listed(listing("models/gemini-x"), preset="gemini")["names"], ["gemini-x"])
        models = [{"id": "a", "supported_parameters": ["tools"]}, {"id": "b", "supported_parameters": []}, {"id": 7}]
        self.assertEqual(self.listed(Turn(body={"data": models}), preset="openrouter")["names"], ["a"])
        self.assertIn("does not list", self.listed(listing("base"), preset="azure")["problem"])

    def test_a_problem_is_never_an_empty_list(self):
        for answer, words in (
            (refuse(401, f"Wrong {KEY}"), "refused the API key"),
            (refuse(404), "no list of models"),
            (Turn(body=b"<html>"), "not this kind"),
            (Turn(body={"hello": 1}), "not this kind"),
            (Turn(body={"data": None}), "lists no model"),
        ):
            found = self.listed(answer)
            self.assertEqual(found["names"], [])
            self.assertIn(words, found["problem"])
            self.assertNotIn(KEY, found["problem"])
        self.assertIn("Give an address", self.listed(listing("m1"), base_url="nowhere")["problem"])

    def test_the_stored_key_does_not_go_to_an_address_that_is_only_typed(self):
        with ModelServer() as elsewhere:
            self.provider.list_models({"base_url": elsewhere.url})
            self.provider.browse().list_models({"kind": "openai_chat", "base_url": elsewhere.url, "api_key": "typed"})
        self.assertEqual(
            [request.headers.get("authorization") for request in elsewhere.listings], [None, "Bearer typed"]
        )
        self.assertEqual((self.provider.base_url, self.provider.has_key), (self.model.url, True))

    def test_only_settings_users_ask(self):
        for user in (self.user, self.admin):
            with self.assertRaises(AccessError):
                self.env["ai.provider"].with_user(user).list_models({"base_url": self.model.url})
        self.assertEqual(self.model.listings, [])
