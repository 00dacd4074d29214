"""The file that carries customizations to another database."""

import json
from dataclasses import replace
from typing import Any

from jsonschema import Draft7Validator

from odoo import _

from ..gate.inputs import arguments
from ..gate.verdict import Denial, Failed
from ..gate.writes.fingerprint import digest
from .draft import Draft, Step
from .specs import SCHEMAS, Spec

FORMAT = "ai_gate.customizations"
VERSION = 1
MAX_BYTES = 2_000_000
MAX_ENTRIES = 500
VALIDATORS = {kind: Draft7Validator(schema) for kind, schema in SCHEMAS.items()}


def document(specs: list[Spec]) -> dict[str, Any]:
    return {"format": FORMAT, "version": VERSION, "customizations": specs}


class Reader:
    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.env = draft.env

    def parse(self, data: bytes) -> Any:
        if len(data) > MAX_BYTES:
            raise self._bad(_("It is larger than %s bytes.", MAX_BYTES))
        try:
            return json.loads(data)
        except json.JSONDecodeError as error:
            raise self._bad(
                _("It is not JSON: %(fault)s in line %(line)s.", fault=error.msg, line=error.lineno)
            ) from None
        except (ValueError, RecursionError):
            raise self._bad(_("It is not JSON in UTF-8 or UTF-16.")) from None

    def steps(self, given: Any) -> tuple[list[Step], int]:
        """What importing would do, and how many of its customizations are here already."""
        found = self.env["ai.customization"].search([("state", "=", "applied")])
        applied = [(digest(each.spec), each.source) for each in found]
        entries, steps = self._entries(given), []
        for place, entry in enumerate(entries, 1):
            source = digest(entry)
            if same := next((each for each in applied if source in each), None):
                applied.remove(same)
                continue
            try:
                steps.append(replace(self._step(entry), source=source))
            except Denial as denial:
                raise self._bad(_("Customization %(place)s: %(fault)s", place=place, fault=denial.message)) from None
        return steps, len(entries) - len(steps)

    def _entries(self, given: Any) -> list[Any]:
        if not isinstance(given, dict) or given.get("format") != FORMAT:
            raise self._bad(_("It is not an export of AI Gate's customizations."))
        if type(given.get("version")) is not int or given["version"] != VERSION:
            raise self._bad(
                _(
                    "It has the format version %(theirs)s, and this AI Gate reads %(ours)s.",
                    theirs=str(given.get("version"))[:20],
                    ours=VERSION,
                )
            )
        entries = given.get("customizations")
        if not isinstance(entries, list) or not 0 < len(entries) <= MAX_ENTRIES:
            raise self._bad(_("It must list 1 to %s customizations.", MAX_ENTRIES))
        return entries

    def _step(self, entry: Any) -> Step:
        kind = entry.get("kind") if isinstance(entry, dict) else None
        if not isinstance(kind, str) or kind not in VALIDATORS:
            raise Failed("bad_file", _("Its kind must be field, view or model."))
        given = {key: value for key, value in entry.items() if key != "kind"}
        return self.draft.add({"kind": kind, **arguments.prepare(given, VALIDATORS[kind])})

    def _bad(self, cause: str) -> Failed:
        return Failed("bad_file", _("This file cannot be imported, and nothing was changed. %s", cause))
