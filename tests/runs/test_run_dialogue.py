"""Choices, the open page, managing conversations, and conversations that outgrow the model."""

import json

from odoo.exceptions import AccessError, UserError
from odoo.tests import tagged

from ..common import AiCase
from ..support.model_server import call, refuse, say
from ..support.run_kit import RunKit

CHOICES = call("present_choices", {"question": "Which?", "choices": ["Ghent", "Bruges"]})


@tagged("post_install", "-at_install")
class TestRunDialogue(RunKit, AiCase):
    def setUp(self):
        super().setUp()
        self.chat = self.converse(self.writer)

    def step(self):
        return self.chat.thread()["runs"][-1]["items"][0]

    def told(self, **page):
        self.model.script(say("Yes."))
        self.send(self.chat, page=page)
        self.drive()
        return self.model.requests[-1].questions[-1]

    def test_a_choice_continues_the_same_run(self):
        run = self.ask(self.chat, CHOICES)
        self.assertEqual((run.state, self.claim()), ("waiting", []))
        call_id = self.step()["id"]
        with self.assertRaises(AccessError):
            run.with_user(self.admin).choose(call_id, 0)
        for wrong in (2, -1, "Ghent", True):
            with self.assertRaises(UserError):
                run.choose(call_id, wrong)
        run.choose(call_id, 1)
        run.choose(call_id, 0)
        self.model.script(say("Bruges it is."))
        self.drive()
        self.assertEqual((run.answer, self.step()["outcome"]["result"]["chosen"]), ("Bruges it is.", "Bruges"))
        self.assertIn('"chosen":"Bruges"', self.model.requests[-1].results[0])

    def test_typing_instead_of_choosing(self):
        run = self.ask(self.chat, CHOICES)
        self.assertEqual(self.ask(self.chat, say("Antwerp then."), text="Neither").answer, "Antwerp then.")
        self.assertEqual(run.state, "cancelled")
        self.assertIn('"chosen":null', self.model.requests[-1].results[0])
        self.assertEqual(self.call("present_choices", question="Which?", choices=["A", "B"])["status"], "ok")

    def test_what_the_panel_draws_is_not_sent_to_the_model(self):
        self.ask(
            self.chat,
            call("search", {"model": "res.partner", "domain": [["parent_id", "ilike", "azure"]]}),
            say("Some."),
        )
        result = self.step()["outcome"]["result"]
        self.assertEqual(self.env["res.partner"].search_count(result["display"]["action"]["domain"]), result["total"])
        self.assertNotIn("act_window", self.model.requests[-1].results[0])

    def test_the_lists_filter_and_selection(self):
        ghent = self.env["res.partner"].create({"name": "Quill", "city": "Ghent"})
        domain = [["city", "=", "Ghent"], ["create_date", ">=", "2026-01-01 23:00:00"]]
        told = self.told(model="res.partner", domain=domain, ids=[ghent.id, 2**30])
        for words in ('["city","=","Ghent"]', "23:00:00Z", f"Selected ids: [{ghent.id}]", "may not see"):
            self.assertIn(words, told)
        self.rule("res.partner:city", read="deny")
        for page in ({"domain": domain}, {"domain": "junk", "ids": "x"}, {"domain": [[1]], "ids": [{}]}):
            told = self.told(model="res.partner", **page)
            self.assertIn("cannot be told", told)
            self.assertNotIn("Ghent", told)

    def test_asking_again_is_about_the_page_of_the_question(self):
        quill = self.env["res.partner"].create({"name": "Quill"})
        self.model.script(refuse(401), refuse(401), say("At last."))
        run = self.send(self.chat, "Who is this?", page={"model": "res.partner", "res_id": quill.id})
        self.drive()
        for token in ("first", "second"):
            again = run.browse(self.chat.retry(run.id, token))
            self.assertEqual(self.chat.retry(run.id, token), again.id)
            self.drive()
            self.assertRegex(self.model.requests[-1].questions[-1], rf"(?s)id {quill.id}, named .Quill.*Who is this\?$")
            run = again
        self.assertEqual((run.answer, len(self.model.requests)), ("At last.", 3))

    def test_only_a_message_of_the_same_conversation_is_asked_again(self):
        own, others = (self.ask(self.converse(user), say("Hi")) for user in (self.writer, self.user))
        for wrong in (own.id, others.id, None, "1", True, 2**40):
            with self.assertRaisesRegex(UserError, "no such message"):
                self.chat.retry(wrong)

    def test_rename_and_delete(self):
        partner = self.env["res.partner"].create({"name": "Quill"})
        run = self.ask(
            self.chat, call("update_record", {"model": "res.partner", "id": partner.id, "values": {"city": "X"}})
        )
        for attempt in (lambda chat: chat.rename("Mine"), lambda chat: chat.remove()):
            with self.assertRaises(AccessError):
                attempt(self.chat.with_user(self.system))
        for name in ("", " ", 7, "x" * 121):
            with self.assertRaises(UserError):
                self.chat.rename(name)
        self.chat.rename(" A\nname ")
        self.assertEqual(self.chat.name, "A name")
        self.chat.remove()
        self.assertEqual((self.chat.exists().ids, run.state, run.request), ([], "cancelled", False))
        self.assertEqual(self.env["ai.pending.write"].search([]).state, "expired")

    def within(self, context, answer):
        """A model that takes so many characters of history."""

        def reply(request):
            size = len(json.dumps([text for _kind, text, _id in request.parts]))
            return (
                refuse(400, "The prompt is too long: maximum context length exceeded")
                if size > context
                else answer(request)
            )

        return reply

    def test_a_long_conversation_keeps_working(self):
        self.set_setting("messages_per_minute", 100)
        model = self.within(9_000, lambda _request: say("An answer. " * 80))
        for number in range(30):
            run = self.ask(self.chat, text=f"Question {number}", forever=model)
            self.assertEqual(run.state, "done", run.error)
        told = self.model.requests[-1].questions
        self.assertIn("exchanges are left out", told[0])
        self.assertTrue(told[-2].endswith("Question 28") or "Question 28" in told[0])
        self.assertLess(len(self.model.requests), 34)
        self.assertEqual(len(self.chat.thread()["runs"]), 30)

    def test_a_result_that_does_not_fit_is_left_out_and_said_to_be(self):
        search = call("search", {"model": "res.country", "limit": 200})
        run = self.ask(
            self.chat, forever=self.within(5_000, lambda request: say("Too many.") if request.results else search)
        )
        self.assertEqual(run.answer, "Too many.")
        self.assertIn("left out", self.model.requests[-1].results[0])
        self.assertEqual(self.ask(self.chat, forever=self.within(10, None)).error_code, "context_full")
