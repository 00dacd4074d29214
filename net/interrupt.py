"""Ending a model call, or an outside call, from another thread."""

import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress


class Interrupted(Exception):
    """The caller no longer wants the answer."""


class Interrupt:
    """Shuts the call's connection, so that a read ends at once and the provider stops generating."""

    def __init__(self) -> None:
        self._fired = threading.Event()
        self._lock = threading.Lock()
        self._socket: socket.socket | None = None
        self._inner: Interrupt | None = None

    def fire(self) -> None:
        with self._lock:
            self._fired.set()
            if self._socket:
                with suppress(OSError):
                    self._socket.shutdown(socket.SHUT_RDWR)
        if inner := self._inner:
            inner.fire()

    @contextmanager
    def limited(self, seconds: float) -> Iterator["Interrupt"]:
        """One that fires with this one, and by itself after that time."""
        self._inner = inner = Interrupt()
        self.check()
        timer = threading.Timer(seconds, inner.fire)
        timer.daemon = True
        timer.start()
        try:
            yield inner
        finally:
            timer.cancel()

    @property
    def fired(self) -> bool:
        return self._fired.is_set()

    def check(self) -> None:
        self.sleep(0)

    def sleep(self, seconds: float) -> None:
        if self._fired.wait(seconds):
            raise Interrupted

    def watch(self, descriptor: int) -> None:
        # A duplicate, because the original may be wrapped in TLS, or closed and its number reused.
        self.forget()
        with self._lock:
            self._socket = socket.socket(fileno=socket.dup(descriptor))
        if self.fired:
            self.fire()

    def forget(self) -> None:
        with self._lock:
            if self._socket:
                self._socket.close()
            self._socket = None
