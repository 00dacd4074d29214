"""Answering one MCP request. No state is kept, so any worker can answer any request."""

import json
from collections.abc import Mapping
from typing import Any, Protocol

from . import protocol
from .protocol import STATELESS, VERSION_HEADER, WITH_HANDSHAKE, in_base64

CAPABILITIES: dict[str, Any] = {"tools": {}}
#: What is on offer depends on the caller, and on settings that bite at once.
UNCACHED = {"ttlMs": 0, "cacheScope": "private"}
#: The only revision with batches. A request that names no revision is taken to be of this one.
WITH_BATCHES = "2025-03-26"
MAX_BATCH = 20

Message = dict[str, Any]
Reply = Message | list[Message] | None


class Tools(Protocol):
    def instructions(self) -> str: ...

    def listing(self) -> list[Message]: ...

    def call(self, name: str, arguments: Any) -> tuple[str, bool]:
        """The result as text, and whether it is an error. Raises `UnknownToolError`."""


class ProtocolError(Exception):
    def __init__(self, code: int, message: str, status: int = 400, **more: Any) -> None:
        super().__init__(message)
        self.error = {"code": code, "message": message, **more}
        self.status = status


class UnknownToolError(ProtocolError):
    def __init__(self, message: str) -> None:
        super().__init__(protocol.INVALID_PARAMS, message, 200)


def failure(error: ProtocolError, number: Any = None) -> tuple[int, Message]:
    return error.status, {"jsonrpc": "2.0", "id": number, "error": error.error}


def answer(body: bytes, headers: Mapping[str, str], tools: Tools) -> tuple[int, Reply]:
    """The HTTP status, and the reply if there is one."""
    try:
        given = json.loads(body)
    except (ValueError, RecursionError):
        return failure(ProtocolError(protocol.PARSE_ERROR, "The body is not JSON."))
    if isinstance(given, list) and headers.get(VERSION_HEADER, WITH_BATCHES) == WITH_BATCHES:
        return _answer_batch(given, headers, tools)
    return _answer_one(given, headers, tools)


def _answer_batch(messages: list[Any], headers: Mapping[str, str], tools: Tools) -> tuple[int, Reply]:
    greets = any(isinstance(message, dict) and message.get("method") == "initialize" for message in messages)
    if greets or not 1 <= len(messages) <= MAX_BATCH:
        fault = f"A batch has 1 to {MAX_BATCH} messages, and initialize is not among them."
        return failure(ProtocolError(protocol.INVALID_REQUEST, fault))
    replies = [reply for message in messages if (reply := _answer_one(message, headers, tools)[1])]
    return (200, replies) if replies else (202, None)


def _answer_one(message: Any, headers: Mapping[str, str], tools: Tools) -> tuple[int, Message | None]:
    number = None
    try:
        _check_shape(message)
        if "id" not in message or "method" not in message:
            return 202, None
        number, method, params = message["id"], message["method"], message.get("params") or {}
        is_stateless = _is_stateless(method, params, headers)
        result = _result(method, params, tools, is_stateless)
    except ProtocolError as error:
        return failure(error, number)
    if is_stateless:
        result |= {"resultType": "complete", "_meta": {protocol.SERVER_KEY: protocol.IDENTITY}}
    return 200, {"jsonrpc": "2.0", "id": number, "result": result}


def _check_shape(message: Any) -> None:
    if not (
        isinstance(message, dict)
        and message.get("jsonrpc") == "2.0"
        and type(message.get("id", 0)) in (int, str)
        and (
            isinstance(message.get("method"), str) or ("method" not in message and message.keys() & {"result", "error"})
        )
        and isinstance(message.get("params") or {}, dict)
    ):
        raise ProtocolError(protocol.INVALID_REQUEST, "Send one JSON-RPC 2.0 message.")


def _is_stateless(method: str, params: Message, headers: Mapping[str, str]) -> bool:
    """Raises unless the request is sound for the revision that it names."""
    meta = params["_meta"] if isinstance(params.get("_meta"), dict) else {}
    in_header = headers.get(VERSION_HEADER)
    if protocol.VERSION_KEY not in meta and (in_header in (None, *WITH_HANDSHAKE) or method == "initialize"):
        return False
    if protocol.VERSION_KEY in meta:
        name = params.get("name") if method == "tools/call" else None
        # Odoo's HTTP server leaves the spaces after a header's value.
        told_method, told_name = (headers.get(header, "").strip() for header in ("Mcp-Method", "Mcp-Name"))
        is_named = not isinstance(name, str) or told_name in (name, in_base64(name))
        if in_header != meta[protocol.VERSION_KEY] or told_method != method or not is_named:
            raise ProtocolError(protocol.HEADER_MISMATCH, "The MCP headers do not match the body.")
    if in_header != STATELESS:
        data = {"supported": [STATELESS, *WITH_HANDSHAKE], "requested": in_header}
        raise ProtocolError(protocol.UNSUPPORTED_VERSION, "Unsupported protocol version.", data=data)
    if not meta.keys() >= {protocol.VERSION_KEY, protocol.CAPABILITIES_KEY}:
        raise ProtocolError(protocol.INVALID_PARAMS, "_meta must name the version and the client's capabilities.")
    return True


def _result(method: str, params: Message, tools: Tools, is_stateless: bool) -> Message:
    if method == "tools/call":
        if not isinstance(params.get("name"), str):
            raise UnknownToolError("Name the tool.")
        text, is_error = tools.call(params["name"], params.get("arguments"))
        return {"content": [{"type": "text", "text": text}], "isError": is_error}
    if method == "tools/list":
        return {"tools": tools.listing(), **(UNCACHED if is_stateless else {})}
    if method == "server/discover" and is_stateless:
        versions = [STATELESS, *WITH_HANDSHAKE]
        return {
            "supportedVersions": versions,
            "capabilities": CAPABILITIES,
            "instructions": tools.instructions(),
            **UNCACHED,
        }
    if method == "initialize" and not is_stateless:
        wanted = params.get("protocolVersion")
        return {
            "protocolVersion": wanted if wanted in WITH_HANDSHAKE else WITH_HANDSHAKE[0],
            "capabilities": CAPABILITIES,
            "serverInfo": protocol.IDENTITY,
            "instructions": tools.instructions(),
        }
    if method == "ping" and not is_stateless:
        return {}
    # To a client with a session, 404 would mean that the session has ended.
    raise ProtocolError(protocol.METHOD_NOT_FOUND, "Method not found.", 404 if is_stateless else 200)
