"""Turning operations into an inherited view. Each is applied as Odoo would, so that the next sees its result."""

import copy
from collections.abc import Mapping
from typing import Any

from lxml.builder import E

from odoo.tools.template_inheritance import apply_inheritance_specs

from ..gate.verdict import Invalid
from ..util.suggest import quote
from . import filters, specs
from .facts import Fact, Facts
from .layout import Layout
from .outline import FORCED, NEVER, is_always
from .specs import Spec

#: Where each operation can be used, and what it must be given.
RULES = {
    "add_field": (("form", "list", "kanban", "search"), ("field",)),
    "add_column": (("list",), ("field",)),
    "move_field": (("form", "list", "kanban"), ("field", "target")),
    "hide_field": (("form", "list", "kanban", "search"), ("field",)),
    "relabel": (("form", "list", "search"), ("field", "label")),
    "require": (("form", "list"), ("field",)),
    "readonly": (("form", "list"), ("field",)),
    "add_page": (("form",), ("label", "fields")),
    "add_group": (("form",), ("label", "fields")),
    "add_filter": (("search",), ("label", "filters")),
    "add_group_by": (("search",), ("field",)),
}
#: What else each reads. Anything more would be ignored, and so is refused.
OPTIONAL = {
    **dict.fromkeys(("add_field", "add_column"), ("position", "target", "label")),
    **dict.fromkeys(("move_field", "add_page", "add_group"), ("position", "target")),
    **dict.fromkeys(("hide_field", "require", "readonly"), ("value",)),
    "add_group_by": ("label",),
}


def field_node(fact: Fact, view_type: str, **attributes: str) -> Any:
    if fact.type == "many2many" and view_type != "search":
        attributes.setdefault("widget", "many2many_tags")
    return E.field(name=fact.name, **attributes)


