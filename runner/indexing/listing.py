"""What a source holds now, as far as its user may read it, and how that differs from the index."""

import hashlib
from typing import Any, NamedTuple

from odoo import fields
from odoo.tools import SQL

from ...gate.access.read_access import ReadAccess
from ...tools.knowledge import parts
from ...tools.records.history import WRITTEN

#: A document of this kind holds all the indexed fields of one record.
FIELDS = "@fields"
SAME = SQL("(known.kind, known.key, known.res_id) = (listed.kind, listed.key, listed.res_id)")


class Listed(NamedTuple):
    """One document: a record's fields, a message, a file or a web page."""

    kind: str
    #: The id of the message or the file, or the page's address.
    key: str
    res_id: int
    #: Changes when the document has to be read again.
    stamp: str


class Listing:
    def __init__(self, access: ReadAccess, source: Any) -> None:
        self.cr = access.env.cr
        self.source = source
        #: Those of a source of records.
        self.parts = parts.of_records(access, source) if source.kind == parts.RECORDS else {}
        settings = (source.revision, sorted(self.parts), sorted(source._configs().items()))
        prefix = hashlib.sha256(repr(settings).encode()).hexdigest()[:8]
        self.query = SQL(
            """(SELECT kind::text, key::text, res_id, concat(%s, stamp) AS stamp
                  FROM (%s) found (kind, key, res_id, stamp))""",
            prefix,
            SQL(" UNION ALL ").join([SQL("SELECT '', '', 0, '' WHERE false"), *self._selects(access)]),
        )

    def _selects(self, access: ReadAccess) -> list[SQL]:
        source = self.source
        if source.kind == parts.PAGES:
            return [SQL("SELECT %s, unnest(%s::text[]), 0, %s", parts.PAGE, source._urls(), str(fields.Date.today()))]
        if source.kind == parts.FILES:
            ids = source.attachment_ids.ids if parts.shows_files(access) else []
            return [SQL("SELECT %s, id::text, 0, checksum FROM ir_attachment WHERE id = ANY(%s)", parts.FILE, ids)]
        if not self.parts:
            return []
        model = access.env[source.model_name]
        ids = model._search([*access.limit(model), *source._domain(access.env)]).subselect()
        table, selects = SQL.identifier(model._table), []
        if self.parts.keys() - {parts.MESSAGE, parts.FILE}:
            selects.append(SQL("SELECT %s, '', id, write_date::text FROM %s WHERE id IN %s", FIELDS, table, ids))
        if parts.MESSAGE in self.parts:
            messages = """SELECT %s, id::text, res_id, write_date::text FROM mail_message
                           WHERE model = %s AND res_id IN %s AND message_type IN %s AND body != ''"""
            selects.append(SQL(messages, parts.MESSAGE, model._name, ids, WRITTEN))
        if parts.FILE in self.parts:
            files = """SELECT %s, id::text, res_id, checksum FROM ir_attachment
                        WHERE res_model = %s AND res_id IN %s AND res_field IS NULL AND type = 'binary'
                          AND NOT starts_with(coalesce(mimetype, ''), 'image/')"""
            selects.append(SQL(files, parts.FILE, model._name, ids))
        return selects

    def forget_the_rest(self) -> None:
        query = """DELETE FROM ai_knowledge_document known
                    WHERE source_id = %s AND NOT EXISTS (SELECT FROM %s listed WHERE %s)"""
        self.cr.execute(SQL(query, self.source.id, self.query, SAME))

    def outdated(self, limit: int) -> tuple[list[Listed], int]:
        """So many of those that are new or changed, and the number of them all."""
        query = """SELECT listed.*, count(*) OVER () FROM %s listed
                     LEFT JOIN ai_knowledge_document known ON known.source_id = %s AND %s
                    WHERE known.stamp IS DISTINCT FROM listed.stamp LIMIT %s"""
        self.cr.execute(SQL(query, self.query, self.source.id, SAME, limit))
        rows = self.cr.fetchall()
        return [Listed(*row[:-1]) for row in rows], rows[0][-1] if rows else 0
