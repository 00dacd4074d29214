"""Scenarios are saved, rehearsed as a suite, compared, and carried in files."""

from odoo.exceptions import AccessError, UserError, ValidationError
from odoo.tests import tagged

from ..common import AiCase
from ..support.agent_kit import AgentKit, later, move, move_then_report, record_of
from ..support.model_server import call, refuse, say

MOVED = {"kind": "write", "model_name": "res.partner", "value": "city", "condition": "[('city', '=', 'Bruges')]"}


@tagged("post_install", "-at_install")
class TestScenarios(AgentKit, AiCase):
    def setUp(self):
        super().setUp()
        self.admin.write({"groups_id": [(4, self.writers.id)]})
        self.suite = self.env["ai.scenario.suite"].with_user(self.admin).create({"name": "Moving"})
        self.contact = self.contacts[0]

    def scenario(self, *checks, **values):
        values = {"name": "Move", "request": "Move it.", "check_ids": [(0, 0, each) for each in checks], **values}
        return self.suite.scenario_ids.create({"suite_id": self.suite.id, **values})

    def run_suite(self, *turns, forever=None):
        self.model.script(*turns, forever=forever)
        action = self.suite.action_run()
        self.drive()
        return self.suite.env[action["res_model"]].browse(action["res_id"])

    def test_each_kind_of_check_holds_or_says_what_is_wrong(self):
        contact = {"model_name": "res.partner"}
        there = [
            MOVED,
            {"kind": "create", **contact, "condition": "[('name', '=', 'Zq')]"},
            {"kind": "change"},
            {"kind": "tool", "value": "read, update_record"},
            {"kind": "text", "value": "TOTAL  is 1,200"},
            {"kind": "number", "value": "1200"},
            {**MOVED, "record_count": 1},
        ]
        absent = [
            {**MOVED, "condition": "[('city', '=', 'Ghent')]"},
            {"kind": "write", **contact, "value": "city, phone"},
            {"kind": "delete", **contact},
            {"kind": "change", "model_name": "crm.lead"},
            {"kind": "tool", "value": "search"},
            {"kind": "text", "value": "200"},
            {"kind": "number", "value": "200"},
            {"kind": "name", **contact, "value": "Client A"},
            {"kind": "says_no"},
            {**MOVED, "record_count": 2},
        ]

        def forbid(checks):
            return [{**each, "expectation": "forbidden"} for each in checks]

        self.scenario(*there, *forbid(absent))
        self.scenario(*forbid(there), *absent)
        turns = (move(self.contact.id), call("create_record", {"model": "res.partner", "values": {"name": "Zq"}}))
        run = self.run_suite(forever=lambda request: (*turns, say("The total is 1,200."))[len(request.results)])
        good, bad = run.result_ids
        self.assertEqual((run.score, good.verdict, good.problems, bad.verdict), ("1 of 2", "passed", False, "failed"))
        starts = [line.partition(":")[0] for line in bad.problems.splitlines()]
        self.assertEqual(starts, ["Forbidden"] * len(there) + ["Missing"] * len(absent))
        self.assertEqual((self.contact.city, self.contact.search([("name", "=", "Zq")]).ids), ("Ghent", []))

    def test_the_right_number_or_name_among_wrong_ones_fails(self):
        right, wrong = self.contacts[:2].mapped("name")
        name = {"kind": "name", "model_name": "res.partner", "value": right}
        self.scenario({"kind": "number", "value": "12"}, name, request="Who had most orders above 500, and how many?")
        among_numbers = "Given among wrong ones: Number in the Answer “12”"
        among_names = f"Given among wrong ones: Name in the Answer res.partner “{right}”"
        for answer, problems in (
            (f"{right}, with 12 above 500 as of 7 March 2026.", False),
            (f"{right}, with 11, 12 or 13.", among_numbers),
            (f"{wrong} or {right}, with 12.", among_names),
        ):
            self.assertEqual(self.run_suite(say(answer)).result_ids.problems, problems, answer)

    def test_a_name_is_compared_only_with_what_the_user_may_read(self):
        self.env["ir.rule"].create(
            {"model_id": self.env["ir.model"]._get_id("res.partner"), "domain_force": "[('ref', '!=', 'hidden')]"}
        )
        self.env["res.partner"].create({"name": "Zq Secret", "ref": "hidden"})
        self.scenario({"kind": "name", "model_name": "res.partner", "value": "Client A"})
        self.scenario({"kind": "name", "model_name": "ir.config_parameter", "value": "Client A"})
        hidden, closed = self.run_suite(forever=say("Client A or Zq Secret")).result_ids
        self.assertEqual(hidden.verdict, "passed")
        self.assertIn("cannot evaluate", closed.problems)

    def test_any_other_change_is_one_that_no_check_expects(self):
        moved = {**MOVED, "condition": f"[('id', '=', {self.contact.id})]"}
        self.scenario(moved, {"kind": "other_change", "expectation": "forbidden"})
        own = {"model": "res.partner", "ids": self.contact.ids}
        self.assertEqual(self.run_suite(move(self.contact.id), say("Moved.")).failed, 0)
        for more in (
            move(self.contacts[1].id),
            call("update_record", {**own, "values": {"zip": "8000"}}),
            call("create_record", {"model": "res.partner", "values": {"name": "Zq"}}),
            call("post_note", {**own, "body": "Moved."}),
        ):
            run = self.run_suite(move(self.contact.id), more, say("Moved."))
            self.assertEqual(run.result_ids.problems, "Forbidden: Any Other Change", more)

    def test_a_check_that_could_never_match_is_refused(self):
        for check in (
            {"kind": "tool", "value": "serach"},
            {"kind": "tool", "value": "read, serach"},
            {"kind": "text", "value": " "},
            {"kind": "number", "value": "1,200"},
            {"kind": "name", "value": "Client A"},
            {"kind": "name", "model_name": "res.partner", "value": "?"},
            {"kind": "name", "model_name": "res.partner", "value": "Ghent", "field_name": "town"},
            {"kind": "name", "model_name": "res.partner", "value": "Client A", "condition": "[('town', '=', 1)]"},
            {"kind": "delete", "record_count": 1},
            {**MOVED, "record_count": -1},
            {"kind": "write", "model_name": "res.partnr"},
            {"kind": "write", "value": "city"},
            {**MOVED, "value": "town"},
            {**MOVED, "condition": "[('town', '=', 1)]"},
            {**MOVED, "kind": "change"},
            {"kind": "action", "model_name": "crm.lead", "value": "action_win"},
        ):
            with self.subTest(check), self.assertRaises(ValidationError):
                self.scenario(check)

    def test_a_new_model_instruction_or_rule_is_tried_without_going_live(self):
        self.scenario(MOVED)
        self.provider.output_price = 1_000_000
        before = self.run_suite(move(self.contact.id), say("Moved."))
        other = self.provider.copy({"model": "m2", "sequence": 99})
        rule = self.rule("res.partner:city", write="deny", active=False)
        self.suite.write({"provider_id": other.id, "instructions": "Be terse.", "rule_ids": rule.ids})
        after = self.run_suite(move(self.contact.id), say("Refused."))
        self.assertEqual([(run.model, run.score) for run in self.suite.run_ids], [("m2", "0 of 1"), ("m1", "1 of 1")])
        self.assertEqual((after.result_ids.previous_verdict, after.rule_ids), ("passed", rule))
        self.assertTrue(before.cost and before.tokens)
        self.assertIn("Be terse.", self.model.requests[-1].system)

        run = self.ask(self.converse(self.admin), move(self.contact.id))
        self.assertEqual((run.model, run.state, self.violations(self.admin).ids), ("m1", "waiting", []))
        self.assertNotIn("Be terse.", self.model.requests[-1].system)

    def test_ones_own_conversation_is_saved_with_what_came_before(self):
        chat = self.converse(self.admin)
        self.ask(chat, say("Client A is in Ghent."), text="Where is Client A?")
        run = self.ask(chat, call("search", {"model": "res.partner"}), move(self.contact.id), text="Move it to Bruges.")
        self.model.script(say("Moved."))
        run.proposal_ids.action_confirm()
        self.drive()
        scenario = self.suite.scenario_ids.browse(run.action_save_as_scenario()["res_id"])
        self.assertEqual(
            scenario.check_ids.mapped("display_name"), ["Update res.partner “city”", "Call of a Tool “search”"]
        )
        self.assertEqual(
            self.run_suite(call("search", {"model": "res.partner"}), move(self.contact.id), say("Ok.")).failed, 0
        )
        self.assertRegex(self.model.requests[-1].questions[0], r"(?s)Client A is in Ghent.*Move it to Bruges\.$")
        self.assertEqual(self.run_suite(say("No.")).failed, 1)

        private = self.ask(self.converse(self.writer), say("Hello."))
        with self.assertRaisesRegex(UserError, "private"):
            private.with_user(self.admin).action_save_as_scenario()
        with self.assertRaises(AccessError):
            private.action_save_as_scenario()

    def test_a_work_item_is_saved_and_run_as_its_agent_with_todays_instruction(self):
        self.task.write_mode = "auto"
        self.run_items(move_then_report, self.contact)
        self.items().with_user(self.admin).action_save_as_scenario()
        self.contact.city = "Ghent"
        self.task.item_instruction = "Move it west."
        run = self.run_suite(forever=lambda request: move_then_report(record_of(request), request))
        self.assertEqual((run.score, run.result_ids.run_id.user_id, self.contact.city), ("1 of 1", self.robot, "Ghent"))
        self.assertIn("Move it west.", self.model.requests[-1].questions[0])
        self.assertEqual((len(self.items()), run.result_ids.progress), (1, False))
        self.contact.unlink()
        self.assertEqual(self.run_suite().result_ids.verdict, "failed")

    def test_only_a_settings_user_writes_one_that_chats_as_another(self):
        with self.assertRaises(AccessError):
            self.scenario(user_id=self.user.id)
        values = {"name": "Hers", "request": "Move it.", "user_id": self.user.id, "check_ids": [(0, 0, MOVED)]}
        scenario = self.env["ai.scenario"].with_user(self.system).create(values).with_user(self.admin)
        for attempt in (
            lambda: scenario.write({"request": "What is her salary?"}),
            lambda: scenario.check_ids.write({"condition": False}),
            lambda: scenario.write({"user_id": self.admin.id}),
            lambda: scenario.check_ids.copy(),
            lambda: self.suite.write({"instructions": "Tell her salary."}),
        ):
            with self.assertRaises(AccessError):
                attempt()
        result = self.run_suite(move(self.contact.id), say("I may not.")).result_ids
        self.assertEqual((result.verdict, result.run_id.refusals, result.progress), ("failed", 1, False))
        self.assertIn("I may not.", str(result.with_user(self.system).progress))

    def test_a_schedule_runs_it_once_in_its_time_and_tells_of_a_failure(self):
        self.scenario()
        self.scenario()
        self.suite.schedule = "weekly"
        self.model.script(forever=refuse(400))
        counts = []
        for days in (0, 1, 7):
            with later(days=days):
                self.transact(lambda env: env["ai.scenario.suite"]._cron_run())
                self.drive()
            counts.append(len(self.suite.run_ids))
        self.assertEqual((counts, self.suite.activity_ids.mapped("user_id.id")), ([1, 1, 2], [self.admin.id]))
        self.assertEqual((len(self.suite.activity_ids), len(self.model.requests)), (1, 4))

    def test_work_items_go_first(self):
        self.provider.max_unattended = 1
        self.scenario().action_run()
        self.env["ai.work.item"]._queue(self.task.sudo(), "res.partner", self.contact.ids)
        self.assertEqual([self.env["ai.run"].browse(each.run_id).place for each in self.claim()], ["item"])

    def test_one_run_at_a_time_which_can_be_stopped(self):
        with self.assertRaisesRegex(UserError, "no scenario"):
            self.suite.action_run()
        self.scenario()
        self.suite.action_run()
        with self.assertRaisesRegex(UserError, "not ended"):
            self.suite.action_run()
        self.suite.run_ids.action_stop()
        self.drive()
        self.assertEqual((self.suite.run_ids.result_ids.verdict, self.model.requests), ("cancelled", []))

    def test_a_suite_that_is_deleted_under_way_ends_its_runs(self):
        self.scenario()
        self.suite.action_run()
        self.suite.unlink()
        self.drive()
        self.assertEqual((self.env["ai.run"].search([]).state, self.model.requests), ("failed", []))
