from odoo import fields, models


class AiRun(models.Model):
    _name = "ai.run"
    _description = "AI Run"

    user_id = fields.Many2one("res.users")

    def _on_proposal_settled(self) -> None:
        """Let a waiting run go on."""
