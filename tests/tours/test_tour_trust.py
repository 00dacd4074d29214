"""Rehearsing, correcting, granting, answering and scenarios, in a real browser."""

from odoo.tests import tagged

from ..support.agent_kit import move, move_then_report, record_of
from ..support.grant_kit import GrantKit
from ..support.model_server import call, say
from ..support.tour_kit import TourCase


@tagged("post_install", "-at_install")
class TestTourTrust(GrantKit, TourCase):
    def test_a_rehearsed_change_is_proposed_corrected_and_confirmed(self):
        queueing = call("queue_work_items", {"model": "res.partner", "ids": self.bakery.ids})
        unchanged = [lambda env: self.assertEqual(self.bakery.with_env(env).city, "Ghent")]
        self.play("rehearse", self.boss, queueing, say("Queued."), move(self.bakery.id), say("Moved."), cues=unchanged)
        self.assertEqual(self.bakery.city, "Ypres")

    def test_a_batch_is_corrected_in_the_chat_and_another_change_rejected(self):
        batch = call("update_record", {"model": "res.partner", "ids": self.contacts.ids, "values": {"city": "Bruges"}})
        self.play("correct", self.writer, batch, move(self.bakery.id), say("I see."))
        self.assertEqual((self.contacts | self.bakery).mapped("city"), ["Ghent", "Ypres", "Bruges", "Ghent"])
        self.assertIn("It has closed.", self.model.requests[-1].results[-1])

    def test_from_a_new_task_to_a_grant_and_its_suspension(self):
        self.set_setting("grant_threshold", 1)
        first, second, _third = self.contacts

        def task_run(*records):
            turns = [call("queue_work_items", {"model": "res.partner", "ids": [each.id for each in records]})]
            return [
                *turns,
                say("Queued."),
                *[lambda each: move_then_report(record_of(each), each)] * (2 * len(records)),
            ]

        def moved_alone(env):
            self.assertEqual((first | second).with_env(env).mapped("city"), ["Bruges", "Bruges"])

        self.play("earn_trust", self.boss, *task_run(self.bakery), *task_run(first, second), cues=[moved_alone])
        grant = self.env["ai.grant"].search([])
        self.assertEqual((grant.state, grant.daily_records, grant.amount_field), ("suspended", 5, "color"))
        self.assertCountEqual((self.bakery | first | second).mapped("city"), ["Bruges", "Bruges", "Ghent"])

    def test_a_question_is_answered_from_the_overview(self):
        run = self.run_task(call("ask_supervisor", {"question": "Which city?"}))
        self.play("answer_agent", self.boss, say("Noted."))
        self.assertEqual(run.state, "done")
        self.assertIn("Ypres", self.model.requests[-1].results[0])

    def test_a_chat_becomes_a_scenario_that_fails_on_another_answer(self):
        self.ask(self.converse(self.admin), say("There are 12."), text="How many?")
        self.play("scenario", self.admin, say("There are 13."))
        self.assertEqual(self.env["ai.scenario.result"].search([]).problems, "Missing: Text in the Answer “12”")
