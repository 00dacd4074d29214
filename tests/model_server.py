"""A scripted model on loopback, for tests only. It speaks the OpenAI and Anthropic formats and imports no Odoo.

with ModelServer() as model:
    model.script(call("search", {"model": "res.partner"}), say("You have three contacts."))
    ...  # point a provider at model.url
    model.requests[-1].results
"""

import itertools
import json
import re
import select
import threading
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

PATIENCE = 120
INPUT_TOKENS = 100
OUTPUT_TOKENS = 10
ANTHROPIC_REASONS = {"stop": "end_turn", "tool_calls": "tool_use", "length": "max_tokens", "content_filter": "refusal"}


@dataclass
class Turn:
    """One reply. A call is (name, arguments) or (name, arguments, id); text arguments are sent as they are."""

    text: str = ""
    calls: tuple = ()
    finish: str = ""
    thinking: str = ""
    #: Stay open and silent after the text, until this event is set or the client leaves.
    hold: threading.Event | None = None
    #: While held, send a space now and then, so that each moment has a fresh draft.
    drips: bool = False
    #: As `hold`, before the response's headers.
    hold_headers: threading.Event | None = None
    #: Drop the connection after the text.
    broken: bool = False
    status: int = 200
    headers: dict = field(default_factory=dict)
    #: Sent instead of a stream: bytes as they are, anything else as JSON.
    body: object = None
    chunked: bool = True


def say(text, **options):
    return Turn(text=text, **options)


def call(name, arguments, **options):
    return Turn(calls=((name, arguments),), **options)


def refuse(status, message="Something went wrong.", **headers):
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    return Turn(status=status, headers=headers, body={"error": {"message": message}})


def stream(*events):
    """An event stream written out by the test."""
    return Turn(body=b"".join(map(_event, events)))


@dataclass
class Received:
    path: str
    headers: dict
    body: dict
    #: Set when the client leaves while the reply is held.
    left: threading.Event = field(default_factory=threading.Event)

    @property
    def anthropic(self):
        return self.path.endswith("/messages")

    @property
    def system(self):
        return self.body["system"] if self.anthropic else self.body["messages"][0]["content"]

    @property
    def tools(self):
        """The names of the tools that the model may call."""
        if self.body.get("tool_choice") == {"type": "none"}:
            return []
        return [tool.get("function", tool)["name"] for tool in self.body.get("tools", [])]

    @property
    def parts(self):
        """The history in either format, as (user | assistant | call | result, text, call id)."""
        return [part for message in self.body["messages"] for part in _parts(message)]

    @property
    def results(self):
        return [text for kind, text, _id in self.parts if kind == "result"]

    @property
    def questions(self):
        return [text for kind, text, _id in self.parts if kind == "user"]

    def flaw(self):
        """Why a strict provider would reject this history, if it would."""
        roles = [message["role"] for message in self.body["messages"]]
        if any(first == second != "tool" for first, second in itertools.pairwise(roles)):
            return "roles must alternate"
        if roles[-1] == "assistant" and not self.anthropic:
            return "the last message is the assistant's"
        seen, unanswered = set(), set()
        for kind, text, call_id in self.parts:
            if kind == "call":
                if call_id in seen or not re.fullmatch(r"[\w-]+", call_id):
                    return "call ids must be unique and well formed"
                if not _is_object(text):
                    return "arguments must be a JSON object"
                seen.add(call_id)
                unanswered.add(call_id)
            elif kind == "result":
                if call_id not in unanswered:
                    return "a result answers no call"
                unanswered.remove(call_id)
            elif unanswered or not text.strip():
                return "a call has no result, or a text is blank"
        return "a call has no result" if unanswered else None


def _is_object(text):
    with suppress(ValueError):
        return isinstance(json.loads(text), dict)
    return False


def _parts(message):
    role, content = message["role"], message["content"]
    if role == "tool":
        yield "result", content, message["tool_call_id"]
    elif isinstance(content, str) and role != "system":
        yield role, content, None
    for block in content if isinstance(content, list) else []:
        if block["type"] == "text":
            yield role, block["text"], None
        elif block["type"] == "tool_use":
            yield "call", json.dumps(block["input"]), block["id"]
        elif block["type"] == "tool_result":
            yield "result", block["content"], block["tool_use_id"]
    for tool_call in message.get("tool_calls", []):
        yield "call", tool_call["function"]["arguments"], tool_call["id"]


def _event(data):
    name = f"event: {data['type']}\n" if isinstance(data, dict) and "type" in data else ""
    return f"{name}data: {data if isinstance(data, str) else json.dumps(data, ensure_ascii=False)}\n\n".encode()


def _pieces(text):
    return re.findall(r"\s*\S+|\s+", text)


def _openai(turn, calls):
    """The events up to the end of the text, and those after it."""

    def chunk(delta, reason=None):
        return {"object": "chat.completion.chunk", "choices": [{"index": 0, "delta": delta, "finish_reason": reason}]}

    head = [chunk({"role": "assistant", "content": None})]
    head += [chunk({"reasoning_content": piece}) for piece in _pieces(turn.thinking)]
    head += [chunk({"content": piece}) for piece in _pieces(turn.text)]
    tail = []
    for index, (name, arguments, call_id) in enumerate(calls):
        opening = {"index": index, "id": call_id, "type": "function", "function": {"name": name, "arguments": ""}}
        tail.append(chunk({"tool_calls": [opening]}))
        tail += [chunk({"tool_calls": [{"index": index, "function": {"arguments": p}}]}) for p in _pieces(arguments)]
    usage = {"prompt_tokens": INPUT_TOKENS, "completion_tokens": OUTPUT_TOKENS}
    reason = turn.finish or ("tool_calls" if calls else "stop")
    return head, [*tail, chunk({}, reason), {"choices": [], "usage": usage}, "[DONE]"]


