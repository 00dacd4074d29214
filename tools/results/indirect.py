"""The groups of records by something that is not in their own columns: a linked record's field, or a property."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from odoo import fields, models

from ... import compat
from ...gate.access.read_access import ReadAccess
from ...gate.inputs.properties import LISTS, Properties, read
from .columns import Column

#: By a record's id, the groups that it is in. With tags, that can be several.
Groups = dict[int, list[Any]]


def groups_of(access: ReadAccess, column: Column, ids: Iterable[int]) -> Groups:
    """`ids` are those of the column's `source`. One that leads nowhere is left out."""
    reached: Groups = {id_: [id_] for id_ in ids if id_}
    for link in column.links[1:]:
        step = _by_field(access, link, link.name, reached)
        reached = {id_: [each.id for each in step.get(own[0], ())] for id_, own in reached.items() if own}
    last = (
        _by_property(access, column, reached) if column.label else _by_field(access, column.field, column.spec, reached)
    )
    return {id_: last[own[0]] for id_, own in reached.items() if own and last.get(own[0])}


def _readable(access: ReadAccess, field: fields.Field, reached: Groups) -> tuple[models.BaseModel, list[Any], int]:
    model = access.env[field.model_name].with_context(active_test=False)
    ids = list({id_ for own in reached.values() for id_ in own})
    return model, [("id", "in", ids), *access.limit(model, [field])], len(ids)


def _by_field(access: ReadAccess, field: fields.Field, spec: str, reached: Groups) -> Groups:
    model, domain, wanted = _readable(access, field, reached)
    found: Groups = defaultdict(list)
    for value, ids in model._read_group([*domain, *compat.not_private(model, [spec])], [spec], ["id:array_agg"]):
        for id_ in ids:
            found[id_] += [] if isinstance(value, models.BaseModel) and not value else [value]
    _note_closed(access, model, len(found) < wanted)
    return found


def _by_property(access: ReadAccess, column: Column, reached: Groups) -> Groups:
    model, domain, wanted = _readable(access, column.field, reached)
    properties = Properties(access, model, column.field)
    found: Groups = defaultdict(list)
    rows = read(model.search(domain, order="id"), column.field)
    for id_, definitions in rows.items():
        for each in properties.defined(definitions):
            if each.is_called(column.label):
                value = properties.shown_value(each)
                values = value or [] if each.type in LISTS else [value]
                found[id_] += [tuple(item) if isinstance(item, list) else item for item in values]
    _note_closed(access, model, len(rows) < wanted)
    return found


def _note_closed(access: ReadAccess, model: models.BaseModel, any_is_closed: bool) -> None:
    if any_is_closed:
        access.note(f"Records that link to a {model._name} which you may not read are in the group without a value.")
