"""Work items: one isolated run for each record."""

from unittest.mock import patch

from odoo import fields
from odoo.exceptions import AccessError, UserError
from odoo.tests import tagged

from ...runner import queue, sweeping
from ...runner.leases import query
from ...runner.obstacles import MAX_INTERRUPTIONS
from ..common import AiCase
from ..support.agent_kit import AgentKit, move, move_then_report, record_of
from ..support.model_server import Turn, call, refuse, say


def queueing(ids, model="res.partner"):
    return call("queue_work_items", {"model": model, "ids": ids})


@tagged("post_install", "-at_install")
class TestWorkItems(AgentKit, AiCase):
    def outcomes(self, run):
        return [item["outcome"] for item in run.progress["items"] if item["kind"] == "tool"]

    def test_each_record_gets_a_run_of_its_own(self):
        self.task.write({"write_mode": "auto", "item_instruction": "Move it to Bruges."})
        parent = self.run_items(move_then_report)
        items = self.items()
        self.assertEqual(self.outcomes(parent)[0]["result"], {"queued": 3})
        self.assertEqual(self.contacts.mapped("city"), ["Bruges"] * 3)
        self.assertEqual([(each.state, each.changes, each.answer) for each in items], [("done", 1, "Moved.")] * 3)
        self.assertEqual((len(items.run_id), items.run_id.parent_id, self.task.progress), (3, parent, {"done": 3}))
        for request in self.model.requests[2:]:
            said, own = str(request.parts), self.contacts.browse(record_of(request))
            self.assertIn("Move it to Bruges.", said)
            self.assertEqual([each.name for each in self.contacts if each.name in said], [own.name])
            self.assertNotIn("Queued.", said)

    def test_a_child_has_its_parents_ceiling_and_write_mode(self):
        self.task.action_run_now()
        self.task.write_mode = "auto"
        self.capability("delete").enabled = True
        self.agent.capability_ids |= self.capability("delete")
        self.model.script(queueing(self.contacts[0].ids), say("Queued."), move(self.contacts[0].id))
        self.drive()
        self.assertNotIn("delete_record", self.model.requests[-1].tools)
        self.assertEqual((self.items().state, self.contacts[0].city), ("waiting", "Ghent"))

    def test_items_wait_for_the_run_that_queued_them_which_is_found_by_its_id(self):
        parent = self.run_items(move_then_report)
        self.env.flush_all()
        self.env.cr.execute("UPDATE ai_work_item SET state = 'queued', run_id = NULL")
        startable = f"SELECT count(*) FROM ai_work_item item, ai_task task WHERE {queue.STARTABLE}"
        for state, count in (("queued", 0), ("running", 0), ("waiting", 3), ("done", 3)):
            self.env.cr.execute("UPDATE ai_run SET state = %s WHERE id = %s", [state, parent.id])
            self.assertEqual(query(self.env, startable), [(count,)], state)
        self.assertNotIn("Anti Join", str(query(self.env, f"EXPLAIN {startable}")))

    def test_bad_ids_queue_nothing(self):
        self.rule("crm.lead", read="deny")
        hidden = self.env["res.partner"].create(
            {"name": "Far", "company_id": self.env["res.company"].create({"name": "B"}).id}
        )
        calls = [
            queueing(list(range(1, 202))),
            queueing([self.contacts[0].id, hidden.id]),
            queueing([self.contacts[0].id, 2_000_000]),
            queueing(self.env["crm.lead"].search([], limit=1).ids, "crm.lead"),
            queueing(self.boss.ids, "res.users"),
        ]
        run = self.run_task(*calls, say("None."))
        codes = ["limit", "not_found", "not_found", "policy", "protected"]
        self.assertEqual([outcome["code"] for outcome in self.outcomes(run)], codes)
        self.assertFalse(self.items())

    def test_a_waiting_record_is_not_queued_twice(self):
        self.run_items(move_then_report, self.contacts[:2])
        self.items()[0].run_id.proposal_ids.action_reject()
        self.drive()
        self.assertEqual(self.items().mapped("state"), ["done", "waiting"])
        run = self.run_items(move_then_report)
        self.assertEqual(self.outcomes(run)[0]["result"]["queued"], 2)
        self.assertIn(str(self.contacts[1].id), self.outcomes(run)[0]["result"]["notes"][0])

    def test_one_failing_stops_no_other_and_retry_repeats_no_write(self):
        self.task.write_mode = "auto"
        unlucky = self.contacts[1].id
        self.run_items(
            lambda id_, asked: refuse(401) if id_ == unlucky and asked.results else move_then_report(id_, asked)
        )
        item = self.items()[1]
        self.assertEqual(self.items().mapped("state"), ["done", "failed", "done"])
        self.assertIn("API key", item.with_user(self.admin).cause)
        self.model.script(say("It was moved already."))
        self.task.action_retry_failed()
        self.drive()
        self.assertRegex(self.model.requests[-1].questions[0], "do not repeat.*update_record.*Bruges")
        self.assertEqual((item.state, item.cause, item.changes, len(item.run_ids)), ("done", False, 1, 2))
        with self.assertRaisesRegex(UserError, "Only failed"):
            item.action_retry()

    def test_retry_leaves_out_a_record_that_is_waiting_again(self):
        self.run_items(lambda _id, _request: refuse(401), self.contacts[0])
        self.run_items(move_then_report, self.contacts[0])
        self.items()[0].action_retry()
        self.assertEqual(self.items().mapped("state"), ["failed", "waiting"])

    def test_a_record_that_is_gone_fails_without_a_model_call(self):
        self.action().with_user(self.boss).run()
        self.contacts[1].unlink()
        self.model.script(forever=say("Seen."))
        self.drive()
        self.assertEqual((self.items().mapped("state"), len(self.model.requests)), (["done", "failed", "done"], 2))
        self.assertEqual(self.items()[1].display_name, f"Contact #{self.contacts[1].id}")

    def test_ten_failures_pause_the_task_and_the_rest_waits(self):
        self.provider.max_unattended = 1
        many = self.env["res.partner"].create([{"name": f"Many {number}"} for number in range(12)])
        self.run_items(lambda _id, _request: refuse(401), many)
        self.assertEqual((self.task.paused, self.task.progress), (True, {"failed": 10, "queued": 2}))
        self.assertFalse(self.transact(queue.any_work))
        self.model.script(forever=say("Fine."))
        self.task.action_resume()
        self.drive()
        self.assertEqual(self.task.progress, {"failed": 10, "done": 2})

    def test_stop_ends_all_of_it(self):
        self.patch(queue, "MAX_WAITING_ITEMS", 1)
        self.provider.max_unattended = 1
        self.run_items(move_then_report)
        self.assertEqual(self.task.progress, {"waiting": 1, "queued": 2})
        self.task.action_stop()
        self.assertEqual(self.items().mapped("state"), ["cancelled"] * 3)
        self.assertEqual(self.items().run_id.proposal_ids.code, "withdrawn")
        self.items()[2].action_retry()
        self.drive()
        self.assertEqual(self.items()[2].state, "waiting")

    def test_a_run_that_a_stop_missed_does_not_wait_for_the_whole_queue(self):
        self.patch(queue, "MAX_WAITING_ITEMS", 1)
        self.patch(sweeping, "ITEMS_AT_ONCE", 1)
        self.provider.max_unattended = 1
        self.run_items(move_then_report)
        self.task.sudo().stops += 1
        triggers = self.env["ir.cron.trigger"].search([])
        self.env["ai.task"]._cron_attend()
        self.assertEqual(sorted(self.items().mapped("state")), ["cancelled", "cancelled", "queued"])
        self.assertIn(self.env.ref("ai_gate.cron_tasks"), (triggers.search([]) - triggers).cron_id)
        self.env["ai.task"]._cron_attend()
        self.assertEqual(self.items().mapped("state"), ["cancelled"] * 3)

    def test_a_worker_notices_a_stop_that_missed_its_run(self):
        self.action().with_user(self.boss).run()
        self.provider.max_unattended = 1
        [claim] = self.claim()
        self.task.stops += 1
        self.finish(claim)
        self.assertEqual((self.items().mapped("state"), self.claim()), (["cancelled", "queued", "queued"], []))
        self.attend()
        self.assertEqual((self.items().mapped("state"), self.model.requests), (["cancelled"] * 3, []))

    def test_cancelling_a_run_cancels_its_items(self):
        run = self.run_task(
            Turn(calls=(*queueing(self.contacts[1:].ids).calls, *move(self.contacts[0].id).calls)),
            forever=move(self.contacts[1].id),
        )
        self.assertEqual(self.task.progress, {"waiting": 2})
        run.action_cancel()
        self.assertEqual(self.items().mapped("state"), ["cancelled"] * 2)

    def test_an_item_outlasts_more_lost_workers_than_a_chat(self):
        self.action(self.contacts[0]).with_user(self.boss).run()
        for _loss in range(MAX_INTERRUPTIONS + 1):
            self.assertEqual(len(self.claim()), 1)
            self.env.cr.execute("UPDATE ai_run_lease SET expires_at = '2000-01-01'")
        self.model.script(say("Seen."))
        self.drive()
        self.assertEqual(self.items().state, "done")

    def test_items_past_the_deadline_fail(self):
        self.action().with_user(self.boss).run()
        self.items().sudo().deadline = fields.Datetime.now()
        self.assertEqual(self.claim(), [])
        self.attend()
        self.assertEqual(set(self.items().mapped("cause")), {"This was not finished by the task's deadline."})

    def test_an_items_name_shows_only_to_those_who_may_read_the_record(self):
        lead = self.env["crm.lead"].create({"name": "Secret Deal", "user_id": self.boss.id})
        self.run_items(lambda _id, _request: say("Secret report."), lead)
        outsider = self.env["res.users"].create(
            {"name": "O", "login": "o", "groups_id": self.env.ref("ai_gate.group_ai_admin").ids}
        )
        self.assertEqual((self.items().display_name, self.items().answer), ("Secret Deal", "Secret report."))
        self.assertNotIn(
            "Secret",
            str(self.items().with_user(outsider).read() + self.items().run_id.with_user(outsider).read(["item_id"])),
        )

    def test_items_that_cannot_start_hold_up_no_chat(self):
        self.action().with_user(self.boss).run()
        with patch.object(self.registry["ai.work.item"], "_new_run", side_effect=ValueError):
            self.assertEqual(self.ask(self.converse(self.user), say("Here.")).answer, "Here.")
        self.assertEqual(self.items().mapped("state"), ["failed"] * 3)
        self.items().action_retry()
        self.agent.with_user(self.system).user_id = False
        self.assertEqual((self.items().mapped("state"), self.robot.active), (["cancelled"] * 3, False))
        self.items().action_retry()
        self.assertEqual(self.ask(self.converse(self.user), say("Still here.")).answer, "Still here.")

    def test_a_proposal_that_was_previewed_again_counts_and_is_stopped_too(self):
        self.run_items(move_then_report, self.contacts[:2])
        stale = self.items().run_id.proposal_ids
        self.contacts.city = "Leuven"
        stale.action_confirm()
        self.drive()
        first, second = (stale.browse(each.action_refresh()["res_id"]) for each in stale)
        first.action_confirm()
        self.task.action_stop()
        self.assertEqual((self.items().mapped("changes"), second.code), ([1, 0], "withdrawn"))

    # -- server actions

    def action(self, records=None):
        records = records or self.contacts
        values = {"name": "Tidy", "state": "ai_gate_queue", "ai_task_id": self.task.id}
        action = self.env["ir.actions.server"].create(
            {**values, "model_id": self.env["ir.model"]._get_id(records._name)}
        )
        return action.with_context(active_model=records._name, active_ids=records.ids, active_id=records[0].id)

    def test_a_list_action_is_for_those_who_direct_the_task(self):
        action = self.action()
        with self.assertRaisesRegex(AccessError, "supervisor"):
            action.with_user(self.writer).run()
        values = {"name": "Both", "state": "multi", "model_id": action.model_id.id, "child_ids": action.copy().ids}
        with self.assertRaisesRegex(AccessError, "supervisor"):
            action.create(values).with_user(self.writer).run()
        self.assertIn("Tidy up: 3. Waiting already: 0", action.with_user(self.boss).run()["params"]["message"])
        self.assertIn("Tidy up: 0. Waiting already: 3", action.with_user(self.admin).run()["params"]["message"])
        self.rule("res.partner", read="deny", group_id=self.writers.id)
        with self.assertRaisesRegex(UserError, "Nothing was queued"):
            action.with_user(self.boss).run()

    def test_a_settings_user_who_does_not_direct_cannot_feed(self):
        action = self.action().with_user(self.person("settings", "base.group_system"))
        with self.assertRaises(AccessError):
            action.copy()

    def automate(self):
        action = self.action()
        values = {"name": "On change", "model_id": action.model_id.id, "trigger": "on_create_or_write"}
        rule = self.env["base.automation"].create({**values, "action_server_ids": action.ids})
        self.addCleanup(rule._unregister_hook)

    def test_an_automation_rule_queues_for_anyone_but_an_agent(self):
        self.automate()
        self.task.write_mode = "auto"
        self.contacts[0].with_user(self.user).city = "Leuven"
        self.assertEqual(self.items().res_id, self.contacts[0].id)
        creation = call("create_record", {"model": "res.partner", "values": {"name": "Offspring"}})
        self.model.script(creation, move(self.contacts[1].id), say("Done."))
        self.drive()
        self.assertEqual((self.items().state, self.items().changes), ("done", 2))

    def test_an_ai_write_that_sets_off_the_rule_says_so_and_queues_once_applied(self):
        self.automate()
        outcome = self.update(self.contacts[0], city="Leuven")
        self.assertEqual(outcome["preview"]["outgoing"], ["This will give work to the agent Clerk."])
        self.assertFalse(self.items())
        self.confirm(outcome)
        self.assertEqual((self.items().res_id, len(self.violations())), (self.contacts[0].id, 0))
