"""Added as any addon adds tools, so that the runner's calls pass the real endpoint and the real gate."""

# pylint: disable=odoo-addons-relative-import,consider-merging-classes-inherited  # This is an addon of its own.
from odoo import models
from odoo.addons.ai_gate.api import Failed, Tool, schemas


def greet(access, _arguments):
    return {"text": f"Hello, {access.env.user.name}."}


def fail(_access, _arguments):
    raise Failed("odoo_error", "This tool always fails.")


TOOLS = [
    Tool("test_simple_text", "Gives a text.", schemas.arguments({}), ("read",), greet),
    Tool("test_error_handling", "Gives an error.", schemas.arguments({}), ("read",), fail),
]


class AiGate(models.AbstractModel):
    _inherit = "ai.gate"

    def _get_tools(self):
        return [*super()._get_tools(), *TOOLS]
