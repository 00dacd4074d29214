from contextlib import suppress
from typing import Any

from odoo import api, models, tools

from ..gate.access.read_access import ReadAccess
from ..gate.dispatcher import GateCall
from ..gate.inputs.names import as_id
from ..gate.origin import Origin
from ..gate.policy.protected import Protection
from ..gate.policy.rules import Ruling
from ..gate.tool import Tool
from ..gate.verdict import Denial, Operation
from ..gate.writes.sandbox.tables import Layout
from ..prompting.page import describe
from ..settings import revision
from ..tools.assistant.docs_index import DocsIndex
from ..tools.catalog import TOOLS
from ..tools.common_models import COMMON_MODELS

PROTECTION = Protection()
#: No agent has this id, so it has no capability.
NO_AGENT = 0


def _origin(agent_id: object) -> Origin:
    return Origin(None if agent_id is None or agent_id is False else as_id(agent_id) or NO_AGENT)


class AiGate(models.AbstractModel):
    _name = "ai.gate"
    _description = "AI Gate"

    @api.model
    def list_tools(self, agent_id: int | None = None) -> list[dict[str, Any]]:
        """The tools on offer to the caller. An agent only narrows them."""
        return self._list_tools(_origin(agent_id))

    @api.model
    def call_tool(self, name: str, arguments: Any = None, agent_id: int | None = None) -> dict[str, Any]:
        """Take one call through the gate, as the caller. It never commits, and raises on nothing that it is sent."""
        return self._call_tool(name, arguments, _origin(agent_id))

    @api.model
    def _get_tools(self) -> list[Tool]:
        """Extend this to add a tool."""
        return [*TOOLS, *self.env["ai.mcp.tool"]._tools(revision(self.env))]

    @api.model
    def _get_protection(self) -> Protection:
        """Extend this, with `dataclasses.replace`, to protect more."""
        return PROTECTION

    @api.model
    def _list_tools(self, origin: Origin) -> list[dict[str, Any]]:
        return [tool.listing() for tool in GateCall(self.env, origin).offered()]

    @api.model
    def _call_tool(self, name: object, arguments: object, origin: Origin) -> dict[str, Any]:
        return GateCall(self.env, origin).call(name, arguments)

    @api.model
    def _obstacle(self, origin: Origin | None = None) -> tuple[str, str] | None:
        """The code and the message of what keeps the caller from AI altogether."""
        refusal = GateCall(self.env, origin or Origin()).obstacle()
        return (refusal.code, refusal.message) if refusal else None

    @api.model
    def _ceiling(self, agent: models.BaseModel) -> frozenset[str]:
        return GateCall(self.env, Origin(agent.id)).context.held

    @api.model
    def _usable_models(self) -> dict[str, str]:
        """What the caller may do with the everyday models, as far as the chat's suggestions care."""
        access = ReadAccess(GateCall(self.env, Origin()).context)
        readable = (name for name in COMMON_MODELS if name in self.env and access.can_read(self.env[name]))
        decide = access.context.policy.decide
        return {name: "write" if decide(Operation.WRITE, name).ruling is Ruling.ALLOW else "read" for name in readable}

    @api.model
    def _describe_page(self, page: dict[str, Any]) -> str:
        passage = GateCall(self.env, Origin())
        with suppress(Denial), passage.looking():
            if "read" in passage.context.held and page["model"] in self.env:
                return describe(ReadAccess(passage.context), page)
        return ""

    @api.model
    def _check_records(self, model: str, ids: list[int]) -> Any:
        """Raise a `Denial` unless Odoo's rights and the AI policy let the caller read all of these."""
        passage = GateCall(self.env, Origin())
        with passage.looking():
            access = ReadAccess(passage.context)
            return access.records(access.model(model), ids)

    @api.model
    @tools.ormcache("self.env.lang")
    def _docs_index(self) -> DocsIndex:
        return DocsIndex(self.env)

    @api.model
    @tools.ormcache()
    def _table_layout(self) -> Layout:
        return Layout.read(self.env)
