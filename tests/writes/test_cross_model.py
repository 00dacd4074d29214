"""A write may change a second model only through a field that a rule names."""

from odoo.tests import tagged

from ..support.trade_kit import TradeCase


@tagged("post_install", "-at_install")
class TestCrossModel(TradeCase):
    def missing(self):
        return [
            (each["model"], each["name"], each["reaches"]) for each in self.env["ai.log"].search([], limit=1).missing
        ]

    def test_a_leads_email_changes_its_contact(self):
        self.allow("crm.lead")
        self.assert_denied(
            self.update(self.lead, name="N", email_from="new@example.com"), "cross_model", "email_from", "res.partner"
        )
        self.assertEqual(self.missing(), [("crm.lead", "email_from", ["res.partner"])])
        self.assertEqual((self.customer.email, self.violations().ids), ("quill@example.com", []))
        self.allow("crm.lead:email_from")
        outcome = self.update(self.lead, name="N", email_from="new@example.com")
        self.assertEqual(self.shown(outcome, "res.partner"), [{"email": ("quill@example.com", "new@example.com")}])
        self.confirm(outcome)
        self.assertEqual(self.customer.email, "new@example.com")

    def test_what_the_write_does_decides_and_not_the_fields_definition(self):
        self.allow("crm.lead")
        self.confirm(self.update(self.env["crm.lead"].create({"name": "No contact"}), email_from="new@example.com"))

    def test_all_fields_at_fault_are_named_and_an_open_one_hides_none(self):
        self.allow("crm.lead")
        values = {"email_from": "new@example.com", "phone": "123", "name": "N"}
        self.update(self.lead, **values)
        self.assertEqual([name for _model, name, _reaches in self.missing()], ["email_from", "phone"])
        self.allow("crm.lead:email_from")
        self.assert_denied(self.update(self.lead, **values), "cross_model")
        self.assertEqual(self.missing(), [("crm.lead", "phone", ["res.partner"])])

    def test_a_create_that_changes_an_existing_record(self):
        self.allow("crm.lead")
        values = {"name": "N", "partner_id": self.customer.id, "email_from": "new@example.com"}
        self.assert_denied(self.create("crm.lead", **values), "cross_model", "email_from", "res.partner")
        self.allow("crm.lead:email_from")
        self.confirm(self.create("crm.lead", **values))

    def test_the_quantity_of_a_confirmed_order(self):
        self.allow("sale.order.line")
        self.proposal(self.update(self.line, product_uom_qty=5))
        self.order.action_confirm()
        self.assert_denied(self.update(self.line, product_uom_qty=5), "cross_model", "product_uom_qty", "stock.move")

    def test_the_field_at_fault_in_a_nested_line(self):
        self.allow_quotations()
        self.order.action_confirm()
        change = {"id": self.line.id, "product_uom_qty": 5, "name": "Finer"}
        for lines in ([change], [change, {"display_type": "line_note", "name": "Note"}]):
            self.assert_denied(self.update(self.order, origin="PO1", order_line=lines), "cross_model", "stock.move")
            self.assertEqual([each[:2] for each in self.missing()], [("sale.order.line", "product_uom_qty")])
        self.allow("sale.order.line:product_uom_qty")
        self.confirm(self.update(self.order, origin="PO1", order_line=[change]))
        self.assertEqual(sum(self.line.move_ids.mapped("product_uom_qty")), 5)

    def test_lines_need_their_field_and_their_model_and_are_told_both(self):
        self.allow("sale.order")
        self.assert_denied(
            self.quote(), "cross_model", "sale.order.order_line", "perm_create = allow on sale.order.line"
        )
        self.allow("sale.order.line")
        self.assert_denied(self.quote(), "cross_model", "order_line")
        self.allow("sale.order:order_line")
        self.assertEqual(self.made(self.quote()).amount_total, 40)
        self.rule("sale.order.line:product_uom_qty", write="deny")
        self.assert_denied(self.quote(), "policy", "product_uom_qty")

    def test_what_is_no_second_model(self):
        self.grant(self.writer, "sales_team.group_sale_manager", "product.group_product_manager")
        self.capability("delete").enabled = True
        self.allow("product.product", "product.template", "sale.order.line")
        self.rule("sale.order", delete="allow")
        child = self.env["res.partner"].create({"name": "Child", "parent_id": self.customer.id})
        for outcome, shown in (
            (self.update(self.product, name="Parent's"), "product.template"),
            (self.create("product.template", name="With variant"), "product.product"),
            (self.update(self.line, price_unit=7), "sale.order"),
            (self.call("delete_record", model="sale.order", id=self.order.id), "sale.order.line"),
        ):
            self.assertTrue(self.shown(outcome, shown), outcome)
        self.confirm(self.update(self.customer, street="Markt 1"))
        self.assertEqual(child.street, "Markt 1")

    def test_sudo_raw_sql_and_deferred_writes_are_seen(self):
        tag = self.env["crm.tag"].create({"name": "Zq"})
        cr, effect = self.env.cr, []
        self.on_write("res.partner", lambda _partners: effect[0]())
        for name, action in {
            "sudo": lambda: tag.sudo().write({"color": 99}),
            "create": lambda: tag.sudo().create({"name": "Another"}),
            "unlink": lambda: tag.sudo().unlink(),
            "translation": lambda: tag.sudo().update_field_translations("name", {"en_US": "Zq Other"}),
            "precommit": lambda: cr.precommit.add(lambda: tag.sudo().write({"color": 99})),
            "update": lambda: cr.execute("UPDATE crm_tag SET color = 99 WHERE id = %s", tag.ids),
            "insert": lambda: cr.execute("""INSERT INTO crm_tag (name) VALUES ('{"en_US": "Raw"}')"""),
            "delete": lambda: cr.execute("DELETE FROM crm_tag WHERE id = %s", tag.ids),
            "cte": lambda: cr.execute("WITH x AS (UPDATE crm_tag SET color = 99 RETURNING id) SELECT 1 FROM x"),
        }.items():
            effect[:] = [action]
            with self.subTest(name):
                self.assert_denied(
                    self.update(self.customer, city="Bruges", zip="8000"), "cross_model", "res.partner.city", "crm.tag"
                )
                self.assertEqual(self.missing(), [("res.partner", "city", ["crm.tag"])])

    def test_a_deny_holds_against_side_effects(self):
        self.allow("crm.lead", "crm.lead:email_from")
        for target in ("res.partner", "res.partner:email"):
            deny = self.rule(target, write="deny")
            self.assert_denied(self.update(self.lead, email_from="new@example.com"), "policy", "side effect")
            deny.unlink()
        self.allow("sale.order.line")
        self.rule("sale.order", write="deny")
        self.confirm(self.update(self.line, price_unit=7))
        self.assertEqual(self.order.amount_total, 14)

    def test_a_deny_holds_against_a_cascade(self):
        self.grant(self.writer, "sales_team.group_sale_manager")
        self.capability("delete").enabled = True
        self.rule("sale.order", delete="allow")
        self.rule("sale.order.line", delete="deny")
        self.assert_denied(
            self.call("delete_record", model="sale.order", id=self.order.id), "policy", "sale.order.line"
        )

    def test_a_deletes_own_effects_need_the_other_model_open(self):
        self.capability("delete").enabled = True
        self.rule("res.partner", delete="allow")
        lone, original = self.env["res.partner"].create({"name": "Lone"}), self.registry["res.partner"].unlink
        self.patch(
            self.registry["res.partner"], "unlink", lambda r: self.lead.sudo().write({"name": "X"}) and original(r)
        )
        self.assert_denied(self.call("delete_record", model="res.partner", id=lone.id), "cross_model", "crm.lead")
        self.allow("crm.lead")
        self.confirm(self.call("delete_record", model="res.partner", id=lone.id))

    def test_security_data_is_never_reached(self):
        self.allow("res.partner:city")
        settings, effect = self.env.ref("base.group_system"), []
        self.on_write("res.partner", lambda _partners: effect[0]())
        for action in (
            lambda: self.grant(self.writer, "base.group_system"),
            lambda: self.env["ir.config_parameter"].set_param("ai_gate.write_mode", "auto"),
            lambda: self.contact_rule.write({"perm_delete": "allow"}),
            lambda: self.env.cr.execute(
                "INSERT INTO res_groups_users_rel VALUES (%s, %s)", [settings.id, self.writer.id]
            ),
        ):
            effect[:] = [action]
            self.assert_denied(self.update(self.customer, city="Bruges"), "protected", "security data")
        self.assertFalse(self.writer.has_group("base.group_system"))

    def test_a_rule_removed_before_confirming(self):
        field_rule = self.allow("crm.lead", "crm.lead:email_from")[1]
        proposal = self.proposal(self.update(self.lead, email_from="new@example.com"))
        field_rule.unlink()
        proposal.action_confirm()
        self.assertEqual(
            (proposal.state, proposal.code, self.customer.email), ("failed", "cross_model", "quill@example.com")
        )

    def test_a_harmless_line_excuses_no_field_beside_it(self):
        self.grant(self.writer, "project.group_project_manager")
        self.allow("project.project", "project.task", "project.project:task_ids")
        project = self.env["project.project"].create(
            {"name": "P", "task_ids": [(0, 0, {"name": name}) for name in "AB"]}
        )
        outcome = self.update(project, active=False, task_ids=[{"id": project.task_ids[0].id, "color": 2}])
        self.assert_denied(outcome, "cross_model", "project.project.active")

    def test_an_open_link_excuses_no_field_that_writes_through_it(self):
        self.allow("crm.lead", "crm.lead:partner_id")
        outcome = self.create("crm.lead", name="N", partner_id=self.customer.id, email_from="new@example.com")
        self.assert_denied(outcome, "cross_model", "email_from")

    def test_a_field_deny_holds_under_the_fields_other_names(self):
        self.grant(self.writer, "hr.group_hr_manager", "sales_team.group_sale_manager", "product.group_product_manager")
        self.allow("res.partner.category", "product.template", "hr.employee", "hr.employee:work_email")
        tag = self.env["res.partner.category"].create({"name": "Zq"})
        for target, attempt in (
            ("res.partner:category_id", lambda: self.update(tag, partner_ids=self.customer.ids)),
            ("res.partner:category_id", lambda: self.create(tag._name, name="New", partner_ids=self.customer.ids)),
            ("product.product:list_price", lambda: self.update(self.product.product_tmpl_id, list_price=3)),
            ("res.partner:email", lambda: self.create("hr.employee", name="E", work_email="e@example.com")),
        ):
            self.proposal(attempt())
            deny = self.rule(target, write="deny", create="deny")
            self.assert_denied(attempt(), "policy", target.replace(":", "."))
            deny.unlink()

    def test_a_line_is_deleted_only_in_the_companies_of_the_capability(self):
        second = self.env["res.company"].create({"name": "Second"})
        self.writer.company_ids |= second
        self.allow_quotations()
        self.rule("sale.order.line", delete="allow")
        self.capability("delete").write({"enabled": True, "company_ids": second.ids})
        both = {"allowed_company_ids": [second.id, self.env.company.id]}
        self.assert_denied(self.update(self.order, context=both, order_line=[]), "capability")

    def test_a_model_and_its_field_are_missed_together(self):
        self.assert_denied(self.update(self.lead, email_from="new@example.com"), "policy")
        self.assertEqual([name for _model, name, _reaches in self.missing()], [None, "email_from"])
