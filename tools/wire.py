"""An outcome as a model is sent it: the same facts as the JSON, in fewer tokens."""

import json
from typing import Any

#: Records of a preview that a model is told about. The person sees them all.
PREVIEW_RECORDS = 10
#: For the browser alone.
CLIENT_KEYS = ("action",)


def for_model(outcome: dict[str, Any]) -> str:
    shown = {key: value for key, value in outcome.items() if key != "write_id"}
    if isinstance(result := shown.get("result"), dict):
        shown["result"] = {key: _compact(key, value) for key, value in result.items() if key not in CLIENT_KEYS}
    if isinstance(preview := shown.get("preview"), dict):
        shown["preview"] = _preview(preview)
    return json.dumps(shown, ensure_ascii=False, separators=(",", ":"), default=str)


def _compact(key: str, value: Any) -> Any:
    if key == "fields" and isinstance(value, dict):
        return "; ".join(_field(name, field) for name, field in value.items())
    return value


def _field(name: str, field: dict[str, Any]) -> str:
    """Such as `partner_id "Customer" many2one res.partner required`."""
    words = [name]
    if field["string"].lower() != name.removesuffix("_ids").removesuffix("_id").replace("_", " "):
        words.append(f"'{field['string']}'")
    words += [field["type"], field.get("relation", "")]
    if "selection" in field:
        options = (key if str(key).lower() == label.lower() else f"{key}={label}" for key, label in field["selection"])
        words[-2] = f"({'|'.join(map(str, options))}{'|...' if field.get('more_values') else ''})"
    words += [flag for flag in ("required", "readonly") if field[flag]]
    if not field.get("searchable", True):
        words.append("unsearchable")
    return " ".join(filter(None, words))


def _preview(preview: dict[str, Any]) -> dict[str, Any]:
    records = preview["records"]
    shown = [
        {
            record["operation"]: f"{record['model']} {record['name']}",
            **{change["field"]: change["new"] for change in record["changes"]},
        }
        for record in records[:PREVIEW_RECORDS]
    ]
    rest = {"more_records": len(records) - len(shown), "notes": preview["notes"], "outgoing": preview["outgoing"]}
    return {"records": shown, **{key: value for key, value in rest.items() if value}}
