"""A caller's conditions and ordering, checked field by field and written as the ORM expects them."""

import re
from collections.abc import Iterable
from typing import Any

from odoo import fields, models

from ... import compat
from ...util.suggest import quote
from ...util.words import folded
from .. import limits
from ..inputs import scalars
from ..inputs.arguments import decode
from ..inputs.dates import Dates
from ..inputs.domain import HIERARCHY, LIKE, ORDERED, SUBQUERY, Condition, Junction, Node
from ..inputs.names import Names, as_id, listing
from ..policy.protected import USERS
from ..verdict import Invalid, Refused
from .per_company import in_own_company, is_per_company
from .property_search import PropertySearch
from .read_access import ReadAccess, names_a_model

Domain = list[Any]
# Not Odoo's own (1, "=", 1), on which some models' searches fail.
EVERYTHING: Domain = [("id", "not in", [])]
NOTHING: Domain = [("id", "in", [])]
#: What models put in a condition when they want an order.
RANKS = {**dict.fromkeys(("max", "desc", "highest"), "desc"), **dict.fromkeys(("min", "asc", "lowest"), "asc")}
#: Values are advertised as text, so these words stand for themselves.
WORDS = {"false": False, "False": False, "null": False, "true": True, "True": True}
TEXT = ("char", "text", "html")
NUMBERS = ("integer", "float", "monetary")
ORDERED_TYPES = (*NUMBERS, "date", "datetime")
#: A value that holds its own operator, as a spreadsheet's filter does: ">= 1000".
COMPARISON = re.compile(r"(?P<operator>[<>]=?)\s*(?P<bound>\S.{0,40})")
#: An order by these tells no more of a closed model than the names that links show.
PLAIN_ORDER = ("id", "sequence", "name", "complete_name")
ORDER_TERM = re.compile(r"(?P<minus>-)?(?P<name>[\w:.]+)(?:[\s:]+(?P<way>asc|desc)(?:ending)?)?", re.IGNORECASE)


def joined(operator: str, domains: list[Domain]) -> Domain:
    return compat.joined(operator, domains) if domains else EVERYTHING if operator == "&" else NOTHING


def order_terms(order: str) -> list[tuple[str, str]]:
    """Each term's name and direction."""
    terms = []
    for part in filter(None, map(str.strip, order.split(","))):
        match = ORDER_TERM.fullmatch(re.sub(r":(asc|desc)$", r" \1", part, flags=re.IGNORECASE))
        if not match:
            raise Invalid(f'Cannot order by {quote(part)}. Write a field and a direction, such as "date desc".')
        terms.append((match["name"], "desc" if match["minus"] else (match["way"] or "asc").lower()))
    return terms


def in_column(field: fields.Field) -> bool:
    """Whether SQL can sort and group by the field."""
    base = field.base_field
    return bool(base.store and base.column_type and base.type not in ("binary", "json", "properties"))


def _may_be_empty(field: fields.Field) -> bool:
    """Whether it is a number that shows as zero where the database has none."""
    return field.type in NUMBERS and field.name != "id" and in_column(field)


