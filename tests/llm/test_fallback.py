"""A provider that names another for its outages."""

from odoo.exceptions import ValidationError
from odoo.tests import tagged

from ..common import AiCase
from ..support.agent_kit import AgentKit, move
from ..support.model_server import ModelServer, refuse, say
from ..support.run_kit import KEY

OUTAGE = [refuse(503)] * 3


@tagged("post_install", "-at_install")
class TestFallback(AgentKit, AiCase):
    def setUp(self):
        super().setUp()
        self.spare = ModelServer().__enter__()
        self.addCleanup(self.spare.__exit__)
        values = {"name": "Spare", "kind": "anthropic", "base_url": self.spare.url, "model": "m2", "sequence": 99}
        self.fallback = self.provider.create({**values, "input_price": 1_000_000, "notice": "It is abroad."})
        self.provider.fallback_id = self.fallback
        self.chat = self.converse(self.writer)

    def test_it_takes_over_in_the_middle_and_no_write_is_repeated(self):
        self.set_setting("write_mode", "auto")
        self.spare.script(say("Moved."))
        run = self.ask(self.chat, move(self.contacts[0].id), *OUTAGE)
        self.assertEqual((run.answer, self.contacts[0].city), ("Moved.", "Bruges"))
        self.assertEqual(len(run.sudo().proposal_ids), 1)
        [request] = self.spare.requests
        self.assertEqual((request.body["model"], len(request.results)), ("m2", 1))
        self.assertNotIn(KEY, str(request.headers))
        self.assertRegex(self.chat.thread()["runs"][0]["fallback_note"], "went to Spare. It is abroad.")
        usage = self.env["ai.usage"].search([("run_id", "=", run.id)], order="id")
        self.assertEqual([(each.provider_id, each.cost) for each in usage], [(self.provider, 0), (self.fallback, 100)])

    def test_the_next_message_goes_to_the_usual_provider_again(self):
        self.spare.script(say("Spare."))
        self.ask(self.chat, *OUTAGE)
        self.assertEqual(self.ask(self.chat, say("Usual.")).answer, "Usual.")
        self.assertEqual([bool(run["fallback_note"]) for run in self.chat.thread()["runs"]], [True, False])

    def test_a_fault_of_the_set_up_is_not_hidden(self):
        for status, code in ((401, "key_refused"), (402, "no_credit"), (404, "not_found"), (400, "rejected")):
            self.assertEqual(self.ask(self.chat, refuse(status)).error_code, code)
        self.assertEqual(self.spare.requests, [])

    def test_a_run_falls_back_only_once(self):
        self.fallback.fallback_id = self.provider
        self.spare.script(*OUTAGE)
        run = self.ask(self.chat, *OUTAGE)
        self.assertEqual((run.error_code, len(self.model.requests), len(self.spare.requests)), ("unavailable", 3, 3))

    def test_an_archived_one_is_not_used(self):
        self.fallback.active = False
        self.assertEqual((self.ask(self.chat, *OUTAGE).error_code, self.spare.requests), ("unavailable", []))

    def test_a_task_falls_back_too(self):
        self.spare.script(say("Tidy."))
        run = self.run_task(*OUTAGE)
        self.assertEqual((run.answer, run.outage_code), ("Tidy.", "unavailable"))

    def test_a_provider_is_not_its_own_fallback(self):
        with self.assertRaises(ValidationError):
            self.provider.fallback_id = self.provider
