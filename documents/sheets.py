"""The rows of a workbook or of a CSV file."""

import csv
import io
from dataclasses import dataclass
from datetime import date, datetime, time
from itertools import islice
from typing import Any

from ..language import translator
from . import limits
from .file import BadFile, File, FileKind
from .parsing import parse

Cell = str | int | float | date
SEPARATORS = ",;\t|"


@dataclass(frozen=True)
class Sheet:
    #: Empty for a CSV file.
    name: str
    #: From the first row on, empty ones included, so that a row's place tells its number.
    rows: list[list[Cell]]


def text_of(cell: Cell) -> str:
    """As the sheet shows it. It holds a postcode as 9000.0."""
    if isinstance(cell, float):
        return f"{cell:.15g}"
    if isinstance(cell, datetime):
        return cell.isoformat(" ", "seconds") if cell.time() != time() else cell.date().isoformat()
    return str(cell).replace("\xa0", " ").strip()


def of_workbook(file: File) -> list[Sheet]:
    return [Sheet(name, [list(map(_cell, row)) for row in rows]) for name, rows in parse(file, "workbook")]


def _cell(value: Any) -> Cell:
    return datetime.fromisoformat(value[0]) if isinstance(value, list) else value


def of_csv(file: File, separator: str, most: int, strict: bool = True) -> Sheet:
    """Its first rows. Unless it is `strict`, a quote that is never closed swallows the rest of the file."""
    _ = translator(file.env)
    reader = csv.reader(
        io.StringIO(file.decoded, newline=""), delimiter=separator, skipinitialspace=True, strict=strict
    )
    rows: list[list[Cell]] = []
    try:
        for row in islice(reader, most):
            rows.append([*row])
    except csv.Error:
        if strict:
            message = _("Row %(row)s of “%(name)s” has a quote that is not closed.", row=len(rows) + 1, name=file.name)
            raise BadFile(message) from None
    return Sheet("", rows)


def as_text(file: File) -> str:
    """A workbook as CSV, sheet after sheet."""
    assert file.kind is FileKind.WORKBOOK
    output = io.StringIO()
    for sheet in of_workbook(file):
        rows = [texts for row in sheet.rows if any(texts := list(map(text_of, row)))]
        if rows:
            output.write(f"[Sheet “{sheet.name}”: {len(rows)} rows]\n")
            csv.writer(output, lineterminator="\n").writerows(rows)
    return output.getvalue()


def check_rows(file: File, count: int) -> None:
    _ = translator(file.env)
    if count > limits.IMPORT_ROWS:
        message = _("“%(name)s” has too many rows. The limit is %(most)s.", name=file.name, most=limits.IMPORT_ROWS)
        raise BadFile(message, "limit")
