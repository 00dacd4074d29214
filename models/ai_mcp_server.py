import re
from dataclasses import replace
from itertools import count
from typing import Any

from odoo import _, api, fields, models
from odoo.exceptions import UserError, ValidationError

from ..net.errors import OutsideError
from ..net.interrupt import Interrupt
from ..outside.mcp import client, definitions
from ..outside.mcp.oauth_client.renewal import SignInNeededError

MAX_TIMEOUT = 600
PREFIX = re.compile(r"[a-z0-9]{1,16}")
#: Well within the 120 s that Odoo allows a request by default.
DISCOVERY_SECONDS = 30


class AiMcpServer(models.Model):
    _name = "ai.mcp.server"
    _inherit = ["ai.endpoint.mixin", "ai.configuration.mixin"]
    _description = "MCP Server"
    _order = "name, id"

    active = fields.Boolean(default=True)
    prefix = fields.Char(
        compute="_compute_prefix",
        store=True,
        readonly=False,
        precompute=True,
        copy=False,
        required=True,
        help="Models see its tools as mcp_PREFIX_NAME.",
    )
    timeout = fields.Integer(default=30, required=True, help="Seconds that one call may take.")
    tool_ids = fields.One2many("ai.mcp.tool", "server_id", "Tools")
    discovered_at = fields.Datetime("Last Discovery", readonly=True, copy=False)

    _sql_constraints = [("prefix_unique", "UNIQUE(prefix)", "Another MCP server has this prefix. Choose another.")]

    @api.depends("name")
    def _compute_prefix(self) -> None:
        for server in self:
            start = re.sub(r"[^a-z0-9]", "", (server.name or "").lower())[:14] or "server"
            taken = self.with_context(active_test=False).search([("prefix", "=like", f"{start}%")]).mapped("prefix")
            free = next(
                each for number in count(1) if (each := f"{start}{number}" if number > 1 else start) not in taken
            )
            server.prefix = server._origin.prefix or free

    @api.constrains("prefix", "timeout")
    def _check_server(self) -> None:
        for server in self:
            if not PREFIX.fullmatch(server.prefix):
                raise ValidationError(_("The prefix has 1 to 16 small letters and digits."))
            if not 1 <= server.timeout <= MAX_TIMEOUT:
                raise ValidationError(_("The timeout must be between 1 and %s seconds.", MAX_TIMEOUT))

    def write(self, vals: dict[str, Any]) -> Any:
        before = {server: server._location() for server in self}
        result = super().write(vals)
        # What was reviewed was another server's tool.
        self.filtered(lambda server: server._location() != before[server]).tool_ids._on_changed()
        return result

    def action_discover(self) -> dict[str, Any]:
        """Ask the server for its tools. New and changed ones are off."""
        self._check_settings_user()
        reload = {"type": "ir.actions.client", "tag": "soft_reload"}
        try:
            peer = replace(self.ensure_one()._peer(), seconds=DISCOVERY_SECONDS)
            with client.connected(peer, Interrupt()) as session:
                self._take(session.tools())
        except SignInNeededError as error:
            # After an error, the form would go on saying that it is connected.
            return self._notification("warning", error.message, next=reload)
        except OutsideError as error:
            raise UserError(error.message) from None
        message = _(
            "%s tools were found. Read each before you enable it.",
            len(self.tool_ids.filtered(lambda tool: tool.state != "gone")),
        )
        return self._notification("success", message, next=reload)

    def _peer(self) -> client.Peer:
        url, key = self._address_and_key()
        return client.Peer(url, key, self.timeout)

    def _take(self, listed: list[dict[str, Any]]) -> None:
        """Bring the tools in line with what the server lists."""
        found = {definition.name: definition for definition in map(definitions.read, listed)}
        for tool in self.tool_ids:
            tool._redefine(found.pop(tool.name, None))
        for definition in found.values():
            self.tool_ids._add(self, definition)
        self.discovered_at = fields.Datetime.now()
