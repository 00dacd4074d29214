"""`search_knowledge`."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

from odoo import _lt, api
from odoo.exceptions import UserError
from odoo.tools import SQL, groupby

from ...api import (
    Adapter,
    Arguments,
    ExternalCall,
    Interrupt,
    Invalid,
    Kind,
    ProviderError,
    ReadAccess,
    Result,
    Tool,
    schemas,
    translator,
)
from ...llm.embeddings import embed
from . import parts, ranking
from .citing import cited

USUAL_LIMIT, MOST = 5, 10
#: Someone is waiting, and the words alone will do.
EMBEDDING_SECONDS = 10
#: The query's vector, by what it was embedded with.
Vectors = dict[str, list[float]]


def search_knowledge(access: ReadAccess, arguments: Arguments) -> ExternalCall:
    """Only the query's embedding leaves Odoo. The search follows it, with the caller's rights as they are then."""
    if not (query := arguments["query"].strip()):
        raise Invalid("`query` must not be empty.")
    limit = min(arguments.get("limit") or USUAL_LIMIT, MOST)
    embedders: dict[str, Adapter] = {}
    for source in _Search(access).sources:
        with suppress(UserError):
            if source.embedded_with:
                embedders[source.embedded_with] = source.provider_id._embedder()

    def perform(interrupt: Interrupt) -> Vectors:
        vectors = {}
        for name, adapter in embedders.items():
            with suppress(ProviderError):
                [vectors[name]] = embed(adapter, [query], EMBEDDING_SECONDS, interrupt)
        return vectors

    def conclude(later: ReadAccess, vectors: Vectors) -> Result:
        with later.context.rolled_back():
            return _Search(later).result(query, vectors, limit)

    return ExternalCall(perform, conclude=conclude, taints=False, is_rehearsed=True)


class _Search:
    def __init__(self, access: ReadAccess) -> None:
        # The tool is under the capability `ask`. Records also take `read`, and follow its limit by company.
        companies = access.context.capabilities["read"].companies
        self.access = ReadAccess(access.context.within(companies), access.findings) if companies else access
        self.env = self.access.env
        offered = self.env["ai.knowledge.source"]._offered(access.context.groups)
        #: For each source: the conditions for the passages that the caller may read.
        self.conditions = {source: found for source in offered if (found := list(self._conditions(source)))}
        self.sources = offered.browse().union(*self.conditions)

    def _conditions(self, source: Any) -> Iterator[SQL]:
        if source.kind == parts.PAGES or (source.kind == parts.FILES and parts.shows_files(self.access)):
            yield SQL("source_id = %s", source.id)
        elif source.kind == parts.RECORDS and "read" in self.access.context.held:
            domains = parts.of_records(self.access, source)
            for _domain, names in groupby(domains, key=lambda name: repr(domains[name])):
                records = (
                    self.env[source.model_name].with_context(active_test=False)._search(domains[names[0]]).subselect()
                )
                yield SQL("source_id = %s AND part = ANY(%s) AND res_id IN %s", source.id, names, records)

    def result(self, query: str, vectors: Vectors, limit: int) -> Result:
        ranked = ranking.fused(self._rankings(query, vectors)) if self.sources else []
        # sudo: the index, which nobody may read. Each passage's origin is read again as the caller before it shows.
        passages = self.env["ai.knowledge.passage"].sudo().browse(ranked)
        found = list(islice(filter(None, (cited(self.access, each, passages[:limit]) for each in passages)), limit))
        if not set(self.sources.mapped("embedded_with")) <= {False, *vectors}:
            self.access.note("The provider of embeddings did not answer, so this went by words alone. Try others too.")
        if not all(self.sources.mapped("indexed_at")):
            self.access.note("A source is still being indexed, so there may be more than this.")
        if not found:
            self.access.note("Nothing that this user may read matches. Try other words, or say that you do not know.")
        return {"passages": found, "notes": self.access.findings.notes}

    def _rankings(self, query: str, vectors: Vectors) -> Iterator[list[int]]:
        self.env.flush_all()
        # Compiling these queries would take longer than running them.
        self.env.cr.execute("SET LOCAL jit = off")
        visible = SQL(" OR ").join(each for found in self.conditions.values() for each in found)
        visible = ranking.listed(self.env, visible) if vectors else visible
        configs = {config for source in self.sources for config in source._configs().values()}
        yield ranking.by_words(self.env, visible, configs, query)
        for name, vector in vectors.items():
            yield ranking.by_meaning(self.env, visible, name, vector)


def _without_sources(env: api.Environment) -> str:
    _ = translator(env)
    return "" if env["ai.knowledge.source"]._any() else _("No knowledge source is set up.")


SEARCH_KNOWLEDGE = Tool(
    name="search_knowledge",
    label=_lt("Search the knowledge"),
    subject="query",
    description=(
        "Search the company's own documents, policies and past cases, by a question or keywords. "
        "Answer from the passages, and cite each that you use by its exact title."
    ),
    schema=schemas.arguments({"query": {**schemas.TEXT, "maxLength": 1_000}}, {"limit": schemas.COUNT}),
    capabilities=("ask",),
    handler=search_knowledge,
    category="knowledge",
    tags=("ask", "knowledge"),
    kind=Kind.EXTERNAL,
    unready=_without_sources,
)
