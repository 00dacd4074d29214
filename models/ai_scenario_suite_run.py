from typing import Any

from odoo import _, api, fields, models

from ..runner.states import ACTIVE, DONE, RUNNING
from .ai_scenario_result import PASSED

FIGURE: dict[str, Any] = {"compute": "_compute_figures", "compute_sudo": True}


class AiScenarioSuiteRun(models.Model):
    """One run of a suite. It keeps what was being tried, since the suite's own fields move on."""

    _name = "ai.scenario.suite.run"
    _inherit = ["ai.journal.mixin"]
    _description = "AI Scenario Suite Run"
    _order = "id desc"

    suite_id = fields.Many2one("ai.scenario.suite", required=True, readonly=True, index=True, ondelete="cascade")
    user_id = fields.Many2one("res.users", "Started by", required=True, readonly=True, ondelete="cascade")
    is_scheduled = fields.Boolean("Scheduled", readonly=True)
    instructions = fields.Text("Instructions Tried", readonly=True)
    rule_ids = fields.Many2many("ai.policy.rule", string="Rules Tried", readonly=True, context={"active_test": False})
    result_ids = fields.One2many("ai.scenario.result", "suite_run_id", "Results", readonly=True)

    state = fields.Selection([(RUNNING, "Running"), (DONE, "Done")], "Status", **FIGURE)
    model = fields.Char(**FIGURE)
    failed = fields.Integer(**FIGURE)
    score = fields.Char("Passed", **FIGURE)
    tokens = fields.Integer(**FIGURE)
    cost = fields.Float(digits=(16, 4), **FIGURE)
    seconds = fields.Float(digits=(9, 1), help="The working time of all its scenarios, added up.", **FIGURE)

    def _compute_display_name(self) -> None:
        for run in self:
            run.display_name = _("%(suite)s, run %(number)s", suite=run.suite_id.name, number=run._origin.id)

    def _compute_figures(self) -> None:
        """In sudo: only states and counts of its own runs."""
        for each in self:
            results = each._origin.result_ids
            runs, passed = results.run_id, results.mapped("verdict").count(PASSED)
            under_way = sum(run.state in ACTIVE for run in runs)
            each.state, each.failed = RUNNING if under_way else DONE, len(results) - passed - under_way
            each.score = _("%(passed)s of %(all)s", passed=passed, all=len(results))
            each.model = ", ".join(sorted({run.model for run in runs if run.model}))
            each.tokens = sum(run.input_tokens + run.output_tokens for run in runs)
            each.cost, each.seconds = sum(runs.mapped("cost")), sum(runs.mapped("seconds"))

    @api.model
    def _start(self, suite: Any, scenarios: Any, is_scheduled: bool) -> Any:
        tried = {"instructions": suite.instructions, "rule_ids": suite.rule_ids.ids}
        run = self._insert({"suite_id": suite.id, "user_id": self.env.uid, "is_scheduled": is_scheduled, **tried})
        for scenario in scenarios:
            values = {"name": scenario.name, "scenario_id": scenario.id, "place": scenario._place().value}
            self.env["ai.scenario.result"]._insert(
                {**values, "suite_run_id": run.id, "run_id": scenario._launch(suite).id}
            )
        return run

    def action_stop(self) -> bool:
        return self.result_ids.run_id.action_cancel()
