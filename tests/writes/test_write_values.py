"""The values of a write, in the forms that models give them."""

from datetime import date, datetime

from odoo.tests import tagged

from ..common import AiCase


@tagged("post_install", "-at_install")
class TestWriteValues(AiCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.allow("crm.lead", "sale.order", "sale.order.line", "sale.order:order_line")
        cls.partner = cls.env["res.partner"].create({"name": "Quill & Ink"})
        cls.lead = cls.env["crm.lead"].create({"name": "Lead", "user_id": False})
        cls.order = cls.env["sale.order"].create({"partner_id": cls.partner.id})
        cls.red, cls.blue = cls.env["crm.tag"].create([{"name": "Zq Red"}, {"name": "Zq Blue"}])

    def stored(self, record, name, value, **context):
        self.confirm(self.update(record, context=context, **{name: value}))
        return record[name]

    def test_links(self):
        self.assertEqual(self.stored(self.lead, "user_id", [self.user.id, "Whoever"]), self.user)
        self.assertEqual(self.stored(self.lead, "partner_id", "quill & ink"), self.partner)
        self.assertFalse(self.stored(self.lead, "partner_id", None))
        twins = self.env["res.partner"].create([{"name": "Twin Ltd"}, {"name": "Twin Inc"}])
        self.assert_denied(self.update(self.lead, partner_id="Twin"), "invalid_arguments", *map(str, twins.ids))
        self.assert_denied(self.update(self.lead, partner_id="Quil & Inc"), "invalid_arguments", "Quill & Ink")
        self.assert_denied(self.update(self.lead, partner_id=True), "invalid_arguments")
        self.assert_denied(self.update(self.lead, partner_id=2**30), "not_found")

    def test_times(self):
        self.assertEqual(
            self.stored(self.order, "commitment_date", "2026-03-04T09:00:00+08:00"), datetime(2026, 3, 4, 1)
        )
        brussels = {"tz": "Europe/Brussels"}
        self.assertEqual(
            self.stored(self.order, "commitment_date", "2026-07-04 09:00", **brussels), datetime(2026, 7, 4, 7)
        )
        (row,) = self.result(
            "read", context=brussels, model="sale.order", id=self.order.id, fields=["commitment_date"]
        )["records"]
        self.assertEqual(row["commitment_date"], "2026-07-04T09:00:00+02:00")

    def test_two_readings_are_an_error_and_one_is_not(self):
        self.assert_denied(
            self.update(self.lead, date_deadline="03/04/2026"), "invalid_arguments", "2026-03-04", "2026-04-03"
        )
        self.assert_denied(self.update(self.lead, expected_revenue="1,234"), "invalid_arguments", "1234", "1.234")
        self.assertEqual(self.stored(self.lead, "expected_revenue", "1.234,50"), 1234.5)
        self.assertEqual(self.stored(self.lead, "date_deadline", "25/12/2026"), date(2026, 12, 25))

    def test_booleans_and_selections(self):
        self.assertIs(self.stored(self.partner, "is_company", "true"), True)
        self.assertIs(self.stored(self.partner, "is_company", "false"), False)
        self.assert_denied(self.update(self.partner, is_company="maybe"), "invalid_arguments")
        self.assertEqual(self.stored(self.lead, "priority", "Very High"), "3")
        self.assert_denied(self.update(self.lead, priority="Urgent"), "invalid_arguments", "Very High")

    def test_every_way_to_give_tags(self):
        both = self.red | self.blue
        for value, expected in (
            ([self.red.id, "Zq Red"], self.red),
            ([self.red.id, "Zq Blue"], both),
            (both.ids, both),
            ({"remove": [self.red.id]}, self.blue),
            ({"add": ["Zq Red"]}, both),
            ([[3, self.blue.id]], self.red),
            ([[6, 0, self.blue.ids]], self.blue),
            ([[4, self.red.id]], both),
        ):
            self.assertEqual(self.stored(self.lead, "tag_ids", value), expected, value)
        (shown,) = self.shown(self.update(self.lead, tag_ids=self.red.ids), "crm.lead")
        self.assertEqual((set(shown["tag_ids"][0].split(", ")), shown["tag_ids"][1]), ({"Zq Red", "Zq Blue"}, "Zq Red"))

    def test_lines(self):
        product = self.env["product.product"].create({"name": "Zq Nib", "list_price": 3})
        (line,) = self.stored(self.order, "order_line", [{"product_id": "Zq Nib", "product_uom_qty": "4"}])
        self.assertEqual((line.product_id, line.price_subtotal), (product, 12))
        self.assertEqual(
            self.stored(self.order, "order_line", [{"id": line.id, "product_uom_qty": 5}]).price_subtotal, 15
        )
        foreign = self.env["sale.order.line"].search([("order_id", "!=", self.order.id)], limit=1)
        self.assert_denied(self.update(self.order, order_line=[[1, foreign.id, {"name": "x"}]]), "invalid_arguments")
        for removal in ([], [[2, line.id]], [[3, line.id]], [[5]], {"remove": line.ids}):
            self.assert_denied(self.update(self.order, order_line=removal), "capability", "delet")
        self.capability("delete").enabled = True
        self.assert_denied(self.update(self.order, order_line=[]), "policy", "perm_delete = allow on sale.order.line")
        self.rule("sale.order.line", delete="allow")
        self.assertFalse(self.stored(self.order, "order_line", []))

    def test_rich_text(self):
        self.assertEqual(self.stored(self.partner, "comment", "<p>Hi</p>"), "<p>Hi</p>")
        text = self.stored(self.partner, "comment", "mail <a.b@example.com> if x<y")
        self.assertEqual(text, "<p>mail &lt;a.b@example.com&gt; if x&lt;y</p>")
        hostile = '<p onclick="x()">Hi</p><script>x()</script><img src="http://127.0.0.1:9/leak">'
        self.assertEqual(self.stored(self.partner, "comment", hostile), "<p>Hi</p>")

    def test_the_callers_context_is_ignored(self):
        context = {"default_state": "sale", "tracking_disable": True, "mail_notrack": True}
        self.assertEqual(
            self.made(self.create("sale.order", context=context, partner_id=self.partner.id)).state, "draft"
        )
        self.proposal(self.update(self.lead, context=context, expected_revenue=70)).with_context(
            **context
        ).action_confirm()
        self.env.cr.flush()
        self.env.invalidate_all()
        self.assertIn("expected_revenue", self.lead.message_ids.tracking_value_ids.field_id.mapped("name"))

    def test_a_failing_constraint_writes_nothing(self):
        self.set_setting("write_mode", "auto")
        other = self.env["res.partner"].create({"name": "Other"})
        self.partner.is_company = True
        self.assert_denied(
            self.update(other | self.partner, city="X", parent_id=self.partner.id), "odoo_error", "ecursi"
        )
        self.assert_denied(self.update(self.lead, name="Changed", probability=200), "odoo_error", "between 0% and 100%")
        self.assert_denied(self.create("sale.order", client_order_ref="x"), "odoo_error", "partner_id")
        self.assertEqual((other.city, self.lead.name), (False, "Lead"))
        self.assertFalse(self.env["ai.pending.write"].search([]))

    def test_a_company_dependent_value_is_the_active_companys(self):
        second = self.env["res.company"].create({"name": "Second"})
        self.writer.company_ids |= second
        self.grant(self.writer, "stock.group_stock_manager", "product.group_product_manager")
        self.allow("product.product", "product.product:standard_price")
        product = self.env["product.product"].create({"name": "Nib", "standard_price": 5})
        in_second = {"allowed_company_ids": [second.id, self.env.company.id]}
        self.confirm(self.update(product, context=in_second, standard_price=8))
        self.assertEqual((product.standard_price, product.with_company(second).standard_price), (5, 8))
        read = self.result("read", context=in_second, model="product.product", id=product.id, fields=["standard_price"])
        self.assertEqual(read["records"][0]["standard_price"], 8)
