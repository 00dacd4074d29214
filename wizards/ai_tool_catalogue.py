import json

from odoo import Command, _, api, fields, models
from odoo.exceptions import AccessError

from ..gate import admission
from ..gate.origin import UNATTENDED, Origin, Place
from ..runner.states import PLACES


class AiToolCatalogue(models.TransientModel):
    _name = "ai.tool.catalogue"
    _description = "AI Tools"

    user_id = fields.Many2one(
        "res.users", required=True, default=lambda self: self.env.user, domain=[("share", "=", False)]
    )
    agent_id = fields.Many2one("ai.agent", help="An agent narrows what the user may do.")
    place = fields.Selection(
        [*PLACES, ("mcp", "MCP Client"), ("program", "Program")], "Where", required=True, default="chat"
    )
    line_ids = fields.One2many(
        "ai.tool.catalogue.line", "catalogue_id", "Tools", compute="_compute_line_ids", store=True
    )

    @api.model
    def _open(self) -> dict[str, object]:
        form = {"type": "ir.actions.act_window", "name": _("Tools"), "views": [(False, "form")]}
        return {**form, "res_model": self._name, "res_id": self.create({}).id}

    def _compute_display_name(self) -> None:
        self.display_name = _("Tools")

    @api.onchange("agent_id")
    def _onchange_agent(self) -> None:
        if self.agent_id.user_id:
            self.update({"user_id": self.agent_id.user_id.id, "place": Place.TASK.value})
        elif self.place and Place(self.place) in UNATTENDED:
            self.place = Place.CHAT.value

    @api.depends("user_id", "agent_id", "place")
    def _compute_line_ids(self) -> None:
        if not self.env.user.has_group("ai_gate.group_ai_admin"):
            raise AccessError(_("Only AI administrators can see what others are offered."))
        for catalogue in self:
            lines = catalogue._lines() if catalogue.user_id and catalogue.place else []
            catalogue.line_ids = [Command.clear(), *map(Command.create, lines)]

    def _lines(self) -> list[dict[str, object]]:
        origin = Origin(self.agent_id.id or None, place=Place(self.place))
        call_context = self.env(user=self.user_id.id, context={"lang": self.env.lang})["ai.gate"]._call_context(origin)
        lines: list[dict[str, object]] = []
        for tool in call_context.get_tools():
            refusal = admission.caller_refusal(call_context) or admission.tool_refusal(call_context, tool)
            lines.append(
                {
                    "name": tool.name,
                    "description": tool.description,
                    "tags": ", ".join(tool.tags),
                    "category": tool.category,
                    "capability": ", ".join(tool.capabilities),
                    "schema": json.dumps(tool.listing()["schema"], indent=2, ensure_ascii=False),
                    "offered": not refusal,
                    "reason": refusal.message if refusal else _("The capability is on for this user."),
                }
            )
        return lines
