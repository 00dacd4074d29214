from odoo import models


class IrUiMenu(models.Model):
    _inherit = "ir.ui.menu"

    def _load_menus_blacklist(self) -> list[int]:
        """Supervising is no group, and the Agents menu would be empty for anyone else."""
        hidden = list(super()._load_menus_blacklist())
        user, menu = self.env.user, self.env.ref("ai_gate.menu_ai_agents", raise_if_not_found=False)
        if menu and user.has_group("ai_gate.group_ai_user") and not user.has_group("ai_gate.group_ai_admin"):
            supervised = [("supervisor_id", "=", user.id), ("user_id", "!=", False)]
            if not self.env["ai.agent"].with_context(active_test=False).search_count(supervised, limit=1):
                hidden.append(menu.id)
        return hidden
