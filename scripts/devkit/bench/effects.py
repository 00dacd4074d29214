"""Write every field of 12 business models, with row triggers as the oracle (about 5 minutes)."""

from ..cache import SCRIPTS
from ..console import say
from ..instance import Instance
from .figures import figure

MOST_REFUSED = 0.02
NEVER = {
    "through": "Second-model writes that got through",
    "omitted": "Previews that omit a changed table",
    "trace": "Dry runs that left a row changed",
    "unapplied": "Confirmations that did not apply",
    "internal": "Internal errors",
    "undo inexact": "Undos that left a written value changed",
}
COUNTS = {
    "tried": "Writes that Odoo accepts",
    "crossing": "Of these, writes to a second model",
    "harmless": "Harmless writes to unprotected fields",
    "undo exact": "Undos that restored everything",
    "undo declined": "Undos that were declined",
}


def run(instance: Instance, verbose: bool) -> bool:
    found = instance.shell(SCRIPTS / "devkit/inside/bench_effects.py")
    for name, what in COUNTS.items():
        figure(what, str(len(found[name])))
    met = [figure(what, str(len(found[name])), "0", not found[name]) for name, what in NEVER.items()]
    share = len(found["refused"]) / len(found["harmless"])
    refused = f"{len(found['refused'])} ({share:.1%})"
    met.append(figure("Harmless writes refused", refused, f"at most {MOST_REFUSED:.0%}", share <= MOST_REFUSED))
    for name in (*NEVER, *(("refused", "undo declined") if verbose else ())):
        for report in found[name]:
            say(f"{name}: {report['field']} on {report['id']}: {report.get(name) or report['message']}")
    return all(met)
