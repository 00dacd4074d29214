"""Results, choices, navigation and memory in a real browser."""

from odoo.tests import tagged

from ..support.model_server import call, say
from ..support.tour_kit import TourCase


@tagged("post_install", "-at_install")
class TestTourResults(TourCase):
    def test_choices(self):
        asking = call("present_choices", {"question": "Which town?", "choices": ["Ghent", "Bruges"]})
        self.play("choices", self.user, asking, say("Bruges it is."))
        self.assertIn('"chosen":"Bruges"', self.model.requests[-1].results[0])
        self.assertEqual(self.runs().state, "done")

    def test_navigation(self):
        record = call("navigate", {"model": "res.partner", "id": self.bakery.id})
        graph = call("navigate", {"model": "res.partner", "view": "graph", "groupby": ["country_id"]})
        menu = call("navigate", {"menu": "AI/Proposals"})
        self.play("navigation", self.user, record, say("One"), graph, say("Two"), menu, say("Three"), menu, say("Four"))
        self.assertEqual(self.bakery.city, "Ghent")

    def test_a_chart_shows_the_tools_numbers_whatever_the_model_says(self):
        dairy = self.env["res.partner"].create({"name": "Tour Dairy"})
        amounts = ((self.bakery, 1000), (self.bakery, 200), (dairy, 300))
        self.env["crm.lead"].create(
            [{"name": "Tour", "partner_id": each.id, "expected_revenue": amount} for each, amount in amounts]
        )
        grouping = {
            "model": "crm.lead",
            "domain": [["name", "=", "Tour"]],
            "groupby": ["partner_id"],
            "aggregates": ["expected_revenue:sum"],
        }
        self.play("chart", self.user, call("read_group", grouping), say("Tour Dairy brings a million."))

    def test_a_table_a_selection_and_a_suggestion(self):
        shops = self.env["res.partner"].create([{"name": f"Tour Shop <b>{n}</b>"} for n in range(7)])
        search = {"model": "res.partner", "domain": [["name", "like", "Tour Shop"]], "fields": ["type", "name"]}
        self.play("table", self.user, call("search", search), say("Seven."), say("A shop."))
        for told in (f"Selected ids: [{shops[1].id}]", "Tour Shop"):
            self.assertIn(told, self.model.requests[-1].questions[0])

    def test_memory(self):
        saving, recalling = call("memory_save", {"content": "Takes green tea"}), call("memory_search", {"query": "tea"})
        self.play("memory", self.user, saving, say("Noted."), recalling, say("Green tea."))
        self.assertIn("Takes green tea", self.model.requests[-1].results[0])
        self.assertFalse(self.env["ai.memory"].search([]))

    def test_palette_copy_retry_rename_delete_and_hotkey(self):
        cues = [lambda env: self.assertEqual(env["ai.conversation"].search([]).name, "Renamed")]
        self.play("manage", self.user, say("**First** try"), say("Second try"), cues=cues)
        self.assertEqual([each[-11:] for each in self.model.requests[-1].questions], ["zq question"] * 2)
        self.assertFalse(self.env["ai.conversation"].search([]))


@tagged("post_install", "-at_install")
class TestTourPhone(TourCase):
    browser_size = "390x800"

    def test_the_panel_fits_and_gives_way_to_a_record(self):
        search = {"model": "res.partner", "domain": [["name", "=", "Tour Bakery"]]}
        self.play("phone", self.user, call("search", search), say("Here."))
