"""The program that parses one file: its bytes come on standard input, and JSON goes to standard output.

It runs apart from Odoo, with a limit on its memory, because a small file can make any of these libraries take
gigabytes or crash, and PDFium cannot serve two threads. It imports nothing of Odoo, or of the rest of the addon.
Each parser imports its own library, so that one which is missing stops no other.
"""

from typing import Any

Options = dict[str, Any]


class ParseError(Exception):
    """Its argument is a key of `parsing._errors`."""
