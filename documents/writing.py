"""Rows as an XLSX or CSV file. They are written one by one, so memory does not grow with their number."""

import csv
import io
import re
import tempfile
from collections.abc import Callable, Iterable, Sequence
from datetime import date, datetime
from typing import IO, Any

import xlsxwriter

#: None leaves the cell empty.
Value = str | bool | int | float | date | None
Rows = Iterable[Sequence[Value]]
MIMETYPES = {"xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", "csv": "text/csv"}
#: The most that a cell of a workbook holds.
CELL_CHARS = 32_767
#: A spreadsheet takes a CSV file's text for a formula if it starts so.
FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")


def write(format_: str, headings: Sequence[str], rows: Rows) -> bytes:
    writer: Callable[[IO[bytes], Sequence[str], Rows], None] = {"xlsx": _xlsx, "csv": _csv}[format_]
    with tempfile.TemporaryFile() as file:
        writer(file, headings, rows)
        file.seek(0)
        return file.read()


def _xlsx(file: IO[bytes], headings: Sequence[str], rows: Rows) -> None:
    # The folder takes the rows so far with it, also if making the next one fails.
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        xlsxwriter.Workbook(file, {"constant_memory": True, "tmpdir": folder, "nan_inf_to_errors": True}) as book,
    ):
        sheet, bold = book.add_worksheet(), book.add_format({"bold": True})
        as_day, as_time = (book.add_format({"num_format": each}) for each in ("yyyy-mm-dd", "yyyy-mm-dd hh:mm:ss"))
        sheet.freeze_panes(1, 0)
        for column, heading in enumerate(headings):
            sheet.set_column(column, column, min(max(len(heading) + 2, 20), 50))
            _write_text(sheet, 0, column, heading, bold)
        for number, row in enumerate(rows, 1):
            for column, value in enumerate(row):
                if isinstance(value, str):
                    _write_text(sheet, number, column, value)
                elif isinstance(value, date):
                    sheet.write_datetime(number, column, value, as_time if isinstance(value, datetime) else as_day)
                elif value is not None:
                    sheet.write(number, column, value)


def _write_text(sheet: Any, row: int, column: int, text: str, *style: Any) -> None:
    # XlsxWriter copies a text that looks like its own rich text into the sheet's XML as it is.
    sheet.write_string(row, column, text + " " if text.startswith("<r>") else text, *style)


def _csv(file: IO[bytes], headings: Sequence[str], rows: Rows) -> None:
    # Without the byte order mark, Excel takes it for the computer's own encoding.
    text = io.TextIOWrapper(file, "utf-8-sig", newline="")
    writer = csv.writer(text)
    writer.writerow(map(_as_text, headings))
    writer.writerows(map(_as_text, row) for row in rows)
    text.detach()


def _as_text(value: Value) -> Value:
    return f"'{value}" if isinstance(value, str) and FORMULA.match(value) else value
