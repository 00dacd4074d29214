"""The search back ends. Each gives hits or raises `OutsideError`: a failure must never look like no results."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import parse_qs, urlencode, urljoin, urlsplit

from ..net.errors import OutsideError
from . import pages
from .web import MOVED, Answer, Web

FAILED = "search_failed"


@dataclass(frozen=True)
class Hit:
    title: str
    url: str
    snippet: str = ""


@dataclass(frozen=True)
class Query:
    text: str
    #: How many hits are wanted. More are dropped.
    count: int
    url: str
    key: str = field(default="", repr=False)


@dataclass(frozen=True)
class Backend:
    search: Callable[[Web, Query], list[Hit]]
    #: Used where the administrator gives no address.
    usual_url: str = ""
    needs_key: bool = False
    needs_url: bool = False


def duckduckgo(web: Web, query: Query) -> list[Hit]:
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    answer = web.request("POST", query.url, form, urlencode({"q": query.text}).encode())
    root = pages.parse(answer.text())
    if answer.status in (202, 403, 429) or root.xpath("//form[@id='challenge-form']"):
        raise OutsideError(
            "blocked", "DuckDuckGo blocked this search. Try later, or have another search engine set up."
        )
    _check_status(answer)
    hits = [
        Hit(
            pages.words(link),
            _unwrapped(link.get("href", "")),
            " ".join(map(pages.words, result.find_class("result__snippet"))),
        )
        for result in root.find_class("web-result")
        if "result--ad" not in result.classes
        for link in result.find_class("result__a")[:1]
    ]
    if not hits and not root.find_class("no-results"):
        raise _unreadable()
    return hits


def serper(web: Web, query: Query) -> list[Hit]:
    headers = {"X-API-KEY": query.key, "Content-Type": "application/json"}
    answer = web.request("POST", query.url, headers, json.dumps({"q": query.text, "num": query.count}).encode())
    if answer.status in (401, 403):
        raise OutsideError(FAILED, "Serper refused the API key.")
    return _hits(_json(answer), "organic", "link", "snippet")


def searxng(web: Web, query: Query) -> list[Hit]:
    address = f"{query.url.rstrip('/').removesuffix('/search')}/search?{urlencode({'q': query.text, 'format': 'json'})}"
    answer = web.request("GET", address, {"Authorization": f"Bearer {query.key}"} if query.key else None)
    # The limiter sends some callers to the start page.
    if answer.status == 429 or (answer.status == 302 and answer.location.endswith("/")):
        raise OutsideError(
            "blocked",
            "SearXNG's limiter blocked this search, as it blocks programs. Whoever runs that SearXNG must list the "
            "Odoo server's IP address under pass_ip in limiter.toml, or switch the limiter off.",
        )
    if answer.status == 403:
        raise OutsideError(FAILED, "SearXNG refused the search. Its settings must list json under search.formats.")
    found = _json(answer)
    hits = _hits(found, "results", "url", "content")
    if not hits and found.get("unresponsive_engines"):
        raise OutsideError(FAILED, "The engines behind SearXNG did not answer.")
    return hits


BACKENDS = {
    "duckduckgo": Backend(duckduckgo, "https://html.duckduckgo.com/html/"),
    "serper": Backend(serper, "https://google.serper.dev/search", needs_key=True),
    "searxng": Backend(searxng, needs_url=True),
}


def _unwrapped(link: str) -> str:
    try:
        return parse_qs(urlsplit(link).query).get("uddg", [urljoin("https:", link)])[0]
    except ValueError:
        return ""


def _check_status(answer: Answer) -> None:
    if answer.status != 200:
        hint = " Redirects are not followed, so its address must be the final one." if answer.status in MOVED else ""
        raise OutsideError(FAILED, f"The search engine answered with HTTP {answer.status}.{hint}")


def _unreadable() -> OutsideError:
    return OutsideError(FAILED, "The search engine's answer could not be read.")


def _json(answer: Answer) -> dict[str, Any]:
    _check_status(answer)
    try:
        found = json.loads(answer.data)
    except (ValueError, RecursionError):
        raise _unreadable() from None
    if not isinstance(found, dict):
        raise _unreadable()
    return found


def _hits(found: dict[str, Any], listed: str, url: str, snippet: str) -> list[Hit]:
    rows = found.get(listed)
    if not isinstance(rows, list) or not all(isinstance(row, dict) for row in rows):
        raise _unreadable()
    return [Hit(*(str(row.get(key) or "") for key in ("title", url, snippet))) for row in rows]
