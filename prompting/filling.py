"""What a model is sent to fill one field: a single tool, whose schema admits only what the field can take."""

from collections.abc import Sequence
from typing import Any

from odoo import fields, models

from .. import compat
from ..gate import limits
from ..gate.access.read_access import ReadAccess
from ..gate.inputs.names import Names
from ..gate.writes.form.view import FormRecord, FormView
from ..llm.messages import Message, Prompt, ToolSpec
from .guidance import DATA

TOOL, VALUE = "set_value", "value"
INTRODUCTION = (
    f"You fill in one field of one Odoo record. Call {TOOL} once, with what the request asks for. "
    "If the record does not tell you, do not guess: call nothing, and say why in one sentence."
)
PLAIN: dict[str, dict[str, Any]] = {
    **{kind: {"type": "string"} for kind in ("char", "text", "html")},
    **{kind: {"type": "number"} for kind in ("float", "monetary")},
    "integer": {"type": "integer"},
    "boolean": {"type": "boolean"},
    "date": {"type": "string", "description": "YYYY-MM-DD"},
    "datetime": {"type": "string", "description": "YYYY-MM-DD HH:MM"},
}
#: The types of field that can be filled.
TYPES = (*PLAIN, "selection", "many2one", "many2many")


def schema(access: ReadAccess, record: models.BaseModel, field: fields.Field, keys: Sequence[str]) -> dict[str, Any]:
    """`keys` is `VALUE` alone, or the codes of languages."""
    value, languages = _value(access, record, field), dict(access.env["res.lang"].get_installed())
    properties = {key: value if key == VALUE else {**value, "description": f"In {languages[key]}"} for key in keys}
    return {"type": "object", "properties": properties, "required": list(keys)}


def _value(access: ReadAccess, record: models.BaseModel, field: fields.Field) -> dict[str, Any]:
    if field.type in PLAIN:
        return PLAIN[field.type]
    if field.type == "selection":
        labels = Names(access).options(field)
        return {
            "type": "string",
            "enum": list(map(str, labels)),
            "description": "; ".join(f"{key} is {label}" for key, label in labels.items()),
        }
    name: dict[str, Any] = {"type": "string", "description": "The whole name of an existing record"}
    linked = access.env[field.comodel_name]
    if access.can_read(linked):
        offered = FormRecord.unsaved(FormView.of(record.browse()), record.id, {}).domains(field.name)
        domain = compat.joined("|", offered) if all(offered) else []
        options = linked.search([*domain, *access.limit(linked)], limit=limits.ROWS + 1)
        name |= {"enum": sorted(set(options.mapped("display_name")))} if 0 < len(options) <= limits.ROWS else {}
    return name if field.type == "many2one" else {"type": "array", "items": name}


def prompt(label: str, value_schema: dict[str, Any], instructions: str, messages: tuple[Message, ...]) -> Prompt:
    tool = ToolSpec(TOOL, f"Set the field “{label}”.", value_schema)
    return Prompt("\n\n".join(filter(None, (INTRODUCTION, DATA, instructions))), messages, (tool,))
