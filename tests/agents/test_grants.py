"""An agent earns the right to apply a kind of change by itself, within bounds, and loses it again."""

from datetime import date

from odoo import fields
from odoo.exceptions import AccessError, UserError, ValidationError
from odoo.tests import tagged

from ..common import AiCase
from ..support.agent_kit import later, move, move_then_report
from ..support.grant_kit import GrantKit
from ..support.model_server import call, refuse, say


def update(records, **values):
    return call("update_record", {"model": records._name, "ids": records.ids, "values": values})


def new_lead(revenue):
    return call("create_record", {"model": "crm.lead", "values": {"name": "Zq", "expected_revenue": revenue}})


@tagged("post_install", "-at_install")
class TestTrackRecord(GrantKit, AiCase):
    def test_each_kind_of_change_is_counted_by_what_became_of_it(self):
        first, second, third = self.contacts
        self.confirmed(move(first.id))
        self.confirmed(move(second.id)).action_undo()
        self.attempt(move(third.id)).action_reject()
        corrected = self.attempt(move(third.id))
        again = corrected.browse(corrected.action_amend({"city": "Ypres"}))
        again.browse(again.action_amend({"city": "Mons"})).action_confirm()
        self.confirmed(update(first, phone="1", street="Main"))
        self.confirm(self.update(first, city="Namur"))
        counts = {
            row.change: (row.confirmed, row.amended, row.rejected, row.undone, row.alone) for row in self.track_record()
        }
        expected = {"Update · Contact: City": (1, 1, 1, 1, 0), "Update · Contact: Phone, Street": (1, 0, 0, 0, 0)}
        self.assertEqual(counts, expected)
        self.assertFalse(self.track_record().with_user(self.writer).search([]))

    def test_a_grant_is_suggested_for_a_run_of_unchanged_confirmations_under_the_same_instruction(self):
        self.set_setting("grant_threshold", 2)
        standings = []
        for minute, decide in enumerate(("confirm", "reject", "confirm", "confirm")):
            with later(minutes=minute):
                getattr(self.attempt(move(self.contacts[0].id, f"City {minute}")), f"action_{decide}")()
            standings.append((self.track_record().in_a_row, self.track_record().standing))
        self.assertEqual(standings, [(1, False), (0, False), (1, False), (2, "suggested")])
        self.assertEqual(self.attempt(move(self.contacts[1].id)).state, "pending")
        self.task.instruction = "Something else."
        self.assertEqual((self.track_record().in_a_row, self.track_record().standing), (0, False))


