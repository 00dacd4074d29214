"""Write modes, and what confirming does."""

from datetime import timedelta

from freezegun import freeze_time

from odoo.exceptions import AccessError, UserError
from odoo.tests import tagged

from ...gate.origin import Origin
from ..support.trade_kit import TradeCase


@tagged("post_install", "-at_install")
class TestConfirming(TradeCase):
    def settled(self, proposal):
        self.env.flush_all()
        proposal.action_confirm()
        self.env.invalidate_all()
        return proposal.state

    def in_one_turn(self, *calls):
        ceiling = ["read", "write"]
        run = self.env["ai.run"].create({"user_id": self.writer.id, "ceiling": ceiling})
        gate = self.env["ai.gate"].with_user(self.writer)
        return [gate._call_tool(*each, Origin(None, run.id, frozenset(ceiling))) for each in calls]

    def test_the_three_modes(self):
        for mode, expected in (
            ("confirm", ["pending", "pending"]),
            ("hybrid", ["ok", "pending"]),
            ("auto", ["ok", "ok"]),
            ("nonsense", ["pending", "pending"]),
        ):
            self.set_setting("write_mode", mode)
            outcomes = [self.create("res.partner", name=f"Zq {mode}"), self.update(self.customer, city=mode)]
            self.assertEqual([outcome["status"] for outcome in outcomes], expected)
            done = [bool(self.env["res.partner"].search([("name", "=", f"Zq {mode}")])), self.customer.city == mode]
            states = self.env["ai.pending.write"].browse([outcome["write_id"] for outcome in outcomes]).mapped("state")
            self.assertEqual(done, [status == "ok" for status in expected])
            self.assertEqual(states, ["applied" if status == "ok" else "pending" for status in expected])

    def test_in_hybrid_mode_a_create_that_changes_something_else_waits(self):
        self.set_setting("write_mode", "hybrid")
        self.allow("crm.lead", "crm.lead:email_from")
        self.proposal(self.create("crm.lead", name="N", partner_id=self.customer.id, email_from="new@example.com"))

    def test_it_is_applied_once_as_the_requester_and_the_chatter_says_so(self):
        proposal = self.confirm(self.create("res.partner", name="Zq Once"))
        proposal.action_confirm()
        proposal.action_reject()
        made = self.env["res.partner"].search([("name", "=", "Zq Once")])
        self.assertEqual((len(made), made.create_uid, proposal.state), (1, self.writer, "applied"))
        (note,) = made.message_ids.filtered(lambda message: "AI assistant" in message.body)
        self.assertIn(f"Approved by {self.writer.name}", note.body)
        self.assertTrue(note.is_internal)

    def test_only_the_requester_decides(self):
        proposal = self.proposal(self.update(self.customer, city="Bruges"))
        for user in (self.user, self.admin, self.system):
            for method in ("action_confirm", "action_reject", "action_undo", "action_refresh"):
                with self.assertRaises(AccessError):
                    getattr(proposal.with_user(user), method)()
        proposal.action_reject()
        self.assertEqual((self.settled(proposal), self.customer.city), ("rejected", "Ghent"))

    def test_a_colleagues_newer_value_is_not_overwritten(self):
        proposal = self.proposal(self.update(self.customer, city="Bruges"))
        self.customer.city = "Antwerp"
        self.assertEqual((self.settled(proposal), self.customer.city), ("stale", "Antwerp"))
        self.assertIn("overwrite", proposal.message)
        fresh = proposal.browse(proposal.action_refresh()["res_id"])
        self.assertEqual(proposal.action_refresh()["res_id"], fresh.id)
        self.assertEqual(self.shown(fresh._outcome(), "res.partner")[0]["city"], ("Antwerp", "Bruges"))
        self.assertEqual((self.settled(fresh), self.customer.city), ("applied", "Bruges"))
        with self.assertRaises(UserError):
            fresh.action_refresh()

    def test_an_unrelated_change_does_not_make_it_stale(self):
        self.allow_quotations()
        moving, quoting = self.proposal(self.update(self.customer, city="Bruges")), self.proposal(self.quote())
        self.customer.function = "Printer"
        self.order.copy()
        self.assertEqual([self.settled(moving), self.settled(quoting)], ["applied", "applied"])

    def test_another_amount_record_or_recipient_makes_it_stale(self):
        self.allow_quotations()
        self.allow("crm.lead")
        for outcome, change, words in (
            (self.quote(), lambda: self.product.write({"list_price": 11}), "amount"),
            (
                self.update(self.customer, street="A"),
                lambda: self.customer.copy({"parent_id": self.customer.id}),
                "since the",
            ),
            (
                self.update(self.lead, user_id=self.user.id),
                lambda: self.user.write({"notification_type": "inbox"}),
                "same",
            ),
        ):
            proposal = self.proposal(outcome)
            change()
            self.assertEqual(self.settled(proposal), "stale")
            self.assertIn(words, proposal.message)

    def test_a_name_that_now_means_another_record_makes_it_stale(self):
        self.allow("crm.lead")
        first, second = self.env["crm.tag"].create([{"name": "Zq Hot"}, {"name": "Zq Cold"}])
        proposal = self.proposal(self.update(self.lead, tag_ids=["Zq Hot"]))
        first.name = "Renamed"
        self.env.flush_all()
        second.name = "Zq Hot"
        self.assertEqual(self.settled(proposal), "stale")

    def test_the_gate_runs_again(self):
        for code, change in (
            ("policy", lambda: self.contact_rule.unlink()),
            ("capability", lambda: self.capability("write").write({"enabled": False})),
            ("banned", lambda: self.env["ai.ban"].create({"user_id": self.writer.id})),
            (
                "not_found",
                lambda: self.customer.write({"company_id": self.env["res.company"].create({"name": "B"}).id}),
            ),
        ):
            with self.subTest(code), self.env.cr.savepoint() as savepoint:
                self.customer = self.env["res.partner"].create({"name": "Lone", "city": "Ghent"})
                proposal = self.proposal(self.update(self.customer, city="Bruges"))
                change()
                self.assertEqual((self.settled(proposal), proposal.code, self.customer.city), ("failed", code, "Ghent"))
                self.assertFalse(self.violations())
                savepoint.rollback()

    def test_it_uses_the_original_companies(self):
        second = self.env["res.company"].create({"name": "Second"})
        self.writer.company_ids |= second
        self.allow("crm.lead")
        in_second = {"allowed_company_ids": second.ids}
        kept, lost = (
            self.proposal(self.create("crm.lead", context=in_second, name=name, team_id=False)) for name in "AB"
        )
        kept.with_context(allowed_company_ids=self.env.company.ids).action_confirm()
        self.assertEqual(self.env["crm.lead"].browse(kept._outcome()["result"]["id"]).company_id, second)
        self.writer.company_ids -= second
        self.assertEqual((self.settled(lost), lost.code), ("failed", "access"))

    def test_expiry(self):
        self.set_setting("proposal_hours", 2)
        late, swept, fresh = (self.proposal(self.update(self.customer, city=city)) for city in "ABC")
        for proposal, age in ((late, 121), (swept, 121), (fresh, 110)):
            proposal.sudo().expires_at -= timedelta(minutes=age)
        self.assertEqual((late.card["state"], late.can_decide), ("expired", False))
        self.assertEqual((self.settled(late), self.customer.city), ("expired", "Ghent"))
        self.env["ai.pending.write"]._cron_expire()
        self.assertEqual((swept.state, swept.can_refresh, fresh.state), ("expired", True, "pending"))

    def test_several_at_a_time_each_with_its_own_outcome(self):
        outcomes = [
            self.update(self.customer, city="A"),
            self.update(self.customer, city="B"),
            self.update(self.customer, zip="1"),
        ]
        proposals = self.proposal(outcomes[0]).browse([outcome["write_id"] for outcome in outcomes])
        proposals[::-1].action_confirm()
        self.assertEqual((proposals.mapped("state"), self.customer.city), (["applied", "stale", "applied"], "A"))

    def test_proposals_of_one_turn_build_on_each_other(self):
        self.allow_quotations()
        outcomes = self.in_one_turn(
            ("create_record", {"model": "res.partner", "values": {"name": "Zq Newcomer"}}),
            ("create_record", {"model": "sale.order", "values": {"partner_id": "Zq Newcomer"}}),
            ("create_record", {"model": "sale.order", "values": {"partner_id": self.customer.id}}),
            ("update_record", {"model": "res.partner", "id": self.customer.id, "values": {"city": "A"}}),
            ("update_record", {"model": "res.partner", "id": self.customer.id, "values": {"city": "B"}}),
        )
        self.assertEqual(self.shown(outcomes[4], "res.partner")[0]["city"], ("A", "B"))
        names = [outcome["preview"]["records"][0]["name"] for outcome in outcomes[1:3]]
        proposals = self.proposal(outcomes[0]).browse([outcome["write_id"] for outcome in outcomes])
        proposals.action_confirm()
        self.assertEqual(proposals.mapped("state"), ["applied"] * 5)
        orders = self.env["sale.order"].search([], order="id desc", limit=2)[::-1]
        self.assertEqual(
            [(each.name, each.partner_id.name) for each in orders],
            list(zip(names, ["Zq Newcomer", "Quill & Ink"], strict=True)),
        )

    def test_a_proposal_whose_ground_was_rejected_is_not_applied(self):
        move = {"model": "res.partner", "id": self.customer.id}
        first, second = map(
            self.proposal, self.in_one_turn(*(("update_record", {**move, "values": {"city": c}}) for c in "AB"))
        )
        first.action_reject()
        self.assertEqual((self.settled(second), self.customer.city), ("stale", "Ghent"))

    def test_the_clock_and_counters_make_nothing_stale(self):
        self.grant(self.writer, "project.group_project_manager")
        self.allow("project.task", "project.task:user_ids")
        task = self.env["project.task"].create(
            {"name": "T", "user_ids": False, "project_id": self.env["project.project"].create({"name": "P"}).id}
        )
        with freeze_time("2030-01-08 10:30"):
            proposal = self.proposal(self.update(task, user_ids=self.writer.ids))
        with freeze_time("2030-01-08 10:31"):
            self.assertEqual(self.settled(proposal), "applied")

    def test_an_invoice_whose_number_was_taken_is_posted_and_shows_its_real_one(self):
        self.allow_action("account.move", "action_post")
        values = {
            "move_type": "out_invoice",
            "partner_id": self.customer.id,
            "invoice_line_ids": [(0, 0, {"product_id": self.product.id})],
        }
        self.customer.customer_rank = 1
        invoice, other = self.env["account.move"].create([values, values])
        proposal = self.proposal(self.call("call_action", model="account.move", method="action_post", id=invoice.id))
        other.action_post()
        self.assertEqual(self.settled(proposal), "applied")
        self.assertEqual(self.shown(proposal.card, "account.move")[0]["name"][1], invoice.name)

    def test_another_date_or_address_makes_it_stale(self):
        self.allow("account.move", "account.move:invoice_payment_term_id", "sale.order")
        term = self.env.ref("account.account_payment_term_30days")
        invoice = self.env["account.move"].create(
            {"move_type": "out_invoice", "invoice_line_ids": [(0, 0, {"product_id": self.product.id})]}
        )
        dating = self.proposal(self.update(invoice, invoice_payment_term_id=term.id))
        mailing = self.proposal(
            self.call("post_note", model="sale.order", id=self.order.id, body="Hi", send_to_customer=True)
        )
        term.line_ids.nb_days = 90
        self.customer.email = "other@example.com"
        self.assertEqual([self.settled(dating), self.settled(mailing)], ["stale", "stale"])

    def test_whatever_mails_a_customer_waits(self):
        self.set_setting("write_mode", "auto")
        self.on_write("res.partner", lambda partner: partner.message_post(body="Moved", partner_ids=partner.ids))
        self.assertEqual(
            self.proposal(self.update(self.customer, city="Bruges")).card["preview"]["outgoing"],
            ["This will e-mail Quill & Ink."],
        )
        self.allow("crm.lead")
        self.assertEqual(self.update(self.lead, user_id=self.user.id)["status"], "ok")
