"""Records as results show them: plain JSON, short, and marked where cut."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from odoo import fields, models
from odoo.exceptions import AccessError
from odoo.tools import html2plaintext

from ...gate import limits
from ...gate.access import per_company
from ...gate.access.read_access import ReadAccess, companies_of, company_field
from ...gate.inputs import distributions, json_values, properties, scalars
from ...util.field_kinds import TELLING_FIELDS
from ...util.text import cut
from . import money
from .links import name_links

SHORT_TYPES = ("char", "selection", "many2one", "date", "datetime", "monetary", "float", "integer")
FEW_FIELDS = 5
MOST_FIELDS = 10
#: Characters of a text that nobody asked for by name.
SHORT_TEXT = 100


def chosen_fields(access: ReadAccess, model: models.BaseModel, names: Sequence[str]) -> list[fields.Field]:
    """The fields asked for; if none were, a short useful set."""
    if names and list(names) != ["*"]:
        return money.with_currencies(
            access, model, [access.field(model, name.strip()) for name in dict.fromkeys(names)]
        )

    def usable(field: fields.Field) -> bool:
        return field.type in SHORT_TYPES and field.base_field.store and access.sees_whole(model, field)

    chosen = [field for name in TELLING_FIELDS if (field := model._fields.get(name)) and usable(field)][:MOST_FIELDS]
    if len(chosen) < FEW_FIELDS:
        skipped = {*TELLING_FIELDS, *models.MAGIC_COLUMNS, model._rec_name, "display_name", "parent_path", "sequence"}
        others = [field for field in model._fields.values() if field.name not in skipped and usable(field)]
        chosen += sorted(others, key=lambda field: not field.required)[: FEW_FIELDS - len(chosen)]
    if not any(field.type == "monetary" for field in chosen):
        chosen = [field for field in chosen if field.name != "currency_id"]
    return money.with_currencies(access, model, [model._fields["display_name"], *chosen])


def rows(
    access: ReadAccess, records: models.BaseModel, shown: Sequence[fields.Field], brief: bool, start: int = 0
) -> list[dict[str, Any]]:
    records, names = _sized(records, shown), [field.name for field in shown]
    try:
        found = records.read(names, load=_load(shown))
    except AccessError:
        if not brief:
            raise
        # Nobody asked for these fields, and one may be computed from a record that is closed to the caller.
        found = [_readable(access, record, names, _load(shown)) for record in records]
    return _plain_rows(access, records, found, shown, _most(brief), start)


def whole_rows(
    access: ReadAccess, records: models.BaseModel, shown: Sequence[fields.Field], most: int
) -> list[dict[str, Any]]:
    """For a file, and not for a model: with all links, and texts of up to `most` characters."""
    found = records.read([field.name for field in shown], load=_load(shown))
    lists = [field for field in shown if field.type in ("one2many", "many2many")]
    return _plain_rows(access, records, found, [field for field in shown if field not in lists], most)


def matching_rows(
    access: ReadAccess,
    model: models.BaseModel,
    domain: list[Any],
    shown: Sequence[fields.Field],
    brief: bool,
    **page: Any,
) -> list[dict[str, Any]]:
    """`page` has the ORM's `offset`, `limit` and `order`."""
    names = [field.name for field in shown]
    _load_parent_companies(model)
    if type(model).read is models.BaseModel.read:
        # As `search_read` does. A `read` of what a search has found would check the record rules again, in Python.
        with suppress(AccessError):
            found = _sized(model, shown).search_fetch(domain, names, **page)._read_format(names, _load(shown))
            return _plain_rows(access, model, found, shown, _most(brief))
    return rows(access, model.search(domain, **page), shown, brief)


def rows_by_id(
    access: ReadAccess,
    model: models.BaseModel,
    ids: Sequence[int],
    shown: Sequence[fields.Field],
    brief: bool,
    start: int = 0,
) -> list[dict[str, Any]]:
    """Raises unless the caller may read all these records."""
    names = [field.name for field in shown]
    _load_parent_companies(model)
    if type(model).read is models.BaseModel.read:
        with suppress(AccessError):
            found = access.records(_sized(model, shown), ids, shown, fetch=names)._read_format(names, _load(shown))
            return _plain_rows(access, model, found, shown, _most(brief), start)
    return rows(access, access.records(model, ids, shown), shown, brief, start)


def _load_parent_companies(model: models.BaseModel) -> None:
    """Many record rules ask for them. The ORM would load all of a company's columns, which is half of a small read."""
    rules = model.env["ir.rule"]._compute_domain(model._name, "read")
    if any(term[1:2] == ("parent_of",) for term in map(tuple, rules or ())):
        # sudo: the caller's own companies, as Odoo's record rules read them. Nothing of it is shown.
        model.env.companies.sudo().fetch(["parent_path"])


def _most(brief: bool) -> int:
    return SHORT_TEXT if brief else limits.TEXT_CHARS


