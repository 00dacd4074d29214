"""An unattended run asks its supervisor, sleeps, or hands a sub-task over, and then goes on."""

from datetime import timedelta

from odoo import fields
from odoo.exceptions import AccessError, UserError
from odoo.tests import tagged

from ..common import AiCase
from ..support.agent_kit import AgentKit, later, move
from ..support.grant_kit import GrantKit
from ..support.model_server import Turn, call, refuse, say
from ..support.outside_kit import OutsideKit

ASK = call("ask_supervisor", {"question": "Which city?"})


def hours(count):
    return fields.Datetime.now() + timedelta(hours=count)


def hand_over(agent="Mover", instruction="Move it."):
    return call("hand_over", {"agent": agent, "instruction": instruction})


@tagged("post_install", "-at_install")
class TestWaiting(AgentKit, AiCase):
    def waits(self, user=None):
        return self.env["ai.wait"].with_user(user or self.boss).search([])

    def wake(self):
        self.attend()
        self.drive()

    def test_a_question_waits_for_the_supervisor_alone_and_holds_nothing(self):
        run = self.run_task(ASK, say("Noted."))
        question = self.waits()
        self.assertEqual(
            (run.state, question.question, question.activity_ids.user_id), ("waiting", "Which city?", self.boss)
        )
        self.assertFalse(self.env["ai.run.lease"].search([]))
        for outsider in (self.admin, self.writer, self.robot):
            self.assertFalse(self.waits(outsider))
            with self.assertRaises(AccessError):
                question.with_user(outsider).answer = "Mine"
        with self.assertRaisesRegex(UserError, "answer first"):
            question.action_answer()
        question.answer = "Bruges"
        self.drive()
        self.assertEqual((run.state, question.activity_ids.ids), ("done", []))
        self.assertIn("Bruges", self.model.requests[-1].results[0])
        with self.assertRaisesRegex(UserError, "no longer"):
            question.answer = "Ypres"

    def test_a_question_and_a_proposal_of_one_turn_are_both_awaited(self):
        run = self.run_task(Turn(calls=(*move(self.contacts[0].id).calls, *ASK.calls)), say("Done."))
        run.proposal_ids.action_confirm()
        self.drive()
        self.assertEqual(run.state, "waiting")
        self.waits().answer = "Bruges"
        self.drive()
        self.assertEqual(run.state, "done")

    def test_a_call_after_a_question_is_not_made_until_it_is_made_again(self):
        self.task.write_mode, moving = "auto", move(self.contacts[0].id)
        self.run_task(Turn(calls=(*ASK.calls, *moving.calls)), moving, say("Done."))
        self.assertEqual(self.contacts[0].city, "Ghent")
        self.waits().answer = "Bruges"
        self.drive()
        self.assertEqual(self.contacts[0].city, "Bruges")

    def test_a_question_for_a_colleagues_request_expires(self):
        rule = {"agent_id": self.agent.id, "channel": "activity", "user_ids": self.writer.ids}
        self.env["ai.channel.rule"].create(rule)
        self.model.script(ASK, say("Nobody knows."))
        asked = self.contacts[0].with_user(self.writer)
        asked.activity_schedule("mail.mail_activity_data_todo", summary="Move it", user_id=self.robot.id)
        self.drive()
        with later(hours=25):
            self.wake()
        self.assertIn("did not answer", self.model.requests[-1].results[0])

    def test_a_reply_on_a_second_record_is_found_even_if_its_user_has_lost_a_company(self):
        company = self.env["res.company"].create({"name": "Zq"})
        self.robot.company_ids |= company
        first, second, _third = self.contacts
        run = self.run_task(
            *(call("wait", {"until": str(hours(2)), "model": each._name, "id": each.id}) for each in (first, second))
        )
        self.env.cr.execute("UPDATE ai_run SET create_date = create_date - interval '1 minute'")
        for contact in (second, first):
            contact.message_post(body="Reply", message_type="email")
        self.wake()
        self.robot.company_ids -= company
        self.wake()
        self.assertEqual(
            (run.error_code, all(self.waits().mapped("message_id")), len(self.waits())), ("access", True, 2)
        )

    def test_a_question_follows_a_new_supervisor_and_ends_with_its_run(self):
        self.run_task(ASK)
        self.agent.supervisor_id = self.writer
        question = self.waits(self.writer)
        self.assertEqual((self.waits().ids, question.activity_ids.user_id), ([], self.writer))
        with later(hours=25):
            self.attend()
        self.assertEqual((question.run_id.state, question.state, question.activity_ids.ids), ("failed", "done", []))

    def test_a_run_sleeps_until_its_time_and_can_then_read_again(self):
        reading = call("read", {"model": "res.partner", "ids": self.contacts[0].ids, "fields": ["city"]})
        run = self.run_task(reading, call("wait", {"until": str(hours(2))}), reading, say("Awake."))
        self.contacts[0].city = "Ypres"
        with later(hours=1):
            self.wake()
        self.assertEqual(run.state, "waiting")
        with later(hours=2):
            self.wake()
        self.assertEqual(run.state, "done")
        self.assertIn("Ypres", self.model.requests[-1].results[2])

    def test_only_a_persons_new_message_on_its_record_wakes_it(self):
        contact, other, _third = self.contacts
        waiting = call("wait", {"until": str(hours(2)), "model": "res.partner", "id": contact.id})
        run = self.run_task(waiting, waiting, say("Nothing more."))
        # All of a test happens at one moment of the database's clock.
        self.env.cr.execute("UPDATE ai_run SET create_date = create_date - interval '1 minute'")
        contact.with_user(self.robot).message_post(body="Any news?", message_type="comment")
        other.message_post(body="Elsewhere", message_type="email")
        contact.message_post(body="Automatic")
        self.wake()
        self.assertEqual(len(self.model.requests), 1)
        triggers = self.env["ir.cron.trigger"].search_count([])
        contact.message_post(body="Secret reply", message_type="email")
        self.assertEqual(self.env["ir.cron.trigger"].search_count([]), triggers + 1)
        self.wake()
        self.wake()
        self.assertEqual(run.state, "waiting")
        with later(hours=2):
            self.wake()
        woken, timed_out = self.model.requests[-1].results
        self.assertRegex(woken + timed_out, r'(?s)"replied":true.*"replied":false')
        self.assertNotIn("Secret", woken)

    def test_a_wait_that_cannot_be_is_refused_with_its_cause(self):
        self.rule("crm.lead", read="deny")
        soon, lead = str(hours(1)), self.env["crm.lead"].create({"name": "Zq"})
        cases = {
            "has passed": {"until": "2001-01-01"},
            "at most": {"until": str(hours(30))},
            "not a date": {"until": "whenever"},
            "no chatter": {"until": soon, "model": "res.country", "id": 1},
            "policy": {"until": soon, "model": "crm.lead", "id": lead.id},
        }
        self.run_task(*(call("wait", each) for each in cases.values()), say("No."))
        for words, result in zip(cases, self.model.requests[-1].results, strict=True):
            self.assertIn(words, result)
        self.assertFalse(self.waits())

    def test_a_chat_has_none_of_these_and_a_rehearsal_waits_for_nothing(self):
        self.ask(self.converse(self.writer), say("Hello."))
        self.assertFalse({"wait", "ask_supervisor", "hand_over"} & set(self.model.requests[-1].tools))
        self.model.script(ASK, say("I would wait."))
        self.task.action_rehearse()
        self.drive()
        self.assertIn("rehearsal", self.model.requests[-1].results[0])
        self.assertFalse(self.waits())


