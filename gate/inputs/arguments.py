"""A tool's arguments: measured, repaired where they have one meaning, then validated."""

import ast
import json
import math
import re
from typing import Any

from jsonschema import Draft7Validator
from jsonschema.exceptions import ValidationError, best_match

from ...util.suggest import did_you_mean, nearest, quote
from .. import limits
from ..verdict import Invalid, Refused

Schema = dict[str, Any]
UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
JSON_WORDS = {"true": True, "false": False, "null": None}
LARGEST_NUMBER = 10**18
#: A model learns these from the error, in the rare call that crosses one.
BOUNDS = frozenset({"minimum", "maximum", "minItems", "maxItems", "minLength", "maxLength", "minProperties"})


def prepare(arguments: object, validator: Draft7Validator) -> dict[str, Any]:
    """The arguments as the tool's schema describes them. Raises `Invalid`, or `Refused` beyond a limit."""
    schema: Any = validator.schema
    if arguments is None or (isinstance(arguments, str) and not arguments.strip()):
        arguments = {}
    if isinstance(arguments, str):
        arguments = decode(arguments, "The arguments")
    if not isinstance(arguments, dict):
        raise Invalid(f"The arguments must be a JSON object, not {quote(arguments)}.")
    repaired: dict[str, Any] = _repair(plain(arguments), schema, "")
    error = best_match(validator.iter_errors(repaired))
    if error:
        raise _explain(error)
    return repaired


