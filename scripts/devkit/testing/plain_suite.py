"""Tests that run under plain unittest: the live tests, and those of the scripts."""

import json
import os
from collections.abc import Mapping, Sequence
from pathlib import Path

from .. import addon, venvs
from ..cache import cache, scratch
from ..hosts import Host
from ..process import call, clean_environment, read, tail
from .report import Report
from .selection import Target

# Besides the clean environment: how to find Odoo and PostgreSQL, and how pip reaches its index.
PASSED_ON = ("ODOO_SRC", "AI_GATE_PG_BIN", "PIP_", "http_proxy", "https_proxy", "HTTP_PROXY", "HTTPS_PROXY")


def run_live(host: Host, source: Path, targets: Sequence[Target], log: Path) -> Report:
    with scratch() as folder:
        root = addon.stage(folder, host.series, source)
        variables = {
            "AI_GATE_LIVE_SERIES": str(host.series),
            "AI_GATE_LIVE_SOURCE": str(source),
            "AI_GATE_LIVE_LOGS": str(log.parent),
        }
        return _run(venvs.for_host(host), root, "tests", targets, log, variables)


def run_scripts(source: Path, targets: Sequence[Target], log: Path) -> Report:
    return _run(venvs.for_tools(), source, "scripts", targets, log, {})


def _run(
    python: Path, root: Path, top: str, targets: Sequence[Target], log: Path, variables: Mapping[str, str]
) -> Report:
    """Run `targets`, whose modules are named from the folder `top`."""
    names = [
        ".".join(filter(None, [*target.path.relative_to(top).with_suffix("").parts, target.member]))
        for target in targets
    ]
    with scratch() as folder:
        environment = {
            **clean_environment(),
            **{name: value for name, value in os.environ.items() if name.startswith(PASSED_ON)},
            **variables,
            "no_proxy": "127.0.0.1,localhost",
            "AI_GATE_CACHE": str(cache()),
            "PYTHONPATH": os.pathsep.join([str(root / "scripts"), str(root / top)]),
            # Whatever an interrupted test leaves behind goes away with this folder.
            "TMPDIR": str(folder),
        }
        folder.chmod(0o711)
        result = folder / "result.json"
        call([python, "-m", "devkit.inside.run_unittest", result, *names], log, env=environment, cwd=folder)
        if not result.exists():
            return Report(failures=[("the tests ended early", tail(read(log)))])
        outcome = json.loads(result.read_text())
    return Report(outcome["passed"], [(title, details) for title, details in outcome["failures"]])
