"""Compare the gate's share of a call, with 100,000 and 1,000,000 contacts and rows of log (about 4 minutes)."""

from ..cache import SCRIPTS
from ..console import say
from ..instance import Instance
from .figures import figure

SIZES = [100_000, 1_000_000]
#: What two runs at one size may differ by.
NOISE = 1.1
MOST_LIST_MS = 200


def run(instance: Instance, verbose: bool) -> bool:
    small, large = instance.shell(SCRIPTS / "devkit/inside/bench_scale.py", sizes=SIZES)
    met = []
    for name in small["calls"]:
        pairs = [size["calls"][name] for size in (small, large)]
        for place, unit, factor in ((0, "ms", 1000), (1, "kB", 0.001)):
            before, after = (gate[place] / orm[place] for orm, gate in pairs)
            amounts = "; ".join(f"{gate[place] * factor:.0f} / {orm[place] * factor:.0f}" for orm, gate in pairs)
            what = f"{name}, gate / ORM in {unit}: {amounts}"
            met.append(figure(what, f"{before:.2f}; {after:.2f}", "no growth", after <= before * NOISE))
    times = {name: seconds * 1000 for name, seconds in large["lists"].items()}
    for name in times if verbose else ():
        say(f"  {name}: {times[name]:.0f} ms")
    slowest = max(times, key=times.__getitem__)
    what, target = f"The slowest of {len(times)} lists: {slowest}", f"at most {MOST_LIST_MS}"
    return figure(what, f"{times[slowest]:.0f} ms", target, times[slowest] <= MOST_LIST_MS) and all(met)
