from dataclasses import replace
from datetime import timedelta
from typing import Any

from odoo import Command, api, fields, models

from .. import compat
from ..gate.origin import MCP_CLIENT, Origin
from ..net.addresses import host_of
from ..oauth_server.clients import Client

STATES = [("agreed", "Waiting for the Client"), ("connected", "Connected"), ("ended", "Ended")]
CAUSES = [
    ("revoked", "Revoked in Odoo"),
    ("client", "The client disconnected"),
    ("reused", "A code or token was used twice, so it may have been stolen"),
    ("password", "The user's password was changed"),
    ("archived", "The user was archived"),
    ("unused", "It was not used in time"),
]
ENDED_KEPT = timedelta(days=90)


class AiMcpConnection(models.Model):
    """A user's consent that one client uses some of their capabilities at the MCP endpoint, through OAuth."""

    _name = "ai.mcp.connection"
    _inherit = ["ai.journal.mixin"]
    _description = "AI MCP Connection"
    _order = "id desc"

    name = fields.Char("Client", required=True, readonly=True, help="As the client calls itself.")
    user_id = fields.Many2one("res.users", required=True, readonly=True, index=True, ondelete="cascade")
    state = fields.Selection(STATES, "Status", default="agreed", required=True, readonly=True)
    capability_ids = fields.Many2many(
        "ai.capability",
        string="Capabilities",
        readonly=True,
        help="The most that the client may do. It has each only while the user has it too.",
    )
    client_identifier = fields.Char("Client ID", required=True, readonly=True)
    redirect_uri = fields.Char("Redirect", required=True, readonly=True)
    host = fields.Char("Client's Address", compute="_compute_host", help="Where the access was sent to.")
    resource = fields.Char("Endpoint", required=True, readonly=True, help="Its tokens work at this address only.")
    renewed_at = fields.Datetime(
        "Last Renewed", readonly=True, help="A client that is in use renews its access about once an hour."
    )
    ended_at = fields.Datetime("Ended on", readonly=True)
    cause = fields.Selection(CAUSES, readonly=True)
    revoked_by_id = fields.Many2one("res.users", "Revoked by", readonly=True)

    @api.depends("redirect_uri")
    def _compute_host(self) -> None:
        for connection in self:
            connection.host = host_of(connection.redirect_uri or "")

    def action_revoke(self) -> bool:
        """End these now. Users may end their own, and AI administrators anyone's."""
        compat.check_access(self, "read")
        # sudo: nobody may write these directly, and whoever sees a connection may end it.
        self.sudo()._end("revoked", revoked_by_id=self.env.uid)
        return True

    @api.model
    def _agree(self, client: Client, redirect_uri: str, capabilities: Any, code: str, challenge: str) -> None:
        """For the user of this environment."""
        connection = self._insert(
            {
                "name": client.name,
                "user_id": self.env.uid,
                "capability_ids": [Command.set(capabilities.ids)],
                "client_identifier": client.client_id,
                "redirect_uri": redirect_uri,
                "resource": self.env["ai.mcp.endpoint"]._url(),
            }
        )
        connection.env["ai.mcp.token"]._store(connection, "code", code, challenge=challenge)

    def _renew(self, access_token: str, refresh_token: str, scopes: list[str]) -> None:
        self.env["ai.mcp.token"]._store(self, "access", access_token, scopes=scopes)
        self.env["ai.mcp.token"]._store(self, "refresh", refresh_token)
        self.write({"state": "connected", "renewed_at": fields.Datetime.now()})

    def _scopes(self) -> list[str]:
        return list(self.capability_ids.mapped("code"))

    def _is_usable(self) -> bool:
        """The address differs in a copy of the database, which must not take the original's tokens."""
        is_ai_user = self.user_id.active and self.user_id.has_group("ai_gate.group_ai_user")
        return bool(self.state != "ended" and is_ai_user and self.resource == self.env["ai.mcp.endpoint"]._url())

    def _gate_origin(self) -> Origin:
        ceiling = frozenset(() if self.state == "ended" else self._scopes())
        return replace(MCP_CLIENT, connection_id=self.id, ceiling=ceiling)

    def _end(self, cause: str, **values: Any) -> None:
        """What their clients have proposed goes with them."""
        ending = self.filtered(lambda connection: connection.state != "ended")
        ending.write({"state": "ended", "cause": cause, "ended_at": fields.Datetime.now(), **values})
        theirs = [("connection_id", "in", ending.ids)]
        self.env["ai.mcp.token"].search(theirs).unlink()
        self.env["ai.pending.write"].search([*theirs, ("state", "=", "pending")])._close("withdrawn")

    @api.model
    def _end_all_of(self, users: models.BaseModel, cause: str) -> None:
        # sudo: it only takes access away, for whoever may change these users.
        self.sudo().search([("user_id", "in", users.ids), ("state", "!=", "ended")])._end(cause)

    @api.autovacuum
    def _gc_old(self) -> None:
        now, tokens = fields.Datetime.now(), self.env["ai.mcp.token"]
        tokens.search([("expires_at", "<=", now)]).unlink()
        renewable = tokens.search([("is_spent", "=", False)]).connection_id
        self.search([("state", "!=", "ended"), ("id", "not in", renewable.ids)])._end("unused")
        old = self.search([("ended_at", "<", now - ENDED_KEPT)])
        # A proposal goes on saying which client asked for it.
        (old - self.env["ai.pending.write"].search([("connection_id", "in", old.ids)]).connection_id).unlink()
