"""Where Odoo stores something other than what was asked for."""

import math
from collections import defaultdict
from typing import Any

from odoo import _, fields, models

from .display import Display
from .entry import Entry

#: Odoo rewrites these as it stores them, without changing what they say.
REWRITTEN = ("html", "binary", "json", "properties")
#: A note names this many records. The card marks the value on all of them.
EXAMPLES = 3
QUOTED_CHARS = 120


class Differences:
    def __init__(self, display: Display) -> None:
        self.display = display
        self.env = display.env
        #: By field, so that a batch gets one note for each and not one for each row.
        self._found: dict[fields.Field, list[Entry]] = defaultdict(list)
        self._unseen: dict[fields.Field, dict[int, str]] = defaultdict(dict)

    def look(self, entry: Entry, record: models.BaseModel) -> None:
        """Inside the dry run, once the entry has its new values. A field that the caller may not read has none."""
        for name, value in entry.asked.items():
            field = record._fields[name]
            if name in entry.new and field.type not in REWRITTEN:
                wanted = self._wanted(entry, record, field, value)
                if wanted is not None:
                    entry.wanted[name] = wanted
                    self._found[field].append(entry)

    def _wanted(self, entry: Entry, record: models.BaseModel, field: fields.Field, value: Any) -> str | None:
        kept, held = entry.new[field.name], record[field.name]
        if isinstance(kept, dict):
            # Commands that were carried out change nothing when they are carried out again.
            links = self.display.links_asked(field, value, kept)
            # A link outside the field's own domain is stored, and then never shown.
            self._unseen[field] |= {id_: text for id_, text in links.items() if id_ not in kept}
            return ", ".join(links.values()) if kept.keys() - links.keys() else None
        if field.type in ("float", "monetary"):
            # Shown to the field's own precision, a rounded value would look like the one asked for.
            return None if math.isclose(value or 0, held, rel_tol=1e-12, abs_tol=1e-9) else f"{value or 0:.12g}"
        if (held.id if field.relational else held) == value:
            return None
        text = str(self.display.asked(record, field, value))
        return text if text != kept or (field.relational and (held or value)) else None

    def notes(self, is_alone: bool) -> list[str]:
        """`is_alone` says that only one record was asked for, which then needs no naming."""
        notes = []
        for field, links in self._unseen.items():
            if links:
                words = {"field": field._description_string(self.env), "names": _cut(", ".join(links.values()))}
                notes.append(_("Odoo does not show %(names)s in %(field)s.", **words))
        return notes + [self._note(field, entries, is_alone) for field, entries in self._found.items()]

    def _note(self, field: fields.Field, entries: list[Entry], is_alone: bool) -> str:
        label = field._description_string(self.env)
        first, *others = (self._words(entry, field) for entry in entries[:EXAMPLES])
        if is_alone:
            return str(_("Odoo sets %(field)s to “%(kept)s”, not “%(asked)s”.", field=label, **first))
        if not others:
            return str(_("On %(record)s, Odoo sets %(field)s to “%(kept)s”, not “%(asked)s”.", field=label, **first))
        examples = []
        for words in (first, *others):
            examples.append(_("“%(kept)s”, not “%(asked)s”, on %(record)s", **words))
        text = "; ".join([*examples, "…"] if len(entries) > EXAMPLES else examples)
        told = {"field": label, "count": len(entries), "examples": text}
        return str(_("Odoo stores another %(field)s than was asked for on %(count)s records: %(examples)s", **told))

    def _words(self, entry: Entry, field: fields.Field) -> dict[str, str]:
        kept = self.display.pair("", entry.new[field.name])[1]
        name = entry.name.text if entry.name else ""
        return {"record": _cut(name), "kept": _cut(kept), "asked": _cut(entry.wanted[field.name])}


def _cut(text: str) -> str:
    return text if len(text) <= QUOTED_CHARS else text[:QUOTED_CHARS] + "…"
