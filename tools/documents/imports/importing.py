"""`import_records`. The rows come from the file, and never pass through the model."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from odoo import _, _lt, api, models

from ....api import (
    Arguments,
    Change,
    Done,
    Failed,
    Invalid,
    Kind,
    Operation,
    ReadAccess,
    Refused,
    Tool,
    Values,
    WriteRequest,
    schemas,
)
from ....documents import limits
from ....documents.einvoice import EInvoice
from ....documents.file import File
from ....gate.faults import Faults
from ....gate.verdict import Denial
from ....gate.writes.checks.redaction import redacted
from ....gate.writes.checks.request_check import RequestCheck
from .. import files
from ..drafts.drafting import create_from_file
from ..drafts.embedded import BILL
from . import table
from .mapping import Mapping
from .rows import Rows

#: By the row's number in the file.
Numbered = dict[int, WriteRequest]
#: Rows that fail together are tried again in so many parts.
PARTS = 10
#: An error names this many bad rows.
EXAMPLES = 10


def import_records(access: ReadAccess, arguments: Arguments) -> Change:
    model = Values(access).target(arguments["model"], Operation.CREATE)
    file = files.opened(files.find(access, arguments["attachment_id"]))
    access.findings.tainted = True
    if model._name == BILL and EInvoice.of(file):
        return create_from_file(access, arguments)
    return Importing(access, model, file, arguments).change()


class Importing:
    def __init__(self, access: ReadAccess, model: models.BaseModel, file: File, arguments: Arguments) -> None:
        self.access = access
        self.env = access.env
        self.model = model
        self.file = file
        mapping = Mapping(access, model, arguments.get("mapping"))
        self.table = table.find(file, mapping.known_headings(), arguments.get("sheet"))
        self.rows = Rows(access, model, self.table, mapping.columns(self.table.headings), arguments)
        self.requests = self.rows.requests()

    def change(self) -> Change:
        self._check_some_are_left(self.requests, self.rows.bad)
        self._leave_out_what_is_refused()
        title = _("Import %s", self.access.model_label(self.model))
        return Change(WriteRequest.batch(list(self.requests.values())), title, needs_dry_run=True, around=self._perform)

    def _leave_out_what_is_refused(self) -> None:
        """A rule that closes a column refuses the file. One that closes some of its records leaves their rows out."""
        blank = {field.name: False for field in self.rows.columns if field.name != "id"}
        for operation in {request.operation for request in self.requests.values()}:
            own = {name: False for name in blank if operation is Operation.CREATE or name != self._key_name}
            RequestCheck(self.access, WriteRequest(operation, self.model._name, values=own)).before()

        def check(part: Numbered) -> None:
            request_check = RequestCheck(self.access, WriteRequest.batch(list(part.values())))
            request_check.before()
            request_check.conclude()

        updates = {number: request for number, request in self.requests.items() if request.ids}
        refused = self._sift(updates, check) if updates else {}
        if refused and len(refused) == len(updates) and (len(updates) == len(self.requests) or _all_missing(refused)):
            raise next(iter(refused.values()))
        self.rows.bad |= {number: denial.message for number, denial in refused.items()}
        self.requests = {number: request for number, request in self.requests.items() if number not in refused}

    @property
    def _key_name(self) -> str | None:
        return self.rows.key.name if self.rows.key else None

    def _sift(self, rows: Numbered, attempt: Callable[[Numbered], None]) -> dict[int, Denial]:
        """Attempt all the rows at once, and where that fails ever fewer. Gives those that fail by themselves."""
        failed: dict[int, Denial] = {}
        waiting = [list(rows)]
        while waiting and len(failed) <= limits.BAD_ROWS:
            numbers = waiting.pop()
            try:
                with Faults(self.env).explained(), self.env.cr.savepoint():
                    attempt({number: rows[number] for number in numbers})
            except Denial as denial:
                if len(numbers) == 1:
                    failed[numbers[0]] = denial
                else:
                    size = -(-len(numbers) // PARTS)
                    waiting += reversed([numbers[start : start + size] for start in range(0, len(numbers), size)])
        if waiting:
            raise self._failure({number: denial.message for number, denial in failed.items()})
        return failed

    def _perform(self, request: WriteRequest, env: api.Environment) -> Done:
        """The rows that Odoo rejects, or that a rule's condition does, are left out."""
        rows = dict(zip(self.requests, request.rows, strict=True))
        ids: dict[int, int] = {}
        namesakes = self._namesakes(request)

        def perform(part: Numbered) -> None:
            batch = WriteRequest.batch(list(part.values()))
            records, request_check = batch.perform(env), RequestCheck(self.access, batch)
            env.flush_all()
            request_check.after(batch.targets(records, set()))
            request_check.conclude_conditions()
            ids.update(zip(part, records.ids, strict=True))

        failed = self._sift(rows, perform)
        done = {number: row for number, row in rows.items() if number not in failed}
        if not done and isinstance(first := next(iter(failed.values())), Refused):
            raise first
        causes = {number: redacted(self.access, rows[number], denial.message) for number, denial in failed.items()}
        bad = dict(sorted((self.rows.bad | causes).items()))
        self._check_some_are_left(done, bad)
        updated = sum(bool(row.ids) for row in done.values())
        result = {"ids": [ids[number] for number in done], "created": len(done) - updated, "updated": updated}
        bad_rows = [{"row": number, "cause": cause} for number, cause in bad.items()]
        left_out = {"bad_rows": bad_rows, "columns_left_out": self._columns_left_out()}
        return Done(
            env[request.model].browse(result["ids"]),
            result | {key: value for key, value in left_out.items() if value},
            summary=self._summary(result, bad),
            warnings=(
                *namesakes,
                *([_("Rows that are left out: %s. The others are imported.", len(bad))] if bad else []),
            ),
            request=replace(request, rows=tuple(done.values()), ids=WriteRequest.batch(list(done.values())).ids),
        )

    def _check_some_are_left(self, good: Numbered, bad: dict[int, str]) -> None:
        if not good or len(bad) > limits.BAD_ROWS:
            raise self._failure(bad)

    def _failure(self, bad: dict[int, str]) -> Failed:
        causes = _by_cause(dict(list(bad.items())[:EXAMPLES]))
        count = f"More than {limits.BAD_ROWS} rows are bad" if len(bad) > limits.BAD_ROWS else "No row can be imported"
        return Invalid(f"{count}, so nothing is. The first of them:\n{causes}")

    def _namesakes(self, request: WriteRequest) -> list[str]:
        """Importing the same file twice is the usual way to get duplicates."""
        name = self.model._fields.get(self.model._rec_name)
        if self.rows.key or name not in self.rows.columns or not (name.base_field.store and name.type == "char"):
            return []
        names = [row.values[name.name] for row in request.rows if name.name in row.values]
        domain = [(name.name, "in", names), *self.access.limit(self.model, [name])]
        if not self.access.sees_whole(self.model, name) or not (count := self.model.search_count(domain)):
            return []
        return [_("Records that have the name of a row already: %s. Without a key, those rows are added too.", count)]

    def _columns_left_out(self) -> list[str]:
        used = {place for places in self.rows.columns.values() for place in places}
        return [heading for place, heading in enumerate(self.table.headings) if heading and place not in used]

    def _summary(self, result: dict[str, Any], bad: dict[int, str]) -> tuple[tuple[str, str], ...]:
        headings, key = self.table.headings, self.rows.key
        labels = {
            place: field._description_string(self.env) for field, own in self.rows.columns.items() for place in own
        }
        counts = _("%(created)s to create, %(updated)s to update, %(bad)s left out", **result, bad=len(bad))
        parts = (
            (_("File"), f"{self.file.name} ({self.table.sheet})" if self.table.sheet else self.file.name),
            (_("Rows"), counts),
            (_("Columns"), "\n".join(f"{headings[place]} → {labels[place]}" for place in sorted(labels))),
            (
                _("Columns left out"),
                ", ".join(self._columns_left_out()),
            ),
            (_("Existing records are found by"), key._description_string(self.env) if key else ""),
            (_("Rows left out"), _by_cause(bad)),
        )
        return tuple((label, text) for label, text in parts if text)


