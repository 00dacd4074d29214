"""The cron job that executes runs.

Odoo limits how long a cron job may take, so on each host (one Odoo server) two cron jobs take turns. A job has two
phases, and holds a PostgreSQL advisory lock during each:

1. Claiming. It takes runs from the queue and executes them in threads. Only one job on a host can hold this lock, so
   the host's other cron workers stay free for Odoo.
2. Draining. It triggers the other job, puts each of its runs back in the queue at the run's next checkpoint, and ends.

A job also ends as soon as there is nothing to do, so an idle assistant occupies no cron worker.
"""

import math
import os
import socket
import threading
import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache, partial

import psycopg2

from odoo import api
from odoo.modules.registry import Registry
from odoo.tools import config

from ... import options
from ...customize import pause
from ...db import is_lost, transact
from .. import queue
from . import jobs
from .pool import MAX_RUNS, Pool

#: How long a job claims runs before the other job takes over.
CLAIMING_SECONDS = 20
#: A job stops this long before Odoo's time limit, at which Odoo would kill the worker or restart the server.
MARGIN_SECONDS = 10
#: Odoo runs all cron jobs that are due in one pass, under one time limit. A job that starts this soon after the last
#: one ended on the same thread may be in the same pass.
SAME_PASS_SECONDS = 2
#: When a job first checks whether more hosts could help with the queue, and how often it does so after that.
FIRST_HOST_CHECK_SECONDS = 2
HOST_CHECK_SECONDS = 10
#: How long one of Odoo's cron workers needs to start and to listen for triggers.
RESTART_SECONDS = 2
# The first keys of the two advisory locks, which spell "aiga" and "aigb". The second key is the host's number.
CLAIMING_LOCK = 0x61696761
DRAINING_LOCK = 0x61696762

_this_thread = threading.local()


def run_job(dbname: str) -> None:
    """The body of the cron job."""
    started = time.monotonic()
    follows_long_job = started - getattr(_this_thread, "long_job_ended_at", -math.inf) < SAME_PASS_SECONDS
    _this_thread.long_job_ended_at = -math.inf
    if transact(dbname, pause.is_paused):
        return
    if follows_long_job or _seconds_in_pass() > CLAIMING_SECONDS:
        # Earlier jobs have used part of this pass's time limit. A trigger starts a new pass, which has all of it.
        transact(dbname, _trigger_if_work)
        return
    deadline = started + _seconds_allowed() - MARGIN_SECONDS
    pool = Pool(dbname, options.number("max_runs", MAX_RUNS))
    is_paused = _cached_for_a_second(partial(transact, dbname, pause.is_paused))
    try:
        with Registry(dbname).cursor() as cr:
            cr.execute("SELECT pg_try_advisory_xact_lock(%s, %s)", [CLAIMING_LOCK, _host_number()])
            if not cr.fetchone()[0]:
                return
            _claim_runs(dbname, pool, started, deadline, is_paused)
        with Registry(dbname).cursor() as cr:
            cr.execute("SELECT pg_advisory_xact_lock_shared(%s, %s)", [DRAINING_LOCK, _host_number()])
            _drain(dbname, pool, deadline, is_paused)
    except psycopg2.Error as error:
        if is_lost(error):
            pool.interrupt()
            _trigger_after_reconnecting(dbname, min(deadline, time.monotonic() + CLAIMING_SECONDS))
        raise
    finally:
        pool.interrupt()
    if time.monotonic() - started > CLAIMING_SECONDS / 2:
        _this_thread.long_job_ended_at = time.monotonic()
    transact(dbname, _trigger_if_work)


def announce(env: api.Environment) -> None:
    """Make sure that a cron job picks up the run that this transaction queues.

    A job that is claiming polls the queue, so it needs no trigger. But it may end before this transaction commits,
    and then it never sees the run. That is why the lock is checked again after the commit.
    """

    def check_again() -> None:
        if not _count_claiming_hosts(env):
            transact(env.cr.dbname, _trigger_if_work)

    if _count_claiming_hosts(env):
        env.cr.postcommit.add(check_again)
    else:
        env["ai.run"]._wake_workers()


