"""A search filter's domain, written so that it means the same in any database and on any day."""

from typing import Any

from ..gate import scalars
from ..gate.names import folded
from ..gate.protected import USERS
from ..gate.suggest import quote
from ..gate.verdict import Invalid
from .facts import Fact, Facts

ORDERED: tuple[str, ...] = ("=", "!=", "<", "<=", ">", ">=")
TEXTUAL = ("=", "!=", "ilike", "not ilike")
LISTED = ("=", "!=", "in", "not in")
TODAY = "context_today().strftime('%Y-%m-%d')"


def domain(filters: list[dict[str, Any]], facts: Facts) -> str:
    return (
        f"[{', '.join(_condition(facts.find(each['field']), each.get('op', '='), each['value']) for each in filters)}]"
    )


def _condition(fact: Fact, op: str, value: Any) -> str:
    if not fact.searchable:
        raise Invalid(f"{fact.name} cannot be searched.")
    name, allowed = fact.name, ORDERED
    if fact.type == "boolean":
        written, allowed = repr(scalars.to_boolean(value)), ORDERED[:2]
    elif value is None or value is False or value == "":
        written, allowed = "False", ORDERED[:2]
    elif fact.type == "selection":
        keys = [_option(fact, each) for each in (value if isinstance(value, list) else [value])]
        op = {"=": "in", "!=": "not in"}.get(op, op)
        written, allowed = repr(keys), LISTED
    elif fact.type in ("integer", "float", "monetary"):
        written = repr(scalars.to_number(value))
    elif fact.type == "date":
        written = TODAY if value == "today" else repr(scalars.to_date(value).isoformat())
    elif fact.relation == USERS and value == "me":
        written, allowed = "uid", ORDERED[:2]
    elif (
        isinstance(value, str) and value.isprintable() and (fact.relation_name or fact.type in ("char", "text", "html"))
    ):
        name, written, allowed = ".".join(filter(None, (name, fact.relation_name))), repr(value), TEXTUAL
    else:
        raise Invalid(
            f"{fact.name} cannot be filtered by {quote(value)}. A link takes a name or 'me', and a time no value."
        )
    if op not in allowed:
        raise Invalid(f"For {fact.name} and this value, `op` is one of: {', '.join(allowed)}.")
    return f"({name!r}, {op!r}, {written})"


def _option(fact: Fact, value: Any) -> str:
    for key, label in fact.options.items():
        if folded(str(value)) in (folded(str(key)), folded(label)):
            return key
    raise Invalid(f"{fact.name} has no value {quote(value)}. It has: {', '.join(map(str, fact.options))}.")
