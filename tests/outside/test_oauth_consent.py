"""How a client finds the OAuth server, says who it is, and asks for a user's consent."""

import json
import os
import sys
from unittest.mock import patch

from odoo.tests import HttpCase, new_test_user, tagged
from odoo.tools import mute_logger

from ...models import ai_mcp_client
from ...oauth_server import clients
from ..common import AiSetup
from ..support.oauth_client import CALLBACK, query_of, ticked
from ..support.oauth_kit import OAuthKit
from ..support.secure_site import SecureSite
from ..support.web_site import Page, moved

METADATA = (
    "/.well-known/oauth-protected-resource/ai_gate/mcp",
    "/.well-known/oauth-authorization-server/ai_gate/oauth",
)


@tagged("post_install", "-at_install")
class TestOAuthConsent(OAuthKit, AiSetup, HttpCase):
    def test_the_challenge_leads_to_the_metadata(self):
        root = self.base_url()
        link = f'resource_metadata="{root}{METADATA[0]}"'
        for sent, challenge in (("", f"Bearer {link}"), ("Bearer old", f'Bearer error="invalid_token", {link}')):
            self.assertEqual(self.post({"method": "ping"}, Authorization=sent).headers["WWW-Authenticate"], challenge)
        resource, issuer = (self.url_open(path, headers={"Host": "other.example"}).json() for path in METADATA)
        self.assertEqual(resource["resource"], f"{root}/ai_gate/mcp")
        self.assertEqual([issuer["issuer"]], resource["authorization_servers"])
        self.assertEqual(issuer["token_endpoint"], f"{root}/ai_gate/oauth/token")
        self.assertEqual(issuer["code_challenge_methods_supported"], ["S256"])
        self.assertEqual(
            resource["scopes_supported"], ["action", "ask", "delete", "email", "export", "read", "web", "write"]
        )

    def test_the_login_comes_first_and_leads_back(self):
        self.authenticate(None, None)
        self.client.browser = self.opener
        location = self.client.ask().headers["Location"]
        self.assertIn("/web/login?", location)
        self.assertEqual(query_of(query_of(location)["redirect"]), query_of(self.client.path()))

    def test_allowing_sends_a_code_with_the_state_and_the_issuer(self):
        page = self.client.ask()
        self.assertEqual((ticked(page), len(self.connections())), (["ask", "read", "write", "web"], 0))
        self.assertRegex(page.text, r"(?s)^\s*<!DOCTYPE html>.*<strong>chat.example</strong>")
        location = self.client.decide(page).headers["Location"]
        told = query_of(location)
        self.assertEqual(location.partition("?")[0], CALLBACK)
        self.assertEqual(told, {"code": told["code"], "state": "a b&c", "iss": f"{self.base_url()}/ai_gate/oauth"})
        self.assertRecordValues(self.connections(), [{"user_id": self.writer.id, "name": "Chat", "state": "agreed"}])

    def test_denying_or_ticking_nothing_connects_nothing(self):
        page = self.client.ask()
        told = query_of(self.client.decide(page, decision="deny").headers["Location"])
        self.assertEqual((told["error"], told["state"], "code" in told), ("access_denied", "a b&c", False))
        self.assertEqual(told["iss"], f"{self.base_url()}/ai_gate/oauth")
        self.assertIn("Tick at least one", self.client.decide(page, capability=[]).text)
        self.assertFalse(self.connections())

    def test_a_connection_gets_what_is_asked_for_and_held_and_ticked(self):
        page = self.client.ask(scope="read write delete shell offline_access")
        self.assertEqual(ticked(page), ["read", "write"])
        self.client.decide(page, capability=["read", "ask", "delete", "shell"])
        self.assertEqual(self.connections().capability_ids, self.capability("read"))
        self.assertEqual(ticked(self.client.ask(scope="openid")), ticked(self.client.ask()))
        back = self.assert_refusal_page(self.client.ask(scope="delete"), "none of the capabilities", 403)
        self.assertEqual(query_of(back)["error"], "invalid_scope")

    def test_a_foreign_redirect_is_refused_and_not_linked_to(self):
        page = self.client.ask()
        for foreign in (
            "https://other.example/callback",
            "https://chat.example.other.example/callback",
            "https://chat.example@other.example/callback",
            "https://chat.example:8443/callback",
            "http://chat.example/callback",
            *(CALLBACK + more for more in ("/", "/../other", "?next=other", "#other", "x")),
            CALLBACK.upper(),
            [CALLBACK, "https://other.example/callback"],
        ):
            with self.subTest(foreign):
                path = self.client.path(redirect_uri=foreign)
                for answer in (self.client.send("GET", path), self.client.decide(page, path)):
                    self.assertIsNone(self.assert_refusal_page(answer, "redirect"))
        self.assertFalse(self.connections())

    def test_only_a_local_program_that_lists_no_port_may_pick_one(self):
        self.client.register(redirect_uris=["http://localhost/back", "http://127.0.0.1:7000/back?app=1"])
        for uri, status in (
            ("http://localhost:5000/back", 200),
            ("http://127.0.0.1:7000/back?app=1", 200),
            ("http://127.0.0.1:7001/back?app=1", 400),
            ("http://localhost:5000/other", 400),
            ("http://localhost:5000@other.example/back", 400),
            (None, 400),
        ):
            with self.subTest(uri):
                page = self.client.ask(redirect_uri=uri)
                self.assertEqual((page.status_code, "on this computer" in page.text), (status, status == 200))

    def test_other_faults_link_back_with_their_error(self):
        for error, changed in (
            ("invalid_request", {"code_challenge": None, "code_challenge_method": None}),
            ("invalid_request", {"code_challenge_method": "plain"}),
            ("invalid_request", {"code_challenge_method": None}),
            ("invalid_request", {"code_challenge": "é" * 43}),
            ("unsupported_response_type", {"response_type": "token"}),
            ("unsupported_response_type", {"response_type": "code token"}),
            ("invalid_target", {"resource": "https://other.example/mcp"}),
        ):
            with self.subTest(changed):
                back = self.assert_refusal_page(self.client.ask(**changed), "cannot accept")
                self.assertEqual((back.partition("?")[0], query_of(back)["error"]), (CALLBACK, error))
        for changed in ({"client_id": "unknown"}, {"client_id": None}, {"client_id": "\0"}, {"state": "s" * 4001}):
            self.assertIsNone(self.assert_refusal_page(self.client.ask(**changed), "cannot accept"))

    @mute_logger("odoo.http")
    def test_another_site_can_neither_frame_nor_submit_the_page(self):
        page = self.client.ask(decision="allow", capability="read")
        for each in (page, self.client.ask(client_id="unknown")):
            self.assertEqual((each.headers["X-Frame-Options"], each.headers["Cache-Control"]), ("DENY", "no-store"))
            self.assertIn("frame-ancestors 'none'", each.headers["Content-Security-Policy"])
        self.assertEqual(self.client.decide(page, csrf_token=None).status_code, 400)
        self.log_in(self.user)
        self.assertEqual(self.client.decide(page).status_code, 400)
        self.assertFalse(self.connections())

    def test_a_clients_name_stays_text(self):
        self.client.register(client_name='<img src=x>"\u202e\0\ud800\n Chat' + "!" * 200)
        page = self.client.ask()
        self.assertIn("&lt;img src=x&gt;", page.text)
        self.assertNotIn("<img src=x", page.text)
        self.assertEqual(self.connect().name, '<img src=x>" Chat'.ljust(80, "!"))
        self.assertEqual(self.client.register(client_name=[1]).json()["client_name"], "chat.example")

    def test_those_without_ai_cannot_agree(self):
        page = self.client.ask()
        self.set_setting("stopped", True)
        self.assert_refusal_page(self.client.decide(page), "stopped all AI", 403)
        self.set_setting("stopped", False)
        for login, group in (("a_customer", "base.group_portal"), ("an_employee", "base.group_user")):
            self.log_in(new_test_user(self.env(context={"no_reset_password": True}), login, group, password=login))
            self.assert_refusal_page(self.client.ask(), "do not have access", 403)
        self.assertFalse(self.connections())

    def test_while_the_endpoint_is_off_nothing_answers(self):
        self.connect()
        self.set_setting("mcp_server", False)
        answers = [
            *map(self.url_open, METADATA),
            self.client.register(),
            self.client.refresh(self.tokens["refresh_token"]),
        ]
        self.assertEqual({self.status(), *(each.status_code for each in answers)}, {404})
        self.assert_refusal_page(self.client.ask(), "switched off", 403)
        menu, menus = self.env.ref("ai_gate.menu_ai_mcp_connection").id, self.env["ir.ui.menu"]
        self.assertEqual([menu in menus.with_user(each).load_menus(False) for each in (self.writer, self.user)], [1, 0])

    def test_without_the_library_all_say_so_and_keys_work(self):
        with patch.dict(sys.modules, oauthlib=None):
            self.assertEqual(self.status(self.api_key), 200)
            refused = self.post({"method": "ping"}, Authorization="")
            self.assertEqual((refused.status_code, refused.headers["WWW-Authenticate"]), (401, "Bearer"))
            for answer in (refused, *map(self.url_open, METADATA), self.client.register(), self.client.exchange("a")):
                self.assertIn("ai_gate[oauth]", answer.text)
            self.assert_refusal_page(self.client.ask(), "ai_gate[oauth]", 403)
            self.assertIn("ai_gate[oauth]", self.env["ai.mcp.key"].with_user(self.writer).new().obstacle)
        self.assertFalse(self.env["ai.mcp.key"].with_user(self.writer).new().obstacle)

    def test_registering_keeps_only_safe_redirects_and_gives_no_secret(self):
        unsafe = ["javascript:alert(1)", "app://back", "http://chat.example/", "https://a@chat.example/", 7]
        unsafe += [f"{CALLBACK}#a", "https://chat.example\\@other.example", "https://chät.example/", f"{CALLBACK}\n"]
        for listed in (unsafe, [], CALLBACK, None, [CALLBACK] * 70):
            self.assert_error(self.client.register(redirect_uris=listed), "invalid_redirect_uri")
        for body in (b"[]", b"\xff{", b"[" * 9_000):
            self.assert_error(self.url_open("/ai_gate/oauth/register", body), "invalid_client_metadata")
        self.assertEqual(self.url_open("/ai_gate/oauth/register", b" " * 20_001).status_code, 413)
        answer = self.client.register(
            redirect_uris=[*unsafe, CALLBACK], token_endpoint_auth_method="client_secret_post"
        )
        told = answer.json()
        self.assertEqual((answer.status_code, told["redirect_uris"]), (201, [CALLBACK]))
        self.assertEqual((told["token_endpoint_auth_method"], "client_secret" in told), ("none", False))

    def test_registering_is_limited_for_each_address_and_in_all(self):
        self.patch(ai_mcp_client, "HOURLY_FOR_AN_ADDRESS", 2)
        self.patch(ai_mcp_client, "HOURLY_IN_ALL", 3)
        self.assertEqual([self.client.register().status_code for _each in range(2)], [201, 429])
        self.env.cr.execute("UPDATE ai_mcp_client SET ip_address = 'another'")
        self.assertEqual([self.client.register().status_code for _each in range(2)], [201, 429])
        self.env.cr.execute("UPDATE ai_mcp_client SET create_date = create_date - interval '61 minutes'")
        self.assertEqual(self.client.register().status_code, 201)

    def publish(self):
        """Have the client go by the address of a document, and give that document."""
        pem = self.outer / "site.pem"
        self.site = SecureSite(pem)
        self.addCleanup(self.site.close)
        self.startPatcher(patch.dict(os.environ, REQUESTS_CA_BUNDLE=str(pem)))
        self.client.client_id = f"{self.site.url}/page"
        document = {"client_id": self.client.client_id, "client_name": "Published", "redirect_uris": [CALLBACK]}
        self.site.serve(Page(json.dumps(document)))
        return document

    def test_a_client_may_go_by_the_address_of_its_metadata(self):
        self.publish()
        self.assertIn("<strong>localhost</strong>", self.client.ask().text)
        self.assertIsNone(self.assert_refusal_page(self.client.ask(redirect_uri="https://other.example/"), "redirect"))
        self.assertEqual((self.connect().name, self.status()), ("Published", 200))
        self.site.visits.clear()
        self.assertEqual((self.client.refresh(self.tokens["refresh_token"]).status_code, self.site.visits), (200, []))

    def test_metadata_is_fetched_under_the_guard_and_only_for_an_ai_user(self):
        address = self.publish()["client_id"]
        for odd in (
            f"{address}#a",
            address.replace("/page", "/a/../page"),
            address.replace("//", "//a@"),
            address[:-4],
        ):
            self.assert_refusal_page(self.client.ask(client_id=odd), "cannot accept")
        self.env["ai.ban"].create({"user_id": self.writer.id})
        self.assert_refusal_page(self.client.ask(), "suspended", 403)
        self.log_in(self.user)
        self.configure(private_hosts="")
        self.assert_refusal_page(self.client.ask(), "localhost is a private address")
        self.assertEqual(self.site.visits, [])

    def test_bad_metadata_is_refused(self):
        document = self.publish()
        self.site.serve(Page(json.dumps(document)), "/moved")
        for words, page in (
            ("not the address of that metadata", Page(json.dumps({**document, "client_id": "https://chat.example/a"}))),
            ("auth_method", Page(json.dumps({**document, "token_endpoint_auth_method": "private_key_jwt"}))),
            ("HTTP 302", moved("/moved")),
            ("JSON object", Page("<html>")),
            ("larger than", Page(" " * 20_001)),
        ):
            with self.subTest(words):
                self.site.serve(page)
                self.assertIsNone(self.assert_refusal_page(self.client.ask(), words))
        self.patch(clients, "FETCH_SECONDS", 0.2)
        self.site.serve(Page("{", drips=True))
        self.assert_refusal_page(self.client.ask(), "no whole answer")
