"""Time four reads by the gate and by the bare ORM, with no policy rules and with 1,000 (about 2 minutes)."""

from statistics import median

from ..cache import SCRIPTS
from ..console import say
from ..instance import Instance
from .figures import figure

MOST_FOR_GATE = {"search": 1.15, "read": 1.15, "read_group": 1.15, "one contact": 1.3}
MOST_FOR_RULES = 1.1


def run(instance: Instance, verbose: bool) -> bool:
    found = instance.shell(SCRIPTS / "devkit/inside/bench_reads.py")
    times, queries = {name: median(values) * 1000 for name, values in found["seconds"].items()}, found["queries"]
    for name in sorted(times) if verbose else ():
        say(f"  {name}: {times[name]:.2f} ms, {queries[name]} queries")
    met = []
    for name, most_for_gate in MOST_FOR_GATE.items():
        bare, gated, ruled = (times[f"{name}, {way}"] for way in ("orm", "gate", "gate, rules"))
        for what, ratio, most in (
            (f"{name}: the gate's {gated:.1f} ms / the ORM's {bare:.1f} ms", gated / bare, most_for_gate),
            (f"{name}: with 1,000 rules / with none", ruled / gated, MOST_FOR_RULES),
        ):
            met.append(figure(what, f"{ratio:.2f}", f"at most {most}", ratio <= most))
    few, many = queries["search of 8, gate, rules"], queries["search, gate, rules"]
    return figure("Queries for 8 rows, and 80", f"{few}, {many}", "the same", few == many) and all(met)
