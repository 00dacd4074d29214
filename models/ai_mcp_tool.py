import json
from typing import Any

from odoo import _, api, fields, models, tools
from odoo.exceptions import AccessError, UserError

from ..gate.tool import Tool
from ..outside.mcp.definitions import Definition, wire_name
from ..tools.external.mcp import as_tool

STATES = [("new", "New"), ("reviewed", "Reviewed"), ("changed", "Changed"), ("gone", "No Longer Listed")]
#: All that a person sets. The rest is what the server said.
SWITCHES = frozenset({"enabled", "read_only"})


class AiMcpTool(models.Model):
    _name = "ai.mcp.tool"
    _inherit = ["ai.configuration.mixin"]
    _description = "MCP Tool"
    _order = "server_id, name"

    server_id = fields.Many2one("ai.mcp.server", required=True, readonly=True, index=True, ondelete="cascade")
    name = fields.Char(required=True, readonly=True)
    description = fields.Text(readonly=True, help="Written by the server, and told to the model as it stands.")
    schema = fields.Text(readonly=True)
    digest = fields.Char(readonly=True)
    flaw = fields.Char(readonly=True)
    claims_read_only = fields.Boolean("Claims to Be Read-only", readonly=True, help="The server's word, not checked.")
    state = fields.Selection(STATES, "Status", default="new", required=True, readonly=True)
    reviewed_as = fields.Text("As Last Reviewed", readonly=True)
    enabled = fields.Boolean(help="Enabling a tool says that you have read its definition.")
    read_only = fields.Boolean("Read-only", help="It changes nothing, so its calls need not wait for a person.")

    def write(self, vals: dict[str, Any]) -> Any:
        if not self.env.su and vals.keys() - SWITCHES:
            raise AccessError(_("A tool's definition comes from its server."))
        for tool in self if vals.get("enabled") else ():
            if why := _("Its server no longer lists it.") if tool.state == "gone" else tool.flaw:
                raise UserError(_("%(tool)s cannot be enabled. %(why)s", tool=tool.name, why=why))
        return super().write({**vals, "state": "reviewed", "reviewed_as": False} if vals.get("enabled") else vals)

    @api.model
    def _defined(self, definition: Definition) -> dict[str, Any]:
        return {
            "name": definition.name,
            "description": definition.description,
            "schema": json.dumps(definition.schema, indent=2),
            "digest": definition.digest,
            "flaw": definition.flaw,
            "claims_read_only": definition.claims_read_only,
        }

    @api.model
    def _add(self, server: Any, definition: Definition) -> None:
        off = {"enabled": False, "read_only": False, "state": "new"}
        # sudo: nobody may write a definition. This one is the server's, and it is off.
        self.sudo().create({"server_id": server.id, **self._defined(definition), **off})

    def _redefine(self, definition: Definition | None) -> None:
        # sudo: as in _add.
        tool = self.sudo()
        if definition is None:
            tool.write({"state": "gone", "enabled": False})
            return
        defined = self._defined(definition)
        if tool.state == "gone" or any((tool[name] or False) != (value or False) for name, value in defined.items()):
            tool._on_changed()
            tool.write(defined)

    def _on_changed(self) -> None:
        # sudo: this only switches tools off.
        for tool in self.sudo():
            earlier = {"reviewed_as": f"{tool.description}\n\n{tool.schema}"} if tool.state == "reviewed" else {}
            state = "new" if tool.state == "new" else "changed"
            tool.write({"state": state, "enabled": False, "read_only": False, **earlier})

    @api.model
    @tools.ormcache("revision")
    def _tools(self, revision: str) -> tuple[Tool, ...]:
        return tuple(
            as_tool(
                tool.id,
                wire_name(tool.server_id.prefix, tool.name),
                tool.description or "",
                json.loads(tool.schema),
                tool.enabled,
                tool.server_id.prefix,
            )
            for tool in self._in_force()
            if tool.server_id.active and tool.state != "gone"
        )
