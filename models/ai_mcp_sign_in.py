import json
import secrets
from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from typing import Any

from odoo import api, fields, models
from odoo.tools import SQL

from ..db import transact_apart
from ..outside.mcp.oauth_client.attempt import Attempt
from ..outside.mcp.oauth_client.renewal import SignIn, Update

SIGN_IN, ATTEMPT = "stored_sign_in", "stored_attempt"


def _load(cr: Any, row_id: int, column: str, lock: bool = False) -> Any:
    query = "SELECT %s FROM ai_mcp_sign_in WHERE id = %s" + (" FOR UPDATE" if lock else "")
    cr.execute(SQL(query, SQL.identifier(column), row_id), log_exceptions=False)
    row = cr.fetchone()
    return json.loads(row[0]) if row and row[0] else None


def _store(cr: Any, row_id: int, column: str, value: SignIn | Attempt | None) -> None:
    text = json.dumps(asdict(value)) if value else None
    query = SQL("UPDATE ai_mcp_sign_in SET %s = %s WHERE id = %s", SQL.identifier(column), text, row_id)
    cr.execute(query, log_exceptions=False)


def _update(registry: Any, row_id: int, change: Callable[[SignIn], SignIn]) -> SignIn | None:
    def work(cr: Any) -> SignIn | None:
        if not (stored := _load(cr, row_id, SIGN_IN, lock=True)):
            return None
        before = SignIn.from_json(stored)
        if (after := change(before)) != before:
            _store(cr, row_id, SIGN_IN, after)
        return after

    return transact_apart(registry, work)


class AiMcpSignIn(models.Model):
    """A server's tokens. They have a row of their own, so that renewing them collides with no change to the server."""

    _name = "ai.mcp.sign.in"
    _description = "MCP Server Sign-in"
    _log_access = False

    server_id = fields.Many2one("ai.mcp.server", required=True, ondelete="cascade")
    user_id = fields.Many2one("res.users", "Signed In By")
    signed_in_at = fields.Datetime("Signed In On")
    issuer = fields.Char("Authorization Server")
    attempt_user_id = fields.Many2one("res.users", "Signing In")
    failure = fields.Char()

    _sql_constraints = [("server_unique", "UNIQUE(server_id)", "Someone else is signing in to this server.")]

    def init(self) -> None:
        # Columns that are no fields, as for an API key.
        for column in (SIGN_IN, ATTEMPT):
            self.env.cr.execute(
                SQL("ALTER TABLE ai_mcp_sign_in ADD COLUMN IF NOT EXISTS %s varchar", SQL.identifier(column))
            )

    def _sign_in(self, lock: bool = False) -> SignIn | None:
        stored = _load(self.env.cr, self.id, SIGN_IN, lock) if self else None
        return SignIn.from_json(stored) if stored else None

    def _updater(self) -> Update:
        """It holds no record, and what it stores is kept whatever becomes of the caller's transaction."""
        return partial(_update, self.env.registry, self.id)

    def _begin(self, attempt: Attempt) -> None:
        _store(self.env.cr, self.id, ATTEMPT, attempt)
        self.write({"attempt_user_id": self.env.uid, "failure": False})

    @api.model
    def _take_attempt(self, state: str) -> tuple[Any, Attempt] | None:
        """The attempt that this user began with this `state`, and its row, locked. It can be taken only once."""
        for row in self.search([("attempt_user_id", "=", self.env.uid)]):
            attempt = Attempt.from_json(_load(self.env.cr, row.id, ATTEMPT, lock=True))
            if secrets.compare_digest(attempt.state.encode(), state.encode()):
                row._end_attempt()
                return row, attempt
        return None

    def _end_attempt(self) -> None:
        _store(self.env.cr, self.id, ATTEMPT, None)
        self.write({"attempt_user_id": False, "failure": False})

    def _keep(self, sign_in: SignIn) -> None:
        _store(self.env.cr, self.id, SIGN_IN, sign_in)
        self.write({"user_id": self.env.uid, "signed_in_at": fields.Datetime.now(), "issuer": sign_in.client.issuer})

    def _forget(self) -> None:
        """The issuer stays, since a client secret is still for that one alone."""
        self._end_attempt()
        _store(self.env.cr, self.id, SIGN_IN, None)
        self.write({"user_id": False, "signed_in_at": False})
