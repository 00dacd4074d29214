"""A tool as an MCP server describes it. None of that is trusted."""

import hashlib
import json
import re
from dataclasses import dataclass
from typing import Any

from jsonschema import Draft7Validator
from jsonschema.exceptions import SchemaError

from ...util.text import storable
from . import mirroring

MAX_DESCRIPTION = 4_000
MAX_SCHEMA_CHARS = 20_000
MAX_NODES = 2_000
MAX_DEPTH = 12
MAX_NAME = 64
#: Kept as they are. What is not listed here or below is dropped: an id, for one, names a URL.
PLAIN = frozenset(
    {
        *("type", "enum", "const", "required", "description", "default", "minimum", "maximum"),
        *("minLength", "maxLength", "minItems", "maxItems"),
    }
)
#: Told to the model in the description, and left for the server to check. As keywords, a pattern could hang a worker,
#: and a provider that does not know a format or cannot compile a pattern would refuse the whole request.
DESCRIBED = (
    *("format", "pattern", "contentEncoding", "contentMediaType"),
    *("exclusiveMinimum", "exclusiveMaximum", "multipleOf", "uniqueItems"),
)
ONE_SCHEMA = ("items", "additionalProperties")
SEVERAL_SCHEMAS = {"anyOf": "anyOf", "oneOf": "anyOf", "allOf": "allOf"}

Schema = dict[str, Any]


@dataclass(frozen=True)
class Definition:
    name: str
    description: str
    #: What the model is shown, and what arguments are checked by.
    schema: Schema
    #: Changes with anything that the server says of the tool.
    digest: str
    claims_read_only: bool
    #: Why it cannot be used, if it cannot.
    flaw: str = ""


def read(tool: Schema) -> Definition:
    said = [tool.get(key) for key in ("name", "title", "description", "inputSchema", "outputSchema", "annotations")]
    digest = hashlib.sha256(json.dumps(said, sort_keys=True).encode()).hexdigest()
    hints = tool.get("annotations")
    schema, flaw = {"type": "object"}, ""
    try:
        given = tool.get("inputSchema")
        cleaned = {**_Cleaner(given).clean(given, 0), "type": "object"}
        if len(json.dumps(cleaned, allow_nan=False)) > MAX_SCHEMA_CHARS:
            raise ValueError
        Draft7Validator.check_schema(cleaned)
        schema = cleaned
        mirroring.marked(given)
    except mirroring.InvalidMarkError:
        flaw = "Its schema has an x-mcp-header that the protocol does not allow."
    except (ValueError, TypeError, AttributeError, RecursionError, SchemaError):
        flaw = "Its schema is invalid or too large."
    if isinstance(execution := tool.get("execution"), dict) and execution.get("taskSupport") == "required":
        flaw = "It runs only as a background task of its server, which is not supported."
    description = storable(str(tool.get("description") or tool.get("title") or ""))[:MAX_DESCRIPTION]
    read_only = isinstance(hints, dict) and hints.get("readOnlyHint") is True
    return Definition(storable(tool["name"]), description, schema, digest, read_only, flaw)


def wire_name(prefix: str, name: str) -> str:
    """A name that providers accept, and that no other tool has."""
    whole = f"mcp_{prefix}_{name}"
    plain = re.sub(r"[^A-Za-z0-9_-]", "_", whole)
    if plain == whole and len(whole) <= MAX_NAME:
        return whole
    return f"{plain[: MAX_NAME - 9]}_{hashlib.sha256(whole.encode()).hexdigest()[:8]}"


def for_checking(schema: Schema) -> Schema:
    """The schema for the gate, which repairs the numbers and booleans at its top and refuses unknown arguments."""
    checked: Schema = {"type": "object", "allOf": [schema]}
    if (
        "properties" in schema
        and schema.get("additionalProperties", False) is False
        and not schema.keys() & {"anyOf", "allOf"}
    ):
        repaired = {
            name: each["type"]
            for name, each in schema["properties"].items()
            if each.get("type") in ("integer", "boolean")
        }
        checked["properties"] = {
            name: {"type": repaired[name]} if name in repaired else {} for name in schema["properties"]
        }
    return checked


class _Cleaner:
    def __init__(self, root: Any) -> None:
        self.root = root
        self.nodes = 0

    def clean(self, schema: Any, depth: int) -> Schema:
        kept = self._kept(schema, depth)
        if told := "; ".join(f"{key}: {kept.pop(key)}" for key in DESCRIBED if key in kept):
            kept["description"] = f"{kept.get('description') or ''} ({told})".lstrip()
        return kept

    def _kept(self, schema: Any, depth: int) -> Schema:
        """With local references written out. Any other, and what is nested too deep, accepts anything."""
        self.nodes += 1
        if self.nodes > MAX_NODES:
            raise ValueError
        if depth > MAX_DEPTH or isinstance(schema, bool):
            return {}
        kept = self._kept(self._target(schema["$ref"]), depth + 3) if "$ref" in schema else {}
        kept |= {key: value for key, value in schema.items() if key in PLAIN or key in DESCRIBED}
        if "properties" in schema:
            kept["properties"] = {name: self.clean(each, depth + 1) for name, each in schema["properties"].items()}
        for key in ONE_SCHEMA:
            if isinstance(schema.get(key), dict | bool) and not schema.keys() & {"prefixItems", "patternProperties"}:
                kept[key] = self.clean(schema[key], depth + 1) if schema[key] is not False else False
        for key, weaker in SEVERAL_SCHEMAS.items():
            if key in schema:
                kept[weaker] = [self.clean(each, depth + 1) for each in schema[key]]
        # Some providers refuse an array without this.
        return {"items": {}, **kept} if kept.get("type") == "array" else kept

    def _target(self, reference: str) -> Any:
        target = self.root if reference.startswith("#") else {}
        for step in reference.split("/")[1:]:
            target = target.get(step.replace("~1", "/").replace("~0", "~"), {}) if isinstance(target, dict) else {}
        return target
