"""The names of linked records. The ORM would load each link's record whole, and once for each field."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, Literal

from odoo import api, fields, models
from odoo.exceptions import MissingError


def name_links(env: api.Environment, rows: list[dict[str, Any]], links: Iterable[tuple[str, fields.Field]]) -> None:
    """Replace the id under each of these keys with `[id, name]`, or with false if the record is gone."""
    cells: dict[str, list[tuple[dict[str, Any], str]]] = defaultdict(list)
    for key, field in links:
        cells[field.comodel_name] += [(row, key) for row in rows if row.get(key)]
    for model, own in cells.items():
        names = names_of(env[model].browse(list(dict.fromkeys(row[key] for row, key in own))))
        for row, key in own:
            row[key] = [row[key], names[row[key]]] if row[key] in names else False


def names_of(records: models.BaseModel) -> dict[int, str | Literal[False]]:
    # sudo: Odoo shows the name of a linked record to whoever can read the link.
    records, key = records.sudo(), _name_field(records)
    if key != "display_name":
        records = records.with_context(prefetch_fields=False)
    with suppress(MissingError):
        _load(records, key)
        return {id_: name or False for id_, name in zip(records._ids, records.mapped(key), strict=True)}
    names: dict[int, str | Literal[False]] = {}
    for record in records:
        with suppress(MissingError):
            names[record.id] = record[key] or False
    return names


def _name_field(model: models.BaseModel) -> str:
    """The text that `display_name` only copies, or else `display_name` itself."""
    is_computed_as_usual = (
        model._fields["display_name"].compute == "_compute_display_name"
        and type(model)._compute_display_name is models.BaseModel._compute_display_name
    )
    is_copy = is_computed_as_usual and model._rec_name and model._fields[model._rec_name].type == "char"
    return model._rec_name if is_copy else "display_name"


def _load(records: models.BaseModel, name: str) -> None:
    """What `fetch` does, less the domain that it builds for record rules, of which sudo has none."""
    if records and (columns := _columns_behind(records, name)):
        records._fetch_query(records._as_query(ordered=False), columns)
    if (field := records._fields[name]).inherited:
        _load(records[field.related.partition(".")[0]], name)


def _columns_behind(model: models.BaseModel, name: str) -> list[fields.Field]:
    """The columns that the field depends on, and those that they depend on. The ORM loads any other itself."""

    def inputs(name: str) -> set[str]:
        return {name, *(path.partition(".")[0] for path in model.pool.field_depends[model._fields[name]])}

    direct = inputs(name)
    found = (model._fields[each] for each in sorted(direct.union(*map(inputs, direct)) - {"id"}))
    return [field for field in found if field.store and field.column_type and field.prefetch is True]
