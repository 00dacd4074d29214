"""All that people can read of the addon's data, and what a later reading has lost of it."""

from ..session import RpcError

MODELS = r"SELECT model FROM ir_model WHERE model LIKE 'ai.%%' AND NOT transient ORDER BY model"
#: A migration may touch a record without changing what it says.
UNCOMPARED = ("write_date", "write_uid")
#: Wrong results of a release that have been corrected since: the field, what it gave, and what it gives now.
CORRECTED = (("summary", "{}", False),)


def take(company):
    """By login, then by model and id. `thread` holds the conversations as the chat panel gets them."""
    # An abstract model has no table.
    tables = {name for (name,) in company.odoo.sql("SELECT table_name FROM information_schema.tables")}
    models = [model for (model,) in company.odoo.sql(MODELS, ()) if model.replace(".", "_") in tables]
    return {login: _read_all(session, models) for login, session in company.people.items()}


def _read_all(session, models):
    read = {model: records for model in models if (records := _records(session, model))}
    threads = {id_: session.call("ai.conversation", "thread", [id_]) for id_ in read.get("ai.conversation", ())}
    return {**read, "thread": threads, "panel_state": session.call("ai.conversation", "panel_state")}


def _records(session, model):
    """Nothing if access is refused, so that a right that is lost shows as records that are gone."""
    try:
        fields = [name for name in session.call(model, "fields_get", attributes=["type"]) if name not in UNCOMPARED]
        rows = session.call(model, "search_read", [], fields, context={"active_test": False})
    except RpcError as error:
        if error.name != "odoo.exceptions.AccessError":
            raise
        return {}
    return {row["id"]: row for row in rows}


def losses(before, after, path=""):
    """A line for each value that has vanished or changed. A dict may gain keys, and nothing else may differ."""
    if isinstance(before, dict) and isinstance(after, dict):
        gone = [f"{path}/{key} is gone" for key in before if key not in after]
        return gone + [
            line for key in before if key in after for line in losses(before[key], after[key], f"{path}/{key}")
        ]
    if isinstance(before, list) and isinstance(after, list) and len(before) == len(after):
        return losses(dict(enumerate(before)), dict(enumerate(after)), path)
    if path.endswith("/tool_names") and before and after:
        # A capability may gain tools.
        return losses(dict.fromkeys(before.split(", ")), dict.fromkeys(after.split(", ")), path)
    # False equals 0 in Python, but not to a program that reads JSON.
    same = before == after and isinstance(before, bool) == isinstance(after, bool)
    return (
        []
        if same or (path.rpartition("/")[2], before, after) in CORRECTED
        else [f"{path} was {before!r}, and is {after!r}"]
    )
