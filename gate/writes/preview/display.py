"""A field's value as the text that a preview shows."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

from odoo import Command, _, fields, models
from odoo.tools import format_date, format_datetime, html2plaintext
from odoo.tools.misc import formatLang

from ...access.read_access import ReadAccess
from ...inputs import distributions, json_values
from ...inputs.names import Names
from ...inputs.properties import Properties, Property, stored
from ...policy.protected import USERS

#: Longer lists are shown by what is added and removed.
FEW_LINKS = 8
#: Odoo names some drafts by their id, which for a record that is only tried means nothing.
DRAFT_ID = re.compile(r"\s*\(\* (\d+)\)|(?<=,)(\d+)$")

#: A text or, for a list of links, their names by id.
Shown = str | dict[int, str]


class Display:
    """Serves one state of the database: names are remembered."""

    def __init__(self, access: ReadAccess) -> None:
        self.access = access
        self.env = access.env
        self._names: dict[tuple[str, int], str] = {}
        self._digits = cache(lambda field: field.get_digits(self.env))

    def name(self, record: models.BaseModel) -> str:
        name = _without_id(record.display_name, record.id)
        return " ".join(name.rstrip(",").split()) or self.access.model_label(record)

    def held(self, record: models.BaseModel, field: fields.Field) -> Shown:
        if field.type == "properties":
            return self._format(record, field, stored(record, field))
        value = (record.with_context(bin_size=True) if field.type == "binary" else record)[field.name]
        return self._format(record, field, value)

    def asked(self, record: models.BaseModel, field: fields.Field, value: Any, old: Shown = "") -> Shown:
        """A value that was asked for, where no record shows it."""
        if field.type in ("one2many", "many2many"):
            return self.links_asked(field, value, old if isinstance(old, dict) else ())
        if field.relational:
            value = self.env[field.comodel_name].browse(value or ())
        elif value and field.type == "reference":
            model, id_ = value.split(",")
            value = self.env[model].browse(int(id_))
        return self._format(record, field, value)

    def links_asked(self, field: fields.Field, value: Any, old: Iterable[int] = ()) -> dict[int, str]:
        ids = list(old)
        for verb, id_, replacement in (item for item in value if isinstance(item, tuple)):
            kept = [other for other in ids if other != id_]
            ids = replacement if verb == Command.SET else [*kept, id_] if verb == Command.LINK else kept
        return self._links(self.env[field.comodel_name].browse(ids))

    def pair(self, old: Shown, new: Shown) -> tuple[str, str]:
        if isinstance(old, dict) and isinstance(new, dict):
            shared = old.keys() & new.keys()
            if shared and max(len(old), len(new)) > FEW_LINKS:
                rest = {0: _("%s unchanged", len(shared))}
                old, new = ({**{id_: side[id_] for id_ in side if id_ not in shared}, **rest} for side in (old, new))
        return self._text(old), self._text(new)

    def _text(self, shown: Shown) -> str:
        return ", ".join(shown.values()) if isinstance(shown, dict) else shown

    def _format(self, record: models.BaseModel, field: fields.Field, value: Any) -> Shown:
        if field.type in ("one2many", "many2many"):
            return self._links(value)
        if field.type == "boolean":
            return str(_("Yes") if value else _("No"))
        if field.type in ("integer", "float", "monetary"):
            return self._number(record, field, value or 0)
        if not value:
            return ""
        match field.type:
            case "many2one":
                # As in any form: whoever reads the link reads the name.
                linked = field.convert_to_read(value, record)
                return " ".join(_without_id(linked[1], value.id).split()) if linked else ""
            case "reference":
                return self._text(self._links(value))
            case "selection":
                return str(Names(self.access).options(field).get(value, value))
            case "date":
                return str(format_date(self.env, value))
            case "datetime":
                return str(format_datetime(self.env, value, tz=self.env.context["tz"], dt_format=False))
            case "html":
                return str(html2plaintext(value))
            case "binary":
                return str(_("a file"))
            case "properties":
                return self._properties(record, field, value)
            case "json":
                return self._json(field, value)
        return str(value)

    def _json(self, field: fields.Field, value: Any) -> str:
        linked = distributions.linked_model(self.access, field)
        if linked is None:
            return json_values.as_text(value)
        (named,) = distributions.shown(self.access, linked, [value])
        return "; ".join(f"{name}: {share:g}%" for name, share in named.items())

    def _properties(self, record: models.BaseModel, field: fields.Field, held: dict[str, Any]) -> str:
        properties = Properties(self.access, record, field)
        if record:
            known = properties.of_parent(record[properties.parent_field.name])
        else:
            known = list({each.name: each for own in properties.of_all_parents().values() for each in own}.values())
        filled = (each for each in known if held.get(each.name) or type(held.get(each.name)) in (int, float))
        return "; ".join(f"{each.label}: {self._property(each, held[each.name])}" for each in filled)

    def _property(self, prop: Property, value: Any) -> str:
        items = value if isinstance(value, list) else [value]
        match prop.type:
            case "selection" | "tags":
                return ", ".join(prop.options[key] for key in items if key in prop.options)
            case "many2one" | "many2many":
                return self._text(self._links(self.env[prop.definition["comodel"]].browse(items)))
            case "boolean":
                return str(_("Yes"))
            case "date":
                return str(format_date(self.env, value))
            case "datetime":
                return str(format_datetime(self.env, value, tz=self.env.context["tz"], dt_format=False))
            case "html":
                return str(html2plaintext(value))
        return str(value)

    def _number(self, record: models.BaseModel, field: fields.Field, value: float) -> str:
        if field.type == "integer":
            return str(value)
        if field.type == "monetary" and record and (currency := record[field.get_currency_field(record)]):
            return str(formatLang(self.env, value, currency_obj=currency))
        declared = self._digits(field) if field.type == "float" else None
        needed = len(f"{value:.6f}".rstrip("0").partition(".")[2])
        return str(formatLang(self.env, value, digits=declared[1] if declared else max(2, needed)))

    def _links(self, records: models.BaseModel) -> dict[int, str]:
        model = records._name
        ids: Sequence[int] = records.ids
        if unknown := [id_ for id_ in ids if (model, id_) not in self._names]:
            self._names.update({(model, id_): "" for id_ in unknown})
            if model == USERS or self.access.can_read(records):
                self._names.update(
                    {(model, each.id): self.name(each) for each in self.access.shown(records.browse(unknown))}
                )
        hidden = _("(hidden)")
        return {id_: self._names[model, id_] or hidden for id_ in ids}


def _without_id(name: str | None, id_: int) -> str:
    return DRAFT_ID.sub(lambda found: "" if str(id_) in found.groups() else found[0], name or "")
