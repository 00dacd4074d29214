"""The preview of a write that is applied, with the ids, names and numbers that its records really got."""

from collections import defaultdict
from contextlib import suppress
from typing import Any

from odoo import models
from odoo.exceptions import AccessError

from ...access.read_access import ReadAccess
from ..fingerprint import unnumbered
from ..sandbox.effects import Effect, Observation
from .display import Display
from .naming import Naming


def completed(access: ReadAccess, preview: dict[str, Any], observation: Observation) -> dict[str, Any]:
    naming, records = Naming(access, Display(access)), []
    effects = {(effect.model, effect.id): effect for effect in observation.effects}
    made: dict[str, list[int]] = defaultdict(list)
    for name, id_ in sorted(observation.created):
        made[name].append(id_)
    listed: dict[str, list[int]] = defaultdict(list)
    for shown in preview["records"]:
        listed[shown["model"]] += made[shown["model"]][shown["nth"] :][:1] if "nth" in shown else []
    # One at a time, each record would be fetched by a query of its own.
    readable = {
        (name, each.id): each
        for name, ids in listed.items()
        if ids
        for each in access.shown(access.env[name].browse(ids))
    }
    for shown in preview["records"]:
        model = access.env[shown["model"]]
        ids = made[model._name]
        if shown.get("nth", len(ids)) < len(ids) and (record := readable.get((model._name, ids[shown["nth"]]))):
            shown = {**shown, "id": record.id}
            if not _keeps_name(shown, record, effects[model._name, record.id]):
                with suppress(AccessError):
                    named = naming.of(record, shown.get("line", False))
                    shown |= {"name": named.text, "about": named.about}
        if effect := effects.get((model._name, shown["id"])):
            shown = {**shown, "changes": [_as_written(access, model, change, effect) for change in shown["changes"]]}
        records.append(shown)
    return {**preview, "records": records}


def _keeps_name(shown: dict[str, Any], record: models.BaseModel, effect: Effect) -> bool:
    """Whether the preview called the record by just the text that it has got, so that no number in it has moved on."""
    return not shown.get("about") and effect.changes.get(record._rec_name) == (None, shown["name"])


def _as_written(access: ReadAccess, model: models.BaseModel, change: dict[str, Any], effect: Effect) -> dict[str, Any]:
    """A text may hold the next number of a series, which someone else can take between preview and confirmation."""
    text, changed = effect.changes.get(change["field"], (None, None))[1], model._fields.get(change["field"])
    numbered = isinstance(text, str) and changed and changed.type == "char" and access.sees_whole(model, changed)
    return {**change, "new": text} if numbered and unnumbered(str(text)) == unnumbered(change["new"]) else change
