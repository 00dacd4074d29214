"""Put the steps together: download, build, convert, serve."""

from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..console import DevkitError
from . import llama, weights
from .catalog import MODELS
from .server import READ_SECONDS, REQUEST_ERRORS, Server, running
from .workshop import Workshop

# At a few tokens a second, a longer reply is more likely a loop than an answer.
MAX_TOKENS = 512


@dataclass(frozen=True)
class Served:
    model: str
    _server: Server

    @property
    def notice(self) -> str:
        return f"This demo runs {self.model} on this computer: it is small and slow, and can be wrong."

    @property
    def provider_values(self) -> dict[str, Any]:
        """What an ai.provider for this model needs besides its address."""
        return {"timeout": READ_SECONDS, "max_tokens": MAX_TOKENS}

    def preread(self, request: Mapping[str, Any]) -> None:
        """Spare the first question the wait for the system prompt and the tools of this request body.

        It takes minutes the first time, and seconds on later starts. A question asked meanwhile waits its turn.
        """
        try:
            self._server.preread(request)
        except REQUEST_ERRORS as error:
            raise DevkitError(f"{self.model} could not read its instructions: {error}") from error


@contextmanager
def serve(cache: Path, port: int, say: Callable[[str], None]) -> Iterator[Served]:
    """Serve the model for the length of the block, first preparing whatever `cache` lacks."""
    workshop = Workshop(cache / "embedded", say)
    with ThreadPoolExecutor(1) as compiler:
        compiled = compiler.submit(llama.programs, workshop)
        try:
            model = weights.choose(workshop, MODELS)
        except DevkitError:
            workshop.given_up.set()
            raise
    programs = compiled.result()
    file = weights.quantized(workshop, model, programs)
    say(f"Loading {model.name}")
    with running(programs / "llama-server", model, file, port, workshop.folder / "server.log") as server:
        yield Served(model.name, server)
