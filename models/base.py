from typing import Any

from odoo import api, fields, models

from ..gate.writes.sandbox.sandbox import current


class Base(models.AbstractModel):
    """Tells the observer of an AI write what the ORM is about to do. With no observer, each hook only passes on."""

    _inherit = "base"  # pylint: disable=consider-merging-classes-inherited  # A file for each feature.

    def write(self, vals: dict[str, Any]) -> Any:
        if current.observer and self:
            current.observer.writing(self, vals)
        return super().write(vals)

    def modified(self, *args: Any, **kwargs: Any) -> Any:
        if current.sandbox:
            current.assignments += 1
        return super().modified(*args, **kwargs)

    def unlink(self) -> Any:
        if not current.observer:
            return super().unlink()
        with current.observer.deleting(self):
            return super().unlink()

    @api.model
    def _create(self, data_list: list[dict[str, Any]]) -> Any:
        observer = current.observer
        if not observer:
            return super()._create(data_list)
        names = {name for data in data_list for name in data["stored"]}
        for data, id_ in zip(data_list, observer.ids_for(self, len(data_list)), strict=False):
            data["stored"]["id"] = id_
        with observer.creating(self, names):
            records = super()._create(data_list)
        observer.created(records, names)
        return records

    def _write(self, vals: dict[str, Any]) -> Any:
        if not current.observer:
            return super()._write(vals)
        with current.observer.updating(self):
            return super()._write(vals)

    def _write_multi(self, vals_list: list[dict[str, Any]]) -> Any:
        """Odoo 18 and 19 flush through this. Odoo 17 never calls it."""
        if not current.observer:
            return super()._write_multi(vals_list)
        with current.observer.updating(self):
            return super()._write_multi(vals_list)

    def _compute_field_value(self, field: fields.Field) -> Any:
        if not (field.store and current.observer):
            return super()._compute_field_value(field)
        with current.observer.computing(self, field):
            return super()._compute_field_value(field)
