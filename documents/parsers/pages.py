"""PDFs and images."""

import base64
import io
from typing import Any

from . import Options, ParseError

#: A page counts as scanned if it has less text than this, and images cover more than this share of it.
SCANNED_CHARS = 200
SCANNED_SHARE = 0.25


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
    document = _open_pdf(data, options)
    pages, scanned = [], []
    for number, page in enumerate(document, 1):
        pages.append(page.get_textpage().get_text_range().strip())
        if len(pages[-1]) < SCANNED_CHARS and _is_scanned(page, bool(pages[-1])):
            scanned.append(number)
    files = (document.get_attachment(place) for place in range(document.count_attachments()))
    embedded = [bytes(file.get_data()) for file in files if file.get_name().lower().endswith(".xml")]
    if sum(map(len, (*pages, *embedded))) > options["chars"]:
        raise ParseError("large")
    return {"pages": pages, "scanned": scanned, "embedded": [base64.b64encode(each).decode() for each in embedded]}


def _is_scanned(page: Any, has_text: bool) -> bool:
    """A scanner's app may stamp its name on the page, so a little text does not tell."""
    from pypdfium2.raw import FPDF_PAGEOBJ_IMAGE

    drawn = list(page.get_objects())
    boxes = (each.get_bounds() for each in drawn if each.type == FPDF_PAGEOBJ_IMAGE)
    covered = sum((right - left) * (top - bottom) for left, bottom, right, top in boxes)
    return bool(covered > page.get_width() * page.get_height() * SCANNED_SHARE if has_text else drawn)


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
