"""The runs of one worker: a thread for each, and one beat that claims, renews, streams and notices Stop for all."""

import logging
import threading
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from odoo import api

from ...db import T, transact
from ...settings import Settings
from ...util.text import storable
from .. import leases, queue
from ..leases import NO_DRAFT, Claim, Draft
from ..loop import Loop

_logger = logging.getLogger(__name__)

#: Threads count against Odoo's memory limit by their virtual size, some 35 MB each.
MAX_RUNS = 50
MAX_TRANSACTIONS = 4
#: Unattended runs leave the rest of the threads and transactions to chats.
UNATTENDED_SHARE = 0.8
UNATTENDED_TRANSACTIONS = 2
#: Slots that the other hosts have left unused are taken this often.
LEFTOVER_SECONDS = 1
BEAT_SECONDS = 0.1
FLUSH_SECONDS = 0.25
#: For all streams together. Each costs Odoo's websocket process a transaction, so many streams get theirs less often.
DRAFTS_PER_SECOND = 40
RENEW_SECONDS = leases.LEASE_SECONDS / 5


@dataclass
class _Member:
    loop: Loop
    thread: threading.Thread
    draft: Draft = NO_DRAFT
    #: What the browser was last sent.
    flushed: Draft = NO_DRAFT
    flushed_at: float = 0


class Pool:
    def __init__(self, dbname: str, size: int = MAX_RUNS) -> None:
        self._dbname = dbname
        self._size = size
        self._members: dict[str, _Member] = {}
        self._transactions = threading.Semaphore(MAX_TRANSACTIONS)
        self._unattended_transactions = threading.Semaphore(UNATTENDED_TRANSACTIONS)
        self._flushing = threading.Lock()
        self._news = threading.Event()
        self._renewed_at = self._took_leftovers_at = 0.0
        #: How many hosts are taking runs.
        self.hosts = 1

    def __len__(self) -> int:
        return len(self._members)

    def beat(self, accept: bool = True) -> None:
        """Do the pool's chores, then wait a moment, or until a run ends."""
        self._news.clear()
        self._flush()
        ended = [token for token, member in self._members.items() if not member.thread.is_alive()]
        for token in ended:
            del self._members[token]
        renew = time.monotonic() - self._renewed_at > RENEW_SECONDS
        room = self._room() if accept else None
        claims = transact(self._dbname, partial(self._chores, ended=ended, renew=renew, room=room))
        if renew:
            self._renewed_at = time.monotonic()
        for claim in claims:
            self._start(claim)
        if len(claims) < queue.ITEMS_AT_ONCE:
            self._news.wait(BEAT_SECONDS)

    def _room(self) -> queue.Room:
        claims = (member.loop.claim for member in self._members.values())
        held = Counter(claim.provider_id for claim in claims if claim.unattended)
        hosts = self.hosts
        if time.monotonic() - self._took_leftovers_at > LEFTOVER_SECONDS:
            self._took_leftovers_at, hosts = time.monotonic(), 1
        return queue.Room(
            self._size - len(self), max(int(self._size * UNATTENDED_SHARE), 1) - held.total(), hosts, held
        )

    def hand_over(self) -> None:
        """Have each run go back to the queue at its next checkpoint."""
        for member in self._members.values():
            member.loop.leave.set()

    def interrupt(self) -> None:
        """Have each run go back to the queue now, even in the middle of a model call."""
        self.hand_over()
        for member in self._members.values():
            member.loop.interrupt.fire()

    def _chores(self, env: api.Environment, ended: list[str], renew: bool, room: queue.Room | None) -> list[Claim]:
        if ended:
            leases.give_up(env, ended)
        if tokens := list(self._members):
            if renew:
                leases.renew(env, tokens)
            wanted = set() if Settings.load(env).stopped else leases.still_held(env, tokens)
            for token in set(tokens) - wanted:
                self._members[token].loop.interrupt.fire()
        return queue.claim(env, room) if room and room.total > 0 else []

    def _start(self, claim: Claim) -> None:
        transactions = self._transact_unattended if claim.unattended else self._transact
        loop = Loop(transactions, claim, partial(self._on_draft, claim.token))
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

    def _transact_unattended(self, work: Callable[[api.Environment], T]) -> T:
        with self._unattended_transactions:
            return self._transact(work)

    def _on_draft(self, token: str, draft: Draft) -> None:
        member = self._members[token]
        if draft.step:
            member.draft = draft
            if draft.text and not member.flushed.text and not member.loop.claim.unattended:
                # Someone is waiting for these first words, and the beat may be busy claiming.
                self._flush()
        else:
            # The call is over. Waiting out a flush keeps its text from reaching the browser after the checkpoint.
            with self._flushing:
                member.draft = member.flushed = draft

    def _flush(self) -> None:
        with self._flushing:
            now, members = time.monotonic(), list(self._members.values())
            wait = max(FLUSH_SECONDS, sum(bool(member.draft.text) for member in members) / DRAFTS_PER_SECOND)
            due = (member for member in members if not member.flushed.text or now - member.flushed_at >= wait)
            fresh = [(member, member.draft) for member in due if member.draft != member.flushed]
            if fresh:
                drafts = {member.loop.claim.token: Draft(draft.step, storable(draft.text)) for member, draft in fresh}
                transact(self._dbname, partial(_publish, drafts=drafts))
            for member, draft in fresh:
                member.flushed, member.flushed_at = draft, now


def _publish(env: api.Environment, drafts: dict[str, Draft]) -> None:
    for token, run_id, conversation_id, partner_id in leases.save_drafts(env, drafts):
        if conversation_id:
            env["ai.run"].browse(run_id)._tell(partner_id, conversation_id, drafts[token].text)
