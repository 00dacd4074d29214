"""Which unit of measure a quantity is in, so that no total adds dozens to pieces, or hours to kilos."""

from typing import Any

from odoo import fields, models

from ... import compat
from ...gate.access import paths
from ...gate.access.conventions import entry_for
from ...gate.access.read_access import ReadAccess
from ...gate.access.search import in_column
from .columns import Column
from .totals import Conversion, Totals

UOM = "uom.uom"


def unit_column(access: ReadAccess, model: models.BaseModel, field: fields.Field) -> Column | None:
    """None if the field is no quantity, or if the caller may not read its unit."""
    candidates = entry_for(access.context.conventions.units, model._name, field.name) if field.type == "float" else ()
    for candidate in candidates or ():
        path = paths.declared(model, candidate)
        if path and path[-1].comodel_name == UOM and all(map(in_column, path)):
            return Column(candidate, path[-1], links=tuple(path[:-1])) if paths.is_open(access, path) else None
    return None


def units_among(
    access: ReadAccess, model: models.BaseModel, unit: Column, quantities: list[fields.Field], domain: list[Any]
) -> list[models.BaseModel]:
    """The units in which the matching records have any quantity."""
    some = compat.joined("|", [[(field.name, "!=", 0)] for field in quantities])
    return [row[unit] for row in Totals(access, model, [unit], ()).rows([*domain, *some]) if row[unit]]


def conversions(access: ReadAccess, units: list[models.BaseModel]) -> dict[int, Conversion]:
    """Of these units, those that convert into one another all go to one: the reference unit, or else the smallest."""
    model = access.env[UOM]
    if not access.can_read(model) or not all(
        access.sees_whole(model, model._fields[name]) for name in compat.UOM_FIELDS
    ):
        return {}
    found = {}
    for unit in units:
        alike = [other for other in units if compat.uom_family(other) == compat.uom_family(unit)]
        target = max(alike, key=lambda other: (other.factor == 1, unit._compute_quantity(1, other, round=False)))
        if target != unit:
            found[unit.id] = Conversion(target, unit._compute_quantity(1, target, round=False))
    return found
