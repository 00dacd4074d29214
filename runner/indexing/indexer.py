"""Bringing one source's index up to date, for as long as there is time. What is left is found again the next time."""

import hashlib
import time
from contextlib import suppress
from typing import Any

from odoo.exceptions import UserError

from ...gate.access.read_access import ReadAccess
from ...gate.verdict import Denial
from ...llm.embeddings import embed
from ...llm.errors import Fault, ProviderError
from ...net.errors import OutsideError
from ...net.interrupt import Interrupt
from ...tools.knowledge import parts
from ...tools.knowledge.ranking import searchable
from ...util.text import storable
from . import splitting
from .listing import Listed, Listing
from .reading import Reader, Text

#: Documents that one query lists, and that the ORM fetches together.
LISTED, FETCHED = 20_000, 500
#: Passages in one request for embeddings, and the time that it may take.
EMBEDDED, EMBEDDING_SECONDS = 32, 60
#: The text of one document beyond this is left out, and its source says so.
MOST_PASSAGES = 2_000
#: A text is in the language in which most of its words are stop words. A tie goes to the one that is expected.
INSERT = """
    INSERT INTO ai_knowledge_passage
           (document_id, source_id, res_id, part, lang, title, text, digest, config, terms, size)
    SELECT %(document)s, %(source)s, %(record)s, part, lang, title, text, digest, config, terms, size
      FROM unnest(%(parts)s::text[], %(langs)s::text[], %(titles)s::text[], %(texts)s::text[], %(digests)s::text[],
                  %(words)s::text[], %(expected)s::text[]) AS new (part, lang, title, text, digest, words, expected),
           LATERAL (SELECT config, terms, (SELECT coalesce(sum(cardinality(positions)), 0) FROM unnest(terms)) AS size
                      FROM unnest(%(configs)s::text[]) config, to_tsvector(config::regconfig, words) terms
                     ORDER BY size, config != expected LIMIT 1) best
     WHERE digest NOT IN (SELECT digest FROM ai_knowledge_passage WHERE document_id = %(document)s)
"""


class Indexer:
    def __init__(self, source: Any, deadline: float) -> None:
        """`source` is in sudo, for its settings and its index. `deadline` is monotonic."""
        self.source = source
        self.cr = source.env.cr
        self.deadline = deadline
        self.configs: dict[str, str] = source._configs()
        self.access = ReadAccess(source.env(user=source.user_id.id, context={})["ai.gate"]._call_context())

    @property
    def has_time(self) -> bool:
        return time.monotonic() < self.deadline

    # -- words

    def read(self, offline: bool = False) -> int:
        """Give the number of documents that are left. While `offline`, no page is fetched."""
        self.source.env.flush_all()
        listing = Listing(self.access, self.source)
        listing.forget_the_rest()
        outdated, left = listing.outdated(LISTED)
        outdated = [each for each in outdated if not (offline and each.kind == parts.PAGE)]
        for start in range(0, len(outdated), FETCHED):
            batch = outdated[start : start + FETCHED]
            reader = Reader(self.access, listing, batch)
            for listed in batch:
                if not self.has_time:
                    return left
                self._read_one(reader, listed)
                left -= 1
            self.access.env.invalidate_all()
        return left

    def _read_one(self, reader: Reader, listed: Listed) -> None:
        try:
            texts = reader.texts(listed)
        except (Denial, OutsideError) as error:
            document = self._save_document(listed, storable(error.message))
            # A site that is down for a day still has what it had.
            if listed.kind != parts.PAGE:
                self._save_passages(document, listed, [])
        except UserError as error:
            self._save_passages(self._save_document(listed, str(error.args[0])), listed, [])
        else:
            passages = [each._replace(text=piece) for each in texts for piece in splitting.passages(each.text)]
            problem = self.source._too_long(passages[0].title) if passages[MOST_PASSAGES:] else None
            self._save_passages(self._save_document(listed, problem), listed, passages[:MOST_PASSAGES])

    def _save_document(self, listed: Listed, problem: str | None) -> int:
        self.cr.execute(
            """INSERT INTO ai_knowledge_document (source_id, kind, key, res_id, stamp, problem)
                   VALUES (%s, %s, %s, %s, %s, %s)
                   ON CONFLICT (source_id, kind, key, res_id)
                   DO UPDATE SET stamp = excluded.stamp, problem = excluded.problem RETURNING id""",
            [self.source.id, *listed, problem],
        )
        return int(self.cr.fetchone()[0])

    def _save_passages(self, document: int, listed: Listed, passages: list[Text]) -> None:
        """One that has not changed stays, and keeps its embedding."""
        settings = (self.source.lang, sorted(self.configs.values()))
        by_digest = {hashlib.sha256(repr((each, settings)).encode()).hexdigest()[:32]: each for each in passages}
        gone = "DELETE FROM ai_knowledge_passage WHERE document_id = %(document)s AND digest != ALL(%(digests)s);"
        new = by_digest.values()
        values = {
            "document": document,
            "source": self.source.id,
            "record": listed.res_id,
            "digests": list(by_digest),
            **{f"{name}s": [getattr(each, name) for each in new] for name in Text._fields},
            "words": [searchable(f"{each.title}\n{each.text}") for each in new],
            "expected": [self.configs[each.lang or self.source.lang] for each in new],
            "configs": sorted(set(self.configs.values())),
        }
        self.cr.execute(gone + INSERT, values)

    # -- meaning

    def embed(self) -> ProviderError | None:
        """Give what went wrong, if anything did. A passage that the provider refuses does not hold up the others."""
        adapter, after, refusal = self.source.provider_id._embedder(), 0, None
        while self.has_time and (rows := self._unembedded(after)):
            after = max(rows)
            try:
                self._embed(adapter, rows)
            except ProviderError as error:
                if error.fault not in (Fault.REJECTED, Fault.CONTEXT_FULL) or not self._embed_singly(adapter, rows):
                    return error
                refusal = error
        return refusal

    def _unembedded(self, after: int) -> dict[int, str]:
        self.cr.execute(
            """SELECT id, concat_ws(E'\\n', title, text) FROM ai_knowledge_passage
                WHERE source_id = %s AND id > %s AND embedded_with IS DISTINCT FROM %s ORDER BY id LIMIT %s""",
            [self.source.id, after, self.source.embedded_with, EMBEDDED],
        )
        return dict(self.cr.fetchall())

    def _embed(self, adapter: Any, rows: dict[int, str]) -> None:
        vectors = embed(adapter, list(rows.values()), EMBEDDING_SECONDS, Interrupt())
        for id_, vector in zip(rows, vectors, strict=True):
            query = "UPDATE ai_knowledge_passage SET embedding = %s::real[], embedded_with = %s WHERE id = %s"
            self.cr.execute(query, ["{" + ",".join(map(str, vector)) + "}", self.source.embedded_with, id_])

    def _embed_singly(self, adapter: Any, rows: dict[int, str]) -> bool:
        """Whether the provider took any."""
        took = False
        for id_, text in rows.items():
            with suppress(ProviderError):
                if self.has_time:
                    self._embed(adapter, {id_: text})
                    took = True
        return took
