"""A customization is not undone while anything rests on it."""

from odoo.tests import tagged

from ..support.customize_kit import TIER, CustomizeCase, op

TEMPLATE = {"model": "product.template", "view": "product.product_template_form_view"}
VARIANT = {"model": "product.product", "view": "product.product_normal_form_view"}


@tagged("post_install", "-at_install")
class TestDependents(CustomizeCase):
    def assert_held(self, made, *names):
        self.assert_denied(self.propose("undo_customization", id=made.id), "depended_on", *names)

    def by_hand(self, model, arch, **more):
        return self.env["ir.ui.view"].create({"name": "By hand", "model": model, "arch": arch, **more})

    def test_a_change_that_found_its_place_by_an_earlier_one(self):
        for first, second in (
            (op("add_group", label="Dates", fields=["write_date"]), op("add_field", "color")),
            (op("add_field", "color", target="internal_notes"), op("add_field", "write_uid", target="internal_notes")),
        ):
            earlier, later = self.change(first), self.change(second)
            self.assert_held(earlier, f"#{later.id}")
            self.assertEqual(later._document(), (earlier | later)._document())
            self.undo(earlier | later)

    def test_a_variants_changes_rest_on_its_templates_and_travel_with_them(self):
        made = self.apply("add_field", model="product.template", label="Shelf", type="char")
        column = self.change(op("add_column", "x_shelf"), model="product.product", type="list")
        shown = self.change(op("add_field", "x_shelf", target="categ_id"), **TEMPLATE)
        beside = self.change(op("add_field", "write_uid", target="x_shelf"), **VARIANT)
        self.assert_held(made, f"#{column.id}")
        self.assert_held(shown, f"#{beside.id}")
        document = (column | beside)._document()
        self.undo(made | column | shown | beside)
        self.assertEqual(len(self.apply("import_customizations", document=document)), 4)
        path = "//field[@name='x_shelf']/following-sibling::field[1][@name='write_uid']"
        self.assertTrue(self.view(model="product.product").xpath(path))

    def test_what_was_made_by_hand(self):
        page = self.change(op("add_page", label="More", fields=["color"]))
        arch = """<page name="x_page_more" position="inside"><field name="write_uid"/></page>"""
        self.by_hand("res.partner", arch, inherit_id=self.env.ref("base.view_partner_form").id, priority=2000)
        self.assert_held(page, "By hand")

        field = self.apply("add_field", **TIER)
        self.by_hand("res.partner", """<form><field name="x_loyalty_tier"/></form>""", priority=99)
        self.assert_held(field, "By hand")

        model = self.apply("add_model", label="Visit")
        self.by_hand("x_visit", """<graph><field name="x_name"/></graph>""")
        self.env["ir.model.fields"].create({"model_id": model.custom_model_id.id, "name": "x_own", "ttype": "char"})
        self.assert_held(model, "By hand", "x_visit.x_own")
