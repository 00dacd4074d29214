"""Tests that run under plain unittest: the live tests, and those of the scripts."""

import json
import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from .. import addon, venvs
from ..cache import REPOSITORY, cache, scratch
from ..console import say
from ..hosts import Host
from ..process import call, clean_environment, read, tail
from .report import Report
from .selection import Target

# Besides the clean environment: how to find Odoo and PostgreSQL, and how pip reaches its index.
PASSED_ON = ("ODOO_SRC", "AI_GATE_PG_BIN", "PIP_", "http_proxy", "https_proxy", "HTTP_PROXY", "HTTPS_PROXY")


@contextmanager
def live_environment(host: Host, source: Path, logs: Path) -> Iterator[dict[str, str]]:
    """For a program that imports `tests/live`."""
    with scratch() as folder:
        root = addon.stage(folder, host.series, source)
        with _environment(root, "tests") as environment:
            variables = {"SERIES": host.series, "SOURCE": source, "REPOSITORY": REPOSITORY, "LOGS": logs}
            yield {**environment, **{f"AI_GATE_LIVE_{name}": str(value) for name, value in variables.items()}}


def run_live(host: Host, source: Path, targets: Sequence[Target], log: Path) -> Report:
    with live_environment(host, source, log.parent) as environment:
        return _run(venvs.for_host(host), environment, "tests", targets, log)


def run_scripts(source: Path, targets: Sequence[Target], log: Path) -> Report:
    with _environment(source, "scripts") as environment:
        return _run(venvs.for_tools(), environment, "scripts", targets, log)


@contextmanager
def _environment(root: Path, top: str) -> Iterator[dict[str, str]]:
    with scratch() as folder:
        folder.chmod(0o711)
        yield {
            **clean_environment(),
            **{name: value for name, value in os.environ.items() if name.startswith(PASSED_ON)},
            "no_proxy": "127.0.0.1,localhost",
            "AI_GATE_CACHE": str(cache()),
            "PYTHONPATH": os.pathsep.join([str(root / "scripts"), str(root / top)]),
            # Whatever an interrupted test leaves behind goes away with this folder.
            "TMPDIR": str(folder),
        }


def _run(python: Path, environment: Mapping[str, str], top: str, targets: Sequence[Target], log: Path) -> Report:
    """Run `targets`, whose modules are named from the folder `top`."""
    names = [
        ".".join(filter(None, [*target.path.relative_to(top).with_suffix("").parts, target.member]))
        for target in targets
    ]
    result = Path(environment["TMPDIR"]) / "result.json"
    call([python, "-m", "devkit.inside.run_unittest", result, *names], log, env=environment, cwd=result.parent)
    if not result.exists():
        return Report(failures=[("the tests ended early", tail(read(log)))])
    outcome = json.loads(result.read_text())
    for note in outcome["notes"]:
        say(f"{log.stem}: {note}")
    return Report(outcome["passed"], [(title, details) for title, details in outcome["failures"]])
