"""Views, fields and models: asked for, confirmed and taken back."""

from ast import literal_eval

from lxml import etree

from odoo.exceptions import AccessError, UserError
from odoo.tests import tagged

from ..support.customize_kit import TIER, CustomizeCase, op


@tagged("post_install", "-at_install")
class TestViewChanges(CustomizeCase):
    def test_inspecting_is_compact(self):
        result = self.propose("inspect_view", model="res.partner")["result"]
        self.assertEqual(result["chain"][0], "base.view_partner_form")
        self.assertIn("account.view_partner_property_form", result["chain"])
        self.assertRegex(result["outline"], r"(?s)Tags \(category_id\).*page: .*\(internal_notes\)")
        self.assertLess(len(result["outline"]), len(etree.tostring(self.view())) / 4)

    def test_each_operation_on_a_form_and_back(self):
        before, shipped = etree.tostring(self.view()), self.env.ref("base.view_partner_form").arch
        made = self.change(
            op("add_field", "color", position="before", target="Website"),
            op("move_field", "Reference", position="after", target="category_id"),
            op("hide_field", "function"),
            op("relabel", "website", label="Site & <b>'web'</b>"),
            op("require", "website"),
            op("readonly", "lang"),
            op("add_page", label="More", fields=["create_uid"]),
            op("add_group", label="Dates", fields=["write_date"], position="inside", target="More"),
        )
        form = self.view()
        for path in (
            "//field[@name='color']/following-sibling::field[1][@name='website'][@required='1']",
            "//field[@name='category_id']/following-sibling::*[1][@name='ref']",
            "//field[@name='function'][not(ancestor::field)][starts-with(@invisible, '1')]",
            "//field[@name='lang'][@readonly='1']",
            "//page[@string='More'][group/field[@name='create_uid']]/group[@string='Dates']/field[@name='write_date']",
        ):
            self.assertTrue(form.xpath(path), path)
        self.assertEqual(form.xpath("//field[@name='website']/@string"), ["Site & <b>'web'</b>"])
        self.assertEqual(
            (made.user_id, made.view_ids.mode, self.env.ref("base.view_partner_form").arch),
            (self.system, "extension", shipped),
        )
        self.undo(made)
        self.assertEqual((etree.tostring(self.view()), made.state, made.undone_by_id), (before, "undone", self.system))

    def test_columns_filters_and_groupings(self):
        self.change(op("add_column", "ref", position="after", target="email"), op("hide_field", "phone"), type="list")
        self.assertTrue(self.view("list").xpath("//field[@name='email']/following-sibling::*[1][@name='ref']"))
        self.assertEqual(self.view("list").xpath("//field[@name='phone']/@column_invisible"), ["1"])
        conditions = [
            ["country_id", "=", "Belgium"],
            ["user_id", "=", "me"],
            ["type", "!=", "Contact"],
            ["ref", "ilike", "it's"],
        ]
        self.change(op("add_filter", label="Mine", filters=conditions), op("add_group_by", "lang"), type="search")
        expected = """[('country_id.name', '=', 'Belgium'), ('user_id', '=', uid), """
        expected += """('type', 'not in', ['contact']), ('ref', 'ilike', "it's")]"""
        self.assertEqual(self.view("search").xpath("//filter[@string='Mine']/@domain"), [expected])
        self.assertEqual(
            self.view("search").xpath("//filter[@name='x_filter_by_lang']/@context"), ["{'group_by': 'lang'}"]
        )

    def test_it_waits_in_every_mode_shows_the_difference_and_leaves_no_trace(self):
        views = self.env["ir.ui.view"].search_count([])
        outcome = self.propose("add_field", **TIER, show_after="Tags")
        self.assertRegex(outcome["preview"]["diff"], r"Tags \(category_id\).*\n\+ +Loyalty tier \(x_loyalty_tier\)\n")
        self.assertEqual((outcome["status"], self.env["ir.ui.view"].search_count([])), ("pending", views))
        self.assertFalse(self.registry.registry_invalidated or "x_loyalty_tier" in self.env["res.partner"]._fields)

    def test_what_cannot_work_is_refused_before_anyone_is_asked(self):
        for words, operation, more in (
            ("Did you mean: website", op("hide_field", "websit"), {}),
            ("does not show", op("require", "color"), {}),
            ("already", op("add_field", "website"), {}),
            ("no single field, group or page", op("add_field", "color", target="Nowhere"), {}),
            ("Only a page", op("add_field", "color", target="internal_notes", position="after"), {}),
            ("needs field, label", op("relabel", "website"), {}),
            ("Unknown key 'arch'", op("add_field", "color", arch="<field/>"), {}),
            ("plain text", op("add_page", label="${alert(1)}", fields=["color"]), {}),
            ("for a search view", op("add_group_by", "lang"), {}),
            ("cannot be filtered", op("add_filter", label="F", filters=[["country_id", "=", 20]]), {"type": "search"}),
            ("one of", op("add_filter", label="F", filters=[["name", "=?)]+[", "x"]]), {"type": "search"}),
            ("It has: ", op("hide_field", "website"), {"view": "base.nothing"}),
            ("No record can be saved", op("hide_field", "partner_id"), {"model": "sale.order"}),
            ("No record can be saved", op("hide_field", "name"), {}),
            ("No record can be saved", op("readonly", "name"), {"model": "hr.employee"}),
            ("without a label", op("relabel", "order_line", label="Items"), {"model": "sale.order"}),
            ("nothing would change", op("readonly", "website", value=False), {}),
        ):
            with self.subTest(words):
                outcome = self.propose("change_view", **{"model": "res.partner", "operations": [operation], **more})
                self.assert_denied(outcome, "invalid_arguments", words)
        for model in ("res.users", "ai.pending.write", "ir.cron"):
            self.assert_denied(self.propose("add_field", **{**TIER, "model": model}), "protected")

    def test_a_change_that_would_break_a_view_built_on_it_is_refused(self):
        arch = """<xpath expr="//page//field[@name='ref']" position="after"><field name="color"/></xpath>"""
        base = self.env.ref("base.view_partner_form")
        self.env["ir.ui.view"].create(
            {
                "name": "Variant",
                "model": base.model,
                "inherit_id": base.id,
                "mode": "primary",
                "priority": 99,
                "arch": arch,
            }
        )
        outcome = self.propose(
            "change_view", model="res.partner", operations=[op("move_field", "ref", target="website")]
        )
        self.assert_denied(outcome, "invalid_arguments", "Variant")

    def test_a_view_that_changed_since_the_preview_is_stale(self):
        proposal = self.proposal(
            self.propose("change_view", model="res.partner", operations=[op("require", "website")])
        )
        self.change(op("relabel", "website", label="Site"))
        proposal.action_confirm()
        self.assertEqual(proposal.state, "stale")

    def test_a_field_lands_where_everyone_sees_it_with_a_label(self):
        for model, place in (
            ("res.partner", {"target": "sales_purchases", "position": "inside"}),
            ("res.partner", {"target": "internal_notes", "position": "inside"}),
            ("res.partner", {"target": "name"}),
            ("account.move", {"target": "other_info", "position": "inside"}),
            ("crm.lead", {}),
        ):
            with self.subTest(model=model, **place):
                made = self.change(op("add_field", "write_uid", **place), model=model)
                node = self.view(model=model).xpath("//group/field[@name='write_uid']")[0]
                self.assertFalse(node.xpath("ancestor::group[@invisible] | ancestor::h1"))
                self.undo(made)
        self.change(op("move_field", "website", target="internal_notes", position="inside"))
        self.assertTrue(self.view().xpath("//page[@name='internal_notes']//group/field[@name='website']"))

    def test_taking_back_restores_odoos_own_condition(self):
        def conditions():
            return self.view(model="sale.order").xpath("//field[@name='validity_date']/@*")

        before = conditions()
        self.assertIn("state", "".join(before))
        for name in ("readonly", "hide_field"):
            self.change(op(name, "validity_date"), model="sale.order")
            self.assertNotEqual(conditions(), before)
            self.change(op(name, "validity_date", value=False), model="sale.order")
            self.assertEqual(conditions(), before)

    def test_an_optional_column_is_shown_and_a_hint_is_relabelled(self):
        self.change(op("add_column", "category_id", target="email"), type="list")
        path = "//field[@name='email']/following-sibling::*[1][@name='category_id']/@optional"
        self.assertEqual(self.view("list").xpath(path), ["show"])
        self.change(op("relabel", "zip", label="Postcode"))
        self.assertIn("Postcode", self.view().xpath("//field[@name='zip']/@placeholder"))

    def test_a_negated_filter_keeps_records_without_a_link(self):
        tags = self.env["res.partner.category"].create([{"name": "Oak"}, {"name": "Elm"}])
        contacts = self.env["res.partner"].create(
            [
                {"name": "None"},
                {"name": "Belgian", "country_id": self.env.ref("base.be").id},
                {"name": "Tagged", "category_id": tags.ids},
            ]
        )
        conditions = [["country_id", "!=", "Belgium"], ["category_id", "!=", "Oak"]]
        self.change(op("add_filter", label="Others", filters=conditions), type="search")
        domain = literal_eval(self.view("search").xpath("//filter[@string='Others']/@domain")[0])
        self.assertEqual(contacts.with_user(self.user).search([*domain, ("id", "in", contacts.ids)]), contacts[0])

    def test_the_card_says_where_it_will_have_no_effect(self):
        def details(model, view_type, operation):
            outcome = self.propose("change_view", model=model, type=view_type, operations=[operation])
            return dict(outcome["preview"]["details"])

        filters = [["country_id", "=", "Belgium"], ["country_id", "=", "20"]]
        found = details("res.partner", "search", op("add_filter", label="F", filters=filters))
        self.assertEqual(found["No record has this name"], "Country: 20")
        menus = details("sale.order", "list", op("add_column", "write_uid"))["Not changed under these menus"]
        self.assertIn("Sales/Orders/Quotations (sale.", menus)
        self.assertNotIn("Sales/Orders/Orders", menus)

    def test_parts_go_by_their_labels_in_the_users_language(self):
        self.env["res.lang"]._activate_lang("fr_FR")
        [label] = self.view().xpath("//page[@name='internal_notes']/@string")
        self.env.ref("base.view_partner_form").update_field_translations("arch_db", {"fr_FR": {label: "Remarques"}})
        gate = self.env["ai.gate"].with_user(self.system).with_context(lang="fr_FR")
        self.system.lang = "fr_FR"
        self.assertIn("Remarques", gate.call_tool("inspect_view", {"model": "res.partner"})["result"]["outline"])
        operations = [op("add_field", "color", target="Remarques", position="inside")]
        self.confirm(gate.call_tool("change_view", {"model": "res.partner", "operations": operations}))
        self.assertTrue(self.view().xpath("//page[@name='internal_notes']//field[@name='color']"))

    def test_common_forms_take_a_field_beside_any_that_they_show(self):
        for model in ("res.partner", "sale.order", "crm.lead", "product.template"):
            names = {node.get("name") for node in self.view(model=model).xpath("//group//field[not(ancestor::field)]")}
            for name in sorted(names)[::4]:
                outcome = self.propose(
                    "change_view", model=model, operations=[op("add_field", "write_uid", target=name)]
                )
                self.assertTrue(
                    outcome["status"] == "pending" or "shows no single" in outcome["message"], (model, name, outcome)
                )


