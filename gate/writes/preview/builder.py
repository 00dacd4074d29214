"""What a person is shown of a write: read with their rights, once as the dry run left things and once as they are."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from odoo import _, fields, models
from odoo.exceptions import AccessError

from ...access.read_access import ReadAccess
from ...verdict import Operation
from .. import unstored
from ..change import Change
from ..fingerprint import unnumbered
from ..request import RecordKey, WriteRequest
from ..sandbox.effects import Effect, Observation
from .display import Display, Shown

OPERATIONS = {
    Operation.CREATE: "create",
    Operation.WRITE: "update",
    Operation.DELETE: "delete",
    Operation.ACTION: "action",
}
#: Odoo rewrites these as it stores them, without changing what they say.
REWRITTEN = ("html", "binary", "json")


@dataclass
class Entry:
    """One record of a preview."""

    model: str
    id: int | None
    operation: Operation
    is_asked: bool = False
    #: The values asked for. None where several new lines share the entry's model, and cannot be told apart.
    asked: dict[str, Any] = field(default_factory=dict)
    effect: Effect | None = None
    name: str | None = None
    old: dict[str, Shown] = field(default_factory=dict)
    new: dict[str, Shown] = field(default_factory=dict)


class PreviewBuilder:
    def __init__(self, access: ReadAccess, change: Change, new_records: Collection[RecordKey]) -> None:
        self.access = access
        self.env = access.env
        self.change = change
        self.new_records = set(new_records)
        self.entries: dict[tuple[str, object], Entry] = {}
        self.notes: list[str] = []

    def tried(self, targets: Iterable[tuple[WriteRequest, models.BaseModel]], effects: Iterable[Effect]) -> None:
        """Inside the dry run."""
        for request, records in targets:
            for id_ in records.ids:
                self._add(
                    request, id_, id_, exact=request is self.change.request or request.operation is not Operation.CREATE
                )
        for effect in effects:
            entry = self.entries.setdefault((effect.model, effect.id), Entry(effect.model, effect.id, effect.operation))
            entry.effect = effect
            if effect.operation is not Operation.WRITE:
                entry.operation = effect.operation
        unstored.forget(self.env, self.change.request.walk())
        self._read(after=True)

    def untried(self) -> None:
        for place, request in enumerate(self.change.request.walk()):
            for id_ in request.ids or [None]:
                self._add(request, id_, id_ or -place, exact=True)

    def _add(self, request: WriteRequest, id_: int | None, key: object, exact: bool) -> None:
        operation = Operation.ACTION if self.change.method else request.operation
        entry = self.entries.setdefault((request.model, key), Entry(request.model, id_, operation, is_asked=True))
        entry.asked |= {
            name: value if exact else None for name, value in request.values.items() if not request.nested(name)
        }

    def _read(self, after: bool) -> None:
        absent = Operation.DELETE if after else Operation.CREATE
        by_model: dict[str, dict[int, Entry]] = defaultdict(dict)
        for entry in self.entries.values():
            if entry.id and entry.operation is not absent:
                by_model[entry.model][entry.id] = entry
        display = Display(self.access)
        for name, entries in by_model.items():
            model = self.env[name]
            for record in self.access.shown(model.browse(entries)) if self.access.can_read(model) else ():
                entry = entries[record.id]
                if not after or entry.operation is Operation.CREATE or entry.name is None:
                    with suppress(AccessError):
                        entry.name = display.name(record)
                for shown in self._fields(entry):
                    if self.access.sees(record, shown):
                        with suppress(AccessError):
                            (entry.new if after else entry.old)[shown.name] = display.held(record, shown)
                if after:
                    self._note_what_is_not_kept(entry, record, display)

    def _note_what_is_not_kept(self, entry: Entry, record: models.BaseModel, display: Display) -> None:
        for name, value in entry.asked.items():
            asked = record._fields[name]
            kept = entry.new.get(name)
            if value is not None and isinstance(kept, dict):
                # A link outside the field's own domain is stored, and then never shown.
                if unseen := [text for id_, text in display.links_asked(asked, value).items() if id_ not in kept]:
                    words = {"field": asked._description_string(self.env), "names": ", ".join(unseen)}
                    self.notes.append(_("Odoo does not show %(names)s in %(field)s.", **words))
            elif value is not None and kept is not None and asked.type not in REWRITTEN:
                words = {"asked": display.asked(record, asked, value), "kept": entry.new[name]}
                if asked.type in ("float", "monetary") and not math.isclose(value or 0, record[name], abs_tol=1e-9):
                    # Shown to the field's own precision, a rounded value would look like the one asked for.
                    words["asked"] = f"{value:.12g}"
                if words["asked"] != words["kept"]:
                    label = asked._description_string(self.env)
                    self.notes.append(_("Odoo sets %(field)s to “%(kept)s”, not “%(asked)s”.", field=label, **words))

    def _fields(self, entry: Entry) -> list[fields.Field]:
        model, effect = self.env[entry.model], entry.effect
        changed = [model._fields[name] for name in effect.changes if name not in entry.asked] if effect else []
        shown = [each for each in changed if effect and effect.shows(each)]
        if effect and effect.operation is not Operation.WRITE:
            # A line's parent is shown above it, and need not be told again.
            shown = [
                each for each in shown if not each.related and not self._is_listed(each, effect.changes[each.name])
            ]
        order = list(model._fields)
        return [*(model._fields[name] for name in entry.asked), *sorted(shown, key=lambda each: order.index(each.name))]

    def _is_listed(self, link: fields.Field, values: tuple[Any, Any]) -> bool:
        owns = link.type == "many2one" and link.ondelete == "cascade" and not link.company_dependent
        return bool(owns and (link.comodel_name, values[0] or values[1]) in self.entries)

    def finish(self, previewed: bool, outgoing: list[str], remark: str = "") -> dict[str, Any]:
        """Once the dry run is rolled back."""
        self._read(after=False)
        display = Display(self.access)
        shown = [entry for entry in self.entries.values() if entry.is_asked or entry.name is not None]
        records = [self._record(entry, display, previewed) for entry in shown]
        if previewed and not self.change.method and all(_is_idle(entry) for entry in self.entries.values()):
            self.notes.append(_("This changes nothing."))
        if any(entry.id is None for entry in self.entries.values() if not entry.is_asked):
            self.notes.append(_("Odoo also changes rows that cannot be listed one by one."))
        return {
            "records": records,
            "hidden": sum(
                1 for entry in self.entries.values() if entry.id and not entry.is_asked and entry.name is None
            ),
            "notes": list(dict.fromkeys(filter(None, [remark, *self.notes]))),
            "outgoing": outgoing,
            "previewed": previewed,
        }

    def _record(self, entry: Entry, display: Display, previewed: bool) -> dict[str, Any]:
        model = self.env[entry.model]
        label = self.access.model_label(model)
        changes = [change for each in self._fields(entry) if (change := self._change(entry, each, display))]
        if entry.is_asked:
            changes += [
                {"field": what, "label": what, "old": "", "new": text, "computed": False, "asked": True}
                for what, text in self.change.details
            ]
        new_records = (entry.model, entry.id) in self.new_records
        record = {
            "model": entry.model,
            "model_label": label,
            "id": None if new_records else entry.id,
            "name": entry.name or _("New"),
            "operation": OPERATIONS[entry.operation],
            "asked": entry.is_asked,
            "changes": changes,
        }
        if previewed and entry.operation is Operation.CREATE:
            # How to find the record once it exists: it is the nth new one of its model.
            made = [each.id or 0 for each in self.entries.values() if each.model == entry.model and _is_new(each)]
            record["nth"] = sorted(made).index(entry.id or 0)
        return record

    def _change(self, entry: Entry, shown: fields.Field, display: Display) -> dict[str, Any] | None:
        name, is_asked = shown.name, shown.name in entry.asked
        old = "" if entry.operation is Operation.CREATE else entry.old.get(name)
        new = "" if entry.operation is Operation.DELETE else entry.new.get(name)
        label = shown._description_string(self.env)
        if new is None and entry.asked.get(name) is not None:
            exists = entry.operation is not Operation.CREATE and entry.name is not None
            new = display.asked(
                self.env[entry.model].browse(entry.id if exists else ()), shown, entry.asked[name], old or ""
            )
        if not is_asked and (old is None or new is None or old == new):
            return None
        hidden = _("(hidden)")
        old_text, new_text = display.pair(hidden if old is None else old, hidden if new is None else new)
        computed = not is_asked and not (entry.effect and name in entry.effect.written) and bool(shown.compute)
        change = {"field": name, "label": label, "old": old_text, "new": new_text}
        return {**change, "computed": computed, "asked": is_asked}


def _is_new(entry: Entry) -> bool:
    return entry.operation is Operation.CREATE and entry.id is not None


def _is_idle(entry: Entry) -> bool:
    return entry.effect is None and entry.old == entry.new and entry.old.keys() == entry.asked.keys()


def completed(access: ReadAccess, preview: dict[str, Any], observation: Observation) -> dict[str, Any]:
    """The preview of a write that is applied, with the ids, names and numbers that its records really got."""
    display, records, created = Display(access), [], observation.created
    effects = {(effect.model, effect.id): effect for effect in observation.effects}
    for shown in preview["records"]:
        model = access.env[shown["model"]]
        made = sorted(id_ for name, id_ in created if name == model._name) if "nth" in shown else []
        if shown.get("nth", 0) < len(made):
            with suppress(AccessError):
                record = model.browse(made[shown["nth"]])
                shown = {**shown, "id": record.id, "name": display.name(record)}
        if effect := effects.get((model._name, shown["id"])):
            shown = {**shown, "changes": [_as_written(access, model, change, effect) for change in shown["changes"]]}
        records.append(shown)
    return {**preview, "records": records}


def _as_written(access: ReadAccess, model: models.BaseModel, change: dict[str, Any], effect: Effect) -> dict[str, Any]:
    """A text may hold the next number of a series, which someone else can take between preview and confirmation."""
    text, changed = effect.changes.get(change["field"], (None, None))[1], model._fields.get(change["field"])
    numbered = isinstance(text, str) and changed and changed.type == "char" and access.sees_whole(model, changed)
    return {**change, "new": text} if numbered and unnumbered(str(text)) == unnumbered(change["new"]) else change
