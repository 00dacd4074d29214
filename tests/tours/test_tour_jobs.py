"""A whole job, from the quotation to the payment, in a real browser."""

from odoo.tests import tagged

from ..support import whole_jobs
from ..support.pilot_kit import PilotCase
from ..support.tour_kit import TourCase


@tagged("post_install", "-at_install")
class TestTourJobs(TourCase, PilotCase):
    def test_order_to_cash(self):
        self.grant(self.user, "stock.group_stock_user")
        self.product.invoice_policy = "delivery"
        self.pilot("sales", "inventory", "invoicing")
        job = whole_jobs.ScriptedJob(whole_jobs.order_to_cash())
        self.play("order_to_cash", self.user, *[job] * 14)
        order = self.env["sale.order"].search([("partner_id", "=", self.customer.id)]) - self.order
        self.assertRecordValues(order.invoice_ids, [{"amount_total": 30, "amount_residual": 0}])
        self.assertEqual(order.picking_ids.backorder_ids.move_ids.product_uom_qty, 2)
        self.assertEqual(self.proposals().mapped("state"), ["applied"] * 7)
