from typing import Any

from odoo import models

from ..gate.writes.sandbox.sandbox import current


class MailMail(models.Model):
    _inherit = "mail.mail"

    def send(self, *args: Any, **kwargs: Any) -> Any:
        """Mail that a tried write sends at once leaves only if the write is kept."""
        if current.sandbox and current.sandbox.cr is self.env.cr:
            current.sandbox.hold(lambda: self.exists().send(*args, **kwargs))
            return True
        return super().send(*args, **kwargs)
