"""Exchanging a code or a refresh token for new tokens, and revoking them, as `oauthlib` checks and answers it."""

import json
from types import SimpleNamespace
from typing import Any
from urllib.parse import urlencode

from oauthlib import oauth2

from .protocol import GRANT_TYPES, OAuthError, Site

Reply = tuple[int, dict[str, Any]]


class Issuer(oauth2.RequestValidator):
    """For one request. `tokens` is the model `ai.mcp.token`, and `clients` the model `ai.mcp.client`."""

    def __init__(self, site: Site, tokens: Any, clients: Any) -> None:
        self.site, self.tokens, self.clients = site, tokens, clients
        #: The row of the code or the refresh token that was sent.
        self.sent = tokens.browse()

    def exchange(self, given: dict[str, str], scopes: list[str]) -> Reply:
        """Words such as `openid`, which are none of this server's `scopes`, are ignored as they were at consent."""
        asked = " ".join(word for word in given.get("scope", "").split() if word in scopes)
        given = {name: value for name, value in {**given, "scope": asked}.items() if value}
        if given.get("grant_type") not in GRANT_TYPES:
            raise OAuthError("unsupported_grant_type", f"grant_type must be {' or '.join(GRANT_TYPES)}.")
        self.site.check_resource(given)
        grants = {
            "authorization_code": oauth2.AuthorizationCodeGrant(self, post_token=[self._spend]),
            "refresh_token": oauth2.RefreshTokenGrant(self, post_token=[self._narrow, self._spend]),
        }
        bearer = oauth2.BearerToken(self, expires_in=self.tokens._seconds("access"))
        endpoint = oauth2.TokenEndpoint("authorization_code", bearer, grants)
        return _reply(*endpoint.create_token_response("", body=urlencode(given)))

    def revoke(self, given: dict[str, str]) -> Reply:
        return _reply(*oauth2.RevocationEndpoint(self).create_revocation_response("", body=urlencode(given)))

    def _accepts(self, secret: str, kind: str, client_id: str) -> bool:
        self.sent = self.tokens._valid(secret, kind)
        return bool(self.sent and self.sent.connection_id.client_identifier == client_id)

    def _narrow(self, request: Any) -> None:
        request.scopes = [scope for scope in self.sent.connection_id._scopes() if scope in request.scopes]

    def _spend(self, request: Any) -> None:
        """Last of all, so that whoever has only seen a code, and lacks its verifier, cannot end the connection."""
        if not self.sent._spend():
            raise oauth2.InvalidGrantError("This was used before, so the connection has ended.", request=request)

    # -- what `oauthlib` asks

    def client_authentication_required(self, request: Any) -> bool:
        return False

    def authenticate_client_id(self, client_id: str | None, request: Any) -> bool:
        request.client = SimpleNamespace(client_id=client_id)
        return bool(client_id and self.clients._is_known(client_id))

    def validate_grant_type(self, client_id: str, grant_type: str, client: Any, request: Any) -> bool:
        return grant_type in GRANT_TYPES

    def validate_code(self, client_id: str, code: str, client: Any, request: Any) -> bool:
        is_accepted = self._accepts(code, "code", client_id)
        request.scopes = self.sent.connection_id._scopes()
        return is_accepted

    def is_pkce_required(self, client_id: str, request: Any) -> bool:
        return True

    def get_code_challenge(self, code: str, request: Any) -> str:
        return str(self.sent.challenge)

    def get_code_challenge_method(self, code: str, request: Any) -> str:
        return "S256"

    def get_default_redirect_uri(self, client_id: str, request: Any) -> str:
        """OAuth 2.1 lets a client leave it out here, since the verifier proves more."""
        return str(self.sent.connection_id.redirect_uri)

    def confirm_redirect_uri(self, client_id: str, code: str, redirect_uri: str, client: Any, request: Any) -> bool:
        return bool(redirect_uri == self.sent.connection_id.redirect_uri)

    def invalidate_authorization_code(self, client_id: str, code: str, request: Any) -> None:
        """`_spend` has done so."""

    def validate_refresh_token(self, refresh_token: str, client: Any, request: Any) -> bool:
        return self._accepts(refresh_token, "refresh", client.client_id)

    def get_original_scopes(self, refresh_token: str, request: Any) -> list[str]:
        return list(self.sent.connection_id._scopes())

    def is_within_original_scope(self, request_scopes: list[str], refresh_token: str, request: Any) -> bool:
        """Clients repeat all that they first asked for. `_narrow` then drops what the user did not tick."""
        return not set(request_scopes).isdisjoint(self.sent.connection_id._scopes())

    def save_bearer_token(self, token: dict[str, Any], request: Any) -> None:
        self.sent.connection_id._renew(token["access_token"], token["refresh_token"], request.scopes)

    def revoke_token(self, token: str, token_type_hint: str | None, request: Any) -> None:
        """Either token ends the whole connection. An unknown one is no error (RFC 7009)."""
        connection = self.tokens._find(token).connection_id
        if connection.client_identifier == request.client_id:
            connection._end("client")


def _reply(_headers: dict[str, str], body: str, status: int) -> Reply:
    return status, json.loads(body or "{}")
