"""Every screen under the AI menu opens in a real browser."""

from odoo.tests import new_test_user, tagged

from ..support.action_tool_kit import ActionToolKit
from ..support.agent_kit import move
from ..support.filling_kit import FillingKit
from ..support.model_server import call, say
from ..support.oauth_client import CALLBACK
from ..support.tour_kit import TourCase

FOR_USERS = ["Proposals", "Memories", *(f"Monitoring / {name}" for name in ("Runs", "Usage", "Log", "Violations"))]
SUPERVISING = ("Overview", "Agents", "Tasks", "Work Items", "Inbox", "Questions and Waits", "Track Record", "Grants")
FOR_SUPERVISORS = [*FOR_USERS, *(f"Agents / {name}" for name in SUPERVISING)]
FOR_ADMINISTRATORS = [
    *FOR_SUPERVISORS,
    "Agents / Filled Fields",
    *(f"Monitoring / {name}" for name in ("Bans", "Pilots", "Missing Rules", "Pilot Report", "Scenarios")),
    *(
        f"Configuration / {name}"
        for name in ("Knowledge", "Providers", "Search Engines", "MCP Servers", "Action Tools", "Customizations")
    ),
    *(
        f"Configuration / Behaviour / {name}"
        for name in (
            "Capabilities",
            "Tools",
            "Skills",
            "Starter Prompts",
            "Roles",
            "Access Policy",
            "Allowed Actions",
            "Try a Call",
        )
    ),
]
FOR_SETTINGS_USERS = [
    *FOR_ADMINISTRATORS,
    "Configuration / Settings",
    "Configuration / Start a Pilot",
    "Connect a Client",
    "Monitoring / Connections",
]


class MenusCase(ActionToolKit, FillingKit, TourCase):
    def supervise(self, user):
        """An agent of the user's own, with a grant and a question."""
        robot = self.person("ai_second_robot")
        robot.write({"groups_id": [(4, self.writers.id)]})
        self.boss = user
        agent = self.new_agent(robot, supervisor_id=user.id)
        self.task = self.task.with_user(user).copy({"agent_id": agent.id})
        self.granted(move(self.contacts[0].id))
        self.attempt(call("ask_supervisor", {"question": "Which city?"}))
        self.env["ai.scenario.suite"].create({"name": "Moving"})
        self.env["ai.knowledge.source"].create({"name": "Handbook", "kind": "files"})
        self.filled("res.partner:website")

    def visits(self, user, expected):
        self.allow_action("res.partner", "create_company", condition="[('city', '!=', False)]")
        roles = self.env.ref("ai_gate.role_projects")
        self.env["ai.pilot"].create({"name": "Tasks", "user_ids": self.user.ids, "role_ids": roles.ids}).action_start()
        self.env["ai.ban"].create({"user_id": self.user.id})
        calls = (
            call("update_record", {"model": "res.partner", "ids": self.bakery.ids, "values": {"city": "Bruges"}}),
            call("create_record", {"model": "crm.lead", "values": {"name": "Lead"}}),
        )
        self.ask(self.converse(self.writer), call("delete_record", {}), *calls[::-1])
        self.env["ai.memory"].create({"user_id": user.id, "content": "Likes tea"})
        self.run_items(lambda _id, _request: say("Seen."))
        self.bakery.with_user(self.writer).activity_schedule("mail.mail_activity_data_todo", user_id=self.robot.id)
        self.env["ai.search.engine"].create({"name": "Duck"})
        self.env["ai.mcp.server"].create({"name": "Unused", "base_url": self.model.url})
        self.action_tool(self.server_action("res.partner", code="result = 1"), "count", reason="text")
        self.env["ai.customization"].create({"name": "A field", "kind": "field", "model_name": "res.partner"})
        self.supervise(user)
        visited = []
        self.play("menus", user, cues=[lambda _env, path: visited.append(path)] * len(expected))
        self.assertCountEqual(visited, expected)


@tagged("post_install", "-at_install")
class TestTourMenus(MenusCase):
    def test_the_agents_menu_is_for_those_who_supervise(self):
        menu, menus = self.env.ref("ai_gate.menu_ai_task").id, self.env["ir.ui.menu"]
        self.assertNotIn(menu, menus.with_user(self.writer).load_menus(False))
        self.agent.supervisor_id = self.writer
        self.assertIn(menu, menus.with_user(self.writer).load_menus(False))

    def test_settings_rights_alone_show_only_what_they_open(self):
        menus = self.env["ir.ui.menu"].with_user(new_test_user(self.env, "technician", "base.group_system"))
        shown = [each for each in menus.load_menus(False).values() if each.get("xmlid", "").startswith("ai_gate.")]
        names = [each["name"] for each in shown if menus.browse(each["id"]).action and not each["children"]]
        self.assertCountEqual(
            names, ["Settings", "Providers", "Search Engines", "MCP Servers", "Action Tools", "Customizations"]
        )

    def test_a_supervisor(self):
        self.agent.supervisor_id = self.boss = self.writer
        self.task = self.task.with_user(self.writer)
        self.visits(self.writer, FOR_SUPERVISORS)

    def test_a_settings_user(self):
        self.set_setting("mcp_server", True)
        client = self.env["ai.mcp.client"]._register_client({"redirect_uris": [CALLBACK]}, "")
        self.env["ai.mcp.connection"].with_user(self.user)._agree(client, CALLBACK, self.capability("read"), "a", "b")
        self.visits(self.system, FOR_SETTINGS_USERS)

    def test_someone_without_ai(self):
        self.play("outsider", new_test_user(self.env, "outsider"))


@tagged("post_install", "-at_install")
class TestTourMenusOnAPhone(MenusCase):
    browser_size = "390x800"

    def test_an_ai_administrator(self):
        self.visits(self.admin, FOR_ADMINISTRATORS)
