"""The caller's tools, as the MCP endpoint serves them."""

from typing import Any

from odoo import api

from ..gate.dispatcher import GateCall
from ..gate.origin import Origin, Place
from .guidance import guidance
from .result_text import for_model

#: What the client has read is not known, so whatever it saves as a memory counts as outside text.
ORIGIN = Origin(place=Place.MCP, write_mode="confirm", tainted=True, trusted=True)
WAITING = "Nothing is changed yet. Give the user this link, where they confirm or reject it in Odoo: {}"


class Served:
    def __init__(self, env: api.Environment) -> None:
        self.env = env

    def instructions(self) -> str:
        passage = GateCall(self.env, ORIGIN)
        return guidance(passage.env, [tool.name for tool in passage.offered()])

    def listing(self) -> list[dict[str, Any]]:
        return [
            {
                "name": tool.name,
                "description": tool.description,
                "inputSchema": tool.listing()["schema"],
                "annotations": {"readOnlyHint": not (tool.writes or tool.keeps), "openWorldHint": tool.outside},
            }
            for tool in GateCall(self.env, ORIGIN).offered()
        ]

    def call(self, name: str, arguments: Any) -> tuple[str, bool]:
        outcome = self.env["ai.gate"]._call_tool(name, arguments, ORIGIN)
        text = for_model(outcome)
        if outcome["status"] == "pending":
            root = self.env["ai.gate"].get_base_url().rstrip("/")
            text += "\n" + WAITING.format(f"{root}/mail/view?model=ai.pending.write&res_id={outcome['write_id']}")
        return text, outcome["status"] in ("refused", "error")
