"""Which fields would give away the value of another: its copies, its source, and what is computed from it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from inspect import unwrap
from types import CodeType

from odoo import api, fields, models

#: A model's name and a field's.
FieldKey = tuple[str, str]
#: How far the methods that compute a field are followed into the model's other methods.
CALL_DEPTH = 2
#: Values that Odoo's code copies into other records once, which no definition tells.
UNDECLARED: dict[FieldKey, dict[str, tuple[str, ...]]] = {
    # The block of totals under a document works them out anew from the lines.
    **{
        (model, f"amount_{name}"): {model: ("tax_totals",)}
        for model in ("account.move", "purchase.order", "sale.order")
        for name in ("total", "untaxed", "tax")
    },
    ("product.product", "standard_price"): {
        "stock.valuation.layer": ("unit_cost", "value", "remaining_value", "price_diff_value", "description"),
        "product.value": ("value", "description"),
        "stock.move": ("price_unit", "value"),
    },
}


@dataclass(frozen=True)
class Copies:
    #: For each field, those that tell something of its value.
    telling: dict[FieldKey, set[FieldKey]]
    #: For a copy, the fields that hold the same value.
    sources: dict[FieldKey, set[FieldKey]]
    #: By model: fields that exist only to be searched, with nothing to say what they look at.
    probes: dict[str, set[FieldKey]]

    @classmethod
    def read(cls, env: api.Environment) -> "Copies":
        copies = cls(defaultdict(set), defaultdict(set), defaultdict(set))
        for model in env.values():
            if not model._abstract and not model._transient:
                for field in model._fields.values():
                    copies._add(model, field)
                for name, copy in (
                    (model._parent_name, "parent_path"),
                    (getattr(model, "_track_duration_field", ""), "duration_tracking"),
                    *((name, "html_field_history") for name in getattr(model, "_get_versioned_fields", list)()),
                ):
                    if name in model._fields and copy in model._fields:
                        copies.telling[model._name, name].add((model._name, copy))
        for source, targets in UNDECLARED.items():
            installed = ((model, name) for model, names in targets.items() if model in env for name in names)
            copies.telling[source].update((model, name) for model, name in installed if name in env[model]._fields)
        return copies

    def _add(self, model: models.BaseModel, field: fields.Field) -> None:
        field_key = (model._name, field.name)
        for other in model.pool.field_inverses.get(field, ()):
            if field.relational and other.relational:
                self.telling[other.model_name, other.name].add(field_key)
        if field.search and not (field.store or field.compute) and field.name != "display_name":
            self.probes[model._name].add(field_key)
        paths = [list(steps(model, path)) for path in model.pool.field_depends.get(field, ())]
        for path in filter(None, paths):
            last = path[-1]
            alike = last.type == field.type and last.comodel_name == field.comodel_name
            # Besides a related field, one that is read from a field like it and written back to it.
            if last is field.related_field or (alike and field.inverse and not field.related and not field.relational):
                self.sources[field_key].add((last.model_name, last.name))
        inputs = [step for path in paths for step in path]
        # A lead's street depends on its customer alone, and is filled in from the customer's.
        linked = (model.env[step.comodel_name]._fields.get(field.name) for step in inputs if step.type == "many2one")
        inputs += [other for other in linked if other and other.type == field.type and not field.related]
        if not field.store and not field.related:
            inputs += _mentioned(model, field)
        for source in inputs if not _is_name(model, field) else ():
            # A link that merely depends on a value says too little of it, and too much would be lost with the link.
            if not field.relational or field.related or source.comodel_name == field.comodel_name:
                self.telling[source.model_name, source.name].add(field_key)

    def of(self, denied: FieldKey) -> set[FieldKey]:
        """All that has to be hidden with a field, that field included."""
        return self._with_what_tells(_reached([denied], self.sources))

    def of_model(self, model: models.BaseModel) -> set[FieldKey]:
        """The fields of other models that hold this one's values, and what tells of those."""
        own = (
            (model._name, field.name)
            for field in model._fields.values()
            if not field.relational and not _is_name(model, field)
        )
        return self._with_what_tells(
            {
                other
                for field_key in own
                for other in self.telling.get(field_key, ())
                if other[0] != model._name and (other[1] == field_key[1] or field_key in self.sources.get(other, ()))
            }
        )

    def _with_what_tells(self, hidden: set[FieldKey]) -> set[FieldKey]:
        while True:
            hidden = _reached(hidden, self.telling)
            probes = {probe for model, _name in hidden for probe in self.probes.get(model, ())}
            if probes <= hidden:
                return hidden
            hidden |= probes


def computed_from(wizard: models.BaseModel, field: fields.Field) -> list[fields.Field]:
    """The fields that a wizard's field may tell of. A wizard is filled in once, so it declares few of them."""
    inputs = [step for path in wizard.pool.field_depends.get(field, ()) for step in steps(wizard, path)]
    inputs += [] if field.related else _mentioned(wizard, field)
    return [each for each in inputs if not field.relational or field.related or each.comodel_name == field.comodel_name]


def _reached(start: Iterable[FieldKey], edges: dict[FieldKey, set[FieldKey]]) -> set[FieldKey]:
    found, waiting = set(start), list(start)
    while waiting:
        fresh = edges.get(waiting.pop(), set()) - found
        found |= fresh
        waiting += fresh
    return found


def _is_name(model: models.BaseModel, field: fields.Field) -> bool:
    return field.name in ("display_name", model._rec_name)


def steps(model: models.BaseModel, path: str) -> Iterator[fields.Field]:
    for name in path.split("."):
        if name not in model._fields:
            return
        yield (field := model._fields[name])
        model = model.env[field.comodel_name] if field.relational else model


def _mentioned(model: models.BaseModel, field: fields.Field) -> list[fields.Field]:
    """The fields that its code names. A field without a column need not declare what it is computed from."""
    words: set[str] = set()
    methods = {name for name in (field.compute, field.search) if isinstance(name, str)}
    for _depth in range(CALL_DEPTH):
        for parent in type(model).__mro__ if methods else ():
            for name in methods & vars(parent).keys():
                if code := getattr(unwrap(vars(parent)[name]), "__code__", None):
                    words |= _words(code)
        methods = {word for word in words if word.startswith("_") and not hasattr(models.BaseModel, word)}
    own = [model._fields[word] for word in words & model._fields.keys()]
    others = {each.comodel_name for each in own if each.relational} | (words & model.env.registry.models.keys())
    found = (model.env[other]._fields for other in others)
    return [*own, *(known[word] for known in found for word in words & known.keys())]


def named_in(model: models.BaseModel, methods: Iterable[str]) -> list[fields.Field]:
    """The model's fields that its overrides of these methods of the ORM name."""
    words: set[str] = set()
    for name in methods:
        if getattr(type(model), name) is not getattr(models.BaseModel, name):
            for parent in type(model).__mro__:
                code = getattr(unwrap(vars(parent)[name]), "__code__", None) if name in vars(parent) else None
                words |= _words(code) if code and parent is not models.BaseModel else set()
    return [model._fields[word] for word in sorted(words & model._fields.keys())]


def _words(code: CodeType) -> set[str]:
    words = set(code.co_names)
    constants = list(code.co_consts)
    for constant in constants:
        if isinstance(constant, CodeType):
            words |= _words(constant)
        elif isinstance(constant, tuple | frozenset):
            constants += constant
        elif isinstance(constant, str) and (not re.search(r"\s", constant) or "SELECT" in constant):
            words |= {constant, *re.findall(r"\w+", constant)}
    return words
