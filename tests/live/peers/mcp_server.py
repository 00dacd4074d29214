"""A server made with the official `mcp` SDK, current or 1.x. Arguments: the port, then `json` or `stream`."""

import sys
from typing import Annotated

from pydantic import BaseModel, Field

options = {"host": "127.0.0.1", "port": int(sys.argv[1]), "json_response": sys.argv[2] == "json"}
try:
    from mcp.server.mcpserver import MCPServer

    server = MCPServer("peer")
except ImportError:
    from mcp.server.fastmcp import FastMCP

    server, options = FastMCP("peer", **options), {}


class Line(BaseModel):
    quantity: int


@server.tool(name="stock.total")
def total(site: Annotated[str, Field(json_schema_extra={"x-mcp-header": "Site"})], lines: list[Line]) -> str:
    """Add up quantities."""
    return f"{site}: {sum(line.quantity for line in lines)}"


@server.tool()
def fail() -> str:
    """Always fails."""
    raise ValueError("Out of order")


server.run("streamable-http", **options)
