"""Rehearsing a task and correcting a proposal, in a real browser."""

from odoo.tests import tagged

from ..support.agent_kit import AgentKit, move
from ..support.model_server import call, say
from ..support.tour_kit import TourCase


@tagged("post_install", "-at_install")
class TestTourTrust(AgentKit, TourCase):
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
