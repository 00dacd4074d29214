"""What a preview shows, and what it keeps back."""

from unittest.mock import patch

from odoo.tests import tagged

from ...gate.writes.preview.builder import PreviewBuilder
from ...gate.writes.preview.viewer import Viewer
from ..support.trade_kit import TradeCase


@tagged("post_install", "-at_install")
class TestPreview(TradeCase):
    def test_old_and_new_by_their_labels(self):
        outcome = self.update(self.customer, city="Bruges", country_id="Belgium", type="delivery", is_company=True)
        record = outcome["preview"]["records"][0]
        self.assertEqual((record["id"], record["name"], record["asked"]), (self.customer.id, "Quill & Ink", True))
        changes = {change["label"]: (change["old"], change["new"]) for change in record["changes"]}
        self.assertEqual((changes["City"], changes["Country"]), (("Ghent", "Bruges"), ("", "Belgium")))
        self.assertEqual((changes["Is a Company"], changes["Address Type"][1][:8]), (("No", "Yes"), "Delivery"))
        self.assertEqual(self.customer.city, "Ghent")

    def test_totals_and_no_ids_for_what_does_not_exist(self):
        self.allow_quotations()
        outcome = self.quote()
        self.assertIn("40.00", self.shown(outcome, "sale.order")[0]["amount_total"][1])
        self.assertEqual(
            [line["product_uom_qty"][1] for line in self.shown(outcome, "sale.order.line")], ["1.00", "3.00"]
        )
        self.assertEqual(
            [each["id"] for each in outcome["preview"]["records"] if each["operation"] == "create"], [None] * 3
        )
        proposal = self.confirm(outcome)
        order = self.env["sale.order"].browse(proposal._outcome()["result"]["id"])
        made = [each["id"] for each in proposal.card["preview"]["records"] if each["operation"] == "create"]
        self.assertEqual(made, [order.id, *order.order_line.ids])

    def test_a_draft_invoice_is_not_named_by_its_id(self):
        self.allow("account.move", "account.move.line", "account.move:invoice_line_ids")
        outcome = self.create(
            "account.move", move_type="out_invoice", invoice_line_ids=[{"name": "Ink", "price_unit": 5}]
        )
        self.assertEqual(outcome["status"], "pending", outcome)
        self.assertNotIn("(*", str(outcome["preview"]))

    def test_a_recomputed_total_on_another_record(self):
        self.allow("sale.order.line")
        outcome = self.update(self.line, product_uom_qty=3)
        order = next(each for each in outcome["preview"]["records"] if each["model"] == "sale.order")
        total = next(change for change in order["changes"] if change["field"] == "amount_total")
        self.assertEqual((order["id"], order["asked"], total["computed"]), (self.order.id, False, True))
        self.assertEqual((total["old"][-5:], total["new"][-5:]), ("20.00", "30.00"))

    def test_who_will_be_mailed(self):
        self.allow("crm.lead")
        self.assertEqual(self.update(self.lead, name="Quiet")["preview"]["outgoing"], [])
        self.assertEqual(
            self.update(self.lead, user_id=self.user.id)["preview"]["outgoing"], [f"This will e-mail {self.user.name}."]
        )

    def test_records_that_the_viewer_may_not_read_are_only_counted(self):
        self.allow("crm.lead", "crm.lead:email_from")
        self.env["crm.lead"].create([{"name": f"Zq-secret {n}", "partner_id": self.customer.id} for n in range(3)])
        rule = {
            "name": "x",
            "model_id": self.env["ir.model"]._get_id("crm.lead"),
            "domain_force": "[('name', 'not like', 'Zq-')]",
        }
        self.env["ir.rule"].create(rule)
        outcome = self.update(self.lead, email_from="new@example.com")
        self.assertEqual(outcome["preview"]["hidden"], 3)
        self.assertNotIn("Zq-secret", str(self.confirm(outcome).sudo().read()))

    def test_denied_fields_and_models_are_not_shown(self):
        self.allow("crm.lead", "crm.lead:email_from", "sale.order.line")
        self.rule("res.partner:city", read="deny")
        outcome = self.update(self.customer, city="Bruges")
        self.assertEqual(self.shown(outcome, "res.partner"), [{"city": ("(hidden)", "Bruges")}])
        self.rule("sale.order", read="deny")
        outcome = self.update(self.line, product_uom_qty=3)
        self.assertEqual((self.shown(outcome, "sale.order"), outcome["preview"]["hidden"]), ([], 1))

    def test_a_value_that_odoo_does_not_keep_is_pointed_out(self):
        self.set_setting("write_mode", "auto")
        result = self.update(self.customer, website="example.com")["result"]
        self.assertIn("“http://example.com”, not “example.com”", result["notes"][0])
        self.assertIn("changes nothing", self.update(self.customer, city="Ghent")["result"]["notes"][0])

    def test_a_value_that_odoo_stores_nowhere_is_not_shown_as_set(self):
        outcome = self.update(self.customer, activity_summary="Ring")
        self.assertEqual(self.shown(outcome, "res.partner"), [{"activity_summary": ("", "")}])
        self.assertIn("not “Ring”", outcome["preview"]["notes"][0])
        self.assertFalse(self.confirm(outcome).can_undo)

    def test_a_link_that_the_field_would_not_show(self):
        self.allow("product.product")
        self.grant(self.writer, "sales_team.group_sale_manager", "product.group_product_manager")
        tax = self.env["account.tax"].create({"name": "Zq Bought", "type_tax_use": "purchase"})
        self.assert_denied(self.update(self.product, taxes_id=tax.ids), "invalid_arguments", "does not offer")

    def test_a_link_that_odoo_drops_or_adds(self):
        asked, other = self.env["res.partner.category"].create([{"name": "Zq Asked"}, {"name": "Zq Other"}])

        def swap(partners):
            if partners.category_id != other:
                partners.category_id = other

        self.on_write("res.partner", swap, "category_id")
        self.assertEqual(
            self.update(self.customer, category_id=asked.ids)["preview"]["notes"],
            ["Odoo does not show Zq Asked in Tags.", "Odoo sets Tags to “Zq Other”, not “Zq Asked”."],
        )

    def test_a_rounded_number_is_pointed_out(self):
        self.allow("crm.lead")
        self.assertIn("not “0.004”", self.update(self.lead, expected_revenue=0.004)["preview"]["notes"][0])

    def test_a_long_list_of_tags_shows_its_difference(self):
        tags = self.env["res.partner.category"].create([{"name": f"T{n}"} for n in range(12)])
        self.customer.category_id = tags
        (shown,) = self.shown(self.update(self.customer, category_id={"remove": ["T3"]}), "res.partner")
        self.assertEqual(shown["category_id"], ("T3, 11 unchanged", "11 unchanged"))

    def test_it_speaks_the_users_language(self):
        self.env["res.lang"]._activate_lang("es_ES")
        field = self.env["ir.model.fields"]._get("res.partner", "city")
        field.update_field_translations("field_description", {"es_ES": "Ciudad"})
        self.registry.clear_all_caches()
        outcome = self.update(self.customer, context={"lang": "es_ES"}, city="Brujas")
        self.assertEqual(outcome["preview"]["records"][0]["changes"][0]["label"], "Ciudad")


