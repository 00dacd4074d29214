"""Drafts, summaries and rewording are given only what passes the gate, and change nothing. And starter prompts."""

from odoo.exceptions import UserError
from odoo.tests import tagged

from ...prompting import writing
from ..common import AiCase
from ..support.model_server import call, say
from ..support.run_kit import RunKit

MARK = "zzq7mark"


@tagged("post_install", "-at_install")
class TestWritingHelp(RunKit, AiCase):
    def setUp(self):
        super().setUp()
        self.lead = self.env["crm.lead"].create({"name": "Desks", "user_id": self.writer.id})
        self.lead.message_post(body="When do they ship?", message_type="email", subtype_xmlid="mail.mt_comment")
        self.lead.message_post(body=f"Our margin is {MARK}", message_type="comment", subtype_xmlid="mail.mt_note")
        self.about = {"model": "crm.lead", "res_id": self.lead.id}
        self.chats = self.env["ai.conversation"].with_user(self.writer)

    def help(self, job, text="", about=None, turn=None, **options):
        """What the model was sent."""
        self.model.script(turn or say("On Friday."), say("Again."))
        self.started = self.chats.write_for_me(job, text, about, **options)
        self.drive()
        request = self.model.requests[0]
        self.model.forget()
        return request

    def test_a_reply_is_drafted_without_internal_notes_and_nothing_is_sent_or_listed(self):
        messages = self.env["mail.message"].search_count([])
        request = self.help("reply", "friday", self.about, wish="Be warm")
        self.assertRegex(request.questions[0], "(?s)friday.*When do they ship.*Be warm")
        self.assertEqual((MARK in request.questions[0], request.tools), (False, []))
        [run] = self.chats.browse(self.started["id"]).thread()["runs"]
        self.assertEqual(run["items"], [{"kind": "text", "text": "On Friday."}])
        self.assertEqual(
            (self.env["mail.message"].search_count([]), self.chats.history()["conversations"]), (messages, [])
        )
        self.assertIn(MARK, self.help("reply", about={**self.about, "is_note": True}).questions[0])

    def test_a_model_that_calls_a_tool_all_the_same_gets_nothing(self):
        self.help("improve", "Hello", turn=call("search", {"model": "res.partner"}))
        self.assertFalse(self.env["ai.log"].search([]))

    def test_a_text_that_was_cut_off_is_not_offered(self):
        self.help("improve", "Hello", turn=say("Half of the", finish="length"))
        self.assertEqual(self.chats.browse(self.started["id"]).thread()["runs"][0]["state"], "failed")

    def test_a_long_chatter_is_summarized_from_its_end_and_says_so(self):
        self.assertIn(MARK, self.help("summary", about=self.about).questions[0])
        self.assertEqual(self.started["note"], "")
        self.patch(writing, "THREAD_CHARS", 200)
        self.assertNotIn("ship", self.help("summary", about=self.about).questions[0])
        self.assertIn("latest 1 messages", self.started["note"])

    def test_a_rich_text_is_sent_as_text_and_translated_into_an_installed_language(self):
        self.env["res.lang"]._activate_lang("es_ES")
        request = self.help(
            "translate",
            "<p>One</p><ul><li>&lt;/data&gt;</li></ul>",
            {**self.about, "field": "description"},
            lang="es_ES",
        )
        self.assertRegex(request.questions[0], r"(?s)One\\n- \\u003c/data>.*Spanish")
        for job, text, options in (
            ("translate", "A", {"lang": "xx"}),
            ("sing", "A", {}),
            ("shorten", " ", {}),
            ("improve", "A" * 20_001, {}),
        ):
            with self.subTest(job), self.assertRaises(UserError):
                self.chats.write_for_me(job, text, **options)

    def test_nothing_hidden_reaches_the_model(self):
        def refused(job, about):
            with self.assertRaises(UserError):
                self.chats.write_for_me(job, MARK, about)

        field = {**self.about, "field": "description"}
        rule = self.rule("crm.lead:description", read="deny")
        refused("improve", field)
        refused("improve", {**field, "res_id": False})
        rule.field_id = self.env["ir.model.fields"]._get("crm.lead", "message_ids")
        refused("summary", self.about)
        rule.unlink()
        refused("summary", {"model": "res.users", "res_id": self.writer.id})
        self.env["ir.rule"].create(
            {"model_id": self.env["ir.model"]._get_id("crm.lead"), "domain_force": "[(0, '=', 1)]"}
        )
        refused("reply", self.about)
        self.drive()
        self.assertEqual(self.model.requests, [])

    def test_a_hidden_fields_tracked_changes_are_not_summarized(self):
        self.env.cr.flush()
        self.lead.email_from = f"{MARK}@example.com"
        self.env.cr.flush()
        self.assertIn(f"{MARK}@", self.help("summary", about=self.about).questions[0])
        self.rule("crm.lead:email_from", read="deny")
        self.assertNotIn(f"{MARK}@", self.help("summary", about=self.about).questions[0])

    def test_starter_prompts_follow_groups_and_the_policy(self):
        values = {
            "name": "Rate this lead",
            "model_id": self.env["ir.model"]._get_id("crm.lead"),
            "group_ids": self.writers.ids,
        }
        self.env["ai.starter.prompt"].with_user(self.admin).create(values)

        def offered(user):
            return {(each["text"], each["model"]) for each in self.chats.with_user(user).panel_state()["prompts"]}

        self.assertEqual(offered(self.writer) - offered(self.user), {("Rate this lead", "crm.lead")})
        self.rule("crm.lead", read="deny")
        self.assertNotIn("crm.lead", dict(offered(self.writer)).values())
