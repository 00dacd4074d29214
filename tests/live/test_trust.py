"""Grants under workers that really overlap, and scenarios from the command line."""

from support.model_server import ModelServer, say

from devkit import process

from .batch import Batch
from .harness import LiveCase, wait_until

GRANT = """
def main(env, task_id, most):
    task = env["ai.task"].browse(task_id)
    task.write_mode = "confirm"
    kind = {"tool": "update_record", "model_id": env["ir.model"]._get_id("res.partner"), "operation": "write"}
    values = {"agent_id": task.agent_id.id, "task_ids": task.ids, "daily_records": most, "sample_percent": 1}
    env["ai.grant"].with_user(task.supervisor_id).create({**kind, "names": "function", **values})
"""
#: Each write keeps its transaction open for so long that the other workers reach the grant meanwhile.
SLOW = """
    CREATE FUNCTION slowly() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_sleep(0.3); RETURN NULL; END';
    CREATE TRIGGER slowly AFTER INSERT ON batch_write FOR EACH ROW EXECUTE FUNCTION slowly()
"""
SUITE = """
def main(env, url):
    provider = env["ai.provider"].create({"name": "Scripted", "base_url": url, "model": "m1", "sequence": 99})
    checks = [(0, 0, {"kind": "text", "value": "12"})]
    scenario = {"name": "Add", "request": "5 + 7?", "user_id": env.ref("base.user_admin").id, "check_ids": checks}
    env["ai.scenario.suite"].create({"name": "Sums", "provider_id": provider.id, "scenario_ids": [(0, 0, scenario)]})
"""


class TestTrust(LiveCase):
    workers = 2

    def test_a_daily_bound_holds_for_workers_that_meet(self):
        with ModelServer() as model:
            batch = Batch(self.odoo, model, 0, 16)
            self.odoo.instance.shell(GRANT, task_id=batch.task, most=5)
            self.odoo.sql(SLOW)
            batch.queue(16)
            wait_until(batch.is_over, "the work items")
        self.assertEqual((batch.times_written(), batch.states()), ({0: 11, 1: 5}, {"done": 5, "waiting": 11}))

    def test_the_command_runs_a_suite_and_exits_with_its_result(self):
        def command(name):
            start = len(process.read(self.odoo.instance.log))
            with self.odoo.instance.command("ai_gate_scenarios", arguments=["--suite", name]) as running:
                wait_until(lambda: running.poll() is not None, "the command")
            return running.returncode, process.read(self.odoo.instance.log)[start:]

        self.odoo.stop()
        self.addCleanup(self.odoo.start)
        with ModelServer() as model:
            self.odoo.instance.shell(SUITE, url=model.url)
            model.script(say("It is 12."), say("It is 13."))
            outcomes = [command(name) for name in ("Sums", "Sums", "Other")]
        self.assertEqual([status for status, _output in outcomes], [0, 1, 2])
        self.assertRegex(
            outcomes[1][1], r"failed +Add\n +Missing: .*12.*\nThis run: 0 of 1 .*\nThe one before: 1 of 1 "
        )
