"""What was made with a release opens whole, and goes on working, after an upgrade to the work tree.

To add a case, write a test with `@across_upgrade()` and one `yield`, which stands for the upgrade. Use RPC, routes
and SQL only, and leave no run queued or running at the `yield`. What the case stores is then also compared by
`test_all_that_people_could_read_is_the_same`. To add a release, add a row to `releases.py`.
"""

import ast
from copy import deepcopy
from itertools import product

from support.model_server import Turn, call, say

from .harness import HOST, SOURCE
from .releases import RELEASES, for_each_release
from .upgrade import interface
from .upgrade.case import UpgradeCase, across_upgrade
from .upgrade.company import INSTRUCTIONS, KEY
from .upgrade.snapshot import losses

VERSION = ast.literal_eval((SOURCE / "__manifest__.py").read_text())["version"]
#: What each must have read some of, or the comparison would say nothing about it.
READ = {
    "clerk": {"thread", "ai.run", "ai.run.entry", "ai.pending.write", "ai.memory", "ai.log", "ai.violation"},
    "supervisor": {"ai.task", "ai.work.item", "ai.run", "ai.run.entry", "ai.pending.write"},
    "manager": {"ai.capability", "ai.policy.rule", "ai.allowed.action", "ai.agent", "ai.usage", "ai.violation"},
    "technician": {"ai.provider", "ai.customization", "ai.pending.write"},
}
#: For Odoo's shell, on the release only.
ALL_TOOLS = """
def main(env):
    return [tool.name for tool in env["ai.gate"]._get_tools()]
"""


def on_host(version):
    return version.replace("17.0.", f"{HOST.series}.0.", 1)


