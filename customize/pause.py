"""Keeping the runner's cron jobs away while modules are installed, which Odoo does not do beside any cron job.

It is an advisory lock, so that it ends with its holder, however that ends.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from odoo import api, sql_db

# The first number spells "aigc".
LOCK = (0x61696763, 0)
#: Runs get this long to reach a checkpoint. A model call that is cut is made again afterwards.
GRACE_SECONDS = 10


@contextmanager
def paused(dbname: str) -> Iterator[bool]:
    """Gives False if someone else has paused them."""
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
