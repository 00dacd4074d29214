"""What a person is shown of a write: read with their rights, once as the dry run left things and once as they are."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from contextlib import suppress
from functools import cache
from typing import Any

from odoo import Command, _, fields, models
from odoo.exceptions import AccessError

from ....util import field_kinds
from ...access.read_access import ReadAccess
from ...verdict import Operation
from .. import unstored
from ..change import Change
from ..request import RecordKey, WriteRequest
from ..sandbox.effects import Effect
from .asked import AskedRecords
from .differences import Differences
from .display import Display, Shown
from .entry import Entry
from .folding import Folding
from .naming import Name, Naming
from .sample import sample

OPERATIONS = {
    Operation.CREATE: "create",
    Operation.WRITE: "update",
    Operation.DELETE: "delete",
    Operation.ACTION: "action",
}


class PreviewBuilder:
    def __init__(self, access: ReadAccess, change: Change, new_records: Collection[RecordKey]) -> None:
        self.access = access
        self.env = access.env
        self.change = change
        self.new_records = set(new_records)
        self.asked = AskedRecords(access, change)
        self.entries = self.asked.entries
        self.differences = Differences(Display(access))
        self.previewed = False
        self._created: list[RecordKey] = []
        #: What the notes say of the rows of an import that are not shown.
        self._left_out: list[str] = []
        #: That of a translation.
        self.language = change.request.context.get("lang")
        # A batch would look these up for each of its rows.
        self._hidden = _("(hidden)")
        self._label = cache(lambda field: field._description_string(self.env))
        self._model_label = cache(lambda model: access.model_label(self.env[model]))
        self._order = cache(lambda model: {name: place for place, name in enumerate(self.env[model]._fields)})

    def tried(self, targets: Iterable[tuple[WriteRequest, models.BaseModel]], effects: Collection[Effect]) -> None:
        """Inside the dry run."""
        self.previewed = True
        self._created = sorted(
            (each.model, each.id) for each in effects if each.id and each.operation is Operation.CREATE
        )
        if self.change.request.is_import:
            targets, effects, self._left_out = sample(self.access, list(targets), effects)
        self.asked.tried(targets, effects)
        for effect in effects:
            entry = self.entries.setdefault((effect.model, effect.id), Entry(effect.model, effect.id, effect.operation))
            entry.effect = effect
            if effect.operation is not Operation.WRITE:
                entry.operation = effect.operation
        self._list_fields()
        unstored.forget(self.env, self.change.request.walk())
        self._read(self.differences.display, after=True)

    def untried(self) -> None:
        self.asked.untried()
        self._list_fields()

    def finish(self, previewed: bool, outgoing: list[str], remark: str = "") -> dict[str, Any]:
        """Once the dry run is rolled back."""
        display, existing = Display(self.access), self._not_new_after_all()
        for entry in existing:
            entry.operation = Operation.WRITE
        self._read(display, after=False)
        if not self.previewed:
            self._read_filled(display)
        naming, folding = Naming(self.access, display), Folding(self.env, self.entries, bool(self.change.method))
        shown = [entry for entry in self.entries.values() if entry.is_asked or entry.name or self._is_open(entry)]
        places = self._places()
        records = [
            {**self._record(entry, display, naming, folding), **places.get((entry.model, entry.id), {})}
            for entry in shown
        ]
        unlisted = sum(1 for entry in self.entries.values() if entry.id is None and entry.effect)
        return {
            "records": records,
            "hidden": len(self.entries) - len(shown) - unlisted,
            "notes": list(dict.fromkeys(filter(None, [remark, *self._notes(naming, bool(existing), bool(unlisted))]))),
            "outgoing": outgoing,
            "previewed": previewed,
            **({"rows": len(self.change.request.rows)} if self.change.request.is_import else {}),
        }

    def _notes(self, naming: Naming, has_existing: bool, has_unlisted: bool) -> list[str]:
        request = self.change.request
        notes = self.differences.notes(is_alone=sum(entry.is_asked for entry in self.entries.values()) == 1)
        for field in self.asked.short:
            notes.append(_("Odoo does not show all the new lines in %s.", self._label(field)))
        if has_existing:
            notes.append(_("Where the record exists already, Odoo updates it and creates no other."))
        if request.copy_of:
            notes.append(_("This is a copy of %s.", naming.of(self.env[request.model].browse(request.copy_of)).text))
        if self.previewed and not self.change.method and all(entry.is_idle for entry in self.entries.values()):
            notes.append(_("This changes nothing."))
        if has_unlisted:
            notes.append(_("Odoo also changes rows that cannot be listed one by one."))
        return notes + self._left_out

    # -- reading

    def _list_fields(self) -> None:
        for entry in self.entries.values():
            known, effect = self.env[entry.model]._fields, entry.effect
            changed = []
            if effect:
                changed = [known[name] for name in sorted(effect.changes, key=self._order(entry.model).__getitem__)]
                changed = [each for each in changed if effect.shows(each) or field_kinds.is_headline(each)]
            if effect and effect.operation is not Operation.WRITE:
                # A line's parent is shown above it, and need not be told again.
                changed = [each for each in changed if not each.related and not self._owner(each, effect)]
                if self.change.request.copy_of and not entry.is_asked and self._is_owned_by_asked(effect):
                    entry.is_filled = entry.is_line = True
            entry.listed = list(dict.fromkeys([*(known[name] for name in (*entry.asked, *entry.filled)), *changed]))

    def _owner(self, link: fields.Field, effect: Effect) -> Entry | None:
        if link.type != "many2one" or link.ondelete != "cascade" or link.company_dependent:
            return None
        old, new = effect.changes[link.name]
        return self.entries.get((link.comodel_name, old or new))

    def _is_owned_by_asked(self, effect: Effect) -> bool:
        model = self.env[effect.model]
        links = (model._fields[name] for name in effect.changes if name not in model._inherits.values())
        return any((owner := self._owner(link, effect)) and owner.is_asked for link in links)

    def _not_new_after_all(self) -> list[Entry]:
        """`create` may hand back a record that exists, as it does when stock is counted. That outlives the rollback."""
        found, new = [], (entry for entry in self.entries.values() if entry.operation is Operation.CREATE)
        for model, entries in self._by_model(new).items():
            found += [entries[id_] for id_ in self.env[model].browse(entries).exists().ids]
        return found

    def _by_model(self, entries: Iterable[Entry]) -> dict[str, dict[int, Entry]]:
        by_model: dict[str, dict[int, Entry]] = defaultdict(dict)
        for entry in entries:
            if entry.id:
                by_model[entry.model][entry.id] = entry
        return by_model

    def _read(self, display: Display, after: bool) -> None:
        absent, naming = Operation.DELETE if after else Operation.CREATE, Naming(self.access, display)
        present = (entry for entry in self.entries.values() if entry.operation is not absent)
        for name, entries in self._by_model(present).items():
            model = self.env[name]
            records = self.access.shown(model.browse(entries)) if self.access.can_read(model) else model
            self._name_links(records, {field for entry in entries.values() for field in entry.listed}, display)
            for record in records:
                entry = entries[record.id]
                with suppress(AccessError):
                    entry.name = naming.of(record, entry.is_line)
                    entry.parents = [(parent, record[link].id) for parent, link in model._inherits.items()]
                translated = record.with_context(lang=self.language) if self.language else record
                for field in entry.listed:
                    if self.access.sees(record, field):
                        with suppress(AccessError):
                            held = display.held(translated if field.translate else record, field)
                            (entry.new if after else entry.old)[field.name] = held
                if after:
                    self.differences.look(entry, translated)

    def _read_filled(self, display: Display) -> None:
        """Without a dry run, no record holds what the form filled in. It is shown where the caller could read it."""
        for entry in self.entries.values():
            model = self.env[entry.model]
            for name in entry.filled.keys() - entry.asked.keys():
                field = model._fields[name]
                if name in entry.old or (self._is_open(entry) and self.access.sees_whole(model, field)):
                    entry.new[name] = self._as_given(entry, field, entry.filled[name], display)

    def _name_links(self, records: models.BaseModel, listed: Iterable[fields.Field], display: Display) -> None:
        """`Display` remembers names. Asked record by record, it would check the rights on each list by a query."""
        for field in listed if len(records) > 1 else ():
            if field.type in ("one2many", "many2many") and self.access.sees_whole(records, field):
                with suppress(AccessError):
                    display.links_asked(field, [Command.set(records[field.name].ids)])

    # -- writing it down

    def _is_open(self, entry: Entry) -> bool:
        """Whether it is a new record that was not tried, and that the caller could read in whatever company it is."""
        model = self.env[entry.model]
        is_untried = not self.previewed and entry.id is None
        return is_untried and self.access.can_read(model) and not self.access.of_model(model).barred

    def _places(self) -> dict[tuple[str, int | None], dict[str, int]]:
        """How to find a new record once it exists: it is the nth new one of its model."""
        counts: Counter[str] = Counter()
        places: dict[tuple[str, int | None], dict[str, int]] = {}
        new = {
            (each.model, each.id) for each in self.entries.values() if each.id and each.operation is Operation.CREATE
        }
        for model, id_ in sorted(new.union(self._created)):
            places[model, id_] = {"nth": counts[model]}
            counts[model] += 1
        return places

    def _record(self, entry: Entry, display: Display, naming: Naming, folding: Folding) -> dict[str, Any]:
        values = {field: self._values(entry, field, display) for field in entry.listed}
        changes = [self._change(entry, field, display.pair(*pair), folding) for field, pair in values.items() if pair]
        if entry.is_asked:
            changes += [
                {"field": what, "label": what, "old": "", "new": text, "computed": False, "asked": True}
                for what, text in self.change.details
            ]
        name = entry.name or self._name_unread(entry, changes, naming)
        is_new = entry.operation is Operation.CREATE or (entry.model, entry.id) in self.new_records
        record = {
            "model": entry.model,
            "model_label": self._model_label(entry.model),
            "id": None if is_new else entry.id,
            "name": name.text,
            "operation": OPERATIONS[entry.operation],
            "asked": entry.is_asked,
            "changes": changes,
        }
        extras = {
            "about": name.about,
            "filled": entry.is_filled,
            "part": entry.part,
            "line": entry.is_line,
            "batch": entry.is_row,
            "news": not entry.is_asked and folding.is_news(entry),
            "folded": folding.folds_record(entry),
            "withheld": sum(name not in entry.new and name not in entry.asked for name in entry.filled),
        }
        return record | _those_set(extras)

    def _name_unread(self, entry: Entry, changes: list[dict[str, Any]], naming: Naming) -> Name:
        name = naming.of_values(self.env[entry.model], {change["field"]: change["new"] for change in changes})
        if name.text:
            return name
        return Name(_("New") if entry.operation is Operation.CREATE else self._model_label(entry.model))

    def _values(self, entry: Entry, field: fields.Field, display: Display) -> tuple[Shown, Shown] | None:
        """Old and new. None if the field was not asked for, and is hidden or stays as it is."""
        name = field.name
        old = "" if entry.operation is Operation.CREATE else entry.old.get(name)
        new = "" if entry.operation is Operation.DELETE else entry.new.get(name)
        if name not in entry.asked:
            return None if old is None or new is None or old == new or not (old or new) else (old, new)
        if new is None:
            new = self._as_given(entry, field, entry.asked[name], display)
        return self._hidden if old is None else old, new

    def _as_given(self, entry: Entry, field: fields.Field, value: Any, display: Display) -> Shown:
        exists = entry.name and entry.operation is not Operation.CREATE
        record = self.env[entry.model].browse(entry.id if exists else ())
        return display.asked(record, field, value, entry.old.get(field.name, ""))

    def _change(self, entry: Entry, field: fields.Field, texts: tuple[str, str], folding: Folding) -> dict[str, Any]:
        name = field.name
        is_asked, is_filled = name in entry.asked, name in entry.filled and name not in entry.asked
        is_written = is_asked or is_filled or (entry.effect and name in entry.effect.written)
        change = {"field": name, "label": self._label(field), "old": texts[0], "new": texts[1]}
        change |= {"computed": bool(field.compute) and not is_written, "asked": is_asked}
        extras = {
            "filled": is_filled,
            "folded": folding.folds_field(entry, field),
            "number": field.type in ("integer", "float", "monetary"),
        }
        return change | _those_set(extras) | ({"wanted": entry.wanted[name]} if name in entry.wanted else {})


def _those_set(values: dict[str, Any]) -> dict[str, Any]:
    """Older previews lack these keys anyway, so their absence has to mean "no"."""
    return {key: value for key, value in values.items() if value}
