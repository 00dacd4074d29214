"""Properties by their labels. Odoo stores them under random names, which a parent record defines."""

from ast import literal_eval
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from odoo import fields, models
from odoo.tools import html2plaintext

from ...util.suggest import quote
from ...util.words import folded
from ..access.read_access import ReadAccess
from ..policy.protected import USERS
from ..verdict import Invalid
from . import scalars
from .dates import Dates
from .names import Names, as_id
from .rich_text import to_html

LINKS = ("many2one", "many2many")
LISTS = ("tags", "many2many")
NUMBERS = ("integer", "float", "monetary")
MOST_LISTED = 40


@dataclass(frozen=True)
class Property:
    #: No other property of the same parent has it.
    label: str
    #: As Odoo keeps it on the parent.
    definition: dict[str, Any]

    @property
    def name(self) -> str:
        return str(self.definition["name"])

    @property
    def type(self) -> str:
        return str(self.definition["type"])

    @property
    def options(self) -> dict[str, str]:
        """Of a selection or of tags: the labels, by the keys that are stored."""
        return {option[0]: option[1] for option in self.definition.get(self.type) or ()}

    def is_called(self, text: str) -> bool:
        return text == self.name or folded(text) in (
            folded(self.label),
            folded(self.definition.get("string") or self.name),
        )


def unknown(label: str, known: Iterable[Property]) -> Invalid:
    labels = ", ".join(list(dict.fromkeys(each.label for each in known))[:MOST_LISTED]) or "none"
    return Invalid(f"There is no property {quote(label)}. The properties are: {labels}.")


def _holder(records: models.BaseModel, field: fields.Field) -> models.BaseModel:
    """The records that store the field. Odoo 17 reads a variant's properties as empty, though its template has some."""
    return _holder(records[field.related.partition(".")[0]], field.related_field) if field.inherited else records


def stored(record: models.BaseModel, field: fields.Field) -> dict[str, Any]:
    """The values by the properties' names, as the database has them."""
    holder = _holder(record, field)
    return dict(field.convert_to_cache(holder[field.name], holder, validate=False) or {})


def read(records: models.BaseModel, field: fields.Field) -> dict[int, list[dict[str, Any]]]:
    """By each record's id, what the ORM's `read` gives: the definitions, each with its `value`."""
    by_holder = {row["id"]: row[field.name] for row in _holder(records, field).read([field.name])}
    return {record.id: by_holder[_holder(record, field).id] for record in records}


