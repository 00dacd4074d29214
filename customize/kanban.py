"""Changing a kanban card. Unlike other views it is free HTML, so a field gets a row of its own in it."""

import copy
import re
from typing import Any

from lxml.builder import E

from ..gate.verdict import Invalid
from ..util.suggest import quote
from .editor import Editor
from .layout import Layout
from .outline import is_hidden, line
from .specs import Spec

#: How a QWeb condition starts once it has been switched off.
SWITCHED_OFF = "false and ("
CONDITIONS = ("t-if", "t-elif")
#: How a card prints a field without a `<field>`.
PRINTED = re.compile(r"record\.(\w+)\.(?:raw_)?value")
BLOCKS = ("div", "ul", "li", "main", "aside", "footer", "table")
FOOTER = "//footer | //div[contains(@class, 'oe_kanban_footer') or contains(@class, 'o_kanban_record_bottom')]"
BODY = "//main | //div[contains(@class, 'oe_kanban_details') or contains(@class, 'oe_kanban_content')]"
#: Such a value says nothing without its label.
LABELLED = ("boolean", "integer", "float", "monetary", "date", "datetime")
#: What a field takes along when it is moved, besides its groups.
KEPT = ("widget", "options", "domain", "readonly", "invisible")
TOO_LARGE = ("binary", "html", "one2many", "json", "properties")


def _field_of(node: Any) -> str | None:
    if node.tag == "field":
        return str(node.get("name"))
    printed = PRINTED.fullmatch((node.get("t-esc") or node.get("t-out") or "").strip())
    return printed[1] if printed else None


def _fields_in(row: Any) -> set[str]:
    """Also those that an expression prints, as a date is after it has been formatted."""
    printed = PRINTED.findall(" ".join(row.xpath("descendant-or-self::*/@t-esc | descendant-or-self::*/@t-out")))
    return {*printed, *row.xpath("descendant-or-self::field/@name")}


def _is_off(node: Any) -> bool:
    return any(node.get(name, "").startswith(SWITCHED_OFF) for name in CONDITIONS)


def _continues(node: Any) -> bool:
    return node is not None and ("t-elif" in node.attrib or "t-else" in node.attrib)


def _is_sideways(node: Any) -> bool:
    """Whether it lays its children out side by side."""
    classes = node.get("class", "").split()
    return "o_kanban_record_top" in classes or ("d-flex" in classes and "flex-column" not in classes)


class CardLayout(Layout):
    def printing(self, name: str) -> list[Any]:
        return [node for node in self.nodes("*") if _field_of(node) == name]

    def shown(self, name: str) -> list[Any]:
        return [
            node
            for node in self.printing(name)
            if not any(is_hidden(each) or _is_off(each) for each in (node, *node.iterancestors()))
        ]

    def outline(self) -> list[str]:
        nodes = [node for node in self.nodes("*") if _field_of(node) in self.facts]
        names = (str(_field_of(node)) for node in nodes if node in self.shown(str(_field_of(node))))
        return [line(E.field(), self.facts[name].label, name) for name in dict.fromkeys(names)]

    def targets(self, wanted: str, position: str | None, op: str) -> list[Any]:
        if position == "inside" or not (found := self.shown(self.field_name(wanted))):
            raise Invalid(f"A field goes before or after one that the card shows, and {quote(wanted)} is none.")
        return found

    def name_of(self, node: Any) -> str:
        return str(_field_of(node))

    def row(self, node: Any) -> Any:
        """The line of the card in which it stands."""
        for parent in node.iterancestors():
            if parent is self.arch or parent.tag == "main" or next(parent.iterdescendants(*BLOCKS), None) is not None:
                break
            node = parent
            if node.tag in BLOCKS:
                break
        return node

    def usual_place(self) -> tuple[Any, str]:
        # Some cards pin their footer over the rest.
        if footers := self.arch.xpath(f"({FOOTER})[not(ancestor-or-self::*[contains(@class, 'position-absolute')])]"):
            return self._beside(footers[0], "before")
        return (*self.arch.xpath(BODY), *filter(self._is_whole, self.arch), self.arch)[0], "inside"

    def _is_whole(self, node: Any) -> bool:
        """A card that is one element has its border there."""
        return node.tag == "div" and self.arch.xpath("*[not(@t-set)]") == [node]

    def place_by(self, node: Any, position: str | None) -> tuple[Any, str]:
        if not set(self.arch.xpath(FOOTER)).isdisjoint(node.iterancestors()):
            return self.usual_place()
        row = self.row(node)
        while (
            row.getparent() is not self.arch and _is_sideways(row.getparent()) and not self._is_whole(row.getparent())
        ):
            row = row.getparent()
        return self._beside(row, position or "after")

    def _beside(self, node: Any, position: str) -> tuple[Any, str]:
        """Nothing may stand between a `t-if` and its `t-else`."""
        while position == "before" and _continues(node):
            node = next(node.itersiblings("*", preceding=True))
        while position == "after" and _continues(following := next(node.itersiblings("*"), None)):
            node = following
        return node, position


