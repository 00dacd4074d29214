from odoo import fields, models, tools


class AiKnowledgePassage(models.Model):
    """A piece of a document's text. Only `search_knowledge` shows one, to those who may read where it stands."""

    _name = "ai.knowledge.passage"
    _description = "AI Knowledge Passage"
    _log_access = False
    _rec_name = "part"

    document_id = fields.Many2one("ai.knowledge.document", required=True, index=True, ondelete="cascade")
    # As its document has them, so that a search needs no join.
    source_id = fields.Many2one("ai.knowledge.source", required=True, ondelete="cascade")
    res_id = fields.Integer("Record ID")
    part = fields.Char(required=True)
    lang = fields.Char("Language of the Translation")
    title = fields.Char()
    text = fields.Text(required=True)
    digest = fields.Char(required=True)
    config = fields.Char("Text Search Configuration")
    size = fields.Integer("Words")
    embedded_with = fields.Char()

    def init(self) -> None:
        """The ORM has no fields of these types. An array needs no extension, and pgvector can read one."""
        self.env.cr.execute(
            """ALTER TABLE ai_knowledge_passage ADD COLUMN IF NOT EXISTS terms tsvector,
                                                ADD COLUMN IF NOT EXISTS embedding real[]"""
        )
        # A search reads the terms and the vector of each passage. In the row, they cost no second and third lookup.
        self.env.cr.execute("ALTER TABLE ai_knowledge_passage SET (toast_tuple_target = 8160)")
        # None on the terms: a search starts from the records that its caller may read, and counts all their passages.
        tools.create_index(
            self.env.cr, "ai_knowledge_passage_record_index", self._table, ["source_id", "res_id", "part"]
        )
