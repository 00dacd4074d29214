"""The list of all tools, and why each is or is not on offer."""

from odoo.exceptions import AccessError
from odoo.tests import tagged

from ..common import AiCase
from ..outside.test_mcp_client import McpKit


@tagged("post_install", "-at_install")
class TestCatalogue(McpKit, AiCase):
    def lines(self, user, **values):
        catalogue = self.env["ai.tool.catalogue"].with_user(self.admin).create({"user_id": user.id, **values})
        return {line.name: line for line in catalogue.line_ids}

    def test_it_agrees_with_the_gate_and_says_why(self):
        self.configure(shell_allowed="")
        lines = self.lines(self.user)
        offered = [tool["name"] for tool in self.env["ai.gate"].with_user(self.user).list_tools()]
        in_runs = ("describe_tools", "use_tool")
        self.assertCountEqual([name for name, line in lines.items() if line.offered], [*offered, *in_runs])
        mcp = next(name for name in lines if name.startswith("mcp_"))
        for name, why in (
            ("delete_record", "switched off"),
            ("update_record", "other groups"),
            ("shell", "ai_gate_shell_allowed"),
            (mcp, "reviewed"),
        ):
            self.assertIn(why, lines[name].reason)
        self.assertIn("from here", self.lines(self.writer)["queue_work_items"].reason)
        self.assertIn("from here", self.lines(self.writer, place="mcp")["read_file"].reason)
        self.assertIn(
            "does not have it",
            self.lines(self.user, agent_id=self.env["ai.agent"].create({"name": "Mute"}).id)["search"].reason,
        )
        with self.assertRaises(AccessError):
            self.env["ai.tool.catalogue"].with_user(self.user).create({"user_id": self.writer.id})

    def test_each_outside_tool_is_listed_with_its_metadata(self):
        listed = {tool["name"]: tool for tool in self.env["ai.gate"].with_user(self.user).list_tools()}
        self.assertEqual(
            (listed["web_search"]["tags"], listed["web_search"]["category"]), (["web", "search"], "retrieval")
        )
        for name, capability, required in (
            ("web_search", "web", ["query"]),
            ("read_file", "files", ["path"]),
            ("write_file", "files", ["path", "content"]),
            ("list_directory", "files", None),
            ("shell", "shell", ["command"]),
        ):
            self.assertEqual(
                (listed[name]["capability"], listed[name]["schema"].get("required")), (capability, required)
            )

    def test_trying_a_call_goes_nowhere(self):
        for tool, arguments, status in (
            ("shell", '{"command": "mktemp -p ."}', "pending"),
            ("web_fetch", f'{{"url": "{self.site.url}/x"}}', "ok"),
        ):
            trial = (
                self.env["ai.call.trial"]
                .with_user(self.admin)
                .create({"user_id": self.writer.id, "tool": tool, "arguments": arguments})
            )
            trial.action_try()
            self.assertEqual(trial.status, status)
        self.assertEqual(({visit.path for visit in self.site.visits}, list(self.folder().iterdir())), ({"/mcp"}, []))
