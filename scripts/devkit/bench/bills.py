"""Draft a bill from each PDF and XML file under the folders in AI_GATE_BILLS (about 2 minutes for 100)."""

import os
from pathlib import Path

from ..cache import SCRIPTS
from ..console import DevkitError, say
from ..instance import Instance
from .figures import figure

LEAST_RIGHT = 0.95
CENT = 0.005


def run(instance: Instance, verbose: bool) -> bool:
    folders = [Path(each).resolve() for each in os.environ.get("AI_GATE_BILLS", "").split(os.pathsep) if each]
    paths = sorted(str(path) for each in folders for path in each.rglob("*") if path.suffix.lower() in (".pdf", ".xml"))
    if not paths:
        raise DevkitError("Set AI_GATE_BILLS to folders with bills in them. docs/benchmarks.md names public ones.")
    found = instance.shell(SCRIPTS / "devkit/inside/bench_bills.py", paths=paths)
    embedded = [each for each in found if each["stated"] is not None]
    wrong = [each for each in embedded if "total" in each and abs(each["total"] - each["stated"]) > CENT]
    refused = [each for each in embedded if "total" not in each]
    for each in (*wrong, *refused) if verbose else ():
        say(f"  {each}")
    right, plain = len(embedded) - len(wrong) - len(refused), [each for each in found if each["stated"] is None]
    unflagged = sum(not any("a difference of" in text for text in each["warnings"]) for each in wrong)
    taxless = sum(any("no purchase tax" in text for text in each.get("warnings", ())) for each in embedded)
    say(f"  With embedded data: {len(embedded)}. Another total: {len(wrong)}. No draft: {len(refused)}.")
    mended = sum(any("do not add up" in text for text in each.get("warnings", ())) for each in embedded)
    say(f"  With a tax that the company lacks: {taxless}. With lines that do not add up to the summary: {mended}.")
    say(f"  Without embedded data: {len(plain)}, of which {sum(each['readable'] for each in plain)} can be read.")
    share = right / max(len(embedded), 1)
    return all(
        [
            figure("Drafts with the document's total", f"{right} ({share:.1%})", "at least 95%", share >= LEAST_RIGHT),
            figure("Drafts with another total, unflagged", str(unflagged), "0", not unflagged),
        ]
    )