def _claim_runs(dbname: str, pool: Pool, started: float, deadline: float, is_paused: Callable[[], bool]) -> None:
    """Claim and execute runs until there are none left, or it is the other job's turn.

    The other job cannot take over while it is still draining, for example during a long model call. This job then
    goes on, for up to half of its time. It keeps the other half for its own draining.
    """
    halfway = (started + deadline) / 2
    next_host_check = started + FIRST_HOST_CHECK_SECONDS
    while not is_paused():
        pool.poll()
        now = time.monotonic()
        if now > next_host_check:
            next_host_check = now + HOST_CHECK_SECONDS
            pool.hosts = transact(dbname, _check_hosts)
        if not pool and not transact(dbname, queue.any_work):
            return
        if now > halfway or (now > started + CLAIMING_SECONDS and not transact(dbname, _other_job_is_draining)):
            return


def _drain(dbname: str, pool: Pool, deadline: float, is_paused: Callable[[], bool]) -> None:
    """Wait for each run to go back to the queue. At the deadline, interrupt those that have not."""
    pool.hand_over()
    if pool:
        transact(dbname, _trigger_if_work)
    while pool and time.monotonic() < deadline + MARGIN_SECONDS / 2:
        if is_paused():
            deadline = min(deadline, time.monotonic() + pause.GRACE_SECONDS)
        if time.monotonic() > deadline:
            pool.interrupt()
        pool.poll(accept=False)


def _cached_for_a_second(check: Callable[[], bool]) -> Callable[[], bool]:
    cached = lru_cache(maxsize=1)(lambda _second: check())
    return lambda: cached(int(time.monotonic()))


def _trigger_after_reconnecting(dbname: str, deadline: float) -> None:
    """When PostgreSQL restarts, Odoo's cron workers restart too. Without a trigger they would sleep for a minute."""
    while time.monotonic() < deadline:
        time.sleep(RESTART_SECONDS)
        with suppress(psycopg2.Error):
            transact(dbname, queue.any_work)
            time.sleep(RESTART_SECONDS)
            transact(dbname, _trigger_if_work)
            return


def _other_job_is_draining(env: api.Environment) -> bool:
    env.cr.execute("SELECT pg_try_advisory_xact_lock(%s, %s)", [DRAINING_LOCK, _host_number()])
    return not env.cr.fetchone()[0]


def _trigger_if_work(env: api.Environment) -> None:
    """Trigger the cron jobs if there are runs to execute.

    Call this only after releasing the claiming lock. A job that is triggered while the lock is held ends at once, and
    relies on the holder to check the queue afterwards.
    """
    if queue.any_work(env) and not pause.is_paused(env):
        env["ai.run"]._wake_workers()


def _count_claiming_hosts(env: api.Environment) -> int:
    env.cr.execute(
        """SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND classid = %s AND granted
              AND database = (SELECT oid FROM pg_database WHERE datname = current_database())""",
        [CLAIMING_LOCK],
    )
    return int(env.cr.fetchone()[0])


def _check_hosts(env: api.Environment) -> int:
    """Return how many hosts are claiming runs. If work is waiting, trigger the others."""
    hosts = max(_count_claiming_hosts(env), 1)
    if queue.has_backlog(env):
        jobs.call_for_help(env, hosts)
    return hosts


def _host_number() -> int:
    """A number for this Odoo server, the same in all of its workers."""
    name = f"{socket.gethostname()} {os.getppid() if config['workers'] else os.getpid()}"
    return zlib.crc32(name.encode()) >> 1


def _seconds_allowed() -> float:
    """What is left of Odoo's time limit for this job, as far as a job can know."""
    limit = config["limit_time_real_cron"]
    # A server with workers reads 0 as no limit. A threaded server reads it as not set.
    if limit is None or limit < 0 or (limit == 0 and not config["workers"]):
        limit = config["limit_time_real"]
    return limit - _seconds_in_pass() if limit else math.inf


def _seconds_in_pass() -> float:
    """How long this thread has been in its pass over the cron jobs. Only a threaded server records it; else 0."""
    return time.time() - (getattr(threading.current_thread(), "start_time", None) or time.time())
