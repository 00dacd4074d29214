from odoo import _, api, fields, models

from .. import compat


class AiMemoryLink(models.Model):
    _name = "ai.memory.link"
    _inherit = ["ai.journal.mixin"]
    _description = "AI Memory Link"

    memory_id = fields.Many2one("ai.memory", required=True, readonly=True, index=True, ondelete="cascade")
    other_id = fields.Many2one("ai.memory", "Other Memory", readonly=True, index="btree_not_null", ondelete="cascade")
    res_model = fields.Char("Model", readonly=True)
    res_id = fields.Integer("Record", readonly=True)

    @api.depends_context("uid")
    def _compute_display_name(self) -> None:
        for link in self:
            # Without sudo, which Odoo uses for the names of linked records.
            record = link.other_id.sudo(False) or link._record()
            link.display_name = record.display_name if record else _("A record that is gone, or closed to you")

    def _record(self) -> models.BaseModel | None:
        model = self.env(su=False)[self.res_model] if self.res_model in self.env else None
        if model is None or not compat.has_model_access(model, "read"):
            return None
        return model.with_context(active_test=False).search([("id", "=", self.res_id)])