class CardEditor(Editor):
    layout_class = CardLayout
    layout: CardLayout

    def _add_field(self, operation: Spec) -> None:
        self._add_row(operation, self._places(operation))

    def _move_field(self, operation: Spec) -> None:
        """Where it stood, other parts of the card may count on it, so it is only switched off there."""
        if operation["field"] == operation["target"]:
            raise Invalid(f"{operation['field']} cannot be moved beside itself.")
        places, node = self._places(operation), self._existing(operation)[0]
        kept = {name: node.get(name) for name in KEPT if node.get(name)}
        # The nearest that has any.
        if groups := node.xpath("string(ancestor-or-self::*[@groups][1]/@groups)"):
            kept["groups"] = str(groups)
        self._hide_field({"field": operation["field"]})
        self._add_row(operation, places, **kept)

    def _add_row(self, operation: Spec, places: list[tuple[Any, str]], **attributes: str) -> None:
        fact = self.facts[operation["field"]]
        if fact.type in TOO_LARGE and "widget" not in attributes:
            raise Invalid(f"A card has no room for {fact.name}, which is a {fact.type} field.")
        # `record` lacks a field that is kept to other groups. A widget, such as a star, also shows an empty value.
        condition = f"record.{fact.name}" + ("" if "widget" in attributes else f" and record.{fact.name}.raw_value")
        if fact.type in ("boolean", "monetary"):
            attributes.setdefault("widget", fact.type)
        field = self._new_field(fact.name, **attributes)
        label = operation.get("label", fact.label if fact.type in LABELLED else "")
        row = E.div({"class": "d-flex flex-wrap gap-1", "t-if": condition}, field)
        if label:
            row.insert(0, E.span(label, {"class": "text-muted"}))
        for place in places:
            self._emit(*place, copy.deepcopy(row))

    def _hide_field(self, operation: Spec) -> None:
        name = operation["field"]
        if operation.get("value", True):
            for node in dict.fromkeys(map(self._with_trimmings, self._existing(operation))):
                self._switch_off(node)
        elif not self.layout.shown(name):
            around = (each for node in self.layout.printing(name) for each in (node, *node.iterancestors()))
            if not (switched := list(dict.fromkeys(filter(_is_off, around)))):
                raise Invalid(f"This card has never shown {name}. Use add_field.")
            for node in switched:
                condition = next(each for each in CONDITIONS if each in node.attrib)
                self._set(node, condition, node.get(condition)[len(SWITCHED_OFF) : -1])

    def _with_trimmings(self, node: Any) -> Any:
        """Its whole row, with any icon or label, unless that shows another field too."""
        row = self.layout.row(node)
        return row if _fields_in(row) <= {_field_of(node)} else node

    def _switch_off(self, node: Any) -> None:
        """`invisible` would take the element out, and leave any `t-else` after it without its `t-if`."""
        condition = "t-elif" if _continues(node) else "t-if"
        self._set(node, condition, f"{SWITCHED_OFF}{node.get(condition, 'true')})")
        if "t-else" in node.attrib:
            self._set(node, "t-else", "")
