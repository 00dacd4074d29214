"""A scripted model on loopback, for tests only. It speaks each provider's format and imports no Odoo.

with ModelServer() as model:
    model.script(call("search", {"model": "res.partner"}), say("You have three contacts."))
    ...  # point a provider at model.url
    model.requests[-1].results
"""

import base64
import importlib
import itertools
import json
import re
import selectors
import threading
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

# The live tests import this file by itself, and Odoo as part of the addon.
streams = importlib.import_module(f"{__package__}.model_streams" if __package__ else "model_streams")

PATIENCE = 120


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


def listing(*names):
    return Turn(body={"object": "list", "data": [{"id": name, "object": "model"} for name in names]})


def stream(*events):
    """An event stream written out by the test."""
    return Turn(body=b"".join(map(streams.event, events)))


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
    def responses(self):
        return self.path.endswith("/responses")

    @property
    def format(self):
        if self.anthropic:
            return streams.anthropic
        return streams.openai_responses if self.responses else streams.openai_chat

    @property
    def system(self):
        if self.anthropic:
            return self.body["system"][0]["text"]
        return self.body["instructions"] if self.responses else self.body["messages"][0]["content"]

    @property
    def tools(self):
        """The names of the tools that the model may call, directly or through `use_tool`."""
        if self.body.get("tool_choice") in ({"type": "none"}, "none"):
            return []
        return [*self.described, *self.on_demand]

    @property
    def described(self):
        """The tools that the request describes in full, by name."""
        return {tool.get("function", tool)["name"]: tool.get("function", tool) for tool in self.body.get("tools", [])}

    @property
    def on_demand(self):
        """The tools that it only names."""
        names = re.search(r"They are: ([^.]+)", self.described.get("use_tool", {}).get("description", ""))
        return names[1].split(", ") if names else []

    @property
    def parts(self):
        """The history in any format, as (user | assistant | call | result, text, call id)."""
        return [part for message in self.body["input" if self.responses else "messages"] for part in _parts(message)]

    @property
    def results(self):
        return [text for kind, text, _id in self.parts if kind == "result"]

    @property
    def questions(self):
        return [text for kind, text, _id in self.parts if kind == "user"]

    @property
    def images(self):
        """The bytes of each image that is in its format's own shape."""
        messages = self.body["input" if self.responses else "messages"]
        blocks = [block for each in messages if isinstance(each.get("content"), list) for block in each["content"]]
        if self.anthropic:
            sources = [block["source"] for block in blocks if block["type"] == "image"]
            urls = [f"data:{each['media_type']};{each['type']},{each['data']}" for each in sources]
        elif self.responses:
            urls = [block["image_url"] for block in blocks if block["type"] == "input_image"]
        else:
            urls = [block["image_url"]["url"] for block in blocks if block["type"] == "image_url"]
        return [base64.b64decode(url.removeprefix("data:image/jpeg;base64,"), validate=True) for url in urls]

    def flaw(self):
        """Why a strict provider would reject this history, if it would."""
        roles = ["user"] if self.responses else [message["role"] for message in self.body["messages"]]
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
    if message.get("type") == "function_call":
        yield "call", message["arguments"], message["call_id"]
    elif message.get("type") == "function_call_output":
        yield "result", message["output"], message["call_id"]
    role, content = message.get("role"), message.get("content")
    if role == "tool":
        yield "result", content, message["tool_call_id"]
    elif isinstance(content, str) and role != "system":
        yield role, content, None
    for block in content if isinstance(content, list) else []:
        if block["type"] in ("text", "input_text", "output_text"):
            yield role, block["text"], None
        elif block["type"] == "tool_use":
            yield "call", json.dumps(block["input"]), block["id"]
        elif block["type"] == "tool_result":
            yield "result", block["content"], block["tool_use_id"]
    for tool_call in message.get("tool_calls", []):
        yield "call", tool_call["function"]["arguments"], tool_call["id"]


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *_args):
        """Keep the tests' output clean."""

    def do_POST(self):
        self.close_connection = True
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        received = Received(self.path, {name.lower(): value for name, value in self.headers.items()}, body)
        turn = (
            self.server.vectors_for(received) if self.path.endswith("/embeddings") else self.server.turn_for(received)
        )
        try:
            self._answer(turn, received)
        except OSError:
            received.left.set()

    def do_GET(self):
        self.close_connection = True
        received = Received(self.path, {name.lower(): value for name, value in self.headers.items()}, {})
        self.server.listings.append(received)
        turn = self.server.model_list
        with suppress(OSError):
            self._answer(turn(received) if callable(turn) else turn, received)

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
            head, tail = received.format(turn, self.server.calls_of(turn, received.on_demand))
            head, tail = map(streams.event, head), map(streams.event, tail)
        else:
            head, tail = [json.dumps(turn.body).encode() if is_json else turn.body], []
        self._write(turn, head)
        drip = [streams.event({"choices": [{"index": 0, "delta": {"content": " "}}]})] if turn.drips else []
        self._hold(turn.hold, lambda: self._write(turn, drip))
        if not turn.broken:
            self._write(turn, [*tail, b""])

    def _write(self, turn, chunks):
        for data in chunks:
            self.wfile.write(b"%x\r\n%s\r\n" % (len(data), data) if turn.chunked else data)

    def _hold(self, event, meanwhile=lambda: None):
        with selectors.DefaultSelector() as client:
            client.register(self.connection, selectors.EVENT_READ)
            while event and not event.wait(self.server.drip_seconds):
                meanwhile()
                if self.server.closed or client.select(0):
                    raise ConnectionAbortedError


class ModelServer(ThreadingHTTPServer):
    """Answers each request with the script's next turn. A malformed history, or no turn left, gets HTTP 400."""

    request_queue_size = 128
    drip_seconds = 0.02

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.requests = []
        #: What a GET is answered with, and the GETs so far.
        self.model_list = listing("m1")
        self.listings = []
        #: Gives a text's vector, or the Turn that refuses its request. And the texts so far.
        self.embed = lambda _text: refuse(404)
        self.embedded = []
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

    def vectors_for(self, received):
        texts = received.body["input"]
        self.embedded += texts
        vectors = list(map(self.embed, texts))
        refusal = next((each for each in vectors if isinstance(each, Turn)), None)
        return refusal or Turn(
            body={"data": [{"index": at, "embedding": each} for at, each in enumerate(vectors)][::-1]}
        )

    def calls_of(self, turn, on_demand=()):
        """As a real model does, it calls through `use_tool` what the request only names."""
        calls = (
            ("use_tool", {"name": name, "arguments": args}, *rest) if name in on_demand else (name, args, *rest)
            for name, args, *rest in turn.calls
        )
        return [
            (name, args if isinstance(args, str) else json.dumps(args), rest[0] if rest else f"call_{next(self._ids)}")
            for name, args, *rest in calls
        ]
