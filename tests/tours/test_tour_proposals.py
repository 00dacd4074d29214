"""Deciding on proposals in a real browser."""

from odoo.tests import tagged

from ..support.model_server import Turn, call, say
from ..support.tour_kit import TourCase


@tagged("post_install", "-at_install")
class TestTourProposals(TourCase):
    def move(self, partners, **values):
        return "update_record", {"model": "res.partner", "ids": partners.ids, "values": {"city": "Bruges", **values}}

    def city_is(self, city):
        return lambda env: self.assertEqual(self.bakery.with_env(env).city, city)

    def test_ask_propose_confirm(self):
        self.play("confirm", self.writer, call(*self.move(self.bakery)), say("Moved."), cues=[self.city_is("Ghent")])
        self.assertEqual((self.bakery.city, self.bakery.write_uid), ("Bruges", self.writer))
        self.assertEqual(self.proposals().state, "applied")

    def test_unsaved_edits_are_neither_lost_nor_saved(self):
        def not_saved_yet(env):
            bakery = self.bakery.with_env(env)
            self.assertEqual((bakery.city, bakery.street, bakery.zip), ("Bruges", False, "8000"))

        self.play(
            "unsaved", self.writer, call(*self.move(self.bakery, zip="8000")), say("Moved."), cues=[not_saved_yet]
        )
        self.assertEqual((self.bakery.city, self.bakery.street, self.bakery.zip), ("Bruges", "Mill Lane 1", "1111"))

    def test_reject_after_a_reload(self):
        self.play("reject", self.writer, call(*self.move(self.bakery)), say("Left as it was."))
        self.assertEqual((self.bakery.city, self.proposals().state), ("Ghent", "rejected"))

    def test_a_stale_proposal_is_previewed_again(self):
        cues = [lambda env: self.bakery.with_env(env).write({"city": "Antwerp"}), self.city_is("Antwerp")]
        self.play("stale", self.writer, call(*self.move(self.bakery)), say("It has changed."), cues=cues)
        self.assertEqual((self.bakery.city, self.proposals().mapped("state")), ("Bruges", ["stale", "applied"]))

    def test_confirm_all(self):
        create = "create_record", {"model": "res.partner", "values": {"name": "Tour Dairy"}}
        self.play("confirm_all", self.writer, Turn(calls=(self.move(self.bakery), create)), say("Both done."))
        self.assertEqual(self.proposals().mapped("state"), ["applied", "applied"])
        self.assertEqual(self.env["res.partner"].search_count([("name", "=", "Tour Dairy")]), 1)

    def test_two_hundred_records(self):
        shops = self.env["res.partner"].create([{"name": f"Tour Shop {n:03}", "city": f"Town {n}"} for n in range(200)])
        self.play("many", self.writer, call(*self.move(shops, phone="555-0100")), say("All moved."))
        self.assertEqual(set(shops.mapped("city")), {"Bruges"})

    def test_delete_the_open_record(self):
        self.env["ai.capability"].search([("code", "=", "delete")]).enabled = True
        self.env["ai.policy.rule"].create(
            {"model_id": self.env["ir.model"]._get_id("res.partner"), "perm_delete": "allow"}
        )
        delete = call("delete_record", {"model": "res.partner", "ids": self.bakery.ids})
        self.play("delete", self.writer, delete, say("Gone."))
        self.assertFalse(self.bakery.exists())

    def test_the_proposal_form(self):
        self.env["ai.gate"].with_user(self.writer).call_tool(*self.move(self.bakery))
        self.play("proposal_form", self.writer)
        self.assertEqual(self.bakery.city, "Bruges")

    def test_a_batch_is_a_table_with_one_confirmation_and_one_undo(self):
        shops = self.env["res.partner"].create([{"name": f"Tour Shop {n:03}", "city": f"Town {n}"} for n in range(50)])
        rows = [{"id": shop.id, "values": {"city": f"<b>Port</b> {n}"}} for n, shop in enumerate(shops)]
        rows[1]["values"]["website"] = "example.com"

        def moved(env):
            self.assertEqual(shops.with_env(env).mapped("city"), [row["values"]["city"] for row in rows])

        batch = call("update_record", {"model": "res.partner", "rows": rows})
        self.play("batch", self.writer, batch, say("All moved."), cues=[moved])
        self.assertEqual(shops.mapped("city"), [f"Town {n}" for n in range(50)])
        self.assertEqual(self.proposals().state, "undone")

    def test_what_is_folded_is_a_click_away(self):
        self.env["crm.lead"].create({"name": "Tour Loaves", "partner_id": self.bakery.id})
        self.play("folded", self.writer, call(*self.move(self.bakery, phone="555-0100")))
        self.assertEqual(self.proposals().state, "pending")
