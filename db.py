"""Savepoints, and short transactions for threads that no request or cron job looks after."""

import random
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Protocol, TypeVar

import psycopg2
from psycopg2 import errorcodes

from odoo import SUPERUSER_ID, api
from odoo.modules.registry import Registry

T = TypeVar("T")
MAX_TRIES = 8
LOCK_SECONDS = 3
COLLISIONS = (errorcodes.SERIALIZATION_FAILURE, errorcodes.DEADLOCK_DETECTED, errorcodes.LOCK_NOT_AVAILABLE)
#: Without it, every thread that sees a changed registry would load it anew.
_looking_for_changes = threading.Lock()


class Transact(Protocol):
    def __call__(self, work: Callable[[api.Environment], T]) -> T:
        """Commit all of `work` or none of it. It gets the superuser's environment, and may be called again."""


def is_collision(error: BaseException) -> bool:
    """Whether the transaction lost a race, and should be tried again whole."""
    return isinstance(error, psycopg2.Error) and error.pgcode in COLLISIONS


def is_lost(error: BaseException) -> bool:
    """Whether the connection to PostgreSQL is gone. A server that dies sends no code, and the error has no subclass."""
    is_silent = type(error) is psycopg2.DatabaseError and not error.pgcode
    return is_silent or isinstance(error, psycopg2.OperationalError | psycopg2.InterfaceError)


@contextmanager
def rolled_back(cr: Any, seconds: int) -> Iterator[None]:
    """A savepoint that is never kept, and a time limit on each query in it. Odoo's own takes twice the round trips."""
    cr.flush()
    cr.execute("SAVEPOINT ai_gate_look; SET LOCAL statement_timeout = %s", [seconds * 1000])
    try:
        yield
    finally:
        cr.clear()
        cr.execute("ROLLBACK TO SAVEPOINT ai_gate_look; RELEASE SAVEPOINT ai_gate_look")


def transact(dbname: str, work: Callable[[api.Environment], T]) -> T:
    tries = 0
    while True:
        registry, may_have_committed = Registry(dbname), False
        try:
            # As at the start of a request: settings, rights and policy may have changed in another process.
            with _looking_for_changes:
                registry = Registry(dbname).check_signaling()
            with registry.cursor() as cr:
                # Held until the flush. Odoo refers to environments weakly, and with none left it flushes nothing.
                env = api.Environment(cr, SUPERUSER_ID, {})
                result = work(env)
                cr.flush()
                may_have_committed = True
        except Exception as error:
            registry.reset_changes()
            tries += 1
            _pause_or_raise(error, tries, may_have_committed)
        else:
            registry.signal_changes()
            return result


def transact_apart(registry: Registry, work: Callable[[Any], T]) -> T:
    """Commit plain SQL on a cursor of its own. Unlike `transact`, it may be called while a transaction is open."""
    tries = 0
    while True:
        may_have_committed = False
        try:
            with registry.cursor() as cr:
                # The open transaction may hold the very lock, and PostgreSQL cannot see that it waits for this one.
                cr.execute("SET LOCAL lock_timeout = %s", [LOCK_SECONDS * 1000])
                result = work(cr)
                may_have_committed = True
        except psycopg2.Error as error:
            tries += 1
            _pause_or_raise(error, tries, may_have_committed)
        else:
            return result


def _pause_or_raise(error: Exception, tries: int, may_have_committed: bool) -> None:
    # A cron worker that serves several databases closes its process's connections after each pass.
    was_closed = isinstance(error, psycopg2.InterfaceError) and not may_have_committed
    if not (is_collision(error) or was_closed) or tries == MAX_TRIES:
        raise error
    time.sleep(random.uniform(0, 0.02 * 2**tries))
