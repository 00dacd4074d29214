"""Knowledge, a filled field, help with writing, and the open list, in a real browser."""

from odoo.tests import tagged

from ..support.filling_kit import FillingKit, value
from ..support.knowledge_kit import KnowledgeKit
from ..support.model_server import call, say
from ..support.tour_kit import TourCase


@tagged("post_install", "-at_install")
class TestTourKnowledge(KnowledgeKit, FillingKit, TourCase):
    def test_an_answer_cites_its_source_with_a_link_that_opens_it(self):
        self.bakery.comment = "Stale bread is taken back on Mondays."
        self.source("res.partner:comment")
        turns = (call("search_knowledge", {"query": "stale bread"}), say("On Mondays, says Tour Bakery."))
        self.play("knowledge", self.user, *turns)

    def test_a_field_is_filled_from_its_label(self):
        self.filled("res.partner:website", "city")
        self.let_the_bus_work()
        self.play("fill", self.user, value("https://bakery.example.com"))
        self.assertEqual(self.bakery.website, "https://bakery.example.com")

    def test_texts_are_shown_first_and_nothing_is_sent(self):
        self.bakery.comment = "<p>teh bread</p>"
        self.bakery.message_post(body="When do you deliver?", message_type="email", subtype_xmlid="mail.mt_comment")
        messages = self.bakery.message_ids
        self.play("writing", self.user, say("They ask about delivery."), say("On Friday."), say("The <b>bread</b>"))
        self.assertEqual(
            (self.bakery.comment, self.bakery.message_ids), ("<p>The &lt;b&gt;bread&lt;/b&gt;</p>", messages)
        )

    def test_a_starter_prompt_changes_the_open_lists_own_facets(self):
        values = {"name": "Only Ghent, by country", "page": "list", "model_name": "res.partner", "sequence": 1}
        self.env["ai.starter.prompt"].create(values)
        self.bakery.copy({"name": "Tour Bakery East", "city": "Liège"})
        narrowing = {
            "model": "res.partner",
            "filters": [["city", "=", "Ghent"]],
            "groupby": ["country_id"],
            "in_open_list": True,
        }
        self.play("facets", self.user, call("navigate", narrowing), say("Narrowed."))
        self.assertIn("in_open_list", self.model.requests[0].questions[0])

    def test_a_favorite_keeps_its_filter_and_gives_up_its_grouping(self):
        self.bakery.country_id = self.env.ref("base.be")
        self.bakery.copy({"name": "Tour Bakery South", "city": "Lille", "country_id": self.env.ref("base.fr").id})
        favorite = {"name": "Mine by city", "model_id": "res.partner", "is_default": True}
        favorite |= {"domain": "[('city', '=', 'Ghent')]", "context": "{'group_by': ['city']}"}
        self.env["ir.filters"].with_user(self.user).create(favorite)
        grouping = {"model": "res.partner", "groupby": ["country_id"], "in_open_list": True}
        self.play("facets_of_favorite", self.user, call("navigate", grouping), say("Grouped."))
