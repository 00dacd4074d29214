"""Who an agent's user may be, and who may direct it."""

from odoo.exceptions import AccessError, UserError, ValidationError
from odoo.tests import HttpCase, new_test_user, tagged

from ..common import AiCase, AiSetup
from ..support.agent_kit import AgentKit, move
from ..support.model_server import say


@tagged("post_install", "-at_install")
class TestAgentAccounts(AgentKit, AiCase):
    def test_one_step_makes_the_user_and_names_the_supervisor(self):
        agent = self.env["ai.agent"].with_user(self.system).create({"name": "Sorter"})
        sales = self.env.ref("sales_team.group_sale_salesman")
        values = {"agent_id": agent.id, "supervisor_id": self.boss.id, "group_ids": sales.ids}
        agent.env["ai.agent.account"].create(values).action_create()
        user = agent.user_id
        self.assertEqual((user.name, agent.supervisor_id, user.notification_type), ("Sorter", self.boss, "inbox"))
        self.assertTrue(user.has_group("sales_team.group_sale_salesman"))
        self.assertFalse(user.has_group("sales_team.group_sale_manager") or user.has_group("stock.group_stock_user"))
        self.assertNotIn(agent, self.env["ai.agent"].with_user(self.user)._personas())
        self.assertEqual(self.run_task(say("Ready."), task=self.new_task(agent_id=agent.id)).answer, "Ready.")

    def test_these_users_are_never_an_agents(self):
        known, with_key = self.person("known"), self.person("with_key")
        known.with_user(known)._update_last_login()
        self.env.cr.execute("INSERT INTO res_users_apikeys (name, user_id) VALUES ('key', %s)", [with_key.id])
        users = {
            "superuser": self.env.ref("base.user_root"),
            "portal": new_test_user(self.env, "visitor", "base.group_portal"),
            "settings": self.person("settings", "base.group_system"),
            "access rights": self.person("rights", "base.group_erp_manager"),
            "ai administrator": self.admin,
            "has logged in": known,
            "has a key": with_key,
            "its supervisor": self.boss,
        }
        for name, user in users.items():
            with self.subTest(name), self.assertRaises(ValidationError):
                self.new_agent(user)

    def test_the_supervisor_is_a_person_who_uses_ai(self):
        for place, supervisor in enumerate([self.env["res.users"], self.robot, new_test_user(self.env, "plain")]):
            with self.subTest(supervisor.login), self.assertRaisesRegex(ValidationError, "supervisor"):
                self.new_agent(self.person(f"fresh_{place}"), supervisor_id=supervisor.id)
        with self.assertRaisesRegex(ValidationError, "supervisor"):
            self.agent.with_user(self.admin).supervisor_id = False

    def test_only_settings_users_link_or_unlink(self):
        fresh, agents = self.person("fresh"), self.env["ai.agent"].with_user(self.admin)
        persona, values = agents.create({"name": "Persona"}), {"name": "X", "supervisor_id": self.boss.id}
        attempts = (
            lambda: agents.create({**values, "user_id": fresh.id}),
            lambda: agents.with_context(default_user_id=fresh.id).create(values),
            lambda: persona.write({**values, "user_id": fresh.id}),
            lambda: agents.browse(self.agent.id).write({"user_id": False}),
            lambda: agents.browse(self.agent.id).unlink(),
            lambda: agents.env["ai.agent.account"].create({"agent_id": persona.id}),
        )
        for place, attempt in enumerate(attempts):
            with self.subTest(place), self.assertRaises(AccessError):
                attempt()
        agents.browse(self.agent.id).write({"user_id": self.robot.id, "instructions": "Be brief."})
        self.assertEqual(self.agent.instructions, "Be brief.")

    def test_deleting_an_agent_archives_its_user(self):
        self.task.unlink()
        self.agent.with_user(self.system).unlink()
        self.assertFalse(self.robot.active)

    def test_the_account_is_checked_at_every_run_and_confirmation(self):
        waiting = self.run_task(move(self.contacts[0].id))
        other = self.new_task()
        other.action_run_now()
        self.grant(self.robot, "base.group_system")
        self.drive()
        self.assertEqual((other.last_state, other.last_run_id.error_code), ("failed", "account"))
        self.assertEqual(len(self.model.requests), 1)
        waiting.proposal_ids.action_confirm()
        self.assertEqual((waiting.proposal_ids.state, self.contacts[0].city), ("failed", "Ghent"))
        with self.assertRaisesRegex(UserError, "no administrator"):
            other.action_run_now()

    def test_only_the_supervisor_or_an_administrator_directs(self):
        self.run_items(lambda _id, _request: None)
        task, items = self.task.with_user(self.writer), self.items().with_user(self.writer)
        own_agent = self.new_agent(self.person("second_robot"), supervisor_id=self.writer.id)
        own_task = task.create({"name": "Mine", "agent_id": own_agent.id, "instruction": "Go."})
        attempts = [
            *(getattr(task, f"action_{name}") for name in ("run_now", "stop", "pause", "resume", "retry_failed")),
            items.action_retry,
            items.action_cancel,
            task.unlink,
            lambda: task.write({"instruction": "Delete all."}),
            lambda: task.create({"name": "X", "agent_id": self.agent.id, "instruction": "Go."}),
            lambda: own_task.write({"agent_id": self.agent.id}),
            lambda: items.create({"task_id": task.id, "res_model": "res.partner", "res_id": 1}),
            lambda: self.task.last_run_id.with_user(self.writer).action_cancel(),
        ]
        for place, attempt in enumerate(attempts):
            with self.subTest(place), self.assertRaises(AccessError):
                self.env.invalidate_all()
                attempt()
        self.assertEqual(task.search([]), own_task)
        self.assertTrue(self.task.with_user(self.admin).action_run_now())

    def test_a_persona_has_no_tasks_and_its_supervisor_sees_no_chat(self):
        persona = self.env.ref("ai_gate.agent_assistant")
        persona.supervisor_id = self.boss
        with self.assertRaisesRegex(ValidationError, "own user"):
            self.new_task(agent_id=persona.id)
        self.ask(self.converse(self.writer), move(self.contacts[0].id))
        self.call("update_record", agent=self.agent, model="res.partner", ids=self.contacts.ids, values={"city": "X"})
        for model in ("ai.run", "ai.run.entry", "ai.pending.write", "ai.log", "ai.usage"):
            self.assertFalse(self.env[model].with_user(self.boss).search([]), model)


@tagged("post_install", "-at_install")
class TestAgentLogin(AgentKit, AiSetup, HttpCase):
    def test_nobody_logs_in_as_an_agent(self):
        for user, expected in ((self.boss, self.boss.id), (self.robot, False)):
            call = {"service": "common", "method": "login", "args": [self.env.cr.dbname, user.login, user.login]}
            self.assertEqual(self.make_jsonrpc_request("/jsonrpc", call), expected)
        self.assertTrue(self.boss._compute_session_token("session"))
        self.assertFalse(self.robot._compute_session_token("session"))
