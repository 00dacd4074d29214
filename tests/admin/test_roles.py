"""Each role opens its job, and leaves finished documents closed."""

from odoo.tests import tagged

from ... import compat
from ..support.pilot_kit import PilotCase

CODES = ["contacts", "crm", "sales", "invoicing", "purchasing", "inventory", "projects"]
RETURN = "stock.return.picking"
#: What the roles name for another series of Odoo.
ABSENT = {
    17: {"crm.lead.action_restore", f"{RETURN}.action_create_returns", f"{RETURN}.action_create_returns_all"},
    18: {"crm.lead.action_restore", f"{RETURN}.create_returns", f"{RETURN}.action_create_returns_all"},
    19: {
        "sale.order.option",
        "sale.order.sale_order_option_ids",
        "sale.order.cancel.action_cancel",
        "stock.picking.move_ids_without_package",
        "stock.picking.move_line_ids_without_package",
        f"{RETURN}.create_returns",
        "stock.change.product.qty.change_product_qty",
        "product.template.action_update_quantity_on_hand",
        "product.product.action_update_quantity_on_hand",
    },
}


@tagged("post_install", "-at_install")
class TestRoles(PilotCase):
    def does(self, record, *updates):
        for values in updates:
            with self.subTest(values):
                self.confirm(self.update(record, self.user, **values))

    def makes(self, model, **values):
        return self.made(self.create(model, self.user, **values))

    def assert_finished(self, record, **values):
        """Its fields are closed, and its chatter is open."""
        self.assert_denied(self.update(record, self.user, **values), "policy", "match")
        self.confirm(self.note(record))
        self.confirm(self.call("schedule_activity", self.user, model=record._name, ids=record.ids, summary="Ring"))
        self.assertIn("They rang.", "".join(record.message_ids.mapped("body")))
        self.assertIn("Ring", record.activity_ids.mapped("summary"))

    def test_all_that_the_roles_name_exists(self):
        roles = self.roles(*CODES)
        self.assertEqual(roles.filtered("available").mapped("code"), CODES)
        absent = {f"{line.model_name}.{line.method}" for line in roles.action_ids if not line.available}
        for line in roles.rule_ids:
            if not line.available:
                absent.add(line.model_name)
                continue
            names = f"{line.field_names or ''} {line.only_field_names or ''}".replace(",", " ").split()
            absent |= {f"{line.model_name}.{name}" for name in names if name not in self.env[line.model_name]}
        self.assertEqual(absent, ABSENT[compat.SERIES])

    def test_each_window_action_opens_a_dialog_that_the_role_can_finish(self):
        openers = self.roles(*CODES).action_ids.filtered(lambda line: "." in line.method)
        self.assertTrue(openers)
        for line in openers:
            window = self.env.ref(line.method)
            buttons = line.role_id.action_ids.filtered("available").mapped("model_name")
            self.assertEqual((window.target, window.res_model in buttons), ("new", True), line.method)

    def test_no_rule_is_left_out_or_without_effect(self):
        pilot = self.pilot(*CODES)
        self.assertEqual(set(pilot.grant_ids.rule_id.mapped("warning")), {False})
        self.assertEqual(
            pilot.grant_ids.filtered(lambda each: each.problem and "method" not in each.role_values).ids, []
        )

    def test_a_role_says_which_capabilities_it_needs(self):
        needed = {role.code: role.capability_ids.mapped("code") for role in self.roles("sales", "crm", "projects")}
        self.assertEqual(
            needed, {"sales": ["write", "delete", "action"], "crm": ["write", "action"], "projects": ["write"]}
        )

    def test_contacts(self):
        self.pilot("contacts")
        firm = self.makes("res.partner", name="Firm", is_company=True, child_ids=[{"name": "Clerk"}])
        self.does(firm, {"street": "S", "country_id": "Belgium", "email": "a@example.com"}, {"name": "Renamed"})
        self.does(self.customer, {"parent_id": firm.id})
        self.assert_denied(self.update(self.user.partner_id, self.user, email="b@example.com"), "policy", "email")

    def test_crm(self):
        self.pilot("crm")
        lead = self.makes("crm.lead", name="Deal", partner_id=self.customer.id)
        self.does(lead, {"email_from": "a@example.com", "phone": "1"}, {"stage_id": "Qualified"})
        self.confirm(self.press(lead, "action_set_won"))
        reason = self.env["crm.lost.reason"].create({"name": "Too slow"})
        self.confirm(self.press(self.lead, "action_set_lost", lost_reason_id=reason.id))
        self.assertEqual((lead.stage_id.is_won, self.lead.lost_reason_id), (True, reason))
        self.does(self.lead, {"active": True})

    def test_sales(self):
        self.pilot("sales")
        order = self.made(self.quote(user=self.user))
        first, second = order.order_line
        self.does(order, {"order_line": [{"id": first.id, "price_unit": 3}]}, {"order_line": {"remove": second.ids}})
        self.assert_denied(self.call("delete_record", self.user, model="sale.order", ids=order.ids), "policy")
        for method in ("action_cancel", "action_draft", "action_confirm"):
            self.confirm(self.press(order, method))
        self.assertEqual((order.state, order.order_line), ("sale", first))
        self.assert_finished(order, note="No")
        self.assert_denied(self.update(first, self.user, price_unit=1), "policy", "match")
        self.assert_denied(self.call("delete_record", self.user, model=first._name, ids=first.ids), "policy", "match")

    def test_a_quotation_from_a_template(self):
        self.grant(self.user, "sale_management.group_sale_order_template")
        self.pilot("sales")
        line = [(0, 0, {"product_id": self.product.id})]
        template = self.env["sale.order.template"].create({"name": "Zq Set", "sale_order_template_line_ids": line})
        if "sale_order_template_option_ids" in template:
            template.sale_order_template_option_ids = line
        order = self.makes("sale.order", partner_id=self.customer.id, sale_order_template_id=template.id)
        self.does(self.order, {"sale_order_template_id": template.id})
        self.assertEqual((order | self.order).order_line.mapped("product_uom_qty"), [1, 1])

    def test_a_bill_for_a_vendor_with_terms_and_a_bank_account(self):
        self.pilot("invoicing")
        self.customer.write(
            {
                "bank_ids": [(0, 0, {"acc_number": "Zq 1"})],
                "property_supplier_payment_term_id": self.env.ref("account.account_payment_term_30days").id,
            }
        )
        lines = [{"name": "Ink", "price_unit": 5}]
        bill = self.makes("account.move", move_type="in_invoice", partner_id=self.customer.id, invoice_line_ids=lines)
        self.assertEqual(bill.invoice_payment_term_id.name, "30 Days")
        self.does(bill, {"partner_id": self.writer.partner_id.id}, {"partner_id": self.customer.id})

    def test_prices(self):
        self.grant(self.user, "sales_team.group_sale_manager", "product.group_product_manager")
        self.pilot("sales")
        self.does(self.product.product_tmpl_id, {"list_price": 11}, {"default_code": "N1"})
        self.does(self.product, {"lst_price": 12})
        pricelist = self.env["product.pricelist"].create({"name": "Trade"})
        self.does(pricelist, {"item_ids": [{"product_tmpl_id": self.product.product_tmpl_id.id, "fixed_price": 9}]})
        self.assertEqual((self.product.list_price, pricelist.item_ids.fixed_price), (12, 9))

    def test_invoicing(self):
        self.pilot("invoicing")
        lines = [{"product_id": self.product.id}, {"name": "Ink", "price_unit": 5}]
        invoice = self.makes(
            "account.move", move_type="out_invoice", partner_id=self.customer.id, invoice_line_ids=lines
        )
        self.does(
            invoice,
            {"invoice_line_ids": {"remove": invoice.invoice_line_ids[1].ids}},
            {"invoice_line_ids": [{"id": invoice.invoice_line_ids[0].id, "quantity": 3}]},
            {"invoice_payment_term_id": "30 Days", "ref": "PO"},
        )
        self.confirm(self.press(invoice, "action_post"))
        self.assertEqual((invoice.state, invoice.amount_total), ("posted", 30))
        self.assert_finished(invoice, ref="No")
        for method in ("button_draft", "button_cancel"):
            self.assert_denied(self.press(invoice, method), "action_not_allowed")
        self.assert_denied(self.create("account.move", self.user, move_type="entry"), "policy", "match")

    def test_a_purchase_up_to_its_posted_bill(self):
        self.grant(self.user, "purchase.group_purchase_user", "stock.group_stock_user")
        self.pilot("purchasing", "inventory", "invoicing")
        lines = [{"product_id": self.product.id, "product_qty": quantity, "price_unit": 4} for quantity in (5, 1)]
        order = self.makes("purchase.order", partner_id=self.customer.id, order_line=lines)
        self.does(order, {"order_line": {"remove": order.order_line[1].ids}}, {"date_planned": "2040-01-02 10:00"})
        self.confirm(self.press(order, "button_confirm"))
        self.assert_finished(order, partner_ref="No")
        self.confirm(self.press(order.picking_ids, "button_validate"))
        self.confirm(self.press(order, "action_create_invoice"))
        self.does(order.invoice_ids, {"invoice_date": "today"})
        self.confirm(self.press(order.invoice_ids, "action_post"))
        self.assertRecordValues(order.invoice_ids, [{"state": "posted", "amount_untaxed": 20}])

    def test_inventory(self):
        self.grant(self.user, "stock.group_stock_manager")
        self.pilot("inventory")
        place = {"product_id": self.product.id, "location_id": self.order.warehouse_id.lot_stock_id.id}
        quant = self.makes("stock.quant", **place, inventory_quantity=8)
        self.does(quant, {"inventory_quantity": 9})
        self.confirm(self.press(quant, "action_apply_inventory"))
        elsewhere = quant.location_id.copy({"name": "Elsewhere"})
        self.assert_denied(self.update(quant, self.user, location_id=elsewhere.id), "policy", "inventory_quantity")
        self.order.action_confirm()
        delivery, move = self.order.picking_ids, self.order.picking_ids.move_ids
        self.does(move, {"quantity": 1})
        self.does(delivery, {"move_ids": [{"id": move.id, "quantity": 2}]}, {"scheduled_date": "2040-01-02 10:00"})
        self.confirm(self.press(delivery, "button_validate"))
        self.assertEqual((delivery.state, self.product.qty_available), ("done", 7))
        self.assert_finished(delivery, note="No")
        for record in (move, move.move_line_ids):
            self.assert_denied(self.update(record, self.user, quantity=1), "policy", "match")

    def test_an_internal_transfer(self):
        self.grant(self.user, "stock.group_stock_user")
        self.pilot("inventory")
        warehouse = self.order.warehouse_id
        shelf = self.env["stock.location"].create({"name": "Top Shelf", "location_id": warehouse.lot_stock_id.id})
        route = {"location_id": warehouse.lot_stock_id.id, "location_dest_id": shelf.id}
        move = {"product_id": self.product.id, "product_uom_qty": 2, **route}
        if "name" in self.env["stock.move"]:
            move["name"] = "Nibs"
        warehouse.int_type_id.active = True
        transfer = self.makes("stock.picking", picking_type_id=warehouse.int_type_id.id, move_ids=[move], **route)
        for method in ("action_confirm", "action_cancel"):
            self.confirm(self.press(transfer, method))
        self.assertEqual(transfer.state, "cancel")

    def test_projects(self):
        self.pilot("projects")
        stages = [(0, 0, {"name": name}) for name in ("Zq Planned", "Zq Begun")]
        project = self.env["project.project"].create({"name": "Harbour", "type_ids": stages})
        task = self.makes("project.task", name="Dredge", project_id=project.id, child_ids=[{"name": "Survey"}])
        self.does(task, {"user_ids": self.writer.ids}, {"stage_id": "Zq Begun"}, {"state": "1_done"})
        self.assertRecordValues(task, [{"state": "1_done", "user_ids": self.writer.ids}])
        self.assertEqual(task.child_ids.mapped("name"), ["Survey"])
        self.assert_denied(self.update(project, self.user, name="No"), "policy")

    def test_a_condition_binds_notes_unless_its_rule_says_otherwise(self):
        rule = self.rule("sale.order", write="allow", condition="[('state', '=', 'sale')]")
        self.assert_denied(self.note(self.order, self.writer), "policy", "match")
        rule.notes_anywhere = True
        self.proposal(self.note(self.order, self.writer))
        self.rule("sale.order", write="deny")
        self.assert_denied(self.note(self.order, self.writer), "policy", "denies")

    def test_a_rule_can_allow_changing_only_some_fields(self):
        self.contact_rule.only_field_names = "city, zip"
        self.proposal(self.update(self.customer, city="Bruges", zip="8000"))
        self.proposal(self.create("res.partner", name="New", phone="1"))
        self.assert_denied(self.update(self.customer, city="Bruges", phone="1"), "policy", "city, zip")
        self.rule("res.partner", write="allow")
        self.proposal(self.update(self.customer, phone="1"))
