"""What no rule opens."""

from odoo.tests import tagged

from ..common import AiCase


@tagged("post_install", "-at_install")
class TestProtected(AiCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.capability("write").group_ids = False
        cls.partner = cls.env["res.partner"].create({"name": "Quill"})
        cls.allow("res.partner")

    def test_models_stay_closed_to_a_settings_user_whatever_the_rules(self):
        for model in (
            *("res.users", "res.groups", "ir.rule", "ir.model.access", "ir.config_parameter", "res.users.apikeys"),
            *("ai.policy.rule", "ai.provider", "ai.pending.write", "payment.token", "ir.cron", "ir.actions.server"),
            *("ir.attachment", "res.config.settings", "mail.message", "mail.mail", "discuss.channel"),
        ):
            with self.subTest(model):
                self.rule(model, read="allow", write="allow", create="allow")
                self.assert_denied(self.call("search", self.system, model=model), "protected")
                self.assert_denied(self.create(model, self.system, name="x"), "protected")

    def test_secrets(self):
        self.rule("sale.order:access_token", read="allow")
        for arguments in (
            {"fields": ["access_token"]},
            {"domain": [["access_token", "like", "a"]]},
            {"order": "access_token"},
        ):
            self.assert_denied(self.call("search", self.system, model="sale.order", **arguments), "protected", "secret")
        self.assertNotIn("access_token", self.result("get_fields", user=self.system, model="sale.order")["fields"])

    def test_a_user_shows_by_id_and_name_only(self):
        self.confirm(self.update(self.partner, user_id=self.user.name))
        found = self.result(
            "search", model="res.partner", domain=[["user_id.name", "=", self.user.name]], fields=["user_id"]
        )
        self.assertEqual(found["records"], [{"id": self.partner.id, "user_id": [self.user.id, self.user.name]}])
        self.assert_denied(
            self.call("search", model="res.partner", domain=[["user_id.login", "like", "a"]]), "protected"
        )

    def test_nested_routes_to_protected_models(self):
        for name, value in (
            ("user_ids", [{"login": "new"}]),
            ("user_ids", [self.user.id]),
            ("channel_ids", [1]),
            ("message_ids", [{"body": "x"}]),
            ("bank_ids", [{"acc_number": "BE1"}]),
        ):
            with self.subTest(name):
                self.allow(f"res.partner:{name}", "res.partner.bank")
                self.assert_denied(self.update(self.partner, self.system, **{name: value}), "protected")

    def test_what_cannot_be_written_is_no_offence(self):
        self.allow("sale.order", "account.move", "res.company", "sale.order:state")
        order = self.env["sale.order"].create({"partner_id": self.partner.id})
        invoice = self.made(self.create("account.move", move_type="out_invoice"))
        for refused in (
            self.update(order, state="sale"),
            self.create("sale.order", partner_id=self.partner.id, state="sale"),
            self.update(order, amount_total=1),
            self.update(order, create_uid=self.user.id),
            self.update(invoice, move_type="in_invoice"),
            self.update(self.env.company, name="X"),
        ):
            self.assert_denied(refused, "protected")
        self.assertFalse(self.violations())

    def test_delicate_fields_need_their_own_rule_and_a_person(self):
        self.set_setting("write_mode", "auto")
        self.allow("project.task", "account.move")
        task = self.env["project.task"].create({"name": "T", "user_ids": self.writer.ids})
        invoice = self.env["account.move"].create({"move_type": "out_invoice"})
        for record, user, name, value in (
            (task, self.writer, "state", "1_done"),
            (invoice, self.writer, "auto_post", "at_date"),
            (self.user.partner_id, self.system, "email", "taken@example.com"),
        ):
            with self.subTest(name):
                self.assert_denied(self.update(record, user, **{name: value}), "policy", f"{record._name}.{name}")
                self.allow(f"{record._name}:{name}")
                self.confirm(self.update(record, user, **{name: value}))
                self.assertEqual(record[name], value)
        self.assertEqual(self.update(self.partner, email="plain@example.com")["status"], "ok")

    def test_a_logins_email_is_delicate_as_a_side_effect_too(self):
        self.allow("crm.lead", "crm.lead:email_from")
        lead = self.env["crm.lead"].create({"name": "L", "partner_id": self.user.partner_id.id})
        self.assert_denied(
            self.update(lead, self.system, email_from="taken@example.com"), "policy", "res.partner.email"
        )
