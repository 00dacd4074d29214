"""A customization as plain data: what a model sends, and what is stored and exported. It has no place for code."""

import re
from typing import Any

from ..gate.verdict import Invalid
from ..util.suggest import quote
from ..util.words import folded

Spec = dict[str, Any]
Schema = dict[str, Any]

FIELD_TYPES = (
    *("char", "text", "html", "integer", "float", "monetary", "boolean", "date", "datetime", "binary"),
    *("selection", "many2one", "many2many", "one2many"),
)
OPERATIONS = (
    *("add_field", "add_column", "move_field", "hide_field", "relabel", "require", "readonly"),
    *("add_page", "add_group", "add_filter", "add_group_by"),
)
VIEW_TYPES = ("form", "list", "kanban", "search")
MAX_NAME = 40
#: Odoo's web client writes a view's labels into JavaScript, where these could start code.
UNSAFE = re.compile(r"[`\\{}]")

TEXT: Schema = {"type": "string", "minLength": 1, "maxLength": 200}
TEXTS: Schema = {"type": "array", "items": TEXT, "maxItems": 50}


def _object(required: dict[str, Schema], optional: dict[str, Schema]) -> Schema:
    return {"type": "object", "properties": {**required, **optional}, "required": list(required)}


def _one_of(values: tuple[str, ...]) -> Schema:
    return {"type": "string", "enum": list(values)}


FIELD_REQUIRED = {"label": TEXT, "type": _one_of(FIELD_TYPES)}
FIELD_OPTIONAL = {
    "options": {**TEXTS, "description": "A selection's labels"},
    "relation": {**TEXT, "description": "The linked model"},
    "inverse": {**TEXT, "description": "For one2many: the linked model's many2one"},
    "help": {**TEXT, "maxLength": 1_000},
    "name": TEXT,
}
FILTER = _object({"field": TEXT, "value": {"x-as": {"type": "string"}}}, {"op": TEXT})
OPERATION = _object(
    {"op": _one_of(OPERATIONS)},
    {
        "field": TEXT,
        "position": _one_of(("after", "before", "inside")),
        "target": {**TEXT, "description": "The field, group or page that `position` is about"},
        "label": TEXT,
        "value": {"type": "boolean", "description": "false takes back hide_field, require or readonly"},
        "fields": {**TEXTS, "description": "For add_page and add_group"},
        "filters": {"type": "array", "items": {**FILTER, "x-triple": ["field", "op", "value"]}, "maxItems": 10},
    },
)
SCHEMAS: dict[str, Schema] = {
    "field": _object({"model": TEXT, **FIELD_REQUIRED}, FIELD_OPTIONAL),
    "view": _object(
        {"model": TEXT, "operations": {"type": "array", "items": OPERATION, "minItems": 1, "maxItems": 30}},
        {
            "type": _one_of(VIEW_TYPES),
            "view": {**TEXT, "description": "An external id, if not the usual view"},
            "lines": {**TEXT, "description": "A one2many of the form, for the view of its lines"},
        },
    ),
    "model": _object(
        {"label": TEXT},
        {
            "fields": {"type": "array", "items": _object(FIELD_REQUIRED, FIELD_OPTIONAL), "maxItems": 50},
            "menu": {**TEXT, "description": "The menu to put it under. Without one it is an app of its own"},
            "editors": {**TEXTS, "description": "Groups that may change its records. By default all employees"},
            "readers": {**TEXTS, "description": "Groups that may only read them"},
            "chatter": {"type": "boolean"},
            "name": TEXT,
        },
    ),
}


def label(text: str) -> str:
    text = " ".join(text.split())
    if not text or not text.isprintable() or UNSAFE.search(text):
        raise Invalid(f"A label is plain text, without braces, backslashes or backticks: {quote(text)}.")
    return text


def slug(text: str) -> str:
    return re.sub(r"[^a-z0-9]+", "_", folded(text)).strip("_")[:MAX_NAME].rstrip("_")


def custom_name(spec: Spec) -> str:
    """As Odoo wants it, with `x_`."""
    name = slug(spec["name"].removeprefix("x_") if "name" in spec else spec["label"])
    if not name:
        raise Invalid(f"Give {quote(spec['label'])} a `name` in Latin letters.")
    return f"x_{name}"


def selection(options: list[str]) -> list[tuple[str, str]]:
    keys = [slug(option) for option in options]
    return [
        (key if key and keys.count(key) == 1 else f"option_{place + 1}", option)
        for place, (key, option) in enumerate(zip(keys, options, strict=True))
    ]
