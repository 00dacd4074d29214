"""Progress for the person at the terminal, and the way a script ends."""

import signal
import sys
import threading
from collections.abc import Callable
from types import FrameType
from typing import NoReturn

# Set by Ctrl-C or SIGTERM. Only the main thread gets signals, so the others poll this.
interrupted = threading.Event()


class DevkitError(Exception):
    """A problem that the person can act on, shown without a traceback."""


def say(text: str = "") -> None:
    sys.stdout.write(text + "\n")
    sys.stdout.flush()


def pause(seconds: float) -> None:
    """Sleep, unless the script is being stopped."""
    if interrupted.wait(seconds):
        raise KeyboardInterrupt


def handle_signals() -> None:
    """Make every request to stop unwind the stack, once: a second one must not cut the clean-up."""

    def stop(_number: int, _frame: FrameType | None) -> None:
        if not interrupted.is_set():
            interrupted.set()
            raise KeyboardInterrupt

    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, stop)


def run_script(main: Callable[[], int]) -> NoReturn:
    handle_signals()
    try:
        sys.exit(main())
    except DevkitError as error:
        sys.exit(f"error: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
