# pylint: disable=odoo-addons-relative-import  # This is another addon, although it lies in ai_gate's folder.
"""The manual's example of a tool that reads."""

from odoo.addons.ai_gate.gate.tool import Tool
from odoo.addons.ai_gate.gate.verdict import Invalid


def count(reach, arguments):
    model = reach.model(arguments["model"])
    if "active" not in model._fields:
        raise Invalid(f"{model._name} has no archive. Name a model that has one.")
    reach.scope.note("Archived records are left out.")
    return {"count": model.search_count(reach.limit(model))}


SCHEMA = {"type": "object", "properties": {"model": {"type": "string"}}, "required": ["model"]}
COUNT = Tool("count", "Count a model's records.", SCHEMA, ("read",), count)
