"""The many ways to write a one2many or many2many value, read into Odoo's commands."""

from typing import Any, NamedTuple

from odoo import Command

from ...util.suggest import quote
from ..verdict import Invalid
from .arguments import decode
from .names import as_id

VERBS = {"add": Command.LINK, "remove": Command.UNLINK, "delete": Command.DELETE}
FORMS = 'Give a list of ids or names, {"add": [...]}, {"remove": [...]}, or a list of objects for new lines.'


class ParsedCommand(NamedTuple):
    verb: int
    #: An id or a name. For Command.SET, a list of them.
    argument: Any = None
    values: dict[str, Any] = {}


def parse(value: Any) -> list[ParsedCommand]:
    """A list of nothing but ids and names replaces what is there. Beside lines or commands, they are added."""
    if isinstance(value, str) and value.lstrip()[:1] in ("[", "{"):
        value = decode(value, "The value")
    if value is None or value is False or value == "":
        value = []
    if isinstance(value, dict) and value and set(value) <= set(VERBS):
        return [_item(item, VERBS[word]) for word, items in value.items() for item in _listed(items)]
    if isinstance(value, list) and value and type(value[0]) is int and isinstance(value[-1], list | dict):
        value = [value]
    found = [_command(item) if _is_command(item) else _item(item, Command.LINK) for item in _listed(value)]
    if all(command.verb == Command.LINK for command in found) and not any(map(_is_command, _listed(value))):
        return [ParsedCommand(Command.SET, [command.argument for command in found])]
    return found


def _listed(value: Any) -> list[Any]:
    """`[7, "Name"]` is two items. If it was meant as one record, both stand for that record."""
    return value if isinstance(value, list) else [value]


def _is_command(item: Any) -> bool:
    return isinstance(item, list) and bool(item) and type(item[0]) is int and not isinstance(item[-1], str)


def _item(item: Any, verb: int) -> ParsedCommand:
    if not isinstance(item, dict) or (as_id(item) and "name" not in item):
        return ParsedCommand(verb, item)
    if verb != Command.LINK:
        return ParsedCommand(verb, item.get("id", item))
    values = {name: value for name, value in item.items() if name != "id"}
    return (
        ParsedCommand(Command.UPDATE, item["id"], values)
        if item.get("id")
        else ParsedCommand(Command.CREATE, None, values)
    )


def _command(item: list[Any]) -> ParsedCommand:
    verb, argument, last = [*item, None, None][:3]
    if len(item) <= 3:
        if verb in (Command.CREATE, Command.UPDATE) and isinstance(last, dict):
            return ParsedCommand(verb, argument, last)
        if verb in (Command.DELETE, Command.UNLINK, Command.LINK) and argument and not last:
            return ParsedCommand(verb, argument)
        if verb == Command.CLEAR and not argument and not last:
            return ParsedCommand(Command.SET, [])
        if verb == Command.SET and isinstance(last, list):
            return ParsedCommand(Command.SET, last)
    raise Invalid(f"{quote(item)} is not one of Odoo's commands. {FORMS}")