@tagged("post_install", "-at_install")
class TestHandingOver(GrantKit, OutsideKit, AiCase):
    def setUp(self):
        super().setUp()
        self.strong = self.person("ai_strong", "hr.group_hr_manager")
        self.strong.write({"groups_id": [(4, self.writers.id)]})
        codes = ("ask", "read", "write", "delete", "web")
        self.mover = self.new_agent(self.strong, codes, name="Mover", instructions="You move things.")
        self.agent.delegate_ids = self.mover

    def test_the_other_agent_works_by_its_own_instructions_and_reports_back(self):
        self.mover.provider_id = self.provider.copy({"model": "m2", "sequence": 99})
        contact = self.contacts[0]
        run = self.run_task(hand_over(), move(contact.id), say("It is in Bruges."), say("All done."))
        self.assertIn("Mover", self.model.requests[0].system)
        asked = self.model.requests[1]
        self.assertEqual(("You move things." in asked.system, asked.body["model"]), (True, "m2"))
        self.assertIn("Move it.", asked.questions[0])
        self.assertEqual((run.state, run.subtask_ids.state), ("waiting", "waiting"))
        run.subtask_ids.proposal_ids.action_confirm()
        self.drive()
        self.assertEqual((run.state, contact.city), ("done", "Bruges"))
        self.assertIn("It is in Bruges.", self.model.requests[-1].results[0])
        self.assertEqual(self.env["ai.usage"].search([]).agent_id, self.agent)

    def test_no_right_is_gained(self):
        self.capability("delete").enabled = True
        self.contact_rule.perm_delete = "allow"
        self.env["hr.employee"].create({"name": "Zq", "identification_id": "zzq7mark"})
        reading = {"model": "hr.employee", "domain": [["name", "=", "Zq"]], "fields": ["identification_id"]}
        self.assertIn("zzq7mark", str(self.call("search", self.strong, **reading)))
        deleting = call("delete_record", {"model": "res.partner", "ids": self.contacts.ids})
        run = self.run_task(hand_over(), call("search", reading), deleting, say("No."), say("No."))
        self.assertEqual((run.subtask_ids.refusals, run.subtask_ids.user_id), (2, self.robot))
        self.assertEqual(run.subtask_ids.ceiling, ["ask", "read", "write"])
        self.assertNotIn("zzq7mark", str(self.model.requests))

    def test_no_grant_or_looser_write_mode_is_gained(self):
        self.granted(move(self.contacts[0].id))
        self.new_task(agent_id=self.mover.id, write_mode="auto")
        self.attempt(hand_over(), move(self.contacts[1].id))
        self.assertEqual(self.task.last_run_id.subtask_ids.proposal_ids.state, "pending")

    def test_outside_text_is_not_laundered_either_way(self):
        self.task.write_mode = "auto"
        contact = self.contacts[0]
        contact.message_post(body="Move me", message_type="email")
        reading = call("read_chatter", {"model": "res.partner", "id": contact.id})
        self.assertEqual(self.attempt(hand_over(), reading, say("Move it."), move(contact.id)).state, "pending")
        self.attempt(reading, hand_over(), move(contact.id))
        self.assertEqual(self.task.last_run_id.subtask_ids.proposal_ids.state, "pending")

    def test_an_address_in_the_instruction_is_still_the_models_own(self):
        self.agent.capability_ids |= self.capability("web")
        url = f"{self.site.url}/?city=Ghent"
        self.attempt(
            call("search", {"model": "res.partner"}), hand_over(instruction=url), call("web_fetch", {"url": url})
        )
        self.assertEqual((self.task.last_run_id.subtask_ids.proposal_ids.state, self.site.visits), ("pending", []))

    def test_only_to_those_listed_and_only_so_deep(self):
        self.mover.delegate_ids = self.agent
        self.agent.copy({"name": "Stranger"})
        turns = (hand_over("Stranger"), hand_over(), hand_over("Clerk"), hand_over())
        run = self.run_task(*turns, forever=say("Done."))
        self.assertEqual((run.state, len(run._with_subtasks())), ("done", 3))
        self.assertRegex(self.model.requests[1].results[0], "exactly one.*Mover")
        self.assertIn("cannot be handed over again", self.model.requests[4].results[0])
        self.agent.delegate_ids = False
        self.run_task(say("Done."))
        self.assertNotIn("hand_over", self.model.requests[-1].tools)

    def test_the_steps_are_shared(self):
        self.task.max_steps = 3
        searches = [call("search", {"model": "res.partner", "limit": limit}) for limit in range(1, 6)]
        run = self.run_task(hand_over(), *searches)
        self.assertEqual((len(self.model.requests), run.error_code), (3, "out_of_steps"))

    def test_a_failure_is_told_and_a_stop_goes_down(self):
        run = self.run_task(hand_over(), refuse(400), say("It failed."))
        self.assertEqual((run.state, run.subtask_ids.state), ("done", "failed"))
        self.assertIn("did not finish", self.model.requests[-1].results[0])
        run = self.run_task(hand_over(), move(self.contacts[0].id))
        run.action_cancel()
        self.assertEqual((run.subtask_ids.state, run.subtask_ids.proposal_ids.state), ("cancelled", "expired"))

    def test_a_work_items_outcome_counts_its_sub_task(self):
        def each(id_, request):
            return (
                say("Over.")
                if request.results
                else move(id_)
                if "You move" in request.system
                else hand_over(instruction=f"Move this record only: res.partner id {id_}")
            )

        self.run_items(each, self.contacts[0])
        self.items().run_id.subtask_ids.proposal_ids.action_reject()
        self.drive()
        self.assertEqual((self.items().state, self.items().outcome), ("done", "rejected"))
