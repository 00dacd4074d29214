"""The addresses of the OAuth server, what it publishes about itself, and how it reads a request."""

import importlib.util
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

RESOURCE = "/ai_gate/mcp"
#: With a path, so that another addon can still be the OAuth server at the root of the site.
ISSUER = "/ai_gate/oauth"
AUTHORIZE, TOKEN, REGISTER, REVOKE = (f"{ISSUER}/{name}" for name in ("authorize", "token", "register", "revoke"))
RESOURCE_METADATA = f"/.well-known/oauth-protected-resource{RESOURCE}"
ISSUER_METADATA = f"/.well-known/oauth-authorization-server{ISSUER}"
GRANT_TYPES = ("authorization_code", "refresh_token")
MAX_BODY_BYTES = 20_000
MAX_PARAMETER_LENGTH = 4_000
#: `oauthlib` makes an attribute of every parameter, even of `client` and `scopes`, so it is given no others.
PARAMETERS = frozenset(
    {"client_id", "redirect_uri", "resource", "scope"}
    | {"response_type", "state", "code_challenge", "code_challenge_method"}
    | {"grant_type", "code", "code_verifier", "refresh_token", "token"}
)
NOT_INSTALLED = "OAuth needs one more library. An administrator can install it: ai_gate[oauth]. Keys work without it."


class OAuthError(Exception):
    """`code` is one of OAuth's. The message is for the client's developer, so it stays in English."""

    def __init__(self, code: str, message: str, status: int = 400) -> None:
        super().__init__(message)
        self.code, self.message, self.status = code, message, status


def is_installed() -> bool:
    return importlib.util.find_spec("oauthlib") is not None


def parameters(pairs: Iterable[tuple[str, str]]) -> dict[str, str]:
    """Those of a query or a form that mean something here. An empty one counts as left out."""
    given: dict[str, str] = {}
    for name, value in pairs:
        if name not in PARAMETERS or not value:
            continue
        if name in given:
            raise OAuthError("invalid_request", f"{name} is given twice.")
        if len(value) > MAX_PARAMETER_LENGTH or not value.isprintable():
            raise OAuthError("invalid_request", f"{name} must be at most {MAX_PARAMETER_LENGTH} printable characters.")
        given[name] = value
    return given


@dataclass(frozen=True)
class Site:
    #: `web.base.url`. Never the Host header, which the caller chooses.
    root: str

    @property
    def resource(self) -> str:
        return self.root + RESOURCE

    @property
    def issuer(self) -> str:
        return self.root + ISSUER

    def check_resource(self, given: dict[str, str]) -> None:
        """RFC 8707. Clients of early revisions of MCP name none, and there is only one that they can mean."""
        if given.get("resource", self.resource).rstrip("/").lower() != self.resource.lower():
            raise OAuthError("invalid_target", f"The only resource here is {self.resource}.")

    def resource_metadata(self, scopes: list[str]) -> dict[str, Any]:
        """RFC 9728."""
        return {
            "resource": self.resource,
            "resource_name": "Odoo",
            "authorization_servers": [self.issuer],
            "scopes_supported": scopes,
            "bearer_methods_supported": ["header"],
        }

    def issuer_metadata(self, scopes: list[str]) -> dict[str, Any]:
        """RFC 8414."""
        return {
            "issuer": self.issuer,
            "authorization_endpoint": self.root + AUTHORIZE,
            "token_endpoint": self.root + TOKEN,
            "registration_endpoint": self.root + REGISTER,
            "revocation_endpoint": self.root + REVOKE,
            "scopes_supported": scopes,
            "response_types_supported": ["code"],
            "response_modes_supported": ["query"],
            "grant_types_supported": GRANT_TYPES,
            "code_challenge_methods_supported": ["S256"],
            "token_endpoint_auth_methods_supported": ["none"],
            "revocation_endpoint_auth_methods_supported": ["none"],
            "client_id_metadata_document_supported": True,
            "authorization_response_iss_parameter_supported": True,
        }
