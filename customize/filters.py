"""A search filter's domain, written so that it means the same in any database and on any day."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from ..gate.access.read_access import ReadAccess
from ..gate.inputs import scalars
from ..gate.policy.protected import USERS
from ..gate.verdict import Denial, Invalid
from ..util.suggest import quote
from ..util.words import folded
from .facts import Fact, Facts

ORDERED: tuple[str, ...] = ("=", "!=", "<", "<=", ">", ">=")
TEXTUAL = ("=", "!=", "ilike", "not ilike")
LISTED = ("=", "!=", "in", "not in")
POSITIVE = {"!=": "=", "not ilike": "ilike"}
TODAY = "context_today().strftime('%Y-%m-%d')"


def domain(filters: list[dict[str, Any]], facts: Facts) -> str:
    return (
        f"[{', '.join(_condition(facts.find(each['field']), each.get('op', '='), each['value']) for each in filters)}]"
    )


def unknown_names(filters: list[dict[str, Any]], facts: Facts, access: ReadAccess) -> Iterator[str]:
    """The names that no linked record has. That is no error: one may be made later, or after an import."""
    for each in filters:
        fact, value, op = facts[each["field"]], each["value"], each.get("op", "=")
        if fact.relation_name and value and (fact.relation, value) != (USERS, "me"):
            with suppress(Denial):
                domain = [(fact.relation_name, POSITIVE.get(op, op), value)]
                if not access.model(fact.relation).search_count(domain, limit=1):
                    yield f"{fact.label}: {value}"


def _condition(fact: Fact, op: str, value: Any) -> str:
    if not fact.searchable:
        raise Invalid(f"{fact.name} cannot be searched.")
    allowed, is_by_name = ORDERED, False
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
        written, allowed, is_by_name = repr(value), TEXTUAL, bool(fact.relation_name)
    else:
        raise Invalid(
            f"{fact.name} cannot be filtered by {quote(value)}. A link takes a name or 'me', and a time no value."
        )
    if op not in allowed:
        raise Invalid(f"For {fact.name} and this value, `op` is one of: {', '.join(allowed)}.")
    if is_by_name and op in POSITIVE:
        # A path would leave out the records with no link, and take those that have this link among others.
        return f"({fact.name!r}, 'not any', [({fact.relation_name!r}, {POSITIVE[op]!r}, {written})])"
    name = f"{fact.name}.{fact.relation_name}" if is_by_name else fact.name
    return f"({name!r}, {op!r}, {written})"


def _option(fact: Fact, value: Any) -> str:
    for key, label in fact.options.items():
        if folded(str(value)) in (folded(str(key)), folded(label)):
            return key
    raise Invalid(f"{fact.name} has no value {quote(value)}. It has: {', '.join(map(str, fact.options))}.")
