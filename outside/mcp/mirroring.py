"""The arguments that a tool's schema marks with `x-mcp-header`, to have them repeated in HTTP headers."""

import json
import re
from collections.abc import Iterator
from typing import Any

from .protocol import header_value

MARK = "x-mcp-header"
TOKEN = re.compile(r"[\w!#$%&'*+.^`|~-]+", re.ASCII)
TYPES = ("string", "integer", "boolean")
#: Keywords that hold values, and no schemas.
VALUES = ("const", "default", "enum", "examples")
#: Keywords that hold schemas by name.
BY_NAME = ("properties", "patternProperties", "dependentSchemas", "$defs", "definitions")

#: The keys that lead to an argument.
Path = tuple[str, ...]


class InvalidMarkError(Exception):
    """The protocol forbids the use of such a tool."""


def marked(schema: Any) -> dict[str, Path]:
    """By the header's name."""
    found: dict[str, Path] = {}
    for path, part in _marked_parts(schema, ()):
        name, kind = part[MARK], part.get("type")
        kinds = [each for each in kind if each != "null"] if isinstance(kind, list) else [kind]
        is_new_name = isinstance(name, str) and TOKEN.fullmatch(name) and name.lower() not in map(str.lower, found)
        if not (path and is_new_name and kinds and all(each in TYPES for each in kinds)):
            raise InvalidMarkError
        found[name] = path
    return found


def headers(schema: Any, arguments: dict[str, Any]) -> Iterator[tuple[str, str]]:
    for name, path in marked(schema).items():
        value: Any = arguments
        for key in path:
            value = value.get(key) if isinstance(value, dict) else None
        if isinstance(value, float) and value.is_integer():
            value = int(value)
        if isinstance(value, str | int):
            yield f"Mcp-Param-{name}", header_value(value if isinstance(value, str) else json.dumps(value))


def _marked_parts(schema: Any, path: Path | None) -> Iterator[tuple[Path | None, dict[str, Any]]]:
    """The path is None where anything but `properties` leads to the part."""
    if isinstance(schema, list):
        for each in schema:
            yield from _marked_parts(each, None)
    elif isinstance(schema, dict):
        for keyword, inner in schema.items():
            if keyword == MARK:
                yield path, schema
            elif keyword in BY_NAME and isinstance(inner, dict):
                is_argument = keyword == "properties"
                for name, each in inner.items():
                    yield from _marked_parts(each, (*path, name) if is_argument and path is not None else None)
            elif keyword not in VALUES:
                yield from _marked_parts(inner, None)
