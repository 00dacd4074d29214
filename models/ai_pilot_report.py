from odoo import fields, models, tools

EVENTS = [
    ("proposal", "Proposals"),
    ("approval", "Approvals"),
    ("rejection", "Rejections"),
    ("undo", "Undos"),
    ("violation", "Violations"),
]
QUERY = """
    SELECT proposal.id::bigint * 5 + place AS id, date, event, user_id, model_id, tool
      FROM ai_pending_write proposal, LATERAL (VALUES
            (0, 'proposal', create_date),
            (1, 'approval', CASE WHEN decided_by_id IS NOT NULL AND state != 'rejected' THEN decided_at END),
            (2, 'rejection', CASE WHEN state = 'rejected' AND code != 'amended' THEN decided_at END),
            (3, 'undo', undone_at)) AS events (place, event, date)
     WHERE date IS NOT NULL AND state != 'rehearsed'
     UNION ALL
    SELECT id::bigint * 5 + 4, create_date, 'violation', user_id, NULL, tool FROM ai_violation
"""


class AiPilotReport(models.Model):
    _name = "ai.pilot.report"
    _description = "AI Pilot Report"
    _auto = False
    _order = "date desc, id desc"
    _rec_name = "event"
    _depends = {
        "ai.pending.write": ["state", "decided_by_id", "decided_at", "undone_at"],
        "ai.violation": ["user_id"],
    }

    date = fields.Datetime(readonly=True)
    event = fields.Selection(EVENTS, readonly=True)
    user_id = fields.Many2one("res.users", readonly=True)
    model_id = fields.Many2one("ir.model", readonly=True)
    tool = fields.Char(readonly=True)

    def init(self) -> None:
        tools.drop_view_if_exists(self.env.cr, self._table)
        self.env.cr.execute(tools.SQL("CREATE VIEW %s AS (%s)", tools.SQL.identifier(self._table), tools.SQL(QUERY)))
