"""What each step of the set-up needs: a folder, a Python with build tools, and a way to show progress."""

import os
import re
import tempfile
import threading
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from .. import venvs
from ..console import DevkitError, pause
from ..process import Command, read, started, tail

HERE = Path(__file__).parent
BUILD_TOOLS = "cmake>=3.21,<5\nninja>=1.11,<2\nscikit-build-core>=0.9,<2\n"
PROGRESS_SECONDS = 30
# How Ninja and llama-quantize count their work: "[ 12/193]".
COUNTER = re.compile(r"^\[ *(\d+)/ *(\d+)\]", re.MULTILINE)


class StepFailed(DevkitError):
    def __init__(self, title: str, output: str) -> None:
        super().__init__(f"{title} failed:\n{tail(output)}")
        self.last_line = tail(output.strip(), 1)


def counted(output: str) -> str:
    counts = COUNTER.findall(output)
    return "{} of {}".format(*counts[-1]) if counts else "working"


def own_python() -> Path:
    return venvs.prepare("embedded", (HERE / "requirements.txt").read_text(), BUILD_TOOLS)


@dataclass(frozen=True)
class Workshop:
    folder: Path
    say: Callable[[str], None]
    # A function, since a start with everything cached needs no venv.
    python: Callable[[], Path] = own_python
    #: Set to end the steps that are under way in other threads.
    given_up: threading.Event = field(default_factory=threading.Event)

    def step(
        self,
        title: str,
        command: Command,
        env: Mapping[str, str] | None = None,
        progress: Callable[[str], str] = counted,
    ) -> None:
        """Run a long command. `progress` tells how far it is, given its output so far."""
        self.say(title)
        environment = {**os.environ, "PYTHONPATH": "", **(env or {})}
        with tempfile.NamedTemporaryFile(prefix="ai_gate-") as file:
            log = Path(file.name)
            with started(command, log, env=environment) as process:
                reported = time.monotonic()
                while process.poll() is None:
                    pause(0.1)
                    if self.given_up.is_set():
                        raise DevkitError(f"{title} was given up.")
                    if time.monotonic() - reported > PROGRESS_SECONDS:
                        reported = time.monotonic()
                        self.say(f"{title}: {progress(read(log))}")
            if process.returncode:
                raise StepFailed(title, read(log) or f"exit status {process.returncode}")
