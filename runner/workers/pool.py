"""The threads in which one cron job executes runs, one thread for each run.

The cron job's own thread calls `Pool.poll` in a loop. That claims new runs, renews the leases, sends streamed text to
the browsers, and interrupts the runs that were stopped.
"""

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
#: How many of the threads may have a transaction open at once.
MAX_TRANSACTIONS = 4
#: Unattended runs get only this much of the threads and transactions. The rest is kept for chats.
UNATTENDED_SHARE = 0.8
UNATTENDED_TRANSACTIONS = 2
#: Hosts share a provider's slots equally. This often, a host may also take the slots that the others have not used.
UNUSED_SLOTS_SECONDS = 1
POLL_SECONDS = 0.1
#: The least time between two updates of one run's streamed text.
FLUSH_SECONDS = 0.25
#: The most updates for all runs together, since each costs Odoo's websocket process a transaction.
DRAFTS_PER_SECOND = 40
RENEW_SECONDS = leases.LEASE_SECONDS / 5


@dataclass
class _RunThread:
    loop: Loop
    thread: threading.Thread
    #: The text that the model has streamed so far.
    draft: Draft = NO_DRAFT
    #: What the browser was last sent.
    flushed: Draft = NO_DRAFT
    flushed_at: float = 0


class Pool:
    def __init__(self, dbname: str, size: int = MAX_RUNS) -> None:
        self._dbname = dbname
        self._size = size
        self._runs: dict[str, _RunThread] = {}
        self._transactions = threading.Semaphore(MAX_TRANSACTIONS)
        self._unattended_transactions = threading.Semaphore(UNATTENDED_TRANSACTIONS)
        self._flushing = threading.Lock()
        self._run_ended = threading.Event()
        self._renewed_at = self._took_unused_slots_at = 0.0
        #: How many hosts are claiming runs.
        self.hosts = 1

    def __len__(self) -> int:
        return len(self._runs)

    def poll(self, accept: bool = True) -> None:
        """Look after the runs once, and claim new ones if `accept`. Then wait a moment, or until a run ends."""
        self._run_ended.clear()
        self._flush()
        ended = [token for token, run in self._runs.items() if not run.thread.is_alive()]
        for token in ended:
            del self._runs[token]
        renew = time.monotonic() - self._renewed_at > RENEW_SECONDS
        capacity = self._capacity() if accept else None
        claims = transact(self._dbname, partial(self._update_leases, ended=ended, renew=renew, capacity=capacity))
        if renew:
            self._renewed_at = time.monotonic()
        for claim in claims:
            self._start(claim)
        if len(claims) < queue.ITEMS_AT_ONCE:
            self._run_ended.wait(POLL_SECONDS)

    def _capacity(self) -> queue.Capacity:
        claims = (run.loop.claim for run in self._runs.values())
        held = Counter(claim.provider_id for claim in claims if claim.unattended)
        hosts = self.hosts
        if time.monotonic() - self._took_unused_slots_at > UNUSED_SLOTS_SECONDS:
            self._took_unused_slots_at, hosts = time.monotonic(), 1
        most_unattended = max(int(self._size * UNATTENDED_SHARE), 1)
        return queue.Capacity(self._size - len(self), most_unattended - held.total(), hosts, held)

    def hand_over(self) -> None:
        """Have each run go back to the queue at its next checkpoint."""
        for run in self._runs.values():
            run.loop.leave.set()

    def interrupt(self) -> None:
        """Have each run go back to the queue now, even in the middle of a model call."""
        self.hand_over()
        for run in self._runs.values():
            run.loop.interrupt.fire()

    def _update_leases(
        self, env: api.Environment, ended: list[str], renew: bool, capacity: queue.Capacity | None
    ) -> list[Claim]:
        """Release the runs that have ended, interrupt those that were stopped or taken over, and claim new ones."""
        if ended:
            leases.give_up(env, ended)
        if tokens := list(self._runs):
            if renew:
                leases.renew(env, tokens)
            wanted = set() if Settings.load(env).stopped else leases.still_held(env, tokens)
            for token in set(tokens) - wanted:
                self._runs[token].loop.interrupt.fire()
        return queue.claim(env, capacity) if capacity and capacity.total > 0 else []

    def _start(self, claim: Claim) -> None:
        transactions = self._transact_unattended if claim.unattended else self._transact
        loop = Loop(transactions, claim, partial(self._on_draft, claim.token))
        thread = threading.Thread(target=self._execute, args=(loop,), name=f"ai_gate.run.{claim.run_id}", daemon=True)
        thread.dbname = self._dbname  # type: ignore[attr-defined]  # Odoo's log lines read it.
        self._runs[claim.token] = _RunThread(loop, thread)
        try:
            thread.start()
        except RuntimeError:
            # The next poll releases the lease, and the run is claimed again when a thread is free.
            self._size = max(len(self) - 1, 1)
            _logger.warning("No memory for another thread: this worker now takes %s runs at once.", self._size)

    def _execute(self, loop: Loop) -> None:
        try:
            loop.run()
        except Exception:
            _logger.exception("Run %s could not be closed, and will be carried on.", loop.claim.run_id)
        finally:
            self._run_ended.set()

    def _transact(self, work: Callable[[api.Environment], T]) -> T:
        with self._transactions:
            return transact(self._dbname, work)

    def _transact_unattended(self, work: Callable[[api.Environment], T]) -> T:
        with self._unattended_transactions:
            return self._transact(work)

    def _on_draft(self, token: str, draft: Draft) -> None:
        run = self._runs[token]
        if draft.step:
            run.draft = draft
            if draft.text and not run.flushed.text and not run.loop.claim.unattended:
                # Someone is waiting for these first words, and the polling thread may be busy claiming.
                self._flush()
        else:
            # The model call is over. Wait for a flush that is under way, or its text could reach the browser after the
            # finished message.
            with self._flushing:
                run.draft = run.flushed = draft

    def _flush(self) -> None:
        """Send the streamed text that has changed to the browsers."""
        with self._flushing:
            now, runs = time.monotonic(), list(self._runs.values())
            wait = max(FLUSH_SECONDS, sum(bool(run.draft.text) for run in runs) / DRAFTS_PER_SECOND)
            due = (run for run in runs if not run.flushed.text or now - run.flushed_at >= wait)
            changed = [(run, run.draft) for run in due if run.draft != run.flushed]
            if changed:
                drafts = {run.loop.claim.token: Draft(draft.step, storable(draft.text)) for run, draft in changed}
                transact(self._dbname, partial(_publish, drafts=drafts))
            for run, draft in changed:
                run.flushed, run.flushed_at = draft, now


def _publish(env: api.Environment, drafts: dict[str, Draft]) -> None:
    for token, run_id, conversation_id, partner_id in leases.save_drafts(env, drafts):
        if conversation_id:
            env["ai.run"].browse(run_id)._tell(partner_id, conversation_id, drafts[token].text)
