"""Listing and calling the tools of an MCP server."""

import itertools
import json
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import Any, Protocol

from ...net import http
from ...net.errors import OutsideError, without_key
from ...net.interrupt import Interrupt, Interrupted
from ...net.sse import Position, read_events
from . import mirroring, protocol
from .challenge import Challenge
from .protocol import STATELESS, VERSION_HEADER, WITH_HANDSHAKE, header_value

MAX_BYTES = 5_000_000
MAX_TOOLS = 500
#: For a message whose answer does not matter.
ASIDE_SECONDS = 2
#: Between two tries to resume a stream, whatever the server asks for.
MIN_RETRY_SECONDS = 0.1
SESSION_HEADER = "Mcp-Session-Id"
EVENT_STREAM = "text/event-stream"

Message = dict[str, Any]


class Bearer(Protocol):
    """Gives the tokens of a sign-in by OAuth, in place of a fixed key."""

    def token(self, interrupt: Interrupt) -> str: ...

    def renewed(self, interrupt: Interrupt) -> str:
        """Another, since the server has refused the last."""

    def refusal(self, challenge: Challenge) -> OutsideError:
        """Note that no token helps, and say what would."""


@dataclass(frozen=True)
class Peer:
    url: str
    key: str = field(default="", repr=False)
    #: For all that one tool call takes.
    seconds: float = 30
    bearer: Bearer | None = None


class UnauthorizedError(OutsideError):
    """The server turned a request away without acting on it."""

    def __init__(self, challenge: Challenge) -> None:
        message = "The MCP server refused the key. It is missing or wrong."
        if challenge.metadata_url:
            message += " The server offers a sign-in by OAuth, which a Settings user can choose on its form."
        super().__init__("key_refused", message)
        self.challenge = challenge


class RejectedError(OutsideError):
    """The server answered a request with an error, or with what is no answer."""

    def __init__(self, code: str, message: str, supported: Any = None) -> None:
        super().__init__(code, message)
        #: The revisions that it speaks, if it names them.
        self.supported = supported if isinstance(supported, list) else []


@contextmanager
def connected(peer: Peer, interrupt: Interrupt) -> Iterator["Session"]:
    session = Session(peer)
    try:
        with http.within(peer.seconds, interrupt) as session.interrupt:
            session.open()
            yield session
    finally:
        with suppress(OutsideError, Interrupted), http.within(ASIDE_SECONDS, interrupt) as session.interrupt:
            session.close()


