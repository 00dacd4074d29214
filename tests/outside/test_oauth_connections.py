"""A connection's tokens, what they open, and how it ends."""

import re
from datetime import timedelta

from odoo import Command
from odoo.exceptions import AccessError, UserError
from odoo.modules.neutralize import get_neutralization_queries
from odoo.tests import HttpCase, tagged
from odoo.tools import mute_logger

from ... import compat
from ..common import AI_USER, AiSetup
from ..support.oauth_client import CHALLENGE
from ..support.oauth_kit import OAuthKit


@tagged("post_install", "-at_install")
class TestOAuthConnections(OAuthKit, AiSetup, HttpCase):
    def propose(self):
        text, is_error = self.tool(
            "update_record", model="res.partner", ids=self.contact.ids, values={"city": "Bruges"}
        )
        self.assertFalse(is_error, text)
        return self.env["ai.pending.write"].with_user(self.writer).browse(int(re.search(r"the id (\d+):", text)[1]))

    def let_pass(self, **time):
        self.env.flush_all()
        for table, column in (("token", "expires_at"), ("connection", "ended_at"), ("client", "create_date")):
            self.env.cr.execute(f"UPDATE ai_mcp_{table} SET {column} = {column} - %s", [timedelta(**time)])
        self.env.invalidate_all()

    def assert_shut_out(self):
        self.assertEqual(self.status(), 401)
        self.assert_error(self.client.refresh(self.tokens["refresh_token"]), "invalid_grant")

    def assert_ended(self, connection, cause):
        self.assert_shut_out()
        self.assertRecordValues(connection, [{"state": "ended", "cause": cause}])

    def test_a_token_acts_as_its_user_and_is_stored_only_as_a_hash(self):
        code = self.client.code()
        answer = self.client.exchange(code)
        tokens, self.key = answer.json(), answer.json()["access_token"]
        self.assertEqual((tokens["expires_in"], tokens["scope"]), (3600, "ask read write web"))
        self.assertEqual((answer.headers["Cache-Control"], self.connections().state), ("no-store", "connected"))
        self.log_in(self.user)
        self.assertIn("Ghent", self.tool("read", model="res.partner", ids=self.contact.ids, fields=["city"])[0])
        self.assertEqual(self.env["ai.log"].search([], limit=1).user_id, self.writer)
        self.env.cr.execute("SELECT t::text FROM ai_mcp_token t UNION SELECT c::text FROM ai_mcp_connection c")
        rows = self.env.cr.fetchall()
        leaked = [each for each in (code, self.key, tokens["refresh_token"]) if each in str(rows)]
        self.assertEqual((len(rows), leaked), (4, []))

    def test_each_secret_opens_only_its_own_door(self):
        self.connect()
        code, refresh_token = self.client.code(), self.tokens["refresh_token"]
        self.assertEqual([self.status(each) for each in (code, refresh_token, self.api_key)], [401, 401, 200])
        for answer in (self.client.refresh(self.key), self.client.refresh(code), self.client.exchange(refresh_token)):
            self.assert_error(answer, "invalid_grant")
        call = {"service": "common", "method": "login", "args": [self.env.cr.dbname, self.writer.login, self.key]}
        self.assertIs(self.make_jsonrpc_request("/jsonrpc", call), False)

    def test_a_replayed_code_is_refused_and_ends_the_connection(self):
        code = self.client.code()
        self.tokens = self.client.exchange(code).json()
        self.key = self.tokens["access_token"]
        self.assert_error(self.client.exchange(code, code_verifier="w" * 43), "invalid_grant")
        self.assertEqual(self.status(), 200)
        self.assert_error(self.client.exchange(code), "invalid_grant")
        self.assert_ended(self.connections(), "reused")

    def test_a_code_needs_its_own_verifier_client_redirect_and_resource(self):
        code, own = self.client.code(), self.client.client_id
        other, self.client.client_id = self.client.register().json()["client_id"], own
        for error, changed in (
            ("invalid_grant", {"code_verifier": "w" * 43}),
            ("invalid_grant", {"code_verifier": CHALLENGE, "code_challenge_method": "plain"}),
            ("invalid_request", {"code_verifier": None}),
            ("invalid_grant", {"client_id": other}),
            ("invalid_grant", {"client_id": "https://other.example/client"}),
            ("invalid_request", {"redirect_uri": "https://other.example/callback"}),
            ("invalid_target", {"resource": "https://other.example/mcp"}),
            ("invalid_request", {"client_id": [own, other]}),
            ("invalid_request", {"client_id": "\0"}),
            ("unsupported_grant_type", {"grant_type": "password"}),
        ):
            with self.subTest(changed):
                self.assert_error(self.client.exchange(code, **changed), error)
        for unknown in ("unknown", None):
            self.assert_error(self.client.exchange(code, client_id=unknown), "invalid_client", 401)
        self.assertEqual(self.client.exchange(code, redirect_uri=None, resource=None).status_code, 200)

    def test_a_token_for_another_resource_is_refused(self):
        self.connect()
        refresh_token = self.tokens["refresh_token"]
        self.assert_error(self.client.refresh(refresh_token, resource="https://other.example/mcp"), "invalid_target")
        self.assertEqual(self.status(), 200)
        # As in a copy of the database, which has the original's tokens.
        self.env["ir.config_parameter"].set_param("web.base.url", "https://copy.example")
        self.assert_shut_out()

    def test_refresh_tokens_rotate_and_an_old_one_ends_the_connection(self):
        connection, old, own = self.connect(), self.tokens, self.client.client_id
        self.client.register()
        self.assert_error(self.client.refresh(old["refresh_token"]), "invalid_grant")
        self.client.client_id = own
        self.tokens = self.client.refresh(old["refresh_token"]).json()
        self.key = self.tokens["access_token"]
        self.assertEqual((self.status(), self.tokens["refresh_token"] == old["refresh_token"]), (200, False))
        self.assert_error(self.client.refresh(old["refresh_token"]), "invalid_grant")
        self.assert_ended(connection, "reused")

    def test_each_secret_expires(self):
        self.connect()
        code = self.client.code()
        self.let_pass(minutes=6)
        self.assert_error(self.client.exchange(code), "invalid_grant")
        self.assertEqual(self.status(), 200)
        self.let_pass(minutes=55)
        self.assertEqual(self.status(), 401)
        self.let_pass(days=29)
        renewed = self.client.refresh(self.tokens["refresh_token"]).json()
        self.assertEqual(self.status(renewed["access_token"]), 200)
        self.let_pass(days=30)
        self.assert_error(self.client.refresh(renewed["refresh_token"]), "invalid_grant")

    def test_a_connection_only_narrows(self):
        by_key = self.tools()
        self.connect(capability=["read"])
        self.assertLess({"search"}, self.tools())
        self.assertLess(self.tools(), by_key - {"update_record", "memory_save"})
        text, is_error = self.tool(
            "update_record", model="res.partner", ids=self.contact.ids, values={"city": "Bruges"}
        )
        self.assertEqual((is_error, "needs the capability" in text), (True, True))
        self.connect()
        self.capability("delete").enabled = True
        self.assertEqual(self.tools(), by_key)
        self.capability("write").enabled = False
        self.assertNotIn("update_record", self.tools())

    def test_a_refresh_can_narrow_a_token_and_cannot_widen_it(self):
        self.connect(capability=["read", "ask"])
        self.assert_error(self.client.refresh(self.tokens["refresh_token"], scope="write"), "invalid_scope")
        narrow = self.client.refresh(self.tokens["refresh_token"], scope="read write").json()
        self.key = narrow["access_token"]
        self.assertEqual(
            (narrow["scope"], self.tools() & {"search", "memory_save", "update_record"}), ("read", {"search"})
        )
        self.assertEqual(self.client.refresh(narrow["refresh_token"]).json()["scope"], "ask read")

    def test_a_refresh_that_names_only_other_servers_scopes_keeps_what_was_agreed(self):
        self.connect(capability=["read", "ask"])
        renewed = self.client.refresh(self.tokens["refresh_token"], scope="openid offline_access").json()
        self.assertEqual(renewed["scope"], "ask read")

    def test_the_ceiling_holds_when_a_proposal_is_confirmed(self):
        self.set_setting("write_mode", "auto")
        connection, proposal = self.connect(), self.propose()
        self.assertEqual((proposal.state, proposal.connection_id), ("pending", connection))
        connection.capability_ids -= self.capability("write")
        proposal.action_confirm()
        self.assertEqual((proposal.state, proposal.code, self.contact.city), ("failed", "capability", "Ghent"))

    def test_each_connection_has_its_own_proposals_and_they_end_with_it(self):
        by_key = self.propose()
        connection, proposal = self.connect(), self.propose()
        self.assertEqual((proposal == by_key, proposal == self.propose()), (False, True))
        self.assertEqual([self.tool("get_proposal", id=each.id)[1] for each in (proposal, by_key)], [False, True])
        proposal.action_confirm()
        self.contact.city = "Ghent"
        expired = self.propose()
        expired.sudo()._close("expired")
        self.tool("create_record", model="res.partner", values={"name": "Dairy"})
        withdrawn = proposal.search([], limit=1)
        connection.with_user(self.writer).action_revoke()
        self.assertEqual((withdrawn.state, withdrawn.code, by_key.state), ("expired", "withdrawn", "pending"))
        with self.assertRaises(UserError):
            expired.action_refresh()
        self.contact.city = "Bruges"
        proposal.action_undo()
        self.assertEqual(self.contact.city, "Ghent")

    @mute_logger("odoo.addons.base.models.ir_rule", "odoo.addons.base.models.ir_model")
    def test_the_user_or_an_administrator_revokes_and_nobody_edits(self):
        for person in (self.writer, self.admin):
            connection = self.connect()
            self.assertFalse(connection.with_user(self.user).search([]))
            self.assertIn(connection, connection.with_user(person).search([]))
            with self.assertRaises(AccessError):
                connection.with_user(self.user).action_revoke()
            with self.assertRaises(AccessError):
                connection.with_user(person).write({"capability_ids": self.capability("delete").ids})
            self.assertEqual(self.status(), 200)
            connection.with_user(person).action_revoke()
            self.assert_ended(connection, "revoked")
            self.assertEqual(connection.revoked_by_id, person)
        for model in ("ai.mcp.token", "ai.mcp.client"):
            with self.assertRaises(AccessError):
                self.env[model].with_user(self.system).search([])

    def test_a_client_revokes_with_either_token_and_only_its_own(self):
        for kind in ("access_token", "refresh_token"):
            connection = self.connect()
            for form in ({"token": "unknown"}, {"token": self.tokens[kind], "client_id": "https://other.example/a"}):
                self.assertEqual((self.client.post("revoke", **form).status_code, self.status()), (200, 200))
            self.assertEqual(self.client.post("revoke", token=self.tokens[kind]).status_code, 200)
            self.assert_ended(connection, "client")

    def test_a_new_password_ends_the_users_connections(self):
        connection, code = self.connect(), self.client.code()
        self.user.password = "another user's"
        self.assertEqual(self.status(), 200)
        self.writer.with_user(self.writer).sudo()._change_password("a new password")
        self.assert_ended(connection, "password")
        self.assert_error(self.client.exchange(code), "invalid_grant")

    def test_archiving_ends_them_for_good(self):
        connection = self.connect()
        self.writer.active = False
        self.writer.active = True
        self.assert_ended(connection, "archived")

    def test_a_user_without_the_ai_group_is_shut_out(self):
        self.connect()
        self.writer.write({compat.USER_GROUPS: [Command.unlink(self.env.ref(AI_USER).id)]})
        self.assert_shut_out()

    def test_a_neutralized_copy_has_no_connection_in_force(self):
        connection = self.connect()
        for query in get_neutralization_queries(["ai_gate"]):
            self.env.cr.execute(query)
        self.env.invalidate_all()
        self.env.registry.clear_cache()
        self.set_setting("mcp_server", True)
        self.assert_ended(connection, "revoked")

    def test_old_rows_are_cleaned_up(self):
        def clean():
            self.env["ai.mcp.connection"]._gc_old()
            self.env["ai.mcp.client"]._gc_unused()
            counts = [self.env[model].search_count([]) for model in ("ai.mcp.client", "ai.mcp.token")]
            return [*counts, self.connections().mapped("state")]

        connection, proposal = self.connect(), self.propose()
        self.client.code()
        self.client.register()
        self.assertEqual(clean(), [2, 4, ["agreed", "connected"]])
        self.let_pass(days=8)
        self.assertEqual(clean(), [1, 1, ["ended", "connected"]])
        self.let_pass(days=23)
        self.assertEqual((clean(), connection.cause), ([1, 0, ["ended", "ended"]], "unused"))
        self.let_pass(days=91)
        self.assertEqual((clean(), proposal.connection_id), ([1, 0, ["ended"]], connection))
