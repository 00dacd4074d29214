"""`search_docs`: finding the model or field that a word stands for."""

from functools import cache
from itertools import islice
from typing import Any

from odoo import _lt

from ...api import Arguments, ReadAccess, Result, Tool, schemas
from ...util.text import cut
from .docs_index import Topic

MOST_MODELS = 5
MOST_FIELDS = 8
HELP_CHARS = 120


def search_docs(access: ReadAccess, arguments: Arguments) -> Result:
    only = access.model(arguments["model"])._name if "model" in arguments else None
    can_read = cache(lambda name: access.can_read(access.env[name]))

    def is_open(topic: Topic) -> bool:
        if only not in (None, topic.model) or not can_read(topic.model):
            return False
        model, name = access.env[topic.model], topic.kind[0] if topic.kind else topic.field
        return not name or not access.of_field(model, model._fields[name]).refusal

    ranked = access.env["ai.gate"]._docs_index().ranked(arguments["query"])
    found: dict[str, Topic] = {}
    for topic in ranked:
        if len(found) < MOST_MODELS and not topic.field and topic.model not in found and is_open(topic):
            found[topic.model] = topic
    fields = list(islice((topic for topic in ranked if topic.field and is_open(topic)), MOST_FIELDS))
    if not found and not fields:
        access.note("Nothing that this user may read is called that. Try other words, or English ones.")
    return {
        "models": [_model(access, topic) for topic in found.values()],
        "fields": [_field(access, topic) for topic in fields],
    }


def _model(access: ReadAccess, topic: Topic) -> dict[str, Any]:
    described: dict[str, Any] = {"model": topic.model, "label": access.model_label(access.env[topic.model])}
    return described | ({"filter": {"field": topic.kind[0], "value": topic.kind[1]}} if topic.kind else {})


def _field(access: ReadAccess, topic: Topic) -> dict[str, Any]:
    field = access.env[topic.model]._fields[topic.field]
    described = {
        "model": topic.model,
        "field": field.name,
        "label": field._description_string(access.env),
        "type": field.type,
        "relation": field.comodel_name,
        "help": cut(" ".join(str(field._description_help(access.env) or "").split()), HELP_CHARS),
    }
    return {key: value for key, value in described.items() if value}


SEARCH_DOCS = Tool(
    name="search_docs",
    label=_lt("Look up models and fields"),
    description="Find which model or field holds something, by keywords.",
    schema=schemas.arguments({"query": {**schemas.TEXT, "maxLength": 200}}, {"model": schemas.MODEL}),
    capabilities=("ask",),
    handler=search_docs,
    category="knowledge",
    tags=("ask", "schema"),
    public=True,
)
