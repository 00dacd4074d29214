import json
from typing import Any

from odoo import _, api, fields, models
from odoo.addons.base.models.res_users import check_identity
from odoo.exceptions import UserError

from .. import compat
from ..settings import Settings


class AiMcpKey(models.TransientModel):
    _name = "ai.mcp.key"
    _description = "Connect an MCP Client"

    name = fields.Char("Client", required=True, help="So that you can tell its key from others, to delete it.")
    #: Shown once, and never stored.
    key = fields.Char(store=False, readonly=True)
    url = fields.Char("Address", compute="_compute_connection")
    example = fields.Text(compute="_compute_connection")
    #: Why a client cannot log in, if it cannot.
    obstacle = fields.Char(compute="_compute_connection")

    @api.depends("key")
    @api.depends_context("uid")
    def _compute_connection(self) -> None:
        url = self.env["ai.mcp.endpoint"]._url()
        self.obstacle = self.env["ai.mcp.endpoint"]._oauth_obstacle()
        for wizard in self:
            entry = {"type": "http", "url": url, "headers": {"Authorization": f"Bearer {wizard.key or 'KEY'}"}}
            wizard.update({"url": url, "example": json.dumps({"mcpServers": {"odoo": entry}}, indent=2)})

    @check_identity
    def action_create(self) -> dict[str, Any]:
        compat.check_access(self.ensure_one(), "write")
        if not Settings.load(self.env).mcp_server:
            raise UserError(_("The MCP endpoint is switched off. A user with Settings rights can switch it on."))
        return {
            "type": "ir.actions.act_window",
            "name": _("Key for %s", self.name),
            "res_model": self._name,
            "views": [(self.env.ref("ai_gate.ai_mcp_key_view_made").id, "form")],
            "target": "new",
            "context": {"default_name": self.name, "default_key": self.env["ai.mcp.endpoint"]._new_key(self.name)},
        }
