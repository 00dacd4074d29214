import hashlib
import json
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from odoo import SUPERUSER_ID, _, api, http, models, tools
from odoo.exceptions import AccessDenied

from .. import compat
from ..gate.admission import offered
from ..gate.origin import MCP_CLIENT, Origin, Place
from ..oauth_server import protocol as oauth
from ..outside.mcp import protocol, server
from ..prompting.mcp_tools import McpTools
from ..settings import Settings

SCOPE = "ai_gate.mcp"
#: Odoo finds a key by its first characters.
INDEX_LENGTH = 8
#: All that Odoo's check of a key depends on. Keys expire since Odoo 18.
KEYS = """
    SELECT scope, key, user_id, (SELECT active FROM res_users WHERE id = user_id),
           (to_jsonb(stored) ->> 'expiration_date')::timestamp < now() AT TIME ZONE 'UTC'
      FROM res_users_apikeys stored WHERE index = %s ORDER BY id
"""


class AiMcpEndpoint(models.AbstractModel):
    _name = "ai.mcp.endpoint"
    _description = "AI Gate MCP Endpoint"

    @api.model
    def _site(self) -> oauth.Site:
        return oauth.Site(self.get_base_url().rstrip("/"))

    @api.model
    def _url(self) -> str:
        return str(self._site().resource)

    @api.model
    def _is_own_origin(self, origin: str | None) -> bool:
        """Not by the Host header, which a page can make match through its own name server."""
        return origin is None or origin == "{}://{}".format(*urlsplit(self._url()))

    @api.model
    def _new_key(self, name: str) -> str:
        return compat.new_api_key(self.env, SCOPE, name)

    @api.model
    def _caller(self, secret: str) -> tuple[int, Origin] | None:
        """The user whom this key or access token stands for, and what narrows their calls."""
        if user_id := self._user_of(secret):
            return user_id, MCP_CLIENT
        # sudo: nobody is logged in yet, and the token is what says who calls.
        token = self.env(user=SUPERUSER_ID)["ai.mcp.token"]._valid(secret, "access")
        return (token.connection_id.user_id.id, token._gate_origin()) if token else None

    @api.model
    def _user_of(self, key: str) -> int | None:
        if not re.fullmatch(r"[0-9a-f]{40}", key):
            return None
        self.env.cr.execute(KEYS, [key[:INDEX_LENGTH]])
        rows = tuple(self.env.cr.fetchall())
        # Odoo lets a key without a scope pass for any scope.
        if not rows or any(scope != SCOPE for scope, *_rest in rows):
            return None
        with suppress(AccessDenied):
            return int(self._verified(key, hashlib.sha256(key.encode()).digest(), rows))
        return None

    @api.model
    @tools.ormcache("digest", "rows")
    def _verified(self, key: str, digest: bytes, rows: tuple[Any, ...]) -> int:
        """Odoo's check takes longer than most calls. Its yes holds while the key's row stays as it is."""
        if user_id := self.env["res.users.apikeys"]._check_credentials(scope=SCOPE, key=key):
            return int(user_id)
        raise AccessDenied

    @api.model
    def _scopes(self) -> list[str]:
        """OAuth's scopes are the codes of the capabilities that have a tool here, switched on or not."""
        served = (tool for tool in self.env["ai.gate"]._get_tools() if Place.MCP in tool.places)
        return sorted({code for tool in served for code in tool.capabilities})

    @api.model
    def _capabilities(self) -> Any:
        """Those that the user could give a client now."""
        served = offered(self.env(context={})["ai.gate"]._call_context(MCP_CLIENT))
        return self.env["ai.capability"].search([("code", "in", [c for tool in served for c in tool.capabilities])])

    @api.model
    def _check_oauth(self) -> None:
        if not Settings.load(self.env).mcp_server:
            raise oauth.OAuthError("temporarily_unavailable", "The MCP endpoint is switched off.", 404)
        if not oauth.is_installed():
            raise oauth.OAuthError("temporarily_unavailable", oauth.NOT_INSTALLED, 501)

    @api.model
    def _oauth_obstacle(self) -> str:
        """Why the user cannot let a client log in now, if they cannot."""
        if not Settings.load(self.env).mcp_server:
            return str(_("The MCP endpoint is switched off. A user with Settings rights can switch it on."))
        if not oauth.is_installed():
            return str(
                _("Logging in from a client needs one more library. An administrator can install it: ai_gate[oauth].")
            )
        _code, message = self.env["ai.gate"]._obstacle(MCP_CLIENT) or ("", "")
        return str(message)

    @api.model
    def _answer(self, body: bytes, headers: Mapping[str, str], origin: Origin) -> http.Response:
        return _response(*server.answer(body, headers, McpTools(self.env, origin)))

    @api.model
    def _challenge(self, was_sent: bool) -> http.Response:
        """The refusal that tells a client where to log in (RFC 9728)."""
        by_key = "Send a key from AI > Connect a Client as a bearer token."
        if not oauth.is_installed():
            return self._refusal(401, f"{by_key} {oauth.NOT_INSTALLED}")
        response = self._refusal(401, f"{by_key} Or log in with OAuth.")
        error = 'error="invalid_token", ' if was_sent else ""
        metadata = self._site().root + oauth.RESOURCE_METADATA
        response.headers["WWW-Authenticate"] = f'Bearer {error}resource_metadata="{metadata}"'
        return response

    @api.model
    def _refusal(self, status: int, message: str) -> http.Response:
        return _response(*server.failure(server.ProtocolError(protocol.INVALID_REQUEST, message, status)))


def _response(status: int, reply: server.Reply) -> http.Response:
    headers = {"Content-Type": "application/json", "Cache-Control": "no-store"}
    headers |= {401: {"WWW-Authenticate": "Bearer"}, 405: {"Allow": "POST"}}.get(status, {})
    body = json.dumps(reply, ensure_ascii=False, separators=(",", ":")).encode(errors="replace") if reply else b""
    return http.Response(body, status=status, headers=list(headers.items()))
