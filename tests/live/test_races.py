"""Requests that really overlap, on separate connections and workers."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import requests
from support.oauth_client import OAuthClient

from .harness import LiveCase, wait_until
from .session import TIMEOUT


class TestRaces(LiveCase):
    workers = 2

    def propose(self, tool, **arguments):
        outcome = self.pilot.call("ai.gate", "call_tool", tool, {"model": "res.partner", **arguments})
        self.assertEqual(outcome["status"], "pending", outcome)
        return outcome["write_id"]

    def overlapping(self, query, *calls):
        """Start these calls while another transaction holds a lock, and commit it once they all wait for it."""
        blocked = "SELECT count(*) FROM pg_stat_activity WHERE wait_event_type = 'Lock'"
        with ThreadPoolExecutor() as pool, closing(self.odoo.connect()) as connection:
            connection.cursor().execute(query)
            started = [pool.submit(*call) for call in calls]
            wait_until(lambda: self.odoo.sql(blocked) == [(len(calls),)], "the calls to meet")
            connection.commit()
            return [each.result() for each in started]

    def behind(self, query, proposal, *methods):
        self.overlapping(query, *((self.pilot.call, "ai.pending.write", method, [proposal]) for method in methods))
        return self.pilot.value("ai.pending.write", proposal, "state")

    def at_once(self, proposal, *methods):
        return self.behind(f"SELECT FROM ai_pending_write WHERE id = {proposal} FOR UPDATE", proposal, *methods)

    def count(self, name):
        return self.pilot.call("res.partner", "search_count", [("name", "=", name)])

    def test_two_confirmations_apply_once(self):
        proposal = self.propose("create_record", values={"name": "Raced"})
        self.assertEqual(
            (self.at_once(proposal, "action_confirm", "action_confirm"), self.count("Raced")), ("applied", 1)
        )
        self.assertEqual((self.at_once(proposal, "action_undo", "action_undo"), self.count("Raced")), ("undone", 0))

    def test_confirm_against_reject_has_one_winner(self):
        proposal = self.propose("create_record", values={"name": "Disputed"})
        state = self.at_once(proposal, "action_confirm", "action_reject")
        self.assertIn((state, self.count("Disputed")), [("applied", 1), ("rejected", 0)])

    def test_a_colleague_who_saves_during_the_confirmation_wins(self):
        partner = self.pilot.call("res.partner", "create", {"name": "Shared", "city": "Ghent"})
        proposal = self.propose("update_record", id=partner, values={"city": "Bruges"})
        state = self.behind(f"UPDATE res_partner SET city = 'Antwerp' WHERE id = {partner}", proposal, "action_confirm")
        self.assertEqual((state, self.pilot.value("res.partner", partner, "city")), ("stale", "Antwerp"))
        self.at_once(proposal, "action_refresh", "action_refresh")
        self.assertEqual(len(self.pilot.value("ai.pending.write", proposal, "replacement_ids")), 1)

    def test_a_call_that_an_mcp_client_sends_twice_at_once_makes_one_proposal(self):
        self.admin.call("ir.config_parameter", "set_param", "ai_gate.mcp_server", "True")
        headers = {"Authorization": f"Bearer {self.pilot.new_mcp_key()}"}
        params = {"name": "create_record", "arguments": {"model": "res.partner", "values": {"name": "Echoed"}}}

        def send():
            body = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params}
            return requests.post(f"{self.odoo.url}/ai_gate/mcp", json=body, headers=headers, timeout=TIMEOUT).json()

        # Both have looked for an earlier proposal, and found none, when they meet this lock.
        first, second = self.overlapping("LOCK ai_pending_write IN SHARE MODE", [send], [send])
        self.assertEqual((first["result"]["isError"], first), (False, second))
        self.assertEqual(self.odoo.sql("SELECT state FROM ai_pending_write WHERE from_mcp"), [("pending",)])

    def test_a_code_or_a_refresh_token_that_is_sent_twice_at_once_works_once(self):
        self.admin.call("ir.config_parameter", "set_param", "ai_gate.mcp_server", "True")
        self.admin.call("ir.config_parameter", "set_param", "web.base.url", self.odoo.url)
        with requests.Session() as browser:
            browser.cookies.update(self.pilot.cookies)
            client = OAuthClient(self.odoo.url, browser)
            client.register()
            refresh_token = client.exchange(client.code()).json()["refresh_token"]
            for call in ([client.exchange, client.code()], [client.refresh, refresh_token]):
                answers = self.overlapping("SELECT FROM ai_mcp_connection FOR UPDATE", call, call)
                self.assertCountEqual([each.json().get("error") for each in answers], [None, "invalid_grant"])
        self.assertEqual(self.odoo.sql("SELECT cause FROM ai_mcp_connection"), [("reused",)] * 2)
        self.assertEqual(self.odoo.sql("SELECT FROM ai_mcp_token"), [])

    def test_a_new_rule_binds_every_worker_at_once(self):
        def codes():
            return {
                self.user.call("ai.gate", "call_tool", "search", {"model": "res.country"}).get("code") for _ in range(8)
            }

        self.assertEqual(codes(), {None})
        rule = {"model_id": self.odoo.ref("base.model_res_country"), "perm_read": "deny"}
        self.admin.call("ai.policy.rule", "create", rule)
        self.assertEqual(codes(), {"policy"})
