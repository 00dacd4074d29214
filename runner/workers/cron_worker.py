"""A cron job's turn at executing runs.

Odoo limits how long a cron job may take, so on each host two jobs take turns. The one that holds the host's door
claims runs. After a while it wakes the other, hands each run back at its next checkpoint, and ends. It ends sooner when
there is nothing to do, so an idle assistant occupies no worker. The host's other cron workers stay free for Odoo.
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

SHIFT_SECONDS = 20
#: Kept back from Odoo's limit, to hand runs back before Odoo ends the worker or restarts the server.
MARGIN_SECONDS = 10
#: Two calls this close together may be part of one round of Odoo's, whose time limit they then share.
SAME_ROUND_SECONDS = 2
#: How often other hosts are called while work is queued, and how long a shift waits before the first call.
HELP_SECONDS = 10
FIRST_HELP_SECONDS = 2
#: Time for a cron worker to start and to listen.
RESTART_SECONDS = 2
# Classes of PostgreSQL advisory locks, with one lock for each host. The numbers spell "aiga" and "aigb".
DOOR = 0x61696761
LEAVING = 0x61696762

_worker = threading.local()


def run_job(dbname: str) -> None:
    started = time.monotonic()
    same_round = started - getattr(_worker, "tired_at", -math.inf) < SAME_ROUND_SECONDS
    _worker.tired_at = -math.inf
    if transact(dbname, pause.is_paused):
        return
    if same_round or _round_age() > SHIFT_SECONDS:
        # Earlier jobs have used part of this round's time. The next round starts at once, with all of it.
        transact(dbname, _call_relief)
        return
    deadline = started + _seconds_allowed() - MARGIN_SECONDS
    pool = Pool(dbname, options.number("max_runs", MAX_RUNS))
    is_paused = _every_second(partial(transact, dbname, pause.is_paused))
    try:
        with Registry(dbname).cursor() as cr:
            cr.execute("SELECT pg_try_advisory_xact_lock(%s, %s)", [DOOR, _host()])
            if not cr.fetchone()[0]:
                return
            _accept(dbname, pool, started, deadline, is_paused)
        with Registry(dbname).cursor() as cr:
            cr.execute("SELECT pg_advisory_xact_lock_shared(%s, %s)", [LEAVING, _host()])
            _leave(dbname, pool, deadline, is_paused)
    except psycopg2.Error as error:
        if is_lost(error):
            pool.interrupt()
            _await_database(dbname, min(deadline, time.monotonic() + SHIFT_SECONDS))
        raise
    finally:
        pool.interrupt()
    if time.monotonic() - started > SHIFT_SECONDS / 2:
        _worker.tired_at = time.monotonic()
    transact(dbname, _call_relief)


def announce(env: api.Environment) -> None:
    """Have a run that this transaction queues taken up. A shift that holds a door finds it without being woken."""

    def look_again() -> None:
        # A shift looks at the queue after it releases its door, so only one that left before the commit has missed it.
        if not _hosts_at_work(env):
            transact(env.cr.dbname, _call_relief)

    if _hosts_at_work(env):
        env.cr.postcommit.add(look_again)
    else:
        env["ai.run"]._wake_workers()


def _accept(dbname: str, pool: Pool, started: float, deadline: float, is_paused: Callable[[], bool]) -> None:
    # While the other job finishes a long model call it cannot take over, so this one stays for as long as is safe.
    halfway = (started + deadline) / 2
    look_at = started + FIRST_HELP_SECONDS
    while not is_paused():
        pool.beat()
        now = time.monotonic()
        if now > look_at:
            look_at = now + HELP_SECONDS
            pool.hosts = transact(dbname, _look_for_peers)
        if not pool and not transact(dbname, queue.any_work):
            return
        if now > halfway or (now > started + SHIFT_SECONDS and not transact(dbname, _other_is_leaving)):
            return


def _leave(dbname: str, pool: Pool, deadline: float, is_paused: Callable[[], bool]) -> None:
    pool.hand_over()
    if pool:
        transact(dbname, _call_relief)
    while pool and time.monotonic() < deadline + MARGIN_SECONDS / 2:
        if is_paused():
            deadline = min(deadline, time.monotonic() + pause.GRACE_SECONDS)
        if time.monotonic() > deadline:
            pool.interrupt()
        pool.beat(accept=False)


def _every_second(look: Callable[[], bool]) -> Callable[[], bool]:
    cached = lru_cache(maxsize=1)(lambda _second: look())
    return lambda: cached(int(time.monotonic()))


def _await_database(dbname: str, deadline: float) -> None:
    """After a restart of PostgreSQL, Odoo's cron workers start anew and would sleep for a minute."""
    while time.monotonic() < deadline:
        time.sleep(RESTART_SECONDS)
        with suppress(psycopg2.Error):
            transact(dbname, queue.any_work)
            time.sleep(RESTART_SECONDS)
            transact(dbname, _call_relief)
            return


def _other_is_leaving(env: api.Environment) -> bool:
    env.cr.execute("SELECT pg_try_advisory_xact_lock(%s, %s)", [LEAVING, _host()])
    return not env.cr.fetchone()[0]


def _call_relief(env: api.Environment) -> None:
    # Always after the door is released: a job that found it held has ended, and counts on this look at the queue.
    if queue.any_work(env) and not pause.is_paused(env):
        env["ai.run"]._wake_workers()


def _hosts_at_work(env: api.Environment) -> int:
    env.cr.execute(
        """SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND classid = %s AND granted
              AND database = (SELECT oid FROM pg_database WHERE datname = current_database())""",
        [DOOR],
    )
    return int(env.cr.fetchone()[0])


def _look_for_peers(env: api.Environment) -> int:
    """Count the hosts at work, and call for more if there is enough to do."""
    hosts = max(_hosts_at_work(env), 1)
    if queue.has_backlog(env):
        jobs.call_for_help(env, hosts)
    return hosts


def _host() -> int:
    """A number for this Odoo server, the same in all of its workers."""
    name = f"{socket.gethostname()} {os.getppid() if config['workers'] else os.getpid()}"
    return zlib.crc32(name.encode()) >> 1


def _seconds_allowed() -> float:
    """What is left of Odoo's time limit for this job, as far as a job can know."""
    limit = config["limit_time_real_cron"]
    # With workers 0 means no limit. A threaded server reads it as unset.
    if limit is None or limit < 0 or (limit == 0 and not config["workers"]):
        limit = config["limit_time_real"]
    return limit - _round_age() if limit else math.inf


def _round_age() -> float:
    """How long this thread's round of cron jobs has lasted. Only a threaded server says."""
    return time.time() - (getattr(threading.current_thread(), "start_time", None) or time.time())
