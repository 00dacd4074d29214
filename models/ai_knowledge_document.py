from odoo import fields, models


class AiKnowledgeDocument(models.Model):
    """What the index has read of a source. Its fields are those of `Listed`. Only the indexer writes it, in SQL."""

    _name = "ai.knowledge.document"
    _description = "AI Knowledge Document"
    _log_access = False
    _rec_name = "kind"

    source_id = fields.Many2one("ai.knowledge.source", required=True, ondelete="cascade")
    kind = fields.Char(required=True)
    # No foreign keys: deleting a record would then change the addon's own data, which the gate refuses to AI.
    key = fields.Char(required=True)
    res_id = fields.Integer("Record ID", required=True)
    stamp = fields.Char()
    problem = fields.Text()

    _sql_constraints = [("once", "UNIQUE(source_id, kind, key, res_id)", "A document is indexed once.")]
