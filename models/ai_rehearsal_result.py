from typing import Any

from odoo import _, api, fields, models
from odoo.exceptions import UserError

from ..gate.executor import RECORDS
from ..gate.outcome import Status
from ..gate.writes.preview.viewer import in_one_line
from ..gate.writes.proposal import REHEARSED, Proposal
from ..gate.writes.replacement import make_real


class AiRehearsalResult(models.Model):
    """What one run of a rehearsal would have done. The task's own run is about no record."""

    _name = "ai.rehearsal.result"
    _inherit = ["ai.record.mixin", "ai.journal.mixin"]
    _description = "AI Rehearsal Result"
    _order = "id"

    rehearsal_id = fields.Many2one("ai.rehearsal", required=True, readonly=True, index=True, ondelete="cascade")
    run_id = fields.Many2one("ai.run", required=True, readonly=True, index=True, ondelete="cascade")
    res_model = fields.Char(required=False)
    res_id = fields.Integer(required=False)
    state = fields.Selection(related="run_id.state")
    cost = fields.Float(related="run_id.cost")
    progress = fields.Json(related="run_id.progress", related_sudo=False)
    changes = fields.Text("Would Change", compute="_compute_report")
    problems = fields.Text("Refused or Failed", compute="_compute_report", help="With the rule that is missing.")
    can_propose = fields.Boolean(compute="_compute_report")
    is_proposed = fields.Boolean("Proposed", compute="_compute_report")

    @api.depends_context("uid")
    def _compute_display_name(self) -> None:
        own = self.filtered(lambda result: not result.res_model)
        own.display_name = _("The task's own run")
        super(AiRehearsalResult, self - own)._compute_display_name()

    @api.depends_context("uid")
    def _compute_report(self) -> None:
        """With the viewer's own rights, so an administrator who is not the supervisor sees no values."""
        for result in self:
            rehearsed = result._rehearsed()
            lines = (
                f"{each.name}: {in_one_line(each.card['preview'])}" if each.card else each.name for each in rehearsed
            )
            result.changes = "\n".join(lines) or False
            result.problems = "\n".join(dict.fromkeys(filter(None, result._problems()))) or False
            result.is_proposed = bool(rehearsed.replacement_ids)
            is_supervisor = result.run_id.supervisor_id == self.env.user
            has_changes = any(each.kind == RECORDS and not each.cleared for each in rehearsed)
            result.can_propose = is_supervisor and has_changes and result.state == "done" and not result.is_proposed

    def _problems(self) -> list[str]:
        """An error can quote records, so its words are in the transcript, and the log has only its code."""
        run = self.run_id
        outcomes = (each.outcome for turn in run._transcript().turns for each in turn.results.values())
        errors = [outcome.message for outcome in outcomes if outcome.status is Status.ERROR]
        statuses = ["refused"] if errors else ["refused", "error"]
        entries = self.env["ai.log"].search([("run_id", "=", run.id), ("status", "in", statuses)], order="id")
        return [*(entry.reason or entry.code for entry in entries), *errors, run.cause]

    def _rehearsed(self) -> Any:
        return self.env["ai.pending.write"].search(
            [("run_id", "=", self.run_id.id), ("state", "=", REHEARSED)], order="id"
        )

    def action_propose(self) -> dict[str, Any]:
        """Preview their changes anew, as proposals that wait for the supervisor. If one cannot be, none is."""
        self.invalidate_recordset(["can_propose"])
        chosen = self.filtered("can_propose")
        if not chosen:
            raise UserError(
                _("None of these has a change that you can propose. Only the supervisor can, and only once.")
            )
        made = []
        with self.env.cr.savepoint():
            for result in chosen:
                rehearsed = result._rehearsed().filtered(lambda each: each.kind == RECORDS)._locked()._seen_whole()
                try:
                    made += make_real([Proposal(each) for each in rehearsed])
                except UserError as error:
                    words = {"record": result.display_name, "why": error.args[0]}
                    raise UserError(_("Nothing was proposed, because of %(record)s: %(why)s", **words)) from None
        action = self.env["ir.actions.actions"]._for_xml_id("ai_gate.action_ai_pending_write")
        return {**action, "domain": [("id", "in", [each.record.id for each in made])]}
