"""`read_file`, `write_file` and `list_directory`."""

import difflib
import hashlib
import re
from typing import Any

from odoo import _, _lt, api

from ... import options
from ...api import (
    INSIDE_ODOO,
    Arguments,
    Card,
    ExternalCall,
    Interrupt,
    Invalid,
    Kind,
    OutsideError,
    ReadAccess,
    Refused,
    Result,
    Tool,
    Waits,
    limits,
    schemas,
    translator,
)
from ...outside import files, text
from ..results import paging

LINE_END = re.compile(r"\r\n?")
#: Beyond this many lines, finding the shortest diff could take minutes.
DIFFED_LINES = 5_000


class Files:
    def __init__(self, access: ReadAccess, arguments: Arguments) -> None:
        self.env = access.env
        self.arguments = arguments
        self.path = arguments.get("path", ".")
        folder = options.folder(self.env)
        if folder is None:
            raise Refused("unavailable", _unready(self.env))
        self.folder = folder
        files.steps(self.path)

    def read(self) -> ExternalCall:
        folder, path, language = self.folder, self.path, self.env.lang or ""
        encoding, offset = self.arguments.get("encoding", ""), self.arguments.get("offset", 0)
        if encoding and not text.codec(encoding):
            raise Invalid("There is no such encoding. Use a name such as utf-8, utf-16 or cp1250.")

        def perform(_interrupt: Interrupt) -> Result:
            data = folder.read(path)
            decoded = text.decode(data, encoding, language)
            if decoded is None:
                hint = "If it is UTF-16 text without a byte order mark, give utf-16-le or utf-16-be as `encoding`."
                raise OutsideError("binary", f"{path} is a binary file of {len(data)} bytes. {hint}")
            notes = []
            if decoded.guessed or "\ufffd" in decoded.content:
                notes.append(f"It was read as {decoded.encoding}. If letters look wrong, give another `encoding`.")
            return paging.page("content", LINE_END.sub("\n", decoded.content), offset, notes)

        return ExternalCall(perform)

    def entries(self) -> ExternalCall:
        folder, path, offset = self.folder, self.path, self.arguments.get("offset", 0)

        def perform(_interrupt: Interrupt) -> Result:
            found = folder.entries(path)
            return {"entries": found[offset : offset + limits.ROWS], "total": len(found), "offset": offset}

        return ExternalCall(perform)

    def save(self) -> ExternalCall:
        folder, path, content = self.folder, self.path, self.arguments["content"]
        before = folder.read_if_any(path)
        old = text.decode(before, language=self.env.lang or "") if before else None
        data, notes = self._encoded(content, old)
        if before and old is None:
            notes.append(_("This replaces a binary file of %s bytes.", len(before)))

        def perform(_interrupt: Interrupt) -> Result:
            if folder.read_if_any(path) != before:
                raise OutsideError("stale", f"{path} has changed since the preview. Nothing was written.")
            folder.save(path, data)
            return {"path": path, "bytes": len(data)}

        return ExternalCall(
            perform,
            Waits.AS_A_CREATE if before is None else Waits.AS_A_CHANGE,
            Card(
                _("Create a file") if before is None else _("Change a file"),
                ((_("File"), path),),
                _diff(old.content if old else "", content),
                tuple(notes),
                rests_on=before is not None and hashlib.sha256(before).hexdigest(),
            ),
            taints=False,
        )

    def _encoded(self, content: str, old: text.Text | None) -> tuple[bytes, list[str]]:
        """A file keeps its encoding and its line ends, so that the program that saved it can still open it."""
        if old is None:
            return content.encode(), []
        if "\r\n" in old.content:
            content = LINE_END.sub("\n", content).replace("\n", "\r\n")
        try:
            return old.mark + content.encode(old.encoding), []
        except UnicodeEncodeError:
            note = _("The new text does not fit the file's encoding, %s, so it is saved as UTF-8.", old.encoding)
            return content.encode("utf-8-sig"), [note]


def _diff(old: str, new: str) -> str:
    before, after = (LINE_END.sub("\n", each).removesuffix("\n").split("\n") if each else [] for each in (old, new))
    if max(len(before), len(after)) > DIFFED_LINES:
        return "\n".join([f"@@ -1,{len(before)} (all lines) +1,{len(after)} @@", *(f"+{line}" for line in after)])
    return "\n".join(list(difflib.unified_diff(before, after, lineterm=""))[2:])


def _unready(env: api.Environment) -> str:
    _ = translator(env)
    if not files.IS_SUPPORTED:
        return str(_("This is not available on a Windows server."))
    return "" if options.folder(env) else _("The server's configuration file has no ai_gate_files_path.")


PATH = {**schemas.TEXT, "maxLength": 1_000, "description": "Relative to your folder"}
SHARED: dict[str, Any] = {
    "capabilities": ("files",),
    "category": "filesystem",
    "places": INSIDE_ODOO,
    "unready": _unready,
}
READ_FILE = Tool(
    name="read_file",
    label=_lt("Read a file"),
    subject="path",
    description="Read a text file in your folder on the server.",
    schema=schemas.arguments({"path": PATH}, {"offset": schemas.COUNT, "encoding": schemas.TEXT}),
    handler=lambda access, arguments: Files(access, arguments).read(),
    tags=("files", "read"),
    kind=Kind.EXTERNAL,
    **SHARED,
)
WRITE_FILE = Tool(
    name="write_file",
    label=_lt("Write a file"),
    subject="path",
    description="Write a whole text file in your folder. It is made if it does not exist.",
    schema=schemas.arguments({"path": PATH, "content": {"type": "string"}}),
    handler=lambda access, arguments: Files(access, arguments).save(),
    tags=("files", "write"),
    kind=Kind.EXTERNAL_WRITE,
    **SHARED,
)
LIST_DIRECTORY = Tool(
    name="list_directory",
    label=_lt("List files"),
    subject="path",
    description="List the files and folders at a path, by default in your own folder.",
    schema=schemas.arguments({}, {"path": PATH, "offset": schemas.COUNT}),
    handler=lambda access, arguments: Files(access, arguments).entries(),
    tags=("files", "read"),
    kind=Kind.EXTERNAL,
    **SHARED,
)