class TestUpgrade(UpgradeCase):
    # -- the database as a whole

    def test_the_upgrade_logs_no_warning(self):
        self.assertIn("Loading module ai_gate", " ".join(entry.message for entry in self.upgrade_log))
        self.assert_no_warning(self.upgrade_log)

    def test_the_version_goes_from_the_releases_to_the_manifests(self):
        self.assertEqual(self.interface_before["version"], on_host(self.release.version))
        self.assertEqual(self.interface_after["version"], on_host(VERSION))

    def test_all_that_people_could_read_is_the_same(self):
        for login, expected in READ.items():
            self.assertLessEqual(expected, {name for name, found in self.read_before[login].items() if found}, login)
        after, assistant = deepcopy(self.read_after), self.odoo.ref("ai_gate.agent_assistant")
        new = [self.odoo.ref(f"ai_gate.capability_{code}") for code in ("export", "email")]
        # The shipped assistant keeps every capability. The new ones are off.
        self.assertEqual([after["manager"]["ai.capability"][id_]["enabled"] for id_ in new], [False, False])
        for login, id_ in product(READ, new):
            after[login]["ai.agent"][assistant]["capability_ids"].remove(id_)
        self.assertEqual(losses(self.read_before, after), [])

    def test_models_fields_xml_ids_and_routes_are_all_there(self):
        for part, known in (("models", "ai.gate"), ("xml_ids", "group_ai_user"), ("routes", "/ai_gate/mcp")):
            with self.subTest(part):
                self.assertIn(known, self.interface_before[part])
                self.assertEqual(losses(self.interface_before[part], self.interface_after[part]), [])
        self.assertIn("pending", self.interface_before["models"]["ai.pending.write"]["state"]["values"])

    def test_public_methods_take_the_same_arguments(self):
        before, after = self.interface_before["methods"], self.interface_after["methods"]
        self.assertIn("agent_id", before["ai.gate.call_tool"]["arguments"])
        self.assertEqual(interface.broken_calls(before, after), [])

    @across_upgrade()
    def test_tools_take_the_same_arguments(self):
        company = self.company
        task = company.task("Look around", instruction="Do nothing.")

        def offered():
            listed = {tool["name"]: tool["schema"] for tool in company.technician.call("ai.gate", "list_tools")}
            return {name: interface.tool(schema) for name, schema in {**company.tools_of_task(task), **listed}.items()}

        before = offered()
        self.assertCountEqual(before, self.odoo.instance.shell(ALL_TOOLS), "Each tool must be on offer somewhere here.")
        yield
        self.assertEqual(interface.broken_calls(before, offered()), [])

    # -- the policy

    @across_upgrade()
    def test_deny_rules_deny_and_record_a_violation(self):
        company = self.company
        _contact, target = company.contact("Discreet", comment="Pays late")
        rule = company.rule("res.partner", "comment", perm_read="deny")
        company.rule("res.partner", "website", perm_write="deny")

        def violations():
            return company.clerk.call("ai.violation", "search_count", [("tool", "=", "read"), ("code", "=", "policy")])

        refusal = company.tool("read", **target, fields=["comment"])
        self.assertEqual((refusal["status"], refusal["code"], violations()), ("refused", "policy", 1))
        yield
        self.assertEqual((company.tool("read", **target, fields=["comment"])["code"], violations()), ("policy", 2))
        self.assertEqual(company.tool("update_record", **target, values={"website": "a.example"})["code"], "policy")
        company.manager.call("ai.policy.rule", "write", [rule], {"active": False})
        self.assertIn(
            "Pays late", company.tool("read", **target, fields=["comment"])["result"]["records"][0]["comment"]
        )

    @across_upgrade()
    def test_a_rule_with_a_condition_allows_only_what_matches(self):
        company, model = self.company, "res.partner.category"
        matching, other = company.clerk.call(model, "create", [{"name": "Open tag"}, {"name": "Closed tag"}])
        company.rule(model, perm_write="allow", condition="[('name', 'like', 'Open')]")
        yield
        self.assertEqual(
            company.tool("update_record", model=model, ids=[other], values={"color": 99})["code"], "policy"
        )
        company.confirm(company.propose("update_record", model=model, ids=[matching], values={"color": 99}))
        self.assertEqual(company.clerk.value(model, matching, "color"), 99)

    @across_upgrade()
    def test_a_pilot_from_the_dialog_becomes_a_record_that_can_be_ended(self):
        company, technician, model = self.company, self.company.technician, "res.partner.industry"
        write = self.odoo.ref("ai_gate.capability_write")
        values = {"name": "Novice", "login": "novice", "password": "novice"}
        values["groups_id"] = [(6, 0, [self.odoo.ref("base.group_system"), self.odoo.ref("ai_gate.group_ai_user")])]
        technician.call("res.users", "create", values, context={"no_reset_password": True})
        novice = self.odoo.login("novice")
        values = {"group_name": "Early Birds", "user_ids": [novice.uid], "model_ids": [company.model_id(model)]}
        technician.call("ai.pilot.wizard", "action_start", [technician.call("ai.pilot.wizard", "create", values)])
        [group] = technician.value("ai.capability", write, "group_ids")
        # The dialog has limited Write to its group, and the other cases need it too.
        everyone = self.odoo.ref("ai_gate.group_ai_user")
        technician.call("ai.capability", "write", [write], {"group_ids": [(4, everyone)]})
        deny = company.rule(model, "full_name", group_id=group, perm_write="deny")
        yield
        [pilot] = technician.call("ai.pilot", "search_read", [], ["name", "state", "group_id", "user_ids", "role_ids"])
        self.assertEqual(
            (pilot["name"], pilot["state"], pilot["group_id"][0], pilot["user_ids"], pilot["role_ids"]),
            ("Early Birds", "running", group, [novice.uid], []),
        )
        company.confirm(company.propose("create_record", novice, model=model, values={"name": "Milling"}), novice)
        technician.call("ai.pilot", "action_end", [pilot["id"]])
        self.assertEqual(company.tool("create_record", novice, model=model, values={"name": "Rye"})["code"], "policy")
        self.assertEqual(technician.call("ai.policy.rule", "search", [("group_id", "=", group)]), [deny])
        self.assertEqual(technician.value("ai.capability", write, "group_ids"), [everyone])

    @across_upgrade()
    def test_reading_stays_open_and_the_roles_know_what_they_read(self):
        yield
        company, role = self.company, self.odoo.ref("ai_gate.role_crm")
        self.assertEqual(company.tool("search", company.clerk, model="res.partner.industry")["status"], "ok")
        self.assertIn("crm.stage", company.technician.value("ai.role", role, "read_model_names"))

    # -- proposals

    @across_upgrade()
    def test_a_waiting_update_confirms(self):
        company = self.company
        contact, target = company.contact("Moving")
        proposal = company.propose("update_record", **target, values={"city": "Liège", "country_id": "Belgium"})
        yield
        self.assertEqual(company.city(contact), "Ghent")
        company.confirm(proposal)
        self.assertEqual(company.city(contact), "Liège")
        self.assertEqual(company.clerk.value("res.partner", contact, "country_id")[1], "Belgium")

    @across_upgrade()
    def test_a_waiting_update_still_notices_a_changed_value(self):
        company = self.company
        contact, target = company.contact("Overtaken")
        proposal = company.propose("update_record", **target, values={"city": "Bruges"})
        yield
        company.clerk.call("res.partner", "write", [contact], {"city": "Namur"})
        company.clerk.call("ai.pending.write", "action_confirm", [proposal])
        state = company.clerk.value("ai.pending.write", proposal, "state")
        self.assertEqual((state, company.city(contact)), ("stale", "Namur"))
        company.confirm(company.clerk.call("ai.pending.write", "action_refresh", [proposal])["res_id"])
        self.assertEqual(company.city(contact), "Bruges")

    @across_upgrade()
    def test_a_waiting_create_with_lines_and_links_confirms(self):
        company, clerk = self.company, self.company.clerk
        tag = clerk.call("res.partner.category", "create", {"name": "Wholesale"})
        company.rule("res.partner", "child_ids", perm_write="allow")
        values = {"name": "Mill", "is_company": True, "category_id": [tag], "child_ids": [{"name": "Miller"}]}
        proposal = company.propose("create_record", model="res.partner", values=values)
        yield
        company.confirm(proposal)
        [mill] = clerk.call("res.partner", "search_read", [("name", "=", "Mill")], ["category_id", "child_ids"])
        self.assertEqual(mill["category_id"], [tag])
        self.assertEqual([clerk.value("res.partner", line, "name") for line in mill["child_ids"]], ["Miller"])

    @across_upgrade()
    def test_a_waiting_delete_confirms(self):
        company = self.company
        contact, target = company.contact("Leaving")
        proposal = company.propose("delete_record", **target)
        yield
        company.confirm(proposal)
        self.assertEqual(self.odoo.sql("SELECT id FROM res_partner WHERE id = %s", [contact]), [])

    @across_upgrade()
    def test_a_waiting_note_and_activity_confirm(self):
        company, clerk = self.company, self.company.clerk
        (noted, first), (planned, second) = company.contact("Noted"), company.contact("Planned")
        note = company.propose("post_note", **first, body="Prefers rye.")
        activity = company.propose("schedule_activity", **second, summary="Ring back", date="2040-01-02")
        yield
        company.confirm(note)
        company.confirm(activity)
        posted = [("model", "=", "res.partner"), ("res_id", "=", noted), ("body", "like", "Prefers rye.")]
        self.assertEqual(clerk.call("mail.message", "search_count", posted), 1)
        [row] = clerk.call("mail.activity", "read", clerk.value("res.partner", planned, "activity_ids"))
        self.assertEqual(
            (row["summary"], row["date_deadline"], row["user_id"][0]), ("Ring back", "2040-01-02", clerk.uid)
        )

    @across_upgrade()
    def test_a_waiting_allowed_action_confirms(self):
        company = self.company
        contact, target = company.contact("Founder", company_name="Founded Ltd")
        values = {"model_id": company.model_id("res.partner"), "method": "create_company"}
        company.manager.call("ai.allowed.action", "create", values)
        proposal = company.propose("call_action", **target, method="create_company")
        yield
        company.confirm(proposal)
        self.assertEqual(company.clerk.value("res.partner", contact, "parent_id")[1], "Founded Ltd")

    @across_upgrade()
    def test_a_waiting_outside_call_confirms(self):
        company = self.company
        company.confirm(company.propose("write_file", path="prices.txt", content="Rye: 3\n"))
        proposal = company.propose("write_file", path="prices.txt", content="Rye: 4\n")
        [file] = self.files.rglob("prices.txt")
        yield
        self.assertEqual(file.read_text(), "Rye: 3\n")
        company.confirm(proposal)
        self.assertEqual(file.read_text(), "Rye: 4\n")

    @across_upgrade()
    def test_applied_proposals_undo(self):
        company, clerk = self.company, self.company.clerk
        contact, target = company.contact("Returning")
        update = company.propose("update_record", **target, values={"city": "Bruges"})
        create = company.propose("create_record", model="res.partner", values={"name": "Mistake"})
        company.confirm(update)
        company.confirm(create)

        def effects():
            return company.city(contact), clerk.call("res.partner", "search_count", [("name", "=", "Mistake")])

        yield
        self.assertEqual(effects(), ("Bruges", 1))
        clerk.call("ai.pending.write", "action_undo", [update, create])
        self.assertEqual(effects(), ("Ghent", 0))

    # -- customizations

    def form(self, model):
        return self.company.clerk.call(model, "get_views", [[False, "form"]])["views"]["form"]["arch"]

    @across_upgrade()
    def test_a_waiting_customization_confirms(self):
        company, model = self.company, "res.partner.category"
        field = {"model": model, "label": "Shelf", "type": "char", "show_after": "name"}
        proposal = company.propose("add_field", company.technician, **field)
        yield
        company.confirm(proposal, company.technician)
        self.assertIn('name="x_shelf"', self.form(model))
        tag = company.clerk.call(model, "create", {"name": "Shelved", "x_shelf": "Top"})
        self.assertEqual(company.clerk.value(model, tag, "x_shelf"), "Top")

    @across_upgrade()
    def test_an_applied_customization_works_and_undoes(self):
        company, clerk, technician = self.company, self.company.clerk, self.company.technician
        field = {"model": "res.partner", "label": "Tier", "type": "selection", "options": ["Bronze", "Gold"]}
        proposal = company.propose("add_field", technician, **field, show_after="Tags")
        company.confirm(proposal, technician)
        contact, target = company.contact("Loyal", x_tier="gold")
        yield
        self.assertIn('name="x_tier"', self.form("res.partner"))
        self.assertEqual(clerk.value("res.partner", contact, "x_tier"), "gold")
        company.confirm(company.propose("update_record", **target, values={"x_tier": "Bronze"}))
        self.assertEqual(clerk.value("res.partner", contact, "x_tier"), "bronze")
        for made in technician.call("ai.customization", "search", [("proposal_id", "=", proposal)], order="id desc"):
            dialog = technician.call("ai.customization", "action_undo", [made])
            technician.call(dialog["res_model"], "action_confirm", [dialog["res_id"]])
        self.assertNotIn("x_tier", self.form("res.partner"))
        self.assertNotIn("x_tier", clerk.call("res.partner", "fields_get", attributes=["type"]))

    # -- runs

    @across_upgrade()
    def test_a_conversation_goes_on_with_its_history_persona_and_key(self):
        company, chat = self.company, self.company.chat()
        _contact, target = company.contact("Grüße 日本", city="Ypres")
        first = company.ask(chat, "Where are they?", call("read", {**target, "fields": ["city"]}), say("In **Ypres**."))
        second = company.ask(chat, "And the rest?", call("search", {"model": "no.such.model"}), say("I cannot tell."))
        self.assertEqual([run["items"][0]["status"] for run in (first, second)], ["ok", "error"])
        yield
        run = company.ask(chat, "Thanks", say("Gladly."))
        self.assertEqual((run["state"], run["items"][-1]["text"]), ("done", "Gladly."))
        [request] = company.model.requests
        expected = [
            *(("user", "Where are they?"), ("call", "city"), ("result", "Ypres"), ("assistant", "In **Ypres**.")),
            *(("user", "And the rest?"), ("call", "no.such"), ("result", "no.such"), ("assistant", "I cannot tell.")),
            ("user", "Thanks"),
        ]
        for (kind, words), (sent_kind, sent, _id) in zip(expected, request.parts, strict=True):
            self.assertEqual(sent_kind, kind)
            self.assertIn(words, sent)
        self.assertIn(INSTRUCTIONS, request.system)
        self.assertEqual(request.headers["authorization"], f"Bearer {KEY}")

    @across_upgrade()
    def test_a_run_that_waits_on_a_proposal_goes_on_to_its_answer(self):
        company, chat = self.company, self.company.chat()
        contact, target = company.contact("Patient")
        run = company.ask(chat, "Move them", call("update_record", {**target, "values": {"city": "Leuven"}}))
        self.assertEqual(run["state"], "waiting")
        yield
        company.model.script(say("They are in Leuven."))
        company.confirm(run["items"][0]["card"]["id"])
        run = company.last_run(chat)
        self.assertEqual((run["state"], run["items"][0]["status"], company.city(contact)), ("done", "ok", "Leuven"))
        self.assertEqual(company.clerk.value("ai.run", run["id"], "answer"), "They are in Leuven.")

    @across_upgrade()
    def test_proposals_that_were_previewed_on_top_of_each_other_confirm(self):
        company, chat = self.company, self.company.chat()
        contact, target = company.contact("Restless")
        moves = tuple(("update_record", {**target, "values": {"city": city}}) for city in ("Mons", "Spa"))
        first, second = company.ask(chat, "Move them twice", Turn(calls=moves))["items"]
        yield
        company.model.script(say("They are in Spa."))
        company.confirm(first["card"]["id"])
        company.confirm(second["card"]["id"])
        self.assertEqual((company.last_run(chat)["state"], company.city(contact)), ("done", "Spa"))

    @across_upgrade()
    def test_a_run_that_waits_on_a_choice_goes_on_to_its_answer(self):
        company, chat = self.company, self.company.chat()
        run = company.ask(chat, "Bake", call("present_choices", {"question": "Which?", "choices": ["Rye", "Spelt"]}))
        self.assertEqual(run["state"], "waiting")
        yield
        company.model.script(say("Spelt it is."))
        company.clerk.call("ai.run", "choose", [run["id"]], run["items"][0]["id"], 1)
        step, answer = company.last_run(chat)["items"]
        self.assertEqual((step["outcome"]["result"]["chosen"], answer["text"]), ("Spelt", "Spelt it is."))

    @across_upgrade()
    def test_a_work_item_that_waits_for_its_supervisor_goes_on(self):
        company, supervisor = self.company, self.company.supervisor
        contact, target = company.contact("Queued")
        task = company.task("Tidy", instruction="Queue the contacts.", item_instruction="Correct the city.")

        def play(request):
            # The task's run and the item's may ask in either order.
            if "Correct the city." in request.questions[0]:
                return call("update_record", {**target, "values": {"city": "Gent"}})
            return say("Queued.") if request.results else call("queue_work_items", target)

        company.model.script(play, play, play)
        supervisor.call("ai.task", "action_run_now", [task])
        company.wait_for_agent()
        [item] = supervisor.call("ai.work.item", "search", [("task_id", "=", task), ("state", "=", "waiting")])
        [proposal] = supervisor.call("ai.pending.write", "search", [("task_id", "=", task)])
        yield
        company.model.script(say("Corrected."))
        company.confirm(proposal, supervisor)
        company.wait_for_agent()
        [row] = supervisor.call("ai.work.item", "read", [item], ["state", "answer"])
        self.assertEqual((row["state"], row["answer"], company.city(contact)), ("done", "Corrected.", "Gent"))

    @across_upgrade()
    def test_a_memory_is_recalled(self):
        company = self.company
        contact, _target = company.contact("Remembered")
        company.tool("memory_save", content="Delivers on Tuesdays", model="res.partner", id=contact)
        yield
        [memory] = company.tool("memory_search", query="Tuesdays")["result"]["memories"]
        self.assertEqual((memory["content"], memory["about"][0]["id"]), ("Delivers on Tuesdays", contact))

    @across_upgrade()
    def test_the_panel_still_suggests_what_to_ask(self):
        yield
        prompts = self.company.technician.call("ai.starter.prompt", "search_read", [], ["name"])
        self.assertIn("Summarize this list", [each["name"] for each in prompts])

    # -- other programs

    @across_upgrade()
    def test_an_mcp_key_opens_the_endpoint(self):
        company = self.company
        _contact, target = company.contact("Served", city="Ostend")
        company.technician.call("ir.config_parameter", "set_param", "ai_gate.mcp_server", "True")
        key = company.new_mcp_key()
        yield
        result = company.call_over_mcp(key, "read", **target, fields=["city"])
        self.assertFalse(result["isError"])
        self.assertIn("Ostend", result["content"][0]["text"])


load_tests = for_each_release(TestUpgrade, [each for each in RELEASES if HOST.series in each.series])
