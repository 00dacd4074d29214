from odoo import fields, models


class AiRunLease(models.Model):
    """Only the table of runner/leases.py. Nobody has access to it through the ORM."""

    _name = "ai.run.lease"
    _description = "AI Run Lease"
    _log_access = False

    run_id = fields.Many2one("ai.run", required=True, index=True, ondelete="cascade")
    claim = fields.Char(required=True)
    expires_at = fields.Datetime(required=True)
    provider = fields.Integer()
    slot = fields.Integer(help="Each of a provider's parallel calls has a number, which one lease can hold.")
    step = fields.Integer()
    draft = fields.Text()

    _sql_constraints = [("slot_unique", "UNIQUE(provider, slot)", "Each slot of a provider has one lease.")]
