"""The caller's tools, as the MCP endpoint serves them."""

from typing import Any

from odoo import api

from ..gate import dispatcher
from ..gate.access.read_access import ReadAccess
from ..gate.admission import offered
from ..gate.context import CallContext
from ..gate.origin import Origin
from ..gate.outcome import Status
from ..gate.tool import Kind
from ..outside.mcp.server import UnknownToolError
from .guidance import guidance
from .result_text import for_model

WAITING = (
    "Nothing is changed yet. Give the user this link, where they confirm or reject it in Odoo: {link}\n"
    "It is the proposal with the id {id}: get_proposal tells what became of it. "
    "While it waits, the same call gives this same proposal, and makes no second one."
)


class McpTools:
    def __init__(self, env: api.Environment, origin: Origin) -> None:
        self.env = env
        self.origin = origin

    def _call_context(self) -> CallContext:
        """A new one for each message, since one call of a batch can reach a limit or earn a ban."""
        return self.env["ai.gate"]._call_context(self.origin)

    def instructions(self) -> str:
        call_context = self._call_context()
        return guidance(ReadAccess(call_context), [tool.name for tool in offered(call_context)])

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
            for tool in offered(self._call_context())
        ]

    def call(self, name: str, arguments: Any) -> tuple[str, bool]:
        call_context = self._call_context()
        outcome = dispatcher.complete(call_context, dispatcher.dispatch(call_context, name, arguments))
        if outcome.code == "unknown_tool":
            raise UnknownToolError(outcome.message)
        text = for_model(outcome)
        if outcome.status is Status.PENDING:
            root = self.env["ai.gate"].get_base_url().rstrip("/")
            link = f"{root}/mail/view?model=ai.pending.write&res_id={outcome.write_id}"
            text += "\n" + WAITING.format(link=link, id=outcome.write_id)
        return text, outcome.status in (Status.REFUSED, Status.ERROR)
