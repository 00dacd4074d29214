"""Starting, changing, watching and ending a pilot."""

from odoo import Command
from odoo.exceptions import AccessError, UserError
from odoo.tests import new_test_user, tagged

from ... import compat
from ..support.pilot_kit import PilotCase


@tagged("post_install", "-at_install")
class TestPilotRecord(PilotCase):
    def configuration(self):
        self.env.invalidate_all()
        return {
            "capabilities": self.env["ai.capability"].search([]).read(["enabled", "group_ids", "set_aside_group_ids"]),
            "rules": self.env["ai.policy.rule"].search([]).ids,
            "actions": self.env["ai.allowed.action"].search([]).ids,
            "groups": {user.id: compat.group_ids(user) for user in self.env["res.users"].search([])},
        }

    def held(self, user):
        return self.env["ai.gate"].with_user(user)._call_context().held & {"write", "delete", "action"}

    def test_ending_takes_away_exactly_what_it_gave(self):
        newcomer = new_test_user(self.env, "newcomer")
        self.set_setting("write_mode", "auto")
        before = self.configuration()
        pilot = self.pilot("sales", "contacts", people=self.user | self.writer | newcomer)
        self.assertEqual((pilot.state, self.held(newcomer)), ("running", {"write", "delete", "action"}))
        self.assertEqual(self.update(self.order, self.user, note="At once")["status"], "ok")
        pilot.action_end()
        self.assertEqual((pilot.state, self.configuration()), ("ended", before))
        self.assert_denied(self.update(self.order, self.user, note="No"), "capability")
        self.assertEqual(self.update(self.customer, city="Bruges")["status"], "ok")
        self.assertTrue(self.env["ai.log"].search([("user_id", "=", self.user.id), ("status", "=", "ok")]).rule_ids)
        pilot.action_start()
        self.assertEqual(self.update(self.order, self.user, note="Again")["status"], "ok")

    def test_a_waiting_proposal_fails_once_the_pilot_has_ended(self):
        pilot = self.pilot("contacts")
        proposal = self.proposal(self.update(self.customer, self.user, city="Bruges"))
        pilot.action_end()
        proposal.action_confirm()
        self.assertEqual((proposal.state, self.customer.city), ("failed", "Ghent"))

    def test_two_pilots_do_not_widen_each_other(self):
        other, before = self.person("other"), self.configuration()
        sales, leads = self.pilot("sales"), self.pilot("crm", people=other)
        self.assertNotEqual(sales.group_id, leads.group_id)
        self.assert_denied(self.update(self.lead, self.user, name="No"), "policy")
        self.assert_denied(self.update(self.order, other, note="No"), "policy")
        self.assert_denied(self.press(self.order, "action_confirm", other), "action_not_allowed")
        self.assertEqual((self.held(other), self.held(self.writer)), ({"write", "action"}, {"write"}))
        sales.action_end()
        self.confirm(self.press(self.lead, "action_set_won", other))
        leads.action_end()
        self.assertEqual(self.configuration(), before)

    def test_someone_in_two_pilots_has_the_assistant_until_both_have_ended(self):
        newcomer = new_test_user(self.env, "newcomer")
        for pilot in (self.pilot("crm", people=newcomer), self.pilot("sales", people=newcomer)):
            self.assertTrue(newcomer.has_group("ai_gate.group_ai_user"))
            pilot.action_end()
        self.assertFalse(newcomer.has_group("ai_gate.group_ai_user"))

    def test_nobody_else_gains_or_loses_a_capability(self):
        self.capability("write").enabled = False
        self.capability("action").enabled = True
        before = self.configuration()
        pilot = self.pilot("sales")
        self.assertEqual((self.held(self.user), self.held(self.writer)), ({"write", "delete", "action"}, {"action"}))
        pilot.action_end()
        self.assertEqual(self.configuration(), before)

    def test_people_and_roles_change_while_it_runs(self):
        other, pilot = self.person("other"), self.pilot("sales")
        pilot.write({"user_ids": [Command.set(other.ids)], "role_ids": [Command.set(self.roles("projects").ids)]})
        self.assertEqual((self.held(self.user), self.held(other)), (set(), {"write"}))
        self.assert_denied(self.update(self.order, other, note="No"), "policy")
        self.proposal(self.create("project.task", other, name="Yes"))

    def test_what_an_administrator_narrowed_stays_narrow(self):
        pilot = self.pilot("sales", "contacts")
        rules = pilot.grant_ids.rule_id.filtered(lambda rule: not rule.field_id and rule.perm_write == "allow")
        rules.filtered(lambda rule: rule.model_name == "res.partner").condition = "[('city', '=', 'Spa')]"
        rules.filtered(lambda rule: rule.model_name == "sale.order").unlink()
        self.capability("delete").enabled = False
        pilot.role_ids |= self.roles("invoicing")
        self.assert_denied(self.update(self.customer, self.user, zip="1"), "policy", "Spa")
        self.assert_denied(self.update(self.order, self.user, note="No"), "policy")
        self.assertNotIn("delete", self.held(self.user))
        self.assertIn("Delete has been switched off", pilot.warning)

    def test_it_follows_a_change_to_its_role(self):
        self.pilot("contacts")
        role = self.roles("contacts").with_user(self.admin)
        role.rule_ids = [Command.create({"name": "Leads", "model_name": "crm.lead", "perm_write": True})]
        self.proposal(self.update(self.lead, self.user, name="Yes"))
        role.rule_ids[-1].active = False
        self.assert_denied(self.update(self.lead, self.user, name="No"), "policy")
        with self.assertRaisesRegex(UserError, "Switch it off"):
            role.rule_ids[0].unlink()
        role.active = False
        self.assertEqual(self.held(self.user), set())

    def test_a_role_takes_in_an_app_once_odoo_has_loaded_it(self):
        line = {"name": "Boats", "model_name": "harbour.boat", "perm_write": True}
        role = self.env["ai.role"].create({"code": "harbour", "rule_ids": [Command.create(line)]})
        pilot = self.pilot("harbour")
        self.assertEqual((pilot.grant_ids.ids, self.held(self.user)), ([], set()))
        self.patch(self.registry, "ready", False)
        role.rule_ids.model_name = "crm.lead"
        self.assertFalse(pilot.grant_ids)
        self.env["ai.pilot"]._register_hook()
        given = {(rule.model_name, rule.perm_read, rule.perm_write) for rule in pilot.grant_ids.rule_id}
        self.assertEqual(given, {("crm.lead", "inherit", "allow"), ("crm.lead", "allow", "inherit")})
        self.assertEqual(self.held(self.user), {"write"})

    def test_a_line_that_the_policy_rejects_is_left_out_and_named(self):
        line = {"name": "Odd leads", "model_name": "crm.lead", "perm_write": True, "condition": "[('odd', '=', 1)]"}
        self.env["ai.role"].create({"code": "odd", "rule_ids": [Command.create(line)]})
        self.assertIn("Left out: Odd leads", self.pilot("odd").warning)
        self.assert_denied(self.update(self.lead, self.user, name="No"), "policy")

    def test_what_is_refused(self):
        portal = new_test_user(self.env, "visitor", "base.group_portal")
        for codes, people in (((), self.user), (("crm",), portal)):
            with self.assertRaises(UserError):
                self.pilot(*codes, people=people)
        pilot, settings = self.pilot("crm"), self.env.ref("base.group_system")
        with self.assertRaisesRegex(UserError, "End the pilot"):
            pilot.unlink()
        limited = pilot.with_user(self.admin)
        for attempt in (
            limited.action_end,
            limited.copy().action_start,
            lambda: limited.write({"user_ids": [Command.link(self.admin.id)]}),
            lambda: pilot.write({"group_id": settings.id}),
            lambda: pilot.with_user(self.user).read(["name"]),
        ):
            with self.assertRaises(AccessError):
                attempt()
        forged = limited.with_context(default_group_id=settings.id).create({"name": "Mine", "state": "running"})
        self.assertRecordValues(forged, [{"state": "draft", "group_id": False}])

    def test_deleting_an_ended_pilot_deletes_its_group(self):
        pilot = self.pilot("crm")
        group = pilot.group_id
        pilot.action_end()
        pilot.unlink()
        self.assertFalse(group.exists())

    def test_it_counts_what_its_people_do(self):
        pilot = self.pilot("contacts").with_user(self.admin)
        # The transaction's time, which dates a proposal, is older than the pilot.
        pilot.sudo().started_at = self.env.cr.now().replace(microsecond=0)
        for user in (self.user, self.writer):
            self.update(self.customer, user, city="Bruges")
            self.update(self.lead, user, name="No")
        self.assertRecordValues(pilot, [{"proposal_count": 1, "refusal_count": 1, "missing_rule_count": 1}])
        for action in (pilot.action_view_proposals(), pilot.action_view_refusals(), pilot.action_view_report()):
            self.assertEqual(pilot.env[action["res_model"]].search(action["domain"]).user_id, self.user)
        for action in (pilot.action_view_missing_rules(), pilot.action_view_rules(), pilot.action_view_actions()):
            self.assertEqual(pilot.env[action["res_model"]].search(action["domain"]).group_id, pilot.group_id)

    def test_the_dialog_makes_a_pilot_too_and_leaves_the_write_mode(self):
        self.set_setting("write_mode", "auto")
        other, before = self.person("other"), self.configuration()
        for user in (self.user, other):
            values = {"user_ids": user.ids, "quotations": True}
            self.env["ai.pilot.wizard"].with_user(self.system).create(values).action_start()
        pilot = self.env["ai.pilot"].with_user(self.system).search([])
        self.assertRecordValues(pilot, [{"name": "AI Writers", "user_ids": (self.user | other).ids, "role_ids": []}])
        self.order.action_confirm()
        pilot.role_ids = self.roles("crm")
        pilot.role_ids = False
        self.assertEqual(self.note(self.order)["status"], "ok")
        pilot.action_end()
        self.assertEqual(self.configuration(), before)
