from odoo import models

from ..settings import Settings


class IrUiMenu(models.Model):
    _inherit = "ir.ui.menu"

    def _load_menus_blacklist(self) -> list[int]:
        """For what no group expresses: who supervises, and whether the MCP endpoint is on."""
        hidden = list(super()._load_menus_blacklist())
        user = self.env.user
        if not user.has_group("ai_gate.group_ai_user"):
            return hidden
        agents = self.env["ai.agent"].with_context(active_test=False)
        supervises = agents.search_count([("supervisor_id", "=", user.id), ("user_id", "!=", False)], limit=1)
        serves_mcp = Settings.load(self.env).mcp_server
        shown = {
            "ai_gate.menu_ai_agents": supervises or user.has_group("ai_gate.group_ai_admin"),
            "ai_gate.menu_ai_mcp_key": serves_mcp,
            # So that they can be revoked before the endpoint is switched on again.
            "ai_gate.menu_ai_mcp_connection": serves_mcp or self.env["ai.mcp.connection"].search_count([], limit=1),
        }
        menus = (self.env.ref(xml_id, raise_if_not_found=False) for xml_id, is_shown in shown.items() if not is_shown)
        return [*hidden, *(menu.id for menu in menus if menu)]
