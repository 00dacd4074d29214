"""Style, types, and the direction of imports."""

from collections.abc import Sequence
from pathlib import Path

from .. import addon, venvs
from ..cache import cache, lock
from ..process import capture, clean_environment
from .report import Report

LINTERS = ("ruff", "format", "pylint", "mypy", "imports")
# Disabled here because pylint's configuration file cannot disable part of what it enables.
NOT_FOR_US = (
    "missing-readme",  # wants the OCA's README.rst
    "missing-return",  # mypy checks this, and knows when the parent returns nothing
)


def run(source: Path, linters: Sequence[str]) -> Report:
    """Check a copy of the project. Its folder has the addon's name, which pylint and mypy go by."""
    python = venvs.for_tools()
    config = source / "pyproject.toml"
    mypy = ["mypy", f"--config-file={config}", f"--cache-dir={cache() / 'mypy'}"]
    pylint = ["pylint", f"--rcfile={config}", f"--disable={','.join(NOT_FOR_US)}"]
    scripts = source / "scripts"
    entries = sorted(path.name for path in scripts.iterdir() if path.is_file())
    files = [path for path in addon.files(source) if path.suffix == ".py"]
    own = [f"{addon.NAME}/{path}" for path in files if path.parts[0] not in ("scripts", "tests")]
    tests = [f"{addon.NAME}/{path}" for path in files if path.parts[0] == "tests"]
    checks = [
        ("ruff", source, ["ruff", "check", "--no-cache", "--output-format=concise"]),
        ("format", source, ["ruff", "format", "--no-cache", "--check", "--output-format=concise"]),
        ("pylint", source.parent, [*pylint, *own]),
        # pylint-odoo lets a test post an untranslated message, but knows no folders inside `tests`.
        ("pylint", source.parent, [*pylint, "--disable=translation-required", *tests]),
        ("pylint", scripts, [*pylint, "--recursive=y", "devkit", *entries]),
        ("mypy", source.parent, [*mypy, "-p", addon.NAME]),
        ("imports", source.parent, ["lint-imports", "--no-cache", "--no-logo", str(config)]),
        ("mypy", scripts, [*mypy, "--scripts-are-modules", "--explicit-package-bases", "devkit", *entries]),
    ]
    report = Report()
    with lock("lint"):
        for name, folder, command in checks:
            if name in linters:
                status, output = capture(
                    [python.with_name(command[0]), *command[1:]], env=clean_environment(), cwd=folder
                )
                if status:
                    report.fail(f"{name} (scripts)" if folder == scripts else name, output.rstrip())
                else:
                    report.passed += 1
    return report
