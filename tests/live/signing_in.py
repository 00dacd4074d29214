"""Pressing Sign In on an MCP server's form, without a browser, where the other service asks no questions."""

import requests

from .session import TIMEOUT


def sign_in(session, server):
    action = session.call("ai.mcp.server", "action_sign_in", [server])
    # Client credentials send nobody anywhere.
    if isinstance(action, dict):
        back = requests.get(action["url"], allow_redirects=False, timeout=TIMEOUT).headers["Location"]
        requests.get(back, cookies=session.cookies, allow_redirects=False, timeout=TIMEOUT).raise_for_status()
