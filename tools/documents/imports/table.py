"""Finding the table in a file: its sheet or its separator, and the row of its headings."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from ....api import Invalid, translator
from ....documents import limits, sheets
from ....documents.file import BadFile, File, FileKind
from ....documents.sheets import Cell, Sheet, text_of
from ....util.suggest import quote
from ....util.words import folded

#: How far down the headings may stand.
TITLE_ROWS = 30


@dataclass(frozen=True)
class Table:
    sheet: str
    headings: list[str]
    #: By the number that the spreadsheet shows. Empty rows are left out.
    rows: dict[int, list[Cell]]


@dataclass(frozen=True)
class Start:
    """The row of a sheet that looks most like headings."""

    sheet: Sheet
    place: int
    #: How many of its cells are known headings, and how many are filled.
    rank: tuple[int, int]


def find(file: File, known: Collection[str], sheet_name: str | None) -> Table:
    """`known` are the headings to look for, folded."""
    _ = translator(file.env)
    if file.kind is FileKind.WORKBOOK:
        start = _best_sheet(file, known, sheet_name)
        rows = start.sheet.rows
    elif file.kind is FileKind.TEXT:
        starts = {
            each: _start(sheets.of_csv(file, each, TITLE_ROWS, strict=False), known) for each in sheets.SEPARATORS
        }
        separator = max(starts, key=lambda each: starts[each].rank)
        start, rows = starts[separator], sheets.of_csv(file, separator, limits.SHEET_ROWS + 1).rows
    else:
        raise BadFile(_("“%s” is no spreadsheet. Only XLSX, XLS, ODS and CSV files can be imported.", file.name))
    if not start.rank[1]:
        raise BadFile(_("“%s” is empty.", file.name))
    headings = [" ".join(text_of(cell).split()) for cell in rows[start.place]]
    body = dict(_body(rows, start.place))
    sheets.check_rows(file, len(rows) if len(rows) > limits.SHEET_ROWS else len(body))
    if not body:
        raise BadFile(_("“%s” has no rows below its headings.", file.name))
    return Table(start.sheet.name, headings, body)


def _best_sheet(file: File, known: Collection[str], name: str | None) -> Start:
    every = [_start(sheet, known) for sheet in sheets.of_workbook(file)]
    filled = [start for start in every if start.rank[1]] or every
    if not filled:
        raise file.damaged()
    chosen = [start for start in filled if folded(start.sheet.name) == folded(name)] if name else filled
    # A sheet of remarks may well have one cell that says "Notes" or "Date".
    most = max((start.rank[0] for start in chosen), default=0)
    fitting = [start for start in chosen if start.rank[0] >= min(most, 2)]
    if len(fitting) != 1:
        names = ", ".join(quote(start.sheet.name) for start in fitting or filled)
        raise Invalid(
            f"Give `sheet`, as one of the file's sheets: {names}. Each sheet is imported by a call of its own."
        )
    return fitting[0]


def _start(sheet: Sheet, known: Collection[str]) -> Start:
    def start(place: int, row: list[Cell]) -> Start:
        texts = {folded(text_of(cell)) for cell in row} - {""}
        return Start(sheet, place, (len(texts.intersection(known)), len(texts)))

    starts = [start(place, row) for place, row in enumerate(sheet.rows[:TITLE_ROWS])] or [start(0, [])]
    # Of rows that are alike the first, since a row of data may be as wide as the headings.
    return max(starts, key=lambda each: each.rank)


def _body(rows: list[list[Cell]], start: int) -> Iterator[tuple[int, list[Cell]]]:
    """A printed list repeats its headings on each page."""
    for place in range(start + 1, len(rows)):
        if any(map(text_of, rows[place])) and rows[place] != rows[start]:
            yield place + 1, rows[place]
