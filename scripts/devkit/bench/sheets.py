"""Import 5,000 contacts beside Odoo's own import, undo that, and export 100,000 (about 6 minutes)."""

from statistics import median

from ..cache import SCRIPTS
from ..console import say
from ..instance import Instance
from .figures import figure

ROWS = 5_000
MOST_FOR_GATE = 2.5
MOST_MEGABYTES = 50


def run(instance: Instance, verbose: bool) -> bool:
    found = instance.shell(SCRIPTS / "devkit/inside/bench_sheets.py", rows=ROWS)
    times = {name: median(values) for name, values in found["seconds"].items()}
    if verbose:
        say(f"  {found}")
    ratio, (few, many) = times["gate"] / times["odoo"], (peak / 2**20 for peak in found["peaks"])
    imported = f"{ROWS} contacts: the gate's {times['gate']:.1f} s / Odoo's {times['odoo']:.1f} s"
    exported = f"MB for 100,000 rows, in {times['export']:.1f} s ({few:.0f} for 10,000)"
    return all(
        [
            figure(imported, f"{ratio:.2f}", f"at most {MOST_FOR_GATE}", ratio <= MOST_FOR_GATE),
            figure(f"Contacts left after an undo of {times['undo']:.1f} s", str(found["left"]), "0", not found["left"]),
            figure(exported, f"{many:.0f}", f"at most {MOST_MEGABYTES}", many <= MOST_MEGABYTES),
        ]
    )
