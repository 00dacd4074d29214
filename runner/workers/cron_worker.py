"""The cron job that executes runs.

Odoo limits how long a cron job may take, and has few cron workers. So a job claims runs only for a short turn, and then
triggers the next job. The turn ends early when there is nothing to do, or when another scheduled action is waiting for
a cron worker. Runs that are then in the middle of a model call go on in a background thread of the same process.

Only one job on a host (one Odoo server) claims at a time, so the host's other cron workers stay free for Odoo.
"""

import math
import os
import threading
import time
from contextlib import suppress

import psycopg2

from odoo import api
from odoo.tools import config

from ...customize import pause
from ...db import is_lost, transact
from .. import queue
from . import hosts, jobs, standby
from .background import PoolThread
from .pool import Pool

#: How long a job claims runs before the next one takes over.
CLAIMING_SECONDS = 20
#: How long it then waits for its runs, before it leaves them to a background thread.
DRAINING_SECONDS = 3
#: What that thread's runs get to reach a checkpoint, when Odoo replaces or stops the cron worker's process.
GRACE_SECONDS = 60
#: How often a job looks whether another scheduled action is waiting.
GIVE_WAY_SECONDS = 1
#: Odoo runs all cron jobs that are due in one pass, under one time limit. A job that starts this soon after the last
#: one ended on the same thread may be in the same pass.
SAME_PASS_SECONDS = 2
#: When a job first checks whether more hosts could help with the queue, and how often it does so after that.
FIRST_HOST_CHECK_SECONDS = 2
HOST_CHECK_SECONDS = 10
#: How much later than another a cron worker may look for jobs after a trigger. Odoo spreads them over 0.1 s.
WAKING_SECONDS = 0.25
#: How long one of Odoo's cron workers needs to start and to listen for triggers.
RESTART_SECONDS = 2


class _LastJob(threading.local):
    """The last of these jobs that claimed runs on this thread."""

    ended_at = -math.inf
    was_long = False


_last_job = _LastJob()


def run_job(dbname: str) -> None:
    """The body of the cron job."""
    started = time.monotonic()
    if transact(dbname, pause.is_paused):
        return
    if _needs_new_pass(dbname):
        transact(dbname, jobs.wake_if_work)
        return
    pool = Pool(dbname)
    try:
        with hosts.claiming(dbname, os.getppid() if config["workers"] else os.getpid()) as is_our_turn:
            if not is_our_turn:
                _let_other_hosts_wake(dbname)
                return
            gives_way = _claim_runs(pool, started + min(CLAIMING_SECONDS, _seconds_allowed() / 2))
        # A chat stays here: the next job may be minutes away, and someone is waiting.
        pool.hand_over(chats=False)
        transact(dbname, jobs.wake if gives_way else jobs.wake_if_work)
        _drain(pool, 0 if gives_way else DRAINING_SECONDS)
    except Exception as error:
        pool.interrupt()
        if is_lost(error):
            _trigger_after_reconnecting(dbname)
        raise
    _last_job.ended_at = time.monotonic()
    _last_job.was_long = _last_job.ended_at - started > CLAIMING_SECONDS / 2


def announce(env: api.Environment) -> None:
    """Make sure that a worker picks up the run that this transaction queues.

    A host that is claiming polls the queue, so it needs no trigger. But it may stop before this transaction commits,
    and then it never sees the run. That is why the hosts are counted again after the commit.
    """

    def check_again() -> None:
        if not hosts.count(env):
            transact(env.cr.dbname, jobs.wake_if_work)

    if hosts.count(env):
        env.cr.postcommit.add(check_again)
        standby.start_after_commit(env)
    else:
        env["ai.run"]._wake_workers()


def _needs_new_pass(dbname: str) -> bool:
    """Whether earlier jobs have used much of this pass's time limit, or have kept other scheduled actions waiting."""
    was_long, _last_job.was_long = _last_job.was_long, False
    may_be_same_pass = time.monotonic() - _last_job.ended_at < SAME_PASS_SECONDS
    if may_be_same_pass and (was_long or transact(dbname, jobs.others_are_waiting)):
        return True
    return _seconds_in_pass() > CLAIMING_SECONDS


def _let_other_hosts_wake(dbname: str) -> None:
    """A busy host's idle cron worker would otherwise use up the triggered jobs before an idle host looks for one."""
    if transact(dbname, queue.has_backlog):
        time.sleep(WAKING_SECONDS)


def _claim_runs(pool: Pool, deadline: float) -> bool:
    """Claim and execute runs for one turn. Tells whether it ended to give way to another scheduled action."""
    next_host_check = time.monotonic() + FIRST_HOST_CHECK_SECONDS
    next_cron_check = time.monotonic() + GIVE_WAY_SECONDS
    while True:
        pool.poll()
        now = time.monotonic()
        if now > deadline or pool.is_paused or not (pool or transact(pool.dbname, queue.any_work)):
            return False
        if now > next_cron_check:
            next_cron_check = now + GIVE_WAY_SECONDS
            if transact(pool.dbname, jobs.others_are_waiting):
                return True
        if now > next_host_check:
            next_host_check = now + HOST_CHECK_SECONDS
            pool.hosts = transact(pool.dbname, _check_hosts)


def _drain(pool: Pool, seconds: float) -> None:
    deadline = time.monotonic() + seconds
    while pool and time.monotonic() < deadline:
        pool.poll(accept=False)
    if pool:
        PoolThread(pool, GRACE_SECONDS if config["workers"] else 0).start()


def _trigger_after_reconnecting(dbname: str) -> None:
    """When PostgreSQL restarts, Odoo's cron workers restart too. Without a trigger they would sleep for a minute."""
    deadline = time.monotonic() + min(CLAIMING_SECONDS, _seconds_allowed() / 4)
    while time.monotonic() < deadline:
        time.sleep(RESTART_SECONDS)
        with suppress(psycopg2.Error):
            transact(dbname, queue.any_work)
            time.sleep(RESTART_SECONDS)
            transact(dbname, jobs.wake_if_work)
            return


def _check_hosts(env: api.Environment) -> int:
    """Return how many hosts are claiming runs. If work is waiting, trigger the others."""
    count = max(hosts.count(env), 1)
    if queue.has_backlog(env):
        jobs.call_for_help(env, count)
    return count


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
