"""What ends a run early, and what happens when its worker goes away."""

import threading
from datetime import timedelta

from odoo import fields
from odoo.tests import tagged

from ...compat import GROUP_USERS
from ...runner import leases
from ...runner.loop import Loop
from ...runner.obstacles import MAX_INTERRUPTIONS
from ...runner.workers import jobs
from ...settings import Settings
from ..common import AiCase
from ..support.model_server import Turn, call, say
from ..support.run_kit import RunKit

FIND = {"model": "res.partner", "fields": ["name"], "limit": 1}


@tagged("post_install", "-at_install")
class TestRunControl(RunKit, AiCase):
    def setUp(self):
        super().setUp()
        self.chat = self.converse(self.user)

    def while_streaming(self, action, *turns):
        """Run a message, and act once, in the middle of its first model call."""
        self.model.script(*turns)
        run, actions = self.send(self.chat), [action]
        self.drive(lambda draft: draft.text and actions and actions.pop()(run))
        return run

    def expire_leases(self):
        self.env.cr.execute("UPDATE ai_run_lease SET expires_at = expires_at - interval '10 minutes'")

    def shown(self):
        return self.chat.thread()["runs"][-1]

    def test_cancel_before_it_starts(self):
        run = self.send(self.chat)
        run.action_cancel()
        self.drive()
        self.assertEqual((run.state, self.model.requests), ("cancelled", []))
        done = self.ask(self.chat, say("Hi"))
        done.action_cancel()
        self.assertEqual(done.answer, "Hi")

    def test_cancel_keeps_the_streamed_text_and_runs_no_call(self):
        def stop(run):
            leases.save_drafts(self.env, {run.sudo().claim: leases.Draft(1, "Let me")})
            self.assertEqual(self.shown()["draft"], "Let me")
            run.action_cancel()

        run = self.while_streaming(stop, call("search", FIND, text="Let me look"))
        self.assertEqual((run.state, run.tool_calls), ("cancelled", 0))
        self.assertEqual((self.shown()["items"], self.shown()["draft"]), ([{"kind": "text", "text": "Let me"}], ""))
        self.assertEqual(self.ask(self.chat, say("Hi")).answer, "Hi")

    def test_what_bites_in_the_middle_of_a_run(self):
        parameters = self.env["ir.config_parameter"]
        ai_users = self.env.ref("ai_gate.group_ai_user")
        for code, action in (
            ("stopped", lambda _run: parameters.set_param("ai_gate.stopped", "True")),
            ("banned", lambda _run: self.env["ai.ban"].create({"user_id": self.user.id})),
            ("access", lambda _run: self.user.sudo().write({"active": False})),
            ("access", lambda _run: ai_users.write({GROUP_USERS: [(3, self.user.id)]})),
        ):
            with self.subTest(code), self.env.cr.savepoint() as savepoint:
                run = self.while_streaming(action, call("search", FIND, text="Looking")).sudo()
                self.assertEqual((run.state, run.error_code, run.tool_calls), ("failed", code, 0))
                savepoint.rollback()
            self.registry.clear_all_caches()

    def test_the_ceiling_is_fixed_at_the_start(self):
        read = self.env["ai.capability"].search([("code", "=", "read")])
        read.enabled = False
        self.while_streaming(lambda _run: read.write({"enabled": True}), call("search", FIND, text="Hm"), say("No."))
        self.assertEqual(self.shown()["items"][1]["outcome"]["code"], "capability")
        self.assertNotIn("search", self.model.requests[-1].tools)

    def test_the_time_limit_ends_a_model_call(self):
        self.env["ir.config_parameter"].set_param("ai_gate.run_seconds", "1")
        run = self.ask(self.chat, say("Slow", hold=threading.Event()))
        self.assertEqual(run.error_code, "out_of_time")
        self.assertIn("time limit of 1 seconds", run.error)

    def test_time_adds_up_across_workers_but_waiting_does_not_count(self):
        self.chat = self.converse(self.writer)
        creation = call("create_record", {"model": "res.partner", "values": {"name": "Later"}})
        for spent, state in ((0, "done"), (Settings.load(self.env).run_seconds, "failed")):
            run = self.ask(self.chat, creation)
            run.sudo().write({"seconds": spent, "queued_at": fields.Datetime.now() - timedelta(hours=5)})
            self.chat.env["ai.pending.write"].search([("run_id", "=", run.id)]).action_confirm()
            self.model.script(say("Made."))
            self.drive()
            self.assertEqual(run.state, state)

    def test_a_lease_keeps_other_workers_off_until_it_expires(self):
        run = self.send(self.chat)
        (lost,) = self.claim()
        self.assertEqual((self.claim(), self.shown()["hint"]), ([], ""))
        self.expire_leases()
        self.assertIn("carry on", self.shown()["hint"])
        (taken,) = self.claim()
        self.model.script(say("Once."))
        Loop(self.transact, lost, lambda _draft: None).run()
        self.assertEqual((run.state, self.model.requests), ("running", []))
        Loop(self.transact, taken, lambda _draft: None).run()
        self.assertEqual(run.answer, "Once.")

    def test_any_worker_can_go_on_from_any_checkpoint(self):
        self.model.script(Turn(calls=(("search", FIND), ("get_fields", {"model": "res.country"}))), say("Done."))
        run, workers = self.send(self.chat), 0
        while claims := self.claim():
            workers += 1

            def one_step(work):
                result = self.transact(work)
                loop.leave.set()  # noqa: B023 - used only within this round.
                return result

            loop = Loop(one_step, claims[0], lambda _draft: None)
            loop.run()
        self.assertEqual((run.answer, workers, len(self.model.requests)), ("Done.", 4, 2))
        self.assertEqual(self.env["ai.log"].search_count([("run_id", "=", run.id)]), 2)

    def test_a_run_that_keeps_losing_its_worker_is_given_up(self):
        run = self.send(self.chat)
        for _death in range(MAX_INTERRUPTIONS):
            self.claim()
            self.expire_leases()
        self.drive()
        self.assertEqual(run.state, "failed")
        self.assertIn("limit_time_real_cron", run.error)

    def test_the_user_is_told_when_no_worker_comes(self):
        run = self.send(self.chat)
        crons = jobs.find(self.env)
        self.assertEqual(len(self.env["ir.cron.trigger"].search([("cron_id", "in", crons.ids)]).cron_id), 2)
        run.sudo().queued_at -= timedelta(hours=1)
        self.assertIn("max_cron_threads", self.shown()["hint"])
        crons.active = False
        self.assertIn("switched off", self.shown()["hint"])
        self.drive()
        self.assertEqual((run.error_code, self.model.requests), ("not_picked_up", []))
