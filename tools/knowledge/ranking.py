"""Ranking passages in PostgreSQL. `visible` is always the condition for those that the caller may read.

Nothing else is looked at, not even to count how rare a word is. So what is hidden has no bearing on the order.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from odoo import api
from odoo.tools import SQL, split_every

#: How many passages each ranking hands on.
CANDIDATES = 100
#: Of BM25: how soon repeating a word stops counting, and how much a passage's length does.
K1, B = 1.5, 0.75
#: Of reciprocal rank fusion: the higher, the less the first places stand out.
FUSION = 60
#: So many products are added up in one pair of brackets, since PostgreSQL limits how deep an expression is.
TERMS = 32
MOST_LISTED = 10_000

BY_WORDS = """
    WITH visible AS MATERIALIZED (SELECT id, size, config, terms FROM ai_knowledge_passage WHERE %(visible)s),
    whole AS (SELECT count(*) AS passages, avg(size)::float AS usual FROM visible),
    hits AS (
        SELECT id, size, cardinality(word.positions) AS times, count(*) OVER (PARTITION BY word.lexeme) AS spread
          -- Marks the words that were asked for, and drops the others.
          FROM visible, unnest(ts_filter(setweight(terms, 'A', CASE config %(lexemes)s END), '{a}')) word
         WHERE %(matches)s)
    SELECT id FROM hits, whole GROUP BY id
     ORDER BY sum(ln(1 + (passages - spread + 0.5)::float / (spread + 0.5)::float)
                  * times / (times + %(k1)s::float * (1 - %(b)s::float + %(b)s::float * size / usual))) DESC, id
     LIMIT %(limit)s
"""
#: The slice reads the array from its place outside the row once, where each use of the column would do so again.
BY_MEANING = """
    SELECT id FROM (SELECT id, embedding[:] AS own FROM ai_knowledge_passage
                     WHERE (%s) AND embedded_with = %s OFFSET 0) unpacked
     WHERE cardinality(own) = %s ORDER BY %s, id LIMIT %s
"""


def searchable(text: str) -> str:
    """PostgreSQL would take “and/or” for the path of a file, and the “-12” of a code for a number."""
    return text.replace("/", " ").replace("-", " ")


def listed(env: api.Environment, visible: SQL) -> SQL:
    """The same condition as a list of ids, if that is short. Several rankings then apply the record rules once."""
    env.cr.execute(SQL("SELECT id FROM ai_knowledge_passage WHERE %s LIMIT %s", visible, MOST_LISTED + 1))
    ids = [str(id_) for (id_,) in env.cr.fetchall()]
    return visible if ids[MOST_LISTED:] else SQL("id = ANY(%s::int[])", "{" + ",".join(ids) + "}")


def by_words(env: api.Environment, visible: SQL, configs: Iterable[str], query: str) -> list[int]:
    """By BM25. The query is read in each of these text search configurations, and meets the passages that were."""
    env.cr.execute(
        """SELECT config, tsvector_to_array(to_tsvector(config::regconfig, %(query)s)),
                  replace(plainto_tsquery(config::regconfig, %(query)s)::text, ' & ', ' | ')
             FROM unnest(%(configs)s::text[]) config""",
        {"query": searchable(query), "configs": sorted(configs)},
    )
    if not (asked := [row for row in env.cr.fetchall() if row[1]]):
        return []
    lexemes = SQL(" ").join(SQL("WHEN %s THEN %s::text[]", config, words) for config, words, _any in asked)
    matches = SQL(" OR ").join(
        SQL("config = %s AND terms @@ %s::tsquery", config, any_) for config, _words, any_ in asked
    )
    env.cr.execute(SQL(BY_WORDS, visible=visible, lexemes=lexemes, matches=matches, k1=K1, b=B, limit=CANDIDATES))
    return [id_ for (id_,) in env.cr.fetchall()]


def by_meaning(env: api.Environment, visible: SQL, embedded_with: str, vector: list[float]) -> list[int]:
    """By cosine, exactly. An approximate index finds its neighbours first, and hidden ones would take the places."""
    env.cr.execute("SELECT to_regtype('vector') IS NOT NULL")
    if env.cr.fetchone()[0]:
        distance = SQL("own::vector <#> %s::real[]::vector", vector)
    else:
        # Spelt out, this is several times as fast as a sum over `unnest`.
        products = (f"own[{place}] * %s::real" for place in range(1, len(vector) + 1))
        sums = (f"({' + '.join(each)})" for each in split_every(TERMS, products))
        distance = SQL(f"-({' + '.join(sums)})", *vector)
    env.cr.execute(SQL(BY_MEANING, visible, embedded_with, len(vector), distance, CANDIDATES))
    return [id_ for (id_,) in env.cr.fetchall()]


def fused(rankings: Iterable[Sequence[int]]) -> list[int]:
    scores: dict[int, float] = defaultdict(float)
    for ranking in rankings:
        for place, id_ in enumerate(ranking, 1):
            scores[id_] += 1 / (FUSION + place)
    return sorted(scores, key=scores.__getitem__, reverse=True)
