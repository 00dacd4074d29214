"""Copies of the work tree, so that edits during a run do not reach it."""

import os
import shutil
from collections.abc import Iterator
from pathlib import Path

from . import build
from .cache import REPOSITORY, digest, scratch
from .console import DevkitError

NAME = "ai_gate"
BUILD_MARK = ".build{series}"
LITTER = ("__pycache__", "node_modules", "dist")
# Folders that a running Odoo never reads.
NOT_LOADED = ("docs", "scripts", "tests")


def files(root: Path) -> Iterator[Path]:
    """The project's files, relative to `root`."""
    for parent, folders, names in os.walk(root):
        folders[:] = sorted(
            name
            for name in folders
            if not (name.startswith(".") or name in LITTER or Path(parent, name, "pyvenv.cfg").exists())
        )
        yield from (Path(parent, name).relative_to(root) for name in sorted(names) if not name.startswith("."))


def copy(target: Path, series: int = 17, source: Path = REPOSITORY) -> Path:
    """Copy the project to `target`, in the form for that series."""
    paths = list(files(source))
    for path in paths:
        (target / path).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(source / path, target / path)
    if series != 17:
        build.translate_tree(target, paths, series)
    return target


def stage(addons: Path, series: int, source: Path = REPOSITORY) -> Path:
    """Put a copy into a folder for Odoo's addons path, in place of an earlier one."""
    shutil.rmtree(addons / NAME, ignore_errors=True)
    return copy(addons / NAME, series, source)


def export(addons: Path, series: int, source: Path = REPOSITORY) -> Path:
    """Write the build for that series into `addons`. It replaces an earlier such build, and nothing else."""
    target, mark = addons.resolve() / NAME, BUILD_MARK.format(series=series)
    if target.is_relative_to(source) and target.relative_to(source).parts[:1] != ("dist",):
        raise DevkitError(f"{target} is in the source. Choose a folder outside it, or dist.")
    if target.exists() and not (target / mark).exists():
        raise DevkitError(f"{target} exists and is not a build for Odoo {series}. Move it, or choose another folder.")
    with scratch() as folder:
        built = stage(folder, series, source)
        (built / mark).write_text(f"Written by scripts/build{series}, which replaces this folder.\n")
        shutil.rmtree(target, ignore_errors=True)
        shutil.copytree(built, target)
    return target


def fingerprint(root: Path) -> str:
    """Changes whenever upgrading the addon could change a database."""
    ignored = (*NOT_LOADED, "static")
    loaded = [path for path in files(root) if path.parts[0] not in ignored and path.suffix != ".md"]
    return digest(*(digest(str(path), (root / path).read_bytes()) for path in loaded))
