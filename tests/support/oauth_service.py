"""An MCP server that wants OAuth, and its authorization server, on two scripted sites."""

import base64
import hashlib
import itertools
import json
from urllib.parse import parse_qsl, unquote, urlencode, urlsplit

from ...outside.mcp.protocol import STATELESS
from .web_site import Page

SECRET = "s3cr3t%41:+/9f2c"


def as_json(document, status=200):
    return Page(json.dumps(document), "application/json", status)


class OAuthService:
    """A code and a refresh token work once. `about` and `metadata` are the two documents, for a test to change."""

    def __init__(self, site, issuer_site):
        self.url, self.issuer, self.issuer_site = site.serve(self.mcp, "/mcp"), issuer_site.url, issuer_site
        self.about = {"resource": self.url, "authorization_servers": [self.issuer], "scopes_supported": ["read"]}
        self.about_url = site.serve(lambda _visit: as_json(self.about), "/about")
        self.metadata = {
            "issuer": self.issuer,
            "authorization_endpoint": f"{self.issuer}/authorize?tenant=1",
            "token_endpoint": issuer_site.serve(self.token, "/token"),
            "registration_endpoint": issuer_site.serve(self.register, "/register"),
            "revocation_endpoint": issuer_site.serve(Page(), "/revoke"),
            "code_challenge_methods_supported": ["S256"],
            "authorization_response_iss_parameter_supported": True,
        }
        issuer_site.serve(lambda _visit: as_json(self.metadata), "/.well-known/openid-configuration")
        self.numbers = itertools.count(1)
        #: Each valid one, with what it was asked with or for.
        self.codes, self.access, self.refresh = {}, {}, {}
        #: The forms sent to the token endpoint, and the tokens that tool calls came with.
        self.grants, self.calls = [], []
        #: What to change in a token response, or a Page in its place.
        self.token_answer = {}
        #: Pages in place of the answers to the next tool calls.
        self.call_answers = []
        self.call_scope = "read"

    def approve(self, url):
        """As the person would. Gives the query that their browser is sent back with."""
        self.asked = dict(parse_qsl(urlsplit(url).query))
        self.codes[code := f"c0de-{next(self.numbers)}"] = self.asked
        return {"code": code, "state": self.asked["state"], "iss": self.issuer}

    def register(self, visit):
        self.registered = json.loads(visit.body)
        return as_json({"client_id": "odoo", "client_secret": SECRET}, 201)

    def token(self, visit):
        form = dict(parse_qsl(visit.body.decode()))
        if basic := visit.headers.get("authorization"):
            form["basic"] = tuple(map(unquote, base64.b64decode(basic.removeprefix("Basic ")).decode().split(":")))
        self.grants.append(form)
        if isinstance(self.token_answer, Page):
            return self.token_answer
        if (scope := self.granted(form)) is None or form["resource"] != self.about["resource"]:
            return as_json({"error": "invalid_grant", "error_description": f"Bad: {urlencode(form, safe=':/+%')}"}, 400)
        number = next(self.numbers)
        answer = {"access_token": f"acc3ss-{number}", "token_type": "Bearer", "expires_in": 3600}
        if form["grant_type"] != "client_credentials":
            answer["refresh_token"] = f"r3fr3sh-{number}"
            self.refresh[answer["refresh_token"]] = scope
        self.access[answer["access_token"]] = scope
        return as_json({**answer, **self.token_answer})

    def granted(self, form):
        if form["grant_type"] == "client_credentials":
            return form["scope"]
        if form["grant_type"] == "refresh_token":
            return self.refresh.pop(form["refresh_token"], None)
        asked = self.codes.pop(form["code"], {})
        challenge = base64.urlsafe_b64encode(hashlib.sha256(form["code_verifier"].encode()).digest()).decode()
        is_right = (challenge[:-1], form["redirect_uri"]) == (asked.get("code_challenge"), asked.get("redirect_uri"))
        return asked["scope"] if is_right else None

    def mcp(self, visit):
        message, token = json.loads(visit.body), visit.headers.get("authorization", "").removeprefix("Bearer ")
        if token not in self.access:
            return Page(status=401, headers={"WWW-Authenticate": f'Bearer resource_metadata="{self.about_url}"'})
        result = {"supportedVersions": [STATELESS], "tools": [{"name": "who", "inputSchema": {"type": "object"}}]}
        if message["method"] == "tools/call":
            self.calls.append(token)
            if self.call_answers:
                return self.call_answers.pop(0)
            if self.call_scope not in self.access[token].split():
                challenge = f'Bearer error="insufficient_scope", scope="{self.call_scope}"'
                return Page(status=403, headers={"WWW-Authenticate": challenge})
            result = {"content": [{"type": "text", "text": f"You are {token}"}]}
        return as_json({"jsonrpc": "2.0", "id": message["id"], "result": result})
