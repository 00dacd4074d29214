"""Runs in Odoo's shell: texts become the notes of contacts, and a plain user calls `search_knowledge`."""

import random
import time
from typing import Any

from devkit.inside.timing import as_new_user

PASSAGES, SENTENCES = 200_000, 5
#: One contact in so many is the user's.
OWN = 100
#: Of the queries that are timed where the user may read all, which is slow.
FEW = 10
#: Model-written: a policy, and a question about it in another language.
POLICIES = (
    (
        "Goods can be returned within thirty days for a full refund.",
        "¿Puedo devolver un producto y recuperar mi dinero?",
    ),
    ("Employees get twenty-five days of paid holiday each year.", "Quantos dias de férias eu tenho?"),
    ("The pump leaks when its seal is worn, and the seal must be replaced.", "¿Por qué pierde agua la bomba?"),
    ("Invoices are due fourteen days after they are issued.", "Qual é o prazo de pagamento das faturas?"),
    ("We deliver by lorry on Tuesdays and Fridays.", "¿Qué días hacen entregas?"),
    ("Passwords must be changed twice a year.", "Com que frequência devo trocar a senha?"),
    ("Visitors park behind the warehouse.", "¿Dónde pueden aparcar las visitas?"),
    ("Travel expenses are repaid against receipts.", "Como peço reembolso das despesas de viagem?"),
)
CONTACTS = """
    INSERT INTO res_partner
           (name, complete_name, comment, ref, user_id, active, type, partner_share, create_date, write_date)
    SELECT name, name, text, %s, CASE WHEN place %% %s = 0 THEN %s END, true, 'contact', true, now(), now()
      FROM unnest(%s::text[], %s::text[]) WITH ORDINALITY AS texts (name, text, place) RETURNING id
"""


class Bench:
    def __init__(self, env: Any, url: str) -> None:
        self.env = env
        self.user = as_new_user(env, groups="ai_gate.group_ai_user")
        self.provider = env["ai.provider"].create({"name": "Local", "base_url": url, "model": "unused"})
        env["ir.config_parameter"].set_param("ai_gate.calls_per_minute", "100000")

    def indexed(self, name: str, texts: list[Any]) -> tuple[Any, list[int]]:
        """The only active source, and the ids of its records."""
        env, (titles, bodies) = self.env, map(list, zip(*texts, strict=True))
        env.cr.execute(CONTACTS, [name, OWN, self.user.uid, titles, bodies])
        ids = [id_ for (id_,) in env.cr.fetchall()]
        sources, field = env["ai.knowledge.source"], env["ir.model.fields"]._get("res.partner", "comment")
        sources.search([("active", "=", True)]).active = False
        values = {"name": name, "model_id": field.model_id.id, "field_ids": field.ids, "provider_id": False}
        source = sources.create({**values, "domain": repr([("ref", "=", name)])})
        self.work_off(source)
        return source, ids

    def work_off(self, source: Any) -> None:
        while source.is_busy:
            self.env.cr.execute("ANALYZE res_partner, ai_knowledge_document, ai_knowledge_passage")
            source._cron_index()
            self.env.cr.commit()  # pylint: disable=invalid-commit
        if source.problems:
            raise SystemExit(source.problems)

    def embed(self, source: Any, model: str) -> None:
        self.provider.embedding_model = model
        source.provider_id = self.provider
        self.work_off(source)

    def search(self, query: str) -> list[int]:
        self.user.invalidate_all()
        outcome = self.user["ai.gate"].call_tool("search_knowledge", {"query": query, "limit": 10})
        if outcome["status"] != "ok" or any("did not answer" in each for each in outcome["result"].get("notes", ())):
            raise SystemExit(str(outcome))
        return list(dict.fromkeys(each["id"] for each in outcome["result"]["passages"]))

    def ranked(self, ids: list[int], queries: list[str]) -> list[list[int]]:
        return [list(map(ids.index, self.search(each))) for each in queries]

    def timed(self, queries: list[str]) -> list[float]:
        seconds = []
        for query in [queries[0], *queries]:
            started = time.perf_counter()
            self.search(query)
            seconds.append(time.perf_counter() - started)
        return seconds[1:]


def across_languages(bench: Bench) -> dict[str, tuple[int, int]]:
    source, ids = bench.indexed("policies", [("Policy", text) for text, _question in POLICIES])
    found = {}
    for name in ("words", "hybrid"):
        ranked = bench.ranked(ids, [question for _text, question in POLICIES])
        found[name] = (sum(each[:1] == [place] for place, each in enumerate(ranked)), len(ranked))
        bench.embed(source, "paraphrase-multilingual-MiniLM-L12-v2")
    return found


def at_scale(bench: Bench, small: Any, documents: list[Any], queries: list[str]) -> dict[str, Any]:
    """Texts of the collection's own sentences. Their vectors are copied from it, since making them would take hours."""
    env, dice = bench.env, random.Random(1)
    sentences = [each[:280] for _title, text in documents for each in text.split(" . ") if each]
    texts = [(f"Note {number}", " . ".join(dice.sample(sentences, SENTENCES))) for number in range(PASSAGES)]
    started = time.perf_counter()
    source, _ids = bench.indexed("many", texts)
    found = {"indexing": time.perf_counter() - started, "passages": source.passage_count, "times": {}}
    env.cr.execute(
        """WITH known AS (SELECT row_number() OVER () - 1 AS place, embedding, embedded_with
                            FROM ai_knowledge_passage WHERE source_id = %s)
           UPDATE ai_knowledge_passage SET embedding = known.embedding, embedded_with = known.embedded_with
             FROM known WHERE source_id = %s AND id %% %s = place""",
        [small.id, source.id, small.passage_count],
    )
    env.cr.commit()  # pylint: disable=invalid-commit
    env.cr._cnx.autocommit = True
    env.cr.execute("VACUUM ANALYZE")
    env.cr._cnx.autocommit = False
    bench.provider.embedding_model = "all-MiniLM-L6-v2"
    own = {"model_id": source.model_id.id, "domain_force": "[('user_id', '=', user.id)]"}
    rule = env["ir.rule"].create(own)

    def measure(case: str, asked: list[str]) -> None:
        for name, provider in (("words", False), ("hybrid", bench.provider)):
            source.provider_id = provider
            found["times"][f"{name}, {case}"] = bench.timed(asked)

    measure("1% readable, by a rule on a field without an index", queries)
    # Leads and sales orders have one on their salesperson. Contacts have none.
    env.cr.execute("CREATE INDEX ON res_partner (user_id)")
    measure("1% readable, by a rule on an indexed field", queries)
    rule.active = False
    measure("all readable", queries[:FEW])
    return found


def main(env: Any, url: str, documents: list[Any], queries: list[str]) -> dict[str, Any]:
    env.cr.execute("SELECT max(default_version) FROM pg_available_extensions WHERE name = 'vector'")
    if pgvector := env.cr.fetchone()[0]:
        env.cr.execute("CREATE EXTENSION vector")
    bench = Bench(env, url)
    languages = across_languages(bench)
    source, ids = bench.indexed("cranfield", documents)
    rankings = {"words": bench.ranked(ids, queries)}
    bench.embed(source, "all-MiniLM-L6-v2")
    rankings["hybrid"] = bench.ranked(ids, queries)
    return {
        "pgvector": pgvector,
        "languages": languages,
        "rankings": rankings,
        **at_scale(bench, source, documents, queries),
    }
