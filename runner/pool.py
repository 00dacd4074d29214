"""The runs of one worker: a thread for each, and one beat that claims, renews, streams and notices Stop for all."""

import logging
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from odoo import api

from ..llm.messages import storable
from ..settings import Settings
from . import leases
from .leases import NO_DRAFT, Claim, Draft
from .loop import Loop
from .transactions import T, transact

_logger = logging.getLogger(__name__)

#: Threads count against Odoo's memory limit by their virtual size, some 35 MB each.
MAX_RUNS = 50
MAX_TRANSACTIONS = 4
BEAT_SECONDS = 0.1
FLUSH_SECONDS = 0.25
RENEW_SECONDS = leases.LEASE_SECONDS / 5


@dataclass
class _Member:
    loop: Loop
    thread: threading.Thread
    draft: Draft = NO_DRAFT
    #: What the browser was last sent.
    flushed: Draft = NO_DRAFT


class Pool:
    def __init__(self, dbname: str, size: int = MAX_RUNS) -> None:
        self._dbname = dbname
        self._size = size
        self._members: dict[str, _Member] = {}
        self._transactions = threading.Semaphore(MAX_TRANSACTIONS)
        self._flushing = threading.Lock()
        self._news = threading.Event()
        self._flushed_at = self._renewed_at = 0.0

    def __len__(self) -> int:
        return len(self._members)

    def beat(self, accept: bool = True) -> None:
        """Do the pool's chores, then wait a moment. A first piece of text ends the wait at once."""
        self._news.clear()
        ended = [token for token, member in self._members.items() if not member.thread.is_alive()]
        for token in ended:
            del self._members[token]
        room = self._size - len(self) if accept else 0
        for claim in transact(self._dbname, partial(self._chores, ended=ended, room=room)):
            self._start(claim)
        self._flush()
        self._news.wait(BEAT_SECONDS)

    def hand_over(self) -> None:
        """Have each run go back to the queue at its next checkpoint."""
        for member in self._members.values():
            member.loop.leave.set()

    def interrupt(self) -> None:
        """Have each run go back to the queue now, even in the middle of a model call."""
        self.hand_over()
        for member in self._members.values():
            member.loop.interrupt.fire()

    def _chores(self, env: api.Environment, ended: list[str], room: int) -> list[Claim]:
        if ended:
            leases.give_up(env, ended)
        if tokens := list(self._members):
            if time.monotonic() - self._renewed_at > RENEW_SECONDS:
                leases.renew(env, tokens)
                self._renewed_at = time.monotonic()
            wanted = set() if Settings.load(env).stopped else leases.still_held(env, tokens)
            for token in set(tokens) - wanted:
                self._members[token].loop.interrupt.fire()
        return leases.claim(env, room) if room > 0 else []

    def _start(self, claim: Claim) -> None:
        loop = Loop(self._transact, claim, partial(self._on_draft, claim.token))
        thread = threading.Thread(target=self._work, args=(loop,), name=f"ai_gate.run.{claim.run_id}", daemon=True)
        thread.dbname = self._dbname  # type: ignore[attr-defined]  # Odoo's log lines read it.
        self._members[claim.token] = _Member(loop, thread)
        try:
            thread.start()
        except RuntimeError:
            # The next beat drops the lease, and the run is claimed again when there is room.
            self._size = max(len(self) - 1, 1)
            _logger.warning("No memory for another thread: this worker now takes %s runs at once.", self._size)

    def _work(self, loop: Loop) -> None:
        try:
            loop.run()
        except Exception:
            _logger.exception("Run %s could not be closed, and will be carried on.", loop.claim.run_id)
        finally:
            self._news.set()

    def _transact(self, work: Callable[[api.Environment], T]) -> T:
        with self._transactions:
            return transact(self._dbname, work)

    def _on_draft(self, token: str, draft: Draft) -> None:
        member = self._members[token]
        if draft.step:
            member.draft = draft
            if draft.text and not member.flushed.text:
                self._news.set()
        else:
            # The call is over. Waiting out a flush keeps its text from reaching the browser after the checkpoint.
            with self._flushing:
                member.draft = member.flushed = draft

    def _flush(self) -> None:
        with self._flushing:
            fresh = [(member, member.draft) for member in self._members.values() if member.draft != member.flushed]
            if time.monotonic() - self._flushed_at >= FLUSH_SECONDS:
                self._flushed_at = time.monotonic()
            else:
                fresh = [(member, draft) for member, draft in fresh if not member.flushed.text]
            if fresh:
                transact(self._dbname, partial(_publish, drafts=[(m.loop.claim, draft) for m, draft in fresh]))
            for member, draft in fresh:
                member.flushed = draft


def _publish(env: api.Environment, drafts: list[tuple[Claim, Draft]]) -> None:
    held = leases.still_held(env, [claim.token for claim, _draft in drafts])
    for claim, draft in drafts:
        if claim.token in held:
            text = storable(draft.text)
            leases.save_draft(env, claim.token, Draft(draft.step, text))
            env["ai.run"].browse(claim.run_id)._notify(draft=text)
