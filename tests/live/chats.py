"""Fifty people start a chat at once. Each does what the panel does, with a session and a websocket of their own."""

import json
import re
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from statistics import median, quantiles

import websocket
from support.model_server import ModelServer, say

from devkit import process
from devkit.bench.figures import figure
from devkit.console import pause, run_script

from .harness import serving

CHATS = 50
WITHIN_SECONDS = 5
#: The model's wait before its first token, and how long it then streams.
LATENCY = 0.5
STREAM_SECONDS = 10
WAVES = 3
POLL_SECONDS = 3
PATIENCE = 120
MOST_LAG_MS = 300
MOST_SLOWDOWN = 2
SET_UP = """
def main(env, url, count):
    env["ai.provider"].create({"name": "Streaming", "base_url": url, "model": "m1"})
    model = env["res.users"].search([("login", "=", "pilot")]).with_context(no_reset_password=True)
    for number in range(count):
        model.copy({"login": f"chat{number}"})
    env.flush_all()
    hashed = "SELECT password FROM res_users WHERE login = 'pilot'"
    env.cr.execute(f"UPDATE res_users SET password = ({hashed}) WHERE login ~ '^chat'")
"""
#: What the list of contacts asks for.
OTHER_REQUEST = {"domain": [], "specification": {name: {} for name in ("display_name", "email", "city")}, "limit": 80}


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
        self.bus.settimeout(POLL_SECONDS)

    def chat(self, text, at):
        """Its last state, when Send was pressed, and when the first text showed."""
        time.sleep(max(at - time.monotonic(), 0))
        sent, shown = time.monotonic(), None
        chat = self._call("start")
        run_id = self._call("send", [chat], text)
        must_read, read_at = True, sent
        while time.monotonic() < sent + PATIENCE:
            if must_read or time.monotonic() > read_at + POLL_SECONDS:
                [run], read_at = self._call("thread", [chat])["runs"], time.monotonic()
                shown = shown or (read_at if run["draft"] or run["items"] else None)
                if run["state"] not in ("queued", "running"):
                    break
            news = [each for each in self._news() if each["run_id"] == run_id]
            if any(each.get("draft") for each in news):
                read_at = time.monotonic()
                shown = shown or read_at
            must_read = any("draft" not in each for each in news)
        return run["state"], sent, shown or float("inf")

    def _call(self, method, *arguments):
        return self.session.call("ai.conversation", method, *arguments, context=self.context)

    def _news(self):
        with suppress(websocket.WebSocketTimeoutException):
            messages = [each["message"] for each in json.loads(self.bus.recv())]
            return [each["payload"] for each in messages if each["type"] == "ai_gate/run"]
        return []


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


def wave(panels, other, first_tokens):
    """The chats' outcomes, each with the time of its model's first token, and the other requests by their start."""
    start = time.monotonic() + 0.2
    with ThreadPoolExecutor(len(panels)) as threads:
        chats = [
            threads.submit(panel.chat, f"Chat {place}", start + place * WITHIN_SECONDS / len(panels))
            for place, panel in enumerate(panels)
        ]
        seconds = other_requests(other, lambda: all(chat.done() for chat in chats))
    return [(*chat.result(), first_tokens.pop(place, 0)) for place, chat in enumerate(chats)], {
        began - start: each for began, each in seconds.items()
    }


def main():
    first_tokens = {}

    def answer(request):
        time.sleep(LATENCY)
        end = threading.Event()
        threading.Timer(STREAM_SECONDS, end.set).start()
        first_tokens[int(re.search(r"Chat (\d+)", request.questions[0])[1])] = time.monotonic()
        return say("Once", hold=end, drips=True)

    options = {"gevent_port": process.free_port()}
    with ModelServer() as model, serving("chats", "sales", 2, options, durable=True) as odoo:
        model.script(forever=answer)
        odoo.instance.shell(SET_UP, url=model.url, count=CHATS)
        with ThreadPoolExecutor(2) as threads:
            panels = list(threads.map(lambda number: Panel(odoo, f"chat{number}"), range(CHATS)))
        other = odoo.login("user")
        # Each worker loads Odoo's caches, and each user's rights.
        wave(panels, other, first_tokens)
        chats, idle, busy = [], [], []
        for _wave in range(WAVES):
            until = time.monotonic() + WITHIN_SECONDS
            idle += other_requests(other, lambda until=until: time.monotonic() > until).values()
            outcomes, seconds = wave(panels, other, first_tokens)
            chats, busy = chats + outcomes, [*busy, *seconds.items()]
        for panel in panels:
            panel.bus.shutdown()
    done = sum(state == "done" for state, *_times in chats)
    lags = [shown - token for _state, _sent, shown, token in chats]
    added = [shown - sent - LATENCY for _state, sent, shown, _token in chats]
    most = f"at most {MOST_LAG_MS}"
    met = [figure("Chats that finished", str(done), str(len(chats)), done == len(chats))]
    what = f"From the model's first token to the panel: median {median(lags) * 1000:.0f} ms, p95"
    met.append(figure(what, f"{p95(lags):.0f} ms", most, p95(lags) <= MOST_LAG_MS))
    figure(f"From Send, less the model's wait: median {median(added) * 1000:.0f} ms, p95", f"{p95(added):.0f} ms")
    for when, end in (("throughout", PATIENCE), ("while they start", WITHIN_SECONDS)):
        loaded = p95([seconds for began, seconds in busy if began < end])
        what, slowdown = f"Other requests' p95 {when}: {loaded:.0f} ms / {p95(idle):.0f} ms idle", loaded / p95(idle)
        met.append(figure(what, f"{slowdown:.2f}", f"at most {MOST_SLOWDOWN}", slowdown <= MOST_SLOWDOWN))
    return 0 if all(met) else 1


if __name__ == "__main__":
    run_script(main)
