"""What the panel is given to draw a result, and to open it in Odoo."""

from odoo.tests import tagged

from ..common import AiCase
from ..support.model_server import call, say
from ..support.run_kit import RunKit

OURS = [["name", "like", "Panel "]]


@tagged("post_install", "-at_install")
class TestPanelResults(RunKit, AiCase):
    def setUp(self):
        super().setUp()
        self.set_setting("messages_per_minute", 100)
        self.shops = self.env["res.partner"].create(
            [{"name": f"Panel Shop {n}", "city": city} for n, city in enumerate(("Ghent", "Bruges", False))]
        )
        closed = ("2026-01-31 23:30:00", "2026-01-31 12:00:00", "2026-02-28 23:30:00", "2026-03-15 12:00:00")
        self.leads = self.env["crm.lead"].create(
            [
                {"name": f"Panel {amount}", "expected_revenue": amount, "partner_id": shop.id, "date_closed": moment}
                for amount, shop, moment in zip((10, 40, 20, 5), (*self.shops, self.shops[0]), closed, strict=True)
            ]
        )

    def display(self, tool, model="crm.lead", **arguments):
        chat = self.converse(self.user)
        self.ask(chat, call(tool, {"model": model, "domain": OURS, **arguments}), say("There."))
        outcome = chat.thread()["runs"][0]["items"][0]["outcome"]
        self.assertEqual(outcome["status"], "ok", outcome)
        return outcome["result"]["display"]

    def opened(self, action):
        """The amounts of the opportunities that an action lists."""
        leads = self.env["crm.lead"].with_user(self.user).with_context(**action["context"])
        return sorted(leads.search(action["domain"]).mapped("expected_revenue"))

    def test_a_top_two_opens_those_two_and_offers_the_rest(self):
        display = self.display("search", order="expected_revenue desc", limit=2)
        self.assertEqual(self.opened(display["action"]), [20, 40])
        self.assertEqual(self.opened(display["action_all"]), [5, 10, 20, 40])
        self.assertEqual(self.opened(self.display("search", order="expected_revenue", offset=3)["action"]), [40])

    def test_a_whole_result_opens_by_its_filter(self):
        for arguments in ({}, {"limit": 4}):
            display = self.display("search", **arguments)
            self.assertNotIn("action_all", display)
            self.assertIn(OURS[0], display["action"]["domain"])

    def test_the_top_groups_open_only_their_records(self):
        self.user.tz = "Europe/Brussels"
        top = {"aggregates": ["expected_revenue:sum"], "order": "expected_revenue:sum desc"}
        for groupby, limit, amounts in (
            (["partner_id"], 2, [20, 40]),
            (["partner_id.name"], 1, [40]),
            (["date_closed:month"], 2, [5, 20, 40]),
            (["date_closed:day"], 3, [10, 20, 40]),
            (["date_closed:week", "partner_id"], 2, [20, 40]),
        ):
            with self.subTest(groupby):
                display = self.display("read_group", groupby=groupby, limit=limit, **top)
                self.assertEqual(self.opened(display["action"]), amounts)
                self.assertEqual(self.opened(display["action_all"]), [5, 10, 20, 40])

    def test_the_group_without_a_value_opens(self):
        self.leads[1].partner_id = False
        top = {"aggregates": ["expected_revenue:sum"], "order": "expected_revenue:sum desc", "limit": 1}
        self.assertEqual(self.opened(self.display("read_group", groupby=["partner_id"], **top)["action"]), [40])

    def test_tags_are_named_unless_their_model_is_denied(self):
        tags = self.env["crm.tag"].create([{"name": f"Tag {n}"} for n in range(7)])
        self.leads[0].tag_ids = tags
        (column,) = self.display("search", fields=["tag_ids"])["columns"]
        self.assertEqual(column["names"], {str(tag.id): tag.name for tag in tags[:5]})
        self.assertNotIn("Tag 0", self.model.requests[-1].results[0])
        self.rule("crm.tag", read="deny")
        chat = self.converse(self.user)
        self.ask(chat, call("search", {"model": "crm.lead", "domain": OURS, "fields": ["tag_ids"]}), say("No."))
        self.assertNotIn("Tag 0", str(chat.thread()))

    def test_a_link_that_the_user_may_not_read_is_not_named(self):
        elsewhere = self.env["res.company"].create({"name": "Elsewhere"})
        seen, hidden = self.env["res.partner"].create(
            [{"name": "Seen", "parent_id": self.shops[0].id}, {"name": "Hidden", "parent_id": self.shops[0].id}]
        )
        hidden.company_id = elsewhere
        (column,) = self.display("search", "res.partner", fields=["child_ids"])["columns"]
        self.assertEqual(list(column["names"]), [str(seen.id)])
