import random
from typing import Any

from odoo import _, api, fields, models

from ..gate.origin import Place
from ..runner.states import ACTIVE, DONE, LABELS, RUNNING
from ..tools.assistant.queueing import QUEUE_WORK_ITEMS

#: A task that gets its records from outside is rehearsed on a sample of so many of its latest ones.
LATEST_ITEMS = 200
SECONDS_PER_MINUTE = 60


class AiRehearsal(models.Model):
    """A task's own run and a sample of its work items, in which nothing is changed. Underscored methods expect sudo."""

    _name = "ai.rehearsal"
    _inherit = ["ai.journal.mixin"]
    _description = "AI Rehearsal"
    _order = "id desc"

    task_id = fields.Many2one("ai.task", required=True, readonly=True, index=True, ondelete="cascade")
    user_id = fields.Many2one("res.users", "Started by", required=True, readonly=True, ondelete="cascade")
    sample_size = fields.Integer(readonly=True)
    batch_size = fields.Integer("Records in All", readonly=True, help="Those that a real run would work on.")
    result_ids = fields.One2many("ai.rehearsal.result", "rehearsal_id", "Results", readonly=True)
    run_ids = fields.One2many("ai.run", "rehearsal_id", readonly=True)

    state = fields.Selection(LABELS, "Status", compute="_compute_figures", compute_sudo=True)
    model = fields.Char(compute="_compute_figures", compute_sudo=True)
    tried = fields.Integer("Records Tried", compute="_compute_figures", compute_sudo=True)
    cost = fields.Float(digits=(16, 4), compute="_compute_figures", compute_sudo=True)
    tokens = fields.Integer(compute="_compute_figures", compute_sudo=True)
    projected_cost = fields.Float(digits=(16, 4), compute="_compute_figures", compute_sudo=True)
    projected_tokens = fields.Integer(compute="_compute_figures", compute_sudo=True)
    projected_minutes = fields.Float(
        digits=(9, 1),
        compute="_compute_figures",
        compute_sudo=True,
        help="With as many work items at once as the provider allows. Waiting for a person does not count.",
    )

    def _compute_display_name(self) -> None:
        for rehearsal in self:
            rehearsal.display_name = _("Rehearsal %s", rehearsal._origin.id)

    def _compute_figures(self) -> None:
        """In sudo: only states and counts of the rehearsal's own runs."""
        for rehearsal in self:
            runs = rehearsal._origin.run_ids
            own = runs.filtered(lambda run: run.place == Place.TASK)
            ended = (runs - own).filtered(lambda run: run.state not in ACTIVE)
            # Each record that was tried stands for so many.
            factor = rehearsal.batch_size / len(ended) if ended else 0
            at_once = max(min(own.provider_id.max_unattended, rehearsal.batch_size), 1)
            rehearsal.state = RUNNING if any(run.state in ACTIVE for run in runs) else own.state
            rehearsal.model, rehearsal.tried = own.model, len(ended)
            rehearsal.cost, rehearsal.tokens = sum(runs.mapped("cost")), _tokens(runs)
            rehearsal.projected_cost = own.cost + factor * sum(ended.mapped("cost"))
            rehearsal.projected_tokens = round(_tokens(own) + factor * _tokens(ended))
            seconds = own.seconds + factor * sum(ended.mapped("seconds")) / at_once
            rehearsal.projected_minutes = seconds / SECONDS_PER_MINUTE

    @api.model
    def _start(self, task: Any, sample_size: int) -> Any:
        rehearsal = self._insert({"task_id": task.id, "user_id": self.env.uid, "sample_size": sample_size})
        run = rehearsal._launch(task.instruction, place=Place.TASK.value)
        self.env["ai.rehearsal.result"]._insert({"rehearsal_id": rehearsal.id, "run_id": run.id})
        return rehearsal

    def _launch(self, text: str, **values: Any) -> Any:
        task = self.task_id
        values |= {"task_id": task.id, "write_mode": task.write_mode, "deadline": task._deadline(), "stops": task.stops}
        runs = task.agent_id._own_env()["ai.run"]
        return runs._launch(task.agent_id, text, rehearsal_id=self.id, is_rehearsal=True, **values)

    def _follow(self, run: Any) -> None:
        """Once the task's own run is done, try a sample of what it has queued."""
        if not (self and run.place == Place.TASK and run.state == DONE):
            return
        records = self._queued_by(run) or self._latest_records()
        self.batch_size = len(records)
        for model, id_ in sorted(random.sample(records, min(self.sample_size, len(records)))):
            inherited = {"ceiling": run.ceiling, "parent_id": run.id, "tainted": run.tainted or model == "ai.email"}
            # Its own thread gives it its request, as for a work item.
            item_run = self._launch("", place=Place.ITEM.value, **inherited)
            values = {"rehearsal_id": self.id, "run_id": item_run.id, "res_model": model, "res_id": id_}
            self.env["ai.rehearsal.result"]._insert(values)

    def _queued_by(self, run: Any) -> list[tuple[str, int]]:
        calls = ((call, turn.results.get(call.id)) for turn in run._transcript().turns for call in turn.message.calls)
        results = (result.outcome.result for call, result in calls if result and call.name == QUEUE_WORK_ITEMS.name)
        queued = (result["display"] for result in results if result)
        return list(dict.fromkeys((each["model"], id_) for each in queued for id_ in each["ids"]))

    def _latest_records(self) -> list[tuple[str, int]]:
        """Those that came by e-mail, from an automation rule or from a list."""
        own = [("task_id", "=", self.task_id.id), ("parent_id", "=", False)]
        items = self.env["ai.work.item"].search(own, limit=LATEST_ITEMS)
        return list(dict.fromkeys((item.res_model, item.res_id) for item in items))

    def action_view_results(self) -> dict[str, Any]:
        action = self.env["ir.actions.actions"]._for_xml_id("ai_gate.action_ai_rehearsal_result")
        return {**action, "domain": [("rehearsal_id", "in", self.ids)]}

    def action_stop(self) -> bool:
        return self.run_ids.action_cancel()


def _tokens(runs: Any) -> int:
    return int(sum(run.input_tokens + run.output_tokens for run in runs))
