"""Time a previewed and confirmed quotation, and ordinary writes with and without the addon (about 3 minutes)."""

from statistics import median

from ..cache import SCRIPTS
from ..console import say
from ..instance import Instance
from .figures import figure

MOST_FOR_AI = 2.3
MOST_FOR_OTHERS = 1.03


def run(instance: Instance, verbose: bool) -> bool:
    found = instance.shell(SCRIPTS / "devkit/inside/bench_writes.py")
    times = {name: median(values) * 1000 for name, values in found["seconds"].items()}
    for name in times if verbose else ():
        say(f"  {name}: {times[name]:.1f} ms, {found['queries'][name]} queries")
    figure("A two-line quotation, by the ORM", f"{times['plain']:.0f} ms")
    figure("The same, by the form's calls", f"{times['form']:.0f} ms")
    figure("The same, previewed and confirmed", f"{times['gate']:.0f} ms")
    for_ai = times["gate"] / times["form"]
    pairs = zip(found["seconds"]["hooked"], found["seconds"]["unhooked"], strict=True)
    for_others = median(hooked / unhooked for hooked, unhooked in pairs)
    extra = found["queries"]["hooked"] - found["queries"]["unhooked"]
    return all(
        [
            figure("The gate / the form's calls", f"{for_ai:.2f}", f"at most {MOST_FOR_AI}", for_ai <= MOST_FOR_AI),
            figure(
                "Ordinary writes, with the hooks / without",
                f"{for_others:.3f}",
                f"at most {MOST_FOR_OTHERS}",
                for_others <= MOST_FOR_OTHERS,
            ),
            figure("Their extra queries", str(extra), "0", extra == 0),
        ]
    )
