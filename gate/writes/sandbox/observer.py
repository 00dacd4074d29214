"""Watching a write: each row is read when it is first touched, and again at the end.

The hooks in `models/base.py` announce what the ORM is about to do. SQL that nothing announced is found by its text,
and what has no text to read is found by the `Tally`.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, NoReturn

import psycopg2

from odoo import _, fields, models
from odoo.tools import SQL

from ... import limits
from ...context import CallContext
from ...verdict import Operation, Refused
from ..chatter_note import ChatterNote
from . import tables
from .effects import Effect, FollowUp, FollowUpKind, Observation
from .escapes import Escape
from .sandbox import Sandbox, current
from .snapshots import Snapshots
from .tally import Tally

WRITING = re.compile(r'\b(UPDATE|INSERT\s+INTO|DELETE\s+FROM)\s+(?:ONLY\s+)?"?(\w+)"?(?:\s+(?:AS\s+)?(\w+))?', re.I)
VERBS = {"U": Operation.WRITE, "I": Operation.CREATE, "D": Operation.DELETE}
OUTGOING = ("mail.mail", "sms.sms", "snailmail.letter")
#: Changing these reloads the registry, which no rollback undoes.
REGISTRY_MODELS = ("ir.model", "ir.model.fields", "ir.model.fields.selection", "ir.module.module")


@lru_cache(maxsize=32)
def _writing_in(code: str) -> list[re.Match[str]]:
    """A batch sends the same statement for each row."""
    return list(WRITING.finditer(code))


class Halt(BaseException):
    """The write must not go one step further. Business code does not catch a BaseException."""

    def __init__(self, refusal: Refused) -> None:
        self.refusal = refusal


class Observer:
    def __init__(self, sandbox: Sandbox, call_context: CallContext, most: int = limits.EFFECTS) -> None:
        """It stops a write that would change more than `most` records."""
        self.sandbox = sandbox
        self.most = most
        self.env = sandbox.env
        self.protection = call_context.protection
        self.layout = call_context.get_table_layout()
        self.snapshots = Snapshots(self.env)
        self._tally = Tally(sandbox, self.layout)
        self._outgoing: dict[str, list[int]] = defaultdict(list)
        self._opaque: set[tuple[str, Operation]] = set()
        self._announced: list[tuple[str, Operation]] = []
        self._linked: set[str] = set()
        #: For a link table that is also a model: its last row before this write added links.
        self._last_link: dict[str, int] = {}
        self._computing: list[fields.Field] = []
        self._halt: Halt | None = None
        #: It has changed a bookkeeping model, as by posting a message.
        self.kept_books = False
        #: For a create that is being applied.
        self.note: ChatterNote | None = None
        self._ids: dict[str, list[int]] = defaultdict(list)

    def reuse(self, records: Iterable[tuple[str, int]]) -> None:
        """Have new records get the ids that they had in an earlier try. PostgreSQL gives those to nobody else."""
        for model, id_ in records:
            self._ids[model].append(id_)

    def ids_for(self, model: models.BaseModel, count: int) -> list[int]:
        """Empty unless there is one for each."""
        ids = self._ids.get(model._name, [])
        taken = ids[:count] if count <= len(ids) else []
        del ids[: len(taken)]
        return taken

    @contextmanager
    def watching(self) -> Iterator[None]:
        current.observer = self
        try:
            yield
            self.sandbox.settle()
            self._add_unseen()
        except Halt as halt:
            self._halt = halt
        finally:
            current.observer = None
        if self._halt:
            raise self._halt.refusal

    def observation(self) -> Observation:
        opaque = [Effect(model, None, operation) for model, operation in sorted(self._opaque)]
        effects = [each for each in self.snapshots.effects() if not self._is_new_link(each)]
        did_more = self.kept_books or self.sandbox.may_reach_outside
        follow_ups = tuple(sorted({*self.sandbox.follow_ups, *self._postcommit_work()}))
        return Observation((*effects, *opaque), dict(self._outgoing), did_more, follow_ups, self.sandbox.has_gone_out)

    def has_touched(self, code: str) -> bool:
        """Whether this SQL names a table whose rows the write has touched."""
        names = set(re.findall(r"\w+", code))
        return any(self.env[model]._table in names for model in self.snapshots.model_names())

    def _postcommit_work(self) -> Iterator[FollowUp]:
        for callback in self.env.cr.postcommit._funcs:
            # A `partial` has its function in `func`.
            module = getattr(getattr(callback, "func", callback), "__module__", None) or "?"
            if not self.protection.is_bookkeeping_code(module):
                yield FollowUp(FollowUpKind.POSTCOMMIT, module.removeprefix("odoo.addons.").partition(".")[0])

    def _is_new_link(self, effect: Effect) -> bool:
        last = self._last_link.get(effect.model)
        return last is not None and effect.operation is Operation.WRITE and (effect.id or 0) > last

    # -- what the ORM announces

    def writing(self, records: models.BaseModel, names: Iterable[str]) -> None:
        if not self._watches(records):
            return
        named = (records._fields[name] for name in names if name in records._fields)
        own = [field for field in named if not field.inherited and field.name not in tables.STAMPS]
        if written := [field.name for field in own if field not in self._computing]:
            self._guard(records._name)
            self.snapshots.written(records, written)
        self._touch(records, own)

    @contextmanager
    def computing(self, records: models.BaseModel, field: fields.Field) -> Iterator[None]:
        together = records.pool.field_computed[field]
        if self._watches(records) and any(map(tables.is_apart, together)):
            self._touch(records, together)
        depth = len(self._computing)
        self._computing += together
        try:
            yield
        finally:
            del self._computing[depth:]

    @contextmanager
    def updating(self, records: models.BaseModel) -> Iterator[None]:
        if self._watches(records):
            self._touch(records)
        with self._expecting(records, Operation.WRITE):
            yield

    @contextmanager
    def creating(self, model: models.BaseModel, names: Iterable[str]) -> Iterator[None]:
        self._guard(model._name)
        self._linked.update(field.relation for name in names if tables.is_link(field := model._fields[name]))
        with self._expecting(model, Operation.CREATE):
            yield

    def created(self, records: models.BaseModel, names: Iterable[str]) -> None:
        if not self._is_inside(records):
            return
        if records._name in OUTGOING:
            self._outgoing[records._name] += records.ids
        if name := self.protection.job_name_field(records._name):
            # sudo: only the name of the method that a job will call. Its arguments can hold anything.
            self.sandbox.follow_ups.update(FollowUp(FollowUpKind.JOB, job[name] or "?") for job in records.sudo())
        if self._watches(records):
            self.snapshots.created(records)
            self._touch(records, [records._fields[name] for name in names])

    @contextmanager
    def deleting(self, records: models.BaseModel) -> Iterator[None]:
        if self._watches(records) and records:
            self._guard(records._name)
            self._follow(records, records.ids if self._is_inside(records) else [])
        with self._expecting(records, Operation.DELETE):
            yield

    # -- what it does not

    def statement(self, code: str, query: Any, params: Any) -> Any:
        opaque, keeps_books, written, found = set(), False, [], []
        if ";" in code or not code.startswith(("SELECT", "SAVEPOINT", "RELEASE")):
            written = _writing_in(code)
            keeps_books = any(self._keeps_books(self.layout.models.get(each[2], "")) for each in written)
            found = [match for match in written if self._is_unannounced(match, code)]
            for match in found:
                if not (len(found) == 1 and self._find_rows(match, query, params)):
                    self._guard_table(match[2])
                    opaque.add(self._as_effect(match[2], VERBS[match[1][0].upper()]))
        # The row count is that of one plain statement. `_find_rows` has changed the rows once more.
        countable = len(written) == 1 and not (found or code[: written[0].start()].strip() or ";" in code)
        rows = None
        try:
            result = self.sandbox.run_sql(query, params, log_exceptions=False)
            rows = self.env.cr.rowcount if countable else None
        finally:
            for match in written:
                self._tally.add(match[2], VERBS[match[1][0].upper()], rows)
        self.kept_books |= keeps_books and bool(self.env.cr.rowcount)
        if opaque and self.env.cr.rowcount:
            self._opaque |= opaque
        return result

    def _keeps_books(self, model: str) -> bool:
        """An audit log does not count: it also gets rows for a write that changes nothing, and for a read."""
        return self.protection.is_bookkeeping(model) and not self.protection.is_log(model)

    def _add_unseen(self) -> None:
        for table, operation in self._tally.unseen():
            if table in self.protection.security_tables:
                self._refuse_security(table)
            if self._watches_table(table):
                self._guard_table(table)
                self._opaque.add(self._as_effect(table, operation))

    def _as_effect(self, table: str, operation: Operation) -> tuple[str, Operation]:
        """A change to a link table is an update of the records that it links."""
        if table in self.layout.models:
            return self.layout.models[table], operation
        return self.layout.links[table][0][0], Operation.WRITE

    def _is_unannounced(self, match: re.Match[str], code: str) -> bool:
        table, operation = match[2], VERBS[match[1][0].upper()]
        if table in self.protection.security_tables:
            self._refuse_security(table)
        if table in self._linked and table in self.layout.models and self.layout.models[table] not in self._last_link:
            self.sandbox.run_sql(SQL("SELECT coalesce(max(id), 0) FROM %s", SQL.identifier(table)))
            self._last_link[self.layout.models[table]] = self.env.cr.fetchone()[0]
        if table in self._linked or (table, operation) in self._announced or re.search(r"SET\s+parent_path\b", code):
            return False
        return self._watches_table(table)

    def _watches_table(self, table: str) -> bool:
        if table in self.layout.models:
            return self._watches(self.env[self.layout.models[table]])
        return any(self._watches(self.env[model]) for model, _field in self.layout.links.get(table, ()))

    def _find_rows(self, match: re.Match[str], query: Any, params: Any) -> bool:
        """Run the statement once and take it back, to learn which rows it is about to touch."""
        table, operation = match[2], VERBS[match[1][0].upper()]
        if table in self.layout.models:
            model, field = self.env[self.layout.models[table]], None
        else:
            name, field_name = self.layout.links[table][0]
            model, field = self.env[name], self.env[name]._fields[field_name]
        if operation is Operation.CREATE and not field:
            return False
        alias = (
            match[3] if match[3] and match[3].upper() not in ("SET", "WHERE", "USING", "VALUES", "SELECT") else table
        )
        text = self.env.cr.mogrify(query, params).decode().rstrip("; \n")
        returning = "," if re.search(r"\bRETURNING\b", text, re.IGNORECASE) else "RETURNING"
        run = self.sandbox.run_sql
        run("SAVEPOINT ai_gate_rows")
        try:
            run(f'{text}\n{returning} "{alias}"."{field.column1 if field else "id"}"', log_exceptions=False)
            ids = [row[-1] for row in self.env.cr.fetchall()]
        except psycopg2.Error:
            return False
        finally:
            run("ROLLBACK TO SAVEPOINT ai_gate_rows; RELEASE SAVEPOINT ai_gate_rows")
        # Merging contacts runs a statement on every table that links to one, users included. Most meet no row.
        if ids:
            self._guard_table(table)
        if operation is Operation.DELETE and not field:
            self._follow(model, ids)
        else:
            self._touch(model.browse(ids), [field] if field else [])
        return True

    def _follow(self, model: models.BaseModel, ids: Collection[int]) -> None:
        """Touch rows that are about to be deleted, and those that the database will delete or unlink with them."""
        ids = self.snapshots.doomed(model, ids)
        self._touch(model.browse(ids))
        probes = []
        targets: list[tuple[models.BaseModel, fields.Field | None, bool]] = []
        for reference in self.layout.references.get(model._table, ()) if ids else ():
            owner = self.layout.models.get(reference.table)
            sides = [(owner, None)] if owner else self.layout.links.get(reference.table, ())
            for name, field_name in sides:
                field = self.env[name]._fields[field_name] if field_name else None
                if self._watches(self.env[name]) and (not field or field.column2 == reference.column):
                    names = map(SQL.identifier, (field.column1 if field else "id", reference.table, reference.column))
                    probe = "(SELECT %s, %s FROM %s WHERE %s = ANY(%s) LIMIT %s)"
                    probes.append(SQL(probe, len(targets), *names, ids, self.most + 1))
                    targets.append((self.env[name], field, reference.cascades))
        found = defaultdict(list)
        if probes:
            self.env.cr.execute(SQL(" UNION ALL ").join(probes))
            for place, id_ in self.env.cr.fetchall():
                found[place].append(id_)
        for place, rows in found.items():
            other, field, cascades = targets[place]
            if cascades and not field:
                self._follow(other, rows)
            else:
                self._touch(other.browse(rows), [field] if field else [])

    # -- shared

    def _watches(self, model: models.BaseModel) -> bool:
        return bool(model._auto and not model._transient and not self.protection.is_bookkeeping(model._name))

    def _is_inside(self, records: models.BaseModel) -> bool:
        """What a second cursor does is in another transaction, whose rows this one cannot see."""
        return records.env.cr is self.env.cr

    def _touch(self, records: models.BaseModel, changing: Iterable[fields.Field] = ()) -> None:
        if not self._is_inside(records):
            return
        apart = [field for field in changing if tables.is_apart(field)]
        self._linked.update(field.relation for field in apart if tables.is_link(field))
        if len(self.snapshots) + len(records) > self.most and self.snapshots.count_with(records) > self.most:
            self._stop(Refused("limit", _("This would change more than %s records at once.", self.most)))
        self.snapshots.take(records, [field.name for field in apart])

    @contextmanager
    def _expecting(self, model: models.BaseModel, operation: Operation) -> Iterator[None]:
        self._announced.append((model._table, operation))
        try:
            yield
        finally:
            self._announced.pop()

    def _guard_table(self, table: str) -> None:
        if table in self.layout.models:
            self._guard(self.layout.models[table])

    def _guard(self, model: str) -> None:
        # Before it happens: until the rollback, other threads would find the tried rights in Odoo's caches.
        if self.protection.is_security(model):
            self._refuse_security(model)
        if model in REGISTRY_MODELS:
            self.sandbox.escape(Escape.REGISTRY)

    def _refuse_security(self, what: str) -> NoReturn:
        self._stop(
            Refused("protected", _("This would also change security data (%s). No rule opens that to AI.", what))
        )

    def _stop(self, refusal: Refused) -> NoReturn:
        self._halt = Halt(refusal)
        raise self._halt
