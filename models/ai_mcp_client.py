import secrets
from datetime import timedelta
from typing import Any

from odoo import api, fields, models

from .. import options
from ..net.addresses import Guard
from ..oauth_server import clients
from ..oauth_server.clients import Client
from ..oauth_server.protocol import OAuthError

#: A hosted client registers all of its users from a few addresses.
HOURLY_FOR_AN_ADDRESS = 30
HOURLY_IN_ALL = 300
UNUSED_KEPT = timedelta(days=7)


class AiMcpClient(models.Model):
    """A client that has registered itself. Anyone may, so a row opens nothing until a user agrees to a connection."""

    _name = "ai.mcp.client"
    _description = "AI Gate Registered MCP Client"

    name = fields.Char(required=True)
    identifier = fields.Char(required=True, index=True)
    redirect_uris = fields.Json("Redirects")
    #: From which it registered.
    ip_address = fields.Char("IP Address")

    @api.model
    def _register_client(self, metadata: dict[str, Any], ip_address: str) -> Client:
        client = Client.described(secrets.token_hex(16), metadata)
        lately = [("create_date", ">", fields.Datetime.now() - timedelta(hours=1))]
        from_there = self.search_count([*lately, ("ip_address", "=", ip_address)])
        if from_there >= HOURLY_FOR_AN_ADDRESS or self.search_count(lately) >= HOURLY_IN_ALL:
            raise OAuthError("temporarily_unavailable", "Too many clients have registered. Try again in an hour.", 429)
        values = {"name": client.name, "identifier": client.client_id, "redirect_uris": client.redirect_uris}
        self.create({**values, "ip_address": ip_address})
        return client

    @api.model
    def _client(self, client_id: str) -> Client:
        """A document is fetched each time and never stored, so call this only for a user who is logged in."""
        if clients.is_document(client_id):
            return clients.fetched(client_id, Guard(private=options.private_hosts()))
        if row := self.search([("identifier", "=", client_id)]):
            return Client(client_id, row.name, tuple(row.redirect_uris))
        raise OAuthError("invalid_client", "No client is registered with this client_id.")

    @api.model
    def _is_known(self, client_id: str) -> bool:
        return clients.is_document(client_id) or bool(self.search_count([("identifier", "=", client_id)]))

    @api.autovacuum
    def _gc_unused(self) -> None:
        used = [each for (each,) in self.env["ai.mcp.connection"]._read_group([], ["client_identifier"])]
        self.search(
            [("create_date", "<", fields.Datetime.now() - UNUSED_KEPT), ("identifier", "not in", used)]
        ).unlink()
