import re
from typing import Any

from odoo import _, api, fields, models, tools
from odoo.exceptions import ValidationError

from .. import compat
from ..gate.tool import Tool
from ..language import translator
from ..tools.catalog import TOOLS
from ..tools.server_actions.arguments import Argument
from ..tools.server_actions.steps import Steps
from ..tools.server_actions.tool import TAG, as_tool

#: What every provider accepts as a name. The tools of MCP servers have that prefix.
TOOL_NAME = re.compile(r"(?!mcp_)[a-z][a-z0-9_]{0,63}")


class AiActionTool(models.Model):
    _name = "ai.action.tool"
    _inherit = ["ai.configuration.mixin"]
    _description = "AI Action Tool"
    _order = "tool_name"
    _rec_names_search = ["name", "tool_name"]

    name = fields.Char("Label", required=True, translate=True, help="What the chat and the preview call it.")
    tool_name = fields.Char(required=True, help="The name by which the model and programs call it.")
    description = fields.Text(required=True, help="Tells the model what the tool does, and when to use it.")
    active = fields.Boolean(default=True)
    # Not `restrict`, which would keep an app from being removed, nor `cascade`, which would lose the arguments.
    action_id = fields.Many2one(
        "ir.actions.server", "Server Action", ondelete="set null", domain=[("usage", "=", "ir_actions_server")]
    )
    model_id = fields.Many2one(related="action_id.model_id", help="The model on which the server action runs.")
    code = fields.Text(
        "Python Code", related="action_id.code", groups="base.group_system", help="Edit it on the server action."
    )
    action_type = fields.Selection(related="action_id.state", help="The type of the server action.")
    group_id = fields.Many2one(
        "res.groups", ondelete="cascade", help="Empty means all who have the capability and may run the server action."
    )
    argument_ids = fields.One2many("ai.action.tool.argument", "tool_id", "Arguments", copy=True)
    warning = fields.Char(compute="_compute_warning", compute_sudo=True)

    _sql_constraints = [("tool_name_unique", "UNIQUE(tool_name)", "Another tool has this name. Choose another.")]

    @api.depends("action_id", "group_id", "tool_name")
    @api.depends_context("lang")
    def _compute_warning(self) -> None:
        """In sudo: only what is wrong with the configuration."""
        capability = self.env.ref("ai_gate.capability_action")
        for tool in self:
            flaw = tool._flaw() if tool.action_id or tool._origin else ""
            tool.warning = flaw or tool._clash() or capability._warning_for(tool.group_id._origin)

    @api.constrains("tool_name")
    def _check_tool_name(self) -> None:
        for tool in self:
            if not TOOL_NAME.fullmatch(tool.tool_name):
                raise ValidationError(
                    _(
                        "A tool's name has up to 64 small letters, digits and underscores. It starts with a letter, "
                        "and not with mcp_."
                    )
                )
            if clash := tool._clash():
                raise ValidationError(clash)

    @api.constrains("action_id")
    def _check_action(self) -> None:
        for tool in self.filtered("action_id"):
            if flaw := tool._flaw():
                raise ValidationError(flaw)

    def copy_data(self, default: dict[str, Any] | None = None) -> list[dict[str, Any]]:
        copies = super().copy_data(default)
        return [{**vals, "tool_name": f"{vals['tool_name']}_copy", **(default or {})} for vals in copies]

    def _clash(self) -> str:
        """An addon that is installed later may bring a tool of this name, which then counts."""
        others = {each.name for each in self.env["ai.gate"]._get_tools() if TAG not in each.tags}
        return _("Another tool has this name. Choose another.") if self.tool_name in others else ""

    def _flaw(self) -> str:
        """Asked again at each call, since the server action can be edited at any time."""
        if not self.action_id:
            return str(_("This tool has no server action, so it is not offered."))
        return Steps(self.action_id._origin).flaw(self.env["ai.gate"]._get_protection())

    def _obstacle(self, env: api.Environment) -> str:
        """What keeps the user of `env` from this tool."""
        _ = translator(env)
        if self.group_id and self.group_id.id not in compat.group_ids(env.user):
            return _("This tool is limited to another group.")
        if flaw := self._flaw():
            return flaw
        return "" if Steps(self.action_id).may_run(env) else _("Your Odoo access rights do not let you run this tool.")

    def _arguments(self) -> list[Argument]:
        return [each._declared() for each in self.argument_ids]

    @api.model
    @tools.ormcache("revision", "self.env.lang")
    def _tools(self, revision: str) -> tuple[Tool, ...]:
        shipped = {each.name for each in TOOLS}
        return tuple(
            as_tool(tool.id, tool.tool_name, tool.name, tool.description, tool.model_id.model, tool._arguments())
            for tool in self._in_force()
            if tool.tool_name not in shipped
        )
