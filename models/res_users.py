from typing import Any

from odoo import models
from odoo.exceptions import AccessDenied


class ResUsers(models.Model):
    """Nobody can log in as an agent's user."""

    _inherit = "res.users"

    def _check_credentials(self, *args: Any, **kwargs: Any) -> Any:
        if self.env.uid in self.env["ai.agent"]._accounts():
            raise AccessDenied
        return super()._check_credentials(*args, **kwargs)

    def _compute_session_token(self, sid: str) -> Any:
        # Other ways to log in, such as OAuth, may override the refusal above. Without a token no session is valid.
        return self.id not in self.env["ai.agent"]._accounts() and super()._compute_session_token(sid)
