"""What Add Rule keeps: the pilot, its conditions, and an action's arguments."""

from odoo.tests import tagged

from ...api import Kind, Operation, Refused, Tool, schemas
from ...gate.verdict import Missing
from ..support.pilot_kit import PilotCase


@tagged("post_install", "-at_install")
class TestMissingRules(PilotCase):
    def missing(self):
        self.env.invalidate_all()
        return self.env["ai.missing.rule"].with_user(self.admin).search([])

    def test_a_finished_delivery_stays_closed(self):
        self.grant(self.user, "stock.group_stock_user")
        pilot = self.pilot("sales")
        self.order.action_confirm()
        delivery = self.order.picking_ids
        refusal = self.update(delivery, self.user, note="Fragile")
        self.assert_denied(refusal, "policy", "perm_write = allow on stock.picking (Write: Allow)")
        self.assertEqual(self.missing().condition, "[('state', 'not in', ['done', 'cancel'])]")
        self.missing().action_add()
        self.assertFalse(self.missing())
        self.confirm(self.update(delivery, self.user, note="Fragile"))
        delivery.move_ids.quantity = 2
        delivery.button_validate()
        self.assert_denied(self.update(delivery, self.user, note="Late"), "policy", "match")
        self.confirm(self.note(delivery))
        pilot.action_end()
        self.assertFalse(self.env["ai.policy.rule"].search([("group_id", "=", pilot.group_id.id)]))

    def test_the_rule_is_for_the_pilot_that_has_the_model_and_keeps_its_condition(self):
        self.capability("delete").enabled = True
        self.pilot("contacts")
        sales = self.pilot("sales")
        self.call("delete_record", self.user, model="sale.order", ids=self.order.ids)
        before = self.env["ai.policy.rule"].search([])
        self.missing().action_add()
        expected = {"group_id": sales.group_id.id, "perm_delete": "allow", "perm_write": "inherit"}
        self.assertRecordValues(
            self.env["ai.policy.rule"].search([]) - before,
            [{**expected, "condition": "[('state', 'in', ['draft', 'sent'])]"}],
        )

    def test_a_rule_outside_a_pilot_keeps_each_condition_of_its_group(self):
        conditions = ["[('name', '=', 'Nibs')]", "[('user_id', '=', uid)]"]
        for condition in conditions:
            self.rule("crm.lead", write="allow", group_id=self.writers.id, condition=condition)
        self.update(self.lead, email_from="new@example.com")
        self.missing().action_add()
        added = self.env["ai.policy.rule"].search([("field_id.name", "=", "email_from")])
        self.assertEqual(added.mapped("condition"), conditions)

    def test_an_action_keeps_the_condition_that_a_role_has_for_it(self):
        self.pilot("crm")
        self.press(self.order, "action_confirm")
        self.missing().action_add()
        self.confirm(self.press(self.order, "action_confirm"))
        self.assert_denied(self.press(self.order, "action_confirm"), "action_not_allowed", "match")

    def test_an_action_keeps_its_arguments(self):
        def refuse(_access, _arguments):
            keywords = ("lost_reason_id", "context", "no name")
            missing = Missing("crm.lead", Operation.ACTION, "action_set_lost", keywords=keywords)
            raise Refused("action_not_allowed", "No.", missing=[missing])

        self.allow_action("crm.lead", "action_set_lost")
        self.add_tool(Tool("lose", "Lose a lead.", schemas.arguments({}), ("write",), refuse, kind=Kind.WRITE))
        self.assert_denied(self.call("lose"), "action_not_allowed")
        self.assertEqual(self.missing().kwarg_names, "lost_reason_id")
        self.missing().action_add()
        self.assertFalse(self.missing())
        reason = self.env["crm.lost.reason"].create({"name": "Too slow"})
        self.confirm(self.press(self.lead, "action_set_lost", self.writer, lost_reason_id=reason.id))
        self.assertEqual(self.lead.lost_reason_id, reason)
