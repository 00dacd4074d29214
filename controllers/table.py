import json
from datetime import date, datetime
from typing import Any

from werkzeug.exceptions import BadRequest, Forbidden

from odoo import http
from odoo.http import content_disposition, request

from ..documents import writing
from ..tools.documents.exporting import may_export
from ..util.text import storable

MAX_CELLS = 100_000


def _value(cell: Any) -> writing.Value:
    if isinstance(cell, dict):
        return datetime.fromisoformat(cell["date"][:19]) if "T" in cell["date"] else date.fromisoformat(cell["date"])
    return cell if cell is None or isinstance(cell, int | float) else storable(str(cell))


class Table(http.Controller):
    @http.route("/ai_gate/table", type="http", auth="user", methods=["POST"])
    def table(self, data: str = "", **_others: Any) -> http.Response:
        """A table that the chat shows, as a workbook. It reads no record: the browser sends the rows that it has."""
        if not may_export(request.env):
            raise Forbidden
        try:
            headings, *rows = ([*map(_value, row)] for row in json.loads(data))
        except (ValueError, TypeError, KeyError, RecursionError):
            raise BadRequest("`data` must be a JSON list of rows.") from None
        if sum(map(len, (headings, *rows))) > MAX_CELLS:
            raise BadRequest(f"A table has at most {MAX_CELLS} cells.")
        headers = [
            ("Content-Type", writing.MIMETYPES["xlsx"]),
            ("Content-Disposition", content_disposition("Table.xlsx")),
        ]
        return request.make_response(writing.write("xlsx", [str(each or "") for each in headings], rows), headers)
