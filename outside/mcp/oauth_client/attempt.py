"""A person's trip to the authorization server and back: the authorization code grant, with PKCE."""

import base64
import hashlib
import secrets
import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from urllib.parse import urlencode

from . import tokens
from .discovery import Service
from .tokens import Client, Tokens
from .transport import Document, OAuthError, Transport

MINUTES = 15


@dataclass(frozen=True)
class Attempt:
    client: Client
    redirect_uri: str
    scope: str
    #: The authorization server has promised to name itself in its answer (RFC 9207).
    expects_issuer: bool
    state: str = field(default_factory=lambda: secrets.token_urlsafe(32), repr=False)
    verifier: str = field(default_factory=lambda: secrets.token_urlsafe(48), repr=False)
    started_at: float = field(default_factory=time.time)

    @classmethod
    def from_json(cls, stored: Document) -> "Attempt":
        return cls(**{**stored, "client": Client(**stored["client"])})

    def url(self, endpoint: str) -> str:
        """Where the person signs in."""
        digest = hashlib.sha256(self.verifier.encode()).digest()
        query = {
            "response_type": "code",
            "client_id": self.client.id,
            "redirect_uri": self.redirect_uri,
            "state": self.state,
            "code_challenge": base64.urlsafe_b64encode(digest).decode().rstrip("="),
            "code_challenge_method": "S256",
            "resource": self.client.resource,
            **({"scope": self.scope} if self.scope else {}),
        }
        return f"{endpoint}{'&' if '?' in endpoint else '?'}{urlencode(query)}"

    def finish(self, transport: Transport, answer: Mapping[str, str]) -> Tokens:
        """`answer` is the query that the person's browser came back with."""
        if time.time() > self.started_at + MINUTES * 60:
            raise OAuthError(f"The sign-in took more than {MINUTES} minutes.")
        # Before anything else in it is believed: a code from one server must never be handed to another.
        if (self.expects_issuer or "iss" in answer) and answer.get("iss") != self.client.issuer:
            raise OAuthError(f"The answer does not name {self.client.issuer} as its issuer, so it was not used.")
        if answer.get("error") or not answer.get("code"):
            raise tokens.refusal(dict(answer), "it gave no code")
        form = {"code": answer["code"], "code_verifier": self.verifier, "redirect_uri": self.redirect_uri}
        return tokens.request(transport, self.client, self.scope, {"grant_type": "authorization_code", **form})


def authorization_endpoint(transport: Transport, service: Service) -> str:
    if "S256" not in service.supported("code_challenge_methods"):
        raise OAuthError("The authorization server does not offer PKCE with S256, without which signing in is unsafe.")
    endpoint = transport.link(service.metadata.get("authorization_endpoint"))
    # The browser is inside the company's network too.
    transport.addresses(endpoint)
    return endpoint