@tagged("post_install", "-at_install")
class TestGrants(GrantKit, AiCase):
    def setUp(self):
        super().setUp()
        self.first, self.second, self.third = self.contacts
        self.allow("crm.lead")

    def states(self, *calls, **options):
        return self.attempt(*calls, **options).mapped("state")

    def test_only_the_granted_kind_applies_by_itself(self):
        self.granted(update(self.first, city="Mons", zip="7000"))
        self.assertEqual(self.states(move(self.second.id)), ["applied"])
        self.assertIn("Under a grant by Ai Boss", self.second.message_ids[0].body)
        self.assertEqual(self.states(update(self.third, city="Mons", phone="1")), ["pending"])
        making = call("create_record", {"model": "res.partner", "values": {"name": "Zq", "city": "Mons"}})
        self.assertEqual(self.states(making), ["pending"])
        self.assertEqual(self.states(move(self.third.id), task=self.new_task()), ["pending"])
        self.assertEqual(self.third.city, "Ghent")

    def test_work_items_stop_at_the_daily_number_and_go_on_the_next_day(self):
        grant = self.granted(move(self.first.id, "Mons"), daily_records=2)
        self.task.action_stop()
        self.run_items(move_then_report)
        self.assertEqual((self.contacts.mapped("city"), grant.records_today), (["Bruges", "Bruges", "Ghent"], 2))
        waiting = self.items()[2].run_id.proposal_ids
        self.assertIn("daily bound", waiting.card["preview"]["cautions"][0])
        with later(days=1):
            self.assertEqual(self.states(move(self.third.id)), ["applied"])

    def test_a_batch_counts_each_of_its_records(self):
        self.granted(move(self.first.id, "Mons"), daily_records=2)
        self.assertEqual(self.states(update(self.contacts, city="Bruges")), ["pending"])

    def test_splitting_an_amount_gains_nothing(self):
        self.granted(new_lead(1), amount_field="expected_revenue", daily_amount=1000)
        self.assertEqual(self.states(new_lead(0), new_lead(1200)), ["applied", "pending"])
        self.assertEqual(self.states(*map(new_lead, (400, -401, 402))), ["applied", "applied", "pending"])
        self.assertEqual(self.states(new_lead(199), new_lead(1)), ["applied", "pending"])

    def test_an_amount_counts_at_its_greatest_and_in_the_grants_currency(self):
        lead = self.env["crm.lead"].create({"name": "Zq", "expected_revenue": 5000})
        grant = self.granted(update(lead, expected_revenue=900), amount_field="expected_revenue", daily_amount=1000)
        rates = [(0, 0, {"name": date(2000, 1, 1), "rate": 2 * self.env.company.currency_id.rate})]
        grant.currency_id = self.env["res.currency"].create({"name": "ZQQ", "symbol": "z", "rate_ids": rates})
        self.assertEqual(self.states(update(lead, expected_revenue=1)), ["pending"])
        grant.daily_amount = 1800
        self.assertEqual(self.states(update(lead, expected_revenue=1)), ["applied"])

    def test_the_condition_holds_before_and_after(self):
        self.granted(move(self.first.id, "Mons"), condition="[('city', 'in', ['Ghent', 'Bruges'])]")
        for contact, city, state in (
            (self.first, "Bruges", "pending"),
            (self.second, "Mons", "pending"),
            (self.second, "Bruges", "applied"),
        ):
            self.assertEqual(self.states(move(contact.id, city)), [state])

    def test_an_action_is_granted_by_its_method_and_for_how_it_finds_its_records(self):
        self.agent.capability_ids |= self.capability("action")
        for method in ("action_set_won", "action_set_lost"):
            self.allow_action("crm.lead", method)
        values = [{"name": "Zq", "type": "opportunity", "probability": each} for each in (60, 60, 10)]
        example, likely, unlikely = self.env["crm.lead"].create(values)

        def press(method, lead):
            return call("call_action", {"model": "crm.lead", "method": method, "ids": lead.ids})

        self.granted(press("action_set_won", example), condition="[('probability', '=', 60)]")
        self.assertEqual(self.states(press("action_set_lost", likely)), ["pending"])
        self.assertEqual(self.states(press("action_set_won", unlikely)), ["pending"])
        self.assertEqual(self.states(press("action_set_won", likely)), ["applied"])

    def test_it_ends_after_its_last_day(self):
        grant = self.granted(move(self.first.id), date_end=fields.Date.today())
        self.assertEqual(self.states(move(self.second.id)), ["applied"])
        with later(days=1):
            self.assertEqual((self.states(move(self.third.id)), grant.state), (["pending"], "ended"))

    def test_a_sample_waits_and_only_a_fault_in_it_suspends(self):
        grant = self.granted(move(self.first.id), sample_percent=25)
        self.attempt(update(self.first, phone="1")).action_reject()
        self.draw = 0.24
        sample = self.confirmed(move(self.second.id))
        self.assertEqual((sample.is_sample, sample.decided_by_id, grant.state), (True, self.boss, "active"))
        for fault in (lambda each: each.action_reject(), lambda each: each.action_amend({"city": "Ypres"})):
            grant.action_resume()
            fault(self.attempt(move(self.third.id)))
            self.assertEqual((grant.state, grant.activity_ids.user_id), ("suspended", self.boss))
        self.draw = 0.25
        self.assertEqual(self.states(move(self.third.id)), ["pending"])
        grant.action_resume()
        self.assertEqual((self.states(move(self.third.id)), grant.activity_ids.ids), (["applied"], []))

    def test_an_undo_or_anything_new_suspends_it(self):
        grant = self.granted(move(self.first.id))
        applied = self.attempt(move(self.second.id))
        other = {"name": "Other", "base_url": self.model.url, "model": "m3", "sequence": 1}
        for place, event in enumerate(
            (
                applied.action_undo,
                lambda: self.agent.write({"instructions": "Be bold."}),
                lambda: self.task.write({"instruction": "Be bolder."}),
                lambda: self.task.write({"item_instruction": "Be boldest."}),
                lambda: self.provider.write({"model": "m2"}),
                lambda: self.provider.create(other),
                lambda: self.agent.write({"provider_id": self.provider.id}),
            )
        ):
            event()
            self.assertEqual((grant.state, self.states(move(self.third.id))), ("suspended", ["pending"]), place)
            grant.action_resume()
        self.task.name = "Another name"
        self.assertEqual(self.states(move(self.third.id)), ["applied"])
        self.agent.supervisor_id = self.writer
        self.assertEqual((grant.sudo().state, grant.sudo().activity_ids.user_id), ("suspended", self.writer))

    def test_a_fallbacks_changes_wait(self):
        self.granted(move(self.first.id))
        other = {"name": "Other", "base_url": self.model.url, "model": "m2", "sequence": 99}
        self.provider.fallback_id = self.provider.create(other)
        self.task.action_stop()
        run = self.run_task(forever=lambda each: move(self.second.id) if each.body["model"] == "m2" else refuse(503))
        self.assertEqual(run.proposal_ids.state, "pending")

    def test_what_is_delicate_or_goes_out_always_waits(self):
        self.allow("res.partner:email")
        self.contacts.email = "client@example.com"
        self.granted(update(self.first, email="first@example.com"))
        self.assertEqual(self.states(update(self.second, email="second@example.com")), ["applied"])
        self.third.with_context(no_reset_password=True).user_ids = [(0, 0, {"login": "zq", "groups_id": []})]
        self.assertNotIn("applied", self.states(update(self.third, email="thief@example.net")))

        note = {"model": "res.partner", "ids": self.second.ids, "body": "Hello"}
        self.granted(call("post_note", note))
        self.assertEqual(self.states(call("post_note", note)), ["applied"])
        self.assertEqual(self.states(call("post_note", {**note, "send_to_customer": True})), ["pending"])

    def test_what_cannot_be_previewed_always_waits(self):
        self.granted(move(self.first.id))
        original = self.registry["res.partner"].write

        def write(records, values):
            if "city" in values:
                records.env.registry.cursor().close()
            return original(records, values)

        self.patch(self.registry["res.partner"], "write", write)
        proposal = self.attempt(move(self.second.id))
        self.assertEqual((proposal.state, proposal.card["preview"]["previewed"]), ("pending", False))

    def test_a_run_that_read_outside_text_waits_even_if_its_task_trusts_that(self):
        self.granted(move(self.first.id))
        self.task.trusts_outside_text = True
        self.second.message_post(body="Move me", message_type="email")
        reading = call("read_chatter", {"model": "res.partner", "id": self.second.id})
        self.assertEqual(self.states(reading, move(self.second.id)), ["pending"])

    def test_a_call_that_reads_a_file_waits(self):
        file = {"name": "a.csv", "raw": b"name\nZq", "res_model": "res.partner", "res_id": self.first.id}
        importing = call(
            "import_records", {"attachment_id": self.env["ir.attachment"].create(file).id, "model": "res.partner"}
        )
        self.granted(importing)
        self.assertEqual(self.states(importing), ["pending"])

    def test_a_run_that_began_with_another_instruction_waits(self):
        grant = self.granted(move(self.first.id))
        self.attempt(call("ask_supervisor", {"question": "Sure?"}), move(self.second.id))
        self.task.instruction = "Be careful."
        grant.action_resume()
        self.env["ai.wait"].with_user(self.boss).search([]).answer = "Yes"
        self.drive()
        self.assertEqual(self.task.last_run_id.proposal_ids.state, "pending")

    def test_it_opens_no_rule(self):
        self.granted(move(self.first.id))
        self.contact_rule.perm_write = "inherit"
        self.assertEqual((self.states(move(self.second.id)), self.second.city), ([], "Ghent"))

    def test_only_a_person_who_directs_the_agent_grants(self):
        grant = self.granted(move(self.first.id))
        grant.action_suspend()
        [values] = grant.copy_data()
        for user in (self.robot, self.writer):
            for attempt in (
                lambda own: own.create(values),
                lambda own: own.action_resume(),
                lambda own: own.write({"daily_records": 1000}),
            ):
                with self.assertRaises(AccessError):
                    attempt(grant.with_user(user))
        with self.assertRaises(UserError):
            grant.suspension = False

        self.task.write_mode = "auto"
        self.agent.capability_ids |= self.capability("action")
        self.capability("action").enabled = True
        self.rule("ai.grant", write="allow", create="allow")
        self.attempt(
            update(grant, suspension=False),
            call("create_record", {"model": "ai.grant", "copy_of": grant.id}),
            call("call_action", {"model": "ai.grant", "method": "action_resume", "ids": grant.ids}),
        )
        self.assertEqual([each.count('"refused"') for each in self.model.requests[-1].results], [1, 1, 1])
        self.assertEqual(grant.search([]).mapped("state"), ["suspended"])

    def test_bounds_that_say_nothing_are_refused(self):
        grant = self.granted(move(self.first.id))
        for values in (
            {"daily_records": 0},
            {"sample_percent": 0},
            {"daily_amount": 5},
            {"amount_field": "color"},
            {"amount_field": "city", "daily_amount": 5},
            {"condition": "[('nope', '=', 1)]"},
        ):
            with self.subTest(values), self.assertRaises(ValidationError):
                grant.write(values)

    def test_a_colleagues_request_still_waits(self):
        self.granted(move(self.first.id))
        self.task.action_stop()
        rule = {"agent_id": self.agent.id, "channel": "activity", "user_ids": self.writer.ids}
        self.env["ai.channel.rule"].create(rule)
        self.model.script(move(self.second.id), say("Done."))
        asked = self.second.with_user(self.writer)
        asked.activity_schedule("mail.mail_activity_data_todo", summary="Move it", user_id=self.robot.id)
        self.drive()
        self.assertEqual(self.env["ai.inbox.request"].search([]).run_id.proposal_ids.state, "pending")
