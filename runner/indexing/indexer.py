"""Bringing one source's index up to date, for as long as there is time. What is left is found again the next time."""

import logging
import time
from typing import Any

import psycopg2

from odoo.exceptions import UserError

from ...gate.access.read_access import ReadAccess
from ...gate.verdict import Denial
from ...llm.adapter import Adapter
from ...llm.embeddings import embed
from ...llm.errors import Fault, ProviderError
from ...net.errors import OutsideError
from ...net.interrupt import Interrupt
from ...tools.knowledge import parts
from ...util.text import storable
from . import splitting
from .listing import Listed, Listing
from .reading import Reader
from .storing import Document, store

_logger = logging.getLogger(__name__)

#: Documents that one query lists, and that the ORM fetches together.
LISTED, FETCHED = 20_000, 500
#: Passages in one request for embeddings, and the time that it may take.
EMBEDDED, EMBEDDING_SECONDS = 32, 60
#: The text of one document beyond this is left out, and its source says so.
MOST_PASSAGES = 2_000


class Indexer:
    def __init__(self, source: Any, deadline: float) -> None:
        """`source` is in sudo, for its settings and its index. `deadline` is monotonic."""
        self.source = source
        self.cr = source.env.cr
        self.deadline = deadline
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
            read = [self._read_one(reader, listed) for listed in batch if self.has_time]
            store(self.source, read)
            left -= len(read)
            self.access.env.invalidate_all()
        return left

    def _read_one(self, reader: Reader, listed: Listed) -> Document:
        try:
            texts = reader.texts(listed)
        except (Denial, OutsideError) as error:
            return Document(listed, [], storable(error.message))
        except psycopg2.Error:
            raise
        except Exception as error:
            if not isinstance(error, UserError):
                _logger.warning(
                    "A document of the knowledge source %s could not be read.", self.source.id, exc_info=True
                )
            return Document(listed, [], type(error).__name__)
        passages = [each._replace(text=piece) for each in texts for piece in splitting.passages(each.text)]
        problem = self.source._too_long(passages[0].title) if passages[MOST_PASSAGES:] else None
        return Document(listed, passages[:MOST_PASSAGES], problem)

    # -- meaning

    def embed(self) -> None:
        """Raises `ProviderError`. What was embedded until then is kept."""
        adapter, after = self.source.provider_id._embedder(), 0
        while self.has_time and (rows := self._unembedded(after)):
            after = max(rows)
            if not self._embed(adapter, rows):
                # Unless it takes a plain text, the fault is not with the passages.
                embed(adapter, ["test"], EMBEDDING_SECONDS, Interrupt())
                for id_, text in rows.items():
                    if self.has_time and not self._embed(adapter, {id_: text}):
                        self._save(id_, None)

    def _unembedded(self, after: int) -> dict[int, str]:
        self.cr.execute(
            """SELECT id, concat_ws(E'\\n', title, text) FROM ai_knowledge_passage
                WHERE source_id = %s AND id > %s AND embedded_with IS DISTINCT FROM %s ORDER BY id LIMIT %s""",
            [self.source.id, after, self.source.embedded_with, EMBEDDED],
        )
        return dict(self.cr.fetchall())

    def _embed(self, adapter: Adapter, rows: dict[int, str]) -> bool:
        """False if the provider refuses these texts."""
        try:
            vectors = embed(adapter, list(rows.values()), EMBEDDING_SECONDS, Interrupt())
        except ProviderError as error:
            if error.fault not in (Fault.REJECTED, Fault.CONTEXT_FULL):
                raise
            return False
        for id_, vector in zip(rows, vectors, strict=True):
            self._save(id_, "{" + ",".join(map(str, vector)) + "}")
        return True

    def _save(self, id_: int, vector: str | None) -> None:
        """Without a vector, the passage counts as refused, and is found by its words alone."""
        query = "UPDATE ai_knowledge_passage SET embedding = %s::real[], embedded_with = %s WHERE id = %s"
        self.cr.execute(query, [vector, self.source.embedded_with, id_])
