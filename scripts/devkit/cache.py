"""Where things are kept between runs, and how several runs share them."""

import fcntl
import hashlib
import os
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from .console import pause, say

SCRIPTS = Path(__file__).resolve().parents[1]
REPOSITORY = SCRIPTS.parent


def cache() -> Path:
    if chosen := os.environ.get("AI_GATE_CACHE"):
        path = Path(chosen)
    else:
        path = Path(os.environ.get("XDG_CACHE_HOME") or "~/.cache") / "ai_gate"
    path = path.expanduser().resolve()
    path.mkdir(parents=True, exist_ok=True)
    return path


def bytecode() -> Path:
    """Where Python puts compiled files, so that none lands in a checkout."""
    return cache() / "bytecode"


def digest(*parts: str | bytes) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:12]


@contextmanager
def lock(name: str, busy: Exception | None = None) -> Iterator[None]:
    """Hold a lock across processes and threads. If it is taken, raise `busy`, or else wait."""
    folder = cache() / "locks"
    folder.mkdir(exist_ok=True)
    with (folder / name).open("w") as file:
        announced = False
        while True:
            try:
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
                break
            except BlockingIOError:
                if busy:
                    raise busy from None
                if not announced:
                    say(f"Waiting for another run to prepare {name}")
                    announced = True
                pause(0.5)
        yield


def build_once(target: Path, build: Callable[[Path], None]) -> Path:
    """Have `build` fill a folder, unless `target` exists. A build that was cut short leaves no `target`."""
    if not target.exists():
        with lock(target.name):
            if not target.exists():
                partial = target.with_name(target.name + ".partial")
                shutil.rmtree(partial, ignore_errors=True)
                partial.mkdir(parents=True)
                try:
                    build(partial)
                    partial.rename(target)
                finally:
                    shutil.rmtree(partial, ignore_errors=True)
    return target


@contextmanager
def scratch() -> Iterator[Path]:
    """A private folder that is removed afterwards."""
    path = Path(tempfile.mkdtemp(prefix="ai_gate-")).resolve()
    try:
        yield path
    finally:
        shutil.rmtree(path, ignore_errors=True)
        shutil.rmtree(bytecode() / path.relative_to(path.anchor), ignore_errors=True)
