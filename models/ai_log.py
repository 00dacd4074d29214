import json
import time
from dataclasses import asdict
from typing import Any

from odoo import api, fields, models, tools

from .. import compat
from ..gate.call import GateCall
from ..gate.outcome import Outcome
from ..gate.policy.actions import FORBIDDEN_KEYWORDS
from ..gate.verdict import Missing, Refused
from ..runner.budget import day_start
from ..util.text import storable

STATUSES = [("ok", "Done"), ("pending", "Proposed"), ("refused", "Refused"), ("error", "Error")]
DETAIL_CHARS = 4_000


class AiLog(models.Model):
    _name = "ai.log"
    _inherit = ["ai.journal.mixin"]
    _description = "AI Log Entry"
    _order = "id desc"
    _rec_name = "tool"
    _log_access = False

    create_date = fields.Datetime("Time", default=fields.Datetime.now, readonly=True, index=True)
    user_id = fields.Many2one("res.users", required=True, readonly=True, ondelete="cascade")
    company_id = fields.Many2one("res.company", readonly=True)
    agent_id = fields.Many2one("ai.agent", readonly=True)
    run_id = fields.Many2one("ai.run", readonly=True, index="btree_not_null")
    write_id = fields.Many2one("ai.pending.write", "Proposal", readonly=True, index="btree_not_null")
    amended_by_id = fields.Many2one(related="write_id.amended_by_id")
    amended_fields = fields.Char(related="write_id.amended_fields")
    tool = fields.Char(readonly=True)
    model_name = fields.Char("Model", readonly=True)
    status = fields.Selection(STATUSES, "Verdict", readonly=True)
    code = fields.Char(readonly=True)
    reason = fields.Text(readonly=True)
    milliseconds = fields.Integer("Duration (ms)", readonly=True)
    went_out = fields.Boolean("Left Odoo", readonly=True)
    rules = fields.Json("Rule IDs", readonly=True)
    rule_ids = fields.Many2many(
        "ai.policy.rule",
        string="Deciding Rules",
        compute="_compute_rule_ids",
        context={"active_test": False},
        groups="ai_gate.group_ai_admin",
    )
    missing = fields.Json("Missing Allows", readonly=True)
    private_arguments = fields.Text(groups=compat.NO_ACCESS, prefetch=False)
    private_message = fields.Text(groups=compat.NO_ACCESS, prefetch=False)
    arguments = fields.Text(compute="_compute_details")
    message = fields.Text(compute="_compute_details")

    def init(self) -> None:
        tools.create_index(self.env.cr, "ai_log_user_time_index", self._table, ["user_id", "create_date"])
        tools.create_index(self.env.cr, "ai_log_missing_index", self._table, ["id"], where="missing IS NOT NULL")

    def _compute_rule_ids(self) -> None:
        for entry in self:
            entry.rule_ids = self.env["ai.policy.rule"].browse(entry.rules or ()).exists()

    @api.depends_context("uid")
    def _compute_details(self) -> None:
        for entry in self:
            own = entry._private()
            entry.arguments, entry.message = own.private_arguments, own.private_message or entry.reason

    @api.model
    def _record(self, call: GateCall, outcome: Outcome) -> int:
        """In SQL: every call pays for this row, and no default or context can touch it."""
        origin, denial = call.context.origin, outcome.denial
        refusal = denial if isinstance(denial, Refused) else None
        model = str(call.arguments.get("model", "")).strip()
        rules = sorted(refusal.rules if refusal else call.findings.rules)
        missing = [self._missing(call, each) for each in refusal.missing] if refusal else []
        public = denial is not None and denial.is_public
        self.env.cr.execute(
            """INSERT INTO ai_log (create_date, user_id, company_id, agent_id, run_id, write_id, tool, model_name,
                                   status, code, reason, milliseconds, rules, missing, private_arguments,
                                   private_message, went_out)
               VALUES (%s, %s, %s, (SELECT id FROM ai_agent WHERE id = %s), %s, %s, %s, %s,
                       %s, %s, %s, %s, %s, %s, %s, %s, %s) RETURNING id""",
            [
                fields.Datetime.now(),
                self.env.uid,
                call.context.companies[0],
                origin.agent_id,
                origin.run_id,
                outcome.write_id,
                call.tool.name,
                model if model in self.env.registry else None,
                outcome.status.value,
                outcome.code or None,
                outcome.message if public else None,
                round((time.perf_counter() - call.started_at) * 1000),
                json.dumps(rules) if rules else None,
                json.dumps(missing) if missing else None,
                json.dumps(call.arguments, ensure_ascii=False)[:DETAIL_CHARS] if call.arguments else None,
                storable(outcome.message)[:DETAIL_CHARS] if denial and not public else None,
                call.went_out,
            ],
        )
        return int(self.env.cr.fetchone()[0])

    @api.model
    def _missing(self, call: GateCall, missing: Missing) -> dict[str, Any]:
        """A missing allow as it is stored, with the group that Add Rule would give it to."""
        group = self.env["ai.pilot"]._group_for(call.context.groups, missing.model) or call.capability_group()
        keywords = sorted(name for name in missing.keywords if name.isidentifier() and name not in FORBIDDEN_KEYWORDS)
        return {**asdict(missing), "keywords": keywords, "group": group}

    @api.model
    def _retract(self, log_id: int) -> None:
        """Remove the row that an outside call left on its way out, now that its outcome is about to be recorded."""
        self.env.cr.execute("DELETE FROM ai_log WHERE id = %s", [log_id])

    @api.model
    def _external_calls_today(self, tools_used: tuple[str, ...]) -> int:
        today = [("user_id", "=", self.env.uid), ("create_date", ">=", day_start())]
        return int(self.search_count([*today, ("went_out", "=", True), ("tool", "in", tools_used)]))
