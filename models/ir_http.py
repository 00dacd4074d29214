from typing import Any

from odoo import models


class IrHttp(models.AbstractModel):
    _inherit = "ir.http"

    def session_info(self) -> dict[str, Any]:
        info: dict[str, Any] = super().session_info()
        info["ai_gate_user"] = self.env.user.has_group("ai_gate.group_ai_user")
        return info
