from typing import Any

from odoo import _, fields, models, tools

from .. import compat
from ..settings import Settings
from .ai_change_kind_mixin import KIND_FIELDS

#: A corrected proposal is `rejected` with the code `amended`. It counts once, and its replacement only if undone.
QUERY = """
    SELECT min(id) AS id, agent_id, tool, model_id, operation, names,
           count(*) FILTER (WHERE state = 'applied' AND decided_by_id IS NOT NULL
                              AND amended_by_id IS NULL) AS confirmed,
           count(*) FILTER (WHERE code = 'amended' AND amended_by_id IS NULL) AS amended,
           count(*) FILTER (WHERE code = 'rejected') AS rejected,
           count(*) FILTER (WHERE state = 'undone') AS undone,
           count(*) FILTER (WHERE state = 'applied' AND decided_by_id IS NULL) AS alone,
           max(coalesce(undone_at, decided_at)) FILTER (WHERE state IN ('rejected', 'undone')) AS faulted_at
      FROM ai_pending_write
     WHERE agent_id IS NOT NULL AND supervisor_id IS NOT NULL AND operation IS NOT NULL
       AND state IN ('applied', 'rejected', 'undone')
     GROUP BY agent_id, tool, model_id, operation, names
"""


class AiTrackRecord(models.Model):
    """What became of an unattended agent's proposals, for each kind of change."""

    _name = "ai.track.record"
    _inherit = ["ai.change.kind.mixin"]
    _description = "AI Track Record"
    _auto = False
    _order = "agent_id, confirmed desc, id"
    _rec_name = "change"
    _rec_names_search = ["agent_id", "model_id", "names"]
    _depends = {
        "ai.pending.write": [*KIND_FIELDS, "state", "code", "decided_by_id", "decided_at", "undone_at", "amended_by_id"]
    }

    confirmed = fields.Integer("Confirmed Unchanged", readonly=True)
    amended = fields.Integer("Corrected", readonly=True)
    rejected = fields.Integer(readonly=True)
    undone = fields.Integer(readonly=True)
    alone = fields.Integer("Applied Alone", readonly=True)
    faulted_at = fields.Datetime("Last Corrected, Rejected or Undone", readonly=True)
    in_a_row = fields.Integer(
        "In a Row",
        compute="_compute_standing",
        compute_sudo=True,
        help="Confirmed unchanged since the last one that was not, with today's model and instructions. "
        "Changes that always wait do not count.",
        **compat.NO_TOTAL,
    )
    task_ids = fields.Many2many("ai.task", string="Tasks", compute="_compute_standing", compute_sudo=True)
    grant_id = fields.Many2one("ai.grant", compute="_compute_standing", compute_sudo=True)
    standing = fields.Selection(
        [("suggested", "Suggested"), ("active", "Granted"), ("suspended", "Suspended")],
        "Grant Status",
        compute="_compute_standing",
        compute_sudo=True,
    )

    def init(self) -> None:
        tools.drop_view_if_exists(self.env.cr, self._table)
        self.env.cr.execute(tools.SQL("CREATE VIEW %s AS (%s)", tools.SQL.identifier(self._table), tools.SQL(QUERY)))

    def _compute_standing(self) -> None:
        """In sudo: only counts of the agent's own proposals."""
        threshold, grants = Settings.load(self.env).grant_threshold, self.env["ai.grant"]
        for row in self:
            tasks = row.agent_id.task_ids
            by_setup = dict(zip(tasks._setups(), tasks, strict=True))
            unchanged = [("state", "=", "applied"), ("decided_by_id", "!=", False), ("amended_by_id", "=", False)]
            since = [("decided_at", ">", row.faulted_at)] if row.faulted_at else []
            earned = [*row._same_kind(), *unchanged, *since, ("setup", "in", list(by_setup))]
            counts = dict(self.env["ai.pending.write"]._read_group(earned, ["setup"], ["__count"]))
            row.in_a_row, row.task_ids = sum(counts.values()), tasks.browse().union(*map(by_setup.get, counts))
            own = grants.search(row._same_kind()).filtered(lambda grant: grant.state != "ended")
            row.grant_id = (own or grants._covering(row.agent_id.id, row._kind()))[:1]
            row.standing = row.grant_id.state or (row.in_a_row >= threshold and "suggested")

    def action_grant(self) -> dict[str, Any]:
        """Open its grant, or a new one that is not saved yet."""
        compat.check_access(self.ensure_one(), "read")
        if self.grant_id:
            return self.grant_id.get_formview_action()
        values = {name: value for name, _operator, value in self._same_kind()}
        values["task_ids"] = (self.task_ids or self.agent_id.task_ids).ids
        return {
            "type": "ir.actions.act_window",
            "name": _("New Grant"),
            "res_model": "ai.grant",
            "views": [(False, "form")],
            "target": "new",
            "context": {f"default_{name}": value for name, value in values.items()},
        }

    def action_view_proposals(self) -> dict[str, Any]:
        action = self.env["ir.actions.actions"]._for_xml_id("ai_gate.action_ai_pending_write")
        return {**action, "domain": [*self.ensure_one()._same_kind(), ("state", "!=", "rehearsed")]}
