from typing import Any

from odoo import Command, _, api, fields, models
from odoo.exceptions import AccessError

from .. import compat
from ..gate import admission
from ..gate.call import GateCall
from ..gate.environment import rebuilt
from ..gate.executors import EXECUTORS
from ..gate.origin import Origin
from ..gate.outcome import Outcome
from ..gate.policy.rules import Unevaluable
from ..gate.tool import Kind
from ..gate.verdict import Denial, Refused
from ..gate.writes.checks import conditions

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
        gate = self.env(user=self.user_id.id, context={"lang": self.env.lang})["ai.gate"]
        call = GateCall.start(gate._call_context(Origin(self.agent_id.id or None)), self.tool)
        status, denial = self._verdict(call)
        if not all(self._could_check(*each) for each in call.findings.conditions):
            message = _("The verdict is not shown: it rests on a condition about data that you cannot read.")
            self.write({"status": "withheld", "code": False, "message": message, "rule_ids": [Command.clear()]})
            return
        rules = denial.rules if isinstance(denial, Refused) else call.findings.rules
        self.write(
            {
                "status": status,
                "code": denial.code if denial else False,
                "message": self._explain(denial) if denial else self._why_allowed(call, bool(rules)),
                "rule_ids": [Command.set(sorted(rules))],
            }
        )

    def _verdict(self, call: GateCall) -> tuple[str, Denial | None]:
        """Steps 1 to 7."""
        try:
            call = admission.admit(call, self.arguments or "")
            with call.context.rolled_back(), EXECUTORS[call.kind].check(call) as executor:
                preview = executor.preview()
        except Denial as denial:
            return Outcome.of_denial(denial).status.value, denial
        return "pending" if preview and preview.waits else "ok", None

    def _could_check(self, records: models.BaseModel, condition: str) -> bool:
        """Whoever writes conditions and sees their verdicts could otherwise read any value, a guess at a time."""
        own = records.with_env(rebuilt(self.env)).exists()
        try:
            compat.check_access(own, "read")
            # A condition may also look into other records, or name the user.
            return conditions.matching(own, condition) == conditions.matching(own.with_env(records.env), condition)
        except (AccessError, Unevaluable):
            return False

    def _why_allowed(self, call: GateCall, ruled: bool) -> Any:
        if "action" in call.tool.capabilities:
            return _("It is listed under Allowed Actions, and no rule denies what it changes.")
        if ruled:
            return _("These rules allow it.")
        if call.tool.kind is Kind.READ and "read" in call.tool.capabilities:
            return _("No rule is needed: reading is allowed unless a rule denies it.")
        return _("No rule is needed for this tool: its capability is enough.")

    def _explain(self, denial: Denial) -> Any:
        if denial.is_public or self.user_id == self.env.user or denial.message == self._own_message():
            return denial.message
        return _("The message is not shown, since it may quote data that this user can read and you cannot.")

    def _own_message(self) -> str:
        """What the same arguments tell the administrator. They are only checked, so no capability is needed."""
        call = GateCall.start(self.env["ai.gate"]._call_context(), self.tool)
        try:
            with call.context.rolled_back():
                call.tool.handler(call.access, admission.check_arguments(call, self.arguments or "").arguments)
        except Denial as denial:
            return denial.message
        return ""
