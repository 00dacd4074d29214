"""Keeping a result to a size, and saying what was left out and how to get it."""

import json
from dataclasses import replace
from typing import Any

from .outcome import Outcome, PagingNote
from .tool import Result

#: The keys under which results list their rows.
LISTS = ("records", "groups", "messages", "entries")
#: Keys that only the browser gets.
CLIENT_KEYS = ("action", "display")


def size(value: Any) -> int:
    return len(json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=str))


def fitted(outcome: Outcome, characters: int) -> Outcome:
    """The outcome with as many of its result's rows as fit, and at least one. It may be fitted again, to less."""
    result = outcome.result or {}
    key = next((key for key in LISTS if isinstance(result.get(key), list)), None)
    if key is None:
        text = result.get("text")
        return (
            replace(outcome, result={**result, "text": _ends(text, characters)}) if isinstance(text, str) else outcome
        )
    rows = result[key]
    if size(rows) > characters:
        used = kept = 0
        while (used := used + size(rows[kept]) + 1) < characters:
            kept += 1
        kept = max(kept, 1)
        left = [row["id"] for row in rows[kept:] if "id" in row] if "total" not in result else []
        result = {**result, key: rows[:kept], "cut": True} if kept < len(rows) else result
        if left:
            result["unread_ids"] = [*left, *result.get("unread_ids", ())]
    paging = _paging(result, key)
    return replace(outcome, result=result, paging=PagingNote(paging) if paging else outcome.paging)


def _ends(text: str, characters: int) -> str:
    """The start and the end of a long text. The end says how a command ended."""
    if len(text) <= characters:
        return text
    half = characters // 2
    return f"{text[:half]}\n[... the middle is left out. Ask for less to see it ...]\n{text[-half:]}"


def _paging(result: Result, key: str) -> str:
    count, offset = len(result[key]), result.get("offset", 0)
    if "unread_ids" in result:
        return f"Only {count} records fit. Read `unread_ids` in another call, or ask for fewer fields."
    if offset + count < result.get("total", 0):
        more = "ask for fewer fields, or " if result.get("cut") else ""
        totals = " For totals, use read_group." if key == "records" else ""
        return f"Only {count} of {result['total']} are shown. For more, {more}use offset {offset + count}.{totals}"
    if result.get("cut"):
        return f"Only {count} {key} are shown, and there are more. For those, use offset {offset + count}."
    return ""
