# pylint: disable=odoo-addons-relative-import  # This is another addon, although it lies in ai_gate's folder.
import tempfile
from datetime import date
from pathlib import Path
from unittest.mock import patch

from odoo.addons.ai_gate.gate.origin import INSIDE_ODOO
from odoo.addons.ai_gate.gate.tool import Tool
from odoo.addons.ai_gate.tests.common import AiCase
from odoo.addons.ai_gate.tests.model_server import call, say
from odoo.addons.ai_gate.tests.run_kit import RunKit
from odoo.tests import tagged
from odoo.tools import config

from ..counting import SCHEMA, count


@tagged("post_install", "-at_install")
class TestTools(RunKit, AiCase):
    def setUp(self):
        super().setUp()
        self.contact = self.env["res.partner"].create({"name": "Acme Bakery", "city": "Ghent"})
        self.target = {"model": "res.partner", "ids": self.contact.ids}

    def spool(self):
        """Give the printer a folder, and return what reads the labels in it."""
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.startPatcher(patch.dict(config.options, ai_gate_files_path=folder.name))
        return lambda: [file.read_text() for file in Path(folder.name).rglob("labels.txt")]

    def test_count_gives_its_result_and_its_note(self):
        expected = self.env["res.partner"].with_user(self.writer).search_count([])
        result = self.result("count", model="res.partner")
        self.assertEqual(result, {"count": expected, "notes": ["Archived records are left out."]})

    def test_count_is_refused_what_the_policy_denies(self):
        self.rule("res.partner", read="deny")
        self.assert_denied(self.call("count", model="res.partner"), "policy")

    def test_count_explains_a_bad_argument(self):
        self.assert_denied(self.call("count", model="res.country.state"), "invalid_arguments", "has no archive")

    def test_a_change_without_a_method_is_previewed_applied_and_undone(self):
        outcome = self.call("move", **self.target, city="Bruges")
        self.assertEqual(self.shown(outcome, "res.partner"), [{"city": ("Ghent", "Bruges")}])
        self.assertEqual(self.contact.city, "Ghent")
        proposal = self.confirm(outcome)
        self.assertEqual((proposal.name, self.contact.city), ("Move: Contact", "Bruges"))
        proposal.action_undo()
        self.assertEqual(self.contact.city, "Ghent")

    def test_a_change_needs_the_capability_and_a_rule(self):
        self.assert_denied(self.call("move", self.user, **self.target, city="Bruges"), "capability")
        self.contact_rule.unlink()
        self.assert_denied(self.call("follow_up", **self.target, date="today", note="Ring"), "policy")

    def test_a_change_with_a_method_schedules_an_activity(self):
        outcome = self.call("follow_up", **self.target, date="2040-01-02", note="Salt & rye", who=self.user.name)
        self.assertIn("2040-01-02", str(outcome.get("preview")), outcome)
        self.assertFalse(self.contact.activity_ids)
        self.confirm(outcome)
        self.assertRecordValues(
            self.contact.activity_ids, [{"user_id": self.user.id, "date_deadline": date(2040, 1, 2)}]
        )
        self.assertIn("Salt &amp; rye", self.contact.activity_ids.note)

    def test_a_change_that_only_adds_is_applied_at_once_in_hybrid_mode(self):
        self.set_setting("write_mode", "hybrid")
        result = self.result("follow_up", **self.target, date="tomorrow", note="Ring")
        self.assertEqual(result["activity_ids"], self.contact.activity_ids.ensure_one().ids)

    def test_an_outside_tool_is_offered_once_it_is_ready(self):
        self.capability("files").enabled = True
        self.assert_denied(self.call("print_label", text="Rye"), "unavailable", "The label printer has no folder.")
        self.spool()
        self.assertIn("print_label", [tool["name"] for tool in self.env["ai.gate"].with_user(self.writer).list_tools()])

    def test_an_outside_call_waits_even_in_auto_mode(self):
        self.capability("files").enabled = True
        self.set_setting("write_mode", "auto")
        printed = self.spool()
        outcome = self.call("print_label", text="Rye")
        self.assertEqual((self.proposal(outcome).name, printed()), ("Print a label", []))
        self.assertEqual(
            (outcome["preview"]["details"], outcome["preview"]["notes"]), ([["Text", "Rye"]], ["It uses paper."])
        )
        self.confirm(outcome)
        self.assertEqual(printed(), ["Rye\n"])

    def test_a_run_makes_an_outside_call_once_it_is_confirmed(self):
        self.capability("files").enabled = True
        printed = self.spool()
        run = self.ask(self.converse(self.writer), call("print_label", {"text": "Spelt"}), say("It is printed."))
        self.assertEqual((run.state, printed()), ("waiting", []))
        run.proposal_ids.action_confirm()
        self.drive()
        self.assertEqual((run.answer, printed()), ("It is printed.", ["Spelt\n"]))
        self.assertIn("Printed Spelt", self.model.requests[-1].results[0])

    def test_a_tool_takes_each_flag(self):
        for flags in (
            {"writes": True, "alters": True},
            {"writes": True, "outside": True, "places": INSIDE_ODOO},
            {"keeps": True},
            {"asks": True, "public": True},
            {"shown_schema": {"type": "object"}},
        ):
            tool = Tool("flagged", "Has flags.", SCHEMA, ("read",), count, **flags)
            self.assertEqual({name: getattr(tool, name) for name in flags}, flags)
