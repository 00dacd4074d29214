"""The program that parses one file: its bytes come on standard input, and JSON goes to standard output.

It runs apart from Odoo, with a limit on its memory, because a small file can make any of these libraries take
gigabytes or crash, and PDFium cannot serve two threads. It imports nothing of the addon or of Odoo.
"""

import base64
import io
import json
import sys
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from typing import Any

Options = dict[str, Any]
#: A page with less text than this, and with an image, counts as scanned.
SCANNED_CHARS = 20


class ParseError(Exception):
    """Its argument is a key of `parsing._errors`."""


def _open_pdf(data: bytes, options: Options) -> Any:
    import pypdfium2

    try:
        document = pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        raise ParseError("encrypted" if "password" in str(error).lower() else "damaged") from None
    if len(document) > options["pages"]:
        raise ParseError("pages")
    return document


def pdf(data: bytes, options: Options) -> Any:
    """Each page's text, the numbers of the scanned pages, and the embedded XML files."""
    import pypdfium2

    document = _open_pdf(data, options)
    pages, scanned = [], []
    for number, page in enumerate(document, 1):
        pages.append(page.get_textpage().get_text_range().strip())
        if len(pages[-1]) < SCANNED_CHARS:
            drawn = {each.type for each in page.get_objects()}
            if pypdfium2.raw.FPDF_PAGEOBJ_IMAGE in drawn or (drawn and not pages[-1]):
                scanned.append(number)
    files = (document.get_attachment(place) for place in range(document.count_attachments()))
    embedded = [bytes(file.get_data()) for file in files if file.get_name().lower().endswith(".xml")]
    if sum(map(len, (*pages, *embedded))) > options["chars"]:
        raise ParseError("large")
    return {"pages": pages, "scanned": scanned, "embedded": [base64.b64encode(each).decode() for each in embedded]}


def pdf_page(data: bytes, options: Options) -> Any:
    page = _open_pdf(data, options)[options["page"] - 1]
    return _as_jpeg(page.render(scale=options["side"] / max(page.get_size())).to_pil(), options)


def _open_image(data: bytes, options: Options) -> Any:
    from PIL import Image

    Image.MAX_IMAGE_PIXELS = None
    opened = Image.open(io.BytesIO(data))
    if opened.width * opened.height > options["pixels"]:
        raise ParseError("pixels")
    return opened


def image(data: bytes, options: Options) -> Any:
    """The number of its pages. Scanners and fax machines save several in one TIFF."""
    opened = _open_image(data, options)
    opened.load()
    pages = opened.n_frames if opened.format == "TIFF" else 1
    if pages > options["pages"]:
        raise ParseError("pages")
    return pages


def image_page(data: bytes, options: Options) -> Any:
    from PIL import ImageOps

    opened = _open_image(data, options)
    opened.seek(options["page"] - 1)
    return _as_jpeg(ImageOps.exif_transpose(opened), options)


def _as_jpeg(picture: Any, options: Options) -> str:
    """On white, since black text on a transparent ground would otherwise be black on black."""
    from PIL import Image

    picture = picture.convert("RGBA")
    picture.thumbnail((options["side"], options["side"]))
    ground, output = Image.new("RGBA", picture.size, "white"), io.BytesIO()
    Image.alpha_composite(ground, picture).convert("RGB").save(output, "JPEG", quality=85)
    return base64.b64encode(output.getvalue()).decode()


def workbook(data: bytes, options: Options) -> Any:
    """Each visible sheet's name and rows. A date is given as a list that holds its text."""
    import python_calamine

    try:
        book = python_calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
    except python_calamine.PasswordError:
        raise ParseError("encrypted") from None
    sheets, cells = [], 0
    for about in book.sheets_metadata:
        if about.visible == python_calamine.SheetVisibleEnum.Visible:
            try:
                sheet = book.get_sheet_by_name(about.name)
            except python_calamine.CalamineError as error:
                raise ParseError("rows" if "limit" in str(error) else "damaged") from None
            height, width = (place + 1 for place in sheet.end or (0, 0))
            cells += height * width
            if height > options["rows"] or cells > options["cells"]:
                raise ParseError("rows")
            sheets.append([about.name, [list(map(_cell, row)) for row in sheet.to_python(skip_empty_area=False)]])
    return sheets


def _cell(value: Any) -> Any:
    if isinstance(value, date):
        return [value.isoformat()]
    return value if isinstance(value, str | int | float) else str(value)


def docx(data: bytes, options: Options) -> Any:
    import docx as python_docx

    document = python_docx.Document(io.BytesIO(data))
    margins = [part for section in document.sections for part in (section.header, section.footer)]
    lines = [*_lines(document), *(line for part in margins if not part.is_linked_to_previous for line in _lines(part))]
    if sum(map(len, lines)) > options["chars"]:
        raise ParseError("large")
    return "\n".join(lines)


def _lines(container: Any) -> Iterator[str]:
    for block in container.iter_inner_content():
        if hasattr(block, "rows"):
            yield from (" | ".join(" ".join(_lines(cell)) for cell in row.cells) for row in block.rows)
        else:
            yield block.text


PARSERS = {parser.__name__: parser for parser in (pdf, pdf_page, image, image_page, workbook, docx)}


def main() -> None:
    name, options = sys.argv[1], json.loads(sys.argv[2])
    # Windows has no such limit, and macOS refuses it.
    with suppress(ImportError, ValueError):
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (options["bytes"], options["bytes"]))
    try:
        answer = {"parsed": PARSERS[name](sys.stdin.buffer.read(), options)}
    except ParseError as error:
        answer = {"error": error.args[0]}
    except ImportError:
        answer = {"error": "extra"}
    except MemoryError:
        answer = {"error": "large"}
    except Exception:
        answer = {"error": "damaged"}
    sys.stdout.write(json.dumps(answer))


if __name__ == "__main__":
    main()
