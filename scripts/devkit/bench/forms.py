"""Set every field in the forms of 12 business models, by Odoo's Form helper and by the gate (about 10 minutes)."""

from collections import Counter

from ..cache import SCRIPTS
from ..console import say
from ..instance import Instance
from .figures import figure


def run(instance: Instance, verbose: bool) -> bool:
    reports = instance.shell(SCRIPTS / "devkit/inside/bench_forms.py")
    counts = Counter(report["verdict"] for report in reports)
    unexplained = counts.pop("different", 0)
    for verdict, count in counts.most_common():
        figure(verdict.capitalize(), str(count))
    for report in reports:
        if report["verdict"] == "different" or (verbose and report["verdict"] not in ("same", "skipped")):
            say(f"{report['verdict']}: {report['field']} on {report['id'] or 'a new record'}: {report['message']}")
    return figure("Unexplained differences", str(unexplained), "0", not unexplained)
