from odoo import api, fields, models


class AiModelNameMixin(models.AbstractModel):
    """For rows that keep a model by its name, and so mean the same in any database, and before its app is installed."""

    _name = "ai.model.name.mixin"
    _description = "AI Gate Model Name"

    model_name = fields.Char("Technical Name")
    model_id = fields.Many2one(
        "ir.model", compute="_compute_model_id", inverse="_inverse_model_id", help="Empty means any."
    )

    @api.depends("model_name")
    def _compute_model_id(self) -> None:
        for row in self:
            row.model_id = self.env["ir.model"]._get(row.model_name)

    @api.onchange("model_id")
    def _inverse_model_id(self) -> None:
        for row in self:
            row.model_name = row.model_id.model
