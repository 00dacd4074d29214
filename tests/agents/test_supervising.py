"""What a supervisor is told when work ends without its change, cannot start, or has nobody left to do it."""

from datetime import datetime

from freezegun import freeze_time

from odoo.exceptions import UserError
from odoo.tests import tagged

from ..common import AiCase
from ..support.agent_kit import AgentKit, move, move_then_report
from ..support.model_server import Turn, call, refuse, say


def note(record_id, body="Call them."):
    return call("post_note", {"model": "res.partner", "ids": [record_id], "body": body})


def note_then_report(record_id, request):
    return say("Noted.") if request.results else note(record_id)


class SupervisingCase(AgentKit, AiCase):
    def setUp(self):
        super().setUp()
        self.contact = self.contacts[0]

    def proposals(self, state=None):
        domain = [("state", "=", state)] if state else []
        return self.env["ai.pending.write"].with_user(self.boss).search(domain, order="id")

    def assign(self):
        """Ask the agent through an activity, and give that."""
        self.env["ai.channel.rule"].create(
            {"agent_id": self.agent.id, "channel": "activity", "user_ids": self.writer.ids}
        )
        contact = self.contact.with_user(self.writer)
        return contact.activity_schedule("mail.mail_activity_data_todo", user_id=self.robot.id)


@tagged("post_install", "-at_install")
class TestOutcomes(SupervisingCase):
    def test_an_item_says_what_became_of_its_change(self):
        contacts = self.contacts | self.contacts[0].copy() | self.contacts[1].copy()
        self.run_items(move_then_report, contacts)
        applied, rejected, stale, expired, undone = self.items().run_id.proposal_ids
        contacts[2].city = "Leuven"
        (applied | stale | undone).action_confirm()
        rejected.action_reject()
        expired.sudo()._close("expired")
        self.drive()
        undone.action_undo()
        self.assertEqual((self.items().mapped("state"), self.task.progress), (["done"] * 5, {"done": 5}))
        outcomes = ["done", "rejected", "stale", "expired", "undone"]
        self.assertEqual(self.items().mapped("outcome"), outcomes)
        self.assertEqual(self.task.outcomes, dict.fromkeys(outcomes, 1))
        again = stale.browse(stale.action_refresh()["res_id"])
        self.assertEqual(self.items()[2].outcome, "waiting")
        again.action_confirm()
        self.assertEqual(self.items()[2].outcome, "done")

    def test_so_do_a_task_and_a_request(self):
        both = Turn(calls=(*move(self.contact.id).calls, *move(self.contacts[1].id).calls))
        first, second = self.run_task(both, say("Moved one.")).proposal_ids.sorted("id")
        first.action_confirm()
        second.action_reject()
        self.drive()
        self.assertEqual((self.task.last_state, self.task.last_outcome), ("done", "partly"))
        self.assign()
        self.model.script(move(self.contact.id, "Leuven"), say("I may not."))
        self.drive()
        self.proposals("pending").action_reject()
        self.drive()
        self.assertRecordValues(self.env["ai.inbox.request"].search([]), [{"state": "done", "outcome": "rejected"}])

    def test_deciding_on_many_counts_those_that_went_otherwise(self):
        self.run_items(move_then_report)
        proposals = self.proposals()
        self.contacts[1].city = "Leuven"
        told = proposals.action_confirm_selected()["params"]
        self.assertEqual(told["type"], "warning")
        self.assertIn("Applied: 2. Out of Date: 1.", told["message"])
        self.assertIn("Applied: 2. Out of Date: 1.", proposals.action_reject_selected()["params"]["message"])
        told = proposals.filtered("can_undo").action_confirm_selected()["params"]
        self.assertEqual((told["type"], told["message"]), ("success", "Applied: 2."))


@tagged("post_install", "-at_install")
class TestSecondRun(SupervisingCase):
    def notes(self):
        return len(self.contact.message_ids.filtered(lambda message: "Call them" in message.body))

    def test_it_leaves_a_record_alone_whose_proposal_waits(self):
        self.run_items(note_then_report, self.contact)
        second = self.run_task(note(self.contact.id, "Call them soon."), note(self.contacts[1].id), say("Noted."))
        self.proposals("pending").action_confirm()
        self.assertEqual((self.notes(), second.refusals, second.proposal_ids.state), (1, 1, "applied"))

    def test_nor_does_it_double_a_proposal_that_was_previewed_again(self):
        creation = call("create_record", {"model": "res.partner", "values": {"name": "Only One"}})
        expired = self.run_task(creation, say("It expired.")).proposal_ids
        expired.sudo()._close("expired")
        self.drive()
        expired.action_refresh()
        self.run_task(creation, say("It waits already."))
        self.proposals("pending").action_confirm()
        self.assertEqual(self.env["res.partner"].search_count([("name", "=", "Only One")]), 1)

    def test_what_a_later_run_did_is_not_previewed_again(self):
        self.run_items(note_then_report, self.contact)
        expired = self.proposals()
        expired.sudo()._close("expired")
        self.drive()
        self.run_items(note_then_report, self.contact)
        self.proposals("pending").action_confirm()
        with self.assertRaisesRegex(UserError, "not proposed anew"):
            expired.action_refresh()

    def test_the_items_of_different_records_may_change_the_same_one(self):
        self.run_items(lambda _id, request: note_then_report(self.contact.id, request))
        self.assertEqual(len(self.proposals("pending")), 3)