def _load(shown: Sequence[fields.Field]) -> str | None:
    """Links come as ids, to be named together. Properties hold links of their own, which only the ORM names."""
    return "_classic_read" if any(field.type == "properties" for field in shown) else None


def _sized(records: models.BaseModel, shown: Sequence[fields.Field]) -> models.BaseModel:
    return records.with_context(bin_size=True) if any(field.type == "binary" for field in shown) else records


def _plain_rows(
    access: ReadAccess,
    model: models.BaseModel,
    found: list[dict[str, Any]],
    shown: Sequence[fields.Field],
    most: int,
    start: int = 0,
) -> list[dict[str, Any]]:
    _read_in_own_company(access, model, found, shown)
    if not _load(shown):
        name_links(access.env, found, ((field.name, field) for field in shown if field.type == "many2one"))
    for field in shown:
        name = field.name
        if field.type in json_values.TYPES and (labelled := _by_label(access, model, field, found)):
            for row, value in zip(found, labelled, strict=True):
                row[name] = value
            continue
        for row in found:
            value = row.get(name, False)
            if value is None:
                row[name] = False
            elif value and (start or field.type != "char" or type(value) is not str or len(value) > most):
                row[name] = plain(access, field, value, most, start)
    return found


def _by_label(
    access: ReadAccess, model: models.BaseModel, field: fields.Field, found: list[dict[str, Any]]
) -> list[Any]:
    """For each row, its properties or its distribution. Empty if the field holds other JSON."""
    values: dict[int, Any] = {row["id"]: row.get(field.name) for row in found}
    if field.type == "properties":
        values = properties.read(model.browse(values), field) if field.inherited else values
        return [properties.Properties(access, model, field).shown(value or ()) for value in values.values()]
    if (linked := distributions.linked_model(access, field)) is None:
        return []
    return [named or False for named in distributions.shown(access, linked, (each or {} for each in values.values()))]


def _read_in_own_company(
    access: ReadAccess, model: models.BaseModel, found: list[dict[str, Any]], shown: Sequence[fields.Field]
) -> None:
    """Replace the active company's values with those of each record's own."""
    varying = [field for field in shown if per_company.is_per_company(model, field)]
    if not varying or not found:
        return
    by_id = {row["id"]: row for row in found}
    companies, enabled = companies_of(model.browse(by_id)), access.context.companies
    # With them, what goes with such a value, as its currency does.
    names = [field.name for field in shown if per_company.follows_company(model, field)]
    for company in enabled[1:]:
        own = model.browse([id_ for id_ in by_id if companies[id_] == company]).with_company(company)
        for row in own.read(names, load=_load(shown)):
            by_id[row["id"]].update(row)
    owner = company_field(model)
    # If the company is hidden, whether there is a note must not depend on it.
    if not set(companies.values()) <= set(enabled) or (owner and not access.sees_whole(model, model._fields[owner])):
        for field in varying:
            per_company.note_company(access, field, "Where a record is shared between companies")


def _readable(access: ReadAccess, record: models.BaseModel, names: Sequence[str], load: str | None) -> dict[str, Any]:
    row = {"id": record.id}
    for name in names:
        try:
            row |= record.with_prefetch().read([name], load=load)[0]
        except AccessError:
            access.note(f"{name} is left out where Odoo's access rights do not let you read it.")
    return row


def plain(access: ReadAccess, field: fields.Field, value: Any, most: int = limits.TEXT_CHARS, start: int = 0) -> Any:
    """A value that `read` gave and that is not empty."""
    if field.type == "many2one":
        return [value[0], cut(value[1] or "", most)]
    if field.type in ("char", "text", "html"):
        return _page(access, field, html2plaintext(value) if field.type == "html" else str(value), most, start)
    if field.type == "datetime":
        return scalars.shown(value, access.context.zone)
    if field.type == "date":
        return value.isoformat()
    if field.type in ("float", "monetary"):
        # Binary fractions would otherwise show as 12.100000000000001.
        return round(value, 10)
    if field.relational:
        if len(value) > limits.ROWS:
            access.note(f"{field.name} is cut to {limits.ROWS} ids. Search {field.comodel_name} for the rest.")
        # Their own order may follow a denied field.
        return list((sorted(value) if access.context.policy.hides_anything else value)[: limits.ROWS])
    if field.type == "json":
        text = json_values.as_text(value)
        return value if len(text) <= most else _page(access, field, text, most, start)
    if field.type == "binary" and isinstance(value, bytes | str):
        size = value.decode(errors="replace") if isinstance(value, bytes) else value
        return f"<file, {size}>" if " " in size[:20] else f"<file, about {len(size) * 3 // 4} bytes>"
    return value if isinstance(value, bool | int) or field.type == "selection" else cut(str(value), most)


def _page(access: ReadAccess, field: fields.Field, text: str, most: int, start: int) -> str:
    if len(text) > start + most:
        rest = f"read with text_offset {start + most}" if most >= limits.TEXT_CHARS else "ask for the field by name"
        access.note(f"{field.name} is cut. For the rest, {rest}.")
    return cut(text[start:], most)