class Session:
    def __init__(self, peer: Peer) -> None:
        self.peer = peer
        self.interrupt = Interrupt()
        self.version = STATELESS
        self._key = peer.key
        self._session_id = ""
        self._ids = itertools.count(1)

    def open(self) -> None:
        """Agree on the newest revision that both sides speak."""
        if self.peer.bearer:
            self._key = self.peer.bearer.token(self.interrupt)
        supported = self._discover()
        if STATELESS in supported:
            return
        try:
            version = self._initialize(_newest(supported) or WITH_HANDSHAKE[0])
        except RejectedError as error:
            if not (older := _newest(error.supported)):
                raise
            version = self._initialize(older)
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
        headers = {
            "Mcp-Name": header_value(tool["name"]),
            **dict(mirroring.headers(tool.get("inputSchema"), arguments)),
        }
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
        return text.replace(self._key, "[key]") if self._key else text, bool(result.get("isError"))

    def _discover(self, may_retry: bool = True) -> list[Any]:
        """The revisions that the server names. One from before the stateless revision names none."""
        try:
            versions = self._request("server/discover", {}).get("supportedVersions")
        except RejectedError as error:
            # Behind one address there may be several servers, of which only some are upgraded.
            return self._discover(may_retry=False) if may_retry and STATELESS in error.supported else error.supported
        return versions if isinstance(versions, list) else []

    def _initialize(self, wanted: str) -> Any:
        """The revision that the server picks."""
        self.version = self._session_id = ""
        greeting = {"protocolVersion": wanted, "capabilities": {}, "clientInfo": protocol.IDENTITY}
        return self._request("initialize", greeting).get("protocolVersion")

    def _headers(self) -> dict[str, str]:
        headers = {
            "Accept": f"application/json, {EVENT_STREAM}",
            "Content-Type": "application/json",
            "Authorization": self._key and f"Bearer {self._key}",
            VERSION_HEADER: self.version,
            SESSION_HEADER: self._session_id,
        }
        return {name: value for name, value in headers.items() if value}

    def _send(self, verb: str, message: Message | None, interrupt: Interrupt | None = None) -> None:
        body = json.dumps(message).encode() if message else None
        with http.exchange(verb, self.peer.url, interrupt or self.interrupt, self._headers(), body):
            return

    def _request(self, method: str, params: Message, routing: Mapping[str, str] | None = None) -> Message:
        """It is sent a second time only with a new token, after HTTP 401."""
        if not (bearer := self.peer.bearer):
            return self._request_once(method, params, routing)
        try:
            return self._request_once(method, params, routing)
        except UnauthorizedError as error:
            if error.challenge.status != 401 or error.challenge.lacks_scope:
                raise bearer.refusal(error.challenge) from None
        self._key = bearer.renewed(self.interrupt)
        try:
            return self._request_once(method, params, routing)
        except UnauthorizedError as error:
            raise bearer.refusal(error.challenge) from None

    def _request_once(self, method: str, params: Message, routing: Mapping[str, str] | None) -> Message:
        headers, number = self._headers(), next(self._ids)
        if self.version == STATELESS:
            meta = {
                protocol.VERSION_KEY: STATELESS,
                protocol.CAPABILITIES_KEY: {},
                protocol.CLIENT_KEY: protocol.IDENTITY,
            }
            params, headers = {**params, "_meta": meta}, {**headers, "Mcp-Method": method, **(routing or {})}
        body = json.dumps({"jsonrpc": "2.0", "id": number, "method": method, "params": params}).encode()
        position = Position()
        with http.exchange("POST", self.peer.url, self.interrupt, headers, body) as response:
            if response.status in (401, 403):
                raise UnauthorizedError(Challenge.of(response))
            if method == "initialize" and re.fullmatch(r"[!-~]+", response.headers.get(SESSION_HEADER, "")):
                self._session_id = response.headers[SESSION_HEADER]
            result = self._result(response, number, position)
        if result is None and (response.status != 200 or response.media_type != EVENT_STREAM):
            raise _no_answer(response.status)
        while result is None:
            result = self._resume(number, position)
        return result

    def _resume(self, number: int, position: Position) -> Message | None:
        """Ask for the rest of a stream that ended before its result. The request itself is never sent again."""
        broken = OutsideError("broken", "The MCP server's answer broke off.")
        last_id = position.last_id.decode("latin-1").strip()
        if self.version == STATELESS or not re.fullmatch(r"[ -~\x80-\xff]+", last_id):
            raise broken
        self.interrupt.sleep(max(position.retry_seconds, MIN_RETRY_SECONDS))
        headers = {**self._headers(), "Accept": EVENT_STREAM, "Last-Event-ID": last_id}
        try:
            with http.exchange("GET", self.peer.url, self.interrupt, headers) as response:
                if response.status == 200 and response.media_type == EVENT_STREAM:
                    return self._result(response, number, position)
        except OutsideError as error:
            # "Unreachable" would say that the request never arrived.
            if error.code != "unreachable":
                raise
        raise broken

    def _result(self, response: http.Response, number: int, position: Position) -> Message | None:
        """None if the response ends without it."""
        is_stream = response.media_type == EVENT_STREAM
        for text in _events(response, position) if is_stream else [response.read(MAX_BYTES)]:
            message = _parsed(text)
            if isinstance(error := message.get("error"), dict) and message.get("id") in (number, None):
                said, data = without_key(str(error.get("message")), self._key), error.get("data")
                supported = data.get("supported") if isinstance(data, dict) else None
                raise RejectedError("mcp_error", f"The MCP server said: {said}", supported)
            if message.get("id") == number and isinstance(message.get("result"), dict):
                return dict(message["result"])
            if is_stream and self.version != STATELESS and message.keys() >= {"id", "method"}:
                self._reply(message)
        return None

    def _reply(self, request: Message) -> None:
        """A server that asks something in the middle of a call waits for the answer."""
        unknown = {"error": {"code": protocol.METHOD_NOT_FOUND, "message": "Method not found."}}
        reply = {"jsonrpc": "2.0", "id": request["id"], **({"result": {}} if request["method"] == "ping" else unknown)}
        self.interrupt.check()
        # An interrupt watches one connection, and the session's is watching the stream.
        with suppress(OutsideError), http.within(ASIDE_SECONDS, Interrupt()) as aside:
            self._send("POST", reply, aside)


def _events(response: http.Response, position: Position) -> Iterator[str]:
    """A stream that is cut ends like one that is closed."""
    try:
        yield from read_events(response.chunks(MAX_BYTES, eager=True), position)
    except OutsideError as error:
        if error.code != "broken":
            raise


def _newest(supported: list[Any]) -> str | None:
    return next((version for version in WITH_HANDSHAKE if version in supported), None)


def _no_answer(status: int) -> OutsideError:
    if status == 200:
        return _malformed()
    message = f"The MCP server answered with HTTP {status}."
    if status in (404, 405):
        message += " The address must be that of Streamable HTTP, which often ends in /mcp, and not the older /sse."
    elif 300 <= status < 400:
        message += " Redirects are not followed, so the address must be the final one."
    return RejectedError("broken" if status >= 500 else "mcp_error", message)


def _malformed() -> OutsideError:
    return RejectedError("mcp_error", "What answered is not an MCP server over Streamable HTTP.")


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
