"""A run that proposes changes, waits for its user, and goes on."""

from odoo.tests import tagged

from ..common import AiCase
from ..support.model_server import Turn, call, say
from ..support.run_kit import RunKit


@tagged("post_install", "-at_install")
class TestRunProposals(RunKit, AiCase):
    def setUp(self):
        super().setUp()
        self.partner = self.env["res.partner"].create({"name": "Quill & Ink", "city": "Ghent"})
        self.chat = self.converse(self.writer)

    def change(self, **values):
        return ("update_record", {"model": "res.partner", "ids": [self.partner.id], "values": values})

    def propose(self, *calls):
        run = self.ask(self.chat, Turn(calls=calls))
        self.assertEqual(run.state, "waiting")
        return run, self.chat.env["ai.pending.write"].search([("run_id", "=", run.id)], order="id")

    def steps(self, run):
        return [item for item in self.chat.thread(run.id)["runs"][0]["items"] if item["kind"] == "tool"]

    def test_confirm(self):
        run, proposal = self.propose(self.change(city="Bruges"))
        (step,) = self.steps(run)
        self.assertEqual((step["status"], step["card"]["id"], self.partner.city), ("pending", proposal.id, "Ghent"))
        self.assertEqual(self.claim(), [])
        proposal.action_confirm()
        self.assertEqual((run.state, self.steps(run)[0]["status"]), ("queued", "ok"))
        self.model.script(say("Moved."))
        self.drive()
        self.assertEqual((run.answer, self.partner.city), ("Moved.", "Bruges"))
        self.assertEqual(self.steps(run)[0]["card"]["state"], "applied")
        self.assertNotIn("pending", self.model.requests[-1].results[0])

    def test_a_turn_waits_for_all_its_proposals(self):
        read = ("read", {"model": "res.partner", "ids": [self.partner.id], "fields": ["city"]})
        run, (first, second) = self.propose(self.change(city="Bruges"), read, self.change(street="Markt 1"))
        self.assertEqual([step["status"] for step in self.steps(run)], ["pending", "ok", "pending"])
        second.action_reject()
        self.assertEqual(run.state, "waiting")
        first.action_confirm()
        self.model.script(say("One of two."))
        self.drive()
        self.assertEqual((run.answer, self.partner.city, self.partner.street), ("One of two.", "Bruges", False))
        self.assertIn("reject", self.model.requests[-1].results[2].lower())

    def test_a_proposal_settled_before_the_run_starts_to_wait(self):
        self.model.script(Turn(calls=(self.change(city="Bruges"),)), say("Moved."))
        run = self.send(self.chat)
        transact = self.transact

        def confirm_after(work):
            result = transact(work)
            self.chat.env["ai.pending.write"].search([("state", "=", "pending")]).action_confirm()
            return result

        self.patch(self, "transact", confirm_after)
        self.drive()
        self.assertEqual((run.answer, self.partner.city), ("Moved.", "Bruges"))

    def test_a_stale_change_may_be_proposed_again(self):
        run, proposal = self.propose(self.change(city="Bruges"))
        self.partner.city = "Antwerp"
        proposal.action_confirm()
        self.model.script(Turn(calls=(self.change(city="Bruges"),)))
        self.drive()
        self.assertEqual([step["card"]["state"] for step in self.steps(run)], ["stale", "pending"])

    def test_a_rejected_change_is_not_proposed_again(self):
        run, proposal = self.propose(self.change(city="Bruges"))
        proposal.action_reject()
        self.model.script(Turn(calls=(self.change(city="Bruges"),)), say("Left as it is."))
        self.drive()
        self.assertEqual((run.state, self.steps(run)[1]["outcome"]["code"]), ("done", "repeated"))

    def test_a_new_message_withdraws_what_waits(self):
        run, proposal = self.propose(self.change(city="Bruges"))
        self.assertEqual(self.ask(self.chat, say("Very well."), text="No, leave it.").answer, "Very well.")
        self.assertEqual(run.state, "cancelled")
        self.assertNotIn(proposal.state, ("pending", "applied"))
        self.assertNotIn("pending", self.model.requests[-1].results[0])

    def previewed_again(self):
        """A proposal that waits although its run has ended."""
        run, stale = self.propose(self.change(city="Bruges"))
        self.partner.city = "Antwerp"
        stale.action_confirm()
        self.model.script(say("It has changed."))
        self.drive()
        fresh = stale.browse(stale.action_refresh()["res_id"])
        self.assertEqual((run.state, fresh.state), ("done", "pending"))
        return fresh

    def test_a_new_message_withdraws_what_was_previewed_again_in_that_conversation(self):
        fresh = self.previewed_again()
        self.ask(self.converse(self.writer), say("Another matter."))
        self.assertEqual(fresh.state, "pending")
        self.ask(self.chat, say("Very well."), text="No, leave it.")
        self.assertEqual((fresh.state, fresh.code), ("expired", "withdrawn"))

    def test_deleting_the_conversation_withdraws_what_was_previewed_again(self):
        fresh = self.previewed_again()
        self.chat.remove()
        self.assertEqual((fresh.state, fresh.code), ("expired", "withdrawn"))

    def test_cancel_withdraws_what_waits_and_keeps_what_was_applied(self):
        run, (first, second) = self.propose(self.change(city="Bruges"), self.change(street="Markt 1"))
        first.action_confirm()
        run.with_user(self.admin).action_cancel()
        self.drive()
        self.assertEqual((run.state, first.state, len(self.model.requests)), ("cancelled", "applied", 1))
        self.assertNotIn(second.state, ("pending", "applied"))
        self.assertEqual([step["status"] == "ok" for step in self.steps(run)], [True, False])

    def test_a_looping_model_creates_each_record_once(self):
        self.env["ir.config_parameter"].set_param("ai_gate.write_mode", "auto")
        one, two = (call("create_record", {"model": "res.partner", "values": {"name": f"Loop {n}"}}) for n in (1, 2))
        run = self.ask(self.chat, one, two, one, two, say("Made."))
        self.assertEqual(run.answer, "Made.")
        self.assertEqual(self.env["res.partner"].search_count([("name", "=like", "Loop _")]), 2)

    def test_reading_again_after_a_write_is_no_repeat(self):
        self.env["ir.config_parameter"].set_param("ai_gate.write_mode", "auto")
        read = call("read", {"model": "res.partner", "ids": [self.partner.id], "fields": ["city"]})
        self.ask(self.chat, read, Turn(calls=(self.change(city="Bruges"),)), read, say("Checked."))
        self.assertIn("Bruges", self.model.requests[-1].results[2])

    def test_a_write_and_its_entry_are_saved_together(self):
        self.env["ir.config_parameter"].set_param("ai_gate.write_mode", "auto")

        def fail(*_arguments):
            raise RuntimeError("Disk full")

        self.patch(self.registry["ai.run"], "_add_result", fail)
        with self.assertLogs("odoo.addons.ai_gate.runner.loop", "ERROR"):
            run = self.ask(self.chat, Turn(calls=(self.change(city="Bruges"),)))
        self.assertEqual((run.state, run.error_code, self.partner.city), ("failed", "internal", "Ghent"))
        self.assertNotIn("Disk full", run.error)
        self.assertEqual(self.ask(self.chat, say("Back.")).answer, "Back.")
