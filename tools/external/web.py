"""`web_search`, `web_fetch` and `fetch_file_to_field`."""

import base64
import hashlib
import posixpath
import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any
from urllib.parse import unquote, urlsplit

from odoo import _, fields, models
from odoo.tools import human_size
from odoo.tools.mimetypes import guess_mimetype

from ... import options
from ...gate.access.read_access import Reach
from ...gate.calls.card import Card
from ...gate.calls.external_call import Cargo, Errand, Waits
from ...gate.inputs import schemas
from ...gate.tool import Arguments, Result, Tool
from ...gate.verdict import Invalid, Operation, Refused
from ...gate.writes.change import Change, Done
from ...gate.writes.checks.request_check import Permits
from ...gate.writes.values import Values
from ...net.addresses import Guard, entries, normal
from ...net.errors import OutsideError
from ...net.interrupt import Interrupt
from ...outside.search import Hit
from ...outside.web import Web
from ...runner.provenance import is_supplied
from ...util.text import storable
from ..results import paging

FILE_BYTES = 10_000_000
TITLE_CHARS = 200
SNIPPET_CHARS = 400
FETCHING = ("web_fetch", "fetch_file_to_field")


class Browsing:
    def __init__(self, reach: Reach, arguments: Arguments) -> None:
        self.reach = reach
        self.env = reach.env
        self.arguments = arguments
        self.settings = reach.scope.settings
        self.guard = Guard(entries(self.settings.web_domains), options.private_hosts())

    def search(self) -> Errand:
        if not (text := " ".join(self.arguments["query"].split())):
            raise Invalid("`query` must not be empty.")
        self._check_daily(("web_search",), self.settings.searches_per_day)
        backend, query = self.env["ai.search.engine"]._in_use()._prepare(text)
        guard = self.guard

        def perform(interrupt: Interrupt) -> Result:
            # The allowed domains are about the results, not about the engine.
            return _results(backend.search(Web(Guard(private=guard.private), interrupt), query), guard, query.count)

        return Errand(perform)

    def fetch(self) -> Errand:
        offset = self.arguments.get("offset", 0)

        def read(web: Web, url: str) -> Result:
            final, title, text = web.page(url)
            notes = [] if text.strip() else ["The page has no text. It may need a browser to show any."]
            return {"url": final, "title": title[:TITLE_CHARS], **paging.page("text", text, offset, notes)}

        return self._errand(read)

    def fetch_file(self) -> Errand | Change:
        """First the errand. Given its cargo, the change."""
        if cargo := self.reach.scope.cargo:
            return self._change(cargo.data, is_fetched=True)
        # Nothing is fetched for a write that is not allowed.
        permits = Permits(self.reach, self._change(b"-").ask)
        permits.before()
        permits.conclude()
        return self._errand(_download)

    def _errand(self, work: Callable[[Web, str], Any]) -> Errand:
        url, guard = normal(self.arguments["url"]), self.guard
        guard.check(url)
        self._check_daily(FETCHING, self.settings.fetches_per_day)
        is_safe = not self.reach.scope.origin.informed or is_supplied(self.reach, url)
        return Errand(
            lambda interrupt: work(Web(guard, interrupt), url),
            Waits.NEVER if is_safe else Waits.ALWAYS,
            Card(
                _("Fetch from the web"),
                ((_("Address"), url),),
                notes=(_("The model chose this address after reading business data, which an address can carry out."),),
                is_change=False,
            ),
        )

    def _check_daily(self, tools: tuple[str, ...], most: int) -> None:
        if self.env["ai.log"]._outings_today(tools) >= most:
            raise Refused(
                "limit", _("The limit of %s such calls a day is reached. It starts anew at midnight UTC.", most)
            )

    def _change(self, data: bytes, is_fetched: bool = False) -> Change:
        values, url, name = Values(self.reach), normal(self.arguments["url"]), self.arguments.get("field")
        model = values.target(self.arguments["model"], Operation.WRITE)
        if name and self.reach.known(model, name).type != "binary":
            files = [field.name for field in self.reach.visible(model) if field.type == "binary" and not field.readonly]
            raise Invalid(f"{name} holds no file. Leave `field` out to attach it, or use one of: {', '.join(files)}.")
        # Odoo takes whatever starts with "<" for an image, such as a page that asks to log in.
        is_image = isinstance(model._fields.get(name), fields.Image)
        if is_fetched and is_image and not guess_mimetype(data).startswith("image/"):
            raise Invalid(f"{name} holds an image, and what is at this address is not one.")
        content = {name: base64.b64encode(data).decode()} if name else {}
        ask, label = values.ask(Operation.WRITE, model, [self.arguments["id"]], content), self.reach.model_label(model)
        details = ((_("From"), url), (_("Size"), human_size(len(data))), ("SHA-256", hashlib.sha256(data).hexdigest()))
        if name:
            return Change(ask, _("Put a file in a field: %s", label), details=details)
        filename = _filename(self.arguments.get("filename") or unquote(urlsplit(url).path))

        def attach(record: models.BaseModel) -> Done:
            values = {"name": filename, "raw": data, "res_model": record._name, "res_id": record.id}
            made = record.env["ir.attachment"].create(values)
            return Done(record, {"ids": record.ids, "attachment_id": made.id}, told=((made._name, made.id),))

        named = ((_("Attachment"), filename), *details)
        return Change(ask, _("Attach a file: %s", label), attach, named, adds=True, undoable=False)


