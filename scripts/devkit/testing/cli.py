"""Lint, type-check and test the addon in a real Odoo, setting up whatever that needs."""

import argparse
import os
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
        "--series",
        choices=[*map(str, hosts.SERIES), "all"],
        help="the Odoo to test on; all is 19, and 17 and 18 if they are at hand",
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
        stages = _host_stages(arguments.series, source, targets, everything)
        if everything or arguments.lint is not None:
            stages.append(("lint", lambda _log: lint.run(source, arguments.lint or lint.LINTERS)))
        if own := [target for target in targets if target.kind is Kind.SCRIPTS]:
            stages.append(("scripts", partial(plain_suite.run_scripts, source, own)))
        logs = _log_folder()
        total = Report()
        # A stage keeps a core busy, and tests that wait for a server or a browser time out on a crowded machine.
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            for report in pool.map(partial(_run_stage, logs), stages):
                total.add(report)

    if everything and not any(target.kind is Kind.ODOO for target in targets):
        total.fail("the addon has no tests")
    if not total.passed and not total.failures:
        total.fail("no test ran")
    for title, details in total.failures:
        say(f"\nFAILED {title}\n{details}".rstrip())
    say(f"\nLogs: {logs}\n{total}")
    return 1 if total.failures else 0


def _host_stages(series: str | None, source: Path, targets: list[Target], everything: bool) -> list[Stage]:
    """The longest first, so that the cores finish at about the same time."""
    inside = [target for target in targets if target.kind is Kind.ODOO]
    live = [target for target in targets if target.kind is Kind.LIVE]
    if not inside and not live:
        return []
    chosen = hosts.every() if series == "all" else [hosts.choose(int(series) if series else None)]
    stages: list[Stage] = []
    for host in reversed(chosen) if inside else ():
        stages.append((f"odoo-{host.series}", partial(odoo_suite.run, host, source, inside, everything=everything)))
    for host in reversed(chosen) if live else ():
        stages.append((f"live-{host.series}", partial(plain_suite.run_live, host, source, live)))
    return stages


def _run_stage(logs: Path, stage: Stage) -> Report:
    label, run = stage
    say(f"{label}: running")
    start = time.monotonic()
    try:
        report = run(logs / f"{label}.log")
    except DevkitError as error:
        report = Report(failures=[("could not run", str(error))])
    say(f"{label}: {report.passed} ok, {len(report.failures)} not ({time.monotonic() - start:.0f} s)")
    return Report(report.passed, [(f"[{label}] {title}", details) for title, details in report.failures])


def _log_folder() -> Path:
    logs = cache() / "logs"
    logs.mkdir(exist_ok=True)
    for old in logs.iterdir():
        if old.stat().st_mtime < time.time() - LOG_DAYS * 86400:
            shutil.rmtree(old, ignore_errors=True)
    return Path(tempfile.mkdtemp(prefix=time.strftime("%m%d-%H%M%S-"), dir=logs))
