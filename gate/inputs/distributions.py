"""A distribution, such as the analytic one, by names. Odoo stores `{"7,12": 100}`: ids, and their percentage."""

import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from odoo import fields, models

from ...util.suggest import quote
from ..access.conventions import entry_for
from ..access.read_access import ReadAccess
from ..verdict import Invalid
from . import scalars
from .names import Names

#: Between the records that share one percentage.
JOINER = " + "
#: An id alone, or after a name that would not be enough to find the record.
WITH_ID = re.compile(r"(\d{1,10})|.*\(#(\d{1,10})\)", re.ASCII | re.DOTALL)


def linked_model(access: ReadAccess, field: fields.Field) -> models.BaseModel | None:
    """What the field distributes over. None if it is no distribution."""
    name = entry_for(access.context.conventions.distributions, field.model_name, field.name)
    return access.env[name] if field.type == "json" and name in access.env else None


def shown(access: ReadAccess, linked: models.BaseModel, values: Iterable[dict[str, Any]]) -> list[dict[str, Any]]:
    """Each of these stored distributions, by names."""
    values = list(values)
    ids = {int(part) for value in values for key in value for part in key.split(",") if part.isdecimal()}
    names = _names(access, linked.browse(ids)) if ids and access.can_read(linked) else {}
    return [
        {JOINER.join(names.get(part, part) for part in key.split(",")): share for key, share in value.items()}
        for value in values
    ]


def _names(access: ReadAccess, records: models.BaseModel) -> dict[str, str]:
    """By id, for those that the caller may read: a text that `to_orm` takes for that record and no other."""
    name = records._rec_name
    records = access.shown(records)
    namesakes = records.search([(name, "in", records.mapped(name)), *access.limit(records)])
    uses = Counter(namesakes.mapped(name))
    return {
        str(record.id): record[name]
        if record in namesakes and uses[record[name]] == 1 and not WITH_ID.fullmatch(record[name])
        else f"{record[name]} (#{record.id})"
        for record in records
    }


def to_orm(access: ReadAccess, linked: models.BaseModel, value: dict[str, Any], held: dict[str, Any]) -> dict[str, Any]:
    """`held` is what the record has now. Its keys pass as they are, even those of a closed or deleted record."""
    (now,) = shown(access, linked, [held])
    known = dict(zip(now, held, strict=False)) if len(now) == len(held) else {}
    result = {}
    for text, share in value.items():
        key = known.get(text) or ",".join(map(str, _ids(access, access.model(linked._name), text.strip())))
        if key in result:
            raise Invalid(f"{quote(text)} is given twice.")
        result[key] = scalars.to_number(share.rstrip("% ") if isinstance(share, str) else share)
    return result


def _ids(access: ReadAccess, linked: models.BaseModel, text: str) -> list[int]:
    def one(part: str) -> int:
        match = WITH_ID.fullmatch(part.strip())
        return Names(access).one(linked, int(match[1] or match[2]) if match else part)

    parts = text.split(JOINER if JOINER in text else ",")
    if len(parts) > 1 and not any(WITH_ID.fullmatch(part.strip()) for part in parts[:-1]):
        # A name may itself hold what joins names.
        with suppress(Invalid):
            return [one(text)]
    return list(dict.fromkeys(map(one, parts)))
