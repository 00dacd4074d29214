import re
from collections.abc import Mapping
from typing import Any
from urllib.parse import urlsplit

from odoo import api, models

from .. import compat
from ..outside.mcp import server
from ..tools.served import Served

SCOPE = "ai_gate.mcp"
PATH = "/ai_gate/mcp"
#: Odoo finds a key by its first characters.
INDEX_LENGTH = 8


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
        # Odoo lets a key without a scope pass for any scope.
        self.env.cr.execute(
            "SELECT bool_and(scope IS NOT DISTINCT FROM %s) FROM res_users_apikeys WHERE index = %s",
            [SCOPE, key[:INDEX_LENGTH]],
        )
        return (
            self.env["res.users.apikeys"]._check_credentials(scope=SCOPE, key=key)
            if self.env.cr.fetchone()[0]
            else None
        )

    @api.model
    def _answer(self, body: bytes, headers: Mapping[str, str]) -> tuple[int, dict[str, Any] | None]:
        return server.answer(body, headers, Served(self.env))
