"""What both sides of MCP share."""

import base64
import re

STATELESS = "2026-07-28"
#: Newest first.
WITH_HANDSHAKE = ("2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05")
IDENTITY = {"name": "ai_gate", "title": "AI Gate for Odoo", "version": "1"}

VERSION_KEY = "io.modelcontextprotocol/protocolVersion"
CAPABILITIES_KEY = "io.modelcontextprotocol/clientCapabilities"
CLIENT_KEY = "io.modelcontextprotocol/clientInfo"
SERVER_KEY = "io.modelcontextprotocol/serverInfo"
VERSION_HEADER = "MCP-Protocol-Version"

PARSE_ERROR = -32700
INVALID_REQUEST = -32600
METHOD_NOT_FOUND = -32601
INVALID_PARAMS = -32602
HEADER_MISMATCH = -32020
UNSUPPORTED_VERSION = -32022


def header_value(text: str) -> str:
    """Text that would not survive in a header goes in base64."""
    is_plain = re.fullmatch(r"[ -~]*", text) and text == text.strip() and not re.fullmatch(r"=\?base64\?.*\?=", text)
    return text if is_plain else in_base64(text)


def in_base64(text: str) -> str:
    return f"=?base64?{base64.b64encode(text.encode(errors='replace')).decode()}?="
