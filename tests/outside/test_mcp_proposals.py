"""An MCP client's proposals: asking what became of one, and repeating its call."""

import json
import re
from datetime import timedelta

from odoo import fields
from odoo.tests import HttpCase, tagged

from ..common import AiSetup
from .test_mcp_endpoint import EndpointKit


@tagged("post_install", "-at_install")
class TestMcpProposals(EndpointKit, AiSetup, HttpCase):
    def setUp(self):
        super().setUp()
        self.move = {"model": "res.partner", "ids": self.contact.ids, "values": {"city": "Bruges", "zip": "8000"}}

    def propose(self, tool="update_record", **arguments):
        text, is_error = self.tool(tool, **(arguments or self.move))
        self.assertFalse(is_error, text)
        proposal = self.env["ai.pending.write"].browse(int(re.search(r"the id (\d+): get_proposal", text)[1]))
        return proposal.with_user(proposal.user_id)

    def ask(self, proposal):
        text, is_error = self.tool("get_proposal", id=proposal.id)
        self.assertFalse(is_error, text)
        return json.loads(re.search("<data>(.*)</data>", text)[1])

    def expire(self, proposal):
        proposal.sudo().expires_at = fields.Datetime.now() - timedelta(minutes=1)

    def use_key_of(self, user):
        self.key = self.env["ai.mcp.endpoint"].with_user(user)._new_key("Another")

    def test_a_client_follows_its_proposal_to_the_result(self):
        proposal = self.propose("create_record", model="res.partner", values={"name": "Dairy"})
        self.assertEqual(self.ask(proposal)["state"], "pending")
        proposal.action_confirm()
        told, made = self.ask(proposal), self.env["res.partner"].search([("name", "=", "Dairy")])
        self.assertEqual((told["state"], told["result"]["id"]), ("applied", made.id))
        self.assertEqual(self.env["ai.log"].search([], limit=1).tool, "get_proposal")
        proposal.action_undo()
        self.assertEqual((self.ask(proposal)["state"], self.ask(proposal).get("result")), ("undone", None))

    def test_it_is_told_why_not_and_an_ended_proposal_is_not_given_again(self):
        def overtake(proposal):
            self.contact.city = "Antwerp"
            proposal.action_confirm()

        def forbid(proposal):
            rule = self.rule("res.partner:city", write="deny")
            proposal.action_confirm()
            rule.unlink()

        proposal = self.propose()
        for end, state, words in (
            (lambda each: each.action_reject(), "rejected", "rejected this change"),
            (self.expire, "expired", "expired before"),
            (overtake, "stale", "has changed since the preview"),
            (forbid, "failed", "city"),
        ):
            with self.subTest(state):
                end(proposal)
                told = self.ask(proposal)
                self.assertEqual(told["state"], state)
                self.assertIn(words, told["message"])
                ended, proposal = proposal, self.propose()
                self.assertEqual((ended.state, proposal.state, ended.can_refresh), (state, "pending", False))

    def test_only_its_own(self):
        own = self.propose()
        by_program = self.env["ai.gate"].with_user(self.writer).call_tool("update_record", self.move)["write_id"]
        for user, proposal_id in ((self.writer, by_program), (self.writer, by_program + 1), (self.admin, own.id)):
            self.use_key_of(user)
            text, is_error = self.tool("get_proposal", id=proposal_id)
            self.assertEqual((is_error, "not_found" in text), (True, True))
        self.assertNotIn("get_proposal", str(self.env["ai.gate"].with_user(self.writer).list_tools()))

    def test_the_same_call_gives_the_same_proposal(self):
        first = self.propose()
        reworded = {"values": {"zip": "8000", "city": "Bruges"}, "id": self.contact.id, "model": "res.partner"}
        self.assertEqual([self.propose(), self.propose(**reworded)], [first, first])
        self.assertEqual(first.search([]), first)
        self.assertNotEqual(self.propose(**{**self.move, "values": {"city": "Bruges"}}), first)
        self.writer.company_ids |= self.env["res.company"].create({"name": "Second"})
        self.assertNotEqual(self.propose(), first)
        self.user.write({"groups_id": [(4, self.writers.id)]})
        self.use_key_of(self.user)
        self.assertEqual((self.propose().user_id, first.state), (self.user, "pending"))

    def test_what_is_applied_can_be_asked_for_again(self):
        for _time in range(2):
            self.propose("create_record", model="res.partner", values={"name": "Twin"}).action_confirm()
        self.assertEqual(self.env["res.partner"].search_count([("name", "=", "Twin")]), 2)

    def test_a_repeat_is_given_the_proposal_that_the_user_has_corrected(self):
        first = self.propose()
        corrected = first.action_amend({"city": "Ypres"})
        self.assertEqual((self.ask(first)["replaced_by"], self.propose().id), (corrected, corrected))

    def test_a_repeat_replaces_a_proposal_that_is_out_of_date(self):
        first = self.propose()
        self.contact.city = "Antwerp"
        second = self.propose()
        self.assertEqual((self.ask(first)["state"], self.ask(first)["replaced_by"]), ("stale", second.id))
        second.action_confirm()
        self.assertEqual(self.contact.city, "Bruges")

    def test_what_the_user_previews_again_is_still_the_clients(self):
        first = self.propose()
        self.expire(first)
        second = first.browse(first.action_refresh()["res_id"])
        self.assertEqual((self.ask(first)["replaced_by"], self.ask(second)["state"]), (second.id, "pending"))
        self.assertEqual(self.propose(), second)

    def test_a_program_that_calls_twice_still_proposes_twice(self):
        gate, own = self.env["ai.gate"].with_user(self.writer), self.propose()
        self.assertEqual(len({own.id, *(gate.call_tool("update_record", self.move)["write_id"] for _ in "12")}), 3)
