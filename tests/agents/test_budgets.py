"""Tokens, cost, daily caps, and who gets a provider's slots."""

from datetime import timedelta

from odoo import fields
from odoo.tests import tagged

from ...runner import queue
from ..common import AiCase
from ..support.agent_kit import AgentKit
from ..support.model_server import call, say, stream

SEARCH = call("search", {"model": "res.partner"})


@tagged("post_install", "-at_install")
class TestBudgets(AgentKit, AiCase):
    def setUp(self):
        super().setUp()
        # Each call is 100 tokens in and 10 out, so it costs 0.25.
        self.provider.write({"input_price": 2000, "output_price": 5000})

    def usage(self, user, by):
        return self.env["ai.usage"].with_user(user)._read_group([], [by], ["tokens:sum", "cost:sum"])

    def test_tokens_and_cost_by_run_user_and_agent(self):
        run = self.ask(self.converse(self.user), SEARCH, say("Three."))
        self.run_task(say("Done."))
        self.provider.input_price = 0
        self.assertEqual((run.input_tokens, run.output_tokens, run.cost), (200, 20, 0.5))
        self.assertCountEqual(self.usage(self.admin, "user_id"), [(self.user, 220, 0.5), (self.robot, 110, 0.25)])
        self.assertEqual(self.usage(self.boss, "agent_id"), [(self.agent, 110, 0.25)])
        self.assertEqual(self.usage(self.user, "run_id"), [(run, 220, 0.5)])

    def test_a_provider_that_counts_nothing_is_estimated(self):
        self.ask(self.converse(self.user), stream({"choices": [{"delta": {"content": "x" * 400}}]}, "[DONE]"))
        usage = self.env["ai.usage"].search([])
        self.assertEqual((usage.estimated, usage.output_tokens), (True, 100))
        self.assertGreater(usage.input_tokens, 1000)

    def test_each_cap_stops_a_run_and_says_so(self):
        persona = self.env.ref("ai_gate.agent_assistant")
        for words, cap in (
            ("your daily cap (100 tokens)", lambda: self.set_setting("user_daily_tokens", 100)),
            ("your daily cap (a cost of 0.25)", lambda: self.set_setting("user_daily_cost", 0.25)),
            ("for everyone (110 tokens)", lambda: self.set_setting("daily_tokens", 110)),
            ("for everyone (a cost of 0.10)", lambda: self.set_setting("daily_cost", 0.1)),
            ("Assistant has reached its daily cap (50 tokens)", lambda: persona.write({"daily_tokens": 50})),
            ("Assistant has reached its daily cap (a cost of 0.20)", lambda: persona.write({"daily_cost": 0.2})),
        ):
            with self.subTest(words), self.env.cr.savepoint() as savepoint:
                cap()
                run = self.ask(self.converse(self.user), SEARCH)
                self.assertEqual((run.state, run.error_code, run.steps), ("failed", "budget", 1))
                self.assertIn(words, run.error)
                savepoint.rollback()

    def test_a_persons_cap_is_their_own_and_ends_with_the_day(self):
        self.set_setting("user_daily_tokens", 100)
        self.ask(self.converse(self.user), say("One."))
        self.assertEqual(self.ask(self.converse(self.writer), say("Two.")).state, "done")
        self.assertEqual(self.run_task(SEARCH, say("Three.")).state, "done")
        self.assertEqual(self.ask(self.converse(self.user)).state, "failed")
        self.env.cr.execute("UPDATE ai_usage SET create_date = create_date - interval '1 day'")
        self.assertEqual(self.ask(self.converse(self.user), say("Four.")).state, "done")

    def test_a_cap_keeps_the_rest_of_a_batch_for_tomorrow(self):
        self.provider.max_unattended, self.agent.daily_tokens = 1, 300
        self.run_items(lambda _id, _request: say("Seen."))
        self.assertEqual((self.task.progress, self.task.paused), ({"done": 1, "failed": 1, "queued": 1}, False))
        self.assertEqual(self.task.message_ids.filtered("partner_ids").partner_ids, self.boss.partner_id)
        self.agent.daily_tokens = 0
        self.task.rests_until = fields.Datetime.now() - timedelta(seconds=1)
        self.drive()
        self.assertEqual(self.items()[2].state, "done")


@tagged("post_install", "-at_install")
class TestQueue(AgentKit, AiCase):
    def fill(self, task, count):
        records = self.env["res.partner"].search([], limit=count)
        self.env["ai.work.item"]._queue(task, records._name, records.ids)

    def take(self, room=None):
        """All that one worker can claim now."""
        claims = []
        while more := self.transact(lambda env: queue.claim(env, room or queue.Capacity(100, 100))):
            claims += more
            if room:
                break
        return self.env["ai.run"].browse([claim.run_id for claim in claims])

    def test_a_batch_leaves_slots_for_the_chat_and_none_exceeds_the_limit(self):
        self.provider.write({"max_parallel": 5, "max_unattended": 3})
        self.fill(self.task, 10)
        self.assertEqual(self.take().mapped("place"), ["item"] * 3)
        self.assertEqual(self.env["ai.run"].search_count([]), 3)
        chats = [self.send(self.converse(self.user)).id for _count in range(3)]
        self.assertEqual(self.take().ids, chats[:2])
        self.env.cr.execute("DELETE FROM ai_run_lease WHERE slot = 0 RETURNING run_id")
        self.env["ai.run"].browse(self.env.cr.fetchone())._cancel()
        self.assertEqual(self.take().ids, chats[2:])

    def test_a_full_provider_holds_up_no_other(self):
        self.provider.max_unattended = 1
        other = self.new_agent(self.person("second_robot"), provider_id=self.provider.copy({"sequence": 99}).id)
        self.fill(self.task, 5)
        self.fill(self.new_task(agent_id=other.id), 1)
        self.assertEqual(self.take().agent_id, self.agent | other)

    def test_tasks_take_turns(self):
        self.provider.max_unattended = 6
        small = self.new_task()
        self.fill(self.task, 20)
        self.fill(small, 3)
        self.assertEqual(len(self.take().filtered(lambda run: run.task_id == small)), 3)

    def test_a_worker_leaves_room_for_chats_and_for_other_hosts(self):
        self.provider.max_unattended = 6
        self.fill(self.task, 20)
        self.assertEqual(len(self.take(queue.Capacity(total=9, unattended=1))), 1)
        self.assertEqual(len(self.take(queue.Capacity(total=9, unattended=9, hosts=3))), 2)

    def test_the_stop_switch_keeps_items_queued(self):
        self.fill(self.task, 2)
        self.set_setting("stopped", True)
        self.assertEqual((len(self.take()), self.transact(queue.any_work)), (0, False))
