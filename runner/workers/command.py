"""The process behind `odoo ai_gate_worker`. It claims runs until it is stopped, with a thread for each database."""

import logging
import os
import signal
import sys
import time
from contextlib import suppress

import psycopg2

from odoo import api
from odoo.modules.registry import Registry
from odoo.service.server import load_server_wide_modules

from ... import compat
from ...customize import pause
from ...db import transact
from .. import queue
from . import background, hosts
from .pool import Pool

_logger = logging.getLogger(__name__)

#: How long the runs get to reach a checkpoint when the process is told to stop.
GRACE_SECONDS = 20
IDLE_POLL_SECONDS = 0.2
#: The host's lock needs an open transaction, and an old one would keep PostgreSQL from vacuuming.
LOCK_SECONDS = 10
RETRY_SECONDS = 2
#: How often it looks for tasks that are due.
TASK_SECONDS = 5
STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)


def main(args: list[str]) -> None:
    dbnames = open_databases(args)
    for number in STOP_SIGNALS:
        signal.signal(number, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        _work(dbnames)
    for number in STOP_SIGNALS:
        # No second KeyboardInterrupt: Python takes a thread for ended once a wait for it is interrupted.
        signal.signal(number, lambda *_signal: background.end_grace())
    _logger.info("Stopping. Runs get %s s to reach a checkpoint, or none after a second signal.", GRACE_SECONDS)
    background.stop_all()


def open_databases(args: list[str]) -> list[str]:
    """Those that Odoo's options name. It exits unless there is one, and each has the addon."""
    dbnames = compat.parse_config(args)
    if not dbnames:
        sys.exit("Name the database with -d, or with db_name in the configuration file.")
    load_server_wide_modules()
    for dbname in dbnames:
        _check_installed(dbname)
    return dbnames


def start_claiming(dbname: str) -> None:
    background.PoolThread(Pool(dbname), GRACE_SECONDS, _claim_runs).start()


def _check_installed(dbname: str) -> None:
    try:
        is_installed = "ai.run" in Registry(dbname)
    except psycopg2.Error as error:
        sys.exit(f"The database {dbname} cannot be opened: {error}")
    if not is_installed:
        sys.exit(f"AI Gate is not installed in the database {dbname}.")


def _work(dbnames: list[str]) -> None:
    for dbname in dbnames:
        start_claiming(dbname)
    _logger.info("Worker %s is executing the runs of %s.", os.getpid(), ", ".join(dbnames))
    while True:
        for dbname in dbnames:
            try:
                transact(dbname, _start_tasks)
            except Exception:
                _logger.warning("The tasks of %s could not be started.", dbname, exc_info=True)
        time.sleep(TASK_SECONDS)


def _claim_runs(thread: background.PoolThread) -> None:
    """Outlasts any error, such as a restart of PostgreSQL. The runs go on meanwhile, as far as they can."""
    while not thread.stopping.is_set():
        try:
            with hosts.claiming(thread.dbname, os.getpid()):
                _poll_until(thread, time.monotonic() + LOCK_SECONDS)
        except Exception:
            _logger.warning("No runs could be claimed. Trying again in %s s.", RETRY_SECONDS, exc_info=True)
            thread.stopping.wait(RETRY_SECONDS)


def _poll_until(thread: background.PoolThread, end: float) -> None:
    dbname, pool = thread.dbname, thread.pool
    pool.hosts = max(transact(dbname, hosts.count), 1)
    while time.monotonic() < end and not thread.stopping.is_set():
        if pool or transact(dbname, queue.any_work):
            pool.poll()
        else:
            thread.stopping.wait(IDLE_POLL_SECONDS)


def _start_tasks(env: api.Environment) -> None:
    """Do the work of the cron job “AI: Start Tasks”, unless it is switched off or someone else is doing it."""
    tasks = env["ai.task"]
    lock = "SELECT FROM ir_cron WHERE id = %s AND active FOR NO KEY UPDATE SKIP LOCKED"
    env.cr.execute(lock, [tasks._attendant().id], log_exceptions=False)
    if env.cr.rowcount and not pause.is_paused(env):
        tasks._cron_attend()
