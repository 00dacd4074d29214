"""Asking an agent by a message, a mention or an activity."""

from markupsafe import Markup

from odoo.tests import new_test_user, tagged

from ..common import AiCase
from ..support.agent_kit import AgentKit, move
from ..support.model_server import call, refuse, say


class ChannelCase(AgentKit, AiCase):
    def setUp(self):
        super().setUp()
        self.contact = self.contacts[0]

    def open_to(self, channel, users=None, agent=None, **values):
        values = {"agent_id": (agent or self.agent).id, "channel": channel, "user_ids": users and users.ids, **values}
        return self.env["ai.channel.rule"].with_user(self.admin).create(values)

    def write_in(self, record, user, text="Where is it?", **options):
        options = {"message_type": "comment", "subtype_xmlid": "mail.mt_comment", **options}
        return record.with_user(user).message_post(body=text, **options)

    def mention(self, user, record=None, **options):
        return self.write_in(record or self.contact, user, partner_ids=self.robot.partner_id.ids, **options)

    def assign(self, user, **values):
        return self.contact.with_user(user).activity_schedule(
            "mail.mail_activity_data_todo", user_id=self.robot.id, **values
        )

    def conversation(self, kind, *users, **values):
        members = [(0, 0, {"partner_id": user.partner_id.id}) for user in users[1:]]
        values = {"name": "Talk", "channel_type": kind, "channel_member_ids": members, **values}
        return self.env["discuss.channel"].with_user(users[0]).sudo().create(values)

    def play(self, *turns):
        self.model.script(*turns)
        self.drive()

    def requests(self):
        return self.env["ai.inbox.request"].search([], order="id")

    def answers(self, record):
        domain = [("model", "=", record._name), ("res_id", "=", record.id), ("message_type", "=", "comment")]
        return self.env["mail.message"].search([*domain, ("author_id", "=", self.robot.partner_id.id)], order="id")


