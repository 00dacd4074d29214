"""Who may alter Odoo, and the plans for installing apps."""

from odoo.exceptions import AccessError, UserError
from odoo.tests import tagged

from ...gate.origin import Origin, Place
from ..support.agent_kit import AgentKit
from ..support.customize_kit import TIER, CustomizeCase, op
from ..support.model_server import Turn, say

CUSTOM_TOOLS = {"inspect_view", "change_view", "add_field", "add_model", "undo_customization", "install_modules"}


@tagged("post_install", "-at_install")
class TestWhoMayAlter(AgentKit, CustomizeCase):
    def offered(self, user, **origin):
        return {
            tool["name"] for tool in self.env["ai.gate"].with_user(user)._list_tools(Origin(**origin))
        } & CUSTOM_TOOLS

    def test_only_the_groups_and_only_with_a_person_there(self):
        self.assertEqual((self.offered(self.system), self.offered(self.user)), (CUSTOM_TOOLS, set()))
        self.assertEqual(self.offered(self.system, place=Place.MCP), set())
        self.assert_denied(self.call("add_field", self.user, **TIER), "capability")
        self.assert_denied(self.call("install_modules", self.admin, modules=["fleet"]), "capability")
        self.assert_denied(self.call("add_field", self.admin, **TIER), "access", "Settings rights")
        for code in ("customize", "setup"):
            self.capability(code).group_ids = False
            self.agent.capability_ids |= self.capability(code)
        self.assert_denied(self.call("find_modules", self.user, query="fleet"), "access", "Settings rights")
        self.run_task(say("Nothing."))
        self.assertFalse(CUSTOM_TOOLS & set(self.model.requests[0].tools))

    def test_rights_lost_before_the_confirmation_and_the_buttons(self):
        made = self.change(op("require", "website"))
        proposal = self.proposal(self.propose("add_field", **TIER))
        self.system.write({"groups_id": [(3, self.env.ref("base.group_system").id)]})
        proposal.action_confirm()
        self.assertEqual((proposal.state, proposal.code), ("failed", "access"))
        with self.assertRaisesRegex(UserError, "Settings rights"):
            made.action_undo()
        with self.assertRaises(AccessError):
            made.with_user(self.user).action_export()

    def test_two_changes_of_one_turn_build_on_each_other(self):
        showing = {"model": "res.partner", "type": "list", "operations": [op("add_column", "Loyalty tier")]}
        run = self.ask(self.converse(self.system), Turn(calls=(("add_field", TIER), ("change_view", showing))))
        self.assertEqual(run.proposal_ids.action_confirm()["tag"], "reload")
        self.assertEqual(run.proposal_ids.mapped("state"), ["applied"] * 2)
        self.assertTrue(self.view("list").xpath("//field[@name='x_loyalty_tier']"))


@tagged("post_install", "-at_install")
class TestSetupPlans(CustomizeCase):
    def test_modules_are_found_by_what_they_do(self):
        for query, name in (
            ("track stock", "stock"),
            ("take leave", "hr_holidays"),
            ("set up Projects", "project"),
            ("company cars", "fleet"),
            ("expenses", "hr_expense"),
        ):
            self.assertEqual(self.propose("find_modules", query=query)["result"]["modules"][0]["name"], name, query)

    def test_a_plan_lists_what_follows_and_changes_nothing(self):
        result = self.propose("preview_install", modules=["Fleet", "crm"])["result"]
        names = [module["name"] for module in result["modules"]]
        self.assertEqual((result["can_install"], names[0], result["installed_already"]), (True, "fleet", ["crm"]))
        self.assertIn("hr_fleet", names)
        self.assertEqual(self.propose("install_modules", modules=["fleet"])["status"], "pending")
        self.assertFalse(self.env["ir.module.module"].search([("state", "=", "to install")]))
        self.assert_denied(self.propose("install_modules", modules=["crm"]), "invalid_arguments", "already")

    def test_what_stands_in_the_way_is_named(self):
        self.assert_denied(self.propose("install_modules", modules=["helpdesk"]), "cannot_install", "Enterprise")
        self.assertIn("Python package", self.propose("preview_install", modules=["auth_ldap"])["result"]["problems"][0])
        self.env["ir.module.module"].search([("name", "=", "crm")]).state = "to remove"
        self.assert_denied(self.propose("install_modules", modules=["fleet"]), "cannot_install", "removed: crm")
