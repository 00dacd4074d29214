"""Taking an applied write back, where that restores the old state exactly."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, NoReturn

from odoo import Command, _, fields, models

from ... import compat
from ...util import field_kinds
from .. import limits
from ..access.read_access import ReadAccess
from ..inputs import writable
from ..verdict import Failed, Operation
from . import unstored
from .change import Change
from .checks.approvals import check_documents
from .fingerprint import Unstored, digest
from .request import RecordKey
from .sandbox import tables
from .sandbox.effects import Effect, Observation
from .sandbox.observer import Observer
from .sandbox.sandbox import Mode, Sandbox, SandboxEscape
from .sandbox.snapshots import read_state

#: Writing a value back can set off a recompute that overwrites another, so it takes several passes.
PASSES = 4


@dataclass
class UndoEntry:
    """What undoing needs to know of one record. Values that the actor may not read are kept as digests only."""

    model: str
    id: int
    created: bool = False
    #: Asked records go back first, since what followed from them often goes back by itself.
    asked: bool = False
    #: By field: digests of the value before the write, and after it.
    old: dict[str, str] = field(default_factory=dict)
    new: dict[str, str] = field(default_factory=dict)
    #: What to write back.
    values: dict[str, Any] = field(default_factory=dict)
    #: The fields that were set, as opposed to recomputed. They go back first.
    first: list[str] = field(default_factory=list)
    #: The language of the translated values, if the write was a translation.
    lang: str | None = None


class Undo:
    def __init__(self, access: ReadAccess) -> None:
        self.access = access
        # Giving a record back to its old owner is no news to them.
        self.env = access.env(context={**access.env.context, "mail_auto_subscribe_no_notify": True})
        self._languages = [code for code, _name in self.env["res.lang"].get_installed()]

    # -- when the write is applied

    def entries(
        self, change: Change, observation: Observation, before: Unstored, asked_for: set[RecordKey]
    ) -> list[UndoEntry]:
        """Empty if the write cannot be taken back."""
        effects = observation.effects
        lost = any(effect.operation is Operation.DELETE or effect.id is None for effect in effects)
        if lost or not change.undoable or observation.outgoing or observation.follow_ups or observation.has_gone_out:
            return []
        if any(self._loses_file(effect) for effect in effects):
            return []
        unstored.forget(self.env, change.request.walk())
        lang = change.request.context.get("lang")
        entries = {(effect.model, effect.id or 0): self._entry(effect, lang) for effect in effects}
        for (model, id_, name), old in before.items():
            record = self.env[model].browse(id_)
            asked = record._fields[name]
            if not _in_row(asked) and (new := unstored.value_of(record, asked)) != old:
                entry = entries.setdefault((model, id_), UndoEntry(model, id_))
                entry.old[name], entry.new[name] = self._digest(asked, old), self._digest(asked, new)
                if self.access.sees_whole(record, asked) and not (old and asked.type == "binary"):
                    entry.values[name] = self._writable(record, asked, old, new) if asked.relational else old
                    entry.first.append(name)
        for key in asked_for & entries.keys():
            entries[key].asked = True
        return sorted(entries.values(), key=lambda entry: entry.model != change.request.model)

    def _loses_file(self, effect: Effect) -> bool:
        known = self.env[effect.model]._fields
        return any(old and known[name].type == "binary" for name, (old, _new) in effect.changes.items())

    def _entry(self, effect: Effect, lang: str | None) -> UndoEntry:
        entry = UndoEntry(effect.model, effect.id or 0, effect.operation is Operation.CREATE, lang=lang)
        if entry.created:
            known = self.env[effect.model]._fields
            entry.new = {name: self._digest(known[name], new) for name, (_old, new) in effect.changes.items()}
        else:
            self._extend(entry, effect)
        return entry

    def _extend(self, entry: UndoEntry, effect: Effect) -> None:
        model = self._model(entry)
        for name in self._lasting(effect) - entry.old.keys():
            changed, (old, new) = model._fields[name], effect.changes[name]
            entry.old[name], entry.new[name] = self._digest(changed, old), self._digest(changed, new)
            settable = writable.on_update(changed) or changed.type in ("date", "datetime")
            if settable and self.access.sees_whole(model, changed) and not (old and changed.type == "binary"):
                entry.values[name] = self._writable(model, changed, old, new)
                entry.first += [name] if name in effect.written else []

    def _model(self, entry: UndoEntry) -> models.BaseModel:
        return self.env[entry.model].with_context(lang=entry.lang or self.env.lang)

    def _lasting(self, effect: Effect) -> set[str]:
        """The changed fields, but for those that Odoo recomputes from the clock."""
        changed = map(self.env[effect.model]._fields.get, effect.changes)
        return {
            each.name
            for each in changed
            if each.name in effect.written or writable.on_update(each) or not field_kinds.drifts(each)
        }

    def _writable(self, model: models.BaseModel, changed: fields.Field, value: Any, new: Any) -> Any:
        if changed.company_dependent:
            company = str(self.env.company.id)
            value = value[company] if company in (value or {}) else compat.company_default(model, changed)
        elif changed.translate and value:
            value = value.get(model.env.lang, value.get("en_US"))
        if changed.type in ("many2many", "one2many"):
            # By their difference, since the actor may not see all the links.
            before, after = set(value or ()), set(new or ())
            return [Command.link(id_) for id_ in before - after] + [Command.unlink(id_) for id_ in after - before]
        return str(value)[:19].replace("T", " ") if value and changed.type in ("date", "datetime") else value or False

    def _digest(self, changed: fields.Field, value: Any) -> str:
        if isinstance(value, dict) and changed.company_dependent:
            value = {company: inner for company, inner in value.items() if inner}
        elif isinstance(value, dict) and changed.translate:
            value = [value.get(language, value.get("en_US")) for language in self._languages]
        elif value and changed.type == "datetime":
            value = str(value)[:19]
        elif value and changed.type in ("float", "monetary"):
            value = round(float(value), 9)
        return digest(value or None)

    # -- when it is taken back

    def perform(self, entries: list[UndoEntry]) -> None:
        """Raises `Failed`, with nothing changed, unless the old state comes back exactly."""
        self._check_untouched(entries)
        for records in self._records(entry for entry in entries if entry.asked):
            check_documents(records, self.access.context.protection)
        try:
            with Sandbox(self.env, Mode.NUMBERED) as sandbox:
                observer = Observer(sandbox, self.access.context, limits.EFFECTS + len(entries))
                with observer.watching():
                    for round_ in range(PASSES):
                        due = [entry for entry in entries if entry.asked or round_]
                        self._remove(entry for entry in due if entry.created and entry.asked)
                        self._write_back(due, only_first=not round_)
                        self._remove(entry for entry in due if entry.created)
                        sandbox.settle()
                        self._cover(entries, observer.observation())
                self._check_restored(entries, observer.observation())
                sandbox.keep()
        except SandboxEscape:
            self._refuse(_("Taking it back would reach outside the database."))

    def _states(self, entries: Iterable[UndoEntry]) -> Iterator[tuple[UndoEntry, dict[str, str] | None]]:
        """Each entry, with the digests of its record's values now. None if the record is gone."""
        self.env.invalidate_all()
        by_model = defaultdict(list)
        for entry in entries:
            by_model[entry.model].append(entry)
        for name, group in by_model.items():
            model = self.env[name]
            named = {model._fields[each] for entry in group for each in entry.new if each in model._fields}
            if any(entry.created for entry in group):
                named |= {each for each in model._fields.values() if tables.is_apart(each)}
            rows = read_state(
                model, [entry.id for entry in group], [each.name for each in named if tables.is_apart(each)]
            )
            for entry in group:
                row = rows.get(entry.id)
                for each in named if row is not None else ():
                    if not _in_row(each) and each.name in entry.new:
                        rows[entry.id][each.name] = unstored.value_of(model.browse(entry.id), each)
                known = {key: value for key, value in (row or {}).items() if key in model._fields}
                yield (
                    entry,
                    None if row is None else {key: self._digest(model._fields[key], known[key]) for key in known},
                )

    def _check_untouched(self, entries: list[UndoEntry]) -> None:
        for entry, now in self._states(entries):
            model = self.env[entry.model]
            if now is None:
                self._refuse(_("%s has been deleted since.", self._what(entry)))
            empty = digest(None)
            for name in now if entry.created else entry.new:
                recomputed = entry.created and model._fields[name].compute and model._fields[name].readonly
                if now.get(name) != entry.new.get(name, empty) and not (recomputed and name != "state"):
                    self._refuse(_("%s has been changed since.", self._what(entry, name)))
        for records in self._records(entry for entry in entries if entry.created):
            if self._is_discussed(records):
                self._refuse(_("%s has messages, which would be lost with it.", self.access.label(records)))

    def _is_discussed(self, records: models.BaseModel) -> bool:
        if "message_ids" not in records._fields:
            return False
        domain = [
            ("model", "=", records._name),
            ("res_id", "in", records.ids),
            ("message_type", "in", ("comment", "email")),
        ]
        # sudo: only whether there is a message, which deleting the record would destroy.
        return bool(self.env["mail.message"].sudo().search_count(domain, limit=1))

    def _write_back(self, entries: list[UndoEntry], only_first: bool) -> None:
        # Model by model, so that what went back by itself is not written again.
        for name in dict.fromkeys(entry.model for entry in entries if entry.values):
            for entry, now in list(self._states(entry for entry in entries if entry.model == name and entry.values)):
                names = entry.first if only_first else entry.values
                if values := {key: entry.values[key] for key in names if now and now.get(key) != entry.old[key]}:
                    self._model(entry).browse(entry.id).write(values)

    def _cover(self, entries: list[UndoEntry], observation: Observation) -> None:
        """Going back can recompute a value that had been typed in, and that the write had left alone."""
        known = {(entry.model, entry.id): entry for entry in entries if not entry.created}
        for effect in observation.effects:
            if effect.operation is Operation.WRITE and (entry := known.get((effect.model, effect.id or 0))):
                self._extend(entry, effect)

    def _records(self, entries: Iterable[UndoEntry]) -> list[models.BaseModel]:
        """Model by model."""
        ids = defaultdict(list)
        for entry in entries:
            ids[entry.model].append(entry.id)
        return [self.env[model].browse(own) for model, own in ids.items()]

    def _remove(self, entries: Iterable[UndoEntry]) -> None:
        for made in self._records(entries):
            if records := made.exists():
                records.unlink()

    def _check_restored(self, entries: list[UndoEntry], observation: Observation) -> None:
        if observation.outgoing:
            self._refuse(_("Taking it back would send messages."))
        if observation.follow_ups:
            self._refuse(_("Taking it back would set off a job, a webhook or other work that cannot be previewed."))
        for entry, now in self._states(entries):
            if (now is None) != entry.created:
                self._refuse(_("%s would not be as it was.", self._what(entry)))
            for name in entry.old:
                if now and now.get(name) != entry.old[name]:
                    self._refuse(_("%s would not get its old value back.", self._what(entry, name)))
        known = {(entry.model, entry.id) for entry in entries}
        for effect in observation.effects:
            harmless = (
                effect.operation is Operation.WRITE
                and effect.id
                and not self._lasting(effect) - self._own_links(effect)
            )
            if (effect.model, effect.id) not in known and not harmless:
                self._refuse(_("Taking it back would also change %s.", self._what(UndoEntry(effect.model, 0))))

    def _own_links(self, effect: Effect) -> set[str]:
        """Links lost to a removed record that has them in a field of its own, which was found unchanged."""
        model = self.env[effect.model]
        lost = (model._fields[name] for name in effect.unlinked)
        return {each.name for each in lost if each.type == "many2many" and model.pool.field_inverses.get(each)}

    def _what(self, entry: UndoEntry, name: str | None = None) -> str:
        model = self.env[entry.model]
        return self.access.label(model, model._fields.get(name))

    def _refuse(self, reason: str) -> NoReturn:
        raise Failed("not_undone", reason)


def _in_row(changed: fields.Field) -> bool:
    """Whether the observer sees the field's own value."""
    return bool(changed.base_field.store or changed.company_dependent)
