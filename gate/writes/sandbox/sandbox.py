"""Running a write so that nothing of it remains, or leaves the process, unless it is kept."""

import re
from collections.abc import Callable
from enum import Enum
from types import TracebackType
from typing import Any, NoReturn

from odoo import api, models
from odoo.tools import SQL
from odoo.tools.misc import Callbacks

from .effects import FollowUp
from .escapes import Escape, SandboxEscape, current, guard_process

__all__ = ["Mode", "NumberTakenError", "Sandbox", "SandboxEscape", "current", "once_kept"]

#: How `ir.sequence` takes a number.
NEXT_NUMBER = "SELECT nextval(%s)"
MOVES_SEQUENCE = re.compile(r"\b(?:next|set)val\s*\(", re.IGNORECASE)
ENDS_TRANSACTION = re.compile(r"\s*(?:(COMMIT|END)|ROLLBACK|ABORT)(?:\s+(?:WORK|TRANSACTION))?[\s;]*", re.IGNORECASE)
#: PostgreSQL runs a held cursor's query at the commit, and this one fails. So even a commit on the bare connection,
#: which no hook sees, saves nothing.
BLOCK_COMMIT = """DECLARE ai_gate_no_commit CURSOR WITH HOLD
                  FOR SELECT ('Code committed in the middle of a change by AI. ' || random())::int"""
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


class NumberTakenError(Exception):
    """Another transaction took a sequence's number that the sandbox had counted on."""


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
        #: What keeping it sets off, and no dry run can follow.
        self.follow_ups: set[FollowUp] = set()
        self._needed: list[models.BaseModel] = []
        self._let_through: set[Escape] = set()
        self._kept = False
        self._escape: SandboxEscape | None = None

    def __enter__(self) -> "Sandbox":
        guard_process()
        self._savepoint = self.cr.savepoint()
        self._own = {name: self.cr.__dict__[name] for name in SHADOWED if name in self.cr.__dict__}
        self.run_sql: Callable[..., Any] = self.outer.run_sql if self.outer else self.cr.execute
        if not self.outer:
            self.run_sql(BLOCK_COMMIT)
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

    def call_out_after_commit(self, action: Callable[[], Any], records: models.BaseModel) -> None:
        """Put off a network call that reads these records. It cannot wait if the write deletes them."""
        self._needed.append(records)
        self.cr.postcommit.add(action)

    @property
    def has_put_off_commit(self) -> bool:
        return Escape.COMMIT in self._let_through

    @property
    def has_gone_out(self) -> bool:
        """Whether it has done something that stays done if it is not kept."""
        return bool(self._let_through - {Escape.COMMIT, Escape.REGISTRY})

    @property
    def may_reach_outside(self) -> bool:
        """Whether keeping it would do more than keep rows."""
        return bool(self._held or self.cr.postcommit._funcs or self.mode is Mode.OPEN)

    def escape(self, escape: Escape) -> None:
        if self.mode is not Mode.OPEN:
            self.abandon(escape)
        self._let_through.add(escape)

    def abandon(self, escape: Escape) -> NoReturn:
        self._escape = SandboxEscape(escape)
        raise self._escape

    def settle(self) -> None:
        """Carry out all that the ORM has put off until the commit."""
        self.env.flush_all()
        while self.cr.precommit._funcs:
            self.cr.precommit.run()
            self.env.flush_all()
        if self._escape:
            raise self._escape
        if any(records.exists() != records for records in self._needed):
            self.abandon(Escape.NETWORK)

    def keep(self) -> None:
        self.settle()
        if self.mode is Mode.KEEPABLE:
            for sequence, numbers in self.numbers.items():
                self.run_sql("SELECT nextval(%s) FROM generate_series(1, %s)", [sequence, len(numbers)])
                if [number for (number,) in self.cr.fetchall()] != numbers:
                    raise NumberTakenError
        if not self.outer:
            self.run_sql("CLOSE ai_gate_no_commit")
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

    def _commit(self) -> None:
        self.escape(Escape.COMMIT)
        self.cr.flush()

    def _rollback(self) -> None:
        self.abandon(Escape.ROLLBACK)

    def _execute(self, query: Any, params: Any = None, log_exceptions: bool = True) -> Any:
        """A failing statement is not logged: its values are the caller's, and the failure is reported to them."""
        if isinstance(query, SQL):
            # Putting it together takes time, which the cursor would spend again.
            query, params = query.code, query.params
        code = query if isinstance(query, str) else self.cr.mogrify(query, params).decode()
        if ending := ENDS_TRANSACTION.fullmatch(code):
            return self._commit() if ending[1] else self._rollback()
        if self.mode in (Mode.DRY, Mode.KEEPABLE) and "val" in code.lower() and MOVES_SEQUENCE.search(code):
            if code != NEXT_NUMBER:
                self.abandon(Escape.SEQUENCE)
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
