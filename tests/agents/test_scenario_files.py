"""Scenarios leave through Odoo's own export, and come back through its import."""

import json

from odoo import http
from odoo.tests import HttpCase, tagged

from ..common import AiSetup
from ..support.agent_kit import AgentKit


@tagged("post_install", "-at_install")
class TestScenarioFiles(AgentKit, AiSetup, HttpCase):
    def test_a_file_gives_the_same_scenarios_in_another_suite(self):
        self.grant(self.admin, "base.group_allow_export")
        suites = self.env["ai.scenario.suite"].with_user(self.admin)
        checks = [
            {
                "kind": "write",
                "model_name": "res.partner",
                "value": "city, zip",
                "condition": "[('city', '=', 'Liège')]",
            },
            {"kind": "text", "value": '1,200 "€"', "expectation": "forbidden"},
        ]
        item = {
            "agent_id": self.agent.id,
            "task_id": self.task.id,
            "res_model": "res.partner",
            "res_id": self.contacts[0].id,
        }
        values = [{"name": "Chat", "request": "Two\nlines; one, too", "check_ids": [(0, 0, each) for each in checks]}]
        values.append({"name": "Item", "background": "Be brief.", **item})
        scenarios = suites.create({"name": "Old", "scenario_ids": [(0, 0, each) for each in values]}).scenario_ids
        columns = self.env.ref("ai_gate.export_ai_scenario").export_fields.mapped("name")
        self.authenticate(self.admin.login, self.admin.login)
        for extension in ("csv", "xlsx"):
            wanted = {"model": "ai.scenario", "ids": scenarios.ids, "domain": [], "import_compat": True}
            wanted["fields"] = [{"name": name, "label": name} for name in columns]
            form = {"data": json.dumps(wanted), "csrf_token": http.Request.csrf_token(self)}
            file = self.url_open(f"/web/export/{extension}", form).content
            suite = suites.create({"name": extension})
            importer = suites.env["base_import.import"].with_context(default_suite_id=suite.id)
            importer = importer.create({"res_model": "ai.scenario", "file": file, "file_name": f"a.{extension}"})
            options = {"has_headers": True, "quoting": '"', "separator": ",", "encoding": "utf-8"}
            self.assertEqual(importer.execute_import(columns, columns, options)["messages"], [])
            self.assertEqual(suite.scenario_ids.export_data(columns), scenarios.export_data(columns))
