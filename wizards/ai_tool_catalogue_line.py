from odoo import fields, models


class AiToolCatalogueLine(models.TransientModel):
    _name = "ai.tool.catalogue.line"
    _description = "AI Tool"

    catalogue_id = fields.Many2one("ai.tool.catalogue", required=True, ondelete="cascade")
    name = fields.Char("Tool")
    description = fields.Text()
    tags = fields.Char()
    category = fields.Char()
    capability = fields.Char()
    schema = fields.Text()
    offered = fields.Boolean("On Offer")
    reason = fields.Char("Why")
