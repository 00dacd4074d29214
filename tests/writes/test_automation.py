"""Beside Odoo's automation rules: a dry run sends nothing, and the real write sends once."""

import json

from odoo.tests import tagged

from ..common import Page, Site
from ..support.trade_kit import TradeCase

WEBHOOK = "This will send data to another system, by the webhook “Tell the Shop”."


@tagged("post_install", "-at_install")
class TestAutomation(TradeCase):
    def setUp(self):
        super().setUp()
        self.site = Site()
        self.addCleanup(self.site.close)
        self.partners = self.env["ir.model"]._get_id("res.partner")
        self.set_setting("write_mode", "auto")
        self.env.cr.postcommit.clear()

    def automate(self, trigger="on_create_or_write", **action):
        action = {"name": "Act", "model_id": self.partners, "usage": "base_automation", **action}
        values = {"name": "Tell the Shop", "model_id": self.partners, "trigger": trigger}
        rule = self.env["base.automation"].create({**values, "action_server_ids": [(0, 0, action)]})
        if trigger == "on_create_or_write":
            rule.trigger_field_ids = self.env["ir.model.fields"]._get("res.partner", "city")
        self.addCleanup(rule._unregister_hook)
        return rule

    def webhook(self, trigger="on_create_or_write"):
        city = self.env["ir.model.fields"]._get("res.partner", "city")
        return self.automate(trigger, state="webhook", webhook_url=self.site.serve(Page()), webhook_field_ids=city.ids)

    def received(self):
        """The cities that the other system has been sent, once the transaction is committed."""
        self.env.cr.postcommit.run()
        return [json.loads(visit.body)["city"] for visit in self.site.visits]

    def test_a_webhook_is_previewed_waits_and_is_sent_after_the_commit(self):
        self.webhook()
        outcome = self.update(self.customer, city="Bruges")
        self.assertEqual((outcome["preview"]["previewed"], outcome["preview"]["outgoing"]), (True, [WEBHOOK]))
        self.assertEqual(self.received(), [])
        proposal = self.confirm(outcome)
        self.assertEqual((self.site.visits, proposal.can_undo), ([], False))
        self.assertEqual(self.received(), ["Bruges"])

    def test_each_row_of_a_batch_is_sent_once(self):
        self.webhook()
        rows = [{"name": "Zq", "city": city} for city in ("Aalst", "Liège")]
        self.confirm(self.call("create_record", model="res.partner", values=rows))
        self.assertEqual(self.received(), ["Aalst", "Liège"])

    def test_a_webhook_that_the_preview_did_not_show_is_not_sent(self):
        self.set_setting("write_mode", "confirm")
        proposal = self.proposal(self.update(self.customer, city="Bruges"))
        self.webhook()
        proposal.action_confirm()
        self.assertEqual((proposal.state, self.received()), ("stale", []))

    def test_a_deleted_record_is_sent_as_it_was(self):
        doomed = self.env["res.partner"].create({"name": "Zq", "city": "Aalst"})
        self.capability("delete").enabled = True
        self.rule("res.partner", delete="allow")
        self.webhook("on_unlink")
        outcome = self.call("delete_record", model="res.partner", ids=doomed.ids)
        self.assertEqual(self.received(), [])
        self.confirm(outcome)
        self.assertEqual((self.received(), doomed.exists().ids), (["Aalst"], []))

    def test_an_ordinary_write_sends_as_ever(self):
        self.webhook()
        self.customer.with_user(self.writer).city = "Bruges"
        self.assertEqual(self.received(), ["Bruges"])

    def test_an_e_mail_is_listed_waits_and_is_made_once(self):
        values = {"name": "Moved", "subject": "Zq moved", "use_default_to": False, "partner_to": "{{ object.id }}"}
        template = self.env["mail.template"].create({**values, "model_id": self.partners})
        self.automate(state="mail_post", template_id=template.id, mail_post_method="email")
        outcome, moved = self.update(self.customer, city="Bruges"), [("subject", "=", "Zq moved")]
        self.assertEqual(outcome["preview"]["outgoing"], ["This will e-mail Quill & Ink."])
        self.assertEqual(self.env["mail.mail"].search_count(moved), 0)
        self.confirm(outcome)
        self.assertEqual(self.env["mail.mail"].search_count(moved), 1)
