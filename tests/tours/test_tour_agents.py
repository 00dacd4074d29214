"""Making an agent, and watching it work, in a real browser."""

import threading

from odoo.tests import tagged

from ..support.agent_kit import AgentKit, move
from ..support.model_server import call, refuse, say
from ..support.tour_kit import TourCase


@tagged("post_install", "-at_install")
class TestTourAgents(AgentKit, TourCase):
    def test_give_an_agent_its_own_user(self):
        agent = self.env["ai.agent"].create({"name": "Tour Sorter"})
        self.play("agent_account", self.system)
        self.assertEqual((agent.user_id.name, agent.supervisor_id), ("Tour Sorter", self.system))

    def test_a_supervisor_watches_retries_confirms_and_stops(self):
        queueing = call("queue_work_items", {"model": "res.partner", "ids": self.bakery.ids})
        turns = (
            queueing,
            say("Queued."),
            refuse(401),
            move(self.bakery.id),
            say("It is now in", hold=threading.Event()),
        )
        self.play("supervise", self.boss, *turns)
        self.assertEqual((self.bakery.city, self.items().state), ("Bruges", "cancelled"))
        self.assertTrue(self.model.requests[-1].left.wait(30))
