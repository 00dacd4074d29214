"""Fetching from the web, under a guard."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from urllib.parse import urljoin

from ..net import http
from ..net.addresses import Guard, host_of, normal
from ..net.errors import OutsideError
from ..net.interrupt import Interrupt
from . import pages, text

SECONDS = 20
PAGE_BYTES = 5_000_000
REDIRECTS = 5
MOVED = (301, 302, 303, 307, 308)
HEAD_BYTES = 4_096
HTML = ("text/html", "application/xhtml+xml")
NOT_TEXT = re.compile(r"(image|audio|video|font)/(?!svg)")


@dataclass(frozen=True)
class Answer:
    url: str
    status: int
    media_type: str
    charset: str
    data: bytes
    #: Where a redirect leads, as the server wrote it.
    location: str = ""

    def text(self) -> str:
        """In the encoding that the header names, or else the document itself."""
        decoded = None if NOT_TEXT.match(self.media_type) else text.decode(self.data, self.charset, is_html=True)
        if decoded is None:
            raise OutsideError("binary", f"This is a file of {len(self.data)} bytes, not a page of text.")
        return decoded.content


class Web:
    def __init__(self, guard: Guard, interrupt: Interrupt) -> None:
        self.guard = guard
        self.interrupt = interrupt

    def request(
        self, method: str, url: str, headers: Mapping[str, str] | None = None, body: bytes | None = None
    ) -> Answer:
        """Whatever its status. No redirect is followed, so a key goes nowhere else."""
        with http.within(SECONDS, self.interrupt) as interrupt:
            return self._once(method, normal(url), interrupt, PAGE_BYTES, headers, body)

    def get(self, url: str, limit: int = PAGE_BYTES) -> Answer:
        """Follows redirects, each under the guard. Any status but 200 is an error."""
        with http.within(SECONDS, self.interrupt) as interrupt:
            for _hop in range(REDIRECTS + 1):
                answer = self._once("GET", normal(url), interrupt, limit)
                if answer.status == 200:
                    return answer
                if answer.status not in MOVED or not answer.location:
                    raise OutsideError("http", f"{host_of(answer.url)} answered with HTTP {answer.status}.")
                url = _moved(answer.url, answer.location)
        raise OutsideError("http", f"There were more than {REDIRECTS} redirects.")

    def page(self, url: str) -> tuple[str, str, str]:
        """Its final URL, its title and its text."""
        answer = self.get(url)
        source = answer.text()
        is_html = answer.media_type in HTML or (not answer.media_type and "<html" in source[:HEAD_BYTES].lower())
        return (answer.url, *pages.readable(source, answer.url)) if is_html else (answer.url, "", source)

    def _once(
        self,
        method: str,
        url: str,
        interrupt: Interrupt,
        limit: int,
        headers: Mapping[str, str] | None = None,
        body: bytes | None = None,
    ) -> Answer:
        with http.exchange(method, url, interrupt, headers, body, self.guard.addresses(url)) as response:
            data = response.read(limit) if response.status < 300 else b""
            location = response.headers.get("Location", "")
            return Answer(url, response.status, response.media_type, response.charset, data, location)


def _moved(url: str, location: str) -> str:
    try:
        # Headers are read as Latin-1, and servers write UTF-8.
        return normal(urljoin(url, location.encode("latin-1").decode(errors="replace")))
    except (ValueError, OutsideError):
        raise OutsideError("address", f"{host_of(url)} redirects to what is not a web address.") from None
