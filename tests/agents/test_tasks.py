"""Standing tasks: their write mode, their supervisor, their schedule and their failures."""

from datetime import datetime, timedelta
from itertools import pairwise

from odoo import fields
from odoo.exceptions import AccessError, UserError, ValidationError
from odoo.tests import tagged

from ...runner.schedule import next_after
from ..common import AiCase
from ..support.agent_kit import AgentKit, move
from ..support.model_server import call, refuse, say


@tagged("post_install", "-at_install")
class TestTasks(AgentKit, AiCase):
    def setUp(self):
        super().setUp()
        self.contact = self.contacts[0]

    def test_the_supervisor_approves_and_the_agents_user_executes(self):
        self.set_setting("write_mode", "auto")
        run = self.run_task(move(self.contact.id), say("Moved."))
        proposal = run.proposal_ids
        self.assertEqual((run.state, run.user_id, self.contact.city), ("waiting", self.robot, "Ghent"))
        self.assertEqual((proposal.activity_ids.user_id, proposal.summary), (self.boss, "Client A: City → Bruges"))
        self.assertIs(proposal.with_user(self.admin).summary, False)
        for person in (self.admin, self.robot, self.writer):
            with self.subTest(person.login), self.assertRaises(AccessError):
                proposal.with_user(person).action_confirm()
        proposal.action_confirm()
        self.drive()
        self.assertEqual((self.contact.city, self.contact.write_uid, run.answer), ("Bruges", self.robot, "Moved."))
        self.assertIn("Approved by Ai Boss", self.contact.message_ids[0].body)
        self.assertFalse(proposal.activity_ids)
        proposal.action_undo()
        self.assertEqual(self.contact.city, "Ghent")

    def test_the_activity_is_closed_however_the_proposal_ends(self):
        endings = {
            "rejected": lambda run: run.proposal_ids.action_reject(),
            "withdrawn": lambda run: run.action_cancel(),
            "expired": lambda run: run.proposal_ids.sudo()._close("expired"),
        }
        for code, end in endings.items():
            with self.subTest(code):
                run = self.run_task(move(self.contact.id), forever=say("Left as it is."))
                self.assertTrue(run.proposal_ids.activity_ids)
                end(run)
                self.drive()
                self.assertEqual((run.proposal_ids.code, len(run.proposal_ids.activity_ids)), (code, 0))

    def test_an_expired_proposal_is_offered_again_only_once(self):
        creation = call("create_record", {"model": "res.partner", "values": {"name": "New"}})
        expired = self.run_task(creation, creation).proposal_ids
        expired.sudo()._close("expired")
        again = expired.browse(expired.action_refresh()["res_id"])
        self.drive()
        self.assertEqual(again.code, "withdrawn")
        second = self.task.last_run_id.with_user(self.boss).proposal_ids[0]
        second.sudo()._close("expired")
        self.model.script(creation)
        self.drive()
        with self.assertRaisesRegex(UserError, "not proposed anew"):
            second.action_refresh()

    def test_the_tasks_own_write_mode_decides(self):
        creation = call("create_record", {"model": "res.partner", "values": {"name": "New"}})
        for mode, states in (("auto", ["applied", "applied"]), ("hybrid", ["applied", "pending"])):
            with self.subTest(mode):
                self.task.write_mode = mode
                run = self.run_task(creation, move(self.contact.id, mode), forever=say("Done."))
                self.assertEqual(run.proposal_ids.sorted("id").mapped("state"), states)

    def test_a_change_of_mode_only_tightens_a_run_under_way(self):
        for before, after in (("auto", "confirm"), ("confirm", "auto")):
            with self.subTest(before):
                task = self.new_task(write_mode=before)
                task.action_run_now()
                task.write_mode = after
                self.model.script(move(self.contact.id))
                self.drive()
                self.assertEqual(task.last_state, "waiting")

    def test_a_supervisor_confirms_only_what_they_can_read(self):
        self.allow("crm.lead")
        lead = self.env["crm.lead"].create({"name": "Secret Deal", "user_id": self.writer.id})
        self.boss.write({"groups_id": [(3, self.env.ref("sales_team.group_sale_salesman_all_leads").id)]})
        self.grant(self.boss, "sales_team.group_sale_salesman")
        run = self.run_task(call("update_record", {"model": "crm.lead", "ids": lead.ids, "values": {"priority": "3"}}))
        proposal = run.proposal_ids
        self.assertNotIn("Secret", str([proposal.card, proposal.summary]))
        self.assertEqual(
            (proposal.can_decide, proposal.can_reject, proposal.card["preview"]["hidden"]), (False, True, 1)
        )
        with self.assertRaisesRegex(AccessError, "only reject"):
            proposal.action_confirm()
        lead.user_id = self.boss
        proposal.invalidate_recordset()
        self.assertEqual(proposal.summary, "Secret Deal: Priority → Very High")

    def test_a_field_that_the_supervisor_may_not_read_is_not_shown(self):
        self.patch(self.registry["res.partner"]._fields["city"], "groups", "stock.group_stock_user")
        self.grant(self.robot, "stock.group_stock_user")
        proposal = self.run_task(move(self.contact.id)).proposal_ids
        self.assertNotIn("Ghent", str(proposal.card))
        self.assertFalse(proposal.can_decide)

    def test_a_new_supervisor_gets_what_waits_and_no_old_transcript(self):
        old = self.run_task(say("Old news."))
        run = self.run_task(move(self.contact.id), say("Moved."))
        proposal = run.proposal_ids
        self.agent.with_user(self.admin).supervisor_id = self.admin
        self.env.invalidate_all()
        self.assertFalse(old.with_user(self.admin).answer)
        self.assertEqual(proposal.sudo().activity_ids.user_id, self.admin)
        with self.assertRaises(AccessError):
            proposal.action_confirm()
        proposal.with_user(self.admin).action_confirm()
        self.assertEqual(self.contact.city, "Bruges")

    def test_an_administrator_sees_states_and_causes_but_no_words(self):
        run = self.run_task(move(self.contact.id)).with_user(self.admin)
        self.assertEqual((run.request, run.progress, run.proposal_ids.card), (False, False, False))
        failed = self.run_task(refuse(400, "Cannot read Client A"), task=self.new_task())
        self.assertIn("Client A", failed.error)
        self.assertEqual(failed.with_user(self.admin).cause, "The AI provider rejected the request.")

    def test_nothing_that_needs_a_person_is_offered(self):
        run = self.run_task(call("present_choices", {"question": "Which?", "choices": ["A", "B"]}), say("Done."))
        self.assertFalse({"present_choices", "navigate"} & set(self.model.requests[0].tools))
        self.assertEqual((run.state, run.refusals), ("done", 1))

    def test_one_run_at_a_time(self):
        self.run_task(move(self.contact.id))
        with self.assertRaisesRegex(UserError, "not ended"):
            self.task.action_run_now()
        with self.assertRaisesRegex(UserError, "Stop the task"):
            self.task.unlink()

    def test_a_run_out_of_steps_fails(self):
        self.task.max_steps = 2
        run = self.run_task(
            forever=lambda request: call("search", {"model": "res.partner", "limit": len(request.results) + 1})
        )
        self.assertEqual((run.state, run.error_code, run.steps), ("failed", "out_of_steps", 2))

    def test_a_job_of_sixty_calls_finishes_in_a_small_context_and_seldom_changes_its_start(self):
        def model(request):
            if sum(len(text) for _kind, text, _id in request.parts) > 40_000:
                return refuse(400, "The prompt is too long: maximum context length exceeded")
            done = len(request.results)
            return call("search", {"model": "res.country", "offset": done, "limit": 40}) if done < 60 else say("All.")

        run = self.run_task(forever=model)
        self.assertEqual((run.state, run.answer, run.tool_calls), ("done", "All.", 60))
        sent = [request.results for request in self.model.requests]
        self.assertIn("left out", sent[-1][0])
        self.assertFalse([results for results in sent[1:] if "left out" in results[-1]])
        self.assertLess(sum(later[: len(results)] != results for results, later in pairwise(sent)), 12)

    def test_the_deadline_ends_what_waits_and_what_is_queued(self):
        waiting = self.run_task(move(self.contact.id))
        other = self.new_task()
        other.action_run_now()
        (waiting | other.last_run_id).sudo().deadline = fields.Datetime.now()
        self.drive()
        self.assertEqual((other.last_run_id.error_code, waiting.state), ("deadline", "waiting"))
        self.attend()
        self.assertEqual((waiting.error_code, waiting.proposal_ids.code), ("deadline", "withdrawn"))

    def test_the_schedule_runs_once_however_much_was_missed(self):
        first = fields.Datetime.now() - timedelta(days=3, hours=1)
        self.task.write({"scheduled": True, "next_run": first})
        self.attend()
        self.attend()
        self.assertEqual(self.env["ai.run"].search_count([("task_id", "=", self.task.id)]), 1)
        self.assertEqual(self.task.next_run, first + timedelta(days=4))
        alarms = self.env["ir.cron.trigger"].search([("cron_id", "=", self.env.ref("ai_gate.cron_tasks").id)])
        self.assertIn(self.task.next_run, alarms.mapped("call_at"))
        self.task.next_run = first
        self.attend()
        self.assertIn("skipped", str(self.task.message_ids.mapped("body")))

    def test_a_task_that_is_off_paused_or_archived_does_not_start(self):
        due = {"scheduled": True, "next_run": fields.Datetime.now()}
        tasks = self.new_task(next_run=due["next_run"]) | self.new_task(**due) | self.new_task(**due, active=False)
        tasks[1].action_pause()
        self.attend()
        self.assertFalse(self.env["ai.run"].search([("task_id", "in", tasks.ids)]))

    def test_the_next_time(self):
        for first, number, unit, after, expected in (
            ("2026-03-27 07:00", 1, "days", "2026-03-29 00:00", "2026-03-29 06:00"),
            ("2026-10-23 06:00", 1, "weekdays", "2026-10-23 06:00", "2026-10-26 07:00"),
            ("2026-01-31 07:00", 1, "months", "2026-02-28 08:00", "2026-03-31 06:00"),
            ("2026-10-25 00:30", 1, "hours", "2026-10-25 00:30", "2026-10-25 01:30"),
            ("2020-01-01 00:00", 7, "minutes", "2026-01-01 00:00", "2026-01-01 00:02"),
            ("2026-01-05 07:00", 2, "weeks", "2026-01-19 07:00", "2026-02-02 07:00"),
        ):
            with self.subTest(unit):
                first, after, expected = map(datetime.fromisoformat, (first, after, expected))
                self.assertEqual(next_after(after, first, number, unit, "Europe/Brussels"), expected)

    def test_bad_values_are_refused(self):
        for values in ({"instruction": " "}, {"deadline_hours": 0}, {"interval_number": 0}, {"scheduled": True}):
            with self.subTest(values), self.assertRaises(ValidationError):
                self.task.write(values)

    def test_three_failures_in_a_row_pause_it_and_tell_the_supervisor(self):
        for turn in (refuse(401), refuse(401), say("Fine."), refuse(401), refuse(401)):
            self.run_task(turn)
        self.assertFalse(self.task.paused)
        self.run_task(refuse(401))
        self.assertTrue(self.task.paused)
        self.assertEqual(self.task.activity_ids.user_id, self.boss)
        self.assertIn("API key", self.task.activity_ids.summary)
        with self.assertRaisesRegex(UserError, "paused"):
            self.task.action_run_now()
        self.task.action_resume()
        self.run_task(refuse(401))
        self.assertEqual((self.task.paused, len(self.task.activity_ids)), (False, 0))

    def test_the_supervisor_sees_and_deletes_what_the_agent_remembers(self):
        self.run_task(call("memory_save", {"content": "Ghent is done."}), say("Noted."))
        self.assertFalse(self.env["ai.memory"].with_user(self.admin).search([]))
        memory = self.env["ai.memory"].with_user(self.boss).search([])
        self.assertEqual(memory.content, "Ghent is done.")
        memory.unlink()
