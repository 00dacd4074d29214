"""Running a write so that nothing of it remains, or leaves the process, unless it is kept."""

import re
import sys
import threading
from collections.abc import Callable
from enum import Enum
from functools import cache, wraps
from types import TracebackType
from typing import TYPE_CHECKING, Any, NoReturn

from odoo import api, sql_db
from odoo.tools import SQL
from odoo.tools.misc import Callbacks

if TYPE_CHECKING:
    from .observer import Observer

#: Python's audit events for whatever a rollback cannot take back. The last two catch connections that are already open.
OUTSIDE = frozenset(
    {
        *("socket.connect", "socket.getaddrinfo", "socket.gethostbyname", "socket.sendto", "socket.sendmsg"),
        *("subprocess.Popen", "os.system", "os.exec", "os.posix_spawn", "os.fork", "_thread.start_new_thread"),
        *("_thread.start_joinable_thread", "http.client.send", "smtplib.send"),
    }
)
#: How `ir.sequence` takes a number.
NEXT_NUMBER = "SELECT nextval(%s)"
MOVES_SEQUENCE = re.compile(r"\b(?:next|set)val\s*\(", re.IGNORECASE)
SHADOWED = ("execute", "commit", "rollback", "postcommit")


class Mode(Enum):
    #: Never kept.
    DRY = "dry"
    #: Contained until it is kept.
    KEEPABLE = "keepable"
    #: As KEEPABLE, but numbers are really taken.
    NUMBERED = "numbered"
    #: For what could not be previewed: only the database and mail are held back.
    OPEN = "open"


class SandboxEscape(BaseException):
    """The write tried something that no rollback would take back. Business code does not catch a BaseException."""


class NumberTakenError(Exception):
    """Another transaction took a sequence's number that the sandbox had counted on."""


class _Current(threading.local):
    sandbox: "Sandbox | None" = None
    observer: "Observer | None" = None


current = _Current()


def once_kept(action: Callable[[], Any], remark: str) -> None:
    """Do this now or, as part of an AI write, only once that is applied. Its preview then has the remark."""
    if current.sandbox:
        current.sandbox.hold(action, remark)
    else:
        action()


