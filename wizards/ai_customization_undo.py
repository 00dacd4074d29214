from typing import Any

from odoo import _, fields, models
from odoo.exceptions import UserError

from ..customize.removal import Removal
from ..gate.verdict import Denial


class AiCustomizationUndo(models.TransientModel):
    _name = "ai.customization.undo"
    _description = "Undo an AI Customization"

    customization_id = fields.Many2one("ai.customization", required=True, readonly=True, ondelete="cascade")
    kind = fields.Selection(related="customization_id.kind")
    lost = fields.Integer(readonly=True)
    also_deleted = fields.Text(readonly=True)
    seal = fields.Char(readonly=True)

    def action_confirm(self) -> dict[str, Any]:
        try:
            if Removal(self.ensure_one().customization_id).card().fingerprint != self.seal:
                raise UserError(_("What would be deleted has changed meanwhile. Close this, and press Undo again."))
            self.customization_id._undo()
        except Denial as denial:
            raise UserError(denial.message) from None
        return {"type": "ir.actions.client", "tag": "reload"}
