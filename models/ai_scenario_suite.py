from datetime import timedelta
from typing import Any

from odoo import _, api, fields, models
from odoo.exceptions import UserError

from ..runner.states import ACTIVE
from ..settings import Settings

#: Half a day short, so that it does not matter when in the day the scheduled action comes.
PAUSES = {"daily": timedelta(hours=12), "weekly": timedelta(days=6, hours=12)}


class AiScenarioSuite(models.Model):
    _name = "ai.scenario.suite"
    _inherit = ["mail.thread", "mail.activity.mixin"]
    _description = "AI Scenario Suite"
    _order = "id"

    name = fields.Char(required=True)
    user_id = fields.Many2one(
        "res.users",
        "Responsible",
        default=lambda self: self.env.user,
        domain=[("share", "=", False)],
        help="Gets an activity when a scheduled run fails a scenario.",
    )
    schedule = fields.Selection([("daily", "Every Day"), ("weekly", "Every Week")], copy=False, tracking=True)
    provider_id = fields.Many2one("ai.provider", "Try Provider", help="In place of each agent's own.")
    instructions = fields.Text("Try Instructions", help="In place of each agent's own.")
    rule_ids = fields.Many2many(
        "ai.policy.rule",
        string="Try Rules",
        domain=[("active", "=", False)],
        context={"active_test": False},
        help="Archived policy rules, which the suite's runs take as active.",
    )
    scenario_ids = fields.One2many("ai.scenario", "suite_id", "Scenarios")
    run_ids = fields.One2many("ai.scenario.suite.run", "suite_id", "Runs", readonly=True)
    scenario_count = fields.Integer(compute="_compute_scenario_count")
    last_score = fields.Char("Last Run", related="run_ids.score")

    @api.depends("scenario_ids")
    def _compute_scenario_count(self) -> None:
        for suite in self:
            suite.scenario_count = len(suite.scenario_ids)

    def write(self, vals: dict[str, Any]) -> Any:
        if "instructions" in vals:
            self.with_context(active_test=False).scenario_ids._check_author()
        return super().write(vals)

    def action_run(self) -> dict[str, Any]:
        return self.ensure_one()._start(self.scenario_ids).get_formview_action()

    def _start(self, scenarios: Any, is_scheduled: bool = False) -> Any:
        if problem := self._why_not_now(scenarios):
            raise UserError(problem)
        # Changing the row makes two starts at once take turns. It also checks the caller's rights.
        self.write({"name": self.name})
        return self.env["ai.scenario.suite.run"]._start(self, scenarios, is_scheduled).with_env(self.env)

    def _why_not_now(self, scenarios: Any) -> str:
        if not scenarios:
            return str(_("This suite has no scenario yet."))
        if Settings.load(self.env).stopped:
            return str(_("An administrator has stopped all AI in this database."))
        under_way = [("suite_run_id.suite_id", "=", self.id), ("run_id.state", "in", ACTIVE)]
        if self.env["ai.scenario.result"].search_count(under_way, limit=1):
            return str(_("The last run of this suite has not ended yet."))
        return ""

    @api.model
    def _cron_run(self) -> None:
        for suite in self.search([("schedule", "!=", False)]):
            since = fields.Datetime.now() - PAUSES[suite.schedule]
            lately = [("suite_id", "=", suite.id), ("is_scheduled", "=", True), ("create_date", ">", since)]
            if not (suite.run_ids.search_count(lately) or suite._why_not_now(suite.scenario_ids)):
                suite._start(suite.scenario_ids, is_scheduled=True)

    def _on_failure(self) -> None:
        if self.user_id.active and not self.activity_search(["ai_gate.activity_scenario_failed"]):
            self.activity_schedule("ai_gate.activity_scenario_failed", user_id=self.user_id.id)