def records_of(outcome, model):
    return [record for record in outcome["preview"]["records"] if record["model"] == model]


def change_of(record, name):
    return next(change for change in record["changes"] if change["field"] == name)


def unfolded(outcome):
    return [record["model"] for record in outcome["preview"]["records"] if not record.get("folded")]


@tagged("post_install", "-at_install")
class TestPreviewOfFilledValues(TradeCase):
    """A contact's form fills in the country of the state that is chosen."""

    def setUp(self):
        super().setUp()
        self.values = {"city": "Dallas", "state_id": self.env.ref("base.state_us_44").id}

    def escape(self):
        self.on_write("res.partner", lambda partners: partners.env.cr.commit())
        self.allow("res.partner:city", "res.partner:state_id", "res.partner:country_id")

    def assert_filled(self, outcome):
        country = change_of(records_of(outcome, "res.partner")[0], "country_id")
        self.assertEqual((country["new"], country["asked"], country["filled"]), ("United States", False, True))

    def assert_withheld(self, preview):
        self.assertNotIn("United States", str(preview))
        self.assertEqual(preview["records"][0]["withheld"], 1)

    def test_it_is_marked_as_filled_in(self):
        self.assert_filled(self.update(self.customer, **self.values))
        self.assert_filled(self.create("res.partner", name="Zq Ranch", **self.values))

    def test_it_is_not_shown_where_the_field_is_hidden(self):
        self.rule("res.partner:country_id", read="deny")
        self.assert_withheld(self.create("res.partner", name="Zq Ranch", **self.values)["preview"])
        outcome = self.update(self.customer, **self.values)
        self.assert_withheld(outcome["preview"])
        self.assert_withheld(self.confirm(outcome).card["preview"])
        self.assertEqual(self.customer.country_id.code, "US")

    def test_the_same_holds_without_a_dry_run(self):
        self.escape()
        outcome = self.update(self.customer, **self.values)
        self.assertFalse(outcome["preview"]["previewed"])
        self.assert_filled(outcome)
        self.rule("res.partner:country_id", read="deny")
        self.assert_withheld(self.update(self.customer, **self.values)["preview"])

    def test_a_new_record_without_a_dry_run(self):
        self.patch(self.registry["res.partner"], "create", lambda partners, _values: partners.env.cr.commit())
        outcome = self.create("res.partner", name="Zq Ranch", **self.values)
        self.assertEqual(
            (outcome["preview"]["previewed"], outcome["preview"]["records"][0]["name"]), (False, "Zq Ranch")
        )
        self.assert_filled(outcome)
        self.rule("res.partner:country_id", read="deny")
        self.assert_withheld(self.create("res.partner", name="Zq Ranch", **self.values)["preview"])

    def test_a_supervisor_who_may_not_read_it_can_still_confirm(self):
        preview = self.update(self.customer, **self.values)["preview"]
        self.patch(self.registry["res.partner"]._fields["country_id"], "groups", "base.group_system")
        view = Viewer(self.env(user=self.user), self.env.company.id).view(preview)
        self.assert_withheld(view.preview)
        self.assertTrue(view.whole)

    def test_what_a_duplicate_copies_is_not_shown_where_it_is_hidden(self):
        self.rule("res.partner:city", read="deny")
        arguments = {"model": "res.partner", "copy_of": self.customer.id, "values": {"ref": "2"}}
        tried = self.call("create_record", **arguments)["preview"]
        self.patch(self.registry["res.partner"], "create", lambda partners, _values: partners.env.cr.commit())
        untried = self.call("create_record", **arguments)["preview"]
        self.assertEqual((tried["previewed"], untried["previewed"]), (True, False))
        for preview in (tried, untried):
            self.assertNotIn("Ghent", str(preview))
            self.assertIn("This is a copy of Quill & Ink.", preview["notes"])


