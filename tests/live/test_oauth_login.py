"""The official SDK logs in to the MCP endpoint, with a person at a real browser."""

import json
import tempfile
from pathlib import Path

import requests
from passlib.totp import TOTP
from support.oauth_client import query_of
from support.secure_site import SecureSite
from support.web_site import Page, Site

from . import chromium
from .harness import LiveCase
from .peer import ask_peer
from .session import TIMEOUT

SECRET = "JBSWY3DPEHPK3PXPJBSWY3DPEHPK3PXP"
WITHOUT_THE_EXTRA = """
import sys
import odoo.cli
from odoo.modules.registry import Registry

odoo.tools.config.parse_config(sys.argv[1:])
sys.modules["oauthlib"] = None
assert "ai.mcp.connection" in Registry(sys.argv[-1])
"""


class TestOAuthLogin(LiveCase):
    options = {"ai_gate_private_hosts": "localhost"}

    @classmethod
    def before_start(cls, instance):
        folder = tempfile.TemporaryDirectory(prefix="ai_gate-test-")
        pem = Path(folder.name, "site.pem")
        cls.site, cls.publisher = Site(), SecureSite(pem)
        for cleanup in (folder.cleanup, cls.site.close, cls.publisher.close):
            cls.addClassCleanup(cleanup)
        instance.environment["REQUESTS_CA_BUNDLE"] = str(pem)

    def log_in(self, page, address):
        # Twice, since the password alone must lead back to the login, and not on to the consent.
        for _each in range(2):
            page.send("Page.navigate", url=address)
            page.see(".oe_login_form:not(.d-none) #login")
            page.fill("#login", "pilot")
            page.fill("#password", "pilot")
            page.click(".oe_login_form button.btn-primary")
            page.see("#totp_token")
        page.fill("#totp_token", TOTP(SECRET).generate().token)
        page.click(".oe_login_form button.btn-primary")

    def connect(self, page, venv, name, document=None, logs_in=False, unticks=()):
        def person(visit):
            if logs_in:
                self.log_in(page, visit.body.decode())
            else:
                page.send("Page.navigate", url=visit.body.decode())
            page.see(".o_ai_client", name)
            for capability in unticks:
                page.click(f"[name=capability][value={capability}]")
            page.click("[value=allow]")
            page.see("#back")
            return Page(json.dumps(query_of(page.run("location.href"))))

        job = {"url": self.url, "mode": "auto", "calls": self.calls, "callback": self.callback, "document": document}
        return ask_peer(venv, "mcp_client.py", {**job, "person": self.site.serve(person, "/person")})

    def test_the_whole_flow(self):
        self.admin.call("ir.config_parameter", "set_param", "ai_gate.mcp_server", "True")
        self.admin.call("ir.config_parameter", "set_param", "web.base.url", self.odoo.url)
        target = {"model": "res.partner", "ids": [self.pilot.call("res.partner", "create", {"name": "Grüße"})]}
        self.calls = [["read", target], ["update_record", {**target, "values": {"city": "Bruges"}}]]
        self.url, self.callback = f"{self.odoo.url}/ai_gate/mcp", self.site.serve(Page("<p id=back>"), "/callback")
        address = f"{self.publisher.url}/client.json"
        document = {"client_id": address, "client_name": "Published Chat", "redirect_uris": [self.callback]}
        self.publisher.serve(Page(json.dumps(document)), "/client.json")
        self.odoo.sql("UPDATE res_users SET totp_secret = %s WHERE login = 'pilot'", [SECRET])

        with chromium.opened(self.user) as page:
            page.send("Network.clearBrowserCookies")
            found = [
                self.connect(page, "peers", "Desk Chat", logs_in=True),
                self.connect(page, "peers", "Published Chat", address, unticks=["write"]),
                self.connect(page, "peers-mcp1", "Desk Chat"),
            ]
            errors = [[is_error for _text, is_error in each["results"]] for each in found]
            self.assertEqual(errors, [[False, False], [False, True], [False, False]])
            self.assertEqual(["update_record" in each["tools"] for each in found], [True, False, True])
            self.assertIn("Grüße", found[1]["results"][0][0])
            refreshed = "SELECT DISTINCT connection_id FROM ai_mcp_token WHERE kind = 'refresh' AND is_spent"
            self.assertEqual(len(self.odoo.sql(refreshed)), 3)

            page.visit(f"/web#action={self.odoo.ref('ai_gate.action_ai_mcp_connection')}")
            page.see(".o_data_row", "Published Chat", "e.querySelector('[name=action_revoke]').click()")
            page.click(".modal-footer .btn-primary")
            page.see(".o_data_row", "Ended")
        self.assertEqual([self.status(each["token"]) for each in found], [200, 401, 200])

    def status(self, token):
        ping, headers = {"jsonrpc": "2.0", "id": 1, "method": "ping"}, {"Authorization": f"Bearer {token}"}
        return requests.post(self.url, json=ping, headers=headers, timeout=TIMEOUT).status_code

    def test_the_addon_loads_without_the_extra(self):
        status, output = self.odoo.instance.program(WITHOUT_THE_EXTRA)
        self.assertEqual(status, 0, output)
