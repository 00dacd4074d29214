"""A rehearsal runs the model on real records, and leaves them as they are."""

import json
import re
from contextlib import suppress
from itertools import product

from odoo.exceptions import AccessError, UserError
from odoo.tests import tagged
from odoo.tools import SQL

from ..common import AiCase
from ..support.agent_kit import AgentKit, move, move_then_report, record_of
from ..support.model_server import call, refuse, say
from ..support.outside_kit import OutsideKit

#: Where a rehearsal is recorded, and how its workers and browsers are woken.
ITS_OWN = ("ai_run", "ai_rehearsal", "ai_log", "ai_pending_write", "ai_usage", "bus_bus", "ir_cron_trigger")


def data(result):
    return json.loads(re.search(r"<data>(.*)</data>", result, re.DOTALL)[1])


@tagged("post_install", "-at_install")
class TestRehearsal(AgentKit, OutsideKit, AiCase):
    def rehearse(self, *turns, forever=None):
        self.model.script(*turns, forever=forever)
        action = self.task.action_rehearse()
        self.drive()
        self.env.invalidate_all()
        return self.env["ai.rehearsal"].with_user(self.boss).browse(action["res_id"])

    def rehearse_items(self, each=move_then_report):
        queue = call("queue_work_items", {"model": "res.partner", "ids": self.contacts.ids})
        return self.rehearse(queue, say("Queued."), forever=lambda request: each(record_of(request), request))

    def tables(self):
        self.env.cr.flush()
        self.env.cr.execute("SELECT tablename FROM pg_tables WHERE schemaname = current_schema")
        names = [name for (name,) in self.env.cr.fetchall() if not name.startswith(ITS_OWN)]
        digest = "SELECT %s, md5(string_agg(md5(kept::text), '' ORDER BY md5(kept::text))) FROM %s kept"
        self.env.cr.execute(SQL(" UNION ALL ").join(SQL(digest, name, SQL.identifier(name)) for name in names))
        return set(self.env.cr.fetchall())

    def test_whatever_the_model_does_every_table_stays_as_it_was(self):
        codes = ("delete", "email", "web", "files", "action")
        capabilities = self.env["ai.capability"].search([("code", "in", codes)])
        capabilities.write({"enabled": True, "group_ids": [(5,)]})
        self.agent.capability_ids |= capabilities
        self.contact_rule.perm_delete = "allow"
        self.task.write({"write_mode": "auto", "trusts_outside_text": True})
        first, second, _third = self.contacts
        first.email = "client@example.com"
        contact = {"model": "res.partner", "id": first.id}
        before, files = self.tables(), sorted(self.outer.rglob("*"))
        rehearsal = self.rehearse(
            move(first.id),
            call("create_record", {"model": "res.partner", "values": {"name": "New"}}),
            call("delete_record", {"model": "res.partner", "ids": second.ids}),
            call("send_email", {"model": "res.partner", "ids": first.ids, "subject": "Hello", "body": "Moved"}),
            call("memory_save", {"content": "Moved", **contact}),
            call("queue_work_items", {"model": "res.partner", "ids": first.ids}),
            call("web_fetch", {"url": self.site.url}),
            call("write_file", {"path": "notes.txt", "content": "Moved"}),
            say("Done."),
            forever=lambda request: move_then_report(record_of(request), request),
        )
        tried = rehearsal.run_ids.proposal_ids
        for proposal, method in product(tried, ("action_confirm", "action_refresh", "action_undo")):
            with suppress(UserError):
                getattr(proposal, method)()
        self.assertEqual({name for name, _digest in self.tables() ^ before}, set())
        self.assertEqual((self.site.visits, sorted(self.outer.rglob("*"))), ([], files))
        self.assertEqual((rehearsal.state, set(tried.mapped("state"))), ("done", {"rehearsed"}))
        self.assertLessEqual(
            {"update_record", "create_record", "delete_record", "send_email", "write_file"}, set(tried.mapped("tool"))
        )
        self.assertIn("This is a rehearsal", self.model.requests[8].results[6])

    def test_later_calls_see_earlier_ones_and_a_new_record_keeps_its_id(self):
        def rename(request):
            made = data(request.results[0])["id"]
            return call("update_record", {"model": "res.partner", "ids": [made], "values": {"city": "Ypres"}})

        search = call("search", {"model": "res.partner", "domain": [["name", "=", "Zq"]], "fields": ["city"]})
        self.rehearse(
            call("create_record", {"model": "res.partner", "values": {"name": "Zq"}}), rename, search, say("Done.")
        )
        made, _renamed, found = self.model.requests[-1].results
        self.assertRegex(found, rf"{data(made)['id']}\b.*Ypres")
        self.assertFalse(self.env["res.partner"].search([("name", "=", "Zq")]))

    def test_the_report_projects_its_sample_to_the_batch(self):
        self.task.sample_size = 2
        rehearsal = self.rehearse_items()
        own, *sample = rehearsal.result_ids
        self.assertEqual((rehearsal.state, rehearsal.tried, rehearsal.batch_size), ("done", 2, 3))
        for result in sample:
            self.assertRegex(result.changes, f"{result.display_name}.*City.*Bruges")
        tokens = [result.run_id.input_tokens + result.run_id.output_tokens for result in (own, *sample)]
        self.assertTrue(all(tokens))
        self.assertEqual(rehearsal.projected_tokens, round(tokens[0] + 1.5 * sum(tokens[1:])))
        self.assertEqual((self.items().ids, self.task.last_run_id.ids), ([], []))
        self.assertEqual(set(self.contacts.mapped("city")), {"Ghent"})

    def test_a_refusal_names_the_rule_and_bans_nobody(self):
        self.contact_rule.perm_write = "inherit"
        self.rule("res.partner:phone", write="deny")
        phone = call("update_record", {"model": "res.partner", "ids": self.contacts.ids, "values": {"phone": "1"}})
        result = self.rehearse(move(self.contacts[0].id), phone, say("Refused.")).result_ids
        self.assertRegex(result.problems, r"res\.partner\b.*\n.*res\.partner\.phone")
        self.assertEqual((result.changes, result.can_propose, self.violations(self.robot).ids), (False, False, []))

    def test_a_call_that_failed_is_reported(self):
        nowhere = {"model": "res.partner", "ids": self.contacts.ids, "values": {"country_id": "Atlantis"}}
        result = self.rehearse(call("update_record", nowhere), say("Done.")).result_ids
        self.assertEqual(result.state, "done")
        self.assertIn("Atlantis", result.problems)
        self.assertNotIn("Atlantis", result.with_user(self.admin).problems)

    def test_a_record_that_the_tasks_run_made_can_be_tried(self):
        def queue(request):
            return call("queue_work_items", {"model": "res.partner", "ids": [data(request.results[0])["id"]]})

        make = call("create_record", {"model": "res.partner", "values": {"name": "Zq"}})
        rehearsal = self.rehearse(
            make, queue, say("Queued."), forever=lambda each: move_then_report(record_of(each), each)
        )
        self.assertRegex(rehearsal.result_ids[1].changes, "Zq.*Bruges")

    def test_a_result_is_not_proposed_beside_a_real_proposal_for_its_record(self):
        def make(_id, request):
            values = {"name": f"Copy {len(self.model.requests)}"}
            return (
                say("Made.") if request.results else call("create_record", {"model": "res.partner", "values": values})
            )

        self.run_items(make, self.contacts[0])
        _own, first, *others = self.rehearse_items(make).result_ids
        with self.assertRaisesRegex(UserError, "still waits"):
            first.action_propose()
        (others[0] | others[1]).action_propose()
        self.assertEqual(self.env["ai.pending.write"].search_count([("state", "=", "pending")]), 3)

    def test_failures_do_not_pause_the_task(self):
        for _attempt in range(3):
            self.assertEqual(self.rehearse(refuse(400)).state, "failed")
        self.assertFalse(self.task.paused)

    def test_chosen_results_become_proposals_that_wait(self):
        self.task.write_mode = "auto"
        chosen = self.rehearse_items().result_ids[1]
        contact = self.contacts[0]
        contact.city = "Liège"
        for outsider in (self.admin, self.user):
            with self.assertRaises(UserError):
                chosen.with_user(outsider).action_propose()
        proposal = self.env["ai.pending.write"].with_user(self.boss).search(chosen.action_propose()["domain"])
        self.assertEqual((proposal.state, contact.city), ("pending", "Liège"))
        self.assertIn("Liège", json.dumps(proposal.card["preview"], ensure_ascii=False))
        with self.assertRaisesRegex(UserError, "only once"):
            chosen.action_propose()
        proposal.action_confirm()
        self.assertEqual(self.contacts.mapped("city"), ["Bruges", "Ghent", "Ghent"])

    def test_a_result_that_the_policy_now_refuses_is_not_proposed(self):
        results = self.rehearse_items().result_ids
        self.contact_rule.condition = f"[('id', '!=', {self.contacts[2].id})]"
        with self.assertRaisesRegex(UserError, "Client C"):
            results.action_propose()
        self.assertFalse(self.env["ai.pending.write"].search([("state", "=", "pending")]))

    def test_only_who_directs_the_task_rehearses_it_and_one_at_a_time(self):
        with self.assertRaises(AccessError):
            self.task.with_user(self.user).action_rehearse()
        rehearsal = self.env["ai.rehearsal"].with_user(self.boss).browse(self.task.action_rehearse()["res_id"])
        with self.assertRaisesRegex(UserError, "not ended"):
            self.task.action_rehearse()
        rehearsal.action_stop()
        self.drive()
        self.env.invalidate_all()
        self.assertEqual((rehearsal.state, self.model.requests), ("cancelled", []))
