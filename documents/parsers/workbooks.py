"""XLSX, XLS and ODS."""

import io
import re
import zipfile
from datetime import date
from typing import Any

from . import Options, ParseError

#: Excel's own number formats for percentages, by id.
PERCENTAGES = {"9": "0%", "10": "0.00%"}
#: The formats that change what a number says: to a percentage, or to a code with leading zeros.
TELLING = re.compile(r"[#0.,]+ ?%|0{2,}")


def workbook(data: bytes, options: Options) -> Any:
    """Each visible sheet's name and rows. A date is given as a list that holds its text."""
    import python_calamine

    try:
        book = python_calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
    except python_calamine.PasswordError:
        raise ParseError("encrypted") from None
    archive = zipfile.ZipFile(io.BytesIO(data)) if b"xl/workbook.xml" in data and data.startswith(b"PK") else None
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
            rows = [list(map(_cell, row)) for row in sheet.to_python(skip_empty_area=False)]
            if archive:
                _as_shown(archive, about.name, rows)
            sheets.append([about.name, rows])
    return sheets


def _cell(value: Any) -> Any:
    if isinstance(value, date):
        return [value.isoformat()]
    return value if isinstance(value, str | int | float) else str(value)


def _as_shown(archive: zipfile.ZipFile, name: str, rows: list[list[Any]]) -> None:
    """Calamine gives an XLSX file's #N/A as an empty cell, its 15% as 0.15, and its postcode 01067 as 1067."""
    from lxml import etree
    from xlsxwriter.utility import xl_cell_to_rowcol

    def part(path: str) -> Any:
        return etree.fromstring(archive.read(f"xl/{path}"), etree.XMLParser(resolve_entities=False))

    (link,) = part("workbook.xml").xpath(
        "//*[local-name() = 'sheet'][@name = $name]/@*[local-name() = 'id']", name=name
    )
    (target,) = part("_rels/workbook.xml.rels").xpath("*[@Id = $link]/@Target", link=link)
    formats = _telling_formats(part("styles.xml")) if "xl/styles.xml" in archive.namelist() else {}
    with archive.open(target.lstrip("/") if target.startswith("/") else f"xl/{target}") as sheet:
        for _event, cell in etree.iterparse(sheet, tag="{*}c", resolve_entities=False):
            is_error, format_ = cell.get("t") == "e", formats.get(cell.get("s"))
            if (is_error or format_) and cell.get("r") and (text := cell.findtext("{*}v")):
                row, column = xl_cell_to_rowcol(cell.get("r"))
                if is_error:
                    rows[row][column] = text
                elif format_ and type(value := rows[row][column]) in (int, float):
                    rows[row][column] = f"{value * 100:.12g}%" if "%" in format_ else f"{value:0{len(format_)}.15g}"
            cell.clear()


def _telling_formats(styles: Any) -> dict[str, str]:
    """By the number of a cell's style."""
    codes = PERCENTAGES | {each.get("numFmtId"): each.get("formatCode", "") for each in styles.iter("{*}numFmt")}
    used = (codes.get(each.get("numFmtId"), "") for each in styles.iterfind("{*}cellXfs/{*}xf"))
    return {str(place): code for place, code in enumerate(used) if TELLING.fullmatch(code)}
