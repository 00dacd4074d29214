"""The tools of MCP servers."""

import json
from functools import partial
from typing import Any

from odoo import _, api

from ...api import (
    INSIDE_ODOO,
    Arguments,
    Card,
    ExternalCall,
    Interrupt,
    Kind,
    OutsideError,
    ReadAccess,
    Tool,
    Waits,
    limits,
    translator,
)
from ...net.errors import UNKNOWN
from ...outside.mcp import client, definitions
from ...util.text import storable


def as_tool(tool_id: int, name: str, description: str, schema: dict[str, Any], enabled: bool, prefix: str) -> Tool:
    return Tool(
        name=name,
        description=description,
        schema=definitions.for_checking(schema),
        shown_schema=schema,
        capabilities=("mcp",),
        handler=lambda access, arguments: Call(access, tool_id).external_call(arguments),
        category="mcp",
        tags=("mcp", prefix),
        kind=Kind.EXTERNAL,
        places=INSIDE_ODOO,
        unready=None if enabled else _not_enabled,
    )


def _not_enabled(env: api.Environment) -> str:
    _ = translator(env)
    return _("This MCP tool is off until an administrator has reviewed and enabled it.")


class Call:
    def __init__(self, access: ReadAccess, tool_id: int) -> None:
        self.env = access.env
        # sudo: the configuration of a tool that the gate has just offered to the caller.
        self.tool = self.env["ai.mcp.tool"].sudo().browse(tool_id)

    def external_call(self, arguments: Arguments) -> ExternalCall:
        tool, peer = self.tool, self.tool.server_id._peer()
        shown = json.dumps(arguments, indent=2, ensure_ascii=False)
        return ExternalCall(
            partial(_perform, peer, tool.digest, arguments, tool.read_only),
            Waits.NEVER if tool.read_only else Waits.ALWAYS,
            Card(
                _("Call a tool of %s", tool.server_id.name),
                ((_("Tool"), tool.name), (_("Arguments"), shown)),
                notes=(_("What another server will do cannot be previewed or undone."),),
                rests_on=[peer.url, tool.digest],
            ),
            conclude=partial(_conclude, tool.server_id.id),
        )


def _perform(peer: client.Peer, digest: str, arguments: Arguments, read_only: bool, interrupt: Interrupt) -> Any:
    """The result or, if the tool is no longer as it was reviewed, what the server lists now."""
    is_sent = False
    try:
        with client.connected(peer, interrupt) as session:
            listed = session.tools()
            # Of two tools with one name, the last counts, as it did when they were discovered.
            named = {tool["name"]: tool for tool in listed}.values()
            tool = next((tool for tool in named if definitions.read(tool).digest == digest), None)
            if tool is None or definitions.read(tool).flaw:
                return listed
            is_sent = True
            text, is_error = session.call(tool, arguments)
    except OutsideError as error:
        if is_sent and not read_only and error.code in ("timeout", "broken", "too_large"):
            raise OutsideError(UNKNOWN, f"{error.message} The call may have taken effect all the same.") from None
        raise
    if is_error:
        raise OutsideError("tool_error", storable(text)[: limits.TEXT_CHARS] or "The tool failed, and did not say why.")
    return {"text": storable(text)}


def _conclude(server_id: int, access: ReadAccess, got: Any) -> Any:
    if not isinstance(got, list):
        return got
    # sudo: this only switches changed tools off, and lists new ones as off.
    for server in access.env["ai.mcp.server"].sudo().browse(server_id).exists():
        server._take(got)
    return OutsideError("changed", "The tool's definition has changed, so it was not called. It is off until reviewed.")
