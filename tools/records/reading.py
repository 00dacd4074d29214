"""`search`, `read` and `get_fields`."""

import re
from dataclasses import replace
from functools import cache
from typing import Any

from odoo import _lt, fields, models

from ...api import Arguments, Invalid, Names, ReadAccess, Result, Tool, limits
from ...gate.access import per_company
from ...gate.access.search import Search
from ...gate.inputs import domain, schemas, writable
from ...gate.inputs.languages import language_code
from ..results import attachments, empty, money, panel
from ..results.archived import Archived
from ..results.rows import chosen_fields, matching_rows, rows_by_id

#: Selections such as the time zones would fill a model's context.
MOST_OPTIONS = 30
COUNT_WORDS = re.compile(r"(__|total_)?count(_total|_all|\(\*?\))?(:sum|:count)?|\*:count", re.IGNORECASE)
MEASURE = re.compile(r"\b\w{1,63}:(sum|avg|min|max)\b")


def row_limit(arguments: Arguments) -> int:
    return int(min(arguments.get("limit") or limits.DEFAULT_ROWS, limits.ROWS))


def is_count(model: models.BaseModel, key: str) -> bool:
    """Every search and every group has its count, so asking for it needs no field or measure."""
    return bool(COUNT_WORDS.fullmatch(key.strip())) and key.strip().partition(":")[0] not in model._fields


def search(access: ReadAccess, arguments: Arguments) -> Result:
    model = access.model(arguments["model"])
    tree = domain.parse(arguments.get("domain"), arguments.get("filters", ()))
    names = [name for name in arguments.get("fields", ()) if not is_count(model, name)]
    if len(names) < len(arguments.get("fields", ())):
        access.note("The count is `total`.")
        names = names or ["display_name"]
    if measure := MEASURE.search(" ".join([*names, arguments.get("order", "")])):
        raise Invalid(f'search gives records, not totals. Call read_group with aggregates ["{measure[0]}"].')
    shown = chosen_fields(access, model, names)
    builder = Search(access)
    order, sorted_by = builder.order(model, arguments.get("order", ""))
    archived = Archived(access, model, tree)
    conditions = archived.widened(builder.domain(model, tree, [*shown, *sorted_by]))
    limit, offset = row_limit(arguments), min(arguments.get("offset", 0), limits.MAX_ID)
    brief = not arguments.get("fields")
    records = matching_rows(access, model, conditions, shown, brief, offset=offset, limit=limit, order=order)
    seen = offset + len(records)
    total = model.search_count(conditions) if len(records) == limit or (offset and not records) else seen
    money.warn_of_ranking(access, model, sorted_by, conditions)
    for field in sorted_by:
        if field.base_field.company_dependent:
            per_company.note_company(access, field, "In the order")
    if not archived.explain(conditions) and not total:
        empty.explain(access, model, tree, shown)
    result = {"records": records, "total": total} | ({"offset": offset} if offset else {})
    is_part = bool(arguments.get("limit") or offset) and 0 < len(records) < total
    return result | panel.records(access, model, shown, records, conditions, order if sorted_by else None, is_part)


def read(access: ReadAccess, arguments: Arguments) -> Result:
    model = access.model(arguments["model"])
    asked = arguments.get("fields", ())
    names = [name for name in asked if name.strip() != attachments.KEY or attachments.KEY in model._fields]
    shown = chosen_fields(access, model, names or (["display_name"] if asked else []))
    ids, reader = arguments["ids"], access
    if "lang" in arguments:
        reader = _in_language(access, arguments["lang"], access.records(model, ids, shown), shown)
    found = rows_by_id(reader, model.with_env(reader.env), ids, shown, not asked, arguments.get("text_offset", 0))
    result: Result = {"records": found} | panel.records(access, model, shown, found)
    if len(names) < len(asked):
        files = attachments.of_records(access, model.browse([row["id"] for row in found]))
        for row in found:
            row[attachments.KEY] = files[row["id"]]
        if "display" in result:
            label = access.model_label(access.env[attachments.ATTACHMENT])
            result["display"]["columns"].append({"key": attachments.KEY, "label": label, "type": "attachments"})
    return result


def _in_language(access: ReadAccess, text: str, records: models.BaseModel, shown: list[fields.Field]) -> ReadAccess:
    """The same access in another language. Odoo silently falls back on English, so a note says where it may have."""
    code = language_code(access.env, text)
    translated, english = records.with_context(lang=code), records.with_context(lang="en_US")
    for name in (field.name for field in shown if field.translate and code != "en_US"):
        pairs = zip(translated, english, strict=True)
        if same := [own.id for own, other in pairs if own[name] and own[name] == other[name]]:
            access.note(f"{name} of {same} is the same in {code} as in English, so it may have no translation.")
    return ReadAccess(replace(access.context, env=translated.env), access.findings)


def get_fields(access: ReadAccess, arguments: Arguments) -> Result:
    model = access.model(arguments["model"])
    # As `fields_get` finds a label, but with one look-up for each model, and not for each field.
    labels = cache(access.env["ir.model.fields"].get_field_string)
    return {
        "fields": {
            field.name: _describe(access, field, labels(field.base_field.model_name).get(field.name) or field.string)
            for field in access.visible(model)
        }
    }


def _describe(access: ReadAccess, field: fields.Field, label: str) -> dict[str, Any]:
    described: dict[str, Any] = {
        "type": field.type,
        "string": label,
        "required": bool(field.required),
        "readonly": not writable.on_create(field),
    }
    if field.relational:
        described["relation"] = field.comodel_name
    if field.type == "selection":
        options = [[key, str(label)] for key, label in Names(access).options(field).items()]
        described["selection"] = options[:MOST_OPTIONS]
        if len(options) > MOST_OPTIONS:
            described["more_values"] = len(options) - MOST_OPTIONS
    if not (field.store or field.search or field.name == "display_name"):
        described["searchable"] = False
    return described


SEARCH = Tool(
    name="search",
    label=_lt("Search"),
    description="Find records, or the first by some order. Gives their fields, and `total`, the count of all matches.",
    schema=schemas.arguments(
        {"model": schemas.MODEL},
        {
            "filters": schemas.FILTERS,
            "domain": schemas.DOMAIN,
            "fields": schemas.NAMES,
            "order": schemas.ORDER,
            "limit": schemas.COUNT,
            "offset": schemas.COUNT,
        },
    ),
    capabilities=("read",),
    handler=search,
    tags=("read",),
)
READ = Tool(
    name="read",
    label=_lt("Read"),
    description="Read records by id. The field `attachments` lists files.",
    schema=schemas.arguments(
        {"model": schemas.MODEL, "ids": schemas.IDS},
        {"fields": schemas.NAMES, "text_offset": schemas.COUNT, "lang": schemas.TEXT},
    ),
    capabilities=("read",),
    handler=read,
    tags=("read",),
)
GET_FIELDS = Tool(
    name="get_fields",
    label=_lt("Look up fields"),
    description="List a model's fields, with their types and values.",
    schema=schemas.arguments({"model": schemas.MODEL}),
    capabilities=("read",),
    handler=get_fields,
    tags=("read", "schema"),
    public=True,
)
