"""A running pilot takes in an app that is installed after it started."""

from .harness import LiveCase


class TestLaterApp(LiveCase):
    def test_its_rules_appear_with_the_app(self):
        admin = self.admin
        line = {"name": "Tags of campaigns", "model_name": "utm.tag", "perm_create": True}
        admin.call("ai.role", "write", [self.odoo.ref("ai_gate.role_contacts")], {"rule_ids": [(0, 0, line)]})

        def rules():
            creating = [("model_name", "=", "utm.tag"), ("perm_create", "=", "allow")]
            return admin.call("ai.policy.rule", "search_read", creating, ["group_id"])

        self.assertEqual(rules(), [])
        admin.call("ir.module.module", "button_immediate_install", [self.odoo.ref("base.module_utm")])
        self.assertEqual([rule["group_id"][1] for rule in rules()], ["AI Pilot: Sales Desk"])
