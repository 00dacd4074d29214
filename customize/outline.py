"""A view's structure in a line for each part, for a model to read and a person to compare."""

import difflib
from collections.abc import Iterator
from typing import Any

from .facts import Facts

SHOWN = ("page", "group", "filter", "header", "searchpanel")
ALWAYS = ("1", "True", "true")
NEVER = ("0", "False", "false", "")
#: How a condition starts once it has been switched on for good.
FORCED = "1 or ("
MODIFIERS = {"invisible": "hidden", "column_invisible": "hidden", "required": "required", "readonly": "read-only"}


def is_always(condition: str) -> bool:
    return condition in ALWAYS or condition.startswith(FORCED)


def is_hidden(node: Any) -> bool:
    return any(is_always(node.get(name, "")) for name in ("invisible", "column_invisible"))


def is_restricted(node: Any) -> bool:
    return bool(node.get("groups")) or node.get("invisible", "") not in NEVER


def outline(arch: Any, facts: Facts) -> list[str]:
    return list(_lines(arch, facts, 0))


def difference(before: list[str], after: list[str]) -> str:
    lines = list(difflib.unified_diff(before, after, n=2, lineterm=""))[3:]
    return "\n".join("@@" if line.startswith("@@") else line for line in lines)


def _lines(parent: Any, facts: Facts, depth: int) -> Iterator[str]:
    for node in parent.iterchildren("*"):
        if node.tag == "field":
            # A field's own list or form is a view of another model.
            fact = facts.get(node.get("name"))
            yield " " * depth + line(node, node.get("string") or (fact.label if fact else ""), node.get("name"))
        elif node.tag in SHOWN:
            yield " " * depth + f"{node.tag}: {line(node, node.get('string'), node.get('name'))}".rstrip(": ")
            yield from _lines(node, facts, depth + 1)
        elif node.tag != "button":
            yield from _lines(node, facts, depth)


def line(node: Any, label: str | None, name: str | None) -> str:
    flags = [
        word if is_always(node.get(attribute)) else f"{word} at times"
        for attribute, word in MODIFIERS.items()
        if node.get(attribute, "") not in NEVER
    ]
    flags += ["for some users"] * bool(node.get("groups")) + ["hidden until ticked"] * (node.get("optional") == "hide")
    more = [node.get(key) for key in ("domain", "context") if node.tag == "filter" and node.get(key, "[]") != "[]"]
    return " ".join(filter(None, [label, name and f"({name})", f"[{', '.join(flags)}]" if flags else "", *more]))
