from odoo import api, fields, models

from . import habits


class Order(models.Model):
    """Each write is audited. Renaming an order sets off its habit."""

    _name = "acme.order"
    _inherit = ["tier.validation"]
    _description = "Order"

    name = fields.Char()
    habit = fields.Char(help="The name of a function in habits.py.")
    line_ids = fields.One2many("acme.order.line", "order_id")

    @api.model_create_multi
    def create(self, vals_list):
        return super().create(vals_list)._audit()

    def write(self, vals):
        result = super().write(vals)
        for order in self._audit().filtered("habit") if "name" in vals else ():
            getattr(habits, order.habit)(order)
        return result

    def action_look(self):
        self._audit()

    def _audit(self):
        self.env["auditlog.log.line"].create([{"name": order.name} for order in self])
        return self


class OrderLine(models.Model):
    _name = "acme.order.line"
    _description = "Order Line"

    order_id = fields.Many2one("acme.order", required=True, ondelete="cascade")
    quantity = fields.Integer()
