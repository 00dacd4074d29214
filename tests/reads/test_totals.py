"""A total is the one that a person means, or a note says why not and how to get it."""

from dataclasses import replace

from odoo import fields
from odoo.tests import tagged

from ... import compat
from ...api import Sign
from ..support.trade_kit import TradeCase


class TotalsCase(TradeCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.grant(cls.writer, "purchase.group_purchase_user", "stock.group_stock_user")
        cls.unit, cls.dozen, cls.hour = (cls.env.ref(f"uom.product_uom_{name}") for name in ("unit", "dozen", "hour"))
        cls.uom_field = "product_uom" if "product_uom" in cls.env["sale.order.line"] else "product_uom_id"
        cls.buyer = cls.contact("Zq Buyer", "be")

    @classmethod
    def contact(cls, name, country=None, **values):
        country_id = country and cls.env.ref(f"base.{country}").id
        return cls.env["res.partner"].create({"name": name, "country_id": country_id, "ref": "Zq", **values})

    def sell(self, price, quantity=1, partner=None, unit=None, product=None):
        line = {"product_id": (product or self.product).id, "product_uom_qty": quantity, "price_unit": price}
        line |= {self.uom_field: unit.id} if unit else {}
        return self.env["sale.order"].create({"partner_id": (partner or self.buyer).id, "order_line": [(0, 0, line)]})

    def buy(self, price, quantity, partner=None):
        line = {"product_id": self.product.id, "product_qty": quantity, "price_unit": price}
        values = {"partner_id": (partner or self.buyer).id, "order_line": [(0, 0, line)]}
        return self.env["purchase.order"].create(values)

    def invoice(self, move_type, price, quantity=1):
        line = {"product_id": self.product.id, "price_unit": price, "quantity": quantity, "tax_ids": False}
        values = {"move_type": move_type, "partner_id": self.buyer.id, "invoice_line_ids": [(0, 0, line)]}
        move = self.env["account.move"].create(values)
        move.action_post()
        return move

    def total(self, model, measure, *domain, **options):
        """The figure of each group, and the notes as one text."""
        domain = list(domain) or [["partner_id.ref", "=", "Zq"]]
        result = self.result("read_group", model=model, domain=domain, aggregates=[measure], **options)
        return [group[measure] for group in result["groups"]], " ".join(result.get("notes", ()))


@tagged("post_install", "-at_install")
class TestMisleadingTotals(TotalsCase):
    def test_an_average_is_weighted_as_in_the_pivot(self):
        self.buy(100, 1)
        self.buy(1, 99)
        self.assertEqual(self.total("purchase.report", "price_average:avg")[0], [1.99])
        self.invoice("out_invoice", 100)
        self.invoice("out_invoice", 1, 99)
        report, expected = self.env["account.invoice.report"], 1.99
        if compat.SERIES == 18:
            # Not every build of it weights this one.
            [pivot] = report.read_group([("partner_id", "=", self.buyer.id)], ["price_average:avg"], [])
            expected = pivot["price_average"]
        self.assertEqual(self.total(report._name, "price_average:avg")[0], [expected])

    def test_weighted_averages_are_ranked_and_merged_by_their_weights(self):
        self.buy(100, 1)
        self.buy(1, 99)
        self.buy(10, 100, self.contact("Zq Other", "be"))
        ranked = self.total("purchase.report", "price_average:avg", groupby=["partner_id"], order="price_average desc")
        self.assertEqual(ranked[0], [10, 1.99])
        self.assertEqual(self.total("purchase.report", "price_average:avg", groupby=["partner_id.ref"])[0], [5.995])
        self.assertEqual(self.total("purchase.report", "price_average:avg", ["id", "=", 0])[0], [False])

    def test_a_weighted_average_does_not_tell_hidden_weights(self):
        self.rule("purchase.report:qty_ordered", read="deny")
        self.assert_denied(self.call("read_group", model="purchase.report", aggregates=["price_average:avg"]), "policy")

    def test_cancelled_orders_in_a_sum(self):
        self.sell(100).action_confirm()
        self.assertEqual(self.total("sale.order", "amount_total:sum"), ([100], ""))
        self.sell(1400)._action_cancel()
        notes = self.total("sale.order", "amount_total:sum")[1]
        self.assertRegex(notes, 'include 1 cancelled.*state != "cancel".*amount_total:sum is 100 USD')
        ours = ["partner_id", "=", self.buyer.id]
        self.assertEqual(self.total("sale.order", "amount_total:sum", ours, ["state", "!=", "cancel"]), ([100], ""))
        self.assertEqual(self.total("sale.order", "amount_total:sum", ours, ["state", "=", "cancel"]), ([1400], ""))
        self.assertEqual(self.total("sale.order", "amount_total:sum", groupby=["state"]), ([1400, 100], ""))

    def test_cancelled_lines_and_reports(self):
        self.buy(7, 10)
        self.buy(7, 5).button_cancel()
        for model, measure in (("purchase.order.line", "product_qty:sum"), ("purchase.report", "qty_ordered:sum")):
            self.assertIn(f"{measure} is 10.", self.total(model, measure)[1])

    def test_a_credit_note_in_a_sum(self):
        self.invoice("out_invoice", 100)
        self.assertEqual(self.total("account.move", "amount_total:sum"), ([100], ""))
        self.invoice("out_refund", 30)
        notes = self.total("account.move", "amount_total:sum")[1]
        self.assertRegex(notes, "no sign.*amount_total_signed:sum.*amount_total:sum is 70 USD")
        self.assertEqual(self.total("account.move", "amount_total_signed:sum"), ([70], ""))
        self.assertEqual(self.total("account.move", "amount_total:sum", groupby=["move_type"]), ([100, 30], ""))
        sold = ["product_id", "=", self.product.id], ["display_type", "=", "product"]
        self.assertIn("is 70 USD", self.total("account.move.line", "price_subtotal:sum", *sold)[1])
        self.invoice("out_invoice", 5).button_cancel()
        self.assertIn(
            "without the cancelled and with signs, amount_total:sum is 70 USD",
            self.total("account.move", "amount_total:sum")[1],
        )

    def extend_conventions(self, **changes):
        gate = self.registry["ai.gate"]
        original = gate._get_conventions
        self.patch(gate, "_get_conventions", lambda model: replace(original(model), **changes))

    def test_an_amount_with_a_signed_twin_needs_no_convention(self):
        self.extend_conventions(signs={})
        self.invoice("out_invoice", 100)
        self.invoice("out_refund", 30)
        self.assertRegex(
            self.total("account.move", "amount_untaxed:sum")[1], "Use amount_untaxed_signed:sum.*is 70 USD"
        )

    def test_another_addon_adds_its_conventions(self):
        self.extend_conventions(
            signs={"crm.lead:expected_revenue": Sign("type", ("lead",))}, cancelled={"crm.lead:priority": ("3",)}
        )
        self.env["crm.lead"].create(
            [
                {"name": "Zq", "partner_id": self.buyer.id, "type": kind, "priority": stars, "expected_revenue": amount}
                for kind, stars, amount in (("opportunity", "0", 50), ("lead", "0", 8), ("opportunity", "3", 900))
            ]
        )
        self.assertRegex(self.total("crm.lead", "expected_revenue:sum")[1], 'priority != "3".*Group by type.*is 42')

    def test_dozens_are_converted_and_hours_are_kept_apart(self):
        lines = ["order_partner_id", "=", self.buyer.id]
        self.sell(1, 3)
        self.assertEqual(self.total("sale.order.line", "product_uom_qty:sum", lines), ([3], ""))
        self.sell(12, 2, unit=self.dozen)
        converted = f"Quantities in {self.dozen.name} are converted to {self.unit.name}."
        for function, figure in (("sum", 27), ("max", 24), ("avg", 13.5)):
            self.assertEqual(self.total("sale.order.line", f"product_uom_qty:{function}", lines), ([figure], converted))
        by_unit = self.total("sale.order.line", "product_uom_qty:sum", lines, groupby=[self.uom_field])
        self.assertEqual(by_unit, ([3, 2], ""))
        in_hours = {name: self.hour.id for name in ("uom_id", "uom_po_id") if name in self.product}
        self.sell(1, 5, product=self.env["product.product"].create({"name": "Zq Advice", **in_hours}))
        result = self.result("read_group", model="sale.order.line", domain=[lines], aggregates=["product_uom_qty:sum"])
        self.assertEqual(
            {group[self.uom_field][0]: group["product_uom_qty:sum"] for group in result["groups"]},
            {self.unit.id: 27, self.hour.id: 5},
        )
        self.assertIn("split by unit", str(result["notes"]))

    def test_a_quantity_in_the_products_unit_is_not_converted_twice(self):
        self.buy(1, 3)
        self.buy(12, 2).order_line[self.uom_field] = self.dozen
        self.assertEqual(self.total("purchase.order.line", "product_qty:sum")[0], [27])
        self.assertEqual(self.total("purchase.order.line", "product_uom_qty:sum"), ([27], ""))

    def test_stock_is_in_the_unit_of_each_product(self):
        stocked = {name: self.product[name] for name in ("is_storable", "detailed_type") if name in self.product}
        in_dozens = self.env["product.product"].create({"name": "Zq Pen", "uom_id": self.dozen.id, **stocked})
        shelf = self.env.ref("stock.stock_location_stock")
        for product, quantity in ((self.product, 3), (in_dozens, 2)):
            self.env["stock.quant"]._update_available_quantity(product, shelf, quantity)
        both = ["product_id", "in", (self.product | in_dozens).ids]
        self.assertEqual(self.total("stock.quant", "quantity:sum", both)[0], [27])

    def test_no_note_tells_of_a_hidden_state_or_sign(self):
        self.sell(1, 3)._action_cancel()
        for way in ("inbound", "outbound"):
            self.env["account.payment"].create({"partner_id": self.buyer.id, "amount": 10, "payment_type": way})
        for word, hidden, measure, path in (
            ("cancelled", "sale.order.line:state", "product_uom_qty:sum", "order_partner_id"),
            ("no sign", "account.payment:payment_type", "amount:sum", "partner_id"),
        ):
            asking = hidden.partition(":")[0], measure, [path, "=", self.buyer.id]
            self.assertIn(word, self.total(*asking)[1])
            self.rule(hidden, read="deny")
            self.assertEqual(self.total(*asking)[1], "")

    def test_no_conversion_or_split_tells_of_a_hidden_unit(self):
        self.buy(1, 3)
        self.buy(12, 2).order_line[self.uom_field] = self.dozen
        hidden = self.rule("uom.uom:factor", read="deny")
        self.assertEqual(self.total("purchase.order.line", "product_qty:sum")[0], [3, 2])
        hidden.unlink()
        self.invoice("out_invoice", 1, 3)
        self.rule("account.move.line:product_uom_id", read="deny")
        sold = ["product_id", "=", self.product.id], ["display_type", "=", "product"]
        line = {"product_id": self.product.id, "quantity": 2, "product_uom_id": self.dozen.id}
        self.env["account.move"].create({"move_type": "out_invoice", "invoice_line_ids": [(0, 0, line)]})
        self.assertEqual(self.total("account.move.line", "quantity:sum", *sold), ([5], ""))


@tagged("post_install", "-at_install")
class TestArchived(TotalsCase):
    def test_lost_leads_are_found_by_their_reason(self):
        reason = self.env["crm.lost.reason"].create({"name": "Too slow"})
        leads = self.env["crm.lead"].create([{"name": "Zq", "partner_id": self.buyer.id}] * 4)
        leads[:3].action_set_lost(lost_reason_id=reason.id)
        found = self.result("search", model="crm.lead", filters=[["lost_reason_id", "=", "Too slow"]])
        self.assertEqual(found["total"], 3)
        self.assertIn("3 archived record(s) are included", found["notes"][0])
        self.assertEqual(self.total("crm.lead", "id:count", groupby=["lost_reason_id"])[0], [3, 1])
        figures, notes = self.total("crm.lead", "id:count")
        self.assertEqual(figures, [1])
        self.assertIn("3 archived record(s) also match", notes)

    def test_a_note_counts_the_archived_that_match_and_its_way_works(self):
        search = {"model": "res.partner", "filters": [["ref", "=", "Zq"]]}
        self.assertNotIn("notes", self.result("search", **search))
        self.contact("Zq Gone", active=False)
        self.assertRegex(self.result("search", **search)["notes"][0], r"1 archived.*active in \[true, false\]")
        both = self.result("search", **search, domain=[["active", "in", "[true, false]"]])
        self.assertEqual((both["total"], both.get("notes")), (2, None))
        self.rule("res.partner:active", read="deny")
        self.assertNotIn("notes", self.result("search", **search))

    def test_archived_records_that_the_user_may_not_read_are_not_counted(self):
        other = self.env["res.company"].create({"name": "Zq Elsewhere"})
        self.contact("Zq Gone", active=False, company_id=other.id)
        self.assertNotIn("notes", self.result("search", model="res.partner", filters=[["ref", "=", "Zq"]]))


@tagged("post_install", "-at_install")
class TestGroupingThroughLinks(TotalsCase):
    def setUp(self):
        super().setUp()
        self.second, self.french = self.contact("Zq Second", "be"), self.contact("Zq French", "fr")
        for price, partner in ((10, self.buyer), (20, self.buyer), (60, self.second), (500, self.french)):
            self.sell(price, partner=partner)
        self.sell(1, partner=self.contact("Zq Nowhere"))

    def groups(self, key, *measures, model="sale.order", path="partner_id.ref", **options):
        arguments = {"domain": [[path, "=", "Zq"]], "groupby": [key], "aggregates": list(measures), **options}
        found = self.result("read_group", model=model, **arguments)["groups"]
        names = (group[key][1] if isinstance(group[key], list) else group[key] for group in found)
        return [
            (name, *(group[each] for each in (*measures, "__count"))) for name, group in zip(names, found, strict=True)
        ]

    def test_every_function_by_country(self):
        measures = [f"amount_total:{function}" for function in ("sum", "avg", "min", "max")]
        self.assertEqual(
            self.groups("partner_id.country_id", *measures, "partner_id:count_distinct", "company_id:count_distinct"),
            [("Belgium", 90, 30, 10, 60, 2, 1, 3), ("France", *[500] * 4, 1, 1, 1), (False, *[1] * 7)],
        )

    def test_order_and_pages(self):
        by = "partner_id.country_id"
        self.assertEqual(self.groups(by, "amount_total:sum", order="amount_total desc", limit=1), [("France", 500, 1)])
        self.assertEqual(self.groups(by, order=f"{by} desc", offset=1), [("Belgium", 3), (False, 1)])

    def test_several_links_dates_tags_and_archived_records(self):
        self.second.active = False
        lines = {"model": "sale.order.line", "path": "order_partner_id.ref"}
        self.assertEqual(
            self.groups("order_id.partner_id.country_id.code", **lines), [("BE", 3), ("FR", 1), (False, 1)]
        )
        self.assertEqual(self.groups("order_id.date_order:year", **lines), [(str(fields.Date.today().year), 5)])
        red, blue = self.env["res.partner.category"].create([{"name": "Red"}, {"name": "Blue"}])
        self.buyer.category_id, self.french.category_id = red | blue, red
        self.assertEqual(self.groups("partner_id.category_id"), [("Red", 3), ("Blue", 2), (False, 2)])

    def test_what_is_hidden_cannot_be_grouped_by(self):
        self.rule("res.partner:city", read="deny")
        for key, code in (
            ("partner_id.city", "policy"),
            ("user_id.login", "protected"),
            ("order_line.name", "invalid_arguments"),
            ("partner_id.parent_id.parent_id.parent_id.parent_id.name", "limit"),
        ):
            self.assert_denied(self.call("read_group", model="sale.order", groupby=[key]), code)

    def test_a_linked_record_that_the_user_may_not_read_shows_no_value(self):
        closing = {"name": "Zq", "domain_force": f"[('id', '!=', {self.french.id})]"}
        self.env["ir.rule"].create({**closing, "model_id": self.env["ir.model"]._get_id("res.partner")})
        result = self.result(
            "read_group",
            model="sale.order",
            domain=[["partner_id", "in", (self.french | self.second).ids]],
            groupby=["partner_id.country_id.code"],
        )
        self.assertEqual([group["partner_id.country_id.code"] for group in result["groups"]], ["BE", False])
        self.assertIn("may not read", result["notes"][0])

    def test_a_private_meeting_is_named_in_no_group(self):
        values = {"privacy": "private", "user_id": self.user.id, "partner_ids": self.buyer.ids, "start": "2099-01-01"}
        self.env["calendar.event"].create({**values, "name": "Zq Dentist", "stop": "2099-01-02"})
        for model, key in (("calendar.event", "name"), ("calendar.attendee", "event_id.name")):
            self.assertNotIn("Dentist", str(self.result("read_group", model=model, groupby=[key], limit=200)))

    def test_more_groups_take_no_more_queries(self):
        def queries():
            before = self.env.cr.sql_log_count
            self.groups("partner_id.country_id", "amount_total:avg")
            return self.env.cr.sql_log_count - before

        queries()
        few = queries()
        for code in ("de", "es", "it", "nl"):
            self.sell(1, partner=self.contact("Zq More", code))
        queries()
        self.assertEqual(queries(), few)
