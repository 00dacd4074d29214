"""The syntax of a search: a domain and flat filters, read into one tree."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from ...util.suggest import quote
from .. import limits
from ..verdict import Invalid, Refused
from .arguments import decode

LIKE = ("like", "ilike", "=like", "=ilike", "not like", "not ilike")
ORDERED = ("<", "<=", ">", ">=")
HIERARCHY = ("child_of", "parent_of")
SUBQUERY = ("any", "not any")
OPERATORS = ("=", "!=", "in", "not in", *ORDERED, *LIKE, *HIERARCHY, *SUBQUERY)
SYNONYMS = {
    **dict.fromkeys(("==", "eq", "equals", "is"), "="),
    **dict.fromkeys(("<>", "ne", "neq", "is not"), "!="),
    "lt": "<",
    "lte": "<=",
    "le": "<=",
    "gt": ">",
    "gte": ">=",
    "ge": ">=",
    "contains": "ilike",
    "not contains": "not ilike",
    "not_in": "not in",
    "nin": "not in",
}
ARITY = {"&": 2, "|": 2, "!": 1}
LEAF_SIZE = 3


@dataclass(frozen=True)
class Condition:
    path: str
    operator: str
    value: Any


@dataclass(frozen=True)
class Junction:
    """`&` or `|` of any number of parts, or `!` of one."""

    operator: str
    parts: tuple["Node", ...]


Node = Condition | Junction


def parse(domain: object, filters: Sequence[dict[str, Any]] = ()) -> Junction:
    """All of `domain` and all of `filters`. Anything unclear raises: a dropped condition would be a wrong answer."""
    flat = (_condition([item["field"], item.get("op", "="), item["value"]]) for item in filters)
    tree = Junction("&", (*_terms(domain), *flat))
    if sum(1 for _ in conditions(tree)) > limits.CONDITIONS:
        raise _too_long()
    return tree


def conditions(node: Node) -> Iterator[Condition]:
    if isinstance(node, Junction):
        for part in node.parts:
            yield from conditions(part)
    else:
        yield node
        if node.operator in SUBQUERY:
            yield from conditions(node.value)


def _too_long() -> Refused:
    return Refused("limit", f"A search takes at most {limits.CONDITIONS} conditions. Use `in` with a list of values.")


def _is_leaf(item: object) -> bool:
    return isinstance(item, list) and bool(item) and isinstance(item[0], str) and item[0] not in ARITY


def _terms(domain: object) -> list[Node]:
    """The terms of a domain in prefix notation, which are joined with AND."""
    if isinstance(domain, str):
        domain = decode(domain, "`domain`") if domain.strip() else []
    if domain is None:
        return []
    if not isinstance(domain, list):
        raise Invalid(f'A domain is a list such as [["name", "ilike", "desk"]], not {quote(domain)}.')
    if _is_leaf(domain):
        return [_condition(domain)]
    if len(domain) > 2 * limits.CONDITIONS:
        raise _too_long()
    stack: list[Node] = []
    for item in reversed(domain):
        if isinstance(item, str) and item in ARITY:
            if len(stack) < ARITY[item]:
                raise Invalid(f"In the domain, {item!r} must come before {ARITY[item]} term(s), and has {len(stack)}.")
            stack.append(Junction(item, tuple(stack.pop() for _ in range(ARITY[item]))))
        elif _is_leaf(item):
            stack.append(_condition(item))
        elif isinstance(item, list) and item and not isinstance(item[0], int):
            stack.append(Junction("&", tuple(_terms(item))))
        else:
            raise Invalid(f'A domain holds [field, operator, value] and "&", "|", "!", not {quote(item)}.')
    return stack[::-1]


def _condition(leaf: list[Any]) -> Condition:
    if len(leaf) != LEAF_SIZE or not isinstance(leaf[1], str):
        raise Invalid(f"A condition has three items, [field, operator, value], unlike {quote(leaf)}.")
    path, operator, value = leaf
    operator = " ".join(operator.lower().split())
    operator = SYNONYMS.get(operator, operator)
    if operator not in OPERATORS:
        raise Invalid(f"Unknown operator {quote(leaf[1])}. Use one of: {', '.join(OPERATORS)}.")
    if operator in SUBQUERY:
        value = Junction("&", tuple(_terms(value)))
    return Condition(path.strip(), operator, value)