@tagged("post_install", "-at_install")
class TestCustomFields(CustomizeCase):
    def test_a_field_its_dependents_and_its_values(self):
        before = etree.tostring(self.view())
        field, view = self.apply("add_field", **TIER, show_after="Tags")
        self.assertTrue(
            self.view().xpath("//field[@name='category_id']/following-sibling::*[1][@name='x_loyalty_tier']")
        )
        contacts = (
            self.env["res.partner"]
            .with_user(self.user)
            .create([{"name": name, "x_loyalty_tier": "gold"} for name in "AB"])
        )
        contacts[0].active = False
        later = self.change(op("relabel", "x_loyalty_tier", label="Tier"))
        self.assert_denied(
            self.propose("undo_customization", id=field.id), "depended_on", f"#{view.id}", f"#{later.id}"
        )
        with self.assertRaisesRegex(UserError, f"#{later.id}"):
            view.action_undo()
        self.undo(view | later)
        outcome = self.propose("undo_customization", id=field.id)
        self.assertEqual(outcome["preview"]["details"][1], ["Deleted for good", "The values of 2 records"])
        dialog = field.env["ai.customization.undo"].browse(field.action_undo()["res_id"])
        self.env["res.partner"].create({"name": "C", "x_loyalty_tier": "bronze"})
        self.proposal(outcome).action_confirm()
        with self.assertRaisesRegex(UserError, "has changed"):
            dialog.action_confirm()
        self.assertEqual((self.proposal(outcome).state, dialog.lost), ("stale", 2))
        dialog.browse(field.action_undo()["res_id"]).action_confirm()
        self.assertEqual(
            (etree.tostring(self.view()), "x_loyalty_tier" in self.env["res.partner"]._fields), (before, False)
        )

    def test_bad_fields(self):
        for words, values in (
            ("already", {"label": "Website Link"}),
            ("needs `options`", {"options": []}),
            ("takes no `options`", {"type": "char"}),
            ("no model", {"type": "many2one", "relation": "contact", "options": []}),
            ("no stored many2one", {"type": "one2many", "relation": "sale.order", "inverse": "user_id", "options": []}),
            ("Unknown argument 'compute'", {"compute": "import os"}),
            ("Latin", {"label": "等级"}),
            ("is a report", {"model": "sale.report"}),
            ("needs a currency", {"model": "res.partner.category", "type": "monetary", "options": []}),
        ):
            with self.subTest(words):
                self.assert_denied(self.propose("add_field", **{**TIER, **values}), "invalid_arguments", words)

    def test_a_model_with_every_type_is_usable_by_its_groups_and_goes_whole(self):
        plain = ("char", "text", "html", "integer", "float", "boolean", "date", "datetime", "binary")
        fields = [
            *({"label": f"A {kind}", "type": kind} for kind in plain),
            {"label": "Currency", "name": "currency_id", "type": "many2one", "relation": "res.currency"},
            {"label": "Price", "type": "monetary"},
            {"label": "Size", "type": "selection", "options": ["小", "大"]},
            *({"label": label, "type": "many2many", "relation": "res.partner"} for label in ("Guests", "Hosts")),
            {"label": "Whole", "type": "many2one", "relation": "x_visit"},
            {"label": "Parts", "type": "one2many", "relation": "x_visit", "inverse": "Whole"},
        ]
        access = {"editors": ["sales_team.group_sale_manager"], "readers": ["base.group_user"]}
        made = self.apply("add_model", label="Visit", fields=fields, menu="Sales/Orders", chatter=True, **access)
        self.assertIn(made.menu_id.id, self.env["ir.ui.menu"].with_user(self.user).load_menus(False))
        with self.assertRaises(AccessError):
            self.env["x_visit"].with_user(self.user).create({"x_name": "No"})
        self.grant(self.writer, "sales_team.group_sale_manager")
        values = {
            "x_name": "First",
            "x_guests": self.user.partner_id.ids,
            "x_size": "option_2",
            "x_parts": [(0, 0, {"x_name": "Part"})],
        }
        visit = self.env["x_visit"].with_user(self.writer).create(values)
        visit.invalidate_recordset()
        self.assertEqual((visit.display_name, len(visit.x_guests), len(visit.x_hosts)), ("First", 1, 0))
        self.assertEqual(
            len(self.view(model="x_visit").xpath("//field[starts-with(@name, 'x_')][not(ancestor::field)]")), 17
        )
        link = self.apply("add_field", model="res.partner.category", label="Visit", type="many2one", relation="x_visit")
        self.assert_denied(self.propose("undo_customization", id=made.id), "depended_on", link.name)
        self.undo(link)
        self.assertEqual(self.propose("undo_customization", id=made.id)["preview"]["details"][1][1], "2 records")
        menu = made.menu_id
        self.undo(made)
        self.env.cr.execute("SELECT relname FROM pg_class WHERE relname ~ '^x_(visit|guests|hosts)'")
        self.assertEqual((self.env.cr.fetchall(), "x_visit" in self.env, bool(menu.exists())), ([], False, False))

    def test_bad_models(self):
        for words, values in (
            ("portal", {"readers": ["base.group_portal"]}),
            ("opens a screen", {"menu": "Settings/Users & Companies/Users"}),
            ("x_name (Name) already", {"fields": [{"label": "Name", "type": "integer"}]}),
        ):
            with self.subTest(words):
                self.assert_denied(self.propose("add_model", label="Visit", **values), "invalid_arguments", words)

    def test_a_field_called_active_hides_no_record(self):
        count = self.env["sale.order"].with_user(self.user).search_count([])
        made = self.apply("add_field", model="sale.order", label="Active", type="boolean")
        self.assertEqual(made.field_id.name, "x_is_active")
        self.assertEqual((self.env["sale.order"].with_user(self.user).search_count([]), count > 0), (count, True))