class Search:
    def __init__(self, access: ReadAccess) -> None:
        self.access = access
        self.context = access.context
        self.names = Names(access)
        self.dates = Dates(access)

    def domain(self, model: models.BaseModel, tree: Node, also_used: Iterable[fields.Field] = ()) -> Domain:
        """The ORM's domain for `tree`, over the records on which it and the fields `also_used` may be read."""
        used = list(also_used)
        domain = self._node(model, tree, used)
        return [*([] if domain == EVERYTHING else domain), *self.access.limit(model, used)]

    def order(self, model: models.BaseModel, order: str) -> tuple[str | None, list[fields.Field]]:
        """The ORM's order for `order`, and the fields that it reads."""
        terms = order_terms(order)
        if not terms:
            if not self._sorts_openly(model):
                return "id", []
            return (None if re.search(r"\bid\b", model._order) else f"{model._order}, id"), []
        sorted_by = [(self.sortable(model, name), way) for name, way in terms]
        clauses = [f"{field.name} {way}{self._empties(model, field, way)}" for field, way in sorted_by]
        # Ties would otherwise come in any order, and paging could skip or repeat a record.
        tie_break = [] if any(field.name == "id" for field, _way in sorted_by) else ["id"]
        return ", ".join(clauses + tie_break), [field for field, _way in sorted_by]

    def _empties(self, model: models.BaseModel, field: fields.Field, way: str) -> str:
        """PostgreSQL takes an empty value for the largest. Odoo shows an empty number as zero."""
        if field.name == "id" or field.type == "boolean":
            return ""
        if way == "asc" and field.type in NUMBERS and not model.search_count([(field.name, "<", 0)], limit=1):
            return " nulls first"
        return " nulls last"

    def sortable(self, model: models.BaseModel, name: str) -> fields.Field:
        field = self.access.field(model, model._rec_name if name == "display_name" and model._rec_name else name)
        if not in_column(field):
            raise Invalid(f"Cannot order by {field.name}: it is not a stored value. Read it and compare instead.")
        if field.type == "many2one" and not self._sorts_openly(self.access.env[field.comodel_name], is_linked=True):
            raise Invalid(f"Cannot order by {field.name}: {field.comodel_name} is sorted by a field you may not read.")
        return field

    def _sorts_openly(
        self, model: models.BaseModel, seen: frozenset[str] = frozenset(), is_linked: bool = False
    ) -> bool:
        """Whether the model's own order shows nothing that the policy denies."""
        if not self.context.policy.hides_anything or model._name in seen or model._name == USERS:
            return True
        for name in re.findall(r"(?:^|,)\s*\"?(\w+)", model._order):
            field = model._fields.get(name)
            if field is None:
                continue
            if is_linked and name not in (*PLAIN_ORDER, model._rec_name) and self.access.allows.is_closed(model._name):
                return False
            visibility = self.access.of_field(model, field)
            if visibility.barred or (visibility.refusal and visibility.refusal.code == "policy"):
                return False
            linked = self.access.env[field.comodel_name] if field.type == "many2one" else None
            if linked is not None and not self._sorts_openly(linked, seen | {model._name}, is_linked=True):
                return False
        return True

    def _node(self, model: models.BaseModel, node: Node, used: list[fields.Field], hops: int = 0) -> Domain:
        if isinstance(node, Junction):
            parts = [self._node(model, part, used, hops) for part in node.parts]
            return ["!", *parts[0]] if node.operator == "!" else joined(node.operator, parts)
        name, _dot, rest = node.path.partition(".")
        field = self.access.field(model, name)
        used.append(field)
        if name == "display_name":
            return self._by_name(model, node)
        if field.type == "properties" and field.base_field.store:
            if not rest:
                raise Invalid(f"Filter on one property, by its label: {name}.Label.")
            several = isinstance(node.value, list) or node.operator in ("in", "not in")
            is_link = node.operator in ("=", "!=") and as_id(node.value)
            values = self._values(node.value) if several and not is_link else [node.value]
            return PropertySearch(self.access, model, field).domain(rest, node.operator, values)
        if not (field.store or field.search) or field.type in ("json", "properties", "properties_definition"):
            # Odoo 17 would log an error and match every record.
            raise Invalid(f"{model._name}.{name} cannot be searched. Read it and compare instead.")
        if rest:
            domain = self._through(field, "any", Condition(rest, node.operator, node.value), hops)
        elif node.operator in SUBQUERY:
            domain = self._through(field, node.operator, node.value, hops)
        else:
            domain = self._compare(model, field, node.operator, node.value)
        return in_own_company(self.access, model, domain) if is_per_company(model, field) else domain

    def _through(self, field: fields.Field, operator: str, node: Node, hops: int) -> Domain:
        if not field.relational:
            raise Invalid(f"{field.name} is not a relation, so nothing can be searched through it.")
        if hops >= limits.PATH_HOPS:
            raise Refused("limit", f"A condition may cross at most {limits.PATH_HOPS} relations.")
        linked = self._linked(field)
        used: list[fields.Field] = []
        domain = self._node(linked, node, used, hops + 1)
        return [(field.name, operator, [*domain, *self.access.limit(linked, used)])]

    def _linked(self, field: fields.Field) -> models.BaseModel:
        return self.access.env[USERS] if field.comodel_name == USERS else self.access.model(field.comodel_name)

    def _by_name(self, model: models.BaseModel, node: Condition) -> Domain:
        if node.path != "display_name" or node.operator not in (*LIKE, "=", "!=", "in", "not in"):
            raise Invalid("display_name is text: compare it with =, in or ilike.")
        if node.operator in LIKE:
            return self.names.domain(model, node.operator, self._text(node.value))
        everything = model.with_context(active_test=False)
        found = (self.names.matching(everything, self._text(value)) for value in self._values(node.value))
        ids = [id_ for records, exact in found if exact for id_ in records.ids]
        return [("id", "in" if node.operator in ("=", "in") else "not in", ids)]

    def _compare(self, model: models.BaseModel, field: fields.Field, operator: str, value: Any) -> Domain:
        if value == "*" and operator in ("=", "like", "ilike"):
            self.access.note(f"'*' was taken to mean that {field.name} is set.")
            return self._among(field, [False], negative=True)
        if operator == "=" and field.type in ORDERED_TYPES and (match := COMPARISON.fullmatch(str(value).strip())):
            self.access.note(f"{quote(value)} was taken to mean {field.name} {match['operator']} {match['bound']}.")
            return self._ordered(field, match["operator"], match["bound"])
        if operator in LIKE:
            return self._like(field, operator, self._text(value))
        if operator in HIERARCHY:
            if not field.relational and field.name != "id":
                raise Invalid(f"{operator} needs a relation or id, which {field.name} is not.")
            linked = self._linked(field) if field.relational else model
            self.access.field(
                linked, field.name if linked._name == model._name and field.relational else linked._parent_name
            )
            return [(field.name, operator, [self.names.one(linked, item) for item in self._values(value)])]
        if operator in ORDERED:
            return self._ordered(field, operator, value)
        negative = operator in ("!=", "not in")
        if field.type == "many2one" and as_id(value):
            value = [value]
        if value in ([], "[]") and operator in ("=", "!="):
            value = False
        values = self._values(value) if isinstance(value, list) or operator in ("in", "not in") else [value]
        if operator in ("in", "not in") and values == [value] and isinstance(value, str) and "," in value:
            raise Invalid(f"{quote(value)} could be one value or several. Give `{operator}` a JSON list.")
        return self._among(field, values, negative)

    def _values(self, value: Any) -> list[Any]:
        if isinstance(value, str) and value.lstrip()[:1] in ("[", "("):
            value = decode(value, "A list of values")
        values = value if isinstance(value, list) else [value]
        if len(values) > limits.IDS:
            raise Refused("limit", f"A condition takes at most {limits.IDS} values.")
        return values

    def _text(self, value: Any) -> str:
        if isinstance(value, bool) or not isinstance(value, str | int | float):
            raise Invalid(f"Expected text, not {quote(value)}.")
        return str(value)

    def _like(self, field: fields.Field, operator: str, text: str) -> Domain:
        negative = operator.startswith("not")
        if field.type in TEXT:
            return [(field.name, operator, text)]
        if field.relational:
            node = Condition("display_name", operator.removeprefix("not "), text)
            return self._through(field, "not any" if negative else "any", node, 0)
        if field.type == "selection":
            wanted = folded(text.strip("%"))
            texts = {key: (folded(str(key)), folded(label)) for key, label in self.names.options(field).items()}
            keys = [key for key, both in texts.items() if wanted in both and "%" not in text]
            if not keys and (not operator.startswith("=") or "%" in text):
                keys = [key for key, both in texts.items() if any(wanted in each for each in both)]
                self.access.note(f"{quote(text)} was taken to mean these values of {field.name}: {keys}.")
            return self._among(field, keys or [text], negative)
        raise Invalid(f"{field.name} is of type {field.type}: compare it with =, <, > and the like, not {operator}.")

    def _ordered(self, field: fields.Field, operator: str, value: Any) -> Domain:
        if field.type in ("boolean", "binary") or (field.relational and as_id(value) is None):
            raise Invalid(f"{field.name} cannot be compared with {operator}.")
        if self._is_period(field, value):
            start, end = self.dates.bounds(field, value)
            bounds = {"<": ("<", start), "<=": ("<", end), ">": (">=", end), ">=": (">=", start)}
            return [(field.name, *bounds[operator])]
        bound: Any = as_id(value) if field.relational else self._scalar(field, value)
        if _may_be_empty(field) and {"<": bound > 0, "<=": bound >= 0, ">": bound < 0, ">=": bound <= 0}[operator]:
            return ["|", (field.name, operator, bound), (field.name, "=", False)]
        return [(field.name, operator, bound)]

    def _is_period(self, field: fields.Field, value: Any) -> bool:
        """Whether the value stands for more than one of the field's own."""
        if field.type == "date":
            return len(set(self.dates.period(value))) > 1
        return bool(field.type == "datetime" and not self.dates.is_moment(value))

    def _among(self, field: fields.Field, values: list[Any], negative: bool) -> Domain:
        """The field equals one of `values` or, if `negative`, none. An empty field equals only false."""
        name, equal = field.name, "!=" if negative else "="
        if field.type == "boolean":
            truths = [[(name, "=", scalars.to_boolean(value) != negative)] for value in values]
            return joined("&" if negative else "|", truths)
        parts: list[Domain] = []
        plain: list[Any] = []
        for value in values:
            if isinstance(value, str) and value in WORDS and field.type != "selection":
                value = WORDS[value]
            if value is None or value is False or value == "":
                parts.append([(name, equal, False)])
                if field.type in TEXT and field.store:
                    parts.append([(name, equal, "")])
                elif _may_be_empty(field):
                    plain.append(0)
            elif value is True and (field.relational or field.type in (*TEXT, "binary")):
                parts.append([(name, "=" if negative else "!=", False)])
            elif self._is_period(field, value):
                start, end = self.dates.bounds(field, value)
                outside = ["|", "|", (name, "=", False), (name, "<", start), (name, ">=", end)]
                parts.append(outside if negative else ["&", (name, ">=", start), (name, "<", end)])
            else:
                plain += self._ids(field, value, negative) if field.relational else [self._scalar(field, value)]
        if _may_be_empty(field) and 0 in plain:
            parts.append([(name, equal, False)])
        if len(plain) == 1 and not field.relational:
            # The search methods of computed fields often know only = and !=.
            parts.append([(name, equal, plain[0])])
        elif plain:
            parts.append([(name, "not in" if negative else "in", plain)])
        return joined("&" if negative else "|", parts)

    def _ids(self, field: fields.Field, value: Any, negative: bool) -> list[int]:
        if id_ := as_id(value):
            return [id_]
        if not isinstance(value, str):
            raise Invalid(f"{field.name} is compared with an id or a name, not {quote(value)}.")
        linked = self._linked(field).with_context(active_test=False)
        found, exact = self.names.matching(linked, value)
        if not exact and value.strip().isdecimal():
            ids = self._ids(field, int(value.strip()[:11]), negative)
            # A model may have guessed the number.
            if meant := self.names.among(linked, ids):
                self.access.note(f"{quote(value)} was taken to mean {listing(meant)}.")
            return ids
        if not exact and len(found) > 1:
            raise Invalid(f"{quote(value)} fits several {linked._name}: {listing(found)}. Use ids, or ilike for all.")
        if not found and negative:
            raise Invalid(self.names.none_called(linked, value))
        if not found:
            self.access.note(self.names.none_called(linked, value))
        elif not exact or len(found) > 1:
            self.access.note(f"{quote(value)} was taken to mean {listing(found)}.")
        return list(found.ids)

    def _scalar(self, field: fields.Field, value: Any) -> Any:
        if field.type == "selection":
            return self.names.option(field, value)
        if names_a_model(field) and self._text(value) not in self.access.env:
            # It raises, with the names that may have been meant.
            return self.access.model(self._text(value))._name
        if field.type in (*TEXT, "reference"):
            return self._text(value)
        if field.type in NUMBERS and (way := RANKS.get(str(value).strip().lower())):
            raise Invalid(
                f'{quote(value)} is no number. Leave this condition out, and give order "{field.name} {way}".'
            )
        if field.type in ("float", "monetary"):
            return scalars.to_number(value)
        if field.name == "id" and isinstance(value, str) and re.search(r"[^\W\d]", value):
            raise Invalid(f"id is a number. To find the record that is called {quote(value)}, filter on display_name.")
        if field.type in ("integer", "many2one_reference"):
            return scalars.to_integer(value)
        if field.type == "date":
            return self.dates.day(value).isoformat()
        if field.type == "datetime":
            return scalars.stored(self.dates.moment(value))
        raise Invalid(f"{field.name} can only be compared with false, to tell whether it is set.")
