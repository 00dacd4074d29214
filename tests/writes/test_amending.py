"""A person corrects a proposal, or says why they reject it."""

from odoo.exceptions import AccessError, UserError
from odoo.tests import tagged

from ..common import AiCase
from ..support.agent_kit import AgentKit, move, move_then_report
from ..support.model_server import Turn, say


@tagged("post_install", "-at_install")
class TestAmending(AgentKit, AiCase):
    def amend(self, proposal, values=None, **more):
        return proposal.browse(proposal.action_amend(values or {}, **more))

    def test_a_corrected_value_waits_again_and_the_log_says_who(self):
        self.set_setting("write_mode", "confirm")
        first = self.proposal(self.update(self.contacts[0], city="Bruges", zip="8000"))
        self.set_setting("write_mode", "auto")
        second = self.amend(first, {"city": "Ypres"})
        self.assertEqual((first.state, second.state, self.contacts[0].city), ("rejected", "pending", "Ghent"))
        first.action_confirm()
        self.assertEqual(self.contacts[0].city, "Ghent")
        second.action_confirm()
        self.assertRecordValues(self.contacts[0], [{"city": "Ypres", "zip": "8000"}])
        entry = self.env["ai.log"].with_user(self.admin).search([("write_id", "=", second.id)], limit=1)
        self.assertEqual((entry.amended_by_id, entry.amended_fields), (self.writer, "city"))

    def test_rows_are_corrected_and_left_out_as_the_card_names_them(self):
        rows = [{"id": each.id, "values": {"city": "Bruges"}} for each in self.contacts]
        alike = {"ids": self.contacts.ids, "values": {"city": "Bruges"}}
        for arguments in ({"rows": rows}, alike, {**alike, "rows": []}):
            with self.subTest(arguments):
                self.contacts.city = "Ghent"
                proposal = self.proposal(self.call("update_record", model="res.partner", **arguments))
                parts = {record["name"]: record["part"] for record in proposal.card["amendable"]["records"]}
                fresh = self.amend(proposal, parts={parts["Client C"]: {"city": "Ypres"}}, without=[parts["Client A"]])
                fresh.action_confirm()
                self.assertEqual((self.contacts.mapped("city"), fresh.left_out), (["Ghent", "Bruges", "Ypres"], 1))

    def test_the_lines_of_a_new_order(self):
        self.allow("sale.order", "sale.order.line", "sale.order:order_line")
        products = self.env["product.product"].create([{"name": name, "taxes_id": False} for name in ("Oak", "Elm")])
        lines = [{"product_id": product.id, "price_unit": 1234.5} for product in products]
        proposal = self.proposal(self.create("sale.order", partner_id=self.contacts[0].id, order_line=lines))
        _order, oak, elm = proposal.card["amendable"]["records"]
        self.assertEqual({field["name"]: field["text"] for field in elm["fields"]}["price_unit"], "1234.50")
        fresh = self.amend(proposal, parts={elm["part"]: {"price_unit": "99.5"}}, without=[oak["part"]])
        fresh.action_confirm()
        order = self.env["sale.order"].browse(fresh._outcome()["result"]["id"])
        self.assertRecordValues(order.order_line, [{"product_id": products[1].id, "price_unit": 99.5}])

    def test_the_lines_that_an_order_already_has_are_never_lost(self):
        self.allow("sale.order", "sale.order.line", "sale.order:order_line")
        new = {"product_id": self.env["product.product"].create({"name": "Oak"}).id}
        values = {"partner_id": self.contacts[0].id, "user_id": self.writer.id}
        order = self.env["sale.order"].create({**values, "order_line": [(0, 0, {**new}), (0, 0, {**new})]})
        first, second = lines = order.order_line
        with self.assertRaisesRegex(UserError, "Nothing would be left"):
            self.amend(self.proposal(self.update(order, order_line=[new])), without=["order_line/0"])
        mixed = self.proposal(self.update(order, order_line=[{"id": first.id}, {"id": second.id, "price_unit": 7}]))
        with self.assertRaisesRegex(UserError, "That part"):
            self.amend(mixed, parts={"order_line/0": {"price_unit": 8}})
        proposal = self.proposal(self.update(order, origin="Fair", order_line=[new]))
        self.amend(proposal, without=["order_line/0"]).action_confirm()
        self.assertEqual((order.origin, order.order_line), ("Fair", lines))

    def test_a_corrected_proposal_keeps_its_place_in_the_run(self):
        contact = self.contacts[0]
        both = Turn(calls=(*move(contact.id, "Liège").calls, *move(contact.id, "Ypres").calls))
        first, second = self.ask(self.converse(self.writer), both).proposal_ids.sorted("id")
        (self.amend(first, {"zip": "4000"}) | second).action_confirm()
        self.assertRecordValues(contact, [{"city": "Ypres", "zip": "4000"}])

    def test_a_correction_outlives_a_proposal_that_is_out_of_date(self):
        run = self.ask(self.converse(self.writer), move(self.contacts[0].id))
        stale = self.amend(run.proposal_ids, {"city": "Ypres"})
        self.contacts[0].city = "Liège"
        self.model.script(say("It has changed."))
        stale.action_confirm()
        self.drive()
        self.assertIn("city = Ypres", self.model.requests[-1].results[0])
        again = stale.browse(stale.action_refresh()["res_id"])
        again.action_confirm()
        self.assertEqual((again.amended_by_id, self.contacts[0].city), (self.writer, "Ypres"))

    def test_a_bad_correction_leaves_the_proposal_waiting(self):
        self.rule("res.partner:phone", write="deny")
        proposal = self.proposal(self.update(self.contacts[:2], city="Bruges"))
        for words, arguments in (
            ("denies", {"values": {"phone": "1"}}),
            ("security data", {"values": {"user_ids": self.writer.ids}}),
            ("Atlantis", {"values": {"country_id": "Atlantis"}}),
            ("Nothing was corrected", {}),
            ("Nothing would be left", {"without": ["0", "1"]}),
            ("That part", {"without": ["2"]}),
            ("That part", {"without": ["-1"]}),
            ("That part", {"without": [[]]}),
            ("That part", {"parts": {"city/0": {"name": "x"}}}),
            ("is an object", {"values": ["city"]}),
        ):
            with self.subTest(arguments), self.assertRaisesRegex(UserError, words):
                self.amend(proposal, **arguments)
        for outsider in (self.user, self.admin):
            with self.assertRaises(AccessError):
                self.amend(proposal.with_user(outsider), {"city": "Ypres"})
        proposal.action_confirm()
        self.assertEqual(self.contacts.mapped("city"), ["Bruges", "Bruges", "Ghent"])
        with self.assertRaisesRegex(UserError, "still waits"):
            self.amend(proposal, {"city": "Ypres"})

    def test_the_run_waits_for_the_corrected_proposal_and_hears_of_it(self):
        run = self.ask(self.converse(self.writer), move(self.contacts[0].id))
        fresh = self.amend(self.amend(run.proposal_ids, {"city": "Liège"}), {"zip": "4000"})
        self.drive()
        self.assertEqual(run.state, "waiting")
        self.model.script(say("Moved."))
        fresh.action_confirm()
        self.drive()
        self.assertEqual((run.state, self.contacts[0].city), ("done", "Liège"))
        self.assertRegex(self.model.requests[-1].results[0], "city = Liège.*zip = 4000")

    def test_a_work_item_that_was_corrected_is_done(self):
        self.run_items(move_then_report, self.contacts[0])
        self.amend(self.items().run_id.proposal_ids, {"city": "Ypres"}).action_confirm()
        self.drive()
        self.assertEqual((self.items().outcome, self.contacts[0].city), ("done", "Ypres"))

    def test_the_run_hears_why_it_was_rejected(self):
        run = self.ask(self.converse(self.writer), move(self.contacts[0].id))
        with self.assertRaisesRegex(UserError, "at most"):
            run.proposal_ids.action_reject("x" * 1001)
        self.model.script(say("I see."))
        run.proposal_ids.action_reject("They have closed.")
        self.drive()
        self.assertIn("They have closed.", self.model.requests[-1].results[0])
        self.assertEqual(self.contacts[0].city, "Ghent")
