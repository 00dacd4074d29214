"""Beside an addon that audits, queues jobs, locks for approval, commits, and uses other cursors and threads."""

from contextlib import suppress

from devkit import addon

from .harness import HOST, SOURCE, LiveCase, wait_until
from .session import RpcError

NAME = "acme_neighbours"
LOCKED = "This waits for approval."
STAYS_DONE = "stays done"


class TestNeighbours(LiveCase):
    @classmethod
    def before_start(cls, instance):
        folder = addon.copy(instance.folder / "samples" / NAME, HOST.series, SOURCE / "tests/live/addons" / NAME)
        instance.addons.append(folder.parent)
        instance.install(NAME)

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        for model in ("acme.order", "acme.order.line", "tier.review"):
            cls.rule(model, perm_write="allow", perm_create="allow")
        for model in ("acme.order", "acme.order.line"):
            cls.rule(model, perm_delete="allow")
        capabilities = [cls.odoo.ref(f"ai_gate.capability_{code}") for code in ("delete", "action")]
        cls.admin.call("ai.capability", "write", capabilities, {"enabled": True})
        cls.admin.call("ai.allowed.action", "create", {"model_id": cls.model_id("acme.order"), "method": "action_look"})

    @classmethod
    def model_id(cls, model):
        return cls.odoo.sql("SELECT id FROM ir_model WHERE model = %s", [model])[0][0]

    @classmethod
    def rule(cls, model, field=None, **values):
        if field:
            query = "SELECT id FROM ir_model_fields WHERE model = %s AND name = %s"
            [(values["field_id"],)] = cls.odoo.sql(query, [model, field])
        return cls.admin.call("ai.policy.rule", "create", {"model_id": cls.model_id(model), **values})

    def setUp(self):
        super().setUp()
        #: The name that this test gives its order, and so that of all the rows that the order leaves.
        self.name = self._testMethodName
        self.order = self.pilot.call("acme.order", "create", {"name": "Old", "line_ids": [(0, 0, {"quantity": 1})]})
        self.lines = self.pilot.value("acme.order", self.order, "line_ids")

    def call(self, tool, model="acme.order", **arguments):
        return self.pilot.call("ai.gate", "call_tool", tool, {"model": model, **arguments})

    def rename(self, habit=None):
        self.odoo.sql("UPDATE acme_order SET habit = %s WHERE id = %s", [habit, self.order])
        return self.call("update_record", id=self.order, values={"name": self.name})

    def decide(self, outcome, method="action_confirm"):
        self.assertEqual(outcome["status"], "pending", outcome)
        self.pilot.call("ai.pending.write", method, [outcome["write_id"]])
        return self.pilot.call("ai.pending.write", "read", [outcome["write_id"]], ["state", "message", "can_undo"])[0]

    def rows(self, *tables):
        query = "SELECT count(*) FROM {} WHERE name = %s"
        return [self.odoo.sql(query.format(table), [self.name])[0][0] for table in tables]

    def automatically(self):
        self.admin.call("ir.config_parameter", "set_param", "ai_gate.write_mode", "auto")
        self.addCleanup(self.admin.call, "ir.config_parameter", "set_param", "ai_gate.write_mode", "confirm")

    def review(self):
        return self.pilot.call("tier.review", "create", {"model": "acme.order", "res_id": self.order})

    def not_previewed(self, habit, reason):
        outcome = self.rename(habit)
        self.assertIs(outcome["preview"]["previewed"], False)
        self.assertIn(reason, " ".join(outcome["preview"]["notes"]))
        self.assertEqual(self.rows("acme_order", "acme_trace", "auditlog_log_line"), [0, 0, 0])
        return outcome

    # -- an audit log

    def test_the_real_write_is_audited_once_and_can_be_undone(self):
        outcome = self.rename()
        preview = outcome["preview"]
        self.assertEqual(([record["model"] for record in preview["records"]], preview["hidden"]), (["acme.order"], 0))
        self.assertEqual(self.rows("auditlog_log_line"), [0])
        self.decide(outcome)
        self.assertEqual(self.rows("acme_order", "auditlog_log_line"), [1, 1])
        self.assertEqual(self.decide(outcome, "action_undo")["state"], "undone")
        self.assertEqual(self.rows("acme_order", "auditlog_log_line"), [0, 1])

    def test_undoing_a_batch_of_new_records_keeps_their_audit_rows(self):
        outcome = self.call("create_record", values=[{"name": self.name}] * 2)
        self.decide(outcome)
        self.decide(outcome, "action_undo")
        self.assertEqual(self.rows("acme_order", "auditlog_log_line"), [0, 2])

    def test_a_button_that_is_only_audited_changes_nothing(self):
        outcome = self.call("call_action", method="action_look", ids=[self.order])
        self.assertEqual((outcome["status"], outcome["result"]["done"]), ("ok", False))

    def test_copies_of_values_cannot_be_read(self):
        for model in ("auditlog.log.line", "queue.job"):
            self.pilot.call(model, "search_read", [], ["name"])
            self.assertEqual(self.call("search", model, fields=["name"]).get("code"), "protected")

    # -- a queue of jobs

    def test_a_job_is_shown_waits_for_a_person_and_is_queued_once(self):
        self.automatically()
        outcome = self.rename("queue")
        self.assertEqual(
            outcome["preview"]["outgoing"], ["This will queue the job “export”. What the job does is not previewed."]
        )
        self.assertEqual(self.rows("queue_job"), [0])
        proposal = self.decide(outcome)
        self.assertEqual((proposal["state"], proposal["can_undo"], self.rows("queue_job")), ("applied", False, [1]))

    def test_a_job_that_the_preview_did_not_show_is_not_queued(self):
        outcome = self.rename()
        self.odoo.sql("UPDATE acme_order SET habit = 'queue' WHERE id = %s", [self.order])
        self.assertEqual((self.decide(outcome)["state"], self.rows("queue_job")), ("stale", [0]))

    def test_nor_does_an_undo_queue_one(self):
        outcome = self.rename()
        self.decide(outcome)
        self.odoo.sql("UPDATE acme_order SET habit = 'queue' WHERE id = %s", [self.order])
        with self.assertRaisesRegex(RpcError, "would set off a job"):
            self.decide(outcome, "action_undo")

    # -- approvals

    def test_a_review_locks_the_order_and_its_lines_by_every_way(self):
        def change_line(quantity):
            return self.call("update_record", "acme.order.line", ids=self.lines, values={"quantity": quantity})

        applied = change_line(2)
        self.decide(applied)
        waiting, review = change_line(3), self.review()
        attempts = [
            self.rename(),
            change_line(4),
            self.call("create_record", "acme.order.line", values={"order_id": self.order}),
            self.call("create_record", "acme.order.line", values=[{"order_id": self.order}] * 2),
            self.call("delete_record", "acme.order.line", ids=self.lines),
            self.decide(waiting),
        ]
        self.assertEqual([each.get("message") for each in attempts], [LOCKED] * len(attempts))
        with self.assertRaisesRegex(RpcError, LOCKED):
            self.decide(applied, "action_undo")
        self.pilot.call("tier.review", "write", [review], {"approved": True})
        self.assertEqual(self.decide(change_line(5))["state"], "applied")

    def test_no_rule_lets_ai_write_a_review(self):
        outcome = self.call("update_record", "tier.review", id=self.review(), values={"approved": True})
        self.assertEqual(outcome.get("code"), "protected")

    def test_reviews_go_with_a_deleted_order(self):
        review = self.review()
        self.assertEqual(self.decide(self.call("delete_record", id=self.order))["state"], "applied")
        self.assertEqual(self.odoo.sql("SELECT FROM tier_review WHERE id = %s", [review]), [])

    # -- commits, cursors and threads

    def test_a_second_cursor_writes_once(self):
        proposal = self.decide(self.not_previewed("second_cursor", "second connection"))
        self.assertEqual((proposal["state"], proposal["can_undo"]), ("applied", False))
        self.assertEqual(self.rows("acme_order", "acme_trace"), [1, 1])

    def test_so_it_does_after_a_commit(self):
        self.decide(self.not_previewed("commit_then_second_cursor", "saves to the database"))
        self.assertEqual(self.rows("acme_order", "acme_trace"), [1, 1])

    def test_a_thread_that_follows_a_commit_finds_the_saved_row(self):
        self.decide(self.not_previewed("commit_then_thread", "saves to the database"))
        wait_until(lambda: self.rows("acme_trace") != [0], "the thread", seconds=30)
        self.assertEqual(self.rows("acme_order", "acme_trace"), [1, 1])

    def test_a_second_cursor_is_not_given_the_old_row_in_place_of_the_committed_one(self):
        proposal = self.decide(self.not_previewed("commit_then_reread", "saves to the database"))
        self.assertEqual((proposal["state"], self.rows("acme_order")), ("failed", [0]))
        self.assertIn("by hand", proposal["message"])
        self.assertEqual(self.odoo.sql("SELECT FROM acme_trace WHERE name = 'Old'"), [])

    def test_a_commit_on_the_bare_connection_saves_no_dry_run(self):
        with suppress(RpcError):
            self.assertEqual(self.rename("commit_on_the_connection")["status"], "error")
        self.assertEqual(self.rows("acme_order", "auditlog_log_line"), [0, 0])

    def test_a_lost_race_does_not_repeat_what_went_outside(self):
        proposal = self.decide(self.not_previewed("lose_a_race", "second connection"))
        self.assertEqual((proposal["state"], self.rows("acme_order", "acme_trace")), ("failed", [0, 1]))
        self.assertIn(STAYS_DONE, proposal["message"])

    def test_a_late_refusal_says_what_stays_done(self):
        rule = self.rule("res.partner", "ref", perm_write="deny")
        self.addCleanup(self.admin.call, "ai.policy.rule", "unlink", [rule])
        proposal = self.decide(self.not_previewed("second_cursor_then_denied", "second connection"))
        self.assertEqual((proposal["state"], self.rows("acme_order", "acme_trace")), ("failed", [0, 1]))
        self.assertIn(STAYS_DONE, proposal["message"])
