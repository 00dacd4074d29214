"""A create or update gives what the same user would get at the form."""

import random

from odoo.exceptions import UserError
from odoo.tests import Form, TransactionCase, tagged
from odoo.tools import mute_logger

from ..support.form_comparison import DIFFERENT, SAME, FormComparison
from ..support.trade_kit import TradeCase


@tagged("post_install", "-at_install")
class TestAgainstOdoosForm(TransactionCase):
    """`scripts/bench forms` compares every field."""

    @mute_logger("odoo.sql_db", "odoo.tests.form.onchange")
    def test_a_sample_of_the_fields_with_an_onchange_and_of_the_rest(self):
        comparison, chosen = FormComparison(self.env), random.Random(5)
        cases = comparison.cases()
        with_onchange = [case for case in cases if case[0]._onchange_methods.get(case[1].name)]
        reports = [comparison.compare(*case) for case in chosen.sample(with_onchange, 40) + chosen.sample(cases, 20)]
        self.assertEqual([report for report in reports if report["verdict"] == DIFFERENT], [])
        self.assertGreater(sum(report["verdict"] == SAME for report in reports), 15)


@tagged("post_install", "-at_install")
class TestOnchanges(TradeCase):
    def on_change(self, model, field, method):
        """As another addon's `@api.onchange` would."""
        methods = self.env[model]._onchange_methods
        self.patch(self.registry[model], "_onchange_methods", {**methods, field: [*methods.get(field, ()), method]})

    def product_groups(self):
        names = ("purchase.group_purchase_manager", "sales_team.group_sale_manager", "product.group_product_manager")
        return [name for name in names if self.env.ref(name, raise_if_not_found=False)]

    def vendor(self):
        self.grant(self.writer, "purchase.group_purchase_user", "base.group_multi_currency")
        self.allow("purchase.order", "purchase.order.line", "purchase.order:order_line")
        self.env.ref("base.EUR").active = True
        self.customer.write(
            {
                "property_purchase_currency_id": self.env.ref("base.EUR").id,
                "property_supplier_payment_term_id": self.env.ref("account.account_payment_term_30days").id,
                "property_account_position_id": self.env["account.fiscal.position"].create({"name": "Abroad"}).id,
            }
        )
        return self.customer

    def test_a_vendors_terms_are_filled_in_and_shown(self):
        outcome = self.create("purchase.order", partner_id=self.vendor().id)
        self.assertEqual(self.shown(outcome, "purchase.order")[0]["payment_term_id"], ("", "30 Days"))
        order = self.made(outcome)
        terms = (order.currency_id.name, order.payment_term_id.name, order.fiscal_position_id.name)
        self.assertEqual(terms, ("EUR", "30 Days", "Abroad"))

    def test_what_was_asked_for_wins(self):
        order = self.made(self.create("purchase.order", partner_id=self.vendor().id, currency_id="USD"))
        self.assertEqual((order.currency_id.name, order.payment_term_id.name), ("USD", "30 Days"))

    def test_a_computed_field_with_a_default_follows_what_was_asked_for(self):
        self.grant(self.writer, *self.product_groups())
        self.allow("product.template", "product.product", "product.template:product_variant_ids")
        kind = "detailed_type" if "detailed_type" in self.product._fields else "type"
        for value, method in (("service", "purchase"), ("consu", "receive")):
            product = self.made(self.create("product.template", name="Zq Repair", **{kind: value}))
            self.assertEqual(product.purchase_method, method)

    def test_giving_one_field_does_not_skip_those_that_are_computed_with_it(self):
        self.allow("crm.lead", "crm.lead:partner_id")
        self.customer.street = "Inkwell Lane 1"
        created = self.made(self.create("crm.lead", name="Pens", partner_id=self.customer.id, city="Ypres"))
        other = self.env["crm.lead"].create({"name": "Ink", "user_id": self.writer.id})
        self.confirm(self.update(other, partner_id=self.customer.id, city="Ypres"))
        for lead in (created, other):
            self.assertEqual((lead.street, lead.city), ("Inkwell Lane 1", "Ypres"))

    def test_a_coach_follows_the_manager_only_if_they_were_the_same_person(self):
        self.grant(self.writer, "hr.group_hr_user")
        self.allow("hr.employee")
        old, new, mentor = self.env["hr.employee"].create([{"name": name} for name in ("Old", "New", "Mentor")])
        staff = old.create([{"name": "Zq", "parent_id": old.id, "coach_id": coach.id} for coach in (old, mentor)])
        self.confirm(self.update(staff, parent_id=new.id))
        # Odoo 19's form does not have the field, so nothing follows there.
        in_form = 'name="coach_id"' in staff.with_user(self.writer).get_view()["arch"]
        self.assertEqual([each.coach_id for each in staff], [new if in_form else old, mentor])

    def test_a_task_that_is_made_recurring_recurs(self):
        self.grant(self.writer, "project.group_project_manager", "project.group_project_recurring_tasks")
        self.allow("project.task", "project.task.recurrence", "project.task:recurring_task")
        project = self.env["project.project"].create({"name": "Zq"})
        old = self.env["project.task"].create({"name": "Old", "project_id": project.id})
        self.confirm(self.update(old, recurring_task=True))
        new = self.made(self.create("project.task", name="New", project_id=project.id, recurring_task=True))
        for task in (old, new):
            self.assertEqual((task.recurrence_id.repeat_interval, task.recurrence_id.repeat_unit), (1, "week"))

    def test_an_onchange_can_fill_in_an_inherited_field(self):
        self.grant(self.writer, *self.product_groups())
        self.allow("product.template", "product.product", "product.product:description")
        self.on_change("product.product", "default_code", lambda product: product.update({"description": "Coded"}))
        self.confirm(self.update(self.product, default_code="ZQ-9"))
        self.assertIn("Coded", self.product.description)

    def test_a_templates_line_keeps_a_quantity_of_zero(self):
        self.grant(self.writer, "sale_management.group_sale_order_template")
        self.allow_quotations()
        lines = [(0, 0, {"product_id": self.product.id, "product_uom_qty": 0})]
        template = self.env["sale.order.template"].create({"name": "Zq", "sale_order_template_line_ids": lines})
        order = self.made(self.create("sale.order", partner_id=self.customer.id, sale_order_template_id=template.id))
        self.assertEqual(order.order_line.mapped("product_uom_qty"), [0])

    def test_a_duplicate_of_a_locked_order_gets_its_new_vendors_terms(self):
        vendor, first = self.vendor(), self.env["res.partner"].create({"name": "Zq First"})
        original = self.env["purchase.order"].create({"partner_id": first.id})
        original.button_confirm()
        (getattr(original, "button_done", None) or original.button_lock)()
        outcome = self.call(
            "create_record", model="purchase.order", copy_of=original.id, values={"partner_id": vendor.id}
        )
        self.assertEqual(self.made(outcome).payment_term_id.name, "30 Days")

    def test_a_customer_invoice_takes_what_is_sold(self):
        self.grant(self.writer, "account.group_account_invoice")
        self.allow("account.move", "account.move.line", "account.move:invoice_line_ids")
        self.product.purchase_ok = False
        values = {"partner_id": self.customer.id, "invoice_line_ids": [{"product_id": self.product.id}]}
        invoice = self.made(self.create("account.move", move_type="out_invoice", **values))
        self.assertEqual(invoice.invoice_line_ids.product_id, self.product)

    def test_lines_come_out_as_in_the_form(self):
        vendor = self.vendor()
        self.product.seller_ids = [(0, 0, {"partner_id": vendor.id, "min_qty": 5, "price": 3})]
        order = self.made(self.create("purchase.order", partner_id=vendor.id, order_line=[{"product_id": "Zq Nib"}]))
        form = Form(self.env["purchase.order"].with_user(self.writer))
        form.partner_id = vendor
        with form.order_line.new() as line:
            line.product_id = self.product
        names = ["name", "product_qty", "price_unit", "price_subtotal"]
        ours, theirs = ([line[name] for name in names] for line in (order.order_line, form.save().order_line))
        self.assertEqual((ours, ours[1]), (theirs, 5))

    def test_a_quotation_template_brings_its_lines_which_need_their_rules(self):
        self.grant(self.writer, "sale_management.group_sale_order_template")
        lines = [(0, 0, {"product_id": self.product.id, "product_uom_qty": 7})]
        self.env["sale.order.template"].create({"name": "Zq Starter", "sale_order_template_line_ids": lines})
        values = {"partner_id": self.customer.id, "sale_order_template_id": "Zq Starter"}
        self.allow("sale.order")
        self.assert_denied(self.create("sale.order", **values), "cross_model", "sale.order.order_line")
        self.allow_quotations()
        order = self.made(self.create("sale.order", **values, order_line=[{"product_id": self.product.id}]))
        self.assertEqual((order.order_line.mapped("product_uom_qty"), order.amount_untaxed), ([7, 1], 80))

    def test_what_is_filled_in_is_judged_as_if_it_had_been_asked_for(self):
        self.rule("purchase.order:payment_term_id", write="deny")
        self.assert_denied(self.create("purchase.order", partner_id=self.vendor().id), "policy", "payment_term_id")
        self.assertFalse(self.violations().filtered("strike"), "The caller did not ask for it.")

    def test_each_record_gets_its_own_onchange(self):
        self.on_change("res.partner", "city", lambda partner: partner.update({"ref": f"{partner.name}/{partner.city}"}))
        other = self.env["res.partner"].create({"name": "Other"})
        self.confirm(self.update(self.customer | other, city="Ypres"))
        self.assertEqual((self.customer | other).mapped("ref"), ["Quill & Ink/Ypres", "Other/Ypres"])

    def test_the_onchange_of_a_computed_field_runs_only_if_that_changes(self):
        def fail(_partner):
            raise UserError("Not now.")

        self.on_change("res.partner", "company_type", fail)
        self.confirm(self.update(self.customer, is_company=self.customer.is_company, city="Ypres"))
        self.assert_denied(self.update(self.customer, is_company=not self.customer.is_company), "odoo_error", "Not now")

    def test_lines_that_the_form_removes_are_refused_without_a_strike(self):
        self.grant(self.writer, "sale_management.group_sale_order_template")
        self.allow_quotations()
        order = self.made(self.quote(order_line=[{"product_id": self.product.id}]))
        lines = [(0, 0, {"product_id": self.product.id, "product_uom_qty": 7})]
        template = self.env["sale.order.template"].create({"name": "Zq", "sale_order_template_line_ids": lines})
        self.env.ref("ai_gate.capability_delete").enabled = True
        self.rule("sale.order.line", delete="deny")
        self.assert_denied(self.update(order, sale_order_template_id=template.id), "policy", "sale.order.line")
        self.assertFalse(self.violations().filtered("strike"), "The caller did not ask for it.")

    def test_what_could_not_be_tried_is_out_of_date_if_the_form_would_now_fill_in_something_else(self):
        write = self.registry["res.partner"].write

        def committing(partners, values):
            if values.get("city") == "Ypres":
                partners.env.cr.commit()
            return write(partners, values)

        self.patch(self.registry["res.partner"], "write", committing)
        self.on_change("res.partner", "city", lambda partner: partner.update({"ref": partner.zip}))
        self.customer.zip = "9000"
        outcome = self.update(self.customer, city="Ypres")
        self.assertFalse(outcome["preview"]["previewed"])
        self.customer.zip = "8900"
        proposal = self.env["ai.pending.write"].with_user(self.writer).browse(outcome["write_id"])
        proposal.action_confirm()
        self.assertEqual((proposal.state, self.customer.city, self.customer.ref), ("stale", "Ghent", False))

    def test_an_onchange_does_not_copy_out_what_is_hidden(self):
        self.on_change("res.partner", "city", lambda partner: partner.update({"ref": f"See {partner.email}"}))
        self.rule("res.partner:email", read="deny")
        outcome = self.update(self.customer, city="Ypres")
        self.assert_denied(outcome, "policy", "would give away")
        self.assertNotIn("quill@example.com", str(outcome))

    def test_an_onchange_that_writes_leaves_nothing(self):
        self.on_change("res.partner", "city", lambda partner: self.lead.with_env(partner.env).update({"name": "Gone"}))
        self.confirm(self.update(self.customer, city="Ypres"))
        self.assertEqual(self.lead.name, "Nibs")

    def test_a_warning_is_told_and_a_value_that_the_form_rejects_is_an_error(self):
        def warn(partner):
            partner.city = partner.city != "Atlantis" and partner.city
            return {"warning": {"message": "Mind the\nwater."}}

        self.on_change("res.partner", "city", warn)
        self.assertIn("Odoo warns: Mind the water.", self.update(self.customer, city="Venice")["preview"]["notes"])
        self.assert_denied(self.update(self.customer, city="Atlantis"), "odoo_error", "Mind the water.")


