import re

from odoo import _, api, fields, models, tools
from odoo.exceptions import ValidationError

from ..gate.policy.actions import FORBIDDEN_KEYWORDS, AllowedAction
from ..gate.policy.rules import Unevaluable
from ..gate.writes.checks import conditions
from ..tools.records.allow_list import can_be_allowed


class AiAllowedAction(models.Model):
    _name = "ai.allowed.action"
    _inherit = ["ai.configuration.mixin"]
    _description = "AI Allowed Action"
    _order = "model_name, method, id"
    _rec_names_search = ["name", "method", "model_id"]

    name = fields.Char("Label", translate=True, help="What the action does, for people and for the model.")
    active = fields.Boolean(default=True)
    model_id = fields.Many2one("ir.model", required=True, ondelete="cascade")
    model_name = fields.Char("Technical Name", related="model_id.model", store=True)
    method = fields.Char(
        required=True,
        help="The technical name of the button, as developer mode shows it, or the XML id of the window that it opens.",
    )
    group_id = fields.Many2one("res.groups", ondelete="cascade", help="Empty means all who have the capability.")
    kwarg_names = fields.Char("Arguments", help="The keyword arguments that a call may give, separated by commas.")
    condition = fields.Char(help="The action is allowed only on records that match.")
    warning = fields.Char(compute="_compute_warning")

    @api.depends("group_id")
    def _compute_warning(self) -> None:
        for action in self:
            action.warning = self.env.ref("ai_gate.capability_action")._warning_for(action.group_id)

    @api.depends("name", "method")
    def _compute_display_name(self) -> None:
        for action in self:
            action.display_name = action.name or action.method

    @api.constrains("model_id", "method", "kwarg_names", "condition")
    def _check_action(self) -> None:
        protection = self.env["ai.gate"]._get_protection()
        for action in self:
            model = self.env[action.model_id.model]
            closed = model._abstract or not model._auto
            if closed or protection.model_kind(model._name) or protection.is_frozen(model._name):
                raise ValidationError(_("%s is protected, or has no records to act on.", action.model_id.name))
            if not can_be_allowed(model, action.method, protection):
                message = _(
                    "“%(method)s” is not a business action of %(model)s. "
                    "It must exist, be public, and not be a method that every model has, such as write. "
                    "An XML id must be that of a window action on the model's form or in its Action menu.",
                    method=action.method,
                    model=action.model_id.name,
                )
                raise ValidationError(message)
            for keyword in action._keywords():
                if keyword in FORBIDDEN_KEYWORDS or not keyword.isidentifier():
                    raise ValidationError(_("“%s” cannot be an argument of an allowed action.", keyword))
            try:
                conditions.check(model, conditions.cleaned(action.condition) or "[]")
            except Unevaluable as error:
                raise ValidationError(_("The condition is not a usable domain: %s", error)) from None

    def _keywords(self) -> frozenset[str]:
        return frozenset(re.findall(r"[^\s,]+", self.kwarg_names or ""))

    @api.model
    @tools.ormcache("revision", "self.env.lang")
    def _entries(self, revision: str) -> tuple[AllowedAction, ...]:
        return tuple(
            AllowedAction(
                each.model_name,
                each.method,
                each.name or "",
                each.group_id.id or None,
                each._keywords(),
                conditions.cleaned(each.condition),
            )
            for each in self._in_force()
        )
