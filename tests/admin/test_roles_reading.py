"""The roles' jobs once more, while AI reads only what rules allow."""

from odoo.tests import tagged

from ...gate.access.read_access import ReadAccess
from ...tools.documents import reports
from ..support.pilot_kit import PilotCase
from ..writes import test_whole_jobs
from . import test_role_dialogs, test_roles

NOT_ON_EVERY_SERIES = {
    "sale.order.template.option",
    "res.partner.title",
    "product.packaging",
    "stock.quant.package",
    "stock.package",
}


class ReadingNeedsAllow:
    allow_inherited_tests_method = True

    def setUp(self):
        super().setUp()
        self.set_setting("reading_needs_allow", True)


@tagged("post_install", "-at_install")
class TestWholeJobsReading(ReadingNeedsAllow, test_whole_jobs.TestWholeJobs):
    pass


@tagged("post_install", "-at_install")
class TestRoleDialogsReading(ReadingNeedsAllow, test_role_dialogs.TestRoleDialogs):
    pass


@tagged("post_install", "-at_install")
class TestRolesReading(ReadingNeedsAllow, test_roles.TestRoles):
    def setUp(self):
        super().setUp()
        # For the tests in which `writer`, who is in no pilot, has rules of their own.
        for model in ("res.partner", "sale.order"):
            self.rule(model, read="allow", group_id=self.writers.id)


@tagged("post_install", "-at_install")
class TestPilotReading(PilotCase):
    def reads(self, model, user=None):
        return self.call("search", user or self.user, model=model, limit=1)["status"] == "ok"

    def test_all_that_the_roles_read_exists(self):
        named = {name for role in self.roles(*test_roles.CODES) for name in role._also_read()}
        self.assertLess({name for name in named if name not in self.env}, NOT_ON_EVERY_SERIES)

    def test_a_running_pilot_reads_what_its_roles_say_and_nobody_else_does(self):
        pilot = self.pilot("crm")
        self.assertFalse(pilot.role_read_model_ids)
        self.set_setting("reading_needs_allow", True)
        pilot.invalidate_recordset()
        self.assertIn("crm.stage", pilot.role_read_model_ids.mapped("model"))
        models = ("crm.lead", "crm.stage", "sale.order")
        self.assertEqual([self.reads(model) for model in models], [True, True, False])
        self.assertEqual([self.reads(model, self.writer) for model in models], [False] * 3)

        role, known = pilot.role_ids.with_user(self.admin), self.env["ir.model"]._get
        role.read_model_names += " not.installed"
        role.read_model_ids = [(3, known("crm.stage").id), (4, known("sale.order").id)]
        self.assertEqual([self.reads(model) for model in models], [True, False, True])
        self.assertIn("not.installed", role.read_model_names)
        self.grant(self.user, "ai_gate.group_ai_user")
        pilot.action_end()
        self.assert_denied(self.call("search", self.user, model="crm.lead"), "policy", "perm_read")

    def test_a_missing_rule_is_added_for_the_pilot_and_has_no_condition(self):
        self.set_setting("reading_needs_allow", True)
        pilot = self.pilot("contacts")
        self.assertFalse(self.reads("sale.order"))
        row = self.env["ai.missing.rule"].with_user(self.admin).search([])
        self.assertRecordValues(row, [{"operation": "read", "group_id": pilot.group_id.id, "condition": False}])
        row.action_add()
        self.assertEqual([self.reads("sale.order", user) for user in (self.user, self.writer)], [True, False])
        self.assertFalse(row.search([("group_id", "=", pilot.group_id.id)]))
        pilot.action_end()
        self.assertFalse(self.reads("sale.order"))

    def test_a_pilot_without_roles_reads_what_it_may_change(self):
        self.set_setting("reading_needs_allow", True)
        self.env["ai.pilot.wizard"].with_user(self.system).create({"user_ids": self.user.ids}).action_start()
        self.confirm(self.update(self.customer, self.user, city="Bruges"))

    def test_each_role_alone_shows_its_documents_as_they_print(self):
        self.set_setting("reading_needs_allow", True)
        self.grant(self.user, "stock.group_stock_user", "purchase.group_purchase_user")
        self.order.order_line[self.tax_field(self.order.order_line)] = self.env.company.account_sale_tax_id
        self.order.payment_term_id = self.env.ref("account.account_payment_term_30days")
        self.order.action_confirm()
        self.order.order_line.qty_delivered = 2
        invoice = self.order._create_invoices()
        invoice.action_post()
        line = (0, 0, {"product_id": self.product.id, "price_unit": 4})
        purchase = self.env["purchase.order"].create({"partner_id": self.customer.id, "order_line": [line]})
        for code, record, report in (
            ("sales", self.order, "sale.action_report_saleorder"),
            ("invoicing", invoice, "account.account_invoices"),
            ("purchasing", purchase, "purchase.action_report_purchase_order"),
            ("inventory", self.order.picking_ids, "stock.action_report_delivery"),
        ):
            with self.subTest(code):
                pilot = self.pilot(code)
                access = ReadAccess(self.env["ai.gate"].with_user(self.user)._call_context())
                html = reports.as_html(access, self.env.ref(report), record.with_env(access.env))
                self.assertIn("Zq Nib", html)
            pilot.action_end()

    def tax_field(self, line):
        return "tax_id" if "tax_id" in line else "tax_ids"
