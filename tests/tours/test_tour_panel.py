"""The panel in a real browser, for someone who has used it for a while."""

from odoo import Command
from odoo.tests import tagged

from ..support.model_server import call, refuse, say
from ..support.tour_kit import TourCase

OURS = [["name", "like", "Tour Deal"]]


@tagged("post_install", "-at_install")
class TestTourPanel(TourCase):
    def test_an_old_conversation_is_found(self):
        self.ask(self.converse(self.user), say("The yeast comes from Lille."), text="The oldest question")
        self.env["ai.conversation"].search([]).updated_at = "2020-01-01 00:00:00"
        later = {"user_id": self.user.id, "updated_at": "2021-01-01 00:00:00"}
        self.env["ai.conversation"].create([{**later, "name": f"Chat {number}"} for number in range(55)])
        self.play("history", self.user)

    def test_trying_again_and_moving_on(self):
        move = call("update_record", {"model": "res.partner", "ids": self.bakery.ids, "values": {"city": "Bruges"}})
        cues = [lambda env: self.bakery.with_env(env).write({"city": "Antwerp"})]
        self.play("moving_on", self.writer, refuse(401), move, say("It has changed."), say("As you wish."), cues=cues)
        self.assertIn("Tour Bakery", self.model.requests[1].questions[-1])
        self.assertEqual((self.bakery.city, self.proposals().mapped("state")), ("Antwerp", ["stale", "expired"]))

    def test_results_keep_their_numbers_names_and_order(self):
        tags = [Command.create({"name": name}) for name in ("Tour Rye", "Tour Spelt")]
        deals = [{"name": f"Tour Deal {n}", "expected_revenue": 1000 + n, "color": 2026} for n in range(14)]
        deals[-1]["tag_ids"] = tags
        self.env["crm.lead"].create(deals)
        self.env.ref("base.JPY").active = True
        order = {"partner_id": self.bakery.id, "client_order_ref": "Tour Deal", "user_id": self.user.id}
        prices = self.env["product.pricelist"].create({"name": "Yen", "currency_id": self.env.ref("base.JPY").id})
        self.env["sale.order"].create({**order, "pricelist_id": prices.id})
        top = {"fields": ["name", "color", "tag_ids"], "order": "expected_revenue desc", "limit": 2}
        sums = {"groupby": ["name"], "aggregates": ["expected_revenue:sum", "color:max"]}
        orders = {"domain": [["client_order_ref", "=", "Tour Deal"]], "fields": ["amount_total", "currency_id"]}
        calls = (
            call("search", {"model": "crm.lead", "domain": OURS, **top}),
            call("read_group", {"model": "crm.lead", "domain": OURS, **sums}),
            call("search", {"model": "sale.order", **orders}),
            call("search", {"model": "ir.config_parameter"}),
        )
        self.play("figures", self.user, *(turn for each in calls for turn in (each, say("There."))))
