"""What scripts/demo sets up."""

import json
import re
import runpy
from pathlib import Path

from odoo.tests import TransactionCase, tagged

from ..support.agent_kit import record_of
from ..support.model_server import call, say
from ..support.run_kit import RunKit

SEED = Path(__file__).parents[2] / "scripts/devkit/inside/seed_demo.py"


@tagged("post_install", "-at_install")
class TestDemo(RunKit, TransactionCase):
    def test_its_pilot_can_be_widened(self):
        runpy.run_path(str(SEED))["main"](self.env)
        admin, user = self.env.ref("base.user_admin"), self.env["res.users"].search([("login", "=", "user")])
        self.env["ai.pilot.wizard"].with_user(admin).create({"user_ids": user.ids}).action_start()
        self.assertIn("update_record", [tool["name"] for tool in self.env["ai.gate"].with_user(user).list_tools()])

    def test_its_pilot_is_a_record_with_roles(self):
        runpy.run_path(str(SEED))["main"](self.env)
        pilot = self.env["ai.pilot"].search([("user_ids.login", "=", "pilot")])
        self.assertEqual((pilot.state, pilot.role_ids.mapped("code")), ("running", ["contacts", "sales"]))

    def test_lead_triage_is_off_and_works(self):
        def model(request):
            if "record only" in request.questions[0]:
                values = {"model": "crm.lead", "ids": [record_of(request)], "values": {"priority": "3"}}
                return say("Rated.") if request.results else call("update_record", values)
            if not request.results:
                filters = [["type", "=", "opportunity"], ["stage_id", "=", "New"]]
                return call("search", {"model": "crm.lead", "filters": filters, "fields": ["name"]})
            found = json.loads(re.search("<data>(.*)</data>", request.results[0])[1])["records"]
            queueing = call("queue_work_items", {"model": "crm.lead", "ids": [each["id"] for each in found]})
            return say("Queued.") if request.results[1:] else queueing

        for _start in range(2):
            runpy.run_path(str(SEED))["main"](self.env)
        task = self.env["ai.task"].with_user(self.env.ref("base.user_admin")).search([])
        self.assertEqual((len(task), task.scheduled), (1, False))
        self.model.script(forever=model)
        task.action_run_now()
        self.drive()
        task.env["ai.pending.write"].search([]).action_confirm()
        self.drive()
        items = task.env["ai.work.item"].search([])
        self.assertEqual({(item.state, item.changes) for item in items}, {("done", 1)})
        self.assertEqual(set(self.env["crm.lead"].browse(items.mapped("res_id")).mapped("priority")), {"3"})
