"""Rank the Cranfield collection in AI_GATE_CRANFIELD, and search 200,000 passages (about 15 minutes)."""

import json
import math
import os
import re
from collections import defaultdict
from pathlib import Path
from statistics import mean, quantiles

from .. import databases, venvs
from ..cache import SCRIPTS, cache, scratch
from ..console import DevkitError, pause, say
from ..instance import Instance
from ..process import LOOPBACK, Command, clean_environment, free_port, read, started, tail
from .figures import figure

TEMPLATE = databases.MAIL
INSIDE = SCRIPTS / "devkit/inside/bench_knowledge.py"
RANKS = 10
LEAST_SHARE, MOST_MILLISECONDS = 0.95, 300
#: Cranfield's grades run from 1, a complete answer, to 4. Any other is of no use.
GRADES = range(1, 5)


def run(instance: Instance, verbose: bool) -> bool:
    folder = Path(os.environ.get("AI_GATE_CRANFIELD", ""))
    if not (folder / "cranqrel").is_file():
        raise DevkitError("Set AI_GATE_CRANFIELD to a folder with cran.all.1400, cran.qry and cranqrel.")
    documents = [(each.get("T", ""), each.get("W", "")) for each in _records(folder / "cran.all.1400")]
    queries = [each["W"] for each in _records(folder / "cran.qry")]
    port = free_port()
    with scratch() as work:
        (work / "collection.json").write_text(json.dumps([documents, queries]))
        hub = {name: value for name, value in os.environ.items() if name.startswith("HF_HUB_")}
        environment = {**clean_environment(), **hub, "HF_HOME": str(cache() / "huggingface")}
        command: Command = [venvs.for_peers("knowledge"), SCRIPTS / "devkit/bench/knowledge_peers.py", str(port), work]
        with started(command, work / "log", env=environment) as peers:
            while not (work / "bm25s.json").exists():
                if peers.poll() is not None:
                    raise DevkitError(f"The embedding models did not start:\n{tail(read(work / 'log'))}")
                pause(1)
            url = f"http://{LOOPBACK}:{port}/v1"
            found = instance.shell(INSIDE, url=url, documents=documents, queries=queries)
        rankings = {"bm25s": json.loads((work / "bm25s.json").read_text()), **found["rankings"]}
    gains = _gains(folder / "cranqrel")
    score = {name: mean(map(_ndcg, ranked, gains)) for name, ranked in rankings.items()}
    say(f"  {len(documents)} documents and {len(queries)} queries. pgvector: {found['pgvector'] or 'not there'}.")
    met = [
        figure("nDCG@10, bm25s", f"{score['bm25s']:.3f}"),
        figure("nDCG@10, words", f"{score['words']:.3f}", "within 5%", score["words"] >= LEAST_SHARE * score["bm25s"]),
        figure(
            "nDCG@10, hybrid",
            f"{score['hybrid']:.3f}",
            "above both",
            score["hybrid"] > max(score["bm25s"], score["words"]),
        ),
    ]
    for name, (right, asked) in found["languages"].items():
        figure(f"Questions in another language, first passage right, {name}", f"{right} of {asked}")
    figure(f"Seconds to index {found['passages']} passages by words", f"{found['indexing']:.0f}")
    for name, seconds in found["times"].items():
        p95, is_target = 1_000 * quantiles(seconds, n=20, method="inclusive")[-1], "1%" in name
        target = f"at most {MOST_MILLISECONDS}" if is_target else ""
        met.append(figure(f"p95 in ms, {name}", f"{p95:.0f}", target, not is_target or p95 <= MOST_MILLISECONDS))
    return all(met)


def _records(path: Path) -> list[dict[str, str]]:
    """Each by the letters of its fields."""
    fields = (
        re.split(r"^\.([TABW])\s*$", each, flags=re.MULTILINE)
        for each in re.split(r"^\.I .*", path.read_text(), flags=re.MULTILINE)[1:]
    )
    return [
        {letter: " ".join(text.split()) for letter, text in zip(each[1::2], each[2::2], strict=True)} for each in fields
    ]


def _gains(path: Path) -> list[dict[int, int]]:
    """For each query, by the place of each document."""
    gains: dict[int, dict[int, int]] = defaultdict(dict)
    for query, document, grade in (map(int, line.split()) for line in path.read_text().splitlines() if line.strip()):
        gains[query][document - 1] = GRADES.stop - grade if grade in GRADES else 0
    return [gains[query] for query in sorted(gains)]


def _ndcg(ranked: list[int], gains: dict[int, int]) -> float:
    def dcg(found: list[int]) -> float:
        return sum(gain / math.log2(place) for place, gain in enumerate(found[:RANKS], 2))

    return dcg([gains.get(each, 0) for each in ranked]) / dcg(sorted(gains.values(), reverse=True))
