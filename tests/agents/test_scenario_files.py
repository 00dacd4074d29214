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
            {"kind": "create", "model_name": "res.partner", "record_count": 3},
            {"kind": "name", "model_name": "res.partner", "value": "Ghent", "field_name": "city"},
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
        self.authenticate(self.admin.login, self.admin.login)
        template = {"model": "ai.scenario", "export_id": self.env.ref("ai_gate.export_ai_scenario").id}
        listed = self.make_jsonrpc_request("/web/export/namelist", template)
        # Odoo 19 has other keys.
        headers = [
            {"name": each.get("name") or each["id"], "label": each.get("label") or each["string"]} for each in listed
        ]
        columns = [each["name"] for each in headers]
        for extension in ("csv", "xlsx"):
            wanted = {
                "model": "ai.scenario",
                "ids": scenarios.ids,
                "domain": [],
                "import_compat": False,
                "fields": headers,
            }
            form = {"data": json.dumps(wanted), "csrf_token": http.Request.csrf_token(self)}
            file = self.url_open(f"/web/export/{extension}", form).content
            suite = suites.create({"name": extension})
            importer = suites.env["base_import.import"].with_context(default_suite_id=suite.id)
            importer = importer.create({"res_model": "ai.scenario", "file": file, "file_name": f"a.{extension}"})
            preview = importer.parse_preview({"has_headers": True, "quoting": '"', "separator": ","})
            matched = ["/".join(preview["matches"][place]) for place in range(len(columns))]
            self.assertEqual(matched, columns)
            self.assertEqual(importer.execute_import(matched, preview["headers"], preview["options"])["messages"], [])
            self.assertEqual(suite.scenario_ids.export_data(columns), scenarios.export_data(columns))
