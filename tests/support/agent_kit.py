"""An agent with its own user, its supervisor and a task, beside a scripted model."""

import re
from datetime import timedelta
from unittest.mock import patch

from odoo import fields

from .model_server import call, say
from .run_kit import RunKit


class AgentKit(RunKit):
    """List it before AiSetup. `robot` may change contacts; `boss` supervises it, and is no administrator."""

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.boss, cls.robot = cls.person("ai_boss"), cls.person("ai_robot")
        cls.robot.write({"groups_id": [(4, cls.writers.id)], "notification_type": "inbox"})
        cls.agent = cls.new_agent(cls.robot)
        cls.task = cls.new_task()
        cls.contacts = cls.env["res.partner"].create([{"name": f"Client {name}", "city": "Ghent"} for name in "ABC"])

    @classmethod
    def new_agent(cls, user, codes=("ask", "read", "write", "navigate"), **values):
        capabilities = [(4, cls.capability(code).id) for code in codes]
        values = {"name": "Clerk", "user_id": user.id, "supervisor_id": cls.boss.id, **values}
        return cls.env["ai.agent"].create({**values, "capability_ids": capabilities})

    @classmethod
    def new_task(cls, **values):
        values = {"name": "Tidy up", "agent_id": cls.agent.id, "instruction": "Tidy the contacts.", **values}
        return cls.env["ai.task"].with_user(cls.boss).create(values)

    def run_task(self, *turns, forever=None, task=None):
        """Run Now, to the end. Gives the task's run as its supervisor has it."""
        task = task or self.task
        self.model.script(*turns, forever=forever)
        task.action_run_now()
        self.drive()
        return task.last_run_id.with_user(self.boss)

    def run_items(self, each, records=None):
        """A run that queues the records. `each(id, request)` is the model in each record's own run."""
        records = records or self.contacts
        queue = call("queue_work_items", {"model": records._name, "ids": records.ids})
        return self.run_task(queue, say("Queued."), forever=lambda request: each(record_of(request), request))

    def items(self):
        return self.env["ai.work.item"].with_user(self.boss).search([], order="id")

    def attend(self):
        self.transact(lambda env: env["ai.task"]._cron_attend())


def later(**time):
    """For a block: Odoo's clock is so far on. The clock that times a model call is left alone."""
    now = fields.Datetime.now() + timedelta(**time)
    return patch.object(fields.Datetime, "now", lambda *_records: now)


def record_of(request):
    return int(re.search(r"record only: \S+ id (\d+)", request.questions[0])[1])


def move(record_id, city="Bruges"):
    return call("update_record", {"model": "res.partner", "ids": [record_id], "values": {"city": city}})


def move_then_report(record_id, request):
    return say("Moved.") if request.results else move(record_id)