class Properties:
    """The properties in one field, as far as the caller may see them."""

    def __init__(self, access: ReadAccess, model: models.BaseModel, field: fields.Field) -> None:
        self.access = access
        self.env = access.env
        self.field = field
        self.parent_field = model._fields[field.definition_record]

    # -- which there are

    def of_parent(self, parent: models.BaseModel) -> list[Property]:
        # sudo: as in Odoo, whoever reads a record's properties reads their definitions.
        return self.defined(parent.sudo()[self.field.definition_record_field] or ())

    def of_all_parents(self) -> dict[int, list[Property]]:
        """By the id of each parent that the caller may read."""
        parents = self.env[self.parent_field.comodel_name].with_context(active_test=False)
        if not self.access.can_read(parents):
            return {}
        defining = [(self.field.definition_record_field, "!=", False), *self.access.limit(parents)]
        return {parent.id: self.of_parent(parent) for parent in parents.search(defining, order="id")}

    def called(self, label: str) -> list[tuple[Property, list[int]]]:
        """Each property that has this label, with the ids of the parents that define it."""
        by_parent = self.of_all_parents()
        found, parents = {}, defaultdict(list)
        for parent, own in by_parent.items():
            for each in own:
                if each.is_called(label):
                    found[repr(each)] = each
                    parents[repr(each)].append(parent)
        if not found:
            raise unknown(label, (each for own in by_parent.values() for each in own))
        return [(each, parents[key]) for key, each in found.items()]

    def defined(self, definitions: Sequence[dict[str, Any]]) -> list[Property]:
        valued = [(each.get("string") or each["name"], each) for each in definitions if each["type"] != "separator"]
        uses = Counter(label for label, _each in valued)
        found = (Property(label if uses[label] == 1 else f"{label} ({each['name']})", each) for label, each in valued)
        return [each for each in found if each.type not in LINKS or self._may_link(each)]

    def _may_link(self, prop: Property) -> bool:
        """Like a field, a property is hidden with the model that it links to."""
        name = prop.definition.get("comodel")
        if name not in self.env:
            return False
        model = self.env[name]
        return name == USERS or not (self.access.protection_kind(model) or self.access.of_model(model).refusal)

    def linked(self, prop: Property) -> models.BaseModel:
        name = prop.definition["comodel"]
        return self.env[USERS] if name == USERS else self.access.model(name)

    # -- out

    def shown(self, definitions: Sequence[dict[str, Any]]) -> dict[str, Any]:
        """By label, from what `read` gives for one record."""
        return {each.label: self.shown_value(each) for each in self.defined(definitions)}

    def shown_value(self, prop: Property) -> Any:
        value = prop.definition.get("value")
        if not value:
            return False if value is None else value
        match prop.type:
            case "selection":
                return prop.options[value]
            case "tags":
                return [prop.options[key] for key in value]
            case "many2one":
                return [value[0], value[1] or ""]
            case "many2many":
                return [[id_, name or ""] for id_, name in value]
            case "datetime":
                return scalars.shown(fields.Datetime.to_datetime(value), self.access.context.zone)
            case "html":
                return html2plaintext(value)
        return value

    # -- in

    def to_orm(self, record: models.BaseModel, values: dict[str, Any], given: dict[str, Any]) -> dict[str, Any]:
        """All that the field is to hold: these values, and the others as they are."""
        parent = self._parent(record, given)
        known = self.of_parent(parent)
        result = {each.name: each.definition["default"] for each in known if each.definition.get("default")}
        held = stored(record, self.field) if record else {}
        now = {}
        if record and parent == record[self.parent_field.name]:
            result, now = held, self.shown(read(record, self.field)[record.id])
        else:
            result |= {each.name: held[each.name] for each in known if each.name in held}
        for label, value in values.items():
            prop = self._one(known, label)
            # What `read` gave may not be enough to find the value again: a link to a closed record has no name.
            if prop.label not in now or not _is_same(now[prop.label], value):
                try:
                    result[prop.name] = self._converted(prop, value)
                except Invalid as error:
                    raise Invalid(f"{prop.label}: {error.message}") from None
        return result

    def _parent(self, record: models.BaseModel, given: dict[str, Any]) -> models.BaseModel:
        """The parent that the record has once the write is done."""
        name, parents = self.parent_field.name, self.env[self.parent_field.comodel_name]
        if name in given:
            return parents.browse(given[name] or ())
        if not record:
            if not (default := record.default_get([name]).get(name)):
                raise Invalid(f"Give {name} too, since it decides which properties there are.")
            return parents.browse(default)
        inputs = {path.partition(".")[0] for path in record.pool.field_depends[self.parent_field]}
        if changed := {key: given[key] for key in inputs & given.keys() if not isinstance(given[key], list)}:
            draft = record.new(origin=record)
            draft.update(changed)
            return draft[name]._origin
        return record[name]

    def _one(self, known: list[Property], label: str) -> Property:
        found = [each for each in known if each.label == label] or [each for each in known if each.is_called(label)]
        if len(found) != 1:
            raise unknown(label, known)
        return found[0]

    def _converted(self, prop: Property, value: Any) -> Any:
        if prop.type == "boolean":
            return scalars.to_boolean(value)
        if value is None or value is False or value in ("", []):
            return False
        if prop.type not in LISTS:
            return self._link(prop, value) if prop.type in LINKS else self.scalar(prop, value)
        items = value if isinstance(value, list) and not (prop.type in LINKS and as_id(value)) else [value]
        convert = self._link if prop.type in LINKS else self.scalar
        return list(dict.fromkeys(convert(prop, item) for item in items))

    def _link(self, prop: Property, value: Any) -> int:
        linked = self.linked(prop)
        id_ = Names(self.access).one(linked, value)
        try:
            domain = list(literal_eval(prop.definition.get("domain") or "[]"))
        except (ValueError, SyntaxError):
            # It holds an expression, which only the browser evaluates.
            domain = []
        if domain and not linked.with_context(active_test=False).search_count([("id", "=", id_), *domain]):
            raise Invalid(f"{quote(value)} is not among the {linked._name} records that it can link to.")
        return id_

    def scalar(self, prop: Property, value: Any) -> Any:
        """One value that is no link, as it is stored."""
        match prop.type:
            case "selection" | "tags":
                return option_key(prop.options, value)
            case "integer":
                return scalars.to_integer(value)
            case "float" | "monetary":
                return scalars.to_number(value)
            case "date":
                return Dates(self.access).day(value).isoformat()
            case "datetime":
                return scalars.stored(Dates(self.access).moment(value).replace(microsecond=0))
        if isinstance(value, bool) or not isinstance(value, str | int | float):
            raise Invalid(f"Expected text, not {quote(value)}.")
        return to_html(str(value)) if prop.type == "html" else str(value)


def option_keys(options: dict[str, str], value: Any) -> list[str]:
    """Those that are labelled `value`, or else the one that is it."""
    exact = [key for key, label in options.items() if label == value]
    alike = [key for key, label in options.items() if folded(label) == folded(str(value))]
    return exact or alike or [key for key in options if key == value]


def option_key(options: dict[str, str], value: Any) -> str:
    found = option_keys(options, value)
    if len(found) != 1:
        raise no_option(value, options.values())
    return found[0]


def no_option(value: Any, labels: Iterable[str]) -> Invalid:
    return Invalid(f"{quote(value)} is not one of its values: {', '.join(list(dict.fromkeys(labels))[:MOST_LISTED])}.")


def _is_same(shown: Any, value: Any) -> bool:
    # To Python, false equals zero.
    return bool(shown == value and isinstance(shown, bool) == isinstance(value, bool))
