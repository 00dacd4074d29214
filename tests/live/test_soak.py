"""Work items on several servers, and a small form of `scripts/bench soak`."""

import unittest

from support.model_server import ModelServer

from .batch import Batch
from .harness import serving, wait_until
from .soak import hosts_at_work, two_servers

ITEMS = 60
PARALLEL = 6
#: The age in seconds of the two jobs that are made for a second server, once nothing triggers them any more.
USED_UP = """
    SELECT extract(epoch FROM now() AT TIME ZONE 'UTC' - create_date) FROM ir_cron
     WHERE cron_name SIMILAR TO 'AI: Execute Runs _[34]_' AND id NOT IN (SELECT cron_id FROM ir_cron_trigger)
"""


class TestSoak(unittest.TestCase):
    def test_a_busy_servers_idle_cron_worker_leaves_the_others_time_to_take_a_job(self):
        """Odoo's cron workers wake up to 0.1 s apart. A slow machine only makes this longer."""
        with ModelServer() as model, serving("TestSoak-alone", workers=1) as odoo:
            Batch(odoo, model, 1, 1).queue(ITEMS)
            wait_until(lambda: len(odoo.sql(USED_UP)) == 2, "the call for help to end", every=0.02)
            self.assertGreater(odoo.sql(USED_UP)[0][0], 0.4)
            odoo.kill()

    def test_every_record_is_written_once_whatever_dies(self):
        with two_servers("TestSoak", 0.5, PARALLEL) as (batch, first, second):

            def after(condition, what):
                def is_met():
                    # A new cron worker sleeps for a minute unless it is woken, and a lease lasts for 20 s.
                    while dead:
                        first.sql("UPDATE ai_run_lease SET expires_at = '2000-01-01' WHERE claim = %s", dead.pop())
                    first.wake_cron_workers()
                    return condition()

                wait_until(is_met, what, every=0.5)

            dead = []
            batch.queue(ITEMS)
            wait_until(lambda: hosts_at_work(first) == 2, "both servers to take runs")
            self.assertLessEqual(batch.most_at_once, PARALLEL)
            for fault in (lambda: (first.kill_workers(), second.kill_workers()), first.instance.postgres.restart):
                done = batch.states().get("done", 0)
                after(lambda done=done: batch.states().get("done", 0) > done + 3, "progress")
                self.assertIn("running", batch.states())
                fault()
                dead += first.sql("SELECT claim FROM ai_run_lease")
            after(batch.is_over, "the batch to end")
            self.assertEqual((batch.times_written(), batch.states()), ({1: ITEMS}, {"done": ITEMS}))
            self.assertEqual(batch.states("ai_run"), {"done": ITEMS})
