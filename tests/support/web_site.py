"""A scripted web site on loopback, for tests only."""

import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Page:
    body: bytes | str = b""
    type: str = "text/html; charset=utf-8"
    status: int = 200
    headers: dict = field(default_factory=dict)
    #: After the body, send a space now and then for as long as the client stays.
    drips: bool = False


@dataclass
class Visit:
    method: str
    path: str
    headers: dict
    body: bytes


def moved(url):
    return Page(status=302, headers={"Location": url})


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_args):
        """Keep the tests' output clean."""

    def answer(self):
        body = self.rfile.read(int(self.headers.get("Content-Length") or 0))
        visit = Visit(self.command, self.path, {name.lower(): value for name, value in self.headers.items()}, body)
        self.server.visits.append(visit)
        page = self.server.pages.get(self.path.partition("?")[0], Page(status=404))
        page = page(visit) if callable(page) else page
        try:
            self.send_response(page.status)
            for name, value in {"Content-Type": page.type, **page.headers}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(page.body.encode() if isinstance(page.body, str) else page.body)
            while page.drips and not self.server.closed.wait(0.05):
                self.wfile.write(b" ")
        except OSError:
            self.server.left.set()

    do_GET = do_POST = do_DELETE = answer


class Site(ThreadingHTTPServer):
    """`pages` maps a path to a Page, or to a function of the Visit."""

    def __init__(self, host="127.0.0.1"):
        super().__init__((host, 0), _Handler)
        self.url = f"http://{host}:{self.server_port}"
        self.pages, self.visits = {}, []
        self.closed, self.left = threading.Event(), threading.Event()
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def close(self):
        self.closed.set()
        self.shutdown()
        self.server_close()

    def serve(self, page, path="/page"):
        self.pages[path] = page
        return self.url + path
