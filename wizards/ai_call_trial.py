from typing import Any

from odoo import _, api, fields, models
from odoo.exceptions import AccessError

from .. import compat
from ..gate.access.read_access import ReadAccess
from ..gate.calls.external_executor import ExternalExecutor
from ..gate.calls.schema_change import SchemaChangeExecutor
from ..gate.dispatcher import GateCall
from ..gate.inputs import arguments
from ..gate.origin import Origin
from ..gate.policy.rules import Unevaluable
from ..gate.verdict import Denial, Refused
from ..gate.writes.checks import conditions
from ..gate.writes.proposal import Proposals

VERDICTS = [
    ("ok", "Allowed"),
    ("pending", "Allowed, once confirmed"),
    ("refused", "Refused"),
    ("error", "Error"),
    ("withheld", "Not Shown"),
]
EXAMPLE = '{"model": "res.partner", "fields": ["name", "email"], "limit": 5}'


class AiCallTrial(models.TransientModel):
    _name = "ai.call.trial"
    _description = "Try an AI Tool Call"

    user_id = fields.Many2one(
        "res.users", "As User", required=True, default=lambda self: self.env.user, domain=[("share", "=", False)]
    )
    agent_id = fields.Many2one("ai.agent", help="An agent narrows what the user may do.")
    tool = fields.Selection("_tool_names", required=True, default="search")
    arguments = fields.Text(default=EXAMPLE)
    status = fields.Selection(VERDICTS, "Verdict", readonly=True)
    code = fields.Char(readonly=True)
    message = fields.Text("Explanation", readonly=True)
    rule_ids = fields.Many2many("ai.policy.rule", string="Deciding Rules", readonly=True)

    @api.model
    def _tool_names(self) -> list[tuple[str, str]]:
        return [(tool.name, tool.name) for tool in self.env["ai.gate"]._get_tools()]

    def _compute_display_name(self) -> None:
        self.display_name = _("Try a Call")

    @api.onchange("user_id", "agent_id", "tool", "arguments")
    def _onchange_call(self) -> None:
        self.update({"status": False, "code": False, "message": False, "rule_ids": False})

    def action_try(self) -> None:
        """Give the gate's verdict on the call. Nothing is logged or changed, and no result is shown."""
        compat.check_access(self.ensure_one(), "write")
        if not self.env.user.has_group("ai_gate.group_ai_admin"):
            raise AccessError(_("Only AI administrators can try a call."))
        passage = GateCall(
            self.env(user=self.user_id.id, context={"lang": self.env.lang}), Origin(self.agent_id.id or None)
        )
        status, denial = self._verdict(passage)
        if not all(self._could_check(*each) for each in passage.context.conditions):
            message = _("The verdict is not shown: it rests on a condition about data that you cannot read.")
            self.write({"status": "withheld", "code": False, "message": message, "rule_ids": [(5,)]})
            return
        rules = denial.rules if isinstance(denial, Refused) else passage.context.rules
        self.write(
            {
                "status": status,
                "code": denial.code if denial else False,
                "message": self._explain(denial, bool(rules)),
                "rule_ids": [(6, 0, sorted(rules))],
            }
        )

    def _verdict(self, passage: GateCall) -> tuple[str, Denial | None]:
        try:
            tool = passage.admit(self.tool, self.arguments or "")
            if tool.outside:
                errands = ExternalExecutor(passage)
                return "pending" if errands.waits(errands.prepare(tool)) else "ok", None
            if tool.alters:
                SchemaChangeExecutor(passage).prepare(tool)
                return "pending", None
            if not tool.writes:
                passage.read(tool)
                return "ok", None
            proposals = Proposals(passage)
            return "pending" if proposals.waits(proposals.plan(tool)[1]) else "ok", None
        except Denial as denial:
            return denial.status, denial

    def _could_check(self, records: models.BaseModel, condition: str) -> bool:
        """Whoever writes conditions and sees their verdicts could otherwise read any value, a guess at a time."""
        own = records.with_env(GateCall(self.env, Origin()).env).exists()
        try:
            compat.check_access(own, "read")
            # A condition may also look into other records, or name the user.
            return conditions.matching(own, condition) == conditions.matching(own.with_env(records.env), condition)
        except (AccessError, Unevaluable):
            return False

    def _explain(self, denial: Denial | None, ruled: bool) -> Any:
        if denial is None:
            return (
                _("These rules allow it.")
                if ruled
                else _("No rule is needed: reading is allowed unless a rule denies it.")
            )
        if denial.is_public or self.user_id == self.env.user or denial.message == self._own_message():
            return denial.message
        return _("The message is not shown, since it may quote data that this user can read and you cannot.")

    def _own_message(self) -> str:
        """What the same arguments tell the administrator. They are only checked, so no capability is needed."""
        passage = GateCall(self.env, Origin())
        try:
            tool = next(tool for tool in self.env["ai.gate"]._get_tools() if tool.name == self.tool)
            with passage.looking():
                tool.handler(ReadAccess(passage.context), arguments.prepare(self.arguments or "", tool.validator))
        except Denial as denial:
            return denial.message
        return ""
