import hashlib
import json
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from odoo import api, http, models, tools
from odoo.exceptions import AccessDenied

from .. import compat
from ..outside.mcp import protocol, server
from ..prompting.mcp_tools import McpTools

SCOPE = "ai_gate.mcp"
PATH = "/ai_gate/mcp"
#: Odoo finds a key by its first characters.
INDEX_LENGTH = 8
#: All that Odoo's check of a key depends on. Only Odoo 19's keys expire.
KEYS = """
    SELECT scope, key, user_id, (SELECT active FROM res_users WHERE id = user_id),
           (to_jsonb(stored) ->> 'expiration_date')::timestamp < now() AT TIME ZONE 'UTC'
      FROM res_users_apikeys stored WHERE index = %s ORDER BY id
"""


class AiMcpEndpoint(models.AbstractModel):
    _name = "ai.mcp.endpoint"
    _description = "AI Gate MCP Endpoint"

    @api.model
    def _url(self) -> str:
        return self.get_base_url().rstrip("/") + PATH

    @api.model
    def _is_own_origin(self, origin: str | None) -> bool:
        """Not by the Host header, which a page can make match through its own name server."""
        return origin is None or origin == "{}://{}".format(*urlsplit(self._url()))

    @api.model
    def _new_key(self, name: str) -> str:
        return compat.new_api_key(self.env, SCOPE, name)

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
    def _answer(self, body: bytes, headers: Mapping[str, str]) -> http.Response:
        return _response(*server.answer(body, headers, McpTools(self.env)))

    @api.model
    def _refusal(self, status: int, message: str) -> http.Response:
        return _response(*server.failure(server.ProtocolError(protocol.INVALID_REQUEST, message, status)))


def _response(status: int, reply: server.Reply) -> http.Response:
    headers = {"Content-Type": "application/json", "Cache-Control": "no-store"}
    headers |= {401: {"WWW-Authenticate": "Bearer"}, 405: {"Allow": "POST"}}.get(status, {})
    body = json.dumps(reply, ensure_ascii=False, separators=(",", ":")).encode(errors="replace") if reply else b""
    return http.Response(body, status=status, headers=list(headers.items()))
