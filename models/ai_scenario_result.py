from typing import Any

from odoo import _, fields, models

from ..gate.rehearsal import as_rehearsed
from ..gate.verdict import Denial
from ..runner.states import ACTIVE, CANCELLED, DONE, PLACES, RUNNING

PASSED, FAILED = "passed", "failed"
VERDICTS = [(RUNNING, "Running"), (PASSED, "Passed"), (FAILED, "Failed"), (CANCELLED, "Stopped")]


class AiScenarioResult(models.Model):
    """How one scenario fared in one run of its suite. It holds no business data."""

    _name = "ai.scenario.result"
    _inherit = ["ai.journal.mixin"]
    _description = "AI Scenario Result"
    _order = "suite_run_id, id"

    name = fields.Char(required=True, readonly=True)
    suite_run_id = fields.Many2one(
        "ai.scenario.suite.run", required=True, readonly=True, index=True, ondelete="cascade"
    )
    scenario_id = fields.Many2one("ai.scenario", readonly=True, index=True)
    run_id = fields.Many2one("ai.run", required=True, readonly=True, index=True, ondelete="cascade")
    place = fields.Selection(PLACES, required=True, readonly=True)
    verdict = fields.Selection(VERDICTS, "Result", default=RUNNING, readonly=True)
    problems = fields.Text(readonly=True)
    previous_verdict = fields.Selection(VERDICTS, "The Time Before", compute="_compute_previous_verdict")
    model = fields.Char(related="run_id.model")
    cost = fields.Float(related="run_id.cost")
    seconds = fields.Float(related="run_id.seconds")
    progress = fields.Json(related="run_id.progress", related_sudo=False)

    def _compute_previous_verdict(self) -> None:
        for result in self:
            before = [("scenario_id", "=", result.scenario_id.id or 0), ("id", "<", result._origin.id)]
            result.previous_verdict = self.search([*before, ("verdict", "in", (PASSED, FAILED))], limit=1).verdict

    def _follow(self, run: Any) -> None:
        """In sudo, as the run's user."""
        if not self or run.state in ACTIVE:
            return
        if run.state == CANCELLED or not self.scenario_id:
            self.verdict = CANCELLED
            return
        problems = list(filter(None, self._problems(run))) if run.state == DONE else [run.cause]
        self.write({"verdict": FAILED if problems else PASSED, "problems": "\n".join(problems) or False})
        if problems and self.suite_run_id.is_scheduled:
            self.suite_run_id.suite_id.with_user(self.suite_run_id.user_id)._on_failure()

    def _problems(self, run: Any) -> list[str]:
        """In the language of whoever started it."""
        call_context = run.env["ai.gate"]._call_context(run._gate_origin())
        checks = self.scenario_id.check_ids.with_context(lang=self.suite_run_id.user_id.lang)
        try:
            with as_rehearsed(call_context) as observation:
                return [check._problem(call_context.env, run, observation.effects) for check in checks]
        except Denial as denial:
            return [_("Its changes could not be looked at (%s).", denial.code)]
