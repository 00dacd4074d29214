"""Run llama-server, and keep its reading of the system prompt and the tools from one start to the next."""

import json
import time
import urllib.request
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from http.client import HTTPException
from pathlib import Path
from typing import Any

from ..console import DevkitError, pause
from ..process import LOOPBACK, Process, clean_environment, read, started, tail
from .catalog import Model

START_SECONDS = 300
# A first request on a slow, busy machine.
READ_SECONDS = 1800
SAVED_PROMPT = "prompt.bin"
OPTIONS = (
    # One slot: requests take turns, and each finds the prompt of the last one already read.
    "--parallel=1",
    "--cache-ram=1024",
    # Stop takes effect between batches.
    "--batch-size=256",
    "--temp=0",
    "--offline",
    "--no-ui",
    "--no-slots",
    # By default, any page open in the person's browser could use the server.
    "--cors-origins=localhost",
)
REQUEST_ERRORS = (OSError, HTTPException)


@dataclass(frozen=True)
class Server:
    url: str

    def preread(self, request: Mapping[str, Any]) -> None:
        """Read the prompt of a chat completion request, and save the result for the next start."""
        prompt = {key: request[key] for key in ("messages", "tools") if key in request}
        self.ask("/v1/chat/completions", {**prompt, "max_tokens": 1})
        self.ask("/slots/0?action=save", {"filename": SAVED_PROMPT})

    def ask(self, path: str, body: Mapping[str, Any] | None = None, seconds: float = READ_SECONDS) -> None:
        data = None if body is None else json.dumps(body).encode()
        request = urllib.request.Request(self.url + path, data, {"Content-Type": "application/json"})
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(request, timeout=seconds) as response:
            response.read()


@contextmanager
def running(program: Path, model: Model, weights: Path, port: int, log: Path) -> Iterator[Server]:
    values = {
        "--model": weights,
        "--alias": model.name,
        "--chat-template-file": model.template,
        "--ctx-size": model.context,
        "--slot-save-path": weights.parent,
        "--host": LOOPBACK,
        "--port": port,
    }
    # llama-server takes no "--name=value".
    arguments = [part for option in OPTIONS for part in option.split("=")]
    arguments += [str(part) for pair in values.items() for part in pair]
    log.write_bytes(b"")
    # The server takes options from LLAMA_* variables too, some of which give it a shell.
    with started([program, *arguments], log, env=clean_environment()) as process:
        server = Server(f"http://{LOOPBACK}:{port}")
        _wait_until_loaded(server, process, log)
        if (weights.parent / SAVED_PROMPT).exists():
            with suppress(*REQUEST_ERRORS):  # a damaged file only means reading the prompt again
                server.ask("/slots/0?action=restore", {"filename": SAVED_PROMPT})
        yield server


def _wait_until_loaded(server: Server, process: Process, log: Path) -> None:
    deadline = time.monotonic() + START_SECONDS
    while process.poll() is None and time.monotonic() < deadline:
        with suppress(*REQUEST_ERRORS):
            server.ask("/health", seconds=5)
            return
        pause(0.2)
    raise DevkitError(f"The embedded model did not start. The end of {log}:\n{tail(read(log))}")
