"""`export_records`: what `search` or `read_group` would give, whole, as a file."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any

from odoo import _lt, api, fields, models

from ...api import USERS, Arguments, Invalid, Kind, Names, ReadAccess, Refused, Result, Tool, schemas, translator
from ...documents import limits, writing
from ...gate.access.search import Search
from ...gate.inputs import domain, json_values
from ...gate.limits import MAX_ID, PATH_HOPS
from ..records import grouping
from ..results import empty, money
from ..results.archived import Archived
from ..results.links import names_of
from ..results.rows import chosen_fields, whole_rows
from ..results.totals import COUNT
from . import files

#: Records that are in memory at a time.
CHUNK = 1_000
Path = Sequence[fields.Field]


@dataclass(frozen=True)
class Table:
    headings: list[str]
    rows: writing.Rows
    total: int


def may_export(env: api.Environment) -> bool:
    return bool(env.user.has_group("base.group_allow_export"))


def export_records(access: ReadAccess, arguments: Arguments) -> Result:
    _, model = translator(access.env), access.model(arguments["model"])
    if not may_export(access.env):
        raise Refused("access", _("Your Odoo access rights do not let you export."))
    is_grouping = arguments.get("groupby") or arguments.get("aggregates")
    table = _groups(access, arguments) if is_grouping else _records(access, model, arguments)
    format_ = arguments.get("format", "xlsx")
    data = writing.write(format_, table.headings, table.rows)
    name = f"{access.model_label(model)} {fields.Date.context_today(model)}.{format_}".replace("/", "_")
    return {**files.hand_over(access, name, data, writing.MIMETYPES[format_]), "total": table.total}


def _check_count(count: int) -> None:
    if count > limits.EXPORT_ROWS:
        raise Refused("limit", f"An export has at most {limits.EXPORT_ROWS} rows. Narrow it with filters.")


def _records(access: ReadAccess, model: models.BaseModel, arguments: Arguments) -> Table:
    names = [name.strip().replace("/", ".") for name in dict.fromkeys(arguments.get("fields", ()))]
    paths = [_path(access, model, name) for name in names if name != "*"]
    own = [path[0] for path in paths if len(path) == 1]
    more = money.with_currencies(access, model, own) if paths else chosen_fields(access, model, ())
    paths += [[field] for field in more if field not in own]
    tree, builder = domain.parse(arguments.get("domain"), arguments.get("filters", ())), Search(access)
    order, sorted_by = builder.order(model, arguments.get("order", ""))
    archived, used = Archived(access, model, tree), [path[0] for path in paths]
    conditions = archived.widened(builder.domain(model, tree, [*used, *sorted_by]))
    ids = model.search(conditions, order=order, limit=min(arguments.get("limit") or MAX_ID, limits.EXPORT_ROWS + 1)).ids
    _check_count(len(ids))
    if not archived.explain(conditions) and not ids:
        empty.explain(access, model, tree, used)

    def rows() -> Iterator[Sequence[writing.Value]]:
        for start in range(0, len(ids), CHUNK):
            yield from zip(*_columns(access, model.browse(ids[start : start + CHUNK]), paths), strict=True)
            access.env.invalidate_all()

    return Table(["/".join(each._description_string(access.env) for each in path) for path in paths], rows(), len(ids))


def _path(access: ReadAccess, model: models.BaseModel, name: str) -> Path:
    first, _dot, rest = name.partition(".")
    field = access.field(model, first)
    if field.type == "binary":
        raise Invalid(f"{first} is a file, which no cell can hold.")
    if not rest:
        return [field]
    if field.type != "many2one" or rest.count(".") >= PATH_HOPS:
        raise Invalid(f"Cannot export through {first}. A path follows at most {PATH_HOPS} links to one record each.")
    linked = access.env[USERS] if field.comodel_name == USERS else access.model(field.comodel_name)
    return [field, *_path(access, linked, rest)]


def _columns(access: ReadAccess, records: models.BaseModel, paths: Sequence[Path]) -> list[list[writing.Value]]:
    """For each path, the value of each record."""
    found = whole_rows(access, records, list(dict.fromkeys(path[0] for path in paths)), writing.CELL_CHARS - 100)
    columns = []
    for field, *rest in paths:
        values = [row[field.name] for row in found]
        columns.append(_through(access, field, rest, values) if rest else _cells(access, field, values))
    return columns


def _through(access: ReadAccess, link: fields.Field, rest: Path, values: list[Any]) -> list[writing.Value]:
    linked = access.env[link.comodel_name].browse({value[0] for value in values if value})
    shown = access.shown(linked).filtered(lambda record: access.sees(record, rest[0]))
    if len(shown) < len(linked):
        access.note(f"What is behind {link.name} is left empty where you may not read it.")
    cells = dict(zip(shown.ids, _columns(access, shown, [rest])[0], strict=True))
    return [cells.get(value[0]) if value else None for value in values]


def _cells(access: ReadAccess, field: fields.Field, values: list[Any]) -> list[writing.Value]:
    """From the values of a result to those of a sheet: names for ids, labels for keys, and real dates."""
    if field.type in ("one2many", "many2many"):
        linked = access.env[field.comodel_name].browse({id_ for ids in values for id_ in ids or ()})
        names = names_of(access.shown(linked)) if linked._name == USERS or access.can_read(linked) else {}
        return [", ".join(names.get(id_) or "(hidden)" for id_ in ids or ()) or None for ids in values]
    options = Names(access).options(field) if field.type == "selection" else {}
    return [_cell(field, options.get(value, value) if options else value) for value in values]


def _cell(field: fields.Field, value: Any) -> writing.Value:
    if value is False and field.type != "boolean":
        return None
    if field.relational and isinstance(value, list):
        return str(value[1])
    if field.type in ("date", "datetime") and isinstance(value, str) and len(value) >= len("2026-01-31"):
        # A time is in the user's zone, as in Odoo's own export. A month or a quarter stays text.
        return datetime.fromisoformat(value).replace(tzinfo=None) if "T" in value else date.fromisoformat(value)
    if isinstance(value, dict | list):
        return json_values.as_text(value)
    return value if isinstance(value, int | float) else str(value)


def _groups(access: ReadAccess, arguments: Arguments) -> Table:
    _ = translator(access.env)
    totals, result = grouping.groups_of(access, arguments, min(arguments.get("limit") or MAX_ID, limits.EXPORT_ROWS))
    groups = result["groups"]
    _check_count(len(groups) + result.get("cut", False))
    headings, columns = [], []
    for column in (*totals.groups, *totals.measures):
        label = column.label or "/".join(each._description_string(access.env) for each in (*column.links, column.field))
        headings.append(f"{label} ({column.how})" if column.how else label)
        values = [group.get(column.key, False) for group in groups]
        is_plain = column.field.type == "selection" and column in totals.groups
        columns.append(_cells(access, column.field, values) if is_plain else [_cell(column.field, v) for v in values])
    rows = zip(*columns, (group[COUNT] for group in groups), strict=True)
    return Table([*headings, _("Count")], rows, len(groups))


EXPORT_RECORDS = Tool(
    name="export_records",
    label=_lt("Export"),
    description="Export all matching records to a file for the user. With groupby and aggregates, export their groups.",
    schema=schemas.arguments(
        {"model": schemas.MODEL},
        {
            "filters": schemas.FILTERS,
            "domain": schemas.DOMAIN,
            "fields": schemas.NAMES,
            "groupby": {**schemas.NAMES, "maxItems": grouping.MOST_LEVELS},
            "aggregates": schemas.NAMES,
            "order": schemas.ORDER,
            "limit": schemas.COUNT,
            "format": {"type": "string", "enum": list(writing.MIMETYPES)},
        },
    ),
    capabilities=("export", "read"),
    handler=export_records,
    category="documents",
    tags=("read", "documents"),
    kind=Kind.STORE,
)
