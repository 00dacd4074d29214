"""What a record has besides plain fields: values by company, translations, activities and files."""

from odoo.tests import tagged

from ..support.trade_kit import TradeCase


@tagged("post_install", "-at_install")
class TestValuesByCompany(TradeCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.first, cls.second = cls.env.company, cls.env["res.company"].create({"name": "Zq Second"})
        cls.writer.company_ids |= cls.second
        cls.theirs = cls.env["product.product"].create({"name": "Zq Theirs", "company_id": cls.second.id})
        cls.theirs.with_company(cls.second).standard_price = 70
        cls.product.standard_price = 4
        cls.product.with_company(cls.second).standard_price = 9

    def test_a_record_is_read_in_its_own_company(self):
        for record in (self.theirs, self.theirs.product_tmpl_id):
            for tool, which in (("read", {"id": record.id}), ("search", {"domain": [["id", "=", record.id]]})):
                result = self.result(tool, model=record._name, fields=["standard_price"], **which)
                self.assertEqual((result["records"][0]["standard_price"], result.get("notes")), (70, None))

    def test_a_shared_record_says_whose_value_it_has(self):
        reading = {"model": "product.product", "ids": [self.product.id, self.theirs.id], "fields": ["standard_price"]}
        for companies, cost in ((self.first + self.second, 4), (self.second + self.first, 9)):
            result = self.result("read", context={"allowed_company_ids": companies.ids}, **reading)
            self.assertEqual([row["standard_price"] for row in result["records"]], [cost, 70])
            self.assertIn(f"that of {companies[0].name}", result["notes"][0])
        self.assertNotIn("notes", self.result("read", **{**reading, "fields": ["name", "qty_available"]}))

    def test_a_filter_tests_the_value_that_is_shown(self):
        ours = ["id", "in", (self.product | self.theirs).ids]
        for operator, found in ((">", self.theirs), ("<", self.product)):
            result = self.result("search", model="product.product", domain=[ours, ["standard_price", operator, 5]])
            self.assertEqual([row["id"] for row in result["records"]], found.ids)

    def test_a_companys_rule_hides_its_value(self):
        self.rule("product.product:standard_price", read="deny", company_id=self.second.id)
        outcome = self.call("read", model="product.product", id=self.theirs.id, fields=["standard_price"])
        self.assert_denied(outcome, "policy")


@tagged("post_install", "-at_install")
class TestRecordDetails(TradeCase):
    def test_a_translation(self):
        self.env["res.lang"]._activate_lang("es_ES")
        reading = {"model": "product.product", "id": self.product.id, "fields": ["name"]}
        self.assertIn("may have no translation", self.result("read", **reading, lang="es_ES")["notes"][0])
        self.product.product_tmpl_id.update_field_translations("name", {"es_ES": "Plumilla"})
        for lang, name in (("es_ES", "Plumilla"), ("spanish", "Plumilla"), ("es", "Plumilla"), ("English", "Zq Nib")):
            self.assertEqual(
                self.result("read", **reading, lang=lang), {"records": [{"id": self.product.id, "name": name}]}
            )
        self.assert_denied(self.call("read", **reading, lang="Klingon"), "invalid_arguments", "en_US", "es_ES")

    def test_my_calls_on_leads_this_week(self):
        call, _other = (
            record.activity_schedule("mail.mail_activity_data_call", user_id=self.writer.id)
            for record in (self.lead, self.order)
        )
        call.date_deadline = call.create_date
        mine = [["user_id", "=", self.writer.id], ["activity_type_id", "=", "Call"]]
        filters = [*mine, ["res_model", "=", "crm.lead"], ["date_deadline", "=", "this week"]]
        found = self.result("search", model="mail.activity", filters=filters, fields=["res_model", "res_name"])
        self.assertEqual(found["records"], [{"id": call.id, "res_model": "crm.lead", "res_name": "Nibs"}])
        outcome = self.call("search", model="mail.activity", filters=[["res_model", "=", "lead"]])
        self.assert_denied(outcome, "invalid_arguments", "crm.lead")
        self.assert_denied(self.call("read", model="mail.activity", id=call.id, fields=["res_model_id"]), "protected")
        self.allow("mail.activity")
        self.assert_denied(self.update(call, res_model="res.users"), "protected")
        self.rule("crm.lead", read="deny")
        groups = self.result("read_group", model="mail.activity", filters=mine, groupby=["res_model"])["groups"]
        self.assertEqual(groups, [{"res_model": "sale.order", "__count": 1}])

    def attach(self, record):
        values = {"name": "terms.txt", "raw": b"Net 30", "res_model": record._name, "res_id": record.id}
        return self.env["ir.attachment"].create(values)

    def test_a_records_files_without_those_of_its_fields(self):
        self.customer.image_1920 = self.env.company.logo
        listed = [{"id": self.attach(self.customer).id, "name": "terms.txt", "type": "text/plain", "size": 6}]
        ids = [self.customer.id, self.writer.partner_id.id]
        found = self.result("read", model="res.partner", ids=ids, fields=["attachments"])["records"]
        self.assertEqual([row["attachments"] for row in found], [listed, []])
        self.assertEqual(self.result("read_chatter", model="res.partner", id=self.customer.id)["attachments"], listed)

    def test_files_follow_the_records_rights_and_the_policy(self):
        self.attach(self.lead)
        reading = {"model": "crm.lead", "id": self.lead.id}
        hidden = self.rule("ir.attachment", read="deny")
        self.assert_denied(self.call("read", **reading, fields=["attachments"]), "policy")
        self.assertNotIn("terms.txt", str(self.result("read_chatter", **reading)))
        hidden.unlink()
        self.lead.write(
            {"team_id": False, "user_id": False, "company_id": self.env["res.company"].create({"name": "Zq"}).id}
        )
        self.assert_denied(self.call("read", **reading, fields=["attachments"]), "not_found")
