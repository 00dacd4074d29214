"""The arguments that several tools share. They stay plain, since some providers reject unions and untyped arrays."""

from typing import Any

from .. import limits

Schema = dict[str, Any]

TEXT: Schema = {"type": "string", "minLength": 1}
MODEL = TEXT
NAMES: Schema = {"type": "array", "items": {"type": "string"}, "maxItems": limits.ROWS}
ID: Schema = {"type": "integer", "minimum": 1, "maximum": limits.MAX_ID}
IDS: Schema = {
    "type": "array",
    "items": ID,
    "minItems": 1,
    "maxItems": limits.IDS,
}
NAME_OR_ID: Schema = {"x-as": {"type": "string"}}
NAMES_OR_IDS: Schema = {**IDS, "items": NAME_OR_ID}
COUNT: Schema = {"type": "integer", "minimum": 0}
ORDER: Schema = {"type": "string"}
FILTERS: Schema = {
    "type": "array",
    "description": "All must hold",
    "maxItems": limits.CONDITIONS,
    "items": {
        "type": "object",
        "properties": {
            "field": {"type": "string"},
            "op": {"type": "string", "description": "=, !=, <, <=, >, >=, in, not in, ilike, child_of"},
            "value": {
                "x-as": {"type": "string", "description": "A name, number, JSON list, date, or period: last month"}
            },
        },
        "required": ["field", "value"],
        "x-aliases": {"operator": "op"},
        "x-triple": ["field", "op", "value"],
    },
}
DOMAIN: Schema = {"x-as": {"type": "string", "description": "An Odoo domain as JSON, for OR and NOT"}}


def arguments(required: dict[str, Schema], optional: dict[str, Schema] | None = None) -> Schema:
    properties = {**required, **(optional or {})}
    return {
        "type": "object",
        "properties": properties,
        **({"required": list(required)} if required else {}),
        "x-aliases": {"id": "ids"} if "ids" in properties else {"res_id": "id"} if "id" in properties else {},
    }
