"""What there is to read in a file of any kind: its text, and the pages that only a model that can see can read."""

import base64
import email
import email.policy
import re
from collections.abc import Iterator
from dataclasses import dataclass
from email.message import EmailMessage

from odoo.tools import html2plaintext

from ..language import translator
from ..outside import text
from ..util.text import storable
from . import limits, sheets
from .file import BadFile, File, FileKind
from .parsing import parse

LINE_END = re.compile(r"\r\n?")
DECLARATION = re.compile(r"\A\s*<\?xml[^>]*>")
HEADERS = ("From", "To", "Cc", "Date", "Subject")


@dataclass(frozen=True)
class Content:
    text: str
    #: The pages that are images, each by its number, with the place in the text where it stands.
    images: tuple[tuple[int, int], ...] = ()


def read(file: File) -> Content:
    """Raises `BadFile` if it cannot be read, or holds nothing."""
    _ = translator(file.env)
    match file.kind:
        case FileKind.PDF:
            parsed = parse(file, "pdf")
            content = _paged(parsed["pages"], parsed["scanned"])
        case FileKind.IMAGE:
            count = parse(file, "image")
            content = _paged([""] * count, list(range(1, count + 1)))
        case FileKind.WORKBOOK:
            content = Content(_clean(sheets.as_text(file)))
        case FileKind.DOCX:
            content = Content(_clean(parse(file, "docx")))
        case FileKind.EMAIL:
            content = Content(_clean(_email_text(file)))
        case FileKind.TEXT:
            content = Content(_clean(file.decoded or ""))
    if not content.text.strip():
        raise BadFile(_("“%s” is empty.", file.name))
    return content


def image_of(file: File, page: int) -> str:
    """As a JPEG, in base64."""
    return str(parse(file, "pdf_page" if file.kind is FileKind.PDF else "image_page", page))


def embedded_xml(file: File) -> Iterator[bytes]:
    """The XML that the file is, or holds."""
    if file.kind is FileKind.PDF:
        yield from map(base64.b64decode, parse(file, "pdf")["embedded"])
    elif file.kind is FileKind.TEXT:
        yield file.data


def _clean(raw: str) -> str:
    return LINE_END.sub("\n", storable(raw))


def _paged(pages: list[str], scanned: list[int]) -> Content:
    whole, images = "", []
    for number, page in enumerate(pages, 1):
        if number in scanned:
            images.append((number, len(whole)))
        whole += f"[Page {number} of {len(pages)}{': an image' if number in scanned else ''}]\n{_clean(page)}\n"
    return Content(whole if images or any(pages) else "", tuple(images))


def _message(file: File) -> EmailMessage:
    message = email.message_from_bytes(file.data, policy=email.policy.default)
    if not any(name in message for name in HEADERS):
        raise file.damaged()
    return message


def attached_to(file: File) -> list[File]:
    """The files in an e-mail."""
    parts = (part for part in _message(file).walk() if part.get_filename() and not part.is_multipart())
    found = ((part.get_filename() or "", part.get_payload(decode=True)) for part in parts)
    return [File(file.env, storable(name), data) for name, data in found if isinstance(data, bytes)]


def _email_text(file: File) -> str:
    message = _message(file)
    # As plain text, since the parser of addresses fails on some that are ill formed.
    headers = ((name, email.policy.default.header_factory("Subject", value)) for name, value in message.raw_items())
    parts = ["\n".join(f"{name}: {' '.join(value.split())}" for name, value in headers if name.title() in HEADERS)]
    body = message.get_body(("plain", "html"))
    data = body.get_payload(decode=True) if body is not None else None
    if body is not None and isinstance(data, bytes) and (decoded := text.decode(data, body.get_content_charset(""))):
        parts.append(
            html2plaintext(DECLARATION.sub("", decoded.content))
            if body.get_content_subtype() == "html"
            else decoded.content
        )
    for place, attached in enumerate(attached_to(file)):
        parts.append(f"[Attached: {attached.name}]\n{_attached_text(attached, place)}")
    return "\n\n".join(parts)


def _attached_text(attached: File, place: int) -> str:
    apart = "It is not shown here. The user can send it as a file of its own."
    try:
        if place >= limits.FILES_PER_MESSAGE or attached.kind in (FileKind.EMAIL, FileKind.IMAGE):
            return apart
        content = read(attached)
    except BadFile as error:
        return error.message
    return apart if content.images else content.text
