"""Turning operations into an inherited view. Each is applied as Odoo would, so that the next sees its result."""

import copy
from typing import Any

from lxml import etree
from lxml.builder import E

from odoo.tools.template_inheritance import apply_inheritance_specs

from ..gate.names import folded
from ..gate.suggest import quote
from ..gate.verdict import Invalid
from . import filters, specs
from .facts import Fact, Facts
from .outline import is_hidden
from .specs import Spec

#: Where each operation can be used, and what it must be given.
RULES = {
    "add_field": (("form", "list", "search"), ("field",)),
    "add_column": (("list",), ("field",)),
    "move_field": (("form", "list"), ("field", "target")),
    "hide_field": (("form", "list", "search"), ("field",)),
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
OWN = "[not(ancestor::field)][not(ancestor::searchpanel)]"


def field_node(fact: Fact, view_type: str, **attributes: str) -> Any:
    if fact.type == "many2many" and view_type != "search":
        attributes["widget"] = "many2many_tags"
    return E.field(name=fact.name, **attributes)


class Editor:
    def __init__(self, arch: Any, view_type: str, facts: Facts) -> None:
        self.arch = copy.deepcopy(arch)
        self.type = view_type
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
        return operation

    def _named(self, given: Spec) -> Spec:
        operation = dict(given)
        if "field" in given:
            operation["field"] = self._field_name(given["field"])
        if "fields" in given:
            operation["fields"] = list(dict.fromkeys(self.facts.find(name).name for name in given["fields"]))
        if "filters" in given:
            operation["filters"] = [{**each, "field": self.facts.find(each["field"]).name} for each in given["filters"]]
        if "label" in given:
            operation["label"] = specs.label(given["label"])
        if "target" in given:
            node = self._targets(given["target"], given.get("position"), given["op"])[0]
            operation["target"] = node.get("name") or node.get("string")
        elif "position" in given:
            raise Invalid("`position` needs a `target`.")
        names = [operation.get("field"), operation.get("target"), *operation.get("fields", ())]
        self.uses.update(filter(None, [*names, *(each["field"] for each in operation.get("filters", ()))]))
        return operation

    # -- finding

    def _nodes(self, tag: str, name: str | None = None, attribute: str = "name") -> list[Any]:
        return [node for node in self.arch.xpath(f"//{tag}{OWN}") if name is None or node.get(attribute) == name]

    def _shown(self, name: str) -> list[Any]:
        nodes = self._nodes("field", name)
        # A field on a button or in the status bar is not the place that people mean.
        return [
            node
            for node in nodes
            if not any(is_hidden(each) or each.tag == "button" for each in (node, *node.iterancestors()))
        ]

    def _fields_called(self, wanted: str) -> list[str]:
        """Those that this view shows, by name or else by the label that it gives them."""
        nodes = [node for node in self._nodes("field") if self._shown(node.get("name"))]
        labels = {node: node.get("string") or getattr(self.facts.get(node.get("name")), "label", "") for node in nodes}
        named = [node for node in nodes if node.get("name") == wanted] or [
            node for node in nodes if folded(labels[node]) == folded(wanted)
        ]
        return list(dict.fromkeys(node.get("name") for node in named))

    def _field_name(self, wanted: str) -> str:
        shown = [] if wanted in self.facts else self._fields_called(wanted)
        return self.facts.find(shown[0] if len(shown) == 1 else wanted).name

    def _targets(self, wanted: str, position: str | None, op: str) -> list[Any]:
        def containers(tag: str) -> list[Any]:
            return self._nodes(tag, wanted) or [
                node for node in self._nodes(tag) if folded(node.get("string", "")) == folded(wanted)
            ]

        names = [] if position == "inside" or op == "add_page" else self._fields_called(wanted)
        found = (
            self._shown(names[0])
            if len(names) == 1
            else ([] if op == "add_page" else containers("group")) or containers("page")
        )
        if not found or len(names) > 1:
            kinds = "page" if op == "add_page" else "group or page" if position == "inside" else "field, group or page"
            raise Invalid(f"This view shows no single {kinds} {quote(wanted)}. inspect_view lists its parts by name.")
        return found

    def _path(self, node: Any) -> str:
        """By the nearest name, which outlasts other modules' changes better than a position."""
        key = next((key for key in ("name", "for") if node.get(key) and "'" not in node.get(key)), None)
        if key:
            same = self._nodes(node.tag, node.get(key), key)
            return f"(//{node.tag}[@{key}='{node.get(key)}']{OWN})[{same.index(node) + 1}]"
        if node is self.arch:
            return f"/{node.tag}"
        inner = next(
            (each for each in node.iterdescendants("field") if each in self._nodes("field", each.get("name"))), None
        )
        if inner is not None and node.tag not in ("sheet", "notebook"):
            return self._path(inner) + "/.." * (list(inner.iterancestors()).index(node) + 1)
        return f"(//{node.tag}{OWN})[{self._nodes(node.tag).index(node) + 1}]"

    # -- changing

    def _emit(self, node: Any, position: str, *content: Any) -> None:
        spec = E.xpath(*content, expr=self._path(node), position=position)
        self.data.append(spec)
        # In place, so that the nodes which were found before stay valid.
        apply_inheritance_specs(self.arch, copy.deepcopy(spec))

    def _set(self, node: Any, name: str, value: str) -> None:
        self._emit(node, "attributes", E.attribute(value, name=name))

    def _places(self, operation: Spec) -> list[tuple[Any, str]]:
        """Where a field goes: beside each place that shows the target, in the nearest layout that gives it a label."""
        if "target" not in operation:
            groups = [
                node
                for node in self._nodes("group")
                if node.find("field") is not None and not node.xpath("ancestor::page")
            ]
            if self.type == "form" and not groups:
                raise Invalid("Say where, with `position` and `target`.")
            return [(groups[-1] if self.type == "form" else self.arch, "inside")]
        position = operation.get("position")
        places: list[tuple[Any, Any]] = []
        for node in self._targets(operation["target"], position, operation["op"]):
            if node.tag != "field":
                inner = node.xpath("descendant-or-self::group[not(group)][not(ancestor::field)]")
                places.append(
                    (inner[-1] if inner else node, "inside") if position in (None, "inside") else (node, position)
                )
                continue
            row = next(
                (each for each in (node, *node.iterancestors()) if getattr(each.getparent(), "tag", "") == "group"),
                node,
            )
            label = row.getprevious()
            is_labelled = position == "before" and label is not None and label.tag == "label"
            places.append((label if is_labelled else row, position or "after"))
        return list(dict.fromkeys(places))

    def _put(self, node: Any, position: str, content: Any) -> None:
        parent = node if position == "inside" else node.getparent()
        if self.type == "form" and parent.tag == "notebook":
            raise Invalid("Only a page can stand beside a page. Use the position inside.")
        needs_group = self.type == "form" and (parent.tag != "group" or parent.find("group") is not None)
        self._emit(node, position, E.group(content) if needs_group else content)

    def _new_field(self, name: str, **attributes: str) -> Any:
        if self._shown(name):
            raise Invalid(f"This view shows {name} already. Use move_field to put it elsewhere.")
        if self.type == "search" and not self.facts[name].searchable:
            raise Invalid(f"{name} cannot be searched.")
        self.provides.add(name)
        return field_node(self.facts[name], self.type, **attributes)

    def _new_name(self, tag: str, label: str) -> str:
        name = f"x_{tag}_{specs.slug(label) or len(self._nodes(tag))}"
        if self._nodes(tag, name):
            raise Invalid(f"This view has the {tag} {quote(label)} already.")
        self.provides.add(name)
        return name

    def _existing(self, operation: Spec, hidden_too: bool = False) -> list[Any]:
        nodes = self._shown(operation["field"]) or (self._nodes("field", operation["field"])[-1:] if hidden_too else [])
        if not nodes:
            raise Invalid(f"This view does not show {operation['field']}.")
        return nodes

    def _add_field(self, operation: Spec) -> None:
        places = self._places(operation)
        node = self._new_field(operation["field"], **({"string": operation["label"]} if "label" in operation else {}))
        for place in places:
            self._put(*place, copy.deepcopy(node))

    def _move_field(self, operation: Spec) -> None:
        nodes, (place, position) = self._existing(operation), self._places(operation)[0]
        if len(nodes) > 1:
            raise Invalid(f"This view shows {operation['field']} in {len(nodes)} places, so it cannot be moved.")
        if nodes[0] is place or (place in nodes[0].iterancestors() and position != "inside"):
            raise Invalid(f"{operation['field']} is in one row with the target, and cannot be moved beside it.")
        parent = place if position == "inside" else place.getparent()
        if self.type == "form" and parent.tag != "group":
            raise Invalid("A field can be moved only into a group, where it has a label.")
        for label in self._nodes("label", operation["field"], "for"):
            self._emit(label, "replace")
        if nodes[0].get("nolabel"):
            self._set(nodes[0], "nolabel", "")
        self.provides.add(operation["field"])
        self._emit(place, position, E.xpath(expr=self._path(nodes[0]), position="move"))

    def _hide_field(self, operation: Spec) -> None:
        hides = operation.get("value", True)
        if hides and self.type == "form":
            self._check_not_needed(operation["field"], "hidden")
        for node in (
            *self._existing(operation, hidden_too=not hides),
            *self._nodes("label", operation["field"], "for"),
        ):
            self._set(node, "column_invisible" if self.type == "list" else "invisible", "1" if hides else "0")

    def _relabel(self, operation: Spec) -> None:
        for node in (*self._existing(operation), *self._nodes("label", operation["field"], "for")):
            self._set(node, "string", operation["label"])

    def _require(self, operation: Spec) -> None:
        if not operation.get("value", True):
            self._check_not_needed(operation["field"], "optional")
        for node in self._existing(operation):
            self._set(node, "required", "1" if operation.get("value", True) else "0")

    def _readonly(self, operation: Spec) -> None:
        if operation.get("value", True) and self.type == "form":
            self._check_not_needed(operation["field"], "read-only")
        for node in self._existing(operation):
            self._set(node, "readonly", "1" if operation.get("value", True) else "0")

    def _check_not_needed(self, name: str, what: str) -> None:
        if self.facts[name].needed:
            raise Invalid(f"No record can be saved without {name}, so it cannot be {what}.")

    def _add_page(self, operation: Spec) -> None:
        group = E.group(*map(self._new_field, operation["fields"]))
        page = E.page(group, name=self._new_name("page", operation["label"]), string=operation["label"])
        if "target" in operation:
            position = "before" if operation.get("position") == "before" else "after"
            self._emit(self._targets(operation["target"], None, "add_page")[0], position, page)
        elif notebooks := self._nodes("notebook"):
            self._emit(notebooks[0], "inside", page)
        else:
            self._emit(self._body(), "inside", E.notebook(page))

    def _add_group(self, operation: Spec) -> None:
        nodes = map(self._new_field, operation["fields"])
        group = E.group(*nodes, name=self._new_name("group", operation["label"]), string=operation["label"])
        if "target" not in operation:
            notebooks = self._nodes("notebook")
            self._emit(*((notebooks[0], "before") if notebooks else (self._body(), "inside")), group)
            return
        position = operation.get("position")
        node = self._targets(operation["target"], position, "add_group")[0]
        if node.tag == "page":
            self._emit(node, "inside", group)
        else:
            outer = node if node.tag == "group" else next(node.iterancestors("group"), node)
            self._emit(outer, "before" if position == "before" else "after", group)

    def _body(self) -> Any:
        return (*self._nodes("sheet"), self.arch)[0]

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

    def source(self) -> str:
        return str(etree.tostring(self.data, encoding="unicode", pretty_print=True))
