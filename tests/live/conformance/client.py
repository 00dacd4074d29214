"""What the runner starts as the client. It has Odoo add the scenario's server, and call each tool through the gate."""

import json
import os
import sys

from devkit.instance import DATABASE

from ..session import Session

SAMPLES = {"string": "sample", "integer": 2, "number": 2.5, "boolean": True, "object": {}, "array": []}


def sample_arguments(schema):
    return {name: SAMPLES[schema["properties"][name]["type"]] for name in schema.get("required", ())}


def calls(schemas):
    """Those that the scenario asks for, or else one for each tool."""
    if asked := json.loads(os.environ.get("MCP_CONFORMANCE_CONTEXT", "{}")).get("toolCalls"):
        return [(call["name"], call["arguments"]) for call in asked]
    if "json_schema_echo" in schemas:
        return [("json_schema_echo", {"schema": schemas["json_schema_2020_12_tool"]})]
    return [(name, sample_arguments(schema)) for name, schema in schemas.items()]


def main(odoo_url, server_url):
    admin, user = (Session(odoo_url, DATABASE, login, login) for login in ("admin", "user"))
    server = admin.call("ai.mcp.server", "create", {"name": "Runner", "base_url": server_url})
    try:
        admin.call("ai.mcp.server", "action_discover", [server])
        usable = admin.call("ai.mcp.tool", "search", [("server_id", "=", server), ("flaw", "in", [False, ""])])
        admin.call("ai.mcp.tool", "write", usable, {"enabled": True, "read_only": True})
        offered = (tool for tool in user.call("ai.gate", "list_tools") if tool["capability"] == "mcp")
        for name, arguments in calls({tool["name"].removeprefix("mcp_runner_"): tool["schema"] for tool in offered}):
            sys.stdout.write(f"{name}: {user.call('ai.gate', 'call_tool', f'mcp_runner_{name}', arguments)}\n")
    finally:
        admin.call("ai.mcp.server", "unlink", [server])


if __name__ == "__main__":
    main(*sys.argv[1:])
