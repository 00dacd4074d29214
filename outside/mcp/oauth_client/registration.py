"""The three ways to a client id: given by hand, the address of a document about Odoo, or by registering (RFC 7591)."""

import json
from urllib.parse import urlsplit

from ....net.addresses import LOOPBACK
from .discovery import Service
from .tokens import BASIC, POST, PUBLIC, Client, credential, refusal
from .transport import Document, OAuthError, Transport

CALLBACK_PATH = "/ai_gate/mcp_server/callback"
DOCUMENT_PATH = "/ai_gate/mcp_server/client.json"


def description(redirect_uri: str) -> Document:
    """What Odoo says of itself."""
    parts = urlsplit(redirect_uri)
    return {
        "client_name": f"Odoo ({parts.hostname})",
        "application_type": "native" if parts.hostname in LOOPBACK else "web",
        "redirect_uris": [redirect_uri],
        "grant_types": ["authorization_code", "refresh_token"],
        "response_types": ["code"],
        "token_endpoint_auth_method": PUBLIC,
    }


def given(transport: Transport, service: Service, client_id: str, secret: str) -> Client:
    return _client(transport, service, client_id, secret, _method(service, BASIC, POST) if secret else PUBLIC)


def automatic(transport: Transport, service: Service, redirect_uri: str, document_url: str, scope: str) -> Client:
    """It registers anew each time, since a server may forget a client, or hold it to the scopes that it began with."""
    if document_url.startswith("https://") and service.metadata.get("client_id_metadata_document_supported") is True:
        return given(transport, service, document_url, "")
    if not (url := service.metadata.get("registration_endpoint")):
        raise OAuthError(
            "The authorization server does not let Odoo register itself. "
            f"Register a client there with the redirect URI {redirect_uri}, and enter its Client ID."
        )
    method = _method(service, BASIC, POST, PUBLIC)
    asked = {**description(redirect_uri), "token_endpoint_auth_method": method, **({"scope": scope} if scope else {})}
    if (grants := service.supported("grant_types")) and "refresh_token" not in grants:
        asked["grant_types"] = ["authorization_code"]
    status, answer = transport.ask(url, {"Content-Type": "application/json"}, json.dumps(asked))
    client_id, secret = credential(answer.get("client_id")), credential(answer.get("client_secret"))
    if status not in (200, 201) or not client_id:
        raise refusal(answer, f"no client was registered, HTTP {status}")
    method = str(answer.get("token_endpoint_auth_method") or method) if secret else PUBLIC
    return _client(transport, service, client_id, "" if method == PUBLIC else secret, method)


def _method(service: Service, *usable: str) -> str:
    offered = service.supported("token_endpoint_auth_methods") or [BASIC]
    if not (method := next((each for each in offered if each in usable), None)):
        raise OAuthError(f"The authorization server lets a client prove itself by none of {', '.join(usable)}.")
    return str(method)


def _client(transport: Transport, service: Service, client_id: str, secret: str, method: str) -> Client:
    token_url = transport.link(service.metadata.get("token_endpoint"))
    # Now, and not only after a person has signed in for nothing.
    transport.addresses(token_url)
    revocation_url = credential(service.metadata.get("revocation_endpoint"))
    return Client(service.issuer, service.resource, token_url, revocation_url, client_id, secret, method)