class Sandbox:
    def __init__(self, env: api.Environment, mode: Mode = Mode.DRY) -> None:
        self.env = env
        self.cr = env.cr
        self.outer = current.sandbox
        self.mode: Mode = Mode.DRY if self.outer and self.outer.mode is Mode.DRY else mode
        #: The numbers given out, by sequence.
        self.numbers: dict[str, list[int]] = {k: [*v] for k, v in self.outer.numbers.items()} if self.outer else {}
        self._held: list[Callable[[], Any]] = []
        #: What a preview says of the actions that are held.
        self.remarks: list[str] = []
        self._kept = False
        self._escape: SandboxEscape | None = None

    def __enter__(self) -> "Sandbox":
        _guard_process()
        self._savepoint = self.cr.savepoint()
        self._own = {name: self.cr.__dict__[name] for name in SHADOWED if name in self.cr.__dict__}
        self.run_sql: Callable[..., Any] = self.outer.run_sql if self.outer else self.cr.execute
        self._invalidated = set(self.env.registry.cache_invalidated)
        self.env.registry.cache_invalidated.clear()
        self.cr.__dict__.update(execute=self._execute, commit=self._commit, rollback=self._rollback)
        self.cr.postcommit = Callbacks()
        current.sandbox = self
        return self

    def __exit__(self, kind: type | None, _error: BaseException | None, _traceback: TracebackType | None) -> None:
        kept = self._kept and kind is None
        current.sandbox = self.outer
        postcommit, registry = self.cr.postcommit, self.env.registry
        for name in SHADOWED:
            del self.cr.__dict__[name]
        self.cr.__dict__.update(self._own)
        try:
            self._savepoint.close(rollback=not kept)
        finally:
            if not kept:
                self.cr.cache.clear()
                if registry.cache_invalidated:
                    # They may have been filled again with what was only tried.
                    registry.clear_cache(*registry.cache_invalidated)
                    registry.cache_invalidated.clear()
            registry.cache_invalidated.update(self._invalidated)
        if kept:
            self._release(postcommit)

    def hold(self, action: Callable[[], Any], remark: str = "") -> None:
        """Do this only if the sandbox is kept."""
        self._held.append(action)
        if remark and remark not in self.remarks:
            self.remarks.append(remark)

    @property
    def may_reach_outside(self) -> bool:
        """Whether keeping it would do more than keep rows."""
        return bool(self._held or self.cr.postcommit._funcs or self.mode is Mode.OPEN)

    def escape(self, what: str) -> None:
        if self.mode is not Mode.OPEN:
            self._abandon(what)

    def settle(self) -> None:
        """Carry out all that the ORM has put off until the commit."""
        self.env.flush_all()
        while self.cr.precommit._funcs:
            self.cr.precommit.run()
            self.env.flush_all()
        if self._escape:
            raise self._escape

    def keep(self) -> None:
        self.settle()
        if self.mode is Mode.KEEPABLE:
            for sequence, numbers in self.numbers.items():
                self.run_sql("SELECT nextval(%s) FROM generate_series(1, %s)", [sequence, len(numbers)])
                if [number for (number,) in self.cr.fetchall()] != numbers:
                    raise NumberTakenError
        self._kept = True

    def _release(self, postcommit: Callbacks) -> None:
        def run_postcommit() -> None:
            # Callbacks look for their data on the cursor.
            others, self.cr.postcommit = self.cr.postcommit, postcommit
            try:
                postcommit.run()
            finally:
                self.cr.postcommit = others

        if postcommit._funcs:
            self.cr.postcommit.add(run_postcommit)
        if self.outer:
            self.outer.numbers = self.numbers
            self.outer._held += self._held
        else:
            for action in self._held:
                action()

    def _abandon(self, what: str) -> NoReturn:
        self._escape = SandboxEscape(what)
        raise self._escape

    def _commit(self) -> None:
        self.escape("commit")
        self.cr.flush()

    def _rollback(self) -> None:
        self._abandon("rollback")

    def _execute(self, query: Any, params: Any = None, log_exceptions: bool = True) -> Any:
        """A failing statement is not logged: its values are the caller's, and the failure is reported to them."""
        code = query if isinstance(query, str) else query.code if isinstance(query, SQL) else None
        code = code or self.cr.mogrify(query, params).decode()
        if self.mode in (Mode.DRY, Mode.KEEPABLE) and "val" in code.lower() and MOVES_SEQUENCE.search(code):
            if code != NEXT_NUMBER:
                self._abandon("sequence")
            query, params = "SELECT %s", [self._peek(params[0])]
        if current.observer:
            return current.observer.statement(code, query, params)
        return self.run_sql(query, params, log_exceptions=False)

    def _peek(self, sequence: str) -> int:
        query = SQL(
            """SELECT last_value + is_called::int * seqincrement, seqincrement
                 FROM %s, pg_sequence WHERE seqrelid = %s::regclass""",
            SQL.identifier(sequence),
            sequence,
        )
        self.run_sql(query)
        first, step = self.cr.fetchone()
        given = self.numbers.setdefault(sequence, [])
        given.append(given[-1] + step if given else first)
        return given[-1]


@cache
def _guard_process() -> None:
    """Done for the first sandbox, so a server where AI never writes pays nothing. See docs/sandbox.md."""

    def audit(event: str, _arguments: tuple[Any, ...]) -> None:
        if event in OUTSIDE and current.sandbox:
            current.sandbox.escape(event)

    open_cursor = sql_db.Connection.cursor

    @wraps(open_cursor)
    def cursor(*arguments: Any, **options: Any) -> Any:
        if current.sandbox:
            current.sandbox.escape("second cursor")
        return open_cursor(*arguments, **options)

    sys.addaudithook(audit)
    # A connection is no model, so there is nothing to inherit from.
    sql_db.Connection.cursor = cursor
