"""The chat's RPC methods: what they refuse, and as whom a run executes."""

from odoo.exceptions import AccessError, UserError
from odoo.tests import new_test_user, tagged

from ...models import ai_conversation
from ..common import AiCase
from ..support.model_server import call, say
from ..support.run_kit import RunKit


@tagged("post_install", "-at_install")
class TestConversation(RunKit, AiCase):
    def setUp(self):
        super().setUp()
        self.chat = self.converse(self.user)

    def test_panel_state(self):
        self.provider.notice = "Small and slow."
        self.assertEqual(self.chat.panel_state()["conversations"], [])
        self.ask(self.chat, say("Hi"), text="  Who are\nour " + "best " * 30)
        self.ask(self.converse(self.writer), say("Hi"))
        state = self.chat.panel_state()
        self.assertEqual((state["ready"], state["problem"], state["notice"]), (True, None, "Small and slow."))
        self.assertEqual([each["id"] for each in state["conversations"]], self.chat.ids)
        self.assertRegex(state["conversations"][0]["name"], r"^Who are our (best ?){5,10}…$")

    def test_with_no_provider_it_says_how_to_add_one(self):
        self.provider.active = False
        for user, can_fix in ((self.user, False), (self.admin, False), (self.system, True)):
            problem = self.chat.with_user(user).panel_state()["problem"]
            self.assertEqual((problem["code"], problem["can_fix"]), ("no_provider", can_fix))
        with self.assertRaisesRegex(UserError, "Configuration ‣ Providers"):
            self.send(self.chat)

    def test_the_stop_switch_refuses_messages(self):
        self.env["ir.config_parameter"].set_param("ai_gate.stopped", "True")
        problem = self.chat.panel_state()["problem"]
        self.assertEqual(problem["code"], "stopped")
        with self.assertRaises(UserError) as caught:
            self.send(self.chat)
        self.assertEqual(str(caught.exception), problem["message"])

    def test_only_ai_users_chat(self):
        outsider = self.chat.with_user(new_test_user(self.env, "outsider"))
        for attempt in (outsider.panel_state, outsider.start, outsider.thread, lambda: outsider.send("Hi")):
            with self.assertRaises(AccessError):
                attempt()

    def test_bad_input(self):
        too_long = "x" * (ai_conversation.MAX_MESSAGE_LENGTH + 1)
        for attempt in (
            *(lambda text=text: self.chat.send(text) for text in ("", " \n", "\0", None, 7, ["Hi"], too_long)),
            *(
                lambda page=page: self.chat.send("Hi", page)
                for page in ("x", {"model": 1}, {"model": "m", "res_id": "1"})
            ),
            *(lambda token=token: self.chat.send("Hi", None, token) for token in (5, "\0", "t" * 101)),
            *(lambda agent=agent: self.chat.start(agent) for agent in ("1", True, [1], 2**40, 2**30)),
            lambda: self.chat.thread("1"),
            lambda: self.chat.browse().send("Hi"),
            lambda: self.chat.browse(2**30).thread(),
        ):
            with self.assertRaises(UserError):
                attempt()
        self.assertEqual(self.chat.thread()["runs"], [])
        self.assertEqual(self.send(self.chat, too_long[1:], page={"model": "no.such", "res_id": 1}).state, "queued")
        self.assertRegex(self.chat.name, "^x+…$")

    def test_a_repeated_token_starts_no_second_run(self):
        run = self.send(self.chat, token="t1")
        self.assertEqual(self.send(self.chat, token="t1"), run)
        with self.assertRaisesRegex(UserError, "still working"):
            self.send(self.chat, token="t2")
        self.assertEqual(len(self.chat.thread()["runs"]), 1)

    def test_limits(self):
        self.env["ir.config_parameter"].set_param("ai_gate.messages_per_minute", "2")
        other = self.converse(self.user)
        self.ask(self.chat, say("a"))
        self.ask(self.chat, say("b"))
        with self.assertRaisesRegex(UserError, "2 messages a minute"):
            self.send(other)
        self.assertEqual(self.ask(self.converse(self.writer), say("c")).state, "done")
        self.env.cr.execute("UPDATE ai_run SET create_date = create_date - interval '61 seconds'")
        self.assertEqual(self.ask(other, say("d")).state, "done")
        self.patch(ai_conversation, "MAX_MESSAGES", 2)
        with self.assertRaisesRegex(UserError, "limit of 2 messages"):
            self.send(self.chat)

    def test_a_run_has_the_senders_companies_and_time_zone(self):
        first, second = self.user.company_id, self.env["res.company"].create({"name": "Second"})
        self.env["res.partner"].create([{"name": f"Only in {c.id}.", "company_id": c.id} for c in first | second])
        in_second = self.chat.with_context(allowed_company_ids=second.ids, tz="Asia/Tokyo")
        with self.assertRaises(AccessError):
            self.send(in_second)
        self.user.sudo().company_ids |= second
        search = call("search", {"model": "res.partner", "domain": [["name", "like", "Only in"]], "fields": ["name"]})
        self.ask(in_second, search, say("One."))
        request = self.model.requests[-1]
        self.assertIn(f"Only in {second.id}.", request.results[0])
        self.assertNotIn(f"Only in {first.id}.", request.results[0])
        self.assertRegex(request.questions[0], "Asia/Tokyo.*Company: Second")

        run = self.send(in_second).with_env(self.env)
        self.user.sudo().company_ids = first
        self.drive()
        self.assertEqual((run.error_code, run.steps), ("access", 0))

    def test_an_unknown_language_or_time_zone_falls_back_to_the_users(self):
        self.user.sudo().tz = "Europe/Brussels"
        run = self.send(self.chat.with_context(lang="xx_XX", tz=["Mars"])).with_env(self.env)
        self.assertEqual((run.environment["lang"], run.environment["tz"]), (self.user.lang, "Europe/Brussels"))

    def test_the_user_is_notified_and_nobody_else(self):
        run = self.ask(self.chat, say("Hi"))
        self.env.cr.flush()
        channels = (
            self.env["bus.bus"].search([("message", "like", f'"ai_gate/run"%"run_id":{run.id}}}')]).mapped("channel")
        )
        self.assertEqual(set(channels), {f'["{self.env.cr.dbname}","res.partner",{self.user.partner_id.id}]'})
