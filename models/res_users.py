from typing import Any

from odoo import models
from odoo.exceptions import AccessDenied


class ResUsers(models.Model):
    """Nobody can log in as an agent's user, and an agent's work ends when its user or its supervisor is archived."""

    _inherit = "res.users"

    def write(self, vals: dict[str, Any]) -> Any:
        result = super().write(vals)
        if not vals.get("active", True):
            self.env["ai.agent"]._unattended()._sweep()
            self.env["ai.mcp.connection"]._end_all_of(self, "archived")
        if "password" in vals:
            # As their sessions end: whoever knew the old password may have connected a client.
            self.env["ai.mcp.connection"]._end_all_of(self, "password")
        return result

    def action_archive(self) -> Any:
        """Odoo would first delete their activities, and an agent's must go back to those who assigned them."""
        accounts = self.env["ai.agent"]._accounts()
        self.filtered(lambda user: user.id in accounts).write({"active": False})
        return super().action_archive()

    def _check_credentials(self, *args: Any, **kwargs: Any) -> Any:
        if self.env.uid in self.env["ai.agent"]._accounts():
            raise AccessDenied
        return super()._check_credentials(*args, **kwargs)

    def _compute_session_token(self, sid: str) -> Any:
        # Other ways to log in, such as OAuth, may override the refusal above. Without a token no session is valid.
        return self.id not in self.env["ai.agent"]._accounts() and super()._compute_session_token(sid)
