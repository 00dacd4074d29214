"""Jobs in a real browser: from the quotation to the payment, and by a tool that is a server action."""

import re

from odoo.tests import tagged

from ..support import whole_jobs
from ..support.action_tool_kit import ActionToolKit
from ..support.model_server import call, say
from ..support.pilot_kit import PilotCase
from ..support.tour_kit import TourCase


@tagged("post_install", "-at_install")
class TestTourJobs(ActionToolKit, TourCase, PilotCase):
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

    def test_a_server_action_as_a_tool(self):
        name = self.order.name

        def tell(request):
            total = re.search(rf'"{name}":([\d.]+)', request.results[-1])[1]
            return say(f"The total is now {total}.")

        self.tool_of_the_manual()
        discount = call("give_discount", {"ids": self.order.ids, "percent": 10, "product": "Zq Nib"})
        self.play("action_tool", self.user, discount, tell)
        self.assertEqual(self.line.discount, 10)
