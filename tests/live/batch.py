"""A task whose work items each change a contact, and an account of those changes that PostgreSQL keeps itself."""

import itertools
import re
import threading
import time

from support.model_server import call, say

#: For Odoo's shell.
SET_UP = """
def main(env, url, parallel):
    agent = env["ai.agent"].create({"name": "Batch", "capability_ids": env["ai.capability"].search([]).ids})
    groups = env.ref("base.group_partner_manager") | env.ref("ai_gate.capability_write").group_ids
    values = {"agent_id": agent.id, "supervisor_id": env.ref("base.user_admin").id, "group_ids": groups.ids}
    env["ai.agent.account"].create(values).action_create()
    env["ai.provider"].create({"name": "Slow", "base_url": url, "model": "m1", "max_unattended": parallel})
    values = {"name": "Batch", "agent_id": agent.id, "instruction": "Mark it.", "write_mode": "auto"}
    task = env["ai.task"].create(values)
    model = env["ir.model"]._get_id("res.partner")
    values = {"name": "Queue", "model_id": model, "state": "ai_gate_queue", "ai_task_id": task.id}
    return task.id, env["ir.actions.server"].create(values).id
"""
ACCOUNT = """
    CREATE TABLE batch_write (contact integer);
    CREATE FUNCTION batch_count() RETURNS trigger LANGUAGE plpgsql
        AS 'BEGIN INSERT INTO batch_write VALUES (NEW.id); RETURN NULL; END';
    CREATE TRIGGER batch_count AFTER UPDATE ON res_partner FOR EACH ROW
        WHEN (OLD.function IS DISTINCT FROM NEW.function) EXECUTE FUNCTION batch_count()
"""
#: In SQL, since there may be tens of thousands.
CONTACTS = """
    INSERT INTO res_partner (name, complete_name, active, type, lang, partner_share, create_date, write_date)
    SELECT 'Batch ' || n, 'Batch ' || n, true, 'contact', 'en_US', true, now(), now()
      FROM generate_series(1, %s) n RETURNING id
"""


class Batch:
    def __init__(self, odoo, model, latency, parallel):
        self.odoo = odoo
        self.latency = latency
        self.task, self.action = odoo.instance.shell(SET_UP, url=model.url, parallel=parallel)
        self.admin = odoo.login("admin")
        self.contacts = []
        #: When each call about a work item began and ended, and when each chat's call came.
        self.calls = []
        self.chats = []
        self.most_at_once = 0
        self._at_once = 0
        self._lock = threading.Lock()
        self._marks = itertools.count()
        odoo.sql(ACCOUNT)
        model.script(forever=self._answer)

    def queue(self, count):
        """Through the list action, as the supervisor."""
        ids = [id_ for (id_,) in self.odoo.sql(CONTACTS, [count])]
        self.contacts += ids
        context = {"active_model": "res.partner", "active_ids": ids, "active_id": ids[0]}
        self.admin.post("/web/action/run", action_id=self.action, context=context)

    def states(self, table="ai_work_item"):
        return dict(self.odoo.sql(f"SELECT state, count(*) FROM {table} GROUP BY state"))

    def is_over(self):
        return not {"queued", "running"} & {*self.states(), *self.states("ai_run")}

    def times_written(self):
        """How many contacts were written never, once, twice and so on."""
        return dict(
            self.odoo.sql(
                """SELECT times, count(*) FROM (
                       SELECT count(contact) AS times FROM unnest(%s) id
                         LEFT JOIN batch_write ON contact = id GROUP BY id
                   ) each GROUP BY times""",
                [self.contacts],
            )
        )

    def _answer(self, request):
        started = time.monotonic()
        about = re.search(r"record only: res.partner id (\d+)", request.questions[0])
        if not about:
            self.chats.append(started)
            return say("Hello.")
        with self._lock:
            self._at_once += 1
            self.most_at_once = max(self.most_at_once, self._at_once)
        time.sleep(self.latency)
        with self._lock:
            self._at_once -= 1
            self.calls.append((started, time.monotonic()))
        if request.results:
            return say("Marked.")
        # Another value each time, so that a second write could not pass for none.
        values = {"function": f"Mark {next(self._marks)}"}
        return call("update_record", {"model": "res.partner", "ids": [int(about[1])], "values": values})
