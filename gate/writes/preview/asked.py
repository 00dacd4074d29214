"""Which record each part of a request is about."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from odoo import fields, models
from odoo.exceptions import MissingError

from ...access.read_access import ReadAccess
from ...verdict import Operation
from ..change import Change
from ..request import WriteRequest
from ..sandbox.effects import Effect
from .entry import Entries, Entry


@dataclass(frozen=True)
class Place:
    """Where a part stands in the whole request."""

    is_row: bool = False
    part: str | None = None
    is_line: bool = False
    is_filled: bool = False


class AskedRecords:
    """Makes an entry for each. It never looks at what a duplicate copies, which the caller may be unable to read."""

    def __init__(self, access: ReadAccess, change: Change) -> None:
        self.env = access.env
        self.protection = access.context.protection
        self.change = change
        self.entries: Entries = {}
        #: The fields that hold fewer new lines than were asked for.
        self.short: list[fields.Field] = []
        self._created: dict[tuple[str, int | None], Effect] = {}

    def tried(self, targets: Iterable[tuple[WriteRequest, models.BaseModel]], effects: Iterable[Effect]) -> None:
        self._created = {(each.model, each.id): each for each in effects if each.operation is Operation.CREATE}
        found = {id(request): records for request, records in targets}
        for request, place in self._rows():
            for record in found.get(id(request), ()):
                self._tried(request, record, self._numbered(place, record.id))

    def untried(self) -> None:
        for request, place in self._rows():
            self._untried(request, place)

    def _rows(self) -> list[tuple[WriteRequest, Place]]:
        request = self.change.request
        rows = [(row, Place(is_row=True, part=str(place))) for place, row in enumerate(request.rows)]
        return rows or [(request, Place(part="0"))]

    def _numbered(self, place: Place, id_: int) -> Place:
        """An update of several records with the same values is one request."""
        request = self.change.request
        if request.is_import or (self.change.method and id_ not in request.ids):
            return replace(place, part=None)
        return replace(place, part=str(request.ids.index(id_))) if id_ in request.ids and not request.rows else place

    def _tried(self, request: WriteRequest, record: models.BaseModel, place: Place) -> None:
        self._add(request, record.id, place)
        for name in request.values:
            for line, line_record in self._lines(request, record, name):
                self._tried(line, line_record, self._below(request, name, line, place))

    def _untried(self, request: WriteRequest, place: Place) -> None:
        for id_ in request.ids or [None]:
            self._add(request, id_, self._numbered(place, id_ or 0))
        for name in request.values:
            for line in request.nested(name):
                self._untried(line, self._below(request, name, line, place))

    def _below(self, request: WriteRequest, name: str, line: WriteRequest, place: Place) -> Place:
        whole = self.change.request
        is_filled = name in request.filled or bool(line.filled and line.filled.issuperset(line.values))
        is_line = not whole.rows and len(whole.ids) <= 1
        asked = [id(each) for each in request.nested(name) if each.is_asked]
        is_named = is_line and request is whole and id(line) in asked
        part = f"{name}/{asked.index(id(line))}" if is_named else None
        return Place(is_line=is_line, is_filled=place.is_filled or is_filled, part=part)

    def _add(self, request: WriteRequest, id_: int | None, place: Place) -> None:
        operation = Operation.ACTION if self.change.method else request.operation
        entry = self.entries.setdefault(
            (request.model, id_ or -1 - len(self.entries)),
            Entry(request.model, id_, operation, is_line=place.is_line, is_row=place.is_row),
        )
        entry.part = entry.part or place.part
        entry.is_asked |= not place.is_filled
        entry.is_filled = not entry.is_asked
        for name, value in request.values.items():
            if not request.nested(name):
                # Where two parts set the same field, the first is the one that Odoo does not keep.
                (entry.filled if place.is_filled or name in request.filled else entry.asked).setdefault(name, value)

    def _lines(
        self, request: WriteRequest, record: models.BaseModel, name: str
    ) -> Iterator[tuple[WriteRequest, models.BaseModel]]:
        lines = request.nested(name)
        new = [line for line in lines if line.operation is Operation.CREATE]
        made: list[models.BaseModel] = []
        with suppress(MissingError):
            made = [each for each in record[name].sorted("id") if (each._name, each.id) in self._created] if new else []
        if request.copy_of:
            # The copied lines were made first.
            made = made[-len(new) :]
        if len(made) < len(new) and not self.protection.is_bookkeeping(new[0].model):
            self.short.append(record._fields[name])
        paired = {id(line): each for line, each in self._paired(new, made)}
        for line in lines:
            for each in paired.get(id(line)) or self.env[line.model].browse(line.ids):
                yield line, each

    def _paired(
        self, lines: Sequence[WriteRequest], made: Sequence[models.BaseModel]
    ) -> Iterator[tuple[WriteRequest, models.BaseModel]]:
        """Odoo creates lines in the order given. Only where it adds or drops some do their values have to tell."""
        if len(lines) == len(made):
            yield from zip(lines, made, strict=True)
            return
        free = {each.id: each for each in made}
        likeness = [(-self._likeness(line, id_), place, id_) for place, line in enumerate(lines) for id_ in free]
        waiting = dict(enumerate(lines))
        for _likeness, place, id_ in sorted(likeness):
            if place in waiting and id_ in free:
                yield waiting.pop(place), free.pop(id_)

    def _likeness(self, line: WriteRequest, id_: int) -> int:
        stored = self._created[line.model, id_].changes
        return sum(name in stored and stored[name][1] == value for name, value in line.values.items())
