import hashlib
from dataclasses import replace
from datetime import timedelta
from typing import Any

from odoo import api, fields, models

from ..gate.origin import Origin

LIFETIMES = {"code": timedelta(minutes=5), "access": timedelta(hours=1), "refresh": timedelta(days=30)}


def _digest(secret: str) -> str:
    # The secrets are long and random, so a slow hash would add nothing.
    return hashlib.sha256(secret.encode()).hexdigest()


class AiMcpToken(models.Model):
    """The hash of a connection's code or token. Only the server reads and writes these."""

    _name = "ai.mcp.token"
    _description = "AI Gate MCP Token"
    _log_access = False

    connection_id = fields.Many2one("ai.mcp.connection", required=True, index=True, ondelete="cascade")
    kind = fields.Selection([("code", "Code"), ("access", "Access"), ("refresh", "Refresh")], required=True)
    digest = fields.Char(required=True, index=True)
    expires_at = fields.Datetime("Expires on", required=True)
    #: A code or a refresh token is kept after its one use, so that a second use is noticed.
    is_spent = fields.Boolean()
    #: Of a code: the hash of the client's PKCE verifier.
    challenge = fields.Char()
    #: Of an access token: its capabilities. A client may ask for fewer than its connection has.
    scopes = fields.Json()

    @api.model
    def _seconds(self, kind: str) -> int:
        return int(LIFETIMES[kind].total_seconds())

    @api.model
    def _store(self, connection: Any, kind: str, secret: str, **values: Any) -> None:
        values |= {"connection_id": connection.id, "kind": kind, "digest": _digest(secret)}
        self.create({**values, "expires_at": fields.Datetime.now() + LIFETIMES[kind]})

    @api.model
    def _find(self, secret: str) -> Any:
        return self.search([("digest", "=", _digest(secret)), ("expires_at", ">", fields.Datetime.now())])

    @api.model
    def _valid(self, secret: str, kind: str) -> Any:
        """It may have been spent: `_spend` tells."""
        return self._find(secret).filtered(lambda token: token.kind == kind and token.connection_id._is_usable())

    def _spend(self) -> bool:
        """Whether this is its first use. A second one means that two parties hold it, so it ends the connection."""
        # Of two requests at once, one loses here. Odoo tries it again, and it then finds the token spent.
        query = "SELECT FROM ai_mcp_connection WHERE id = %s FOR NO KEY UPDATE"
        self.env.cr.execute(query, [self.connection_id.id], log_exceptions=False)
        if self.is_spent:
            self.connection_id._end("reused")
            return False
        self.is_spent = True
        return True

    def _gate_origin(self) -> Origin:
        origin: Origin = self.connection_id._gate_origin()
        return replace(origin, ceiling=frozenset(self.scopes or ()).intersection(origin.ceiling or ()))
