"""Listing and searching past conversations."""

from odoo.exceptions import UserError
from odoo.tests import tagged

from ...runner import history_search
from ..common import AiCase
from ..support.model_server import call, say
from ..support.run_kit import RunKit


@tagged("post_install", "-at_install")
class TestConversationHistory(RunKit, AiCase):
    def said(self, text, *turns, user=None):
        chat = self.converse(user or self.user)
        self.ask(chat, *turns, text=text)
        return chat

    def found(self, *arguments, user=None):
        history = self.env["ai.conversation"].with_user(user or self.user).history(*arguments)
        return [each["id"] for each in history["conversations"]], history["more"]

    def test_the_oldest_can_be_reached(self):
        self.patch(history_search, "BATCH", 20)
        chats = self.env["ai.conversation"].create([{"name": f"Chat {n}", "user_id": self.user.id} for n in range(60)])
        newest_first = chats.ids[::-1]
        self.assertEqual(self.found(), (newest_first[:50], True))
        self.assertEqual(self.found("", 60), (newest_first, False))
        self.assertEqual(self.found("chat", 40), (newest_first[:40], True))
        self.assertEqual(self.found("CHAT 59"), (newest_first[:1], False))

    def test_all_words_must_be_in_the_name_the_messages_or_the_answers(self):
        bread = self.said("Who sells Crème brûlée?", say('The "Mill" does, 100% sure.'))
        self.ask(bread, say("На складе."), text="And 面包?")
        bread.rename("Baking")
        search = call("search", {"model": "res.country", "domain": [["code", "=", "BE"]]})
        other = self.said("Who sells cheese?", search, say("Nobody."))
        for words, expected in {
            "sells": other | bread,
            "baking CRÈME mill": bread,
            '"mill"': bread,
            "СКЛАДЕ 面包": bread,
            "%": bread,
            "cheese mill": bread.browse(),
            "_": bread.browse(),
            "\\": bread.browse(),
            "\0": bread.browse(),
            # In a tool's result, and in what the model is told beside a message.
            "Belgium": bread.browse(),
            "Company": bread.browse(),
        }.items():
            with self.subTest(words):
                self.assertEqual(self.found(words), (expected.ids, False))

    def test_nobody_finds_the_words_of_another(self):
        chat = self.said("A secret plan", say("Hush."))
        for words in ("", "secret", "hush"):
            self.assertEqual(self.found(words), (chat.ids, False))
            self.assertEqual(self.found(words, user=self.system), ([], False))

    def test_bad_input(self):
        for arguments in ([None], [7], ["x" * 201], ["", 0], ["", -1], ["", "5"], ["", True], ["", 2**40]):
            with self.assertRaises(UserError):
                self.found(*arguments)
