import re

from odoo import _, api, fields, models
from odoo.exceptions import ValidationError

from ..gate.policy.protected import USERS
from ..tools.server_actions.arguments import Argument

TYPES = [
    ("text", "Text"),
    ("number", "Number"),
    ("integer", "Whole Number"),
    ("boolean", "Yes or No"),
    ("date", "Date"),
    ("selection", "Selection"),
    ("link", "Link"),
]
NAME = re.compile(r"[a-z][a-z0-9_]{0,63}")
#: In any call, these say which records it is about.
RESERVED = ("id", "ids", "model")


class AiActionToolArgument(models.Model):
    _name = "ai.action.tool.argument"
    _inherit = ["ai.configuration.mixin"]
    _description = "AI Action Tool Argument"
    _order = "sequence, id"

    tool_id = fields.Many2one("ai.action.tool", required=True, index=True, ondelete="cascade")
    sequence = fields.Integer(default=10)
    name = fields.Char(required=True, help="The key under which the code finds it in arguments.")
    type = fields.Selection(TYPES, required=True, default="text")
    description = fields.Char(required=True, help="Tells the model what to give.")
    required = fields.Boolean()
    choices = fields.Char(help="A selection's values, separated by commas.")
    model_id = fields.Many2one("ir.model", "Linked Model", ondelete="cascade", domain=[("transient", "=", False)])

    _sql_constraints = [("name_unique", "UNIQUE(tool_id, name)", "Each argument of a tool has a name of its own.")]

    @api.constrains("name", "type", "choices", "model_id")
    def _check_argument(self) -> None:
        for argument in self:
            if not NAME.fullmatch(argument.name) or argument.name in RESERVED:
                message = _(
                    "“%s” cannot name an argument. Use small letters, digits and _, but not id, ids or model.",
                    argument.name,
                )
                raise ValidationError(message)
            if argument.type == "selection" and not argument._declared().choices:
                raise ValidationError(_("Give the choices of the argument “%s”.", argument.name))
            if argument.type == "link" and not argument._can_link():
                raise ValidationError(_("The argument “%s” needs a linked model that is not protected.", argument.name))

    def _can_link(self) -> bool:
        model = self.env.get(self.model_id.model)
        if model is None or model._abstract or model._transient:
            return False
        return model._name == USERS or not self.env["ai.gate"]._get_protection().model_kind(model._name)

    def _declared(self) -> Argument:
        choices = tuple(dict.fromkeys(filter(None, map(str.strip, (self.choices or "").split(",")))))
        return Argument(self.name, self.type, self.description, self.required, choices, self.model_id.model or "")
