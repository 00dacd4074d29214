"""Simulated people at the chat panel. Each does what the panel does, with a session and a websocket of their own."""

import json
import queue
import re
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from statistics import quantiles

import websocket
from support.model_server import say

from devkit import process
from devkit.console import pause

#: The model's wait before its first token.
LATENCY = 0.5
#: As `POLL` in static/src/chat/conversation.js.
POLL_SECONDS = 3
STREAMING_POLL_SECONDS = 8
PATIENCE = 300
SET_UP = """
def main(env, url, count):
    env["ai.provider"].create({"name": "Streaming", "base_url": url, "model": "m1", "max_parallel": 1000})
    model = env["res.users"].search([("login", "=", "pilot")]).with_context(no_reset_password=True)
    for number in range(count):
        model.copy({"login": f"chat{number}"})
    env.flush_all()
    hashed = "SELECT password FROM res_users WHERE login = 'pilot'"
    env.cr.execute(f"UPDATE res_users SET password = ({hashed}) WHERE login ~ '^chat'")
"""
#: What the list of contacts asks for.
OTHER_REQUEST = {"domain": [], "specification": {name: {} for name in ("display_name", "email", "city")}, "limit": 80}


@dataclass
class Chat:
    """The times are those of `time.monotonic`."""

    sent: float
    state: str = "queued"
    answer: str = ""
    first_token: float = 0
    #: Each time that the panel had more of the text.
    shown: list[float] = field(default_factory=list)

    @property
    def lag(self):
        return self.shown[0] - self.first_token if self.shown else float("inf")

    @property
    def added(self):
        """From Send to the first text, less the model's wait."""
        return self.lag + self.first_token - self.sent - LATENCY


class Panel:
    def __init__(self, odoo, login):
        self.session = odoo.login(login, "pilot")
        self.context = {**self.session.info["user_context"], "allowed_company_ids": [odoo.ref("base.main_company")]}
        cookie = "; ".join(f"{name}={value}" for name, value in self.session.cookies.items())
        address = f"{process.LOOPBACK}:{odoo.options['gevent_port']}"
        self.bus = websocket.create_connection(
            f"ws://{address}/websocket", origin=f"http://{address}", cookie=cookie, skip_utf8_validation=True
        )
        self.bus.send(json.dumps({"event_name": "subscribe", "data": {"channels": [], "last": 0}}))
        self._heard = queue.SimpleQueue()
        threading.Thread(target=self._listen, daemon=True).start()

    def chat(self, text, at):
        time.sleep(max(at - time.monotonic(), 0))
        chat = Chat(time.monotonic())
        conversation = self._call("start")
        run_id = self._call("send", [conversation], text)
        read_at = 0
        while time.monotonic() < chat.sent + PATIENCE:
            if time.monotonic() >= read_at:
                [run] = self._call("thread", [conversation])["runs"]
                read_at, chat.state = time.monotonic() + POLL_SECONDS, run["state"]
                if run["draft"] or run["items"]:
                    chat.shown.append(time.monotonic())
                if chat.state not in ("queued", "running"):
                    chat.answer = "".join(item["text"] for item in run["items"])
                    break
            news = [each for each in self._news(read_at) if each["run_id"] == run_id]
            if any(each.get("draft") for each in news):
                chat.shown.append(time.monotonic())
                read_at = time.monotonic() + STREAMING_POLL_SECONDS
            if any("draft" not in each for each in news):
                read_at = 0
        return chat

    def _call(self, method, *arguments):
        return self.session.call("ai.conversation", method, *arguments, context=self.context)

    def _listen(self):
        """All the time, as a browser does: Odoo drops a websocket that does not answer its pings."""
        with suppress(websocket.WebSocketConnectionClosedException, OSError):
            while text := self.bus.recv():
                messages = [each["message"] for each in json.loads(text)]
                self._heard.put([each["payload"] for each in messages if each["type"] == "ai_gate/run"])

    def _news(self, until):
        with suppress(queue.Empty):
            return self._heard.get(timeout=max(until - time.monotonic(), 0))
        return []


class People:
    """Their panels, and the scripted model that answers each by streaming text for `stream_seconds`."""

    def __init__(self, panels, model, stream_seconds):
        self.panels = panels
        self.stream_seconds = stream_seconds
        self._first_tokens = {}
        model.script(forever=self._answer)

    def chat(self, within, other, count=None):
        """Have them start within so many seconds. Give their chats, and `other_requests` by the seconds since then."""
        start, panels = time.monotonic() + 0.2, self.panels[:count]
        with ThreadPoolExecutor(len(panels)) as threads:
            futures = [
                threads.submit(panel.chat, f"Chat {place}", start + place * within / len(panels))
                for place, panel in enumerate(panels)
            ]
            seconds = other_requests(other, lambda: all(each.done() for each in reversed(futures)))
        chats = [each.result() for each in futures]
        for place, chat in enumerate(chats):
            chat.first_token = self._first_tokens.pop(place, 0)
        return chats, {began - start: each for began, each in seconds.items()}

    def _answer(self, request):
        time.sleep(LATENCY)
        place, end = int(re.search(r"Chat (\d+)", request.questions[0])[1]), threading.Event()
        threading.Timer(self.stream_seconds, end.set).start()
        self._first_tokens[place] = time.monotonic()
        return say(f"Answer {place}", hold=end, drips=True)


@contextmanager
def logged_in(odoo, model, count, stream_seconds):
    odoo.instance.shell(SET_UP, url=model.url, count=count)
    with ThreadPoolExecutor(2) as threads:
        panels = list(threads.map(lambda number: Panel(odoo, f"chat{number}"), range(count)))
    try:
        yield People(panels, model, stream_seconds)
    finally:
        for panel in panels:
            panel.bus.abort()


def answered(chats):
    """How many ended with their own answer."""
    return sum((chat.state, chat.answer.strip()) == ("done", f"Answer {place}") for place, chat in enumerate(chats))


def other_requests(session, until):
    """When each began, and its seconds. There are some 20 a second."""
    seconds = {}
    while not until():
        started = time.monotonic()
        session.call("res.partner", "web_search_read", **OTHER_REQUEST)
        seconds[started] = time.monotonic() - started
        pause(0.03)
    return seconds


def p95(values):
    return quantiles(values, n=20, method="inclusive")[-1] * 1000
