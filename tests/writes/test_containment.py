"""A dry run leaves no trace. What cannot be held back is not previewed, and waits for a person."""

import base64
import http.client
import os
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path
from unittest.mock import patch

import psycopg2

from odoo import sql_db
from odoo.tests import tagged

from ..support.trade_kit import TradeCase


@tagged("post_install", "-at_install")
class TestContainment(TradeCase):
    def setUp(self):
        super().setUp()
        self.allow("res.partner:city")

    def sequences(self):
        self.env.flush_all()
        self.env.cr.execute(
            r"""SELECT sequencename, last_value FROM pg_sequences WHERE sequencename ~ '^ir_sequence_\d'
                UNION ALL SELECT 'row' || id, number_next FROM ir_sequence ORDER BY 1"""
        )
        return self.env.cr.fetchall()

    def files(self):
        return {path for path in Path(self.env["ir.attachment"]._filestore()).rglob("*") if path.is_file()}

    def counts(self):
        models = ("mail.mail", "mail.message", "ir.attachment", "sale.order", "bus.bus", "ir.cron.trigger")
        return [self.env[model].search_count([]) for model in models]

    def not_previewed(self):
        self.set_setting("write_mode", "auto")
        outcome = self.update(self.customer, city="Bruges")
        self.assertEqual((outcome["status"], outcome["preview"]["previewed"]), ("pending", False))
        self.assertEqual(
            (self.shown(outcome, "res.partner"), self.customer.city), ([{"city": ("Ghent", "Bruges")}], "Ghent")
        )
        return outcome

    def test_a_hundred_previews_of_a_quotation(self):
        self.allow_quotations()
        self.env.cr.flush()
        before = self.sequences(), self.files(), self.counts()
        outcomes = [self.quote(user_id=self.user.id) for _preview in range(100)]
        self.assertEqual((self.sequences(), self.files(), self.counts()), before)
        (number,) = {outcome["preview"]["records"][0]["name"] for outcome in outcomes}
        self.assertEqual(self.made(outcomes[-1]).name, number)
        self.assertGreater(self.order.copy().name, number)

    def test_sequences_of_every_kind(self):
        self.on_write(
            "res.partner", lambda partner: partner.write({"ref": f"{sequence.next_by_id()},{sequence.next_by_id()}"})
        )
        for values in ({}, {"use_date_range": True}, {"implementation": "no_gap"}, {"number_increment": 5}):
            with self.subTest(values):
                sequence = self.env["ir.sequence"].create({"name": "Zq", **values})
                first, self.customer.ref = int(sequence.next_by_id()), False
                before, step = self.sequences(), sequence.number_increment
                outcome = self.update(self.customer, city=str(values))
                self.assertEqual(self.sequences(), before)
                self.confirm(outcome)
                self.assertEqual(self.customer.ref, self.shown(outcome, "res.partner")[0]["ref"][1])
                self.assertEqual(self.customer.ref, f"{first + step},{first + 2 * step}")
                self.assertEqual(int(sequence.next_by_id()), first + 3 * step)

    def test_post_commit_callbacks_run_only_for_the_real_write(self):
        ran = []
        self.on_write("res.partner", lambda partners: partners.env.cr.postcommit.add(lambda: ran.append(1)))
        self.env.cr.postcommit.clear()
        outcome = self.update(self.customer, city="Bruges")
        self.env.cr.postcommit.run()
        self.assertEqual(ran, [])
        self.confirm(outcome)
        self.assertEqual(ran, [])
        self.env.cr.postcommit.run()
        self.assertEqual(ran, [1])

    def test_mail_sent_at_once_leaves_only_with_the_real_write(self):
        mail = {"email_to": "x@example.com", "subject": "Moved"}
        self.on_write("res.partner", lambda _partners: self.env["mail.mail"].create(mail).send())
        with patch.object(self.registry["mail.mail"], "_send") as send:
            outcome, stale = (
                self.update(self.customer, city="Bruges"),
                self.proposal(self.update(self.customer, city="B")),
            )
            self.assertEqual(
                (send.call_count, outcome["preview"]["outgoing"]), (0, ["This will e-mail x@example.com."])
            )
            self.confirm(outcome)
            stale.action_confirm()
            self.assertEqual((send.call_count, stale.state), (1, "stale"))

    def test_a_new_connection(self):
        with closing(socket.create_server(("127.0.0.1", 0))) as server:
            server.setblocking(False)

            def call_out(_partners):
                with suppress(Exception):
                    socket.create_connection(server.getsockname()).close()

            self.on_write("res.partner", call_out)
            outcome = self.not_previewed()
            with self.assertRaises(BlockingIOError):
                server.accept()
            self.confirm(outcome)
            server.accept()[0].close()
        self.assertEqual(self.customer.city, "Bruges")

    def test_a_connection_that_is_already_open(self):
        with closing(socket.create_server(("127.0.0.1", 0))) as server:
            with closing(http.client.HTTPConnection(*server.getsockname())) as connection:
                connection.connect()
                self.on_write("res.partner", lambda _partners: connection.request("GET", "/"))
                self.not_previewed()
            with closing(server.accept()[0]) as peer:
                self.assertEqual(peer.recv(1), b"")

    def test_the_filestore(self):
        content = base64.b64encode(os.urandom(64))
        attachment = {"name": "f", "datas": content, "res_model": "res.partner", "res_id": self.customer.id}
        self.on_write("res.partner", lambda _partners: self.env["ir.attachment"].create(attachment))
        before = self.files()
        outcome = self.update(self.customer, city="Bruges")
        self.assertEqual(self.files(), before)
        self.confirm(outcome)
        self.assertIn(base64.b64decode(content), [path.read_bytes() for path in self.files() - before])

    def test_a_commit(self):
        self.on_write("res.partner", lambda partners: partners.env.cr.commit())  # pylint: disable=invalid-commit
        self.confirm(self.not_previewed())
        self.assertEqual(self.customer.city, "Bruges")

    def test_a_second_cursor(self):
        opened = []

        def use_another(_partners):
            with closing(sql_db.db_connect(self.env.cr.dbname).cursor()):
                opened.append(1)

        self.on_write("res.partner", use_another)
        self.not_previewed()
        self.assertEqual(opened, [])

    def test_a_connection_that_psycopg2_opens(self):
        opened, (_name, address) = [], sql_db.connection_info_for(self.env.cr.dbname)
        self.on_write("res.partner", lambda _partners: opened.append(psycopg2.connect(**address).close()))
        outcome = self.not_previewed()
        self.assertEqual(opened, [])
        self.confirm(outcome)
        self.assertEqual(len(opened), 1)

    def test_a_commit_in_sql(self):
        self.on_write("res.partner", lambda partners: partners.env.cr.execute(" commit;"))
        self.confirm(self.not_previewed())
        self.assertEqual(self.customer.city, "Bruges")

    def test_a_thread(self):
        ran, threads = [], []

        def in_background(_partners):
            threads.append(threading.Thread(target=ran.append, args=[1]))
            threads[-1].start()
            threads[-1].join()

        self.on_write("res.partner", in_background)
        outcome = self.not_previewed()
        self.assertEqual((ran, threads[0] in threading.enumerate()), ([], False))
        self.assertEqual(outcome["preview"]["notes"], ["The code behind this change starts work in the background."])
        self.confirm(outcome)
        self.assertEqual(ran, [1])

    def test_a_pool_whose_thread_is_running_already(self):
        ran = []
        with ThreadPoolExecutor(1) as pool:
            pool.submit(list).result()
            self.on_write("res.partner", lambda _partners: pool.submit(ran.append, 1))
            self.confirm(self.not_previewed())
        self.assertEqual(ran, [1])

    def test_work_after_the_commit_is_told_of_and_waits(self):
        self.set_setting("write_mode", "auto")
        self.on_write("res.partner", lambda partners: partners.env.cr.postcommit.add(lambda: None))
        outcome = self.update(self.customer, city="Bruges")
        self.assertEqual(
            outcome["preview"]["outgoing"],
            ["The addon “ai_gate” will do more once this is saved. That is not previewed."],
        )
        self.assertFalse(self.confirm(outcome).can_undo)

    def test_rows_that_change_past_the_cursors_execute(self):
        cr, rename = self.env.cr, "UPDATE crm_lead SET name = %s WHERE id = %s"
        cr.execute(
            """CREATE FUNCTION zq_rename(text, int) RETURNS void
                   AS 'UPDATE crm_lead SET name = $1 WHERE id = $2' LANGUAGE sql"""
        )
        ways = {
            "executemany": lambda row: cr.executemany(rename, [row]),
            "the bare cursor": lambda row: cr._obj.execute(rename, row),
            "a function": lambda row: cr.execute("SELECT zq_rename(%s, %s)", row),
            "a schema's name": lambda row: cr.execute("UPDATE public.crm_lead SET name = %s WHERE id = %s", row),
        }
        self.on_write("res.partner", lambda _partners: ways[way]([way, self.lead.id]), "ref")
        for way in ways:
            with self.subTest(way):
                self.assert_denied(self.update(self.customer, ref=way), "cross_model", "crm.lead")
                self.assertEqual(self.lead.name, "Nibs")
        self.allow("res.partner:ref")
        outcome = self.update(self.customer, ref="R")
        self.assertIn("Odoo also changes rows that cannot be listed one by one.", outcome["preview"]["notes"])
        self.assertEqual((self.confirm(outcome).can_undo, self.lead.name), (False, way))

    def test_a_trigger_that_changes_more_rows_of_the_same_table(self):
        other = self.env["res.partner"].create({"name": "Zq Twin"})
        self.env.flush_all()
        self.env.cr.execute(
            """CREATE FUNCTION zq_copy() RETURNS trigger AS $$ BEGIN
                   UPDATE res_partner SET ref = NEW.city WHERE id = %s; RETURN NULL;
               END $$ LANGUAGE plpgsql;
               CREATE TRIGGER zq_copy AFTER UPDATE OF city ON res_partner FOR EACH ROW EXECUTE FUNCTION zq_copy()""",
            other.ids,
        )
        self.rule("res.partner:ref", write="deny")
        self.assert_denied(self.update(self.customer, city="Bruges"), "policy", "res.partner.ref")

    def test_caches(self):
        precision = self.env["decimal.precision"].create({"name": "Zq", "digits": 2})
        self.on_write("res.partner", lambda _partners: precision.write({"digits": 5}) and precision.precision_get("Zq"))
        self.registry.cache_invalidated.clear()
        self.proposal(self.update(self.customer, city="Bruges"))
        self.assertEqual((precision.precision_get("Zq"), self.registry.cache_invalidated), (2, set()))

    def test_the_registry(self):
        field = {"name": "x_zq", "ttype": "char", "model_id": self.env["ir.model"]._get_id("res.partner")}
        self.on_write("res.partner", lambda _partners: self.env["ir.model.fields"].create(field))
        self.not_previewed()
        self.assertNotIn("x_zq", self.env["res.partner"]._fields)

    def test_without_a_dry_run_definitions_decide_and_old_values_still_count(self):
        self.allow("crm.lead")
        self.on_write("crm.lead", lambda leads: leads.env.cr.commit(), "name")  # pylint: disable=invalid-commit
        self.assert_denied(
            self.update(self.lead, name="N", email_from="new@example.com"), "policy", "crm.lead.email_from"
        )
        proposal = self.proposal(self.update(self.lead, name="N"))
        self.env.cr.execute("UPDATE crm_lead SET name = 'Newer' WHERE id = %s", self.lead.ids)
        self.env.invalidate_all()
        proposal.action_confirm()
        self.assertEqual((proposal.state, self.lead.name), ("stale", "Newer"))

    def test_a_previewed_write_that_now_escapes_is_stale(self):
        proposal = self.proposal(self.update(self.customer, city="Bruges"))
        self.on_write("res.partner", lambda partners: partners.env.cr.commit())  # pylint: disable=invalid-commit
        proposal.action_confirm()
        self.assertEqual((proposal.state, self.customer.city), ("stale", "Ghent"))

    def test_ordinary_writes_make_no_extra_query(self):
        def queries(city):
            self.env.invalidate_all()
            before = self.env.cr.sql_log_count
            self.customer.write({"city": city})
            self.customer.copy().unlink()
            self.env.flush_all()
            return self.env.cr.sql_log_count - before

        self.proposal(self.update(self.customer, city="Tried"))
        queries("Warm")
        hooked = queries("A")
        hooks = next(each for each in type(self.customer).__mro__ if each.__module__.endswith("ai_gate.models.base"))
        for name in ("write", "unlink", "_create", "_write", "_write_multi", "_compute_field_value"):
            self.addCleanup(setattr, hooks, name, vars(hooks)[name])
            delattr(hooks, name)
        self.assertEqual(queries("B"), hooked)