def _all_missing(refused: dict[int, Denial]) -> bool:
    """Whether no rule lets the caller update the model at all."""
    return all(any(not each.name for each in getattr(denial, "missing", ())) for denial in refused.values())


def _by_cause(bad: dict[int, str]) -> str:
    numbers = defaultdict(list)
    for number, cause in bad.items():
        numbers[cause].append(str(number))
    return "\n".join(f"Row {', '.join(own)}: {cause}" for cause, own in numbers.items())


IMPORT_RECORDS = Tool(
    name="import_records",
    label=_lt("Import"),
    description=(
        "Import a spreadsheet's rows as records. Never copy its rows yourself. "
        "With `key`, a field, a row that matches an existing record updates it."
    ),
    schema=schemas.arguments(
        {"attachment_id": schemas.ID, "model": schemas.MODEL},
        {
            "mapping": {"type": "object", "description": "Column headings and their fields. By default, by name"},
            "key": schemas.TEXT,
            "sheet": schemas.TEXT,
            "decimal_mark": {"type": "string", "enum": [".", ","]},
            "date_order": {"type": "string", "enum": ["dmy", "mdy"]},
        },
    ),
    capabilities=("write",),
    handler=import_records,
    category="documents",
    tags=("write", "documents"),
    kind=Kind.WRITE,
)