class Editor:
    layout_class = Layout

    def __init__(self, arch: Any, view_type: str, facts: Facts, translations: Mapping[str, str]) -> None:
        """It changes `arch` as it goes."""
        self.arch = arch
        self.layout = self.layout_class(self.arch, facts, translations)
        self.type = view_type
        #: Whether people enter new records in it.
        self.takes_records = view_type == "form"
        self.facts = facts
        #: The new view.
        self.data = E.data()
        #: The names of the parts that it adds or moves, and of those that it refers to.
        self.provides: set[str] = set()
        self.uses: set[str] = set()

    def perform(self, operation: Spec) -> Spec:
        """Gives the operation with technical names in place of labels."""
        op = operation["op"]
        types, needed = RULES[op]
        if self.type not in types:
            raise Invalid(f"{op} is for a {' or '.join(types)} view, and this is a {self.type} view.")
        if not set(needed) <= operation.keys() - {"op"} <= {*needed, *OPTIONAL.get(op, ())}:
            raise Invalid(
                f"{op} needs {', '.join(needed)}, and may have: {', '.join(OPTIONAL.get(op, ())) or 'no more'}."
            )
        operation = self._named(operation)
        getattr(self, "_add_field" if op == "add_column" else f"_{op}")(operation)
        self.uses |= self.layout.anchors
        return operation

    def _named(self, given: Spec) -> Spec:
        operation = dict(given)
        if "field" in given:
            operation["field"] = self.layout.field_name(given["field"])
        if "fields" in given:
            operation["fields"] = list(dict.fromkeys(self.facts.find(name).name for name in given["fields"]))
        if "filters" in given:
            operation["filters"] = [{**each, "field": self.facts.find(each["field"]).name} for each in given["filters"]]
        if "label" in given:
            operation["label"] = specs.label(given["label"])
        if "target" in given:
            node = self.layout.targets(given["target"], given.get("position"), given["op"])[0]
            operation["target"] = self.layout.name_of(node)
        elif "position" in given:
            raise Invalid("`position` needs a `target`.")
        names = [operation.get("field"), operation.get("target"), *operation.get("fields", ())]
        self.uses.update(filter(None, [*names, *(each["field"] for each in operation.get("filters", ()))]))
        return operation

    def _emit(self, node: Any, position: str, *content: Any) -> None:
        spec = E.xpath(*content, expr=self.layout.path(node), position=position)
        self.data.append(spec)
        # In place, so that the nodes which were found before stay valid.
        apply_inheritance_specs(self.arch, copy.deepcopy(spec))

    def _set(self, node: Any, name: str, value: str) -> None:
        self._emit(node, "attributes", E.attribute(value, name=name))

    def _switch(self, node: Any, name: str, is_on: bool) -> None:
        """A condition that the view had is kept behind the switch, and holds again when that is off."""
        held = node.get(name, "")
        if not is_on:
            self._set(node, name, held[len(FORCED) : -1] if held.startswith(FORCED) else "0")
        elif not is_always(held):
            self._set(node, name, "1" if held in NEVER else f"{FORCED}{held})")

    def _unfold(self, name: str) -> bool:
        """Show a column that people had to tick first."""
        folded = [node for node in self.layout.shown(name) if node.get("optional") == "hide"]
        for node in folded:
            self._set(node, "optional", "show")
        return bool(folded)

    def _places(self, operation: Spec) -> list[tuple[Any, str]]:
        """One beside each place that shows the target."""
        if "target" not in operation:
            return [self.layout.usual_place()]
        targets = self.layout.targets(operation["target"], operation.get("position"), operation["op"])
        return list(dict.fromkeys(self.layout.place_by(node, operation.get("position")) for node in targets))

    def _needs_group(self, node: Any, position: str) -> bool:
        """Only in a group of fields does a field of a form have a label."""
        parent = node if position == "inside" else node.getparent()
        if parent.tag == "notebook":
            raise Invalid("Only a page can stand beside a page. Use the position inside.")
        return self.type == "form" and (parent.tag != "group" or parent.find("group") is not None)

    def _new_field(self, name: str, **attributes: str) -> Any:
        if self.layout.shown(name):
            raise Invalid(f"This view shows {name} already. Use move_field to put it elsewhere.")
        if self.type == "search" and not self.facts[name].searchable:
            raise Invalid(f"{name} cannot be searched.")
        self.provides.add(name)
        return field_node(self.facts[name], self.type, **attributes)

    def _new_name(self, tag: str, label: str) -> str:
        name = f"x_{tag}_{specs.slug(label) or len(self.layout.nodes(tag))}"
        if self.layout.nodes(tag, name):
            raise Invalid(f"This view has the {tag} {quote(label)} already.")
        self.provides.add(name)
        return name

    def _existing(self, operation: Spec, hidden_too: bool = False) -> list[Any]:
        nodes = self.layout.shown(operation["field"])
        if hidden_too and not nodes:
            hidden = self.layout.nodes("field", operation["field"])
            forced = [node for node in hidden if any(value.startswith(FORCED) for value in node.attrib.values())]
            nodes = forced or hidden[-1:]
        if not nodes:
            raise Invalid(f"This view does not show {operation['field']}.")
        return nodes

    def _add_field(self, operation: Spec) -> None:
        if self._unfold(operation["field"]):
            for key, change in (("label", self._relabel), ("target", self._move_field)):
                if key in operation:
                    change(operation)
            return
        places = self._places(operation)
        node = self._new_field(operation["field"], **({"string": operation["label"]} if "label" in operation else {}))
        for place in places:
            self._emit(*place, E.group(copy.deepcopy(node)) if self._needs_group(*place) else copy.deepcopy(node))

    def _move_field(self, operation: Spec) -> None:
        nodes, (place, position) = self._existing(operation), self._places(operation)[0]
        if len(nodes) > 1:
            raise Invalid(f"This view shows {operation['field']} in {len(nodes)} places, so it cannot be moved.")
        if nodes[0] is place or (place in nodes[0].iterancestors() and position != "inside"):
            raise Invalid(f"{operation['field']} is in one row with the target, and cannot be moved beside it.")
        if self._needs_group(place, position):
            name = self._new_name("group", operation["field"])
            self._emit(place, position, E.group(name=name))
            place, position = self.layout.nodes("group", name)[0], "inside"
        self._unfold(operation["field"])
        for label in self.layout.nodes("label", operation["field"], "for"):
            self._emit(label, "replace")
        if nodes[0].get("nolabel"):
            self._set(nodes[0], "nolabel", "")
        self.provides.add(operation["field"])
        self._emit(place, position, E.xpath(expr=self.layout.path(nodes[0]), position="move"))

    def _hide_field(self, operation: Spec) -> None:
        hides = operation.get("value", True)
        if hides and self.takes_records:
            self._check_not_needed(operation["field"], "hidden")
        for node in (
            *self._existing(operation, hidden_too=not hides),
            *self.layout.nodes("label", operation["field"], "for"),
        ):
            self._switch(node, "column_invisible" if self.type == "list" else "invisible", hides)
        if not hides:
            self._unfold(operation["field"])

    def _relabel(self, operation: Spec) -> None:
        nodes, labels = self._existing(operation), self.layout.nodes("label", operation["field"], "for")
        has_label = any(node.getparent().tag == "group" and node.get("nolabel", "") in NEVER for node in nodes)
        if self.type == "form" and not labels and not has_label:
            # As in an address, where the text in the empty field stands for the label.
            hinted = [node for node in nodes if node.get("placeholder")]
            if not hinted:
                raise Invalid(f"This view shows {operation['field']} without a label.")
            for node in hinted:
                self._set(node, "placeholder", operation["label"])
        for node in (*nodes, *labels):
            self._set(node, "string", operation["label"])

    def _require(self, operation: Spec) -> None:
        if not operation.get("value", True):
            self._check_not_needed(operation["field"], "optional")
        for node in self._existing(operation):
            self._switch(node, "required", operation.get("value", True))

    def _readonly(self, operation: Spec) -> None:
        if operation.get("value", True) and self.takes_records:
            self._check_not_needed(operation["field"], "read-only")
        for node in self._existing(operation):
            self._switch(node, "readonly", operation.get("value", True))

    def _check_not_needed(self, name: str, what: str) -> None:
        if self.facts[name].needed:
            raise Invalid(f"No record can be saved without {name}, so it cannot be {what}.")

    def _add_page(self, operation: Spec) -> None:
        group = E.group(*map(self._new_field, operation["fields"]))
        page = E.page(group, name=self._new_name("page", operation["label"]), string=operation["label"])
        if "target" in operation:
            position = "before" if operation.get("position") == "before" else "after"
            self._emit(self.layout.targets(operation["target"], None, "add_page")[0], position, page)
        elif notebooks := self.layout.nodes("notebook"):
            self._emit(notebooks[0], "inside", page)
        else:
            self._emit(self.layout.body(), "inside", E.notebook(page))

    def _add_group(self, operation: Spec) -> None:
        nodes = map(self._new_field, operation["fields"])
        group = E.group(*nodes, name=self._new_name("group", operation["label"]), string=operation["label"])
        if "target" not in operation:
            self._emit(*self.layout.above_pages(), group)
            return
        position = operation.get("position")
        node = self.layout.targets(operation["target"], position, "add_group")[0]
        if node.tag == "page":
            self._emit(node, "inside", group)
        else:
            outer = node if node.tag == "group" else next(node.iterancestors("group"), node)
            self._emit(outer, "before" if position == "before" else "after", group)

    def _add_filter(self, operation: Spec) -> None:
        if not operation["filters"]:
            raise Invalid("add_filter needs at least one condition in `filters`.")
        name, domain = self._new_name("filter", operation["label"]), filters.domain(operation["filters"], self.facts)
        # Filters that stand together are joined by OR.
        self._emit(self.arch, "inside", E.separator(), E.filter(name=name, string=operation["label"], domain=domain))

    def _add_group_by(self, operation: Spec) -> None:
        fact = self.facts[operation["field"]]
        if not fact.stored or fact.type in ("one2many", "binary", "html", "text", "json", "float", "monetary"):
            raise Invalid(f"Records cannot be grouped by {fact.name}.")
        name, label = self._new_name("filter", f"by {fact.name}"), operation.get("label", fact.label)
        self._emit(self.arch, "inside", E.filter(name=name, string=label, context=repr({"group_by": fact.name})))