@tagged("post_install", "-at_install")
class TestLinksAndCompanies(TradeCase):
    def test_a_write_links_only_by_a_whole_name_or_code(self):
        self.allow("crm.lead", "crm.lead:partner_id")
        self.allow_quotations()
        joanna = self.env["res.partner"].create({"name": "Joanna Quillfeather"})
        outcome = self.create("crm.lead", name="Pens", partner_id="Anna Quill")
        self.assert_denied(outcome, "invalid_arguments", "exactly", f"[{joanna.id}, 'Joanna Quillfeather']")
        lead = self.made(self.create("crm.lead", name="Pens", partner_id="joanna quillfeather"))
        self.assertEqual(lead.partner_id, joanna)
        self.product.default_code = "ZQ-17"
        self.assertEqual(
            self.made(self.quote(order_line=[{"product_id": "zq-17"}])).order_line.product_id, self.product
        )
        self.assert_denied(self.quote(order_line=[{"product_id": "ZQ-1"}]), "invalid_arguments", "exactly")

    def test_a_link_must_fit_its_domain_which_also_tells_namesakes_apart(self):
        self.grant(self.writer, "project.group_project_manager")
        self.allow("project.task")
        projects = self.env["project.project"].create([{"name": "Zq One"}, {"name": "Zq Two"}])
        stages = self.env["project.task.type"]
        done = stages.create([{"name": "Zq Done", "project_ids": project.ids, "sequence": 9} for project in projects])
        stages.create(
            [{"name": "Zq Boring", "project_ids": projects[1].ids}, {"name": "Zq New", "project_ids": projects.ids}]
        )
        tasks = self.env["project.task"].create([{"name": "T", "project_id": project.id} for project in projects])
        self.assert_denied(
            self.update(tasks[0], stage_id="Zq Boring"), "invalid_arguments", "does not offer", "Zq Done"
        )
        with_lines = self.update(tasks, stage_id="Zq Done", child_ids=[{"name": "Part"}])
        self.assert_denied(with_lines, "invalid_arguments", "a call of its own")
        self.confirm(self.update(tasks, stage_id="Zq Done"))
        self.assertEqual([task.stage_id for task in tasks], list(done))
        new = self.made(self.create("project.task", name="U", stage_id="Zq Done", project_id="Zq Two"))
        self.assertEqual(new.stage_id, done[1])

    def test_a_link_that_is_there_can_be_written_back(self):
        person = self.env["res.partner"].create({"name": "Person"})
        self.customer.parent_id = person
        self.confirm(self.update(self.customer, parent_id=[person.id, "Person"], city="Ypres"))

    def test_a_cost_is_set_in_the_company_of_its_product(self):
        first, second = self.writer.company_id, self.env["res.company"].create({"name": "Second"})
        self.writer.company_ids |= second
        self.grant(
            self.writer, "sales_team.group_sale_manager", "stock.group_stock_manager", "product.group_product_manager"
        )
        self.allow("product.product", "product.template", "product.template:standard_price")
        # On Odoo 19 a variant's new cost is also recorded in a second model.
        self.allow("product.product:standard_price")
        theirs = self.env["product.product"].create({"name": "Theirs", "type": "service", "company_id": second.id})

        def costs(product):
            return [product.with_company(company).standard_price for company in (first, second)]

        self.confirm(self.update(theirs, standard_price=4))
        proposal = self.confirm(self.update(theirs.product_tmpl_id, standard_price={"add": 1}))
        self.assertEqual(costs(theirs), [0, 5])
        if "product.value" in self.env:
            self.assertRaisesRegex(UserError, "Product Value", proposal.action_undo)
            self.assertEqual(costs(theirs), [0, 5])
        else:
            proposal.action_undo()
            self.assertEqual(costs(theirs), [0, 4])
        shared = self.env["product.product"].create({"name": "Shared", "type": "service"})
        outcome = self.update(shared, standard_price=2)
        self.assertIn(f"This sets that of {first.name}.", " ".join(outcome["preview"]["notes"]))
        self.assert_denied(self.update(shared | theirs, standard_price=2), "invalid_arguments", "several companies")

    def test_a_link_with_a_value_for_each_company_has_to_fit_the_records_own(self):
        first, second = self.writer.company_id, self.env["res.company"].create({"name": "Second"})
        self.writer.company_ids |= second
        self.grant(self.writer, "stock.group_stock_user")
        places = [{"name": "Zq Dock", "usage": "customer", "company_id": each.id} for each in (first, second)]
        ours, theirs = self.env["stock.location"].create(places)
        contact = self.env["res.partner"].create({"name": "Theirs", "company_id": second.id})
        self.assert_denied(self.update(contact, property_stock_customer=ours.id), "invalid_arguments", "not offer")
        self.confirm(self.update(contact, property_stock_customer="Zq Dock"))
        held = [contact.with_company(each).property_stock_customer for each in (first, second)]
        self.assertEqual(held, [self.env.ref("stock.stock_location_customers"), theirs])

    def test_stock_is_counted_and_never_just_set(self):
        self.grant(self.writer, "stock.group_stock_manager")
        self.allow("stock.quant")
        self.allow_action("stock.quant", "action_apply_inventory")
        stock, quants = self.env.ref("stock.stock_location_stock"), self.env["stock.quant"]
        quants._update_available_quantity(self.product, stock, 18)
        place = {"product_id": self.product.id, "location_id": stock.id}
        for name in ("quantity", "inventory_quantity_auto_apply"):
            self.assert_denied(self.create("stock.quant", **place, **{name: 50}), "protected", "action_apply_inventory")
        quant = self.made(self.create("stock.quant", **place, inventory_quantity=15))
        self.confirm(self.call("call_action", model="stock.quant", method="action_apply_inventory", ids=quant.ids))
        self.assertEqual(self.product.qty_available, 15)
