"""Having a file parsed, in a process of its own."""

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

from odoo.tools.lru import LRU

from ..gate.writes.sandbox.escapes import unguarded
from ..language import translator
from . import limits
from .file import BadFile, File

OPTIONS = {
    "bytes": limits.PARSER_BYTES,
    "pages": limits.PDF_PAGES,
    "chars": limits.TEXT_CHARS,
    "rows": limits.SHEET_ROWS,
    "cells": limits.CELLS,
    "pixels": limits.IMAGE_PIXELS,
    "side": limits.IMAGE_SIDE,
}
#: A file is read page by page, previewed and confirmed, and its images go with each request.
_answers = LRU(2 * limits.IMAGES)
KEPT_BYTES = 2 * limits.MEGABYTE


def parse(file: File, parser: str, page: int = 1) -> Any:
    """What the function of that name in `parsers` gives. Raises `BadFile` if that is nothing."""
    key = (file.checksum, parser, page)
    output = _answers.get(key) or _run(file, parser, page)
    answer = json.loads(output)
    if "error" in answer:
        raise _errors(file)[answer["error"]]
    if len(output) <= KEPT_BYTES:
        _answers[key] = output
    return answer["parsed"]


def _run(file: File, parser: str, page: int) -> bytes:
    command = [sys.executable, "-m", "parsers", parser, json.dumps({**OPTIONS, "page": page})]
    # The libraries that Odoo finds, and none of the server's keys. Python on Windows needs SYSTEMROOT.
    needed = {name: os.environ[name] for name in ("SYSTEMROOT", "LD_LIBRARY_PATH") if name in os.environ}
    environment = {**needed, "PYTHONPATH": os.pathsep.join(filter(None, sys.path)), "OPENBLAS_NUM_THREADS": "1"}
    try:
        with unguarded():
            return subprocess.run(
                command,
                input=file.data,
                cwd=Path(__file__).parent,
                env=environment,
                timeout=limits.PARSER_SECONDS,
                capture_output=True,
                check=True,
            ).stdout
    except subprocess.SubprocessError:
        raise _errors(file)["large"] from None


def _errors(file: File) -> dict[str, BadFile]:
    _, name = translator(file.env), file.name
    too_much = {
        "pages": _("“%(name)s” has too many pages. The limit is %(most)s.", name=name, most=limits.PDF_PAGES),
        "rows": _(
            "“%(name)s” is too large. The limit is %(rows)s rows in a sheet, and %(cells)s cells in all.",
            name=name,
            rows=limits.SHEET_ROWS,
            cells=limits.CELLS,
        ),
        "pixels": _(
            "“%(name)s” is too large. The limit is %(most)s megapixels.", name=name, most=limits.IMAGE_PIXELS // 10**6
        ),
        "large": _("Reading “%s” takes more memory or time than the limit. Split it, or save it anew.", name),
    }
    extra = _("Reading “%s” needs more libraries. An administrator can install them: ai_gate[documents].", name)
    return {
        "damaged": file.damaged(),
        "encrypted": file.encrypted(),
        "extra": BadFile(extra, "unavailable"),
        **{key: BadFile(message, "limit") for key, message in too_much.items()},
    }
