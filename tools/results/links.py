"""The names of linked records. The ORM would load each link's record whole, and once for each field."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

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


def names_of(records: models.BaseModel) -> dict[int, str]:
    is_one_field = type(records)._compute_display_name is models.BaseModel._compute_display_name
    names = {}
    # sudo: Odoo shows the name of a linked record to whoever can read the link.
    for record in records.sudo().with_context(prefetch_fields=not is_one_field):
        with suppress(MissingError):
            names[record.id] = record.display_name
    return names
