"""Lint, type-check and test the addon in a real Odoo, setting up whatever that needs."""

import argparse
import shutil
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from .. import addon, hosts
from ..cache import cache, scratch
from ..console import DevkitError, say
from . import lint, odoo_suite, plain_suite
from .report import Report
from .selection import Kind, Target, select

LOG_DAYS = 3
# A label, and what to run given the path of a log.
Stage = tuple[str, Callable[[Path], Report]]


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/test", description=__doc__)
    parser.add_argument(
        "--series", choices=["17", "19", "all"], help="the Odoo to test on; all is 19, and 17 if it is at hand"
    )
    parser.add_argument(
        "--only",
        nargs="+",
        action="extend",
        default=[],
        metavar="NAME",
        help="a folder of tests, a file's stem, a Class or a Class.method; or a whole kind: odoo, live, scripts",
    )
    parser.add_argument("--lint", nargs="*", choices=lint.LINTERS, help="run the linters (or these) and no tests")
    arguments = parser.parse_args()
    everything = not arguments.only and arguments.lint is None

    with scratch() as folder:
        source = addon.stage(folder, 17)
        targets = select(source, arguments.only) if arguments.only or everything else []
        lanes = _host_lanes(arguments.series, source, targets, everything)
        general: list[Stage] = []
        if everything or arguments.lint is not None:
            general.append(("lint", lambda _log: lint.run(source, arguments.lint or lint.LINTERS)))
        if own := [target for target in targets if target.kind is Kind.SCRIPTS]:
            general.append(("scripts", partial(plain_suite.run_scripts, source, own)))
        logs = _log_folder()
        total = Report()
        with ThreadPoolExecutor() as pool:
            for report in pool.map(partial(_run_lane, logs), [*lanes, general]):
                total.add(report)

    if everything and not any(target.kind is Kind.ODOO for target in targets):
        total.fail("the addon has no tests")
    if not total.passed and not total.failures:
        total.fail("no test ran")
    for title, details in total.failures:
        say(f"\nFAILED {title}\n{details}".rstrip())
    say(f"\nLogs: {logs}\n{total}")
    return 1 if total.failures else 0


def _host_lanes(series: str | None, source: Path, targets: list[Target], everything: bool) -> list[list[Stage]]:
    """For each Odoo, its stages. Lanes run side by side."""
    inside = [target for target in targets if target.kind is Kind.ODOO]
    live = [target for target in targets if target.kind is Kind.LIVE]
    if not inside and not live:
        return []
    lanes = []
    for host in hosts.every() if series == "all" else [hosts.choose(int(series) if series else None)]:
        lane: list[Stage] = []
        if inside:
            lane.append((f"odoo-{host.series}", partial(odoo_suite.run, host, source, inside, everything=everything)))
        if live:
            lane.append((f"live-{host.series}", partial(plain_suite.run_live, host, source, live)))
        lanes.append(lane)
    return lanes


def _run_lane(logs: Path, stages: list[Stage]) -> Report:
    total = Report()
    for label, stage in stages:
        say(f"{label}: running")
        start = time.monotonic()
        try:
            report = stage(logs / f"{label}.log")
        except DevkitError as error:
            report = Report(failures=[("could not run", str(error))])
        say(f"{label}: {report.passed} ok, {len(report.failures)} not ({time.monotonic() - start:.0f} s)")
        total.add(Report(report.passed, [(f"[{label}] {title}", details) for title, details in report.failures]))
    return total


def _log_folder() -> Path:
    logs = cache() / "logs"
    logs.mkdir(exist_ok=True)
    for old in logs.iterdir():
        if old.stat().st_mtime < time.time() - LOG_DAYS * 86400:
            shutil.rmtree(old, ignore_errors=True)
    return Path(tempfile.mkdtemp(prefix=time.strftime("%m%d-%H%M%S-"), dir=logs))
