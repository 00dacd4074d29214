"""Old details go when the settings say so, and nothing else does."""

from datetime import timedelta
from unittest.mock import patch

from odoo import fields
from odoo.exceptions import UserError, ValidationError
from odoo.tests import tagged

from ...gate.verdict import Failed
from ...gate.writes.proposal import Proposal
from ...models import ai_retention
from ..common import AiCase
from ..support.agent_kit import AgentKit, move
from ..support.model_server import call, refuse, say


@tagged("post_install", "-at_install")
class TestRetention(AgentKit, AiCase):
    def clean(self, days_later, **periods):
        for name, days in periods.items():
            self.set_setting(f"{name}_days", days)
        later = fields.Datetime.now() + timedelta(days=days_later)
        with patch.object(fields.Datetime, "now", lambda: later):
            self.transact(lambda env: env["ai.retention"]._cron_clean())

    def counts(self):
        names = ("log", "violation", "conversation", "run.entry", "run", "usage", "pending.write")
        return {name: self.env[f"ai.{name}"].search_count([]) for name in names}

    def test_each_period_deletes_its_own_kind_once_it_has_passed(self):
        self.ask(self.converse(self.user), call("search", {"model": "res.users"}), say("No."))
        self.run_task(say("Nothing to do."))
        before = self.counts()
        self.assertTrue(all(before[name] for name in ("log", "violation", "conversation", "run.entry")))
        self.clean(9_999)
        self.clean(29, log=30, transcript=60, preview=10**12)
        self.assertEqual(self.counts(), before)
        self.clean(31)
        self.assertEqual(self.counts(), after := {**before, "log": 0, "violation": 0})
        self.clean(61)
        self.assertEqual(self.counts(), {**after, "conversation": 0, "run.entry": 0})
        self.assertFalse(self.task.last_run_id.with_user(self.boss).answer)

    def test_a_conversation_in_use_stays_whole(self):
        chat = self.converse(self.writer)
        self.ask(chat, say("Hello."))
        run = self.ask(chat, move(self.contacts[0].id), move(self.contacts[1].id))
        first = run.proposal_ids
        first.action_confirm()
        self.drive()
        thread = chat.thread()
        self.clean(5, transcript=1, preview=1)
        self.assertEqual((chat.thread(), run.state, first.can_undo), (thread, "waiting", True))

    def test_a_cleared_proposal_says_so_and_holds_no_values(self):
        chat = self.converse(self.writer)
        applied = self.ask(chat, move(self.contacts[0].id, "Zedelgem"), say("Done.")).proposal_ids
        applied.action_confirm()
        self.drive()
        stale, waiting = (self.proposal(self.update(self.contacts[1], city="Zedelgem")) for _each in range(2))
        self.contacts[1].city = "Ypres"
        stale.action_confirm()
        self.clean(2, preview=1)
        self.env.cr.execute("SELECT id FROM ai_pending_write proposal WHERE proposal::text ~ 'Zedelgem|Ghent'")
        self.assertEqual(self.env.cr.fetchall(), [(waiting.id,)])
        self.assertEqual((applied.state, applied.decided_by_id, applied.can_undo), ("applied", self.writer, False))
        self.assertEqual((stale.state, stale.can_refresh), ("stale", False))
        self.assertIn("no longer kept", str(chat.thread()))
        with self.assertRaisesRegex(UserError, "no longer kept"):
            applied.action_undo()

    def test_what_a_second_attempt_must_know_is_kept(self):
        def fail_the_first(id_, request):
            ending = refuse(400) if id_ == self.contacts[0].id else say("Moved.")
            return ending if request.results else move(id_, "Zedelgem")

        self.task.write_mode = "auto"
        self.run_items(fail_the_first, self.contacts[:2])
        failed, done = self.items()
        lost = self.proposal(self.update(self.contacts[2], city="Ypres")).sudo()
        Proposal(lost).fail(Failed("unknown", "Lost."), self.writer)
        proposals = (failed.run_id.proposal_ids | done.run_id.proposal_ids).sudo() | lost
        for days, cleared in ((2, [False, True, False]), (8, [False, True, True])):
            self.clean(days, preview=1)
            self.assertEqual(proposals.mapped("cleared"), cleared)
        failed.action_retry()
        self.model.script(say("It is done already."))
        self.drive()
        self.assertIn("Zedelgem", self.model.requests[-1].questions[0])

    def test_a_full_batch_is_followed_by_another(self):
        self.patch(ai_retention, "BATCH", 2)
        triggers = [("cron_id", "=", self.env.ref("ai_gate.cron_retention").id)]
        for _call in range(3):
            self.call("get_environment")
        for left in (1, 0):
            self.clean(2, log=1)
            self.assertEqual((self.counts()["log"], self.env["ir.cron.trigger"].search_count(triggers)), (left, 1))

    def test_a_negative_period_is_refused(self):
        with self.assertRaisesRegex(ValidationError, "negative"):
            self.env["res.config.settings"].with_user(self.system).create({"ai_gate_log_days": -1})
