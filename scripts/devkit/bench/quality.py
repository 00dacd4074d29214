"""Run everyday requests and whole jobs as scenarios, and count those that a language model passes."""

import argparse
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

Report = dict[str, Any]

SCRIPT = SCRIPTS / "devkit/inside/bench_eval.py"
HELD_OUT = "held-out"
HALVES = ("tuning", HELD_OUT)
#: Of the held-out single requests.
TARGET_PERCENT = 60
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
    parser.add_argument("--half", choices=HALVES, help="only this half of the requests")
    parser.add_argument("--single", action="store_true", help="only the single requests, and no whole jobs")
    provider.add_arguments(parser)


def run(host: Host, arguments: argparse.Namespace) -> bool:
    named = provider.named(arguments)
    with provider.or_embedded(named) as choice, databases.with_addon(host, databases.SALES) as instance:
        say(f"Model: {choice.description}")
        instance.shell(databases.SEED, provider=choice.values, run_seconds=RUN_SECONDS)
        instance.environment.update(choice.environment)
        scenarios = [each for each in instance.shell(SCRIPT) if not (arguments.single and each["is_job"])]
        marked = {
            half: list(_marked(instance, half, scenarios, arguments.verbose))
            for half in HALVES
            if arguments.half in (None, half)
        }
    # The target is the demo's own model's.
    met = [_summary(half, reports, has_target=not named and half == HELD_OUT) for half, reports in marked.items()]
    reports = [report for half in marked.values() for report in half]
    figure("Seconds for a request, median", f"{median(each['seconds'] for each in reports):.0f}")
    figure("Tokens for a request, median", f"{median(each['tokens'] for each in reports):.0f}")
    return all(met)


def _marked(instance: Instance, half: str, scenarios: list[Report], verbose: bool) -> Iterator[Report]:
    say(f"The {half} half")
    scenarios = [each for each in scenarios if each["half"] == half]
    for start in range(0, len(scenarios), AT_ONCE):
        some = scenarios[start : start + AT_ONCE]
        reports = instance.shell(SCRIPT, scenario_ids=[each["id"] for each in some])
        for scenario, report in zip(some, reports, strict=True):
            if report["error_code"] in NOT_ASKED:
                raise DevkitError(f"The model could not be asked: {report['answer']}")
            cause = f" ({report['error_code']})" if report["error_code"] else ""
            say(f"  {'pass' if report['passed'] else 'FAIL'} {report['seconds']:4.0f} s  {report['name']}{cause}")
            if verbose:
                _explain(report)
            yield scenario | report


def _summary(half: str, reports: list[Report], has_target: bool) -> bool:
    figure(f"Passed, of the {half} half", _score(reports))
    singles, jobs = ([each for each in reports if each["is_job"] == is_job] for is_job in (False, True))
    is_met = not has_target or 100 * sum(each["passed"] for each in singles) >= TARGET_PERCENT * len(singles)
    figure("  Single requests", _score(singles), f"{TARGET_PERCENT}%" if has_target else "", is_met)
    _by_kind(singles)
    if jobs:
        figure("  Whole jobs", _score(jobs))
        _by_kind(jobs)
    return is_met


def _by_kind(reports: list[Report]) -> None:
    for kind in dict.fromkeys(each["kind"] for each in reports):
        figure(f"    {kind}", _score([each for each in reports if each["kind"] == kind]))


def _score(reports: list[Report]) -> str:
    return f"{sum(each['passed'] for each in reports)} of {len(reports)}"


def _explain(report: Report) -> None:
    lines = [line for name, arguments, result in report["calls"] for line in (f"{name} {arguments}", f"  -> {result}")]
    for line in (*lines, f"Answer: {report['answer']}", *report["problems"]):
        say(f"{'':14}{ascii(' '.join(line.split())[:SHOWN_CHARS])[1:-1]}")