@tagged("post_install", "-at_install")
class TestChannels(ChannelCase):
    def test_a_direct_message_is_answered_in_place(self):
        self.open_to("discuss", self.user)
        chat = self.conversation("chat", self.user, self.robot)
        self.write_in(chat, self.user, Markup("<p>Where is <b>Client A</b>?</p>"))
        self.play(call("search", {"model": "res.partner"}), say("In **Ghent**.\n<img src=x> ![a](http://127.0.0.1/b)"))
        self.assertRegex(self.model.requests[0].questions[0], r'(?s)Asked by user "Ai User".*Where is \*?Client A')
        self.assertEqual(
            self.answers(chat).body, "<p>In <b>Ghent</b>.<br>&lt;img src=x&gt; ![a](http://127.0.0.1/b)</p>"
        )
        self.assertEqual((self.requests().state, self.requests().run_id.user_id), ("done", self.robot))

    def test_a_follow_up_is_told_what_the_same_person_asked_there(self):
        self.open_to("discuss", self.user | self.writer)
        chat = self.conversation("chat", self.user, self.robot)
        group = self.conversation("group", self.user, self.robot, self.writer)

        def told(record, user, text="And B?"):
            self.mention(user, record, text=text)
            self.play(say("In Ghent."))
            return self.model.requests[-1].questions[0]

        told(chat, self.user, "Where is Client A?")
        self.requests().run_id.tainted = True
        self.assertRegex(told(chat, self.user), "(?s)Where is Client A.*In Ghent.*And B")
        self.assertTrue(self.requests()[-1].run_id.tainted)
        self.assertNotIn("Ghent", told(group, self.user))
        self.assertNotIn("Ghent", told(group, self.writer))
        self.agent.supervisor_id = self.admin
        self.assertNotIn("Ghent", told(chat, self.user))
        self.env.cr.execute("UPDATE ai_inbox_request SET create_date = create_date - interval '25 hours'")
        self.assertNotIn("Ghent", told(chat, self.user))

    def test_in_a_channel_it_answers_mentions_only(self):
        self.open_to("discuss", self.user)
        channel = self.conversation("channel", self.user, self.robot)
        self.write_in(channel, self.user)
        self.assertFalse(self.requests())
        self.mention(self.user, channel)
        self.play(say("Here."))
        self.assertEqual(self.answers(channel).body, "<p>Here.</p>")

    def test_an_answer_in_a_chatter_is_an_internal_note(self):
        self.open_to("mention", group_ids=self.env.ref("base.group_user").ids)
        customer = self.env["res.partner"].create({"name": "Customer", "email": "customer@example.com"})
        self.contact.message_subscribe(customer.ids)
        self.mention(self.user)
        self.play(say("In Ghent."))
        answer = self.answers(self.contact)
        self.assertEqual(
            (answer.subtype_id, answer.notified_partner_ids), (self.env.ref("mail.mt_note"), self.user.partner_id)
        )
        self.assertIn(f"res.partner id {self.contact.id}", self.model.requests[0].questions[0])

    def test_an_agent_that_can_only_read_the_record_still_answers(self):
        self.robot.write({"groups_id": [(6, 0, self.env.ref("ai_gate.group_ai_user").ids)]})
        self.open_to("mention", self.user)
        self.mention(self.user)
        self.play(say("In Ghent."))
        self.assertEqual(self.answers(self.contact).body, "<p>In Ghent.</p>", self.requests().cause)

    def test_its_writes_wait_for_the_supervisor_in_every_mode(self):
        self.set_setting("write_mode", "auto")
        self.open_to("activity", self.writer)
        activity = self.assign(self.writer, summary="Move it", note="<p>To Bruges.</p>")
        self.play(move(self.contact.id), say("Moved."))
        self.assertIn("Move it\nTo Bruges.", self.model.requests[0].questions[0])
        self.assertEqual((self.contact.city, self.requests().state), ("Ghent", "waiting"))
        self.assertFalse(self.env["ai.pending.write"].with_user(self.writer).search([]))
        self.requests().run_id.proposal_ids.with_user(self.boss).action_confirm()
        self.drive()
        said = ["<p>I have asked Ai Boss to approve the change, and will answer afterwards.</p>", "<p>Moved.</p>"]
        self.assertEqual((self.contact.city, self.answers(self.contact).mapped("body")), ("Bruges", said))
        self.assertNotIn(activity, self.contact.activity_ids)

    def test_an_activity_that_was_not_done_goes_back(self):
        self.open_to("activity", self.user)
        for turns in ([refuse(401)], [move(self.contact.id), say("I may not.")]):
            activity = self.assign(self.user)
            self.play(*turns)
            self.assertEqual(activity.user_id, self.user)
        self.assertIn("could not finish", self.answers(self.contact)[0].body)
        activity.user_id = self.robot
        self.assertEqual(self.requests().mapped("state"), ["failed", "done", "queued"])

    def test_an_activity_goes_back_after_an_error_a_stale_change_or_a_refusal(self):
        refused = self.assign(self.writer)
        self.open_to("activity", self.writer)
        failed = self.assign(self.writer)
        self.play(move(2_000_000), say("I could not."))
        stale = self.assign(self.writer)
        self.play(move(self.contact.id), say("It had changed."))
        self.contact.city = "Leuven"
        self.requests().run_id.proposal_ids.with_user(self.boss).action_confirm()
        self.drive()
        self.assertEqual([each.user_id for each in (refused, failed, stale)], [self.writer] * 3)

    def test_taking_an_activity_back_stops_its_run(self):
        self.open_to("activity", self.writer)
        activities = [self.assign(self.writer) for _count in range(3)]
        activities[0].user_id = self.boss
        activities[1].unlink()
        activities[2].action_feedback()
        self.assertEqual((self.requests().mapped("state"), activities[0].user_id), (["cancelled"] * 3, self.boss))

    def test_no_rule_or_an_empty_audience_means_nobody(self):
        # On Odoo 18 the notifications of earlier tests are still waiting for the commit.
        self.env.cr.flush()
        self.env["bus.bus"].search([]).unlink()
        self.mention(self.user)
        self.open_to("mention")
        self.open_to("mention", self.writer)
        self.open_to("discuss", self.user)
        self.mention(self.user)
        self.assertEqual(self.requests().mapped("state"), ["refused"] * 2)
        self.assertEqual(self.claim(), [])
        self.env.cr.flush()
        told = self.env["bus.bus"].search([("message", "like", "does not take requests from you")])
        self.assertEqual([str(self.user.partner_id.id) in each.channel for each in told], [True] * 2)

    def test_a_forged_or_outside_author_is_not_heard(self):
        portal = new_test_user(self.env, "visitor", "base.group_portal")
        self.open_to("mention", self.user | portal)
        self.mention(self.writer, author_id=self.user.partner_id.id)
        self.mention(self.user, message_type="email")
        self.contact.with_user(portal).sudo().message_post(
            body="Hi", message_type="comment", partner_ids=self.robot.partner_id.ids
        )
        self.assertFalse(self.requests())

    def test_it_does_not_answer_where_outsiders_read_along(self):
        self.open_to("discuss", self.user)
        portal = new_test_user(self.env, "visitor", "base.group_portal")
        self.mention(self.user, self.conversation("group", self.user, self.robot, portal))
        self.mention(self.user, self.conversation("channel", self.user, self.robot, group_public_id=False))
        resellers = self.env["res.groups"].create({"name": "Resellers"})
        (self.user | self.robot | portal).write({"groups_id": [(4, resellers.id)]})
        self.mention(self.user, self.conversation("channel", self.user, self.robot, group_public_id=resellers.id))
        self.assertEqual(self.requests().mapped("state"), ["refused"] * 3)
        group = self.conversation("group", self.user, self.robot, self.writer)
        self.writer.active = False
        self.mention(self.user, group)
        group.add_members(portal.partner_id.ids)
        self.play(say("The margin is 40%."))
        self.assertFalse(self.answers(group))
        self.assertIn("could not be posted", self.requests()[-1].cause)

    def test_a_record_that_the_agent_may_not_read_is_refused(self):
        self.open_to("mention", self.user)
        self.rule("res.partner", read="deny", group_id=self.writers.id)
        self.mention(self.user)
        self.assertIn("may not read this record", self.requests().cause)

    def test_agents_trigger_neither_themselves_nor_each_other(self):
        second = self.person("second_robot")
        everyone = {"group_ids": self.env.ref("base.group_user").ids}
        for agent in (self.agent, self.new_agent(second)):
            for channel in ("discuss", "mention", "activity"):
                self.open_to(channel, agent=agent, **everyone)
        self.task.write_mode = "auto"
        handing_on = [
            call(
                "schedule_activity", {"model": "res.partner", "ids": self.contact.ids, "summary": "Go", "user": user.id}
            )
            for user in (self.robot, second)
        ]
        self.assertEqual(self.run_task(*handing_on, say("Done.")).proposal_ids.mapped("state"), ["applied"] * 2)
        self.write_in(self.conversation("chat", second, self.robot), second)
        self.mention(second)
        self.assertFalse(self.requests())

    def test_an_activity_made_through_the_chat_arrives_once_confirmed(self):
        self.open_to("activity", self.writer)
        arguments = {"model": "res.partner", "ids": self.contact.ids, "summary": "Go", "user": self.robot.id}
        outcome = self.env["ai.gate"].with_user(self.writer).call_tool("schedule_activity", arguments)
        self.assertFalse(self.requests())
        self.confirm(outcome)
        self.assertEqual((self.requests().state, self.requests().user_id), ("queued", self.writer))

    def test_strikes_bans_and_limits_are_the_requesters(self):
        self.open_to("mention", self.user | self.writer)
        self.mention(self.user)
        self.play(move(self.contact.id), say("I may not."))
        self.assertEqual((self.violations(self.user).strike, len(self.violations(self.robot))), (True, 0))
        self.mention(self.user)
        self.env["ai.ban"].create({"user_id": self.user.id})
        self.mention(self.user)
        self.set_setting("messages_per_minute", 1)
        self.mention(self.writer)
        self.mention(self.writer)
        self.play(say("Here."))
        self.assertEqual(self.requests().mapped("state"), ["done", "failed", "refused", "done", "refused"])

    def test_nothing_crosses_between_requesters(self):
        self.open_to("mention", self.user | self.writer)
        self.mention(self.user, text="Remember my code")
        self.play(call("memory_save", {"content": "The code is 4711."}), say("Noted."))
        self.mention(self.writer)
        self.play(call("memory_search", {}), say("Nothing."))
        self.assertNotRegex(str(self.model.requests[-1].parts), "4711|my code")
        self.assertFalse(self.env["ai.run.entry"].with_user(self.user).search([]))


