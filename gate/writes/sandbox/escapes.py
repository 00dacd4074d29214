"""The ways in which code can do something that no rollback takes back, and the hooks that notice them."""

import sys
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from enum import Enum
from functools import cache, wraps
from typing import TYPE_CHECKING, Any

import psycopg2

from odoo import api, sql_db

from ....language import translator

if TYPE_CHECKING:
    from .observer import Observer
    from .sandbox import Sandbox


class Escape(Enum):
    NETWORK = "network"
    PROCESS = "process"
    THREAD = "thread"
    SECOND_CURSOR = "second cursor"
    COMMIT = "commit"
    ROLLBACK = "rollback"
    SEQUENCE = "sequence"
    REGISTRY = "registry"
    #: Another cursor or thread would look for rows whose commit has been put off.
    AFTER_COMMIT = "after commit"


class SandboxEscape(BaseException):
    """The write tried something that no rollback would take back. Business code does not catch a BaseException."""

    def __init__(self, escape: Escape) -> None:
        super().__init__(escape.value)
        self.escape = escape

    def sentence(self, env: api.Environment) -> str:
        _ = translator(env)
        return {
            Escape.NETWORK: _("The code behind this change calls another system."),
            Escape.PROCESS: _("The code behind this change starts another program."),
            Escape.THREAD: _("The code behind this change starts work in the background."),
            Escape.SECOND_CURSOR: _("The code behind this change opens a second connection to the database."),
            Escape.COMMIT: _("The code behind this change saves to the database before it has finished."),
            Escape.ROLLBACK: _("The code behind this change rolls the database back by itself."),
            Escape.SEQUENCE: _("The code behind this change takes a number that cannot be given back."),
            Escape.REGISTRY: _("The code behind this change alters Odoo's models or apps."),
            Escape.AFTER_COMMIT: _(
                "The code behind this change saves halfway, and goes on with what it saved in a second connection. "
                "A change by AI is saved only as a whole, so make this one by hand."
            ),
        }[self.escape]


class _Current(threading.local):
    sandbox: "Sandbox | None" = None
    observer: "Observer | None" = None
    #: How often a field has been set inside a sandbox, on a saved record or an unsaved one.
    assignments = 0
    is_unguarded = False


current = _Current()


@contextmanager
def unguarded() -> Iterator[None]:
    """For the addon's own use of a program that only turns bytes into others, and leaves nothing to take back."""
    was, current.is_unguarded = current.is_unguarded, True
    try:
        yield
    finally:
        current.is_unguarded = was


#: By Python's audit event. `http.client` and `smtplib` also tell of connections that are already open.
EVENTS = {
    **dict.fromkeys(("socket.connect", "socket.getaddrinfo", "socket.gethostbyname"), Escape.NETWORK),
    **dict.fromkeys(("socket.sendto", "socket.sendmsg", "http.client.send", "smtplib.send"), Escape.NETWORK),
    **dict.fromkeys(("subprocess.Popen", "os.system", "os.exec", "os.posix_spawn", "os.fork"), Escape.PROCESS),
    **dict.fromkeys(("_thread.start_new_thread", "_thread.start_joinable_thread"), Escape.THREAD),
}


@cache
def guard_process() -> None:
    """Done for the first sandbox, so a server where AI never writes pays nothing. See docs/sandbox.md."""
    sys.addaudithook(_audit)
    # None of these is a model, so there is nothing to inherit from.
    _wrap(sql_db.Connection, "cursor", _open_cursor)
    _wrap(threading.Thread, "start", _start_thread)
    _wrap(ThreadPoolExecutor, "submit", _submit)
    # What `psycopg2.connect` calls, however it was imported. Its socket is opened in C, which raises no audit event.
    _wrap(psycopg2, "_connect", _connect)


def _audit(event: str, _arguments: tuple[Any, ...]) -> None:
    if event in EVENTS and current.sandbox and not current.is_unguarded:
        current.sandbox.escape(EVENTS[event])


def _wrap(owner: Any, name: str, in_sandbox: Any) -> None:
    original = getattr(owner, name)

    @wraps(original)
    def guarded(*arguments: Any, **options: Any) -> Any:
        if not current.sandbox or current.is_unguarded:
            return original(*arguments, **options)
        return in_sandbox(current.sandbox, lambda: original(*arguments, **options))

    setattr(owner, name, guarded)


def _open_cursor(sandbox: "Sandbox", proceed: Any) -> Any:
    sandbox.escape(Escape.SECOND_CURSOR)
    cursor = proceed()
    execute = cursor.execute

    def checked(query: Any, *arguments: Any, **options: Any) -> Any:
        observer = current.observer if current.sandbox is sandbox and sandbox.has_put_off_commit else None
        if observer and observer.has_touched(str(getattr(query, "code", query))):
            # It would read the old rows, or wait for ever for their locks.
            sandbox.abandon(Escape.AFTER_COMMIT)
        return execute(query, *arguments, **options)

    cursor.execute = checked
    return cursor


def _start_thread(sandbox: "Sandbox", proceed: Any) -> None:
    sandbox.escape(Escape.THREAD)
    if sandbox.has_put_off_commit:
        # Code commits first so that its thread finds the new rows.
        sandbox.cr.postcommit.add(proceed)
    else:
        proceed()


def _submit(sandbox: "Sandbox", proceed: Any) -> Any:
    """A pool queues the work before it starts a thread, and may have a thread already."""
    sandbox.escape(Escape.THREAD)
    if sandbox.has_put_off_commit:
        # It cannot wait as a thread does, since its caller may ask for the result at once.
        sandbox.abandon(Escape.AFTER_COMMIT)
    return proceed()


def _connect(sandbox: "Sandbox", proceed: Any) -> Any:
    sandbox.escape(Escape.SECOND_CURSOR)
    return proceed()
