"""What the dialog Correct offers of a proposal: its rows and lines, each with the values that were asked for."""

from contextlib import suppress
from datetime import datetime
from typing import Any

from odoo import api, fields
from odoo.tools.misc import get_lang

from ....language import translator

#: A preview shows HTML as plain text, so typing that back would drop its links and formatting unseen.
NOT_TYPED = ("html", "one2many", "binary", "json", "properties", "reference")


def amendable(env: api.Environment, preview: dict[str, Any], takes_values: bool) -> dict[str, Any] | None:
    """`env` is in the preview's language. `preview` is as the viewer has it, so this shows nothing more."""
    named = [record for record in preview["records"] if "part" in record and record["model"] in env]
    has_rows = sum("/" not in record["part"] for record in named) > 1
    records = [
        {
            "part": record["part"],
            "name": record["name"],
            "can_leave_out": has_rows or "/" in record["part"],
            "fields": _fields(env, record) if takes_values else [],
        }
        for record in named
        if takes_values or "/" not in record["part"]
    ]
    offered = [record for record in records if record["fields"] or record["can_leave_out"]]
    return {"records": offered} if offered else None


def _fields(env: api.Environment, record: dict[str, Any]) -> list[dict[str, Any]]:
    _, known, found = translator(env), env[record["model"]]._fields, []
    for change in record["changes"]:
        field = known.get(change["field"])
        # A long list of tags shows only what changes, so its text could not be typed back.
        is_typed = field and field.type not in NOT_TYPED and (field.type != "many2many" or not change["old"])
        if field and change["asked"] and is_typed:
            described = {"name": field.name, "label": change["label"], "type": field.type}
            described["text"] = _as_typed(env, field, change["new"])
            if field.type == "selection":
                described["options"] = [["", ""], *map(list, field._description_selection(env))]
            elif field.type == "boolean":
                described["options"] = [["true", _("Yes")], ["false", _("No")]]
            found.append(described)
    return found


def _as_typed(env: api.Environment, field: fields.Field, text: str) -> str:
    """A preview writes numbers and dates as its language does, in which 1,234 and 01/02/2026 have one meaning."""
    language = get_lang(env)
    if field.type in ("integer", "float", "monetary"):
        digits = "".join(each for each in text if each.isdecimal() or each in ("-", language.decimal_point))
        return digits.strip(language.decimal_point).replace(language.decimal_point, ".")
    with suppress(ValueError):
        if field.type == "date":
            return datetime.strptime(text, language.date_format).date().isoformat()
        if field.type == "datetime":
            return datetime.strptime(text, f"{language.date_format} {language.time_format}").isoformat()
    return text
