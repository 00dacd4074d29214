"""Finding an MCP server's authorization server, by RFC 9728 and then RFC 8414 or OpenID Connect Discovery."""

from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

from ....net.addresses import host_of, normal
from ....net.errors import without_key
from ....net.interrupt import Interrupt
from .. import client
from ..challenge import Challenge, scopes
from .transport import REQUEST_SECONDS, Document, OAuthError, Transport


@dataclass(frozen=True)
class Service:
    """An authorization server, as the way in to one MCP server."""

    issuer: str
    metadata: Document
    #: The MCP server's name for itself, which tokens are bound to.
    resource: str
    #: What the MCP server suggests to ask for.
    scope: str

    def supported(self, name: str) -> list[Any]:
        return _listed(self.metadata, f"{name}_supported")


def discover(transport: Transport) -> Service:
    challenge = _challenge(transport.server_url)
    origin, path = _split(transport.server_url)
    usual = [f"{origin}/.well-known/oauth-protected-resource{end}" for end in (path, "")]
    about = _first(transport, [challenge.metadata_url] if challenge.metadata_url else usual)
    if not about and not challenge.metadata_url:
        # Under the revision 2025-03-26, an MCP server is its own authorization server.
        about = {"resource": transport.server_url, "authorization_servers": [origin]}
    if not (issuers := _listed(about, "authorization_servers")):
        raise OAuthError("The MCP server does not say where to sign in.")
    resource = about.get("resource")
    resource_origin, resource_path = _split(transport.link(resource))
    if resource_origin != origin or not f"{path}/".startswith(f"{resource_path}/"):
        raise OAuthError(f"The MCP server asks for access to {without_key(str(resource), '')}, not to its own address.")
    metadata = _metadata(transport, issuers[0])
    suggested = challenge.scope or scopes(*_listed(about, "scopes_supported"))
    return Service(metadata["issuer"], metadata, str(resource), suggested)


def _challenge(url: str) -> Challenge:
    """What the server says to a caller without a token. Some ask for one only when a tool is called."""
    try:
        with client.connected(client.Peer(url, seconds=REQUEST_SECONDS), Interrupt()) as session:
            session.tools()
    except client.UnauthorizedError as error:
        return error.challenge
    return Challenge()


def _metadata(transport: Transport, issuer: Any) -> Document:
    origin, path = _split(transport.link(issuer))
    places = [
        f"{origin}/.well-known/oauth-authorization-server{path}",
        f"{origin}/.well-known/openid-configuration{path}",
        f"{origin}{path}/.well-known/openid-configuration",
    ]
    if not (metadata := _first(transport, places)):
        raise OAuthError(f"{host_of(origin)} describes no sign-in by OAuth. The MCP server may take an API key.")
    # With or without a last slash, an issuer has its metadata in the same place.
    if str(metadata.get("issuer")).removesuffix("/") != issuer.removesuffix("/"):
        raise OAuthError(f"The sign-in at {host_of(origin)} claims to be another issuer than the MCP server names.")
    return metadata


def _first(transport: Transport, urls: list[str]) -> Document:
    answers = map(transport.ask, dict.fromkeys(urls))
    return next((document for status, document in answers if status == 200 and document), {})


def _split(url: str) -> tuple[str, str]:
    """The origin and the path, each spelled in one way."""
    parts = urlsplit(normal(url))
    host = parts.netloc.removesuffix(":443" if parts.scheme == "https" else ":80")
    return f"{parts.scheme}://{host}", parts.path.rstrip("/")


def _listed(document: Document, name: str) -> list[Any]:
    return found if isinstance(found := document.get(name), list) else []
