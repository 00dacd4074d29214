"""A lock on documents that wait for approval, under the names of OCA's."""

from odoo import fields, models
from odoo.exceptions import ValidationError

LOCKED = "This waits for approval."


class Review(models.Model):
    _name = "tier.review"
    _description = "Review"

    model = fields.Char()
    res_id = fields.Integer()
    approved = fields.Boolean()


class Approvable(models.AbstractModel):
    _name = "tier.validation"
    _description = "Approvable"

    review_ids = fields.One2many("tier.review", "res_id", domain=lambda self: [("model", "=", self._name)])

    def write(self, vals):
        if not all(self.review_ids.mapped("approved")):
            raise ValidationError(LOCKED)
        return super().write(vals)

    def unlink(self):
        self.review_ids.unlink()
        return super().unlink()
