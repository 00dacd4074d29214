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

    def test_saved_filters_go_with_their_field(self):
        field = self.apply("add_field", **TIER)
        self.apply("add_field", **{**TIER, "model": "crm.lead"})
        saved = {
            "Gold": ("res.partner", {"domain": '[("x_loyalty_tier", "=", "gold"), ("user_id", "=", uid)]'}),
            "Grouped": ("res.partner", {"context": "{'group_by': ['x_loyalty_tier']}"}),
            "Sorted": ("res.users", {"sort": '["x_loyalty_tier desc"]'}),
            "Path": ("crm.lead", {"domain": '[("partner_id.x_loyalty_tier", "!=", False)]'}),
            "Any": ("sale.order", {"domain": '[("partner_id", "any", [("x_loyalty_tier", "=", "gold")])]'}),
            "Namesake": ("crm.lead", {"domain": '[("x_loyalty_tier", "=", "gold")]'}),
            "Value": ("res.partner", {"domain": '[("name", "=", "x_loyalty_tier")]'}),
        }
        filters = self.env["ir.filters"].with_user(self.user)
        filters = filters.create([{"name": name, "model_id": model, **more} for name, (model, more) in saved.items()])
        columns = [(0, 0, {"name": name}) for name in ("name", "partner_id/x_loyalty_tier")]
        template = self.env["ir.exports"].create({"name": "Weekly", "resource": "crm.lead", "export_fields": columns})
        dialog = field.env["ai.customization.undo"].browse(field.action_undo()["res_id"])
        self.assertRegex(dialog.also_deleted, "(?s)Gold.*Weekly")
        dialog.action_confirm()
        self.assertCountEqual(filters.exists().mapped("name"), ["Namesake", "Value"])
        self.assertEqual(template.export_fields.mapped("name"), ["name"])

    def test_a_rule_or_an_action_that_filters_by_the_field_holds_it(self):
        field = self.apply("add_field", **TIER)
        domain, model_id = '[("x_loyalty_tier", "=", "gold")]', self.env["ir.model"]._get_id("res.partner")
        self.env["ir.rule"].create({"name": "Gold only", "model_id": model_id, "domain_force": domain, "active": False})
        self.env["ir.actions.act_window"].create({"name": "Gold menu", "res_model": "res.partner", "domain": domain})
        self.assert_held(field, "Gold only", "Gold menu")