@tagged("post_install", "-at_install")
class TestPreviewOfWork(TradeCase):
    def contacts(self, count, **values):
        rows = [{"name": f"Zq Shop {n}", "city": f"Town {n}", **values} for n in range(count)]
        return {"model": "res.partner", "values": rows}

    def test_a_translation_is_read_in_its_language(self):
        self.env["res.lang"]._activate_lang("fr_FR")
        self.allow("res.partner.category")
        tag = self.env["res.partner.category"].create({"name": "Baker"})
        tag.with_context(lang="fr_FR").name = "Boulanger"
        outcome = self.call("update_record", model=tag._name, ids=tag.ids, values={"name": "Pâtissier"}, lang="fr_FR")
        self.assertEqual(self.shown(outcome, tag._name), [{"name": ("Boulanger", "Pâtissier")}])
        self.assertEqual(outcome["preview"]["notes"], [])

    def test_counting_stock_is_an_update_that_names_the_product(self):
        self.grant(self.writer, "stock.group_stock_manager")
        self.allow("stock.quant")
        shelf = self.env.ref("stock.stock_location_stock")
        self.env["stock.quant"]._update_available_quantity(self.product, shelf, 18)
        quant = self.product.stock_quant_ids
        outcome = self.create("stock.quant", product_id=self.product.id, location_id=shelf.id, inventory_quantity=15)
        (record,) = records_of(outcome, "stock.quant")
        self.assertEqual((record["operation"], record["id"], record["name"]), ("update", quant.id, "Zq Nib"))
        counted = change_of(record, "inventory_quantity")
        self.assertEqual((counted["old"], counted["new"]), ("0.00", "15.00"))
        self.assertEqual(self.confirm(outcome).card["preview"]["records"][0]["id"], quant.id)

    def test_a_value_that_a_new_line_does_not_keep(self):
        self.allow_quotations()
        lines = [{"product_id": self.product.id, "product_uom_qty": quantity} for quantity in (7, 0.004, 9)]
        outcome = self.quote(order_line=lines)
        wanted = [change_of(line, "product_uom_qty").get("wanted") for line in records_of(outcome, "sale.order.line")]
        self.assertEqual(wanted, [None, "0.004", None])
        note = "On Zq Nib, Odoo sets Quantity to “0.00”, not “0.004”."
        self.assertEqual(outcome["preview"]["notes"], [note])
        self.assertIn(note, self.confirm(outcome)._outcome()["result"]["notes"])

    def test_asked_lines_are_told_from_those_that_odoo_adds(self):
        self.allow_quotations()
        values = {"order_line": [{"product_id": self.product.id, "product_uom_qty": 5}]}
        outcome = self.call("create_record", model="sale.order", copy_of=self.order.id, values=values)
        lines = records_of(outcome, "sale.order.line")
        quantities = {change_of(line, "product_uom_qty")["new"]: line["asked"] for line in lines}
        self.assertEqual(quantities, {"5.00": True, "2.00": False})
        self.assertEqual(unfolded(outcome), ["sale.order", "sale.order.line", "sale.order.line"])

    def test_a_line_that_odoo_drops(self):
        self.allow_quotations()
        self.on_write("sale.order", lambda order: order.order_line.sorted("id")[1].unlink(), "order_line")
        lines = [{"product_id": self.product.id, "product_uom_qty": quantity} for quantity in (5, 7)]
        outcome = self.update(self.order, order_line=lines)
        (line,) = records_of(outcome, "sale.order.line")
        self.assertEqual(change_of(line, "product_uom_qty")["new"], "7.00")
        self.assertEqual(outcome["preview"]["notes"], ["Odoo does not show all the new lines in Order Lines."])

    def test_a_batch_has_one_note_for_a_field_and_a_mark_on_each_row(self):
        outcome = self.call("create_record", **self.contacts(30, website="example.com"))
        rows = records_of(outcome, "res.partner")
        self.assertEqual([(row["name"], row["batch"]) for row in rows], [(f"Zq Shop {n}", True) for n in range(30)])
        self.assertEqual({change_of(row, "website")["wanted"] for row in rows}, {"example.com"})
        (note,) = outcome["preview"]["notes"]
        self.assertIn("on 30 records", note)
        applied = self.confirm(outcome).card["preview"]["records"]
        made = self.env["res.partner"].browse([row["id"] for row in applied])
        self.assertEqual(made.mapped("city"), [change_of(row, "city")["new"] for row in applied])

    def test_the_model_is_told_little_of_a_batch(self):
        text = self.told("create_record", **self.contacts(50, website="example.com"))
        self.assertIn('"rows":50', text)
        self.assertIn("not “example.com”", text)
        self.assertLess(len(text), 1000)

    def test_more_rows_take_no_more_queries(self):
        def queries(count):
            tags = self.env["res.partner.category"].create([{"name": f"Zq {count} {n}"} for n in range(count)])
            arguments, spent = self.contacts(count), []
            for row, tag in zip(arguments["values"], tags, strict=True):
                row["category_id"] = tag.ids

            def counted(name):
                original = getattr(PreviewBuilder, name)

                def method(*given):
                    before = self.env.cr.sql_log_count
                    result = original(*given)
                    spent.append(self.env.cr.sql_log_count - before)
                    return result

                return patch.object(PreviewBuilder, name, method)

            with counted("tried"), counted("finish"):
                self.proposal(self.call("create_record", **arguments))
            return sum(spent)

        few = queries(3)
        self.assertLessEqual(queries(40), few)

    def test_an_action_leads_with_what_it_makes(self):
        self.grant(self.writer, "stock.group_stock_user")
        self.allow_action("sale.order", "action_confirm")
        outcome = self.call("call_action", model="sale.order", method="action_confirm", ids=self.order.ids)
        self.assertEqual(unfolded(outcome), ["sale.order", "stock.picking"])
        self.assertEqual(records_of(outcome, "sale.order")[0]["about"], "Quill & Ink")
        self.assertTrue(records_of(outcome, "stock.picking")[0]["news"])
        self.assertTrue(records_of(outcome, "stock.move")[0]["folded"])

    def test_lines_that_only_follow_their_order_are_folded(self):
        self.line.product_id = self.env["product.product"].create({"name": "Zq Advice", "type": "service"})
        self.allow_action("sale.order", "action_confirm")
        outcome = self.call("call_action", model="sale.order", method="action_confirm", ids=self.order.ids)
        self.assertEqual((unfolded(outcome), len(records_of(outcome, "sale.order.line"))), (["sale.order"], 1))

    def test_rows_without_a_name_are_folded(self):
        self.allow_action("crm.lead", "action_set_won")
        outcome = self.call("call_action", model="crm.lead", method="action_set_won", ids=self.lead.ids)
        self.assertEqual(unfolded(outcome), ["crm.lead"])
        self.assertTrue(records_of(outcome, "crm.lead.scoring.frequency"))

    def test_a_second_model_and_a_total_are_not_folded(self):
        self.allow("crm.lead", "crm.lead:email_from", "sale.order.line")
        self.assertEqual(unfolded(self.update(self.lead, email_from="new@example.com")), ["crm.lead", "res.partner"])
        self.assertEqual(unfolded(self.update(self.line, product_uom_qty=3)), ["sale.order.line", "sale.order"])