@tagged("post_install", "-at_install")
class TestEffectiveCapabilities(ChannelCase):
    TOOLS = {"ask": "search_docs", "read": "search", "write": "update_record", "delete": "delete_record"}

    def test_both_scopes_against_switches_groups_and_companies(self):
        here, there = self.env.company, self.env["res.company"].create({"name": "There"})
        remote = self.person("remote")
        remote.write({"company_ids": [(4, there.id)], "company_id": there.id, "groups_id": [(4, self.writers.id)]})
        no_ai = new_test_user(self.env, "no_ai", "base.group_user,base.group_partner_manager")
        only_user = self.env["res.groups"].create({"name": "Only the user"})
        self.user.write({"groups_id": [(4, only_user.id)]})
        self.capability("delete").enabled = True
        rule = self.open_to("mention", group_ids=self.env.ref("base.group_user").ids)
        # The agent has ask, read and write, and not delete. Write is limited to `writers`, which its user is in.
        for name, asker, code, change, intersect, agent_full in (
            ("both may write", self.writer, "write", {}, "ask read write", "ask read write"),
            ("the asker is not in the group", self.user, "write", {}, "ask read", "ask read write"),
            ("the asker is no AI user", no_ai, "write", {}, "", "ask read write"),
            ("switched off", self.writer, "write", {"enabled": False}, "ask read", "ask read"),
            ("the agent is not in the group", self.user, "read", {"group_ids": only_user.ids}, "ask", "ask write"),
            ("the asker's company lacks it", remote, "write", {"company_ids": here.ids}, "ask read", "ask read write"),
            ("the agent's company lacks it", remote, "write", {"company_ids": there.ids}, "ask read", "ask read"),
            (
                "both companies have it",
                remote,
                "read",
                {"company_ids": (here | there).ids},
                "ask read write",
                "ask read write",
            ),
        ):
            for scope, expected in (("intersect", intersect), ("agent_full", agent_full)):
                with self.subTest(name, scope=scope), self.env.cr.savepoint() as savepoint:
                    rule.scope = scope
                    self.capability(code).write(change)
                    self.mention(asker)
                    self.play(move(self.contact.id), say("Done."))
                    offered = self.model.requests[0].tools
                    self.assertEqual([each for each, tool in self.TOOLS.items() if tool in offered], expected.split())
                    self.assertEqual(self.requests().state, "waiting" if "write" in expected else "done")
                    self.model.forget()
                    savepoint.rollback()

    def test_the_wider_of_two_rules_counts_and_data_access_is_the_agents(self):
        self.open_to("mention", self.user, scope="agent_full")
        self.open_to("mention", self.user)
        self.rule("res.partner:city", read="deny", group_id=self.writers.id)
        self.mention(self.user)
        self.play(call("read", {"model": "res.partner", "ids": self.contact.ids, "fields": ["city"]}), say("No."))
        self.assertIn("update_record", self.model.requests[0].tools)
        self.assertIn('"policy"', self.model.requests[1].results[0])

    def test_queue_work_items_is_for_a_tasks_own_run_only(self):
        queueing = call("queue_work_items", {"model": "res.partner", "ids": self.contacts.ids})
        self.open_to("mention", self.writer, scope="agent_full")
        places = {
            "chat": lambda: self.ask(self.converse(self.writer), queueing, say("No.")),
            "inbox run": lambda: (self.mention(self.writer), self.play(queueing, say("No."))),
            "child run": lambda: self.run_items(
                lambda _id, asked: say("No.") if asked.results else queueing, self.contact
            ),
        }
        for place, attempt in places.items():
            with self.subTest(place):
                attempt()
                self.assertIn("update_record", self.model.requests[-1].tools)
                self.assertNotIn("queue_work_items", self.model.requests[-1].tools)
                self.assertIn('"refused"', self.model.requests[-1].results[0])
        self.assertEqual(self.items().res_id, self.contact.id)
        self.assert_denied(self.call("queue_work_items", agent=self.agent, model="res.partner", ids=[1]), "unavailable")
