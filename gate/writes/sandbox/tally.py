"""Rows that changed past the cursor's `execute`: by a trigger, a SQL function, `executemany` or `COPY`.

PostgreSQL counts the rows that a transaction changes in each table. What the statements do not explain is unseen.
"""

from collections import Counter

from ...verdict import Operation
from .sandbox import Sandbox
from .tables import Layout

COUNTS = """
    SELECT * FROM (SELECT relname, pg_stat_get_xact_tuples_inserted(oid), pg_stat_get_xact_tuples_updated(oid),
                          pg_stat_get_xact_tuples_deleted(oid)
                     FROM pg_class WHERE relkind = 'r') AS counts (name, inserted, updated, deleted)
     WHERE inserted + updated + deleted > 0
"""
OPERATIONS = (Operation.CREATE, Operation.WRITE, Operation.DELETE)


class Tally:
    def __init__(self, sandbox: Sandbox, layout: Layout) -> None:
        self.sandbox = sandbox
        self.layout = layout
        self._explained = self._counts()
        #: The tables in which a statement changed an unknown number of rows.
        self._uncounted: set[str] = set()
        self._deleted_from: set[str] = set()

    def add(self, table: str, operation: Operation, rows: int | None) -> None:
        """A statement changed this many rows."""
        if rows is None:
            self._uncounted.add(table)
        else:
            self._explained[table, operation] += rows
        if operation is Operation.DELETE and rows != 0:
            self._follow(table)

    def unseen(self) -> list[tuple[str, Operation]]:
        return [key for key in self._counts() - self._explained if key[0] not in self._uncounted]

    def _follow(self, table: str) -> None:
        """The database deletes or unlinks the rows that point to a deleted one."""
        if table in self._deleted_from:
            return
        self._deleted_from.add(table)
        for reference in self.layout.references.get(table, ()):
            self._uncounted.add(reference.table)
            if reference.cascades:
                self._follow(reference.table)

    def _counts(self) -> Counter[tuple[str, Operation]]:
        self.sandbox.run_sql(COUNTS)
        found: Counter[tuple[str, Operation]] = Counter()
        for table, *counts in self.sandbox.cr.fetchall():
            found.update({(table, operation): rows for operation, rows in zip(OPERATIONS, counts, strict=True)})
        return found
