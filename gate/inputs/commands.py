"""The many ways to write a one2many or many2many value, read into Odoo's commands."""

from typing import Any, NamedTuple

from ...util.suggest import quote
from ..verdict import Invalid
from .arguments import decode
from .names import as_id

CREATE, UPDATE, DELETE, UNLINK, LINK, CLEAR, SET = range(7)
VERBS = {"add": LINK, "remove": UNLINK, "delete": DELETE}
FORMS = 'Give a list of ids or names, {"add": [...]}, {"remove": [...]}, or a list of objects for new lines.'


class Command(NamedTuple):
    verb: int
    #: An id or a name. For SET, a list of them.
    argument: Any = None
    values: dict[str, Any] = {}


def parse(value: Any) -> list[Command]:
    """A list of nothing but ids and names replaces what is there. Beside lines or commands, they are added."""
    if isinstance(value, str) and value.lstrip()[:1] in ("[", "{"):
        value = decode(value, "The value")
    if value is None or value is False or value == "":
        value = []
    if isinstance(value, dict) and value and set(value) <= set(VERBS):
        return [_item(item, VERBS[word]) for word, items in value.items() for item in _listed(items)]
    if isinstance(value, list) and value and type(value[0]) is int and isinstance(value[-1], list | dict):
        value = [value]
    found = [_command(item) if _is_command(item) else _item(item, LINK) for item in _listed(value)]
    if all(command.verb == LINK for command in found) and not any(map(_is_command, _listed(value))):
        return [Command(SET, [command.argument for command in found])]
    return found


def _listed(value: Any) -> list[Any]:
    """`[7, "Name"]` is two items. If it was meant as one record, both stand for that record."""
    return value if isinstance(value, list) else [value]


def _is_command(item: Any) -> bool:
    return isinstance(item, list) and bool(item) and type(item[0]) is int and not isinstance(item[-1], str)


def _item(item: Any, verb: int) -> Command:
    if not isinstance(item, dict) or (as_id(item) and "name" not in item):
        return Command(verb, item)
    if verb != LINK:
        return Command(verb, item.get("id", item))
    values = {name: value for name, value in item.items() if name != "id"}
    return Command(UPDATE, item["id"], values) if item.get("id") else Command(CREATE, None, values)


def _command(item: list[Any]) -> Command:
    verb, argument, last = [*item, None, None][:3]
    if len(item) <= 3:
        if verb in (CREATE, UPDATE) and isinstance(last, dict):
            return Command(verb, argument, last)
        if verb in (DELETE, UNLINK, LINK) and argument and not last:
            return Command(verb, argument)
        if verb == CLEAR and not argument and not last:
            return Command(SET, [])
        if verb == SET and isinstance(last, list):
            return Command(SET, last)
    raise Invalid(f"{quote(item)} is not one of Odoo's commands. {FORMS}")
