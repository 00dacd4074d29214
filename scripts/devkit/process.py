"""Child processes that never outlive the script."""

import math
import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from .cache import bytecode
from .console import DevkitError, pause

LOOPBACK = "127.0.0.1"
STOP_SECONDS = 15
# All that a child inherits. A list of what to drop would miss somebody's key.
INHERITED = ("PATH", "HOME", "TMPDIR", "SSL_CERT_FILE", "SSL_CERT_DIR", "REQUESTS_CA_BUNDLE", "LD_LIBRARY_PATH")

Command = Sequence[str | Path]
Process = subprocess.Popen[bytes]


def clean_environment() -> dict[str, str]:
    inherited = {name: os.environ[name] for name in INHERITED if name in os.environ}
    return {**inherited, "LANG": "C.UTF-8", "PYTHONUNBUFFERED": "1", "PYTHONPYCACHEPREFIX": str(bytecode())}


@contextmanager
def started(command: Command, log: Path, stop: int = signal.SIGTERM, **options: Any) -> Iterator[Process]:
    """Run `command` for the length of the block, appending its output to `log`. `options` go to Popen."""
    if setpriv := shutil.which("setpriv"):
        # The kernel then stops the child even if this process is killed outright.
        command = [setpriv, "--pdeathsig", signal.Signals(stop).name, *command]
    options.setdefault("stdin", subprocess.DEVNULL)
    with log.open("ab") as output:
        process = subprocess.Popen(command, stdout=output, stderr=output, start_new_session=True, **options)
    try:
        yield process
    finally:
        process.send_signal(stop)
        with suppress(subprocess.TimeoutExpired):
            process.wait(STOP_SECONDS)
        kill_group(process)


def kill_group(process: Process) -> None:
    """End a child of `started` and all that it started in turn, at once."""
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(process.pid, signal.SIGKILL)
    process.wait()


def call(command: Command, log: Path, silence: float = math.inf, **options: Any) -> int:
    """Run `command` to its end and return its exit status. It hangs if it logs nothing for `silence` seconds."""
    with started(command, log, **options) as process:
        began = time.time()
        while process.poll() is None:
            if time.time() - max(log.stat().st_mtime, began) > silence:
                raise DevkitError(f"Stopped, as it logged nothing for {silence:g} s after this:\n{tail(read(log))}")
            pause(0.05)
        return process.returncode


def capture(command: Command, **options: Any) -> tuple[int, str]:
    with tempfile.NamedTemporaryFile(prefix="ai_gate-") as file:
        log = Path(file.name)
        return call(command, log, **options), read(log)


def run(command: Command, env: Mapping[str, str] | None = None, **options: Any) -> str:
    """Return the output of `command`, which must succeed."""
    status, output = capture(command, env=env, **options)
    if status:
        raise DevkitError(f"{' '.join(map(str, command))} failed:\n{tail(output)}")
    return output


def read(log: Path) -> str:
    return log.read_text(encoding="utf-8", errors="replace")


def tail(text: str, lines: int = 30) -> str:
    return "\n".join(text.splitlines()[-lines:])


def free_port(wanted: int = 0) -> int:
    """Return `wanted`, or any port for 0. Raises OSError if it is taken."""
    with socket.socket() as probe:
        probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        probe.bind((LOOPBACK, wanted))
        return int(probe.getsockname()[1])
