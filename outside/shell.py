"""Running one command, with no interpreter."""

import os
import select
import shlex
import shutil
import signal
import subprocess
import time
from contextlib import suppress
from dataclasses import dataclass

from ..net.errors import OutsideError
from ..net.interrupt import Interrupt
from ..util.text import storable

#: Windows can neither poll a pipe nor end a group of processes.
IS_SUPPORTED = hasattr(select, "poll") and hasattr(os, "killpg")
ANY = "*"
POLL_SECONDS = 0.05
CHUNK_BYTES = 65_536


@dataclass(frozen=True)
class Shell:
    #: First words. Empty allows nothing.
    allowed: tuple[str, ...] = ()
    #: In milliseconds.
    timeout: int = 30_000
    max_output: int = 1_000_000

    def words(self, command: str) -> list[str]:
        """The program and its arguments, if it is allowed."""
        try:
            words = shlex.split(command)
        except ValueError as error:
            raise OutsideError("invalid_arguments", f"The command cannot be read: {error}.") from None
        if not words:
            raise OutsideError("invalid_arguments", "The command is empty.")
        if ANY not in self.allowed and words[0] not in self.allowed:
            allowed = ", ".join(self.allowed) or "none"
            raise OutsideError("command_not_allowed", f"The command {words[0]} is not allowed. Allowed: {allowed}.")
        return words

    def run(self, words: list[str], folder: str, interrupt: Interrupt) -> str:
        """Its output and errors as they came, then how it ended."""
        interrupt.check()
        try:
            process = subprocess.Popen(
                words,
                executable=_program(words[0]),
                cwd=folder,
                env={},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                start_new_session=True,
            )
        except OSError as error:
            raise OutsideError("not_started", f"{words[0]} could not be started: {error.strerror}.") from None
        output = bytearray()
        with process:
            try:
                ending = self._watch(process, output, interrupt)
            finally:
                _kill_group(process)
        text = storable(output[: self.max_output].decode(errors="replace"))
        return text + ("\n" if text and not text.endswith("\n") else "") + f"[{ending}]"

    def _watch(self, process: subprocess.Popen[bytes], output: bytearray, interrupt: Interrupt) -> str:
        deadline = time.monotonic() + self.timeout / 1000
        pipes = select.poll()
        pipes.register(process.stdout or -1, select.POLLIN)
        while time.monotonic() < deadline:
            interrupt.check()
            status = process.poll()
            ready = pipes.poll(0 if status is not None else POLL_SECONDS * 1000)
            if ready and (chunk := os.read(ready[0][0], CHUNK_BYTES)):
                output += chunk
                if len(output) > self.max_output:
                    return f"killed: output exceeded {self.max_output} bytes"
            elif status is not None:
                # As shells count a death by a signal.
                return f"exit code: {status if status >= 0 else 128 - status}"
            elif ready:
                pipes.unregister(ready[0][0])
        return f"killed: command timed out after {self.timeout}ms"


def _program(word: str) -> str:
    """A bare name is looked for on the server's own PATH, and never in the folder that the model can write to."""
    if "/" in word:
        return word
    found = shutil.which(word, path=os.pathsep.join(filter(os.path.isabs, os.get_exec_path())))
    if not found:
        raise OutsideError("not_started", f"There is no program {word} on the server.")
    return found


def _kill_group(process: subprocess.Popen[bytes]) -> None:
    """Also after a normal end, so that nothing is left running behind it."""
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(process.pid, signal.SIGKILL)
