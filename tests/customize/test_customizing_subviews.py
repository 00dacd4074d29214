"""The lines of a form, and the cards of a kanban view."""

import re

from lxml import etree

from odoo.tests import tagged

from ... import compat
from ..support.customize_kit import TIER, CustomizeCase, op

LINES = {"model": "sale.order", "lines": "Order Lines"}
COLUMNS = f"//field[@name='order_line']/{compat.LIST}/field"
LEADS = {"model": "crm.lead", "type": "kanban"}


@tagged("post_install", "-at_install")
class TestSubviews(CustomizeCase):
    def setUp(self):
        super().setUp()
        self.grant(self.user, "sales_team.group_sale_salesman")

    def outline(self, **view):
        return self.propose("inspect_view", **view)["result"]["outline"].splitlines()

    def test_a_form_names_its_lines_and_each_can_be_inspected(self):
        self.assertIn("order_line", self.propose("inspect_view", model="sale.order")["result"]["lines"])
        self.assertIn("(price_unit)", "".join(self.outline(**LINES)))
        self.assertNotIn("(payment_term_id)", "".join(self.outline(**LINES)))

    def test_columns_of_lines_change_and_nothing_else_does(self):
        before = self.view(model="sale.order")
        made = self.change(
            op("add_column", "write_date", position="before", target="Unit Price"),
            op("move_field", "customer_lead", position="before", target="write_date"),
            op("relabel", "price_unit", label="Each"),
            op("hide_field", "sequence"),
            op("require", "product_uom_qty"),
            **LINES,
        )
        form = self.view(model="sale.order")
        self.assertIn("customer_lead write_date price_unit", " ".join(form.xpath(f"{COLUMNS}/@name")))
        self.assertEqual(form.xpath(f"{COLUMNS}[@name='price_unit']/@string"), ["Each"])
        self.assertEqual(form.xpath(f"{COLUMNS}[@name='sequence']/@column_invisible"), ["1"])
        self.assertEqual(form.xpath(f"{COLUMNS}[@name='product_uom_qty']/@required"), ["1"])
        others = f"//field[not(parent::{compat.LIST})]"
        self.assertEqual(*([dict(each.attrib) for each in arch.xpath(others)] for arch in (before, form)))
        self.assertEqual((made.spec["lines"], made.spec["type"]), ("order_line", "list"))
        self.undo(made)
        self.assertEqual(etree.tostring(self.view(model="sale.order")), etree.tostring(before))

    def test_a_new_field_of_the_lines_is_needed_by_its_column_and_exported_with_it(self):
        field = self.apply("add_field", model="sale.order.line", label="Batch", type="char")
        column = self.change(op("add_column", "Batch"), **LINES)
        self.assert_denied(self.propose("undo_customization", id=field.id), "depended_on", "Order Lines")
        document = self.propose("export_customizations")["result"]["document"]
        self.undo(field | column)
        self.assertFalse(self.view(model="sale.order").xpath(f"{COLUMNS}[@name='x_batch']"))
        self.apply("import_customizations", document=document)
        self.assertTrue(self.view(model="sale.order").xpath(f"{COLUMNS}[@name='x_batch']"))

    def test_the_form_and_the_cards_of_lines(self):
        self.change(op("add_field", "ref", target="email"), lines="child_ids", type="form")
        self.change(op("add_field", "ref", target="email"), lines="child_ids")
        for view in ("form", "kanban"):
            self.assertTrue(self.view().xpath(f"//field[@name='child_ids']/{view}//field[@name='ref']"), view)

    def test_a_card_gains_moves_and_hides_fields_and_back(self):
        before, arch = self.outline(**LEADS), etree.tostring(self.view("kanban", "crm.lead"))
        [customer] = [each for each in before if "(partner_id)" in each]
        made = self.change(
            op("add_field", "City", position="after", target="name"),
            op("add_field", "date_deadline"),
            op("hide_field", "partner_id"),
            op("move_field", "tag_ids", position="before", target="city"),
            **LEADS,
        )
        after = self.outline(**LEADS)
        self.assertEqual(after[:3], ["Opportunity (name)", "Tags (tag_ids)", "City (city)"])
        self.assertEqual(set(before) - set(after), {customer})
        self.assertLess(after.index("Expected Closing (date_deadline)"), after.index("Priority (priority)"))
        made |= self.change(op("hide_field", "partner_id", value=False), **LEADS)
        self.assertIn(customer, self.outline(**LEADS))
        self.undo(made)
        self.assertEqual(etree.tostring(self.view("kanban", "crm.lead")), arch)

    def test_a_field_that_is_moved_on_a_card_keeps_its_widget_and_its_groups(self):
        self.change(*(op("move_field", name, target="name") for name in ("priority", "recurring_plan")), **LEADS)
        moved = "//div[@class='d-flex flex-wrap gap-1']/field"
        self.user.write({"groups_id": [(3, self.env.ref("crm.group_use_recurring_revenues").id)]})
        shown = [(each.get("name"), each.get("widget")) for each in self.view("kanban", "crm.lead").xpath(moved)]
        self.assertEqual(shown, [("priority", "priority")])

    def test_hiding_any_field_of_a_card_hides_that_field_and_no_other(self):
        for group in ("purchase.group_purchase_user", "stock.group_stock_user", "sales_team.group_sale_salesman"):
            self.grant(self.system, group)
        for model in ("sale.order", "purchase.order", "stock.picking", "account.tax"):
            cards = {"model": model, "type": "kanban"}
            before = self.outline(**cards)
            self.assertGreater(len(before), 1, model)
            for line in before:
                name = line.rpartition("(")[2].rstrip(")")
                with self.subTest(model=model, field=name):
                    made = self.change(op("hide_field", name), **cards)
                    after, arch = self.outline(**cards), self.env[model].get_view(view_type="kanban")["arch"]
                    self.undo(made)
                    self.assertEqual(after, [each for each in before if each != line])
                    switched = etree.fromstring(arch).xpath("//*[starts-with(@t-if, 'false and')]//@t-esc")
                    self.assertLessEqual(set(re.findall(r"record\.(\w+)", " ".join(switched))), {name})

    def test_a_star_that_is_moved_still_shows_while_it_is_empty(self):
        self.change(op("move_field", "priority", target="name"), **LEADS)
        rows = self.view("kanban", "crm.lead").xpath("//div[@class='d-flex flex-wrap gap-1']/@t-if")
        self.assertEqual(rows, ["record.priority"])

    def test_a_new_field_and_its_place_on_a_card_are_imported_together(self):
        view = {"model": "res.partner", "type": "kanban", "operations": [op("add_field", "Loyalty tier")]}
        entries = [{"kind": "field", **TIER}, {"kind": "view", **view}]
        document = {"format": "ai_gate.customizations", "version": 1, "customizations": entries}
        self.apply("import_customizations", document=document)
        self.assertTrue(self.view("kanban").xpath("//templates//field[@name='x_loyalty_tier']"))

    def test_what_cannot_work_is_refused_before_anyone_is_asked(self):
        for words, operation, view in (
            ("It has: order_line", op("hide_field", "name"), {**LINES, "lines": "partner_id"}),
            ("takes that of res.partner.category", op("hide_field", "name"), {"lines": "category_id"}),
            ("no search view of its own", op("hide_field", "name"), {**LINES, "type": "search"}),
            ("no single field", op("add_column", "payment_term_id"), LINES),
            ("for a form or list view", op("require", "name"), LEADS),
            ("no room", op("add_field", "description"), LEADS),
            ("is none", op("add_field", "city", target="zip"), LEADS),
            ("already", op("add_field", "partner_id"), LEADS),
            ("never shown", op("hide_field", "zip", value=False), LEADS),
        ):
            with self.subTest(words):
                outcome = self.propose("change_view", **{"model": "res.partner", "operations": [operation], **view})
                self.assert_denied(outcome, "invalid_arguments", words)