@tagged("post_install", "-at_install")
class TestHeldWork(SupervisingCase):
    def test_work_ends_with_its_agent_its_user_or_its_supervisor(self):
        self.run_items(move_then_report, self.contacts[1])
        activity = self.assign()
        self.model.script(move(self.contact.id))
        self.drive()
        self.env["ai.work.item"]._queue(self.task, "res.partner", self.contacts[2].ids)
        no_group = {"groups_id": [(3, self.env.ref("ai_gate.group_ai_user").id)]}
        for words, lose in (
            ("agent was archived", self.agent.with_user(self.admin).action_archive),
            ("user is archived", self.robot.with_user(self.system).action_archive),
            ("supervisor", self.boss.with_user(self.system).action_archive),
            ("supervisor", lambda: (self.boss.write(no_group), self.attend())),
        ):
            with self.subTest(words), self.env.cr.savepoint() as savepoint:
                lose()
                self.env.invalidate_all()
                items, proposals = self.env["ai.work.item"].search([]), self.env["ai.pending.write"].search([])
                self.assertEqual([(each.state, words in each.cause) for each in items], [("failed", True)] * 2)
                self.assertEqual((proposals.mapped("code"), len(proposals.activity_ids)), (["withdrawn"] * 2, 0))
                self.assertEqual(activity.sudo().user_id, self.writer)
                self.assertIn(words, self.task.with_user(self.admin).warning)
                savepoint.rollback()
        self.registry.clear_cache()

    def test_a_new_supervisor_retries_what_ended(self):
        self.run_items(move_then_report, self.contact)
        self.boss.action_archive()
        self.agent.supervisor_id = self.writer
        self.task.with_user(self.writer).action_retry_failed()
        self.drive()
        self.assertEqual(self.env["ai.pending.write"].with_user(self.writer).search([], limit=1).state, "pending")

    def test_a_retry_says_why_nothing_starts(self):
        self.run_items(lambda _id, _request: refuse(401), self.contact)
        item = self.items()
        for words, hold in (
            ("paused", self.task.action_pause),
            ("archived", self.task.action_archive),
            ("stopped all AI", lambda: self.set_setting("stopped", True)),
            ("daily cap", lambda: self.task.write({"rests_until": "2999-01-01"})),
        ):
            for retry in (item.action_retry, self.task.action_retry_failed):
                with self.subTest(words), self.env.cr.savepoint() as savepoint:
                    hold()
                    self.assertIn(words, retry()["params"]["message"])
                    self.assertIn(words, item.warning)
                    savepoint.rollback()
                self.registry.clear_cache()
        self.assertIs(item.action_retry(), True)
        self.assertFalse(item.warning)

    def test_a_schedule_of_weekdays_never_starts_at_a_weekend(self):
        self.boss.tz = "Pacific/Auckland"
        # Saturday and Monday at nine, in Auckland.
        saturday, monday = datetime(2030, 1, 4, 20), datetime(2030, 1, 6, 20)
        task = self.new_task(scheduled=True, interval_type="weekdays", next_run=saturday)
        self.task.write({"scheduled": True, "next_run": saturday})
        self.assertEqual((task.next_run, self.task.next_run), (monday, saturday))
        self.task.interval_type = "weekdays"
        self.assertEqual(self.task.next_run, monday)
        self.boss.tz = "UTC"
        with freeze_time(monday):
            self.attend()
        self.assertEqual((len(task.last_run_id), task.next_run), (0, datetime(2030, 1, 7, 20)))


@tagged("post_install", "-at_install")
class TestMissingRights(SupervisingCase):
    def warning(self):
        self.env.invalidate_all()
        return self.task.warning or ""

    def test_a_capability_that_the_agents_user_lacks(self):
        self.assertEqual(self.warning(), "")
        self.robot.write({"groups_id": [(3, self.writers.id)]})
        self.agent.capability_ids |= self.capability("delete")
        self.assertRegex(self.warning(), "(?s)Write.*Test Writers.*switched off: Delete")
        self.assertEqual(self.agent.with_user(self.admin).warning, self.warning())
        self.assertFalse(self.env.ref("ai_gate.agent_assistant").warning)

    def test_records_that_no_rule_opens(self):
        self.contact_rule.active = False
        self.assertIn("No rule of the Access Policy", self.warning())

    def test_records_that_its_access_rights_keep_from_it(self):
        name = "stock.scrap"
        model_id = self.env["ir.model"]._get_id(name)
        queueing = {"name": "Queue", "state": "ai_gate_queue", "ai_task_id": self.task.id, "model_id": model_id}
        for need in (
            lambda: self.task.write({"item_instruction": f"Look at its {name}."}),
            lambda: self.env["ir.actions.server"].create(queueing),
            lambda: self.contact_rule.write({"model_id": model_id}),
            lambda: self.run_task(call("search", {"model": name}), say("I may not.")),
        ):
            with self.env.cr.savepoint() as savepoint:
                need()
                self.assertRegex(self.warning(), f"{name}.* / User")
                self.grant(self.robot, "stock.group_stock_user")
                self.assertEqual(self.warning(), "")
                savepoint.rollback()
            self.registry.clear_cache()