def decode(text: str, what: str) -> Any:
    """Read JSON, or the Python literal that models write in its place. Nothing is evaluated."""
    if len(text) > limits.ARGUMENT_BYTES:
        raise _too_large()
    try:
        return plain(json.loads(text))
    except RecursionError:
        raise _too_deep() from None
    except ValueError as error:
        fault = str(error)
    try:
        return plain(ast.literal_eval(_JsonWords().visit(ast.parse(text.strip(), mode="eval"))))
    except (ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
        raise Invalid(f"{what} must be valid JSON, with literal values only ({fault}): {quote(text)}") from None


class _JsonWords(ast.NodeTransformer):
    def visit_Name(self, node: ast.Name) -> ast.AST:
        return ast.Constant(JSON_WORDS[node.id]) if node.id in JSON_WORDS else node


def plain(value: object) -> Any:
    """A copy made of JSON types that PostgreSQL can store, within the limits of size and nesting."""
    size = 0

    def copy(item: object, depth: int) -> Any:
        nonlocal size
        size += len(item.encode(errors="replace")) + 2 if isinstance(item, str) else 2
        if size > limits.ARGUMENT_BYTES:
            raise _too_large()
        if depth > limits.NESTING:
            raise _too_deep()
        if isinstance(item, dict):
            return {copy(str(key), depth): copy(inner, depth + 1) for key, inner in item.items()}
        if isinstance(item, list | tuple):
            return [copy(inner, depth + 1) for inner in item]
        if isinstance(item, str):
            if UNSTORABLE.search(item):
                raise Invalid(f"Text cannot hold a NUL character or half a surrogate pair: {quote(item)}")
            return str(item)
        if item is None or isinstance(item, bool):
            return item
        if not isinstance(item, int | float):
            raise Invalid(f"Only JSON values are accepted, not {type(item).__name__}.")
        if abs(item) > LARGEST_NUMBER or math.isnan(item):
            raise Invalid("A number must be finite, and at most 1e18.")
        return int(item) if isinstance(item, int) else item

    return copy(value, 0)


def _too_large() -> Refused:
    return Refused("limit", f"The arguments are larger than {limits.ARGUMENT_BYTES} bytes. Split the call.")


def _too_deep() -> Refused:
    return Refused("limit", f"The arguments are nested more than {limits.NESTING} levels deep.")


def _repair(value: Any, schema: Schema, path: str) -> Any:
    kind = schema.get("type")
    if kind == "object":
        return _repair_object(value, schema, path)
    if kind == "array":
        return _repair_array(value, schema, path)
    if kind == "integer":
        if isinstance(value, str) and re.fullmatch(r"\s*-?[0-9]{1,18}\s*", value):
            return int(value)
        return int(value) if isinstance(value, float) and value.is_integer() else value
    if kind == "boolean" and isinstance(value, str):
        return JSON_WORDS.get(value.strip().lower(), value)
    if kind == "string" and isinstance(value, list) and len(value) == 1:
        return value[0]
    return value


def _repair_object(value: Any, schema: Schema, path: str) -> Any:
    if isinstance(value, str):
        value = decode(value, f"`{path}`")
    properties = schema.get("properties")
    if not isinstance(value, dict) or properties is None:
        return value
    repaired: dict[str, Any] = {}
    for key, item in value.items():
        name = schema.get("x-aliases", {}).get(key, key)
        if name not in properties:
            # Ignoring it could drop a condition, and so give a wrong answer.
            close = nearest(key, dict.fromkeys(properties, ()))
            where = f"key {quote(key)} in `{path}`" if path else f"argument {quote(key)}"
            raise Invalid(f"Unknown {where}.{did_you_mean(close)} Known: {', '.join(properties) or 'none'}.")
        typed = "type" in properties[name]
        if typed and (item is None or (item == "" and name not in schema.get("required", ()))):
            continue
        item = _repair(item, properties[name], f"{path}.{name}" if path else name)
        if repaired.get(name, item) != item:
            raise Invalid(f"`{name}` is given twice, with different values. Give it once.")
        repaired[name] = item
    return repaired


def _repair_array(value: Any, schema: Schema, path: str) -> Any:
    items = schema.get("items", {})
    of_scalars = items.get("type") in ("string", "integer")
    if isinstance(value, str):
        if value.lstrip()[:1] in ("[", "(", "{") or not (of_scalars or "x-as" in items):
            value = decode(value, f"`{path}`")
        elif of_scalars:
            value = [part.strip() for part in value.split(",") if part.strip()]
    # Models trained on XML wrap a list: {"item": [...]}.
    if isinstance(value, dict) and set(value) in ({"item"}, {"items"}):
        (value,) = value.values()
    if value == {}:
        value = []
    if not isinstance(value, list):
        value = [value]
    if "x-triple" in items:
        if len(value) == len(items["x-triple"]) and isinstance(value[0], str):
            value = [value]
        keys = items["x-triple"]
        value = [dict(zip(keys, item, strict=True)) if _is_triple(item, keys) else item for item in value]
    return [_repair(item, items, f"{path}[{position}]") for position, item in enumerate(value)]


def _is_triple(item: object, keys: list[str]) -> bool:
    return isinstance(item, list) and len(item) == len(keys)


def _explain(error: ValidationError) -> Invalid | Refused:
    where = "`" + ".".join(map(str, error.absolute_path)) + "`" if error.absolute_path else "The call"
    if error.validator == "maxItems" and isinstance(error.instance, list):
        count, most = len(error.instance), error.validator_value
        return Refused("limit", f"{where} has {count} items, and at most {most} fit one call. Split the call.")
    if error.validator == "type":
        return Invalid(f"{where} must be of type {error.validator_value}, not {quote(error.instance)}.")
    if error.validator in ("minItems", "minProperties", "minLength"):
        return Invalid(f"{where} must not be empty.")
    return Invalid(f"{where}: {error.message[:300]}.")


def advertised(schema: Any) -> Any:
    """The schema as models see it: plain, since providers reject more than that, and without the repair hints.

    An argument that takes several types has no `type`, and under `x-as` the one form to advertise.
    """
    if isinstance(schema, dict):
        shown = schema.get("x-as", schema)
        return {
            key: advertised(value) for key, value in shown.items() if not key.startswith("x-") and key not in BOUNDS
        }
    return [advertised(item) for item in schema] if isinstance(schema, list) else schema