def _anthropic(turn, calls):
    indexes = itertools.count()

    def block(start, deltas):
        index = next(indexes)
        return [
            {"type": "content_block_start", "index": index, "content_block": start},
            *({"type": "content_block_delta", "index": index, "delta": delta} for delta in deltas),
            {"type": "content_block_stop", "index": index},
        ]

    usage = {"input_tokens": INPUT_TOKENS - 50, "cache_read_input_tokens": 30, "cache_creation_input_tokens": 20}
    head = [{"type": "message_start", "message": {"role": "assistant", "usage": usage}}, {"type": "ping"}]
    if turn.thinking:
        deltas = [{"type": "thinking_delta", "thinking": piece} for piece in _pieces(turn.thinking)]
        head += block({"type": "thinking", "thinking": ""}, [*deltas, {"type": "signature_delta", "signature": "c2ln"}])
    if turn.text:
        head += block({"type": "text", "text": ""}, [{"type": "text_delta", "text": p} for p in _pieces(turn.text)])
    tail = []
    for name, arguments, call_id in calls:
        deltas = [{"type": "input_json_delta", "partial_json": piece} for piece in _pieces(arguments)]
        tail += block({"type": "tool_use", "id": call_id, "name": name, "input": {}}, deltas)
    reason = turn.finish or ("tool_calls" if calls else "stop")
    ending = {
        "delta": {"stop_reason": ANTHROPIC_REASONS.get(reason, reason)},
        "usage": {"output_tokens": OUTPUT_TOKENS},
    }
    return head, [*tail, {"type": "message_delta", **ending}, {"type": "message_stop"}]


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *_args):
        """Keep the tests' output clean."""

    def do_POST(self):
        self.close_connection = True
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        received = Received(self.path, {name.lower(): value for name, value in self.headers.items()}, body)
        turn = self.server.turn_for(received)
        try:
            self._answer(turn, received)
        except OSError:
            received.left.set()

    def _answer(self, turn, received):
        self._hold(turn.hold_headers)
        is_json = turn.body is not None and not isinstance(turn.body, bytes)
        headers = {"Content-Type": "application/json" if is_json else "text/event-stream", "Connection": "close"}
        if turn.chunked:
            headers["Transfer-Encoding"] = "chunked"
        self.send_response(turn.status)
        for name, value in {**headers, **turn.headers}.items():
            self.send_header(name, value)
        self.end_headers()
        if turn.body is None:
            head, tail = (_anthropic if received.anthropic else _openai)(turn, self.server.calls_of(turn))
            head, tail = map(_event, head), map(_event, tail)
        else:
            head, tail = [json.dumps(turn.body).encode() if is_json else turn.body], []
        self._write(turn, head)
        drip = [_event({"choices": [{"index": 0, "delta": {"content": " "}}]})] if turn.drips else []
        self._hold(turn.hold, lambda: self._write(turn, drip))
        if not turn.broken:
            self._write(turn, [*tail, b""])

    def _write(self, turn, chunks):
        for data in chunks:
            self.wfile.write(b"%x\r\n%s\r\n" % (len(data), data) if turn.chunked else data)

    def _hold(self, event, meanwhile=lambda: None):
        while event and not event.wait(0.02):
            meanwhile()
            if self.server.closed or select.select([self.connection], [], [], 0)[0]:
                raise ConnectionAbortedError


class ModelServer(ThreadingHTTPServer):
    """Answers each request with the script's next turn. A malformed history, or no turn left, gets HTTP 400."""

    request_queue_size = 128

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.requests = []
        self.closed = False
        self._turns = deque()
        self._forever = None
        self._ids = itertools.count(1)
        self._arrival = threading.Condition()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_exception):
        self.closed = True
        self.shutdown()
        self.server_close()

    def script(self, *turns, forever=None):
        """Add turns. A turn may be a function of the Received request. `forever` answers once they are used up."""
        self._turns.extend(turns)
        self._forever = forever

    def forget(self):
        """Drop the requests so far, and the turns that are left."""
        self.requests.clear()
        self._turns.clear()

    def wait_for(self, count):
        """Return the request of that number, counted from 1, once it has come."""
        with self._arrival:
            if not self._arrival.wait_for(lambda: len(self.requests) >= count, PATIENCE):
                raise AssertionError(f"The model got {len(self.requests)} requests, not {count}.")
            return self.requests[count - 1]

    def turn_for(self, received):
        with self._arrival:
            self.requests.append(received)
            self._arrival.notify_all()
            if flaw := received.flaw():
                return refuse(400, flaw)
            turn = self._turns.popleft() if self._turns else self._forever
        return (turn(received) if callable(turn) else turn) or refuse(400, "The test's script has no turn left.")

    def calls_of(self, turn):
        return [
            (name, args if isinstance(args, str) else json.dumps(args), rest[0] if rest else f"call_{next(self._ids)}")
            for name, args, *rest in turn.calls
        ]
