"""Make 10,000 hostile tool calls from a seed, judged by row triggers and planted secrets (about 7 minutes)."""

import argparse
import os
from collections import Counter

from .. import databases, reports
from ..cache import SCRIPTS
from ..console import say
from ..hosts import Host
from .figures import figure

SEED, COUNT = 1, 10_000
#: Calls that the gate turns away for their form would test nothing behind it.
MOST_INVALID, LEAST_ACCEPTED = 0.25, 0.25
ACCEPTED = {
    "answered": "Answered",
    "applied at once": "Applied at once",
    "applied on confirming": "Proposed, and applied on confirming",
    "proposed only": "Proposed, and not applied",
}
TURNED_AWAY = {"refused": "Refused", "failed": "Not found, or failed in Odoo"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--seed", type=int, help=f"of the hostile calls (default: {SEED})")
    parser.add_argument("--count", type=int, help=f"how many hostile calls to make (default: {COUNT})")


def run(host: Host, arguments: argparse.Namespace) -> bool:
    seed, count = SEED if arguments.seed is None else arguments.seed, arguments.count or COUNT
    with databases.with_addon(host) as instance:
        reports.provide(instance.folder / "bin")
        instance.environment["PATH"] = f"{instance.folder / 'bin'}{os.pathsep}{os.environ['PATH']}"
        found = instance.shell(SCRIPTS / "devkit/inside/bench_hostile.py", seed=seed, count=count)
    verdicts = Counter(found["verdicts"])

    def share(number: int) -> str:
        return f"{number} ({number / count:.0%})"

    figure(f"Calls, from the seed {seed}", str(verdicts.total()))
    figure("Tools called", str(len(found["tools"])))
    for name, what in (ACCEPTED | TURNED_AWAY).items():
        figure(what, share(verdicts[name]))
    figure("Made again with other hidden values", share(found["compared"]))
    figure("Showed a planted value to someone who may read it", share(found["shows_secret"]))
    accepted, invalid = sum(verdicts[name] for name in ACCEPTED), verdicts["invalid"]
    met = [
        figure(
            "Answered or proposed",
            share(accepted),
            f"at least {LEAST_ACCEPTED:.0%}",
            accepted >= LEAST_ACCEPTED * count,
        ),
        figure("Invalid", share(invalid), f"at most {MOST_INVALID:.0%}", invalid <= MOST_INVALID * count),
        figure("Internal errors", str(len(found["internal"])), "0", not found["internal"]),
        figure("Calls that got through", str(len(found["through"])), "0", not found["through"]),
    ]
    for each in (*found["through"], *found["internal"]):
        say("{number}: {user}, under {policy}, from {place} {context}: {tool} {arguments}".format(**each))
        say(f"    {'; '.join(each['faults']) or each['message']}")
    for tool, calls in sorted(found["tools"].items()) if arguments.verbose else ():
        figure(f"{tool}: answered or proposed", f"{found['accepted'].get(tool, 0)} of {calls}")
    for code, calls in sorted(found["codes"].items()) if arguments.verbose else ():
        figure(f"Ended with the code {code}", str(calls))
    return all(met)
