from typing import Any

from odoo import _, api, fields, models, tools
from odoo.exceptions import UserError

from ..gate.origin import Place
from ..gate.verdict import Failed
from ..net.errors import UNKNOWN
from ..prompting.page import NAME_CHARS
from ..prompting.result_text import quoted
from ..runner.states import ACTIVE, CANCELLED, FAILED, LABELS, QUEUED
from ..util.notification import notification

EMAIL = "ai.email"


class AiWorkItem(models.Model):
    """Methods with an underscore expect sudo. An item gets its run only when a worker has room for it."""

    _name = "ai.work.item"
    _inherit = ["ai.record.mixin", "ai.outcome.mixin"]
    _description = "AI Work Item"
    _order = "id desc"

    task_id = fields.Many2one("ai.task", required=True, readonly=True, ondelete="cascade")
    agent_id = fields.Many2one(related="task_id.agent_id")
    state = fields.Selection(LABELS, "Status", default=QUEUED, required=True, readonly=True)
    run_id = fields.Many2one("ai.run", readonly=True, index="btree_not_null")
    run_ids = fields.One2many("ai.run", "item_id", "Attempts", readonly=True, domain=[("place", "=", Place.ITEM.value)])
    parent_id = fields.Many2one("ai.run", "Queued by", readonly=True, index="btree_not_null")
    deadline = fields.Datetime(readonly=True, default=lambda _self: fields.Datetime.add(fields.Datetime.now(), days=1))
    stops = fields.Integer(readonly=True, default=0, help="How often its task had been stopped when it was queued.")
    cause = fields.Text("Cause of Failure", readonly=True)
    refusals = fields.Integer("Refused Calls", readonly=True)
    changes = fields.Integer("Changes Applied", readonly=True)
    answer = fields.Text("Report", compute="_compute_answer")
    warning = fields.Char(compute="_compute_warning", compute_sudo=True, help="Why it does not start.")

    def init(self) -> None:
        self.env.cr.execute(
            """CREATE UNIQUE INDEX IF NOT EXISTS ai_work_item_open_index
                   ON ai_work_item (task_id, res_model, res_id) WHERE state IN %s""",
            [ACTIVE],
        )
        tools.create_index(self.env.cr, "ai_work_item_task_state_index", self._table, ["task_id", "state", "id"])

    @api.depends("state")
    @api.depends_context("uid")
    def _compute_answer(self) -> None:
        answers = {run: run.answer for run in self.env["ai.run"].search([("id", "in", self.run_id.ids)])}
        for item in self:
            item.answer = answers.get(item.run_id, False)

    @api.depends("state")
    def _compute_warning(self) -> None:
        self.warning = False
        for task, items in self.filtered(lambda item: item.state == QUEUED).grouped("task_id").items():
            items.warning = task._why_items_wait() or False

    def action_view_proposals(self) -> dict[str, Any]:
        action = self.env["ir.actions.actions"]._for_xml_id("ai_gate.action_ai_pending_write")
        return {**action, "domain": [("run_id.item_id", "in", self.ids)]}

    def action_save_as_scenario(self) -> dict[str, Any]:
        if not self.ensure_one().run_id:
            raise UserError(_("This work item has not run yet."))
        return self.run_id.action_save_as_scenario()

    def action_retry(self) -> dict[str, Any] | bool:
        """Queue failed and stopped items again. Each gets a new run, which is told what has been applied already."""
        self.task_id._directed()
        # sudo: items of tasks that the caller directs.
        items = self.sudo().filtered(lambda item: item.state in (FAILED, CANCELLED))
        if not items:
            raise UserError(_("Only failed or stopped work items can be tried again."))
        queued = items.browse()
        for task, own in items.grouped("task_id").items():
            waiting = own.search(
                [("task_id", "=", task.id), ("state", "in", ACTIVE), ("res_id", "in", own.mapped("res_id"))]
            )
            by_record = {(item.res_model, item.res_id): item.id for item in own.sorted("id")}
            for item in waiting:
                by_record.pop((item.res_model, item.res_id), None)
            fresh = {
                "state": QUEUED,
                "run_id": False,
                "cause": False,
                "deadline": task._deadline(),
                "stops": task.stops,
            }
            own.browse(by_record.values()).write(fresh)
            queued |= own.browse(by_record.values())
        self.env["ai.run"]._wake_workers()
        told = [task._why_items_wait() for task in queued.task_id]
        if left := len(self - queued):
            told.append(_("Left out, as not failed or stopped, or because the record is queued already: %s.", left))
        if not any(told):
            return True
        return notification(" ".join(filter(None, dict.fromkeys([_("Queued again: %s.", len(queued)), *told]))))

    def action_cancel(self) -> bool:
        self.task_id._directed()
        # sudo: items of tasks that the caller directs.
        self.sudo()._cancel()
        return True

    def _cancel(self) -> None:
        waiting = self.filtered(lambda item: item.state in ACTIVE)
        waiting.filtered(lambda item: not item.run_id).state = CANCELLED
        waiting.run_id._cancel()

    def _drop(self) -> None:
        """End items that have no run, because their task was stopped or their deadline has passed."""
        stopped = self.filtered(lambda item: item.stops < item.task_id.stops)
        stopped.state = CANCELLED
        (self - stopped).write({"state": FAILED, "cause": self.env["ai.task"]._too_late()})

    @api.model
    def _queue(self, task: Any, model: str, ids: list[int], parent: Any = None) -> set[int]:
        """Give the ids of the records that were not waiting already. In SQL, so that the index decides that."""
        self.flush_model()
        self.env.cr.execute(
            """INSERT INTO ai_work_item (task_id, res_model, res_id, state, outcome, parent_id, deadline, stops,
                                          create_uid, write_uid, create_date, write_date)
                SELECT %(task)s, %(model)s, record, %(queued)s, %(queued)s, %(parent)s, %(deadline)s, %(stops)s,
                       %(user)s, %(user)s, %(now)s, %(now)s
                  FROM unnest(%(ids)s) record
                 WHERE NOT EXISTS (SELECT FROM ai_work_item
                                    WHERE parent_id = %(parent)s AND res_model = %(model)s AND res_id = record)
                   -- The index alone would make this collide with a worker that is changing the open item.
                   AND NOT EXISTS (SELECT FROM ai_work_item WHERE task_id = %(task)s AND res_model = %(model)s
                                      AND res_id = record AND state IN %(active)s)
                    ON CONFLICT (task_id, res_model, res_id) WHERE state IN %(active)s DO NOTHING RETURNING res_id""",
            {
                "task": task.id,
                "model": model,
                "ids": ids,
                "queued": QUEUED,
                "active": ACTIVE,
                "parent": parent.id if parent else None,
                "deadline": parent.deadline if parent else task._deadline(),
                "stops": (parent or task).stops,
                "user": self.env.uid,
                "now": self.env.cr.now(),
            },
            log_exceptions=False,
        )
        queued = {id_ for (id_,) in self.env.cr.fetchall()}
        self.env["ai.run"].invalidate_model(["item_ids"])
        return queued

    def _new_run(self) -> Any:
        task, parent = self.task_id, self.parent_id
        inherited = {"ceiling": parent.ceiling, "parent_id": parent.id} if parent else {}
        # A new attempt is told what the earlier ones did.
        inherited["tainted"] = self.res_model == EMAIL or any(
            (parent | self.run_ids)._with_subtasks().mapped("tainted")
        )
        run = task.agent_id._own_env()["ai.run"]._new(
            task.agent_id,
            place=Place.ITEM.value,
            task_id=task.id,
            item_id=self.id,
            write_mode=(parent or task).write_mode,
            deadline=self.deadline,
            stops=self.stops,
            **inherited,
        )
        self.run_id = run.id
        return self.run_id

    def _fail_to_start(self) -> None:
        self.write({"state": FAILED, "cause": _("Its run could not be started. The server's log has the details.")})

    def _briefing(self, env: api.Environment) -> tuple[str, str, Any]:
        """The request, its setting and its files. Raises a `Denial` unless the user of `env` may read the record."""
        about, files = self._about(env, self.res_model, self.res_id)
        for calls, warning in (
            (self._changes(), "An earlier attempt has already made these calls, so do not repeat them"),
            (self._changes(("code", "=", UNKNOWN)), "An earlier attempt started these, which may have taken effect"),
        ):
            if calls:
                about += f" {warning}: {quoted([[each.tool, each.arguments] for each in calls])}."
        return self.task_id._for_each_record(), about, files

    @api.model
    def _about(self, env: api.Environment, model: str, id_: int) -> tuple[str, Any]:
        if model == EMAIL:
            if not (email := env[EMAIL].search([("id", "=", id_)])):
                raise Failed("not_found", _("The e-mail is no longer kept."))
            return email._briefing()
        record = env["ai.gate"]._check_records(model, [id_])
        name = quoted((record.display_name or "")[:NAME_CHARS])
        return (
            f"Work on this one record only: {record._name} id {record.id}, named {name}. Other runs do the others.",
            (),
        )

    def _changes(self, how: tuple[str, str, str] = ("state", "=", "applied")) -> Any:
        own = [("run_id.item_id", "=", self.id), ("is_change", "=", True)]
        return self.env["ai.pending.write"].search([*own, how], order="id")

    def _follow(self, run: Any) -> None:
        if self and self.run_id == run:
            ended = {} if run.state in ACTIVE else {"changes": len(self._changes())}
            self.write({"state": run.state, "cause": run.cause, "refusals": run.refusals, **ended})
