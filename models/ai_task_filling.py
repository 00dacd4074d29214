from typing import Any

from odoo import Command, _, api, fields, models
from odoo.exceptions import AccessError, UserError, ValidationError

from .. import compat
from ..gate.inputs import writable
from ..prompting.filling import TYPES
from .ai_agent import AI_ADMIN, AI_USER

#: What says which field is filled, from what and when. Only AI administrators set these.
SETTINGS = {"model_id", "field_id", "input_field_ids", "reads_chatter", "in_each_language", "on_create", "on_change"}


class AiTask(models.Model):
    """A task that has a field fills that field. `runner/filling.py` does its runs."""

    _inherit = "ai.task"

    model_id = fields.Many2one("ir.model", ondelete="cascade", domain=[("transient", "=", False)])
    field_id = fields.Many2one("ir.model.fields", "Field to Fill", ondelete="cascade", tracking=True)
    input_field_ids = fields.Many2many(
        "ir.model.fields", string="From the Fields", groups=AI_ADMIN, help="The record's name is always given."
    )
    reads_chatter = fields.Boolean("And the Chatter", help="An e-mail there is outside text, so the change then waits.")
    in_each_language = fields.Boolean(help="For a translatable text. A language that has its own text is left alone.")
    on_create = fields.Boolean("When a Record Is Created", tracking=True)
    on_change = fields.Boolean("When One of Those Fields Changes", tracking=True)
    action_id = fields.Many2one("ir.actions.server", readonly=True, copy=False, groups=compat.NO_ACCESS)

    def copy_data(self, default: dict[str, Any] | None = None) -> Any:
        """A supervisor may not set a field to fill, so their copy is a plain task."""
        is_allowed = self.env.su or self.env.user.has_group(AI_ADMIN)
        copies = super().copy_data(default if is_allowed else {**dict.fromkeys(SETTINGS, False), **(default or {})})
        return [{name: value for name, value in each.items() if value or name not in SETTINGS} for each in copies]

    @api.onchange("model_id")
    def _onchange_model(self) -> None:
        # This also runs when a supervisor opens a new task, and they may not touch these.
        if self.env.user.has_group(AI_ADMIN):
            self.update({"field_id": False, "input_field_ids": False})

    @api.constrains(*SETTINGS)
    def _check_field(self) -> None:
        protection = self.env["ai.gate"]._get_protection()
        for task in self.filtered(lambda task: task.model_id or task.field_id):
            if (task.field_id | task.input_field_ids).model_id != task.model_id or not task.field_id:
                raise ValidationError(_("Choose a model, and fields of that model."))
            model = self.env[task.model_id.model]
            field = model._fields[task.field_id.name]
            if protection.model_kind(model._name) or not (
                field.type in TYPES and field.store and model._log_access and writable.on_update(field)
            ):
                raise ValidationError(
                    _("%s cannot be filled: it is protected, read-only or of an unfit type.", field.string)
                )
            if task.field_id in task.input_field_ids:
                raise ValidationError(_("A field cannot be filled from itself."))
            if task.in_each_language and field.translate is not True:
                raise ValidationError(_("Only a translatable field of plain text can be filled in each language."))
            if task.reads_chatter and "message_follower_ids" not in model._fields:
                raise ValidationError(_("%s has no chatter.", task.model_id.name))

    @api.model_create_multi
    def create(self, vals_list: list[dict[str, Any]]) -> Any:
        tasks = super().create(vals_list)
        if filling := tasks.filtered("field_id"):
            filling._check_administrator()
            filling._offer_action()
        return tasks

    def write(self, vals: dict[str, Any]) -> Any:
        if vals.keys() & SETTINGS:
            self._check_administrator()
            self.invalidate_recordset(["busy"])
            if "field_id" in vals and any(task.busy and task.field_id.id != vals["field_id"] for task in self):
                raise UserError(_("Stop the task before giving it another field."))
        result = super().write(vals)
        if vals.keys() & {*SETTINGS, "active"}:
            self._offer_action()
            self.env["ai.grant"]._suspend_outdated()
        return result

    def unlink(self) -> Any:
        compat.check_access(self, "unlink")
        # sudo: the action that each has made for itself.
        self.sudo().action_id.unlink()
        return super().unlink()

    def _check_administrator(self) -> None:
        if not (self.env.su or self.env.user.has_group(AI_ADMIN)):
            raise AccessError(_("Only AI administrators can say which field a task fills, from what and when."))

    def _offer_action(self) -> None:
        """In the Actions menu of the model's lists and forms."""
        # sudo: an action that only queues records for this task, which the caller directs.
        for task in self.sudo():
            values = {
                "name": _("Fill %s with AI", task.field_id.field_description),
                "state": "ai_gate_queue",
                "ai_task_id": task.id,
                "model_id": task.model_id.id,
                "binding_model_id": task.model_id.id,
                compat.ACTION_GROUPS: [Command.link(self.env.ref(AI_USER).id)],
            }
            if not (task.field_id and task.active):
                task.action_id.unlink()
            elif task.action_id:
                task.action_id.write(values)
            else:
                task.action_id = task.action_id.create(values)
        self.env.registry.clear_cache()

    def _told_besides(self) -> tuple[Any, ...]:
        return (self.field_id.id, self.input_field_ids.sorted("id").ids, self.reads_chatter, self.in_each_language)
