"""Signing in to an MCP server by OAuth. `live/test_mcp_oauth_client.py` has the official SDK, workers and a browser."""

import time
from dataclasses import replace
from unittest.mock import patch
from urllib.parse import urlencode

from odoo.exceptions import AccessError, UserError, ValidationError
from odoo.modules.neutralize import neutralize_database
from odoo.tests import HttpCase, tagged
from odoo.tools import mute_logger

from ...net.errors import OutsideError
from ...outside.mcp.oauth_client import attempt
from ...outside.mcp.oauth_client.registration import CALLBACK_PATH, DOCUMENT_PATH
from ..common import AiCase
from ..support.model_server import call, say
from ..support.oauth_service import SECRET, OAuthService, as_json
from ..support.outside_kit import OutsideKit
from ..support.web_site import Page, moved

TOOL = "mcp_crm_who"


@tagged("post_install", "-at_install")
class TestMcpSignIn(OutsideKit, AiCase, HttpCase):
    def setUp(self):
        super().setUp()
        self.configure(private_hosts="")
        self.service = OAuthService(self.site, self.new_site())
        values = {"name": "CRM", "base_url": self.service.url, "auth_type": "oauth"}
        self.server = self.env["ai.mcp.server"].with_user(self.system).create(values)
        self.authenticate(self.system.login, self.system.login)

    def begin(self):
        return self.service.approve(self.server.action_sign_in()["url"])

    def come_back(self, query):
        response = self.url_open(f"{CALLBACK_PATH}?{urlencode(query)}", allow_redirects=False)
        self.env.invalidate_all()
        return response

    def connect(self):
        self.come_back(self.begin())
        self.enable()

    def enable(self):
        self.server.action_discover()
        self.server.tool_ids.write({"enabled": True, "read_only": True})

    def state(self):
        self.env.invalidate_all()
        return self.server.sign_in_state

    def stored(self):
        self.env.flush_all()
        self.env.cr.execute("SELECT stored_sign_in, stored_attempt FROM ai_mcp_sign_in")
        return "".join(text or "" for row in self.env.cr.fetchall() for text in row)

    def change_stored(self, change):
        self.server._sign_in_row()._updater()(change)

    def test_a_settings_user_signs_in_and_everyone_uses_the_tools(self):
        self.assertEqual(self.state(), "out")
        self.assertIn("not signed in", self.server.action_discover()["params"]["message"])
        response = self.come_back(self.begin())
        self.assertRegex(response.headers["Location"], rf"/web#action=\d+&menu_id=\d+&id={self.server.id}&")
        self.assertRecordValues(
            self.server,
            [{"sign_in_state": "in", "signed_in_by_id": self.system.id, "issuer": self.service.issuer}],
        )
        asked = self.service.asked
        self.assertEqual((asked["tenant"], asked["scope"], asked["resource"]), ("1", "read", self.service.url))
        self.assertEqual(self.service.registered["redirect_uris"], [self.server.callback_url])
        self.enable()
        self.assertEqual(self.result(TOOL), {"text": "You are [key]"})
        self.assertEqual([grant["basic"] for grant in self.service.grants], [("odoo", SECRET)])

    def test_a_state_works_once_for_the_user_who_began_and_not_for_long(self):
        query, other = self.begin(), self.person("ai_other_system", "base.group_system")
        for user, status in ((self.writer, 403), (other, 400)):
            self.authenticate(user.login, user.login)
            with self.subTest(user.login), mute_logger("odoo.http"):
                self.assertEqual(self.come_back(query).status_code, status)
        self.authenticate(self.system.login, self.system.login)
        for state in ("", "é", query["state"][:-1]):
            self.assertEqual(self.come_back({**query, "state": state}).status_code, 400)
        self.assertEqual(self.service.grants, [])
        self.assertEqual([self.come_back(query).status_code for _time in range(2)], [303, 400])
        with patch.object(attempt, "MINUTES", 0):
            self.come_back(self.begin())
        self.assertIn("took more than", self.server.sign_in_failure)
        self.assertEqual((len(self.service.grants), self.state()), (1, "in"))

    def test_an_answer_of_another_issuer_or_a_refusal_is_shown_and_uses_the_state_up(self):
        for change, words in (
            ({"iss": f"{self.service.issuer}/"}, "issuer"),
            ({"iss": None}, "issuer"),
            ({"code": None, "error": "access_denied", "error_description": "No\nthanks"}, "access_denied: No thanks"),
        ):
            with self.subTest(words):
                query = self.begin()
                self.come_back({name: value for name, value in {**query, **change}.items() if value})
                self.assertIn(words, self.server.sign_in_failure)
                self.assertEqual((self.come_back(query).status_code, self.state()), (400, "out"))
        self.assertEqual(self.service.grants, [])

    def test_a_token_response_that_cannot_be_used_is_shown(self):
        for answer in ({"access_token": "a\r\nb"}, {"access_token": 5}, {"token_type": "DPoP"}, Page("[]"), moved("/")):
            with self.subTest(answer):
                self.service.token_answer = answer
                self.come_back(self.begin())
                self.assertRegex(self.server.sign_in_failure, "no bearer token|HTTP 302")
                self.assertEqual(self.state(), "out")

    def test_metadata_that_does_not_fit_is_refused(self):
        about, metadata = self.service.about, self.service.metadata
        for document, change, words in (
            (about, {"resource": f"{self.service.issuer}/mcp"}, "not to its own address"),
            (about, {"resource": self.service.url[:-1]}, "not to its own address"),
            (about, {"authorization_servers": "one"}, "where to sign in"),
            (about, {"authorization_servers": [f"{self.service.issuer}/other"]}, "describes no sign-in"),
            (metadata, {"issuer": self.site.url}, "another issuer"),
            (metadata, {"code_challenge_methods_supported": ["plain"]}, "PKCE"),
            (metadata, {"token_endpoint_auth_methods_supported": ["private_key_jwt"]}, "prove itself"),
            (metadata, {"registration_endpoint": None}, f"{CALLBACK_PATH}, and enter its Client ID"),
            (metadata, {"authorization_endpoint": "javascript:void(0)"}, "no plain https address"),
            (metadata, {"token_endpoint": ["x"]}, "no plain https address"),
        ):
            with self.subTest(change), patch.dict(document, change), self.assertRaisesRegex(UserError, words):
                self.server.action_sign_in()

    def test_metadata_leads_to_no_private_host_but_the_servers_own(self):
        inner = self.new_site("127.0.0.2")
        url, self.names["127.0.0.2"] = inner.url, ["127.0.0.2"]
        for document, change in (
            (vars(self.service), {"about_url": url}),
            (self.service.about, {"authorization_servers": [url]}),
            *(
                (self.service.metadata, {f"{name}_endpoint": url})
                for name in ("authorization", "token", "registration")
            ),
        ):
            with self.subTest(change), patch.dict(document, change), self.assertRaisesRegex(UserError, "private add"):
                self.server.action_sign_in()
        self.assertEqual(inner.visits, [])
        self.server.base_url = self.service.about["resource"] = self.service.url.replace("127.0.0.1", "localhost")
        with self.assertRaisesRegex(UserError, "ai_gate_private_hosts"):
            self.server.action_sign_in()
        self.configure(private_hosts="127.0.0.1")
        self.connect()
        self.assertEqual(self.state(), "in")

    def test_a_server_on_https_is_never_left_for_plain_http(self):
        self.server.base_url = self.service.url.replace("http:", "https:")
        with self.assertRaisesRegex(OutsideError, "no plain https address"):
            self.server._transport().ask(self.service.about_url)
        self.assertEqual(self.site.visits, [])

    def test_a_public_odoo_is_known_by_its_document(self):
        self.service.metadata["client_id_metadata_document_supported"] = True
        self.begin()
        self.assertEqual(self.service.asked["client_id"], "odoo")
        self.authenticate(None, None)
        self.env["ir.config_parameter"].set_param("web.base.url", "https://erp.example")
        self.begin()
        document = self.url_open(DOCUMENT_PATH).json()
        self.assertEqual(
            (document["client_id"], document["redirect_uris"]),
            (f"https://erp.example{DOCUMENT_PATH}", [self.service.asked["redirect_uri"]]),
        )
        self.assertEqual(self.service.asked["client_id"], document["client_id"])
        self.server.is_odoo_private = True
        self.begin()
        self.assertEqual(self.service.asked["client_id"], "odoo")

    def test_a_secret_given_by_hand_goes_to_its_issuer_only(self):
        self.service.metadata["token_endpoint_auth_methods_supported"] = ["none", "client_secret_post"]
        self.server.write({"oauth_client": " mine ", "api_key": SECRET})
        self.connect()
        [grant] = self.service.grants
        self.assertEqual((grant["client_id"], grant["client_secret"], grant.get("basic")), ("mine", SECRET, None))
        self.server.action_sign_out()
        other = OAuthService(self.new_site(), self.new_site())
        self.service.about["authorization_servers"] = [other.issuer]
        with self.assertRaisesRegex(UserError, "now signs in at"):
            self.server.action_sign_in()
        self.server.api_key = "another"
        self.assertIn(other.issuer, self.server.action_sign_in()["url"])

    def test_client_credentials_need_no_person(self):
        self.server.write({"auth_type": "client_credentials", "oauth_client": "robot"})
        with self.assertRaisesRegex(UserError, "client secret"):
            self.server.action_sign_in()
        self.server.api_key = SECRET
        self.server.action_sign_in()
        self.enable()
        self.service.access.clear()
        self.result(TOOL)
        grants = [(grant["grant_type"], grant["basic"], grant["scope"]) for grant in self.service.grants]
        self.assertEqual(grants, [("client_credentials", ("robot", SECRET), "read")] * 2)

    def test_tokens_are_renewed_before_they_expire_and_when_refused(self):
        self.connect()
        with patch.object(time, "time", return_value=time.time() + 3590):
            self.result(TOOL)
        self.result(TOOL)
        self.service.access.clear()
        self.result(TOOL)
        self.assertEqual(self.service.calls, ["acc3ss-3", "acc3ss-3", "acc3ss-4"])
        self.assertEqual(
            [grant.get("refresh_token") for grant in self.service.grants], [None, "r3fr3sh-2", "r3fr3sh-3"]
        )

    def test_a_refresh_token_that_is_not_replaced_is_kept(self):
        self.connect()
        self.service.token_answer = {"refresh_token": None}
        for _time in range(2):
            self.service.access.clear()
            self.service.refresh = {"r3fr3sh-2": "read"}
            self.result(TOOL)

    def test_a_call_is_sent_again_only_after_401_and_only_once(self):
        self.connect()
        for answers, code, sent in (
            ([Page(status=401)], None, 2),
            ([Page(status=500)], "broken", 1),
            ([Page(status=403)], "forbidden", 1),
            ([Page(status=401)] * 3, "sign_in", 2),
        ):
            with self.subTest(code):
                self.service.call_answers, self.service.calls = answers, []
                outcome = self.call(TOOL)
                self.assertEqual((outcome.get("code"), len(set(self.service.calls))), (code, sent))
                self.assertEqual(
                    (len(self.service.calls), self.state()), (sent, "ended" if code == "sign_in" else "in")
                )
        self.service.call_answers = []
        self.result(TOOL)
        self.assertEqual(self.state(), "in")

    def test_an_outage_keeps_the_sign_in_and_a_refusal_ends_it(self):
        self.connect()
        self.server.tool_ids.read_only = False
        self.service.call_answers = [Page(status=401)]
        self.service.token_answer = Page(b" " * 300_000)
        proposal = self.proposal(self.call(TOOL))
        proposal.action_confirm()
        self.assertEqual((proposal.code, self.state()), ("oauth_error", "in"))
        self.server.tool_ids.read_only = True
        self.service.access.clear()
        self.service.token_answer = as_json({"error": "temporarily_unavailable"}, 503)
        self.assert_denied(self.call(TOOL), "oauth_error", "temporarily_unavailable")
        self.service.token_answer = {}
        self.result(TOOL)

        self.service.access.clear()
        self.service.refresh.clear()
        run = self.ask(self.converse(self.writer), call(TOOL, {}), say("Someone must sign in."))
        self.assert_denied(self.steps(run)[0]["outcome"], "sign_in", "invalid_grant", "Settings user")
        self.assertNotRegex(str(self.model.requests), "r3fr3sh|acc3ss|s3cr3t")
        grants = len(self.service.grants)
        self.assert_denied(self.call(TOOL), "sign_in")
        self.assertEqual((self.state(), len(self.service.grants)), ("ended", grants))
        self.come_back(self.begin())
        self.result(TOOL)

    def test_a_worker_waits_for_another_that_is_renewing_unless_that_one_has_died(self):
        self.connect()
        self.server.timeout = 1
        self.service.access.clear()
        self.change_stored(lambda stored: replace(stored, leased_until=time.time() + 600))
        self.assert_denied(self.call(TOOL), "timeout")
        self.assertEqual(len(self.service.grants), 1)
        self.server.timeout = 30
        self.change_stored(lambda stored: replace(stored, leased_until=time.time() - 1))
        self.result(TOOL)

    def test_more_scope_takes_a_new_sign_in_which_keeps_the_old_scopes(self):
        self.service.metadata["scopes_supported"] = ["offline_access"]
        self.service.about["scopes_supported"] = ["read", "admin"]
        self.server.oauth_scope = "read"
        self.connect()
        self.service.call_scope = "write"
        self.assert_denied(self.call(TOOL), "sign_in", "more access (write)")
        self.assertEqual((self.state(), self.server.wanted_scope, len(self.service.calls)), ("scope", "write", 1))
        self.come_back(self.begin())
        self.result(TOOL)
        self.assertEqual((self.state(), self.server.granted_scope), ("in", "read offline_access write"))

    def test_tokens_cannot_be_read_and_only_settings_users_sign_in_or_out(self):
        self.connect()
        self.begin()
        self.assertRegex(self.stored(), "acc3ss.*r3fr3sh.*s3cr3t.*verifier")
        shown = [
            self.server.sudo().read(),
            self.server._sign_in_row().read(),
            repr(self.server._sign_in_row()._sign_in()),
        ]
        self.assertNotRegex(str(shown), f"acc3ss|r3fr3sh|s3cr3t|{self.service.asked['state']}")
        server = self.server.with_user(self.admin)
        for action in (server.action_sign_in, server.action_sign_out, self.server.env["ai.mcp.sign.in"].search_read):
            with self.assertRaises(AccessError):
                action()
        self.assertEqual((server.sign_in_state, self.server.copy().sign_in_state), ("in", "out"))

    def test_what_the_tokens_were_given_for_cannot_change_under_them(self):
        first = {"base_url": self.service.url, "auth_type": "oauth", "oauth_client": False, "oauth_scope": False}
        for change in (
            {"oauth_scope": "read"},
            {"oauth_client": "mine"},
            {"auth_type": "key"},
            {"base_url": f"{self.site.url}/other"},
        ):
            with self.subTest(change):
                self.server.write(first)
                self.connect()
                query = self.begin()
                self.server.write({"name": "Renamed", **first})
                self.assertEqual(self.state(), "in")
                self.server.write(change)
                self.assertEqual((self.stored(), self.come_back(query).status_code), ("", 400))
                self.assertEqual(self.server.tool_ids.enabled, "base_url" not in change)

    def test_an_api_key_never_becomes_a_client_secret(self):
        self.server.write({"auth_type": "key", "api_key": "fixed"})
        with self.assertRaisesRegex(UserError, "offers a sign-in by OAuth"):
            self.server.action_discover()
        self.server.auth_type = "oauth"
        self.assertFalse(self.server.has_key)
        for values in ({"key_name": "CRM"}, {"oauth_client": "a\nb"}, {"oauth_scope": 'a "b"'}):
            with self.subTest(values), self.assertRaises(ValidationError):
                self.server.write(values)

    def test_signing_out_revokes_the_tokens_or_says_that_it_could_not(self):
        self.connect()
        self.assertIs(self.server.action_sign_out(), True)
        self.assertIn(b"token=r3fr3sh-2&", self.service.issuer_site.visits[-1].body)
        self.assert_denied(self.call(TOOL), "sign_in", "not signed in")
        del self.service.metadata["revocation_endpoint"]
        self.connect()
        self.assertIn("could not revoke", self.server.action_sign_out()["params"]["message"])
        self.assertEqual((self.stored(), self.state()), ("", "out"))

    def test_a_neutralized_copy_has_no_tokens(self):
        self.connect()
        self.env.flush_all()
        neutralize_database(self.env.cr)
        self.addCleanup(self.env.registry.clear_cache)
        self.assertEqual((self.stored(), self.state()), ("", "out"))
