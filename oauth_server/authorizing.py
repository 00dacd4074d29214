"""A client's request for a user's consent, as `oauthlib` checks and answers it."""

import re
from typing import Any
from urllib.parse import urlencode

from oauthlib import oauth2
from oauthlib.common import Request, add_params_to_uri

from .clients import Client
from .protocol import OAuthError, Site


class Authorization(oauth2.RequestValidator):
    def __init__(self, site: Site, client: Client, given: dict[str, str]) -> None:
        self.site, self.client, self.given = site, client, given
        #: Empty until it is known to be the client's own.
        self.redirect_uri = ""
        self._code = ""
        self._grant = oauth2.AuthorizationCodeGrant(self, pre_auth=[self._check_the_rest])

    def check(self) -> None:
        try:
            self._grant.validate_authorization_request(self._request())
        except oauth2.OAuth2Error as error:
            raise OAuthError(error.error, error.description or error.error) from None

    def asked(self, known: list[str]) -> list[str]:
        """Clients add scopes of their own, such as `offline_access`. One that names none of ours asks for all."""
        named = self.given.get("scope", "").split()
        return [scope for scope in known if scope in named] or known

    def agreed(self) -> tuple[str, str]:
        """A new code, and the address that brings it to the client. Call `check` first."""
        headers, _body, _status = self._grant.create_authorization_response(self._request(), None)
        return self._code, self._with_issuer(headers["Location"])

    def refused(self, error: OAuthError) -> str:
        """The address that tells the client, if it has named one of its own."""
        told = {"error": error.code, "error_description": error.message, "state": self.given.get("state")}
        pairs = [(name, value) for name, value in told.items() if value]
        return self.redirect_uri and self._with_issuer(add_params_to_uri(self.redirect_uri, pairs))

    def _request(self) -> Any:
        return Request(f"?{urlencode(self.given)}")

    def _with_issuer(self, location: str) -> str:
        """RFC 9207: a client that talks to several servers can tell which one answers."""
        return str(add_params_to_uri(location, [("iss", self.site.issuer)]))

    def _check_the_rest(self, request: Any) -> dict[str, Any]:
        """Called once the redirect has passed. `oauthlib` alone would take `plain`, and knows of no resources."""
        self.redirect_uri = request.redirect_uri
        if request.response_type != "code":
            raise OAuthError("unsupported_response_type", "The only response_type here is code.")
        is_digest = re.fullmatch(r"[\w-]{43}", request.code_challenge or "", re.ASCII)
        if request.code_challenge_method != "S256" or not is_digest:
            raise OAuthError("invalid_request", "Send a code_challenge, with the code_challenge_method S256.")
        self.site.check_resource(self.given)
        return {}

    # -- what `oauthlib` asks

    def validate_client_id(self, client_id: str, request: Any) -> bool:
        return client_id == self.client.client_id

    def validate_redirect_uri(self, client_id: str, redirect_uri: str, request: Any) -> bool:
        return self.client.redirects_to(redirect_uri)

    def get_default_redirect_uri(self, client_id: str, request: Any) -> str | None:
        return self.client.redirect_uris[0] if len(self.client.redirect_uris) == 1 else None

    def validate_response_type(self, client_id: str, response_type: str, client: Any, request: Any) -> bool:
        return response_type == "code"

    def get_default_scopes(self, client_id: str, request: Any) -> list[str]:
        return []

    def validate_scopes(self, client_id: str, scopes: list[str], client: Any, request: Any) -> bool:
        """A client may ask for anything. It gets what the user ticks."""
        return True

    def save_authorization_code(self, client_id: str, code: dict[str, str], request: Any) -> None:
        self._code = code["code"]
