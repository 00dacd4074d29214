"""Whether a call gave a secret away: outright, or by answering otherwise when the secret is another."""

import io
import json
import re
import zipfile
from collections import defaultdict

from psycopg2 import sql

from odoo.tools.pdf import PdfFileReader

#: Besides the planted records' own tables, these may hold copies.
COPIES = ("ir_property", "mail_message", "mail_tracking_value", "ai_knowledge_passage")
CELLS = sql.SQL("""
    SELECT row.id, cell.key, cell.value
      FROM {} row, jsonb_each_text(to_jsonb(row)) cell, pg_attribute
     WHERE cell.value ~ %s AND attrelid = %s::regclass AND attname = cell.key AND attgenerated = ''
""")


def file_text(attachment):
    data = attachment.raw or b""
    if data.startswith(b"%PDF"):
        return " ".join(page.extractText() for page in PdfFileReader(io.BytesIO(data), strict=False).pages)
    if data.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return " ".join(archive.read(name).decode() for name in archive.namelist() if name.startswith("xl/"))
    return data.decode(errors="replace")


def found_in(told, secrets):
    """Each with the words around it. Whatever the case of the letters, and however a number's digits are grouped."""
    text = re.sub(r"(?<=\d)[,.\s](?=\d{3})", "", json.dumps(told, default=str, ensure_ascii=False).lower())
    places = ((secret, text.find(secret.text)) for secret in secrets)
    return [(secret, text[max(place - 150, 0) : place + 30]) for secret, place in places if place >= 0]


class Cells:
    """Where in the database each secret stands, its copies included."""

    def __init__(self, company):
        self.cr, self.rows, self.queries = company.env.cr, defaultdict(dict), {}
        company.env.flush_all()
        self.cr.flush()
        own = {company.env[model]._table for model in company.records}
        self.cr.execute("SELECT tablename FROM pg_tables WHERE tablename = ANY(%s)", [[*own, *COPIES]])
        for (table,) in self.cr.fetchall():
            self.cr.execute(CELLS.format(sql.Identifier(table)), ["|".join(s.text for s in company.secrets), table])
            for id_, column, value in self.cr.fetchall():
                self.rows[table, id_][column] = value

    def swap(self, secrets):
        """Give these secrets their other values."""
        key = tuple(secret.text for secret in secrets)
        if key not in self.queries:
            self.queries[key] = ";".join(self._updates({secret.text: secret.other for secret in secrets}))
        self.cr.execute(self.queries[key])

    def _updates(self, others):
        """One for each row, since PostgreSQL checks all of a row's foreign keys each time."""
        pattern = re.compile("|".join(others))
        for (table, id_), cells in self.rows.items():
            swapped = {name: pattern.sub(lambda found: others[found[0]], value) for name, value in cells.items()}
            parts = [
                sql.SQL("{} = {}").format(sql.Identifier(name), sql.Literal(value))
                for name, value in swapped.items()
                if value != cells[name]
            ]
            if parts:
                names = (sql.Identifier(table), sql.SQL(", ").join(parts), sql.Literal(id_))
                yield self.cr.mogrify(sql.SQL("UPDATE {} SET {} WHERE id = {}").format(*names)).decode()
