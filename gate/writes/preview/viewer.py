"""A preview made with an agent's rights, cut down to those of the supervisor who looks at it."""

import textwrap
from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from odoo import api

from .... import compat

LINE_LENGTH = 200
WORDS = ("notes", "outgoing", "cautions", "details", "corrections")
Record = dict[str, Any]


@dataclass(frozen=True)
class View:
    preview: dict[str, Any]
    #: The viewer may read every record and field that was asked for.
    whole: bool


class Viewer:
    """Only Odoo's rights count here. The AI policy is about what a model reads, and has been applied already."""

    def __init__(self, env: api.Environment, company_id: int) -> None:
        """`company_id` is the one in which new records are made."""
        companies = list(env.user._get_company_ids())
        self.env = env(context={"lang": env.lang, "allowed_company_ids": companies, "active_test": False}, su=False)
        self.has_company = company_id in companies
        self._hidden: dict[str, set[str]] = {}

    def view(self, preview: dict[str, Any]) -> View:
        records = preview["records"]
        readable = self._readable(records)
        shown = list(map(self._cut, readable))
        whole = _asked(shown) == _asked(records)
        # Notes and recipients quote the records that were asked for.
        words: dict[str, list[str]] = {} if whole else {key: [] for key in WORDS}
        return View(
            {**preview, **words, "records": shown, "hidden": preview["hidden"] + len(records) - len(shown)}, whole
        )

    def _readable(self, records: list[Record]) -> list[Record]:
        ids: dict[str, set[int]] = defaultdict(set)
        for record in records:
            if record["model"] in self.env and compat.has_model_access(self.env[record["model"]], "read"):
                ids[record["model"]].add(record["id"] or 0)
        found = {model: set(self.env[model].search([("id", "in", list(ids[model]))]).ids) for model in ids}
        existing = {model: set(self.env[model].browse(ids[model] - {0}).exists().ids) for model in ids}

        def is_readable(record: Record) -> bool:
            if record["id"] in existing[record["model"]]:
                return record["id"] in found[record["model"]]
            # No record rule can be asked about a record that does not exist yet, or any more.
            return self.has_company and bool(record["asked"] or record["id"] is None)

        return [record for record in records if record["model"] in ids and is_readable(record)]

    def _cut(self, record: Record) -> Record:
        model = self.env[record["model"]]
        if model._name not in self._hidden:
            known = model._fields.items()
            self._hidden[model._name] = {name for name, field in known if not compat.has_field_access(model, field)}
        changes = [change for change in record["changes"] if change["field"] not in self._hidden[model._name]]
        withheld = record.get("withheld", 0) + len(record["changes"]) - len(changes)
        return {**record, "changes": changes, **({"withheld": withheld} if withheld else {})}


def _asked(records: list[Record]) -> list[int]:
    return [sum(change["asked"] for change in record["changes"]) for record in records if record["asked"]]


def in_one_line(preview: dict[str, Any]) -> str:
    """For a list: the first record that was asked for, and its new values. Of a batch, the names."""
    if details := preview.get("details"):
        return textwrap.shorten(", ".join(text for _label, text in details), LINE_LENGTH, placeholder="…")
    if names := [record["name"] for record in preview["records"] if record.get("batch")]:
        return textwrap.shorten(", ".join(names), LINE_LENGTH, placeholder="…")
    for record in (each for each in preview["records"] if each["asked"]):
        changes = ", ".join(f"{change['label']} → {change['new']}" for change in record["changes"] if change["asked"])
        return textwrap.shorten(f"{record['name']}: {changes}".rstrip(": "), LINE_LENGTH, placeholder="…")
    return ""
