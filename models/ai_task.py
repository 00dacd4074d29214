import hashlib
from datetime import datetime, timedelta
from typing import Any

from odoo import SUPERUSER_ID, _, api, fields, models
from odoo.exceptions import AccessError, UserError, ValidationError

from ..gate.origin import Place
from ..runner import budget, schedule
from ..runner.obstacles import DEADLINE
from ..runner.outcomes import OUTCOMES, outcome_of
from ..runner.states import ACTIVE, DONE, FAILED, LABELS
from ..runner.step import NO_RECORD
from ..runner.sweeping import ACCOUNT, sweep_task
from ..settings import WRITE_MODES, Settings

UNITS = [
    ("minutes", "Minutes"),
    ("hours", "Hours"),
    ("days", "Days"),
    ("weekdays", "Weekdays"),
    ("weeks", "Weeks"),
    ("months", "Months"),
]
MAX_NUMBER = 1_000
#: The records that a rehearsal tries, by default and at most.
SAMPLE, MAX_SAMPLE = 10, 100
#: So many failures in a row pause a task, and those that say nothing about the task itself.
FAILURES_TO_PAUSE = {Place.TASK: 3, Place.ITEM: 10}
BLAMELESS = {Place.TASK: (budget.CODE, "stopped"), Place.ITEM: (budget.CODE, "stopped", NO_RECORD, DEADLINE, ACCOUNT)}


