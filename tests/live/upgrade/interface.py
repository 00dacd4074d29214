"""What a program can name, as dicts to which a later release may only add keys."""

from pathlib import Path

from devkit import addon

from .snapshot import losses

REGISTRY = Path(__file__).with_name("describe_registry.py")
#: On install, Odoo gives the addon XML ids for some of these that other modules define, and drops them at any
#: upgrade. Fields are compared in the registry instead.
REFLECTED = ("ir.model.fields", "ir.model.inherit")


def describe(odoo):
    """`version`, `xml_ids`, `models`, `methods` and `routes`. The server need not be running."""
    [(version,)] = odoo.sql("SELECT latest_version FROM ir_module_module WHERE name = %s", [addon.NAME])
    query = "SELECT name, model, res_id FROM ir_model_data WHERE module = %s AND model NOT IN %s"
    rows = odoo.sql(query, [addon.NAME, REFLECTED])
    xml_ids = {name: f"{model},{res_id}" for name, model, res_id in rows}
    return {"version": version, "xml_ids": xml_ids, **odoo.instance.shell(REGISTRY, module=addon.NAME)}


def tool(schema):
    """A tool's JSON Schema in the form that a method has, without the words that only a model reads."""
    return {"arguments": _shape(schema), "required": schema.get("required", [])}


def _shape(schema):
    shape = {name: _shape(each) for name, each in schema.get("properties", {}).items()}
    shape |= {"(type)": schema["type"]} if "type" in schema else {}
    shape |= {"(items)": _shape(schema["items"])} if "items" in schema else {}
    return shape | {f"(value {value})": True for value in schema.get("enum", ())}


def broken_calls(before, after):
    """For methods or tools: why a call that was right before might be wrong now."""
    demands = [
        f"/{name} now requires {argument}"
        for name in before.keys() & after.keys()
        for argument in after[name]["required"]
        if argument not in before[name]["required"]
    ]
    return demands + losses(*({name: each["arguments"] for name, each in calls.items()} for calls in (before, after)))
