"""The threads in which one worker executes runs, one thread for each run.

The worker's own thread calls `Pool.poll` in a loop. That claims new runs, renews the leases, sends streamed text to
the browsers, and interrupts the runs that were stopped.
"""

import logging
import math
import threading
import time
from collections import Counter
from collections.abc import Callable
from functools import partial

from odoo import api

from ... import options
from ...customize import pause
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
#: The updates for all runs together are spread out to this rate. Each costs the websocket process a transaction.
DRAFTS_PER_SECOND = 40
#: However many runs there are, none waits longer for an update. With 500 chats, 2 s is more than two cores can do.
MAX_FLUSH_SECONDS = 5
RENEW_SECONDS = leases.LEASE_SECONDS / 5
PAUSE_CHECK_SECONDS = 1


class _RunThread(threading.Thread):
    def __init__(self, dbname: str, loop: Loop, execute: Callable[[Loop], None]) -> None:
        super().__init__(target=execute, args=(loop,), name=f"ai_gate.run.{loop.claim.run_id}", daemon=True)
        #: Odoo's log lines read it.
        self.dbname = dbname
        self.loop = loop
        #: The text that the model has streamed so far, and what the browser was last sent.
        self.draft = self.flushed = NO_DRAFT
        self.flushed_at = 0.0
        self.interrupt_at = math.inf


class Pool:
    def __init__(self, dbname: str, size: int | None = None, chats_only: bool = False) -> None:
        self.dbname = dbname
        self._most_in_process = options.number("max_runs", MAX_RUNS)
        self._size = size or self._most_in_process
        self._chats_only = chats_only
        self._runs: dict[str, _RunThread] = {}
        self._transactions = threading.Semaphore(MAX_TRANSACTIONS)
        self._unattended_transactions = threading.Semaphore(UNATTENDED_TRANSACTIONS)
        self._flushing = threading.Lock()
        self._run_ended = threading.Event()
        self._renewed_at = self._took_unused_slots_at = self._checked_pause_at = -math.inf
        #: How many hosts are claiming runs.
        self.hosts = 1
        #: Whether an app is being installed. No runs are claimed meanwhile.
        self.is_paused = False

    def __len__(self) -> int:
        return len(self._runs)

    def poll(self, accept: bool = True) -> None:
        """Look after the runs once, and claim new ones if `accept`. Then wait a moment, or until a run ends."""
        self._run_ended.clear()
        self._flush()
        ended = [token for token, run in self._runs.items() if not run.is_alive()]
        for token in ended:
            del self._runs[token]
        self._check_pause()
        for run in self._runs.values():
            if time.monotonic() >= run.interrupt_at:
                run.loop.interrupt.fire()
        renew = time.monotonic() - self._renewed_at > RENEW_SECONDS
        capacity = self._capacity() if accept and not self.is_paused else None
        claims = transact(self.dbname, partial(self._update_leases, ended=ended, renew=renew, capacity=capacity))
        if renew:
            self._renewed_at = time.monotonic()
        for claim in claims:
            self._start(claim)
        if len(claims) < queue.ITEMS_AT_ONCE:
            self._run_ended.wait(POLL_SECONDS)

    def _check_pause(self) -> None:
        if time.monotonic() - self._checked_pause_at > PAUSE_CHECK_SECONDS:
            self._checked_pause_at, self.is_paused = time.monotonic(), transact(self.dbname, pause.is_paused)
        if self.is_paused:
            self.hand_over_within(pause.GRACE_SECONDS)

    def _capacity(self) -> queue.Capacity:
        # Earlier pools of this process may still have runs, whose threads take the same memory.
        threads = (each for each in threading.enumerate() if isinstance(each, _RunThread))
        claims = [thread.loop.claim for thread in threads if thread.dbname == self.dbname]
        held = Counter(claim.provider_id for claim in claims if claim.unattended)
        hosts = self.hosts
        if time.monotonic() - self._took_unused_slots_at > UNUSED_SLOTS_SECONDS:
            self._took_unused_slots_at, hosts = time.monotonic(), 1
        total = min(self._size - len(self), self._most_in_process - len(claims))
        most_unattended = 0 if self._chats_only else max(int(self._size * UNATTENDED_SHARE), 1)
        return queue.Capacity(total, most_unattended - held.total(), hosts, held)

    def hand_over(self, chats: bool = True) -> None:
        """Have each run go back to the queue at its next checkpoint."""
        for run in self._runs.values():
            if chats or run.loop.claim.unattended:
                run.loop.leave.set()

    def hand_over_within(self, seconds: float) -> None:
        """As `hand_over`, and have `poll` interrupt the runs that reach no checkpoint in that time."""
        self.hand_over()
        for run in self._runs.values():
            run.interrupt_at = min(run.interrupt_at, time.monotonic() + seconds)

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
        thread = self._runs[claim.token] = _RunThread(self.dbname, loop, self._execute)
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
            return transact(self.dbname, work)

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
            streaming = sum(bool(run.draft.text) for run in runs)
            wait = min(max(FLUSH_SECONDS, streaming / DRAFTS_PER_SECOND), MAX_FLUSH_SECONDS)
            due = (run for run in runs if not run.flushed.text or now - run.flushed_at >= wait)
            changed = [(run, run.draft) for run in due if run.draft != run.flushed]
            if changed:
                drafts = {run.loop.claim.token: Draft(draft.step, storable(draft.text)) for run, draft in changed}
                transact(self.dbname, partial(_publish, drafts=drafts))
            for run, draft in changed:
                run.flushed, run.flushed_at = draft, now


def _publish(env: api.Environment, drafts: dict[str, Draft]) -> None:
    for token, run_id, conversation_id, partner_id in leases.save_drafts(env, drafts):
        if conversation_id:
            env["ai.run"].browse(run_id)._tell(partner_id, conversation_id, drafts[token].text)
