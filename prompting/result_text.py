"""An outcome as a model is sent it: the same facts as the JSON, in fewer tokens."""

import json
import re
from typing import Any

from ..gate import limits, paging
from ..gate.outcome import Instructions, Outcome
from ..gate.verdict import PUBLIC_CODES
from ..util.text import cut

#: Records of a preview that a model is told about. The person sees them all.
PREVIEW_RECORDS = 10
#: The same for a batch, whose rows the model has just written itself.
PREVIEW_ROWS = 3
#: More records than this name their fields once, as columns.
MOST_OBJECTS = 20
FIELDS_LEGEND = "[* required, ! read-only, ~ unsearchable, > links to one, >> to many, + has lines] "
#: Small models otherwise pass the error on to the user.
TRY_AGAIN = "Correct the call, and make it again."
TYPES = {"many2one": ">", "many2many": ">>", "one2many": "+", "boolean": "bool", "integer": "int", "monetary": "money"}


def for_model(outcome: Outcome) -> str:
    """What is the gate's own comes first, and then all that may quote a record, as data."""
    head: dict[str, Any] = {"status": outcome.status.value}
    data: dict[str, Any] = {}
    instructions = TRY_AGAIN if outcome.code == "invalid_arguments" else ""
    if outcome.code:
        head["code"] = outcome.code
        (head if outcome.code in PUBLIC_CODES else data)["message"] = outcome.message
    outcome = paging.fitted(outcome, limits.MODEL_RESULT_CHARS)
    for key, value in _tabulated(outcome.result or {}).items():
        if isinstance(value, Instructions):
            instructions = value
        elif key not in paging.CLIENT_KEYS:
            data[key] = _compact(key, value)
    if outcome.paging:
        head["notes"] = [outcome.paging]
    if outcome.notes:
        data["notes"] = outcome.notes
    if outcome.preview:
        data |= _preview(outcome.preview)
    return "\n".join(filter(None, [quoted(head), f"<data>{quoted(data)}</data>" if data else "", instructions]))


def quoted(value: Any) -> str:
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=str)
    # No text can then open or close the tags.
    return re.sub(r"<(?=\s*/?\s*data)", r"\\u003c", text, flags=re.IGNORECASE)


def _tabulated(result: dict[str, Any]) -> dict[str, Any]:
    rows = result.get("records")
    if not isinstance(rows, list) or len(rows) <= MOST_OBJECTS or "columns" in result:
        return result
    if not all(isinstance(row, dict) and list(row) == list(rows[0]) for row in rows):
        return result
    return {"columns": list(rows[0]), **result, "records": [list(row.values()) for row in rows]}


def _compact(key: str, value: Any) -> Any:
    if key == "fields" and isinstance(value, dict):
        return FIELDS_LEGEND + "; ".join(_field(name, field) for name, field in value.items())
    if key in ("ids", "bad_rows") and isinstance(value, list) and len(value) > limits.IDS:
        return [*value[:MOST_OBJECTS], f"and {len(value) - MOST_OBJECTS} more"]
    return value


def _field(name: str, field: dict[str, Any]) -> str:
    """Such as `partner_id* 'Customer' >res.partner`."""
    flags = {"*": field["required"], "!": field["readonly"], "~": not field.get("searchable", True)}
    words = [name + "".join(flag for flag, is_set in flags.items() if is_set)]
    if not set(field["string"].lower().split()) <= set(name.split("_")):
        words.append(f"'{field['string']}'")
    if "selection" in field:
        options = (
            key if str(key).replace("_", " ") == label.lower() else f"{key}={label}"
            for key, label in field["selection"]
        )
        words.append(f"({'|'.join(map(str, options))}{'|...' if field.get('more_values') else ''})")
    else:
        words.append(TYPES.get(field["type"], field["type"]) + field.get("relation", ""))
    return " ".join(words)


def _preview(preview: dict[str, Any]) -> dict[str, Any]:
    records = sorted(preview["records"], key=lambda record: record.get("folded", False))
    rows = [record for record in records if record.get("batch")]
    shown = [_record(record) for record in rows[:PREVIEW_ROWS] or records[:PREVIEW_RECORDS]]
    rest = {"more_records": len(records) - len(shown), "notes": preview["notes"], "outgoing": preview["outgoing"]}
    rest |= {"warnings": preview.get("cautions"), **_details(preview)}
    rest = {"rows": preview.get("rows", len(rows)), **rest}
    return {"records": shown, **{key: value for key, value in rest.items() if value}}


def _details(preview: dict[str, Any]) -> dict[str, Any]:
    """Those of a change to records. Any other proposal's only repeat its call."""
    details = preview.get("details", ()) if preview["records"] else ()
    return {"summary": {label: cut(text, limits.TEXT_CHARS) for label, text in details}}


def _record(record: dict[str, Any]) -> dict[str, Any]:
    changes = [change for change in record["changes"] if not (record.get("batch") and change.get("folded"))]
    return {
        record["operation"]: f"{record['model']} {record['name']}",
        **{change["field"]: change["new"] for change in changes},
    }
