from odoo import fields, models


class AiProvider(models.Model):
    _name = "ai.provider"
    _description = "AI Provider"

    name = fields.Char(required=True)
