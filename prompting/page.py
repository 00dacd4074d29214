"""What a model is told of the page that the user has open. The gate decides what may be told."""

import json
import re
from contextlib import suppress
from typing import Any

from ..gate import limits
from ..gate.access.read_access import ReadAccess
from ..gate.access.search import Search
from ..gate.inputs import arguments, domain
from ..gate.inputs.names import as_id
from ..gate.verdict import Denial
from .result_text import quoted

NAME_CHARS = 100
FILTER_CHARS = 2_000


def describe(access: ReadAccess, page: dict[str, Any]) -> str:
    model = access.model(page["model"])
    if page.get("res_id"):
        record = access.records(model, [page["res_id"]])
        return f"Open record: {model._name} id {record.id}, named {quoted((record.display_name or '')[:NAME_CHARS])}."
    # Said this way, because small models otherwise search the open list whatever they are asked.
    parts = [f'Only if the message says "these" or "this list", it means {model._name}.']
    if "navigate" in access.context.held:
        parts.append(
            "To narrow or group that list itself, call navigate with in_open_list and only what is to be added."
        )
    if page.get("domain"):
        parts.append(_filter(access, model, page["domain"]))
    ids = page.get("ids")
    if page.get("all_selected"):
        parts.append("All of its records are selected.")
    elif isinstance(ids, list) and len(ids) > limits.IDS:
        parts.append(f"{len(ids)} records are selected, too many to tell you. Say so if asked about them.")
    elif isinstance(ids, list) and ids:
        shown = set(access.shown(model.browse(list(filter(None, map(as_id, ids))))).ids)
        hidden = " Others are selected that you may not see." if len(shown) < len(ids) else ""
        parts.append(f"Selected ids: {sorted(shown)}.{hidden}")
    return " ".join(parts)


def _filter(access: ReadAccess, model: Any, given: object) -> str:
    with suppress(Denial):
        plain = arguments.plain(given)
        Search(access).domain(model, domain.parse(plain))
        if len(json.dumps(plain)) <= FILTER_CHARS:
            return f"That list has the domain {quoted(_in_utc(plain))}."
    return "That list has a filter that you cannot be told, so you do not know which records it shows."


def _in_utc(value: Any) -> Any:
    """The browser writes times in UTC without saying so, and a tool would read them in the user's zone."""
    if isinstance(value, list):
        return [_in_utc(item) for item in value]
    return f"{value}Z" if isinstance(value, str) and re.fullmatch(r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d", value) else value
