"""Putting documents that were read into the index."""

import hashlib
from collections.abc import Sequence
from typing import Any, NamedTuple

from odoo.tools import SQL

from ...tools.knowledge import parts
from ...tools.knowledge.ranking import searchable
from .listing import Listed
from .reading import Text

DOCUMENTS = """
    INSERT INTO ai_knowledge_document (source_id, kind, key, res_id, stamp, problem) VALUES %s
        ON CONFLICT (source_id, kind, key, res_id) DO UPDATE SET stamp = excluded.stamp, problem = excluded.problem
    RETURNING kind, key, res_id, id
"""
#: A text is in the language in which most of its words are stop words. A tie goes to the one that is expected.
PASSAGES = """
    INSERT INTO ai_knowledge_passage
           (source_id, document_id, digest, res_id, part, title, text, lang, config, terms, size)
    SELECT %s, document_id, digest, res_id, part, title, text, lang, config, terms, size
      FROM (VALUES %s) AS new (document_id, digest, res_id, part, title, text, lang, words, expected),
           LATERAL (SELECT config, terms, (SELECT coalesce(sum(cardinality(positions)), 0) FROM unnest(terms)) AS size
                      FROM unnest(%s::text[]) config, to_tsvector(config::regconfig, words) terms
                     ORDER BY size, config != expected LIMIT 1) best
"""


class Document(NamedTuple):
    listed: Listed
    passages: list[Text]
    problem: str | None


def store(source: Any, documents: Sequence[Document]) -> None:
    """A passage that has not changed stays, and keeps its embedding."""
    if not documents:
        return
    cr, configs = source.env.cr, source._configs()
    cr.execute(SQL(DOCUMENTS, SQL(", ").join((source.id, *each.listed, each.problem) for each in documents)))
    ids = {row[:-1]: row[-1] for row in cr.fetchall()}
    # A site that is down for a day still has what it had.
    read = {
        ids[each.listed[:-1]]: each
        for each in documents
        if each.passages or not (each.problem and each.listed.kind == parts.PAGE)
    }
    settings = (source.lang, sorted(configs.values()))
    wanted = {
        (id_, hashlib.sha256(repr((passage, settings)).encode()).hexdigest()[:32]): passage
        for id_, each in read.items()
        for passage in each.passages
    }
    cr.execute("SELECT document_id, digest, id FROM ai_knowledge_passage WHERE document_id = ANY(%s)", [list(read)])
    known = {row[:-1]: row[-1] for row in cr.fetchall()}
    cr.execute(
        "DELETE FROM ai_knowledge_passage WHERE id = ANY(%s)", [[known[key] for key in known.keys() - wanted.keys()]]
    )
    rows = [
        (
            *key,
            read[key[0]].listed.res_id,
            *each,
            searchable(f"{each.title}\n{each.text}"),
            configs[each.lang or source.lang],
        )
        for key, each in wanted.items()
        if key not in known
    ]
    if rows:
        cr.execute(SQL(PASSAGES, source.id, SQL(", ").join(rows), sorted(set(configs.values()))))
