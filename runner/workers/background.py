"""A thread that polls a pool outside any request or cron job, so that it holds neither and has no time limit."""

import atexit
import logging
import threading
from collections.abc import Callable

from odoo.service.server import CommonServer

from ...db import transact
from . import jobs
from .pool import Pool

_logger = logging.getLogger(__name__)

#: How long an interrupted run may take to go back to the queue.
HAND_BACK_SECONDS = 5


class PoolThread(threading.Thread):
    """Calls `claim_runs`, if there is one, and then looks after the pool until it is empty.

    When the process ends, the runs get `grace` seconds to reach a checkpoint, and then go back to the queue.
    """

    def __init__(self, pool: Pool, grace: float, claim_runs: Callable[["PoolThread"], None] | None = None) -> None:
        super().__init__(name="ai_gate.pool", daemon=True)
        self.pool = pool
        self.grace = grace
        #: Odoo's log lines read it.
        self.dbname = pool.dbname
        self.stopping = threading.Event()
        self._claim_runs = claim_runs

    def run(self) -> None:
        try:
            if self._claim_runs:
                self._claim_runs(self)
            had_runs = bool(self.pool)
            while self.pool:
                if self.stopping.is_set():
                    self.pool.hand_over_within(self.grace)
                self.pool.poll(accept=False)
            if had_runs:
                transact(self.dbname, jobs.wake_if_work)
        except Exception:
            _logger.warning("A worker gave up its runs, which another will carry on.", exc_info=True)
            self.pool.interrupt()


def stop_all() -> None:
    """Wait until this process has put its runs back in the queue. Otherwise they would wait for their leases to end."""
    for thread in _threads():
        thread.stopping.set()
    for thread in _threads():
        thread.join(thread.grace + HAND_BACK_SECONDS)


def end_grace() -> None:
    """Have `stop_all` wait for no checkpoint."""
    for thread in _threads():
        thread.grace = 0


def _threads() -> list[PoolThread]:
    return [thread for thread in threading.enumerate() if isinstance(thread, PoolThread)]


# A threaded server that reloads does not exit, and a worker process that exits does not stop a server.
CommonServer.on_stop(stop_all)
atexit.register(stop_all)
