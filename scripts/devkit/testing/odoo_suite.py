"""The addon's tests and tours, under Odoo's own test runner."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from .. import addon, browser, databases, odoo_log, reports
from ..hosts import Host
from ..process import tail
from .report import Report
from .selection import Target, members

TESTS = f"odoo.addons.{addon.NAME}.tests."
STARTED = re.compile(r"Starting (\w+\.\w+) \.\.\.")
FAILED = re.compile(r"(?:FAIL|ERROR): (?:Subtest )?(.*)")
SKIPPED = re.compile(r"skipped (?:Subtest )?(\S+).*? : ")
# Chromium opens connections that it never uses. Early builds of Odoo 18 log their end as an error, and others do not.
UNUSED_CONNECTION = re.compile(r"ERROR werkzeug: .* Request timed out: ")
SUMMARY = re.compile(r"\d+ failed, \d+ error\(s\) of \d+ tests")


def run(host: Host, source: Path, targets: Sequence[Target], log: Path, everything: bool) -> Report:
    with databases.copy_of(host, databases.FULL, log) as instance:
        root = addon.stage(instance.folder / "addons", host.series, source)
        instance.addons.append(root.parent)
        instance.environment["PATH"] = f"{browser.wrapper(instance.folder / 'bin')}{os.pathsep}{os.environ['PATH']}"
        reports.provide(instance.folder / "bin")
        if not everything:
            # Import only these files, so that a half-written one elsewhere does no harm.
            imports = (f"from .{target.path.parent.name} import {target.path.stem}\n" for target in targets)
            (root / "tests/__init__.py").write_text("".join(imports))
        status, output = instance.run(
            f"--init={addon.NAME}", f"--test-tags={_tags(root, targets)}", f"--screenshots={log.parent}"
        )
    return judge(status, output, targets)


def _tags(root: Path, targets: Sequence[Target]) -> str:
    if not any(target.member for target in targets):
        return f"/{addon.NAME}"
    names = [name for target in targets for name in ([target.member] if target.member else members(root / target.path))]
    return ",".join(f"/{addon.NAME}:{name}" for name in names)


def judge(status: int, output: str, targets: Sequence[Target]) -> Report:
    """Read the log. Odoo's exit status is 0 even when nothing ran or the browser was missing."""
    entries = [entry for entry in odoo_log.parse(output) if not UNUSED_CONNECTION.match(str(entry))]
    report = Report()
    ran: list[tuple[str, str]] = []
    problems: dict[tuple[str, str], list[str]] = {}
    current = ("", "installation")
    for entry in entries:
        own = entry.logger.startswith(TESTS)
        stem = entry.logger.rpartition(".")[2]
        if own and (started := STARTED.match(entry.message)):
            current = (stem, started[1])
            ran.append(current)
        elif skipped := SKIPPED.match(entry.message):
            # Odoo skips a tour for any trouble with the browser, and a class whose set-up raises SkipTest.
            problems.setdefault(current if skipped[1] == current[1] else (stem, entry.message), []).append(
                f"{entry.message}\nA skipped test counts as failed."
            )
        elif entry.is_error and (failed := FAILED.match(entry.message)):
            key = current if failed[1].split()[:1] == [current[1]] else ("", failed[1])
            problems.setdefault(key, []).append(entry.message)
        elif odoo_log.complaints([entry]) and (entry.is_error or not ran) and not SUMMARY.search(entry.message):
            problems.setdefault(current, []).append(str(entry))
    report.passed = sum(test not in problems for test in ran)
    for (_stem, name), details in problems.items():
        report.fail(name, "\n".join(details))
    if not any(SUMMARY.search(entry.message) for entry in entries) or (status and not problems):
        if ran or not problems:
            report.fail(f"Odoo ended early, with status {status}", tail(output))
    elif not problems:
        for target in targets:
            if not any(_covers(target, *test) for test in ran):
                hint = "Is the file imported in tests/__init__.py, and the name spelt right?"
                report.fail(f"no test ran in {target.path} {target.member}".strip(), hint)
    return report


def _covers(target: Target, stem: str, name: str) -> bool:
    return stem == target.path.stem and target.member in ("", name, name.partition(".")[0])
