"""`web_search`, `web_fetch` and `fetch_file_to_field`."""

import base64
import hashlib
import posixpath
import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any
from urllib.parse import unquote, urlsplit

from odoo import _, _lt, fields, models
from odoo.tools import human_size
from odoo.tools.mimetypes import guess_mimetype

from ... import options
from ...api import (
    Arguments,
    Card,
    Change,
    Done,
    ExternalCall,
    FetchedFile,
    Guard,
    Hit,
    Interrupt,
    Invalid,
    Kind,
    Operation,
    OutsideError,
    ReadAccess,
    Refused,
    Result,
    Tool,
    Values,
    Waits,
    Web,
    schemas,
)
from ...gate.writes.checks.request_check import RequestCheck
from ...net.addresses import entries, normal
from ...util.text import storable
from ..results import paging

FILE_BYTES = 10_000_000
TITLE_CHARS = 200
SNIPPET_CHARS = 400
FETCHING = ("web_fetch", "fetch_file_to_field")


class Browsing:
    def __init__(self, access: ReadAccess, arguments: Arguments) -> None:
        self.access = access
        self.env = access.env
        self.arguments = arguments
        self.settings = access.context.settings
        self.guard = Guard(entries(self.settings.web_domains), options.private_hosts())

    def search(self) -> ExternalCall:
        if not (text := " ".join(self.arguments["query"].split())):
            raise Invalid("`query` must not be empty.")
        self._check_daily(("web_search",), self.settings.searches_per_day)
        backend, query = self.env["ai.search.engine"]._in_use()._prepare(text)
        guard = self.guard

        def perform(interrupt: Interrupt) -> Result:
            # The allowed domains are about the results, not about the engine.
            return _results(backend.search(Web(Guard(private=guard.private), interrupt), query), guard, query.count)

        return ExternalCall(perform)

    def fetch(self) -> ExternalCall:
        offset = self.arguments.get("offset", 0)

        def read(web: Web, url: str) -> Result:
            final, title, text = web.page(url)
            notes = [] if text.strip() else ["The page has no text. It may need a browser to show any."]
            return {"url": final, "title": title[:TITLE_CHARS], **paging.page("text", text, offset, notes)}

        return self._external_call(read)

    def fetch_file(self) -> ExternalCall | Change:
        """First the download. Once the gate has the file, the change."""
        if file := self.access.context.fetched_file:
            return self._change(file.data, is_fetched=True)
        # Nothing is fetched for a write that is not allowed.
        request_check = RequestCheck(self.access, self._change(b"-").request)
        request_check.before()
        request_check.conclude()
        return self._external_call(_download)

    def _external_call(self, work: Callable[[Web, str], Any]) -> ExternalCall:
        url, guard = normal(self.arguments["url"]), self.guard
        guard.check(url)
        self._check_daily(FETCHING, self.settings.fetches_per_day)
        origin = self.access.context.origin
        is_safe = not origin.informed or self.env["ai.run"]._was_supplied(origin.run_id, url)
        return ExternalCall(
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
        if self.env["ai.log"]._external_calls_today(tools) >= most:
            raise Refused(
                "limit", _("The limit of %s such calls a day is reached. It starts anew at midnight UTC.", most)
            )

    def _change(self, data: bytes, is_fetched: bool = False) -> Change:
        values, url, name = Values(self.access), normal(self.arguments["url"]), self.arguments.get("field")
        model = values.target(self.arguments["model"], Operation.WRITE)
        if name and self.access.known(model, name).type != "binary":
            files = [
                field.name for field in self.access.visible(model) if field.type == "binary" and not field.readonly
            ]
            raise Invalid(f"{name} holds no file. Leave `field` out to attach it, or use one of: {', '.join(files)}.")
        # Odoo takes whatever starts with "<" for an image, such as a page that asks to log in.
        is_image = isinstance(model._fields.get(name), fields.Image)
        if is_fetched and is_image and not guess_mimetype(data).startswith("image/"):
            raise Invalid(f"{name} holds an image, and what is at this address is not one.")
        content = {name: base64.b64encode(data).decode()} if name else {}
        request, label = (
            values.request(Operation.WRITE, model, [self.arguments["id"]], content),
            self.access.model_label(model),
        )
        details = ((_("From"), url), (_("Size"), human_size(len(data))), ("SHA-256", hashlib.sha256(data).hexdigest()))
        if name:
            return Change(request, _("Put a file in a field: %s", label), details=details)
        filename = _filename(self.arguments.get("filename") or unquote(urlsplit(url).path))

        def attach(record: models.BaseModel) -> Done:
            values = {"name": filename, "raw": data, "res_model": record._name, "res_id": record.id}
            made = record.env["ir.attachment"].create(values)
            return Done(record, {"ids": record.ids, "attachment_id": made.id}, told=((made._name, made.id),))

        named = ((_("Attachment"), filename), *details)
        return Change(request, _("Attach a file: %s", label), attach, named, adds=True, undoable=False)


def _download(web: Web, url: str) -> FetchedFile:
    data = web.get(url, FILE_BYTES).data
    if not data:
        raise OutsideError("empty", "The file is empty.")
    return FetchedFile(data)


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
    label=_lt("Search the web"),
    subject="query",
    description="Search the web. Gives titles, URLs and snippets.",
    schema=schemas.arguments({"query": {**schemas.TEXT, "maxLength": 500}}),
    capabilities=("web",),
    handler=lambda access, arguments: Browsing(access, arguments).search(),
    category="retrieval",
    tags=("web", "search"),
    kind=Kind.EXTERNAL,
    public=True,
)
WEB_FETCH = Tool(
    name="web_fetch",
    label=_lt("Read a web page"),
    subject="url",
    description="Read a web page as text.",
    schema=schemas.arguments({"url": schemas.TEXT}, {"offset": schemas.COUNT}),
    capabilities=("web",),
    handler=lambda access, arguments: Browsing(access, arguments).fetch(),
    category="retrieval",
    tags=("web",),
    kind=Kind.EXTERNAL,
    public=True,
)
FETCH_FILE_TO_FIELD = Tool(
    name="fetch_file_to_field",
    label=_lt("Fetch a file"),
    description="Download a file into a record's binary or image `field`. Without one, attach it to the record.",
    schema=schemas.arguments(
        {"url": schemas.TEXT, "model": schemas.MODEL, "id": schemas.ID},
        {"field": schemas.TEXT, "filename": schemas.TEXT},
    ),
    capabilities=("write", "web"),
    handler=lambda access, arguments: Browsing(access, arguments).fetch_file(),
    tags=("web", "write"),
    kind=Kind.EXTERNAL_WRITE,
)
