"""Notes, messages and activities."""

from datetime import date

from odoo.tests import tagged

from ..support.trade_kit import TradeCase


@tagged("post_install", "-at_install")
class TestChatterTools(TradeCase):
    def post(self, record, body="Called <them> today", **arguments):
        return self.call("post_note", model=record._name, id=record.id, body=body, **arguments)

    def schedule(self, record, **arguments):
        arguments = {"model": record._name, "id": record.id, "summary": "Ring", **arguments}
        return self.env["ai.gate"].with_user(self.writer).call_tool("schedule_activity", arguments)

    def test_both_need_a_write_allow_on_the_model(self):
        for outcome in (self.post(self.order), self.schedule(self.order)):
            self.assert_denied(outcome, "policy", "perm_write = allow on sale.order")
        self.assert_denied(
            self.call("post_note", self.user, model="res.partner", id=self.customer.id, body="x"), "capability"
        )
        self.allow("sale.order.line")
        self.assert_denied(self.post(self.line), "invalid_arguments", "no chatter")

    def test_they_need_no_rule_on_the_contacts_that_they_notify(self):
        self.contact_rule.unlink()
        self.grant(self.writer, "purchase.group_purchase_user", "project.group_project_manager")
        self.grant(self.user, "purchase.group_purchase_user")
        self.env["ir.config_parameter"].set_param("auth_signup.invitation_scope", "b2c")
        about = {"partner_id": self.customer.id}
        project = self.env["project.project"].create({"name": "Nibs"})
        for record in (
            self.order,
            self.lead,
            self.env["account.move"].create({**about, "move_type": "out_invoice"}),
            self.env["purchase.order"].create(about),
            self.env["project.task"].create({**about, "name": "Nibs", "project_id": project.id}),
        ):
            with self.subTest(record._name):
                self.allow(record._name)
                self.confirm(self.post(record, send_to_customer=True))
                self.confirm(self.schedule(record, user=self.user.id))
                self.assertEqual(record.activity_ids.user_id, self.user)

    def test_a_note_is_internal_and_its_text_stays_text(self):
        self.allow("sale.order")
        self.order.message_subscribe(self.customer.ids)
        outcome = self.post(self.order)
        self.assertEqual(
            (self.shown(outcome, "sale.order")[0]["Note"][1], outcome["preview"]["outgoing"]),
            ("Called <them> today", []),
        )
        self.confirm(outcome)
        (note,) = self.order.message_ids.filtered(lambda message: message.message_type == "comment")
        self.assertEqual((note.body, note.author_id), ("<p>Called &lt;them&gt; today</p>", self.writer.partner_id))
        self.assertEqual((note.subtype_id, note.notified_partner_ids.ids), (self.env.ref("mail.mt_note"), []))

    def test_a_message_to_the_customer_always_waits(self):
        self.allow("sale.order")
        self.set_setting("write_mode", "auto")
        self.assertEqual(self.post(self.order)["status"], "ok")
        outcome = self.post(self.order, "Your nibs are ready", send_to_customer=True)
        self.assertEqual(outcome["preview"]["outgoing"], ["This will e-mail Quill & Ink."])
        self.confirm(outcome)
        (message,) = self.order.message_ids.filtered(lambda message: "nibs are ready" in message.body)
        self.assertEqual(message.notified_partner_ids, self.customer)
        self.customer.email = False
        self.assert_denied(self.post(self.order, send_to_customer=True), "invalid_arguments", "no e-mail")

    def test_an_activity(self):
        proposal = self.confirm(self.schedule(self.customer, date="25/12/2026", type="call"))
        activity = self.customer.activity_ids
        self.assertRecordValues(
            activity, [{"summary": "Ring", "date_deadline": date(2026, 12, 25), "user_id": self.writer.id}]
        )
        self.assertEqual(activity.activity_type_id, self.env.ref("mail.mail_activity_data_call"))
        proposal.action_undo()
        self.assertFalse(activity.exists())

    def test_an_activity_for_a_colleague(self):
        outcome = self.schedule(self.customer, user=self.user.name)
        self.assertEqual(outcome["preview"]["outgoing"], [f"This will e-mail {self.user.name}."])
        self.confirm(outcome)
        self.assertEqual(self.customer.activity_ids.user_id, self.user)
        self.assert_denied(self.schedule(self.customer, type="Dance"), "invalid_arguments", "Call")
        self.rule("mail.activity", create="deny")
        self.assert_denied(self.schedule(self.customer), "policy", "mail.activity")
