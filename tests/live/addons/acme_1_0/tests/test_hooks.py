# pylint: disable=odoo-addons-relative-import  # This is another addon, although it lies in ai_gate's folder.
from odoo.addons.ai_gate.tests.common import AiCase
from odoo.addons.ai_gate.tests.model_server import stream
from odoo.addons.ai_gate.tests.run_kit import KEY, RunKit
from odoo.tests import tagged


@tagged("post_install", "-at_install")
class TestHooks(RunKit, AiCase):
    provider_kind = "acme"

    def test_a_provider_kind_carries_a_run(self):
        run = self.ask(
            self.converse(self.user),
            stream({"use": "count", "id": "acme_1", "with": {"model": "res.partner"}}, {"spent": {"in": 5, "out": 1}}),
            stream({"say": "Quite "}, {"say": "a few."}, {"spent": {"in": 7, "out": 3}}),
        )
        self.assertEqual((run.answer, run.input_tokens, run.output_tokens), ("Quite a few.", 12, 4), run.error)
        request = self.model.requests[-1]
        self.assertEqual((request.path, request.headers["x-acme-key"]), ("/v1/acme", KEY))
        self.assertIn("count", request.tools)
        self.assertIn("Archived records are left out.", request.results[0])

    def test_a_search_back_end_answers_web_search(self):
        self.capability("web").enabled = True
        self.env["ai.search.engine"].create({"name": "Acme", "kind": "acme", "max_results": 3})
        hit = {"title": "All about rye", "url": "https://acme.example/1", "snippet": "One of 3"}
        self.assertEqual(self.result("web_search", query="rye")["results"], [hit])

    def test_more_data_is_protected(self):
        self.assert_denied(self.call("search", model="res.partner", fields=["ref"]), "protected")
        self.allow("res.partner.industry")
        self.assert_denied(self.create("res.partner.industry", name="Baking"), "protected")
