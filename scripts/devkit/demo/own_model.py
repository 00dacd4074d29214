"""Getting the embedded model ready while Odoo is already running, with the progress shown in the chat panel."""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from .. import embedded
from ..cache import SCRIPTS, cache
from ..console import DevkitError, say
from ..databases import SEED
from ..instance import Instance
from .provider import Choice, embedded_values

FIRST_REQUEST = SCRIPTS / "devkit/inside/first_request.py"
NOT_READY = "The demo's model cannot answer yet."


def not_ready(port: int) -> Choice:
    description = "the embedded one. It is being prepared, and the assistant's panel shows how far that is."
    return Choice(description, embedded_values(port, NOT_READY))


@contextmanager
def prepared(instance: Instance, port: int) -> Iterator[None]:
    """Serve the model for the length of the block. If it cannot be had, Odoo goes on without it."""
    showing = threading.Lock()

    def show(notice: str, served: embedded.Served | None = None) -> None:
        with showing:
            instance.shell(SEED, provider=embedded_values(port, notice, served))

    def report(step: str) -> None:
        say(step)
        show(f"{NOT_READY} {step}")

    with ExitStack() as stack:
        try:
            served = stack.enter_context(embedded.serve(cache(), port, report))
        except DevkitError as error:
            say(f"{error}\nOdoo goes on without a model. As admin, add one in AI > Configuration > Providers.")
            show("The demo's model could not be prepared. The terminal says why.")
        else:
            show(f"{served.model} is reading its instructions. A question waits for that.", served)
            _warm_up(instance, served)
            show(served.notice, served)
        yield


def _warm_up(instance: Instance, served: embedded.Served) -> None:
    if not (request := instance.shell(FIRST_REQUEST)):
        return
    say("The model is reading its instructions, which takes minutes the first time. Questions wait for that.")
    try:
        served.preread(request)
    except DevkitError as error:
        say(f"{error}\nThe first answer will take longer.")
    else:
        say("The model is ready for pilot. Another login has other tools, so its first question takes longer.")