def _download(web: Web, url: str) -> Cargo:
    data = web.get(url, FILE_BYTES).data
    if not data:
        raise OutsideError("empty", "The file is empty.")
    return Cargo(data)


def _filename(path: str) -> str:
    name = "".join(filter(str.isprintable, posixpath.basename(path.replace("\\", "/")))).strip()
    return name[-TITLE_CHARS:] or "download"


def _results(hits: list[Hit], guard: Guard, count: int) -> Result:
    found: dict[str, Hit] = {}
    for hit in hits:
        with suppress(OutsideError):
            if re.match("https?://", hit.url):
                found.setdefault(normal(hit.url), hit)
    if hits and not found:
        raise OutsideError("search_failed", "The search engine's results have no usable address.")
    results = [
        {"title": storable(hit.title)[:TITLE_CHARS], "url": url, "snippet": storable(hit.snippet)[:SNIPPET_CHARS]}
        for url, hit in found.items()
        if guard.lists(url)
    ]
    if barred := len(found) - len(results):
        allowed = ", ".join(guard.domains)
        note = f"{barred} results outside the allowed domains are left out. Search with site: for {allowed}."
        return {"results": results[:count], "notes": [note]}
    return {"results": results[:count]}


WEB_SEARCH = Tool(
    name="web_search",
    description="Search the web. Gives titles, URLs and snippets.",
    schema=schemas.arguments({"query": {**schemas.TEXT, "maxLength": 500}}),
    capabilities=("web",),
    handler=lambda reach, arguments: Browsing(reach, arguments).search(),
    category="retrieval",
    tags=("web", "search"),
    outside=True,
    public=True,
)
WEB_FETCH = Tool(
    name="web_fetch",
    description="Read a web page as text.",
    schema=schemas.arguments({"url": schemas.TEXT}, {"offset": schemas.COUNT}),
    capabilities=("web",),
    handler=lambda reach, arguments: Browsing(reach, arguments).fetch(),
    category="retrieval",
    tags=("web",),
    outside=True,
    public=True,
)
FETCH_FILE_TO_FIELD = Tool(
    name="fetch_file_to_field",
    description="Download a file into a record's binary or image `field`. Without one, attach it to the record.",
    schema=schemas.arguments(
        {"url": schemas.TEXT, "model": schemas.MODEL, "id": schemas.ID},
        {"field": schemas.TEXT, "filename": schemas.TEXT},
    ),
    capabilities=("write", "web"),
    handler=lambda reach, arguments: Browsing(reach, arguments).fetch_file(),
    tags=("web", "write"),
    writes=True,
    outside=True,
)
