"""What the runner starts as the client. It has Odoo add the scenario's server, and call each tool through the gate."""

import json
import os
import sys

from devkit.instance import DATABASE

from ..session import Session
from ..signing_in import sign_in

SAMPLES = {"string": "sample", "integer": 2, "number": 2.5, "boolean": True, "object": {}, "array": []}
SCENARIO = os.environ.get("MCP_CONFORMANCE_SCENARIO", "")
CONTEXT = json.loads(os.environ.get("MCP_CONFORMANCE_CONTEXT", "{}"))
#: The runner wants this very address as the client id, so it is entered by hand. Nothing fetches it.
DOCUMENT_URL = "https://conformance-test.local/client-metadata.json"
MOST_SIGN_INS = 3


def sample_arguments(schema):
    return {name: SAMPLES[schema["properties"][name]["type"]] for name in schema.get("required", ())}


def calls(schemas):
    """Those that the scenario asks for, or else one for each tool."""
    if asked := CONTEXT.get("toolCalls"):
        return [(call["name"], call["arguments"]) for call in asked]
    if "json_schema_echo" in schemas:
        return [("json_schema_echo", {"schema": schemas["json_schema_2020_12_tool"]})]
    return [(name, sample_arguments(schema)) for name, schema in schemas.items()]


def authentication():
    """What an administrator would enter on the form."""
    if not SCENARIO.startswith("auth/"):
        return {}
    return {
        "auth_type": "client_credentials" if "client-credentials" in SCENARIO else "oauth",
        "oauth_client": DOCUMENT_URL if SCENARIO == "auth/basic-cimd" else CONTEXT.get("client_id"),
        "api_key": CONTEXT.get("client_secret"),
    }


def use_tools(admin, user, server):
    admin.call("ai.mcp.server", "action_discover", [server])
    usable = admin.call("ai.mcp.tool", "search", [("server_id", "=", server), ("flaw", "in", [False, ""])])
    admin.call("ai.mcp.tool", "write", usable, {"enabled": True, "read_only": True})
    offered = (tool for tool in user.call("ai.gate", "list_tools") if tool["capability"] == "mcp")
    for name, arguments in calls({tool["name"].removeprefix("mcp_runner_"): tool["schema"] for tool in offered}):
        sys.stdout.write(f"{name}: {user.call('ai.gate', 'call_tool', f'mcp_runner_{name}', arguments)}\n")


def sign_in_and_use_tools(admin, user, server):
    """Like an administrator, it signs in again when the form says so, and gives up in the end."""
    for _attempt in range(MOST_SIGN_INS):
        sign_in(admin, server)
        if failure := admin.value("ai.mcp.server", server, "sign_in_failure"):
            sys.exit(failure)
        use_tools(admin, user, server)
        if admin.value("ai.mcp.server", server, "sign_in_state") == "in":
            return
    sys.exit("The server accepts no sign-in.")


def main(odoo_url, server_url):
    admin, user = (Session(odoo_url, DATABASE, login, login) for login in ("admin", "user"))
    server = admin.call("ai.mcp.server", "create", {"name": "Runner", "base_url": server_url, **authentication()})
    try:
        (sign_in_and_use_tools if authentication() else use_tools)(admin, user, server)
    finally:
        admin.call("ai.mcp.server", "unlink", [server])


if __name__ == "__main__":
    main(*sys.argv[1:])
