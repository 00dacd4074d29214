"""Pauses the workers that execute runs, because Odoo refuses to install a module while any cron job is running.

The pause is a PostgreSQL advisory lock, so it ends even if the process that asked for it is killed.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from odoo import api, sql_db

# The two keys of the advisory lock. The first spells "aigc".
LOCK = (0x61696763, 0)
#: Runs get this long to reach a checkpoint. After that a model call is interrupted, and made again after the pause.
GRACE_SECONDS = 10


@contextmanager
def paused(dbname: str) -> Iterator[bool]:
    """Pause the workers during the block. Yields False if another process has already paused them."""
    with sql_db.db_connect(dbname).cursor() as cr:
        cr.execute("SELECT pg_try_advisory_xact_lock(%s, %s)", LOCK)
        yield bool(cr.fetchone()[0])


def is_paused(env: api.Environment) -> bool:
    env.cr.execute(
        """SELECT FROM pg_locks WHERE locktype = 'advisory' AND classid = %s AND granted
              AND database = (SELECT oid FROM pg_database WHERE datname = current_database())""",
        LOCK[:1],
    )
    return bool(env.cr.rowcount)
