"""A real browser on a running server, driven over Chromium's own protocol."""

import itertools
import json
from contextlib import closing, contextmanager

import requests
import websocket

from devkit import browser, process
from devkit.cache import scratch

from .harness import log_for, wait_until


class Page:
    def __init__(self, connection, url):
        self.connection = connection
        self.url = url
        self.numbers = itertools.count(1)

    def send(self, method, **params):
        number = next(self.numbers)
        self.connection.send(json.dumps({"id": number, "method": method, "params": params}))
        while (message := json.loads(self.connection.recv())).get("id") != number:
            continue
        return message.get("result", {})

    def run(self, script):
        """Gives nothing while the page is loading."""
        return self.send("Runtime.evaluate", expression=script, returnByValue=True).get("result", {}).get("value")

    def visit(self, path):
        self.send("Page.navigate", url=self.url + path)
        self.see(".o_ai_systray")

    def see(self, selector, text="", then="true", seconds=120):
        candidates = f"[...document.querySelectorAll({json.dumps(selector)})]"
        found = f"{candidates}.find(e => e.textContent.includes({json.dumps(text)}))"
        wait_until(lambda: self.run(f"(e => !!e && ({then}, true))({found})"), f"{selector} {text}", seconds)

    def click(self, selector, text=""):
        self.see(selector, text, "e.click()")

    def fill(self, selector, value):
        events = "['input', 'change'].forEach(name => e.dispatchEvent(new Event(name, {bubbles: true})))"
        self.see(selector, then=f"e.value = {json.dumps(value)}, {events}")

    def pick(self, name, data):
        """Upload a file in the chat."""
        file = f"new File([new Uint8Array({list(data)})], {json.dumps(name)})"
        chosen = f"(t => (t.items.add({file}), t.files))(new DataTransfer())"
        self.see(".o_ai_picker", then=f"e.files = {chosen}, e.dispatchEvent(new Event('change'))")

    def ask(self, text):
        self.fill("#o_ai_input", text)
        self.click(".o_ai_send:enabled")


@contextmanager
def opened(session):
    """Logged in as that session."""
    port = process.free_port()
    with scratch() as folder:
        options = [
            "--headless",
            "--no-sandbox",
            "--disable-gpu",
            "--window-size=1600,900",
            f"--user-data-dir={folder}/profile",
        ]
        command = [
            browser.wrapper(folder / "bin") / "google-chrome",
            *options,
            f"--remote-debugging-port={port}",
            "about:blank",
        ]
        with process.started(command, log_for("chromium"), env=process.clean_environment()):
            address = wait_until(lambda: _first_page(port), "Chromium")
            with closing(websocket.create_connection(address, timeout=300, suppress_origin=True)) as connection:
                page = Page(connection, session.url)
                page.send("Network.setCookie", name="session_id", value=session.cookies["session_id"], url=session.url)
                yield page


def _first_page(port):
    try:
        targets = requests.get(f"http://{process.LOOPBACK}:{port}/json", timeout=30).json()
    except requests.ConnectionError:
        return None
    return next((target["webSocketDebuggerUrl"] for target in targets if target["type"] == "page"), None)
