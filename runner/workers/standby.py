"""Answers chats where no cron job comes in time: some hosting runs them every five minutes, or never.

A request that queues a run starts a thread in its own process, and returns. The thread executes the chats that no other
worker claims, while the process goes on serving requests. It ends when no chat is left.
"""

import logging
import threading
import time
from functools import partial

from odoo import api
from odoo.tools import config

from ... import options
from ...db import transact
from .. import queue
from . import hosts, jobs
from .background import PoolThread
from .pool import Pool

_logger = logging.getLogger(__name__)

#: How long a chat is left to the cron jobs.
WAIT_SECONDS = 1
IDLE_POLL_SECONDS = 0.2
#: Fewer than a cron job takes, since Odoo replaces an HTTP worker that passes its memory limit.
MAX_RUNS = 20

_lock = threading.Lock()
#: The databases that have such a thread in this process, each with whether it must read the queue again.
_must_look: dict[str, bool] = {}


def start_after_commit(env: api.Environment) -> None:
    """The thread stands in for the cron jobs, so archiving them, as neutralizing does, switches it off too."""
    # Odoo sets `url` on a thread that serves a request. No other thread sees what a test's transaction commits.
    if hasattr(threading.current_thread(), "url") and not config["test_enable"] and _size() and jobs.are_active(env):
        env.cr.postcommit.add(partial(_start, env.cr.dbname))


def _size() -> int:
    return options.number("standby_runs", MAX_RUNS, least=0)


def _start(dbname: str) -> None:
    with _lock:
        try:
            if dbname not in _must_look:
                # No grace: an HTTP worker that is exiting serves nobody, and is replaced only afterwards.
                PoolThread(Pool(dbname, _size(), chats_only=True), grace=0, claim_runs=_claim_chats).start()
            _must_look[dbname] = True
        except RuntimeError:
            _logger.warning("No memory for another thread: the chat is left to the scheduled actions.")


def _claim_chats(thread: PoolThread) -> None:
    dbname, pool = thread.dbname, thread.pool
    unclaimed_since: dict[int, float] = {}
    try:
        while not thread.stopping.wait(0 if pool else IDLE_POLL_SECONDS):
            with _lock:
                if not (_must_look[dbname] or pool or unclaimed_since):
                    del _must_look[dbname]
                    return
                _must_look[dbname] = False
            chats, others_claim = transact(dbname, lambda env: (queue.unclaimed_chats(env), hosts.count(env)))
            now = time.monotonic()
            unclaimed_since = {chat: now if others_claim else unclaimed_since.get(chat, now) for chat in chats}
            is_overdue = any(now - since >= WAIT_SECONDS for since in unclaimed_since.values())
            if pool or is_overdue:
                pool.poll(accept=is_overdue)
    except Exception:
        with _lock:
            del _must_look[dbname]
        raise
