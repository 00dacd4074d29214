"""Time 200 new contacts and 200 raised prices, previewed and confirmed, against the ORM (about 4 minutes)."""

from statistics import median

from ..cache import SCRIPTS
from ..console import say
from ..instance import Instance
from .figures import figure

MOST_FOR_GATE = 2.5
#: Four times the rows, and a tenth for noise.
MOST_GROWTH = 4.4


def run(instance: Instance, verbose: bool) -> bool:
    found = instance.shell(SCRIPTS / "devkit/inside/bench_batches.py")
    times = {name: median(values) * 1000 for name, values in found["seconds"].items()}
    for name in times if verbose else ():
        say(f"  {name}: {times[name]:.0f} ms, {found['queries'][name]} queries")
    met = []
    for name in ("contacts", "prices"):
        gated, bare, few = (times[f"{name} {which}"] for which in ("200 gate", "200 orm", "50 gate"))
        # Within each round, since the machine's speed drifts between them.
        pairs = zip(*(found["seconds"][f"{name} 200 {way}"] for way in ("gate", "orm")), strict=True)
        ratios = sorted(by_gate / by_orm for by_gate, by_orm in pairs)
        if verbose:
            say(f"  {name}, each round: {', '.join(f'{each:.2f}' for each in ratios)}")
        for what, ratio, most in (
            (f"200 {name}: the gate's {gated:.0f} ms / the ORM's {bare:.0f} ms", median(ratios), MOST_FOR_GATE),
            (f"200 {name} / 50, by the gate", gated / few, MOST_GROWTH),
        ):
            met.append(figure(what, f"{ratio:.2f}", f"at most {most}", ratio <= most))
    return all(met)
