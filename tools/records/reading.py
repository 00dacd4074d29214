"""`search`, `read` and `get_fields`."""

import re
from typing import Any

from odoo import fields, models

from ...gate import limits
from ...gate.access.read_access import Reach
from ...gate.access.search import Search
from ...gate.inputs import domain, schemas, writable
from ...gate.inputs.names import Names
from ...gate.tool import Arguments, Result, Tool
from ..results import empty, money, panel
from ..results.rows import chosen_fields, matching_rows, rows

#: Selections such as the time zones would fill a model's context.
MOST_OPTIONS = 30
COUNT_WORDS = re.compile(r"(__|total_)?count(_total|_all|\(\*?\))?(:sum|:count)?|\*:count", re.IGNORECASE)


def row_limit(arguments: Arguments) -> int:
    return int(min(arguments.get("limit") or limits.DEFAULT_ROWS, limits.ROWS))


def is_count(model: models.BaseModel, key: str) -> bool:
    """Every search and every group has its count, so asking for it needs no field or measure."""
    return bool(COUNT_WORDS.fullmatch(key.strip())) and key.strip().partition(":")[0] not in model._fields


def search(reach: Reach, arguments: Arguments) -> Result:
    model = reach.model(arguments["model"])
    tree = domain.parse(arguments.get("domain"), arguments.get("filters", ()))
    names = [name for name in arguments.get("fields", ()) if not is_count(model, name)]
    if len(names) < len(arguments.get("fields", ())):
        reach.scope.note("The count is `total`.")
        names = names or ["display_name"]
    shown = chosen_fields(reach, model, names)
    builder = Search(reach)
    order, sorted_by = builder.order(model, arguments.get("order", ""))
    conditions = builder.domain(model, tree, [*shown, *sorted_by])
    limit, offset = row_limit(arguments), min(arguments.get("offset", 0), limits.MAX_ID)
    brief = not arguments.get("fields")
    records = matching_rows(reach, model, conditions, shown, brief, offset=offset, limit=limit, order=order)
    seen = offset + len(records)
    total = model.search_count(conditions) if len(records) == limit or (offset and not records) else seen
    money.warn_of_ranking(reach, model, sorted_by, conditions)
    if not total:
        empty.explain(reach, model, tree, shown)
    result = {"records": records, "total": total}
    return result | ({"offset": offset} if offset else {}) | panel.records(reach, model, shown, conditions)


def read(reach: Reach, arguments: Arguments) -> Result:
    model = reach.model(arguments["model"])
    shown = chosen_fields(reach, model, arguments.get("fields", ()))
    records = reach.records(model, arguments["ids"], shown)
    found = rows(reach, records, shown, brief=not arguments.get("fields"), start=arguments.get("text_offset", 0))
    return {"records": found} | panel.records(reach, model, shown, [("id", "in", records.ids)], active_test=False)


def get_fields(reach: Reach, arguments: Arguments) -> Result:
    model = reach.model(arguments["model"])
    return {"fields": {field.name: _describe(reach, model, field) for field in reach.visible(model)}}


def _describe(reach: Reach, model: models.BaseModel, field: fields.Field) -> dict[str, Any]:
    described: dict[str, Any] = {
        "type": field.type,
        "string": field._description_string(reach.env),
        "required": bool(field.required),
        "readonly": not writable.on_create(field),
    }
    if field.relational:
        described["relation"] = field.comodel_name
    if field.type == "selection":
        options = [[key, str(label)] for key, label in Names(reach).options(field).items()]
        described["selection"] = options[:MOST_OPTIONS]
        if len(options) > MOST_OPTIONS:
            described["more_values"] = len(options) - MOST_OPTIONS
    if not (field.store or field.search or field.name == "display_name"):
        described["searchable"] = False
    return described


SEARCH = Tool(
    name="search",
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
    description="Read records by id.",
    schema=schemas.arguments(
        {"model": schemas.MODEL, "ids": schemas.IDS}, {"fields": schemas.NAMES, "text_offset": schemas.COUNT}
    ),
    capabilities=("read",),
    handler=read,
    tags=("read",),
)
GET_FIELDS = Tool(
    name="get_fields",
    description="List a model's fields, with their types and values.",
    schema=schemas.arguments({"model": schemas.MODEL}),
    capabilities=("read",),
    handler=get_fields,
    tags=("read", "schema"),
    public=True,
)
