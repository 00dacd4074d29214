"""An OAuth client and its user's browser, as plain requests. It needs no Odoo, so the live tests use it too."""

import base64
import hashlib
import re
from urllib.parse import parse_qsl, urlencode, urlsplit

CALLBACK = "https://chat.example/callback"
VERIFIER = "v" * 43
CHALLENGE = base64.urlsafe_b64encode(hashlib.sha256(VERIFIER.encode()).digest()).decode().rstrip("=")


def query_of(url):
    return dict(parse_qsl(urlsplit(url).query))


def ticked(page):
    return re.findall(r'name="capability"[^>]* value="(\w+)" checked', page.text)


class OAuthClient:
    """`browser` is a `requests.Session` with the user's cookie. A parameter that is given as None is left out."""

    def __init__(self, url, browser):
        self.url, self.browser = url, browser
        self.client_id, self.redirect_uri = None, CALLBACK

    def send(self, method, path, **options):
        return self.browser.request(method, self.url + path, allow_redirects=False, timeout=120, **options)

    def register(self, **metadata):
        metadata = {"client_name": "Chat", "redirect_uris": [self.redirect_uri], **metadata}
        response = self.send("POST", "/ai_gate/oauth/register", json=metadata)
        self.client_id = response.json().get("client_id", self.client_id)
        return response

    def path(self, **changed):
        asked = {"response_type": "code", "client_id": self.client_id, "redirect_uri": self.redirect_uri}
        asked |= {"code_challenge": CHALLENGE, "code_challenge_method": "S256", "state": "a b&c"}
        asked |= {"resource": f"{self.url}/ai_gate/mcp", **changed}
        return "/ai_gate/oauth/authorize?" + urlencode({k: v for k, v in asked.items() if v is not None}, doseq=True)

    def ask(self, **changed):
        return self.send("GET", self.path(**changed))

    def decide(self, page, path=None, **form):
        """Submit the form of that page."""
        csrf_token = re.search(r'name="csrf_token" value="(\w+)"', page.text)[1]
        form = {"csrf_token": csrf_token, "decision": "allow", "capability": ticked(page), **form}
        return self.send("POST", path or page.url.removeprefix(self.url), data=form)

    def code(self, **form):
        return query_of(self.decide(self.ask(), **form).headers["Location"])["code"]

    def post(self, route, **form):
        return self.send("POST", f"/ai_gate/oauth/{route}", data={"client_id": self.client_id, **form})

    def exchange(self, code, **changed):
        form = {"grant_type": "authorization_code", "code": code, "code_verifier": VERIFIER}
        form |= {"redirect_uri": self.redirect_uri, "resource": f"{self.url}/ai_gate/mcp"}
        return self.post("token", **{**form, **changed})

    def refresh(self, token, **changed):
        return self.post("token", grant_type="refresh_token", refresh_token=token, **changed)
