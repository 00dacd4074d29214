"""How a model is told of the files that come with a request."""

from collections.abc import Sequence
from typing import Any

from odoo import models

from .result_text import quoted

#: What a transcript keeps of a file: its `id`, `name`, `type` and `size`.
Listed = dict[str, Any]
NAME_CHARS = 100


def listed(attachments: models.BaseModel) -> list[Listed]:
    return [
        {"id": each.id, "name": each.name[-NAME_CHARS:], "type": each.mimetype, "size": each.file_size}
        for each in attachments
    ]


def is_image(file: Listed) -> bool:
    return bool(file["type"].startswith("image/"))


def describe(files: Sequence[Listed]) -> str:
    named = [{"id": file["id"], "name": file["name"]} for file in files]
    return f"[Files, for read_attachment: {quoted(named)}]" if files else ""
