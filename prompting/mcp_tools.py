"""The caller's tools, as the MCP endpoint serves them."""

from functools import cached_property
from typing import Any

from odoo import api

from ..gate import dispatcher
from ..gate.access.read_access import ReadAccess
from ..gate.admission import offered
from ..gate.context import CallContext
from ..gate.origin import Origin, Place
from ..gate.outcome import Status
from ..gate.tool import Kind
from .guidance import guidance
from .result_text import for_model

#: What the client has read is not known, so whatever it saves as a memory counts as outside text.
ORIGIN = Origin(place=Place.MCP, write_mode="confirm", tainted=True, trusted=True)
WAITING = "Nothing is changed yet. Give the user this link, where they confirm or reject it in Odoo: {}"


class McpTools:
    def __init__(self, env: api.Environment) -> None:
        self.env = env

    @cached_property
    def call_context(self) -> CallContext:
        return self.env["ai.gate"]._call_context(ORIGIN)

    def instructions(self) -> str:
        return guidance(ReadAccess(self.call_context), [tool.name for tool in offered(self.call_context)])

    def listing(self) -> list[dict[str, Any]]:
        return [
            {
                "name": tool.name,
                "description": tool.description,
                "inputSchema": tool.listing()["schema"],
                "annotations": {
                    "readOnlyHint": not (tool.kind.writes or tool.kind is Kind.STORE),
                    "openWorldHint": tool.kind.is_external,
                },
            }
            for tool in offered(self.call_context)
        ]

    def call(self, name: str, arguments: Any) -> tuple[str, bool]:
        outcome = dispatcher.complete(self.call_context, dispatcher.dispatch(self.call_context, name, arguments))
        text = for_model(outcome)
        if outcome.status is Status.PENDING:
            root = self.env["ai.gate"].get_base_url().rstrip("/")
            text += "\n" + WAITING.format(f"{root}/mail/view?model=ai.pending.write&res_id={outcome.write_id}")
        return text, outcome.status in (Status.REFUSED, Status.ERROR)
