"""A registered client, and `writer` logged in to agree to it."""

import html
import re

from ..outside.test_mcp_endpoint import EndpointKit
from .oauth_client import OAuthClient


class OAuthKit(EndpointKit):
    """List it before AiSetup and HttpCase. After `connect`, `post` and `tool` send the connection's token."""

    def setUp(self):
        super().setUp()
        self.env["ir.config_parameter"].set_param("web.base.url", self.base_url())
        self.env["ir.config_parameter"].set_param("web.base.url.freeze", "True")
        self.api_key, self.client = self.key, OAuthClient(self.base_url(), None)
        self.log_in(self.writer)
        self.client.register()

    def log_in(self, user):
        self.authenticate(user.login, user.login)
        self.client.browser = self.opener

    def connect(self, **form):
        self.tokens = self.client.exchange(self.client.code(**form)).json()
        self.key = self.tokens["access_token"]
        return self.connections()[0]

    def connections(self):
        self.env.invalidate_all()
        return self.env["ai.mcp.connection"].search([])

    def status(self, token=None):
        return self.post({"method": "ping"}, Authorization=f"Bearer {token or self.key}").status_code

    def tools(self):
        return {tool["name"] for tool in self.post({"method": "tools/list"}).json()["result"]["tools"]}

    def assert_error(self, response, code, status=400):
        self.assertEqual((response.status_code, response.json().get("error")), (status, code))

    def assert_refusal_page(self, page, words, status=400):
        """Gives where its link back to the client leads, if it has one."""
        self.assertEqual((page.status_code, page.headers.get("Location")), (status, None))
        self.assertIn(words, html.unescape(page.text))
        self.assertNotIn("<form", page.text)
        link = re.search(r"<a [^>]*o_ai_back[^>]*>", page.text)
        return link and html.unescape(re.search(r'href="([^"]*)"', link[0])[1])
