"""A file, and which kind it is. Its content decides that; its name only has to agree."""

import hashlib
import io
import re
import zipfile
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from pathlib import PurePosixPath

from odoo import api

from ..gate.verdict import Failed
from ..language import translator
from ..outside import text
from . import limits


class FileKind(Enum):
    PDF = "PDF"
    IMAGE = "PNG/JPEG/GIF/WebP/TIFF/BMP"
    WORKBOOK = "XLSX/XLS/ODS"
    DOCX = "DOCX"
    EMAIL = "EML"
    TEXT = "CSV/XML/TXT"


EXTENSIONS = {
    ".pdf": FileKind.PDF,
    **dict.fromkeys((".png", ".jpg", ".jpeg", ".gif", ".webp", ".tif", ".tiff", ".bmp"), FileKind.IMAGE),
    **dict.fromkeys((".xlsx", ".xlsm", ".xls", ".ods"), FileKind.WORKBOOK),
    ".docx": FileKind.DOCX,
    ".eml": FileKind.EMAIL,
    **dict.fromkeys((".csv", ".tsv", ".txt", ".xml", ".json", ".md"), FileKind.TEXT),
}
IMAGE_START = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\0|MM\0\*|BM....\0\0\0\0", re.DOTALL)
PDF_START = re.compile(rb"(?:\xef\xbb\xbf)?\s*%PDF-")
#: Office's formats from before 2007, and its newer ones once they have a password.
OLE_START = b"\xd0\xcf\x11\xe0"
#: A PDF ends with its marker. Some programs add a little after it.
PDF_TAIL_BYTES = 2_048


class BadFile(Failed):
    """The message is for the person whose file it is."""

    def __init__(self, message: str, code: str = "bad_file") -> None:
        super().__init__(code, message)


@dataclass(frozen=True)
class File:
    #: For the language of messages, and of text that does not name its encoding.
    env: api.Environment
    name: str
    data: bytes

    @cached_property
    def checksum(self) -> str:
        return hashlib.sha256(self.data).hexdigest()

    @cached_property
    def kind(self) -> FileKind:
        """Raises `BadFile` unless it is of a kind that can be read."""
        _ = translator(self.env)
        check_size(self.env, self.name, len(self.data))
        named, found = EXTENSIONS.get(PurePosixPath(self.name).suffix.lower()), self._by_content()
        if found is FileKind.TEXT and named is FileKind.EMAIL:
            return named
        if named and found is not named:
            message = _(
                "“%(name)s” is not what its name says: its content is not %(kinds)s.", name=self.name, kinds=named.value
            )
            if found:
                message += " " + _("It seems to be %s, so rename it or save it anew.", found.value)
            raise BadFile(message)
        if not found:
            kinds = ", ".join(kind.value for kind in FileKind)
            raise BadFile(_("“%(name)s” cannot be read. Save it as one of: %(kinds)s.", name=self.name, kinds=kinds))
        return found

    @cached_property
    def decoded(self) -> str | None:
        """None unless it is text."""
        found = text.decode(self.data, language=self.env.lang or "")
        return found.content if found else None

    def _by_content(self) -> FileKind | None:
        if PDF_START.match(self.data):
            if b"%%EOF" not in self.data.rstrip(b"\0 \r\n")[-PDF_TAIL_BYTES:]:
                # A PDF reader would show the pages that are left, as if they were all.
                raise self.damaged()
            return FileKind.PDF
        if IMAGE_START.match(self.data):
            return FileKind.IMAGE
        if self.data.startswith(b"PK\x03\x04"):
            return self._zipped()
        if self.data.startswith(OLE_START):
            if "EncryptedPackage".encode("utf-16-le") in self.data:
                raise self.encrypted()
            return FileKind.WORKBOOK if "Workbook".encode("utf-16-le") in self.data else None
        return None if self.decoded is None else FileKind.TEXT

    def _zipped(self) -> FileKind | None:
        _ = translator(self.env)
        try:
            members = zipfile.ZipFile(io.BytesIO(self.data)).infolist()
        except (zipfile.BadZipFile, NotImplementedError, ValueError):
            raise self.damaged() from None
        most = min(limits.UNPACKED_BYTES, max(limits.MEGABYTE, limits.UNPACKED_RATIO * len(self.data)))
        if sum(member.file_size for member in members) > most:
            raise BadFile(_("“%s” unpacks to far more than its own size, so it is not opened.", self.name), "limit")
        if any(member.flag_bits & 1 for member in members):
            raise self.encrypted()
        names = {member.filename for member in members}
        if "xl/workbook.xml" in names or b"opendocument.spreadsheet" in self.data[:200]:
            return FileKind.WORKBOOK
        return FileKind.DOCX if any(name.startswith("word/document") for name in names) else None

    def damaged(self) -> BadFile:
        _ = translator(self.env)
        return BadFile(_("“%s” is damaged or truncated. Save or download it again.", self.name))

    def encrypted(self) -> BadFile:
        _ = translator(self.env)
        return BadFile(_("“%s” is encrypted. Save a copy without its password.", self.name))


def check_size(env: api.Environment, name: str, size: int) -> None:
    _ = translator(env)
    if not size:
        raise BadFile(_("“%s” is empty.", name))
    if size > limits.FILE_BYTES:
        most = limits.FILE_BYTES // limits.MEGABYTE
        raise BadFile(_("“%(name)s” is too large. The limit is %(most)s MB.", name=name, most=most), "limit")
