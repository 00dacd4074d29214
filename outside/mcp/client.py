"""Listing and calling the tools of an MCP server."""

import itertools
import json
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import Any

from ...net import http
from ...net.errors import OutsideError, without_key
from ...net.interrupt import Interrupt, Interrupted
from ...net.sse import read_events
from . import protocol
from .protocol import STATELESS, VERSION_HEADER, WITH_HANDSHAKE, header_value

MAX_BYTES = 5_000_000
MAX_TOOLS = 500
GOODBYE_SECONDS = 2
SESSION_HEADER = "Mcp-Session-Id"
TOKEN = re.compile(r"[\w!#$%&'*+.^`|~-]+", re.ASCII)

Message = dict[str, Any]


@dataclass(frozen=True)
class Peer:
    url: str
    key: str = field(default="", repr=False)
    #: For all that one tool call takes.
    seconds: float = 30


class RejectedError(OutsideError):
    """The server answered a request with an error."""


@contextmanager
def connected(peer: Peer, interrupt: Interrupt) -> Iterator["Session"]:
    session = Session(peer)
    try:
        with http.within(peer.seconds, interrupt) as session.interrupt:
            session.open()
            yield session
    finally:
        with suppress(OutsideError, Interrupted), http.within(GOODBYE_SECONDS, interrupt) as session.interrupt:
            session.close()


class Session:
    def __init__(self, peer: Peer) -> None:
        self.peer = peer
        self.interrupt = Interrupt()
        self.version = STATELESS
        self._session_id = ""
        self._ids = itertools.count(1)

    def open(self) -> None:
        with suppress(RejectedError):
            versions = self._request("server/discover", {}).get("supportedVersions")
            if isinstance(versions, list) and STATELESS in versions:
                return
        self.version = ""
        greeting = {"protocolVersion": WITH_HANDSHAKE[0], "capabilities": {}, "clientInfo": protocol.IDENTITY}
        version = self._request("initialize", greeting).get("protocolVersion")
        if version not in WITH_HANDSHAKE:
            raise OutsideError("mcp_error", "The MCP server speaks no revision of the protocol that is known here.")
        self.version = version
        self._send("POST", {"jsonrpc": "2.0", "method": "notifications/initialized"})

    def close(self) -> None:
        if self._session_id:
            self._send("DELETE", None)

    def tools(self) -> list[Message]:
        found: list[Message] = []
        page: Message = {}
        for _page in range(MAX_TOOLS):
            result = self._request("tools/list", page)
            if not isinstance(result.get("tools"), list):
                raise _malformed()
            found += [tool for tool in result["tools"] if isinstance(tool, dict) and isinstance(tool.get("name"), str)]
            if len(found) > MAX_TOOLS:
                break
            # An empty cursor is a cursor.
            if result.get("nextCursor") is None:
                return found
            page = {"cursor": result["nextCursor"]}
        raise OutsideError("too_large", f"The MCP server lists more than {MAX_TOOLS} tools, or pages without end.")

    def call(self, tool: Message, arguments: Message) -> tuple[str, bool]:
        """The result as text, and whether it is an error."""
        headers = {"Mcp-Name": header_value(tool["name"]), **dict(_mirrored(tool.get("inputSchema"), arguments))}
        result = self._request("tools/call", {"name": tool["name"], "arguments": arguments}, headers)
        if result.get("resultType", "complete") != "complete":
            raise OutsideError(
                "mcp_error", "The tool wants to ask for more, which is not supported. It did not finish."
            )
        blocks = result.get("content", [])
        if not isinstance(blocks, list) or not all(isinstance(block, dict) for block in blocks):
            raise _malformed()
        text = "\n".join(map(_block_text, blocks))
        if not text and result.get("structuredContent") is not None:
            text = json.dumps(result["structuredContent"], ensure_ascii=False)
        return text.replace(self.peer.key, "[key]") if self.peer.key else text, bool(result.get("isError"))

    def _headers(self) -> dict[str, str]:
        headers = {
            "Accept": "application/json, text/event-stream",
            "Content-Type": "application/json",
            "Authorization": self.peer.key and f"Bearer {self.peer.key}",
            VERSION_HEADER: self.version,
            SESSION_HEADER: self._session_id,
        }
        return {name: value for name, value in headers.items() if value}

    def _send(self, verb: str, message: Message | None) -> None:
        body = json.dumps(message).encode() if message else None
        with http.exchange(verb, self.peer.url, self.interrupt, self._headers(), body):
            return

    def _request(self, method: str, params: Message, routing: Mapping[str, str] | None = None) -> Message:
        headers, number = self._headers(), next(self._ids)
        if self.version == STATELESS:
            meta = {
                protocol.VERSION_KEY: STATELESS,
                protocol.CAPABILITIES_KEY: {},
                protocol.CLIENT_KEY: protocol.IDENTITY,
            }
            params, headers = {**params, "_meta": meta}, {**headers, "Mcp-Method": method, **(routing or {})}
        body = json.dumps({"jsonrpc": "2.0", "id": number, "method": method, "params": params}).encode()
        with http.exchange("POST", self.peer.url, self.interrupt, headers, body) as response:
            if response.status in (401, 403):
                raise OutsideError("key_refused", "The MCP server refused the key. It is missing or wrong.")
            if method == "initialize" and re.fullmatch(r"[!-~]+", response.headers.get(SESSION_HEADER, "")):
                self._session_id = response.headers[SESSION_HEADER]
            return self._result(response, number)

    def _result(self, response: http.Response, number: int) -> Message:
        is_stream = response.media_type == "text/event-stream"
        for text in read_events(response.chunks(MAX_BYTES, eager=True)) if is_stream else [response.read(MAX_BYTES)]:
            message = _parsed(text)
            if isinstance(message.get("error"), dict) and message.get("id") in (number, None):
                said = without_key(str(message["error"].get("message")), self.peer.key)
                raise RejectedError("mcp_error", f"The MCP server said: {said}")
            if message.get("id") == number and isinstance(message.get("result"), dict):
                return dict(message["result"])
        if response.status != 200:
            raise RejectedError(
                "broken" if response.status >= 500 else "mcp_error",
                f"The MCP server answered with HTTP {response.status}.",
            )
        raise OutsideError("broken", "The MCP server's answer broke off.") if is_stream else _malformed()


def _malformed() -> OutsideError:
    return OutsideError("mcp_error", "What answered is not an MCP server over Streamable HTTP.")


def _parsed(text: str | bytes) -> Message:
    with suppress(ValueError, RecursionError):
        if isinstance(message := json.loads(text), dict):
            return message
    return {}


def _block_text(block: Message) -> str:
    inner = block["resource"] if isinstance(block.get("resource"), dict) else block
    if isinstance(inner.get("text"), str):
        return str(inner["text"])
    return f"[{block.get('type')}, not shown: {inner.get('uri') or inner.get('mimeType') or 'no text'}]"


def _mirrored(schema: Any, value: Any) -> Iterator[tuple[str, str]]:
    """The arguments that a tool's schema wants repeated in headers."""
    if not isinstance(schema, dict):
        return
    name = schema.get("x-mcp-header")
    if isinstance(name, str) and TOKEN.fullmatch(name) and isinstance(value, str | int):
        yield f"Mcp-Param-{name}", header_value(value if isinstance(value, str) else json.dumps(value))
    if isinstance(value, dict) and isinstance(schema.get("properties"), dict):
        for key, inner in value.items():
            yield from _mirrored(schema["properties"].get(key), inner)
