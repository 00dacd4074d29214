"""Which hosts are claiming runs. A host is one Odoo server or worker command, and holds an advisory lock meanwhile."""

import socket
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from odoo import api
from odoo.modules.registry import Registry

# The first key of the lock, which spells "aiga". The second key is the host's number.
CLAIMING_LOCK = 0x61696761


@contextmanager
def claiming(dbname: str, pid: int) -> Iterator[bool]:
    """Count the host whose main process is `pid` as claiming during the block. Yields False if it already is."""
    number = zlib.crc32(f"{socket.gethostname()} {pid}".encode()) >> 1
    with Registry(dbname).cursor() as cr:
        cr.execute("SELECT pg_try_advisory_xact_lock(%s, %s)", [CLAIMING_LOCK, number])
        yield bool(cr.fetchone()[0])


def count(env: api.Environment) -> int:
    env.cr.execute(
        """SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND classid = %s AND granted
              AND database = (SELECT oid FROM pg_database WHERE datname = current_database())""",
        [CLAIMING_LOCK],
    )
    return int(env.cr.fetchone()[0])
