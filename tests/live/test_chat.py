"""Runs executed by real cron workers, in both of Odoo's process models."""

import threading
from contextlib import closing

from support.model_server import ModelServer, call, say

from .harness import LiveCase, wait_until
from .soak import hosts_at_work

KEY = "sk-live-5d1c9e7a3b"


class ChatCase(LiveCase):
    """The pilot has a conversation with a scripted model."""

    def setUp(self):
        super().setUp()
        self.model = ModelServer().__enter__()
        self.addCleanup(self.model.__exit__)
        values = {"name": "Scripted", "base_url": self.model.url, "model": "m1", "api_key": KEY}
        self.addCleanup(self.admin.call, "ai.provider", "unlink", [self.admin.call("ai.provider", "create", values)])
        self.chat = self.pilot.call("ai.conversation", "start")

    def send(self, *turns):
        self.model.script(*turns)
        return self.pilot.call("ai.conversation", "send", [self.chat], "Hello")

    def shown(self, **wanted):
        def matching():
            run = self.pilot.call("ai.conversation", "thread", [self.chat])["runs"][-1]
            return run if all(run[key] == value for key, value in wanted.items()) else None

        return wait_until(matching, str(wanted))

    def triggers(self):
        """Those that the pilot has made. One stays for as long as its scheduled action runs."""
        return set(self.odoo.sql("SELECT id FROM ir_cron_trigger WHERE create_uid = %s", [self.pilot.uid]))

    def count(self, name):
        return self.pilot.call("res.partner", "search_count", [("name", "=", name)])

    def ask_stream_propose_confirm(self):
        go_on = threading.Event()
        run = self.send(
            call("create_record", {"model": "res.partner", "values": {"name": "Live"}}), say("It is made", hold=go_on)
        )
        (step,) = self.shown(state="waiting")["items"]
        self.assertEqual(self.count("Live"), 0)
        self.pilot.call("ai.pending.write", "action_confirm", [step["card"]["id"]])
        self.shown(draft="It is made")
        go_on.set()
        self.shown(state="done")
        self.assertEqual((self.pilot.value("ai.run", run, "answer"), self.count("Live")), ("It is made", 1))
        self.assertNotIn(KEY, "".join(map(str, self.odoo.log())))


class TestChatThreaded(ChatCase):
    def test_ask_stream_propose_confirm(self):
        self.ask_stream_propose_confirm()

    def test_a_slow_reply_leaves_the_last_cron_worker_to_odoo_and_is_not_cut_off(self):
        slow = self.odoo.scheduled_action("env.cr.execute('SELECT pg_advisory_xact_lock(1)')")
        urgent, go_on = self.odoo.scheduled_action(), threading.Event()
        with closing(self.odoo.connect()) as connection:
            connection.cursor().execute("SELECT pg_advisory_xact_lock(1)")
            self.odoo.trigger(slow)
            wait_until(lambda: self.odoo.sql("SELECT FROM pg_locks WHERE locktype = 'advisory' AND NOT granted"))
            self.send(say("Long", hold=go_on))
            self.shown(draft="Long")
            wait_until(lambda: hosts_at_work(self.odoo), "the other cron worker to be taken")
            self.odoo.trigger(urgent)
            wait_until(lambda: self.odoo.has_run(urgent), "Odoo's own scheduled action")
            self.assertEqual((self.odoo.has_run(slow), self.shown()["state"]), (False, "running"))
        go_on.set()
        self.assertEqual((self.shown(state="done")["items"][-1]["text"], len(self.model.requests)), ("Long", 1))

    def test_a_worker_at_work_takes_a_second_chat_without_being_woken(self):
        go_on = threading.Event()
        self.send(say("Long", hold=go_on))
        self.shown(draft="Long")
        before, first, self.chat = self.triggers(), self.chat, self.pilot.call("ai.conversation", "start")
        self.send(say("Short."))
        added = self.triggers() - before
        self.shown(state="done")
        go_on.set()
        self.chat = first
        self.shown(state="done")
        self.assertEqual(added, set())

    def test_stop_and_the_stop_switch_cut_a_reply(self):
        def switch(value):
            self.admin.call("ir.config_parameter", "set_param", "ai_gate.stopped", value)

        self.addCleanup(switch, False)
        for state, stop in (
            ("cancelled", lambda run: self.pilot.call("ai.run", "action_cancel", [run])),
            ("failed", lambda _run: switch("True")),
        ):
            run = self.send(say("Once upon", hold=threading.Event()))
            self.shown(draft="Once upon")
            stop(run)
            wait_until(self.model.requests[-1].left.is_set, "the model's connection to close")
            self.shown(state=state)

    def test_a_crash_neither_loses_nor_repeats_a_write(self):
        self.admin.call("ir.config_parameter", "set_param", "ai_gate.write_mode", "auto")
        self.addCleanup(self.admin.call, "ir.config_parameter", "set_param", "ai_gate.write_mode", "confirm")
        creation = call("create_record", {"model": "res.partner", "values": {"name": "Survivor"}})
        self.send(creation, say("Half", hold=threading.Event()), say("Whole."))
        self.shown(draft="Half")
        self.odoo.kill()
        self.odoo.sql("UPDATE ai_run_lease SET expires_at = expires_at - interval '1 minute'")
        self.odoo.start()
        self.assertEqual((self.shown(state="done")["items"][-1]["text"], self.count("Survivor")), ("Whole.", 1))


class TestChatWorkers(TestChatThreaded):
    workers = 2
