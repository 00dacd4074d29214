from typing import Any

from odoo import _, api, fields, models
from odoo.exceptions import AccessError, UserError, ValidationError

from .. import compat
from ..gate.verdict import Denial
from ..gate.writes.sandbox.effects import FollowUp, FollowUpKind
from ..gate.writes.sandbox.sandbox import Mode, current, once_kept
from ..util.notification import notification

QUEUE = "ai_gate_queue"


class IrActionsServer(models.Model):
    _inherit = "ir.actions.server"

    state = fields.Selection(selection_add=[(QUEUE, "Queue for AI Agent")], ondelete={QUEUE: "cascade"})
    ai_task_id = fields.Many2one("ai.task", "AI Task", ondelete="restrict", index="btree_not_null")

    @api.constrains("state", "ai_task_id")
    def _check_ai_task(self) -> None:
        if any(action.state == QUEUE and not action.ai_task_id for action in self):
            raise ValidationError(_("Choose the AI task that the records are queued for."))

    @api.model_create_multi
    def create(self, vals_list: list[dict[str, Any]]) -> Any:
        actions = super().create(vals_list)
        actions.ai_task_id.agent_id._check_director()
        return actions

    def write(self, vals: dict[str, Any]) -> Any:
        result = super().write(vals)
        if vals.keys() & {"ai_task_id", "state", "model_id"}:
            self.ai_task_id.agent_id._check_director()
        return result

    def run(self) -> Any:
        # Odoo runs an action's children in sudo, where a person's click would pass for an automation rule.
        if not self.env.su:
            # sudo: the actions that this one runs, only to find their tasks.
            actions = children = self.sudo()
            while children := children.filtered(lambda action: action.state == "multi").child_ids - actions:
                actions |= children
            tasks = actions.filtered(lambda action: action.state == QUEUE).ai_task_id
            # Whoever may edit a record may have its field filled.
            tasks.filtered(lambda task: not (task.field_id and task.action_id in self)).agent_id.sudo(
                False
            )._check_director()
        return super().run()

    def _run_action_webhook(self, eval_context: dict[str, Any] | None = None) -> Any:
        """The preview of an AI write names the webhook, which is sent only once that write is committed."""
        send, sandbox = super()._run_action_webhook, current.sandbox
        if not (sandbox and self.webhook_url and self.env.context.get("active_id")):
            return send(eval_context)
        rule = self.base_automation_id if "base_automation_id" in self._fields else None
        sandbox.follow_ups.add(FollowUp(FollowUpKind.WEBHOOK, (rule or self).name))
        if compat.WEBHOOK_WAITS_FOR_COMMIT or sandbox.mode is Mode.OPEN:
            return send(eval_context)
        # Without fields, it sends only the record's id.
        read = self.env[self.model_name].browse(self.env.context["active_id"] if self.webhook_field_ids else ())
        # A later proposal of the same confirmation may have deleted the record.
        sandbox.call_out_after_commit(lambda: read.exists() == read and send(eval_context), read)
        return None

    def _run_action_ai_gate_queue_multi(self, eval_context: dict[str, Any]) -> dict[str, Any] | None:
        """Odoo calls this in sudo. The environment in `eval_context` is in sudo too unless a person clicked."""
        records, task = eval_context.get("records") or eval_context.get("record"), self.ai_task_id
        if not records or not records.ids or not all(isinstance(id_, int) for id_ in records._ids):
            return None
        if not eval_context["env"].su:
            if task.field_id:
                self._check_may_fill(records.with_env(eval_context["env"]))
            return self._queue_by_hand(task, records)
        # An agent's own changes start no work, or agents could keep each other busy for ever.
        if task.active and task.agent_id.user_id and self.env.uid not in self.env["ai.agent"]._accounts():
            # Nothing is raised into the user's save. A record that the agent may not read becomes a failed item.
            once_kept(lambda: task._queue(records), _("This will give work to the agent %s.", task.agent_id.name))
        return None

    def _check_may_fill(self, records: Any) -> None:
        if obstacle := records.env["ai.gate"]._obstacle():
            raise UserError(obstacle[1])
        compat.check_access(records, "write")
        if not compat.has_field_access(records, records._fields[self.ai_task_id.field_id.name]):
            raise AccessError(_("You may not edit this field."))

    def _queue_by_hand(self, task: Any, records: Any) -> dict[str, Any]:
        agent = self.ai_task_id.agent_id
        if not task.active or not agent.user_id:
            raise UserError(_("This task is archived, or its agent has no user."))
        if fault := agent._fault(agent.user_id):
            raise UserError(fault)
        try:
            agent._own_env(lang=self.env.lang)["ai.gate"]._check_records(records._name, records.ids)
        except Denial as denial:
            message = _(
                "Nothing was queued, because %(agent)s cannot read all of it: %(why)s",
                agent=agent.name,
                why=denial.message,
            )
            raise UserError(message) from None
        queued = task._queue(records)
        message = _(
            "Queued for %(task)s: %(queued)s. Waiting already: %(others)s.",
            task=task.name,
            queued=queued,
            others=len(records) - queued,
        )
        held = self.ai_task_id._why_items_wait()
        return notification(f"{message} {held}".strip(), is_warning=bool(held))
