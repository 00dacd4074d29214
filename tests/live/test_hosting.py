"""Servers that run no scheduled action, the worker command, and a system without POSIX."""

import signal
import threading
from contextlib import ExitStack
from pathlib import Path

from support.model_server import call, refuse, say

from devkit.console import pause

from . import batch
from .harness import wait_until
from .soak import hosts_at_work
from .test_chat import ChatCase

CLOSED_MIDWAY = """
import sys
import odoo.cli
from odoo import sql_db, tools

tools.config.parse_config(sys.argv[1:])
from odoo.addons.ai_gate.db import transact

closings = [sql_db.close_db]

def work(env):
    env["res.partner"].create({"name": "Midway"})
    if closings:
        closings.pop()(env.cr.dbname)
    env["res.partner"].search_count([])

transact(sys.argv[-1], work)
"""


class TestWithoutCronThreaded(ChatCase):
    options = {"max_cron_threads": 0}

    def test_a_chat_goes_on_after_a_confirmation_and_after_a_failure(self):
        self.ask_stream_propose_confirm()
        self.send(refuse(401))
        self.shown(state="failed")
        run = self.send(say("Again."))
        wait_until(lambda: self.pilot.value("ai.run", run, "answer") == "Again.", "a chat that no panel polls")

    def test_archiving_the_scheduled_actions_stops_the_chat_too(self):
        crons = [self.odoo.ref(f"ai_gate.cron_runs_{name}") for name in ("first", "second")]
        self.admin.call("ir.cron", "write", crons, {"active": False})
        run = self.send(say("Late."))
        self.odoo.sql("UPDATE ai_run SET queued_at = queued_at - interval '1 minute' WHERE id = %s", [run])
        pause(2)  # Longer than a chat is left to the cron jobs.
        hint = self.pilot.call("ai.conversation", "thread", [self.chat])["runs"][-1]["hint"]
        self.admin.call("ir.cron", "write", crons, {"active": True})
        self.assertIn("switched off", hint)
        self.shown(state="done")

    def test_worker_commands_share_the_work_start_tasks_and_stop_cleanly(self):
        task, _action = self.odoo.instance.shell(batch.SET_UP, url=self.model.url, parallel=2)
        second = self.admin.call("ai.task", "copy", [task])
        second = second[0] if isinstance(second, list) else second
        self.admin.call("ai.task", "action_run_now", [task])
        self.send(say("Only chats."))
        self.shown(state="done")
        self.assertEqual(self.task_runs(), ["queued"])

        go_on = threading.Event()
        self.model.script(call("search", {"model": "res.partner"}, hold=go_on), say("Never", hold=threading.Event()))
        with ExitStack() as stack:
            options = {"ai_gate_max_runs": 1, "workers": 2}
            first = stack.enter_context(self.odoo.instance.command("ai_gate_worker", options))
            self.model.wait_for(2)
            self.admin.call("ai.task", "write", [second], {"scheduled": True, "next_run": "2020-01-01 00:00:00"})
            other = stack.enter_context(self.odoo.instance.command("ai_gate_worker", options))
            self.model.wait_for(3)
            self.assertEqual(self.task_runs(), ["running", "running"])

            # One signal lets the model call finish, and the run is handed back with its reply.
            first.terminate()
            wait_until(lambda: hosts_at_work(self.odoo) == 1, "the first worker to stop claiming")
            self.assertIsNone(first.poll())
            go_on.set()
            self.assertEqual((first.wait(60), self.task_runs()), (0, ["queued", "running"]))

            other.terminate()
            wait_until(lambda: hosts_at_work(self.odoo) == 0, "the other worker to stop claiming")
            other.terminate()
            self.assertEqual((other.wait(60), self.task_runs()), (0, ["queued", "queued"]))
        runs = "SELECT steps, interruptions FROM ai_run WHERE task_id IS NOT NULL ORDER BY id"
        self.assertEqual([(steps or 0, lost or 0) for steps, lost in self.odoo.sql(runs)], [(1, 0), (0, 1)])
        self.assertEqual(self.odoo.sql("SELECT FROM ai_run_lease"), [])

    def task_runs(self):
        return [state for (state,) in self.odoo.sql("SELECT state FROM ai_run WHERE task_id IS NOT NULL ORDER BY id")]

    def test_it_loads_without_posix_and_offers_no_tool_that_needs_it(self):
        status, output = self.odoo.instance.program(Path(__file__).with_name("without_posix.py").read_text())
        self.assertEqual(status, 0, output)
        self.assertIn("Checked without POSIX", output)


class TestWithoutCronWorkers(ChatCase):
    workers = 1
    options = {"max_cron_threads": 0}

    def test_the_only_http_worker_serves_requests_during_a_reply(self):
        self.ask_stream_propose_confirm()

    def test_a_server_that_is_stopped_hands_its_chat_back(self):
        run = self.send(say("Half", hold=threading.Event()), say("Whole."))
        self.shown(draft="Half")
        self.odoo.process.send_signal(signal.SIGINT)
        self.odoo.process.wait(60)
        self.odoo.stop()
        state = self.odoo.sql("SELECT state FROM ai_run WHERE id = %s", [run])
        self.odoo.start()
        self.assertEqual(state, [("queued",)])
        self.assertEqual(self.shown(state="done")["items"][-1]["text"], "Whole.")

    def test_a_transaction_is_made_once_when_odoo_closes_its_connection(self):
        """As a cron worker that serves several databases does, while runs go on in the background."""
        status, output = self.odoo.instance.program(CLOSED_MIDWAY)
        self.assertEqual((status, self.count("Midway")), (0, 1), output)
