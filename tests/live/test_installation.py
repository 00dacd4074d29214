"""The addon with `mail` alone, in both of Odoo's process models."""

from .harness import LiveCase
from .session import RpcError


class TestThreaded(LiveCase):
    def test_only_its_dependency_is_installed(self):
        domain = [("name", "in", ["ai_gate", "mail", "sale", "crm", "account"]), ("state", "=", "installed")]
        modules = self.admin.call("ir.module.module", "search_read", domain, ["name"], order="name")
        self.assertEqual([module["name"] for module in modules], ["ai_gate", "mail"])

    def test_only_the_pilot_is_offered_writing(self):
        def offered(session):
            return {tool["name"] for tool in session.call("ai.gate", "list_tools")}

        self.assertIn("search", offered(self.user))
        self.assertEqual(
            offered(self.pilot) - offered(self.user),
            {"create_record", "update_record", "post_note", "schedule_activity", "call_action"}
            | {"attach_file", "create_from_file", "import_records"},
        )

    def test_a_user_cannot_enable_a_capability(self):
        with self.assertRaises(RpcError) as caught:
            self.user.call("ai.capability", "write", [self.odoo.ref("ai_gate.capability_delete")], {"enabled": True})
        self.assertEqual(caught.exception.name, "odoo.exceptions.AccessError")

    def test_it_comes_back_after_a_crash_without_an_error(self):
        self.odoo.kill()
        self.odoo.start()
        self.assertEqual(self.user.call("ai.conversation", "panel_state")["problem"]["code"], "no_provider")
        self.assertEqual([str(entry) for entry in self.odoo.log() if entry.is_error], [])


class TestWorkers(TestThreaded):
    workers = 2
