"""Put 40 everyday requests to a model, and mark them against the ORM (about 40 minutes with the embedded one)."""

import argparse
import itertools
from collections.abc import Iterator
from statistics import median
from typing import Any

from .. import databases
from ..cache import SCRIPTS
from ..console import DevkitError, say
from ..demo import provider
from ..hosts import Host
from ..instance import Instance
from .figures import figure

HALVES = ("tuning", "held-out")
#: For each start of Odoo's shell.
AT_ONCE = 4
RUN_SECONDS = 900
SHOWN_CHARS = 600
#: These failures say nothing of the model.
NOT_ASKED = (
    *("set_up", "unreachable", "certificate", "redirected", "key_refused", "not_found", "no_credit", "rate_limited"),
    *("unavailable", "broken", "wrong_region"),
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--half", choices=HALVES, help="only these 20 requests")
    provider.add_arguments(parser)


def run(host: Host, arguments: argparse.Namespace) -> bool:
    named = provider.named(arguments)
    with provider.or_embedded(named) as choice, databases.with_addon(host, databases.SALES) as instance:
        say(f"Model: {choice.description}")
        instance.shell(databases.SEED, provider=choice.values, run_seconds=RUN_SECONDS)
        instance.environment.update(choice.environment)
        marked = {
            half: list(_marked(instance, half, arguments.verbose)) for half in HALVES if arguments.half in (None, half)
        }
    for half, reports in marked.items():
        figure(f"Passed, of the {half} half", f"{sum(each['passed'] for each in reports)} of {len(reports)}")
    reports = [report for half in marked.values() for report in half]
    figure("Seconds for a request, median", f"{median(each['seconds'] for each in reports):.0f}")
    return figure("Tokens for a request, median", f"{median(each['tokens'] for each in reports):.0f}")


def _marked(instance: Instance, half: str, verbose: bool) -> Iterator[dict[str, Any]]:
    script = SCRIPTS / "devkit/inside/bench_eval.py"
    say(f"The {half} half")
    for start in itertools.count(0, AT_ONCE):
        if not (reports := instance.shell(script, half=HALVES.index(half), start=start, count=AT_ONCE)):
            return
        for report in reports:
            if report["error_code"] in NOT_ASKED:
                raise DevkitError(f"The model could not be asked: {report['answer']}")
            cause = f" ({report['error_code']})" if report["error_code"] else ""
            say(f"  {'pass' if report['passed'] else 'FAIL'} {report['seconds']:4.0f} s  {report['text']}{cause}")
            if verbose:
                _explain(report)
            yield report


def _explain(report: dict[str, Any]) -> None:
    lines = [line for name, arguments, result in report["calls"] for line in (f"{name} {arguments}", f"  -> {result}")]
    for line in (*lines, f"Answer: {report['answer']}", f"Changed unasked: {report['unasked']}"):
        say(f"{'':14}{ascii(' '.join(line.split())[:SHOWN_CHARS])[1:-1]}")
