"""A field is filled by one call to the model, through the gate, and never over what a person has typed."""

from odoo.exceptions import AccessError, UserError, ValidationError
from odoo.tests import tagged

from ...runner.loop import Loop
from ...runner.step import Step
from ..common import AiCase
from ..support.filling_kit import FillingKit, value
from ..support.model_server import Turn, call, say

MARK = "zzq7mark"


@tagged("post_install", "-at_install")
class TestFilledFields(FillingKit, AiCase):
    def setUp(self):
        super().setUp()
        self.lead = self.env["crm.lead"].create({"name": "Zq", "description": "Wants oak desks", "street": MARK})
        self.lead = self.lead.with_user(self.user)
        self.oak = self.env["crm.tag"].create({"name": "Zq Oak"})

    def schema(self):
        [tool] = self.model.requests[-1].body["tools"]
        return tool["function"]["parameters"]["properties"]

    def test_one_call_is_told_the_inputs_alone_and_the_values_that_it_may_give(self):
        self.filled("crm.lead:tag_ids", "description")
        item = self.press(self.lead, value(["Zq Oak"]))
        self.assertEqual((self.lead.tag_ids, item.outcome, len(self.model.requests)), (self.oak, "done", 1))
        self.assertIn("Wants oak desks", self.model.requests[0].questions[0])
        self.assertNotIn(MARK, str(self.model.requests))
        self.assertIn("Zq Oak", self.schema()["value"]["items"]["enum"])
        self.assertEqual(self.env["ai.log"].search([], order="id").mapped("tool"), ["read", "update_record"])

    def test_whatever_else_the_model_gives_changes_nothing(self):
        self.filled("crm.lead:tag_ids", "description")
        other = {"model": "crm.lead", "ids": self.lead.ids, "values": {"name": "Hijacked"}}
        tags = self.oak.search_count([])
        for turn, state in (
            (value(["Unheard of"]), "failed"),
            (value([{"name": "New"}]), "failed"),
            (value("Zq Oak"), "failed"),
            (call("set_value", "{broken"), "failed"),
            (call("update_record", other), "failed"),
            (say("I cannot tell."), "done"),
            (say(""), "done"),
            (value([]), "done"),
        ):
            self.assertEqual((self.press(self.lead, turn).state, len(self.model.requests)), (state, 1), turn)
        self.assertEqual((self.lead.tag_ids.ids, self.oak.search_count([])), ([], tags))
        self.press(
            self.lead, Turn(calls=(("set_value", {"value": ["Zq Oak"], "name": "Hijacked"}), ("update_record", other)))
        )
        self.assertEqual((self.lead.tag_ids, self.lead.name), (self.oak, "Zq"))

    def test_it_follows_its_inputs_until_a_person_has_set_it(self):
        self.filled("crm.lead:priority", "description", on_create=True, on_change=True)
        self.model.script(value("1"), value("2"))
        lead = self.lead.create({"name": "New"})
        self.drive()
        lead.phone = "1"
        self.drive()
        self.assertEqual(lead.priority, "1")
        lead.description = "Urgent"
        self.drive()
        self.assertEqual(lead.priority, "2")
        for typed in ("3", "0"):
            lead.write({"priority": typed, "description": typed})
            self.drive()
            self.assertEqual((lead.priority, len(self.model.requests)), (typed, 2))
        self.assertIn("A person has set", self.items()[-1].answer)

    def test_what_is_typed_while_the_model_thinks_or_the_supervisor_waits_stays(self):
        self.filled("crm.lead:function")
        item = self.press(self.lead, value("Buyer"), drive=False)
        [claim] = self.claim()
        loop = Loop(self.transact, claim, lambda _draft: None)
        loop._step(loop._ask(loop._step(Step.advance)))
        self.lead.function = "Owner"
        self.finish(claim)
        self.assertEqual((self.lead.function, item.state), ("Owner", "done"))

        self.lead.function, self.task.write_mode = False, "confirm"
        proposal = self.press(self.lead, value("Buyer")).run_id.proposal_ids
        self.lead.function = "Owner"
        proposal.action_confirm()
        self.drive()
        self.assertEqual(
            (self.lead.function, self.items()[-1].outcome, len(self.model.requests)), ("Owner", "stale", 1)
        )

    def test_an_edit_while_its_work_item_is_open_is_caught_up_with(self):
        self.filled("crm.lead:function", "description", on_change=True, write_mode="confirm")
        self.model.script(value("Old"), value("New"))
        self.lead.description = "Old"
        self.drive()
        self.lead.description = "x" * 3_000 + " the end"
        for _item in range(2):
            self.items()[-1].run_id.proposal_ids.action_confirm()
            self.drive()
        self.assertEqual((self.lead.function, len(self.items())), ("New", 2))
        self.assertIn("the end", self.model.requests[-1].questions[0])

    def test_only_what_the_form_offers_is_a_choice(self):
        project = self.env["project.project"].create(
            {"name": "Zq", "type_ids": [(0, 0, {"name": name}) for name in ("Do", "Did")]}
        )
        self.env["project.task.type"].create({"name": "Elsewhere"})
        task = self.env["project.task"].create({"name": "Zq", "project_id": project.id, "stage_id": False})
        self.filled("project.task:stage_id")
        self.press(task, value("Did"))
        self.assertEqual((self.schema()["value"]["enum"], task.stage_id.name), (["Did", "Do"], "Did"))

    def test_run_now_asks_once_about_each_record_without_a_value(self):
        self.lead.search([]).sudo().expected_revenue = 5
        self.lead.expected_revenue = 0
        self.filled("crm.lead:expected_revenue")
        for _round in range(2):
            self.run_task(forever=say("I cannot tell."))
        self.assertEqual((self.items().res_id, len(self.model.requests)), (self.lead.id, 1))

    def test_neither_a_save_nor_deleting_the_field_depends_on_its_action(self):
        task = self.filled("crm.lead:function", on_create=True)
        task.sudo().action_id.unlink()
        lead = self.lead.create({"name": "New"})
        self.assertEqual(self.items().res_id, lead.id)
        field = self.env["ir.model.fields"].create(
            {"model_id": self.contact_rule.model_id.id, "name": "x_zq", "ttype": "char"}
        )
        task = self.filled("res.partner:x_zq")
        field.unlink()
        self.assertFalse(task.exists())

    def test_a_corrected_value_is_the_persons(self):
        self.filled("crm.lead:function", write_mode="confirm")
        proposal = self.press(self.lead, value("Buyer")).run_id.proposal_ids
        proposal.browse(proposal.action_amend({"function": "Owner"})).action_confirm()
        self.drive()
        self.press(self.lead, value("Buyer"))
        self.assertEqual((self.lead.function, self.model.requests), ("Owner", []))

    def test_two_fields_that_are_filled_from_each_other_set_off_nothing(self):
        self.filled("crm.lead:function", "city description", on_change=True)
        self.filled("crm.lead:city", "function", on_change=True)
        self.model.script(forever=value("Filled"))
        self.lead.description = "Changed"
        self.drive()
        self.assertEqual((self.lead.function, self.lead.city, len(self.model.requests)), ("Filled", False, 1))

    def test_each_language_that_has_no_text_of_its_own(self):
        for code in ("es_ES", "pt_BR"):
            self.env["res.lang"]._activate_lang(code)
        self.grant(self.user | self.robot, "sales_team.group_sale_manager", "product.group_product_manager")
        self.filled("product.template:description_sale", in_each_language=True)
        new, typed = self.env["product.template"].create([{"name": "Zq"}, {"name": "Zq 2", "description_sale": "Mine"}])
        texts = {"pt_BR": "Botas de couro", "es_ES": "Botas de cuero", "en_US": "Leather boots"}
        self.assertEqual(self.press(new, call("set_value", {"es_ES": "Botas"})).state, "failed")
        for product, expected, asked in ((new, texts, 3), (typed, {**texts, "en_US": "Mine"}, 2)):
            self.press(product, call("set_value", texts))
            self.assertEqual({lang: product.with_context(lang=lang).description_sale for lang in texts}, expected)
            self.assertEqual((len(self.schema()), len(self.model.requests)), (asked, 1))

    def test_what_the_policy_hides_or_closes_is_neither_sent_nor_written(self):
        self.filled("crm.lead:function", "street")
        rule = self.rule("crm.lead:street", read="deny")
        self.assertEqual((self.press(self.lead, value(MARK)).state, self.model.requests), ("failed", []))
        rule.unlink()
        self.rule("crm.lead:function", write="deny")
        self.assertEqual((self.press(self.lead, value("Buyer")).state, self.lead.function), ("failed", False))

    def test_hidden_options_are_not_listed(self):
        self.env["res.partner"].create({"name": MARK})
        self.filled("crm.lead:partner_id")
        self.press(self.lead, say("No."))
        self.assertIn(MARK, str(self.schema()))
        self.env["ir.rule"].create(
            {"model_id": self.contact_rule.model_id.id, "domain_force": f"[('name', '!=', '{MARK}')]"}
        )
        self.press(self.lead, say("No."))
        self.assertNotIn(MARK, str(self.schema()))

    def test_it_is_rehearsed_on_empty_records_and_can_be_granted(self):
        self.filled("crm.lead:function", write_mode="confirm", sample_size=2)
        self.model.script(forever=value("Buyer"))
        rehearsal = self.env["ai.rehearsal"].with_user(self.boss).browse(self.task.action_rehearse()["res_id"])
        self.drive()
        self.assertEqual(
            (len(self.model.requests), rehearsal.batch_size), (2, self.lead.search_count([("function", "=", False)]))
        )
        self.assertFalse(self.lead.search([("function", "=", "Buyer")]))
        self.assertIn("Buyer", rehearsal.result_ids[1].changes)

        self.press(self.lead, value("Buyer")).run_id.proposal_ids.action_confirm()
        self.drive()
        grant = (
            self.env["ai.grant"]
            .with_user(self.boss)
            .with_context(**self.track_record().action_grant()["context"])
            .create({})
        )
        other = self.lead.copy({"function": False})
        self.press(other, value("Owner"))
        self.assertEqual(other.function, "Owner")
        self.task.with_user(self.admin).reads_chatter = True
        self.assertEqual(grant.state, "suspended")

    def test_it_can_be_saved_as_a_scenario(self):
        self.filled("crm.lead:function")
        item = self.press(self.lead, value("Buyer")).with_user(self.admin)
        scenario = item.env["ai.scenario"].browse(item.action_save_as_scenario()["res_id"])
        self.lead.function = False
        self.model.script(value("Buyer"))
        scenario.action_run()
        self.drive()
        self.assertEqual((scenario.last_verdict, self.lead.function), ("passed", False))

    def test_only_who_may_edit_a_record_has_it_filled_and_only_administrators_set_it_up(self):
        self.filled("crm.lead:function")
        outsider = self.person("ai_outsider")
        outsider.write(
            {"groups_id": [(6, 0, (self.env.ref("base.group_user") | self.env.ref("ai_gate.group_ai_user")).ids)]}
        )
        with self.assertRaises(AccessError):
            self.press(self.lead, user=outsider)
        self.env["ai.ban"].create({"user_id": self.user.id})
        with self.assertRaises(UserError):
            self.press(self.lead)
        with self.assertRaises(AccessError):
            self.task.on_create = True
        self.assertEqual(self.task.read()[0]["field_id"][0], self.task.with_user(self.admin).copy().field_id.id)
        self.assertFalse(self.task.copy().field_id)
        for target, inputs in (("crm.lead:create_date", ""), ("crm.lead:city", "city"), ("res.users:signature", "")):
            with self.subTest(target), self.assertRaises(ValidationError):
                self.filled(target, inputs)
        action = self.task.sudo().action_id
        self.task.unlink()
        self.assertFalse(action.exists())
