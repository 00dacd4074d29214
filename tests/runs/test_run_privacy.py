"""Who can see and change conversations, runs and transcripts."""

from contextlib import suppress

from odoo.exceptions import AccessError, UserError
from odoo.tests import tagged
from odoo.tools import mute_logger

from ..common import AiCase
from ..support.model_server import call, refuse, say
from ..support.run_kit import RunKit

MARKER = "zq-private"


@tagged("post_install", "-at_install")
class TestRunPrivacy(RunKit, AiCase):
    def setUp(self):
        super().setUp()
        self.chat = self.converse(self.user)
        search = call("search", {"model": "res.partner", "domain": [["name", "=", MARKER]]})
        self.done = self.ask(self.chat, search, say(f"<img src=x> {MARKER}"), text=f"{MARKER} <b>")
        self.failed = self.ask(self.chat, refuse(400, MARKER))
        self.runs = self.done | self.failed
        self.entries = self.chat.env["ai.run.entry"].search([])

    def test_the_owner_reads_the_transcript_as_text(self):
        self.assertIn(f"&lt;img src=x&gt; {MARKER}", self.done.transcript)
        self.assertIn(f"{MARKER} &lt;b&gt;", self.done.transcript)
        self.assertIn(MARKER, self.failed.error)

    def test_other_users_see_nothing(self):
        for records in (self.chat, self.runs, self.entries):
            self.assertFalse(records.with_user(self.writer).search([]))
            with self.assertRaises(AccessError):
                records.with_user(self.writer).read()
        for user in (self.writer, self.admin):
            for attempt in (lambda chat: chat.thread(), lambda chat: chat.send("Hi")):
                with self.assertRaises(AccessError):
                    attempt(self.chat.with_user(user))
        queued = self.send(self.chat)
        with self.assertRaises(AccessError):
            queued.with_user(self.writer).action_cancel()
        self.assertEqual(queued.state, "queued")

    def test_administrators_read_states_and_no_words(self):
        self.assertIn(MARKER, str(self.runs.read()))
        for user in (self.admin, self.system):
            runs = self.runs.with_user(user)
            self.assertEqual(runs.mapped("state"), ["done", "failed"])
            self.assertEqual(runs[1].error_code, "rejected")
            spec = {"answer": {}, "transcript": {}, "conversation_id": {"fields": {"display_name": {}}}}
            seen = [
                runs.read(),
                runs.web_read(spec),
                [chat.sudo().display_name for (chat,) in runs._read_group([], ["conversation_id"])],
            ]
            for attempt in (
                lambda r, spec=spec: r[0].onchange({"user_id": r.env.uid}, ["user_id"], {"user_id": {}, **spec}),
                lambda r: r.web_read({"conversation_id": {"fields": {"name": {}}}}),
                lambda r: r.export_data(["answer", "conversation_id/name"]),
                lambda r: r._read_group([], ["conversation_id.name"]),
                lambda r: r.env["ai.run.entry"]._read_group([], ["payload"]),
                lambda r: r.env["ai.conversation"].name_search(""),
            ):
                self.env.invalidate_all()
                with suppress(UserError, ValueError):
                    seen.append(attempt(runs))
            self.assertNotIn(MARKER, str(seen))

    @mute_logger("odoo.osv.expression")
    def test_a_search_tells_an_administrator_nothing_about_the_words(self):
        def found(user, path, word):
            with suppress(ValueError):
                return self.runs.with_user(user).search([(path, "ilike", word)]).ids
            return None

        self.assertTrue(found(self.user, "conversation_id.name", MARKER))
        for path in ("conversation_id", "conversation_id.name", "display_name", "request", "answer", "error"):
            self.assertEqual(found(self.admin, path, MARKER), found(self.admin, path, "zq-absent"), path)

    def test_nobody_changes_anything_directly(self):
        for user in (self.user, self.admin, self.system):
            for records, values in (
                (self.chat, {"user_id": user.id}),
                (self.done, {"state": "queued"}),
                (self.entries[0], {"run_id": self.done.id, "kind": "reply", "payload": "{}"}),
            ):
                mine = records.with_user(user)
                for attempt in (lambda r, v: r.create(v), lambda r, v: r.write(v), lambda r, _v: r.copy()):
                    with self.assertRaises(UserError):
                        attempt(mine, values)
                with self.assertRaises(AccessError):
                    mine.unlink()
            with self.assertRaises(AccessError):
                self.env["ai.run.lease"].with_user(user).search([])
        with self.assertRaises(UserError):
            self.entries.sudo().payload = "{}"

    def test_defaults_forge_nothing(self):
        self.chat.env["ir.default"].set("ai.run", "steps", -1000, user_id=True)
        forged = {
            "default_user_id": self.admin.id,
            "default_state": "done",
            "default_seconds": -1e6,
            "uid": self.admin.id,
        }
        conversations = self.chat.with_context(**forged)
        chat = conversations.browse(conversations.start())
        self.assertEqual(chat.user_id, self.user)
        self.assertRecordValues(
            self.send(chat), [{"user_id": self.user.id, "state": "queued", "steps": 0, "seconds": 0}]
        )
