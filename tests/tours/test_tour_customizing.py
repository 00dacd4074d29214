"""A customized card and customized lines, as an employee's browser draws them."""

from odoo.tests import tagged

from ..support.customize_kit import op
from ..support.tour_kit import TourCase


@tagged("post_install", "-at_install")
class TestTourCustomizing(TourCase):
    def change(self, *operations, **view):
        arguments = {"model": "res.partner", "operations": list(operations), **view}
        outcome = self.env["ai.gate"].with_user(self.system).call_tool("change_view", arguments)
        self.env["ai.pending.write"].with_user(self.system).browse(outcome["write_id"]).action_confirm()

    def test_cards_show_what_was_added_and_not_what_was_hidden(self):
        self.addCleanup(self.registry.clear_cache, "templates")
        self.capability("customize").enabled = True
        self.bakery.write({"ref": "TB-7", "email": "shop@example.com", "color": 4})
        self.env["res.partner"].create({"name": "Baker", "parent_id": self.bakery.id, "ref": "TB-8"})
        self.change(
            op("add_field", "ref", label="No. <b>1</b>", target="email"),
            op("add_field", "color"),
            op("hide_field", "email"),
            type="kanban",
        )
        self.change(op("add_field", "ref"), lines="child_ids")
        self.play("customized", self.user)