class AiTask(models.Model):
    _name = "ai.task"
    _inherit = ["mail.thread", "mail.activity.mixin"]
    _description = "AI Task"
    _order = "name, id"

    name = fields.Char(required=True)
    active = fields.Boolean(default=True)
    agent_id = fields.Many2one(
        "ai.agent", required=True, ondelete="restrict", index=True, domain=[("user_id", "!=", False)], tracking=True
    )
    supervisor_id = fields.Many2one(related="agent_id.supervisor_id")
    instruction = fields.Text(required=True, tracking=True)
    item_instruction = fields.Text(
        "For Each Record", tracking=True, help="What the run of each work item is told. Empty means the instruction."
    )
    write_mode = fields.Selection(
        list(WRITE_MODES.items()),
        default="confirm",
        required=True,
        tracking=True,
        help="For this task, whatever the database's write mode. Delicate changes always wait for the supervisor.",
    )
    trusts_outside_text = fields.Boolean(
        "Trust Outside Text",
        copy=False,
        tracking=True,
        help="Changes follow the write mode even after a run has read a web page, a file, an MCP or shell result, "
        "or a message from outside the company. Whoever wrote that text can then steer the changes.",
    )
    deadline_hours = fields.Float(
        "Deadline",
        default=24,
        required=True,
        help="Hours from its start. What is unfinished by then fails, and its proposals are withdrawn.",
    )
    max_steps = fields.Integer("Steps of a Run", default=80, required=True, help="Model calls. A longer run fails.")
    sample_size = fields.Integer(default=SAMPLE, required=True, help="How many records a rehearsal tries.")

    scheduled = fields.Boolean(tracking=True, copy=False)
    interval_number = fields.Integer("Every", default=1, required=True)
    interval_type = fields.Selection(UNITS, "Unit", default="days", required=True)
    next_run = fields.Datetime(copy=False, help="Later runs keep this time of day, in the supervisor's time zone.")
    first_run = fields.Datetime(readonly=True, copy=False, help="The next run as a person last set it.")

    paused = fields.Boolean(readonly=True, copy=False, tracking=True)
    pause_reason = fields.Text(readonly=True, copy=False)
    forgiven_up_to = fields.Integer(readonly=True, copy=False, help="Its last run when it was resumed.")
    rests_until = fields.Datetime(readonly=True, copy=False, help="A daily cap keeps its work items queued until then.")
    stops = fields.Integer(readonly=True, copy=False, default=0, help="Work from before the last stop is cancelled.")

    last_run_id = fields.Many2one("ai.run", compute="_compute_progress", compute_sudo=True)
    last_state = fields.Selection(LABELS, "Status of the Last Run", compute="_compute_progress", compute_sudo=True)
    last_outcome = fields.Selection(OUTCOMES, compute="_compute_progress", compute_sudo=True)
    progress = fields.Json(compute="_compute_progress", compute_sudo=True, help="Its work items, counted by status.")
    outcomes = fields.Json(compute="_compute_progress", compute_sudo=True, help="Its work items, counted by outcome.")
    busy = fields.Boolean(compute="_compute_progress", compute_sudo=True)
    failed_count = fields.Integer("Failed Items", compute="_compute_progress", compute_sudo=True)
    pending_count = fields.Integer("To Confirm", compute="_compute_progress", compute_sudo=True)
    warning = fields.Text(compute="_compute_warning", compute_sudo=True, help="What its agent lacks for this task.")

    def _compute_progress(self) -> None:
        """In sudo: only states and counts of the task's own runs, items and proposals."""
        for task in self:
            own = [("task_id", "=", task._origin.id or 0)]
            last = self.env["ai.run"].search(
                [*own, ("place", "=", Place.TASK.value), ("is_rehearsal", "=", False)], limit=1
            )
            current = ["|", ("state", "in", ACTIVE), ("write_date", ">=", last.create_date)] if last else []
            counts, outcomes = (
                dict(self.env["ai.work.item"]._read_group([*own, *current], [name], ["__count"]))
                for name in ("state", "outcome")
            )
            task.last_outcome, task.outcomes = outcome_of(last) if last else False, outcomes
            task.last_run_id, task.last_state, task.progress = last, last.state, counts
            task.busy = last.state in ACTIVE or any(state in ACTIVE for state in counts)
            task.failed_count = counts.get(FAILED, 0)
            task.pending_count = self.env["ai.pending.write"].search_count([*own, ("state", "=", "pending")])

    @api.depends("agent_id", "instruction", "item_instruction")
    def _compute_warning(self) -> None:
        for task in self:
            agent = task.agent_id._origin
            fault = agent and agent._fault(agent.user_id)
            task.warning = fault or "\n".join(agent._missing_rights(task)) or False

    @api.constrains("agent_id")
    def _check_agent(self) -> None:
        if not all(task.agent_id.user_id for task in self):
            raise ValidationError(_("A task needs an agent that has its own user. Give the agent one first."))

    @api.constrains("instruction", "deadline_hours", "max_steps", "interval_number", "scheduled", "next_run")
    def _check_values(self) -> None:
        for task in self:
            if not task.instruction.strip():
                raise ValidationError(_("Write an instruction for the task."))
            if not all(0 < task[name] <= MAX_NUMBER for name in ("deadline_hours", "max_steps", "interval_number")):
                raise ValidationError(_("The deadline, steps and interval must be above 0, up to %s.", MAX_NUMBER))
            if task.scheduled and not task.next_run:
                raise ValidationError(_("A scheduled task needs the time of its next run."))

    @api.constrains("sample_size")
    def _check_sample_size(self) -> None:
        if not all(0 < task.sample_size <= MAX_SAMPLE for task in self):
            raise ValidationError(_("A rehearsal tries 1 to %s records.", MAX_SAMPLE))

    @api.model_create_multi
    def create(self, vals_list: list[dict[str, Any]]) -> Any:
        tasks = super().create([{"first_run": vals.get("next_run"), **vals} for vals in vals_list])
        tasks.agent_id._check_director()
        tasks._check_waiver()
        tasks._skip_weekend()
        tasks._set_alarm()
        return tasks

    def write(self, vals: dict[str, Any]) -> Any:
        if "agent_id" in vals and any(task.busy and task.agent_id.id != vals["agent_id"] for task in self):
            raise UserError(_("Stop the task before giving it to another agent."))
        result = super().write({"first_run": vals["next_run"], **vals} if "next_run" in vals else vals)
        self.agent_id._check_director()
        if vals.keys() & {"trusts_outside_text", "agent_id"}:
            self._check_waiver()
        if not vals.get("active", True):
            self.action_stop()
        if vals.keys() & {"next_run", "interval_type"}:
            self._skip_weekend()
        if vals.keys() & {"scheduled", "next_run", "active", "paused"}:
            self._set_alarm()
        if vals.keys() & {"instruction", "item_instruction", "agent_id", "active"}:
            self.env["ai.grant"]._suspend_outdated()
        return result

    @api.onchange("next_run", "interval_type")
    def _skip_weekend(self) -> None:
        for task in self.filtered(lambda task: task.next_run and task._is_due_on_a_day_off()):
            task.next_run = schedule.next_after(task.next_run, task.next_run, 1, task.interval_type, task._zone())

    def _is_due_on_a_day_off(self) -> bool:
        return self.interval_type == "weekdays" and schedule.is_weekend(self.next_run, self._zone())

    def _zone(self) -> str:
        return str(self.supervisor_id.tz or "UTC")

    def _check_waiver(self) -> None:
        if not self.env.su and any(task.trusts_outside_text and task.supervisor_id != self.env.user for task in self):
            raise AccessError(_("Only the agent's supervisor can have a task trust outside text."))

    @api.ondelete(at_uninstall=False)
    def _unlink_except_busy(self) -> None:
        self.invalidate_recordset(["busy"])
        if any(task.busy for task in self):
            raise UserError(_("Stop the task before deleting it."))

    def action_run_now(self) -> bool:
        for task in self._directed():
            if problem := task._why_not_now():
                raise UserError(problem)
            task._start()
        return True

    def action_rehearse(self) -> dict[str, Any]:
        """Run it with the real model and real records, and change nothing. It may be paused."""
        task = self.ensure_one()._directed()
        if problem := task._why_no_model_is_called():
            raise UserError(problem)
        under_way = [("task_id", "=", task.id), ("rehearsal_id", "!=", False), ("state", "in", ACTIVE)]
        # sudo: only whether a rehearsal of this task is under way.
        if self.env["ai.run"].sudo().search_count(under_way):
            raise UserError(_("The last rehearsal of this task has not ended yet."))
        rehearsal = self.env["ai.rehearsal"]._start(task, task.sample_size)
        return {
            "type": "ir.actions.act_window",
            "res_model": rehearsal._name,
            "res_id": rehearsal.id,
            "views": [(False, "form")],
        }

    def action_stop(self) -> bool:
        """Cancel its runs and work items. It still starts again at its next time."""
        for task in self._directed():
            task.stops += 1
            # sudo: the runs and items of a task that the caller directs.
            sweep_task(task.sudo())
            # sudo: the task's own proposals. One that was previewed again can outlast its run.
            again = [("task_id", "=", task.id), ("state", "=", "pending"), ("replaces_id", "!=", False)]
            self.env["ai.pending.write"].sudo().search(again)._close("withdrawn")
        # What was changing at this very moment, and the rest of a long queue, is left to this job.
        self._attendant()._trigger()
        return True

    def action_pause(self) -> bool:
        """No run and no work item starts until it is resumed. What has begun goes on."""
        return self._directed().write({"paused": True, "pause_reason": False})

    def action_resume(self) -> bool:
        for task in self._directed():
            # sudo: only the id of the task's latest run.
            latest = self.env["ai.run"].sudo().search([("task_id", "=", task.id)], limit=1)
            task.write({"paused": False, "pause_reason": False, "rests_until": False, "forgiven_up_to": latest.id})
        self.activity_unlink(["ai_gate.activity_paused"])
        self.env["ai.run"]._wake_workers()
        return True

    def action_retry_failed(self) -> Any:
        items = self.env["ai.work.item"]
        for task in self._directed():
            since = [("write_date", ">=", task.last_run_id.create_date)] if task.last_run_id else []
            items |= items.search([("task_id", "=", task.id), ("state", "=", FAILED), *since])
        return items.action_retry()

    def _directed(self) -> Any:
        """Raises unless the caller may direct these. Their progress is then read afresh."""
        self.agent_id._check_director()
        self.invalidate_recordset(["busy", "last_run_id", "last_state"])
        return self

    # -- starting

    def _why_not_now(self) -> str:
        if not (problem := self._why_nothing_starts()) and self.last_state in ACTIVE:
            return str(_("The last run of this task has not ended yet."))
        return problem

    def _why_items_wait(self) -> str:
        if (
            not (problem := self._why_nothing_starts())
            and self.rests_until
            and self.rests_until > fields.Datetime.now()
        ):
            return str(
                _("A daily cap is reached. Work items stay queued until tomorrow, or until you resume the task.")
            )
        return problem

    def _why_nothing_starts(self) -> str:
        if not self.active:
            return str(_("The task is archived, so nothing starts."))
        if self.paused:
            return str(_("The task is paused, so nothing starts until you resume it."))
        return self._why_no_model_is_called()

    def _why_no_model_is_called(self) -> str:
        if Settings.load(self.env).stopped:
            return str(_("An administrator has stopped all AI in this database."))
        return str(self.agent_id._fault(self.agent_id.user_id))

    def _start(self) -> Any:
        # Changing the row makes two starts at once take turns.
        self.env.cr.execute("UPDATE ai_task SET stops = stops WHERE id = %s", [self.id], log_exceptions=False)
        runs = self.agent_id._own_env()["ai.run"]
        values = {"write_mode": self.write_mode, "deadline": self._deadline(), "stops": self.stops}
        run = runs._launch(self.agent_id, self.instruction, place=Place.TASK.value, task_id=self.id, **values)
        self.invalidate_recordset(["busy", "last_run_id", "last_state"])
        return run

    def _queue(self, records: Any) -> int:
        """Give the number of those that were not waiting already."""
        queued = self.env["ai.work.item"]._queue(self, records._name, records.ids)
        if queued:
            self.env["ai.run"]._wake_workers()
        return len(queued)

    def _for_each_record(self) -> str:
        return str((self.item_instruction or "").strip() or self.instruction)

    def _setups(self) -> list[str]:
        """For each, a digest of all that trust in it rests on: who does it, told what, and under whom."""
        setups = []
        for task in self:
            agent, provider = task.agent_id, self.env["ai.provider"]._for_agent(task.agent_id)
            model = (provider.kind, provider.base_url, provider.model)
            words = (agent.instructions, task.instruction, task.item_instruction, *task._told_besides())
            facts = [each or "" for each in (task.id, agent.id, agent.supervisor_id.id, *model, *words)]
            setups.append(hashlib.sha256(repr(facts).encode()).hexdigest())
        return setups

    def _deadline(self) -> datetime:
        return (fields.Datetime.now() + timedelta(hours=self.deadline_hours)).replace(microsecond=0)

    @api.model
    def _too_late(self) -> str:
        return str(_("This was not finished by the task's deadline."))

    @api.model
    def _attendant(self) -> Any:
        # sudo: the addon's own scheduled action, which is only triggered.
        return self.sudo().env.ref("ai_gate.cron_tasks")

    def _set_alarm(self) -> None:
        if times := self.filtered(lambda task: task.scheduled and task.active and not task.paused).mapped("next_run"):
            self._attendant()._trigger(times)

    @api.model
    def _cron_attend(self) -> None:
        now = fields.Datetime.now()
        active = [("state", "in", ACTIVE), ("task_id", "!=", False)]
        groups = (self.env[model]._read_group(active, ["task_id"]) for model in ("ai.run", "ai.work.item"))
        for task in self.browse().union(*(task for rows in groups for [task] in rows)):
            if sweep_task(task, may_take_long=True):
                self._attendant()._trigger()
        self.env["ai.agent"]._unattended()._sweep()
        self.env["ai.wait"]._wake_those_due()
        self.search([("rests_until", "<=", now)]).rests_until = False
        for task in self.search([("scheduled", "=", True), ("paused", "=", False), ("next_run", "<=", now)]):
            # However many times were missed, it runs once. An agent that may not work gets a run that says why.
            if task.last_state in ACTIVE:
                task._message_log(body=task._told()._skipped())
            elif task.agent_id.user_id and not (Settings.load(self.env).stopped or task._is_due_on_a_day_off()):
                task._start()
            first = task.first_run or task.next_run
            due = schedule.next_after(now, first, task.interval_number, task.interval_type, task._zone())
            task.write({"next_run": due, "first_run": first})

    def _skipped(self) -> str:
        return str(_("A scheduled run was skipped, because the last one had not ended."))

    # -- failures

    def _told(self) -> Any:
        """The task as the server changes it, in its supervisor's language."""
        return self.with_env(self.env(user=SUPERUSER_ID, context={"lang": self.supervisor_id.lang}))

    def _follow(self, run: Any) -> None:
        if self and run.state == FAILED and run.place != Place.SUBTASK:
            self._told()._on_failure(run)

    def _on_failure(self, run: Any) -> None:
        place = Place(run.place)
        if run.error_code == budget.CODE and self.rests_until != budget.day_end():
            self.rests_until = budget.day_end()
            self.message_post(body=run.cause, partner_ids=self.supervisor_id.partner_id.ids)
        if self.paused or run.error_code in BLAMELESS[place]:
            return
        counted = [
            ("task_id", "=", self.id),
            ("place", "=", run.place),
            ("is_rehearsal", "=", False),
            ("state", "in", (DONE, FAILED)),
            ("error_code", "not in", BLAMELESS[place]),
            ("id", ">", self.forgiven_up_to),
        ]
        latest = self.env["ai.run"].search(counted, order="ended_at desc, id desc", limit=FAILURES_TO_PAUSE[place])
        if latest.mapped("state") == [FAILED] * FAILURES_TO_PAUSE[place]:
            reason = _("Paused after %(count)s failures in a row. %(cause)s", count=len(latest), cause=run.cause)
            self.write({"paused": True, "pause_reason": reason})
            self.activity_schedule("ai_gate.activity_paused", summary=reason, user_id=self.supervisor_id.id)
