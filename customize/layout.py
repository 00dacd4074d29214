"""Finding one's way in a view: its parts by what people call them, where a field can go, and how to point there."""

from collections.abc import Mapping
from typing import Any

from ..gate.verdict import Invalid
from ..util.suggest import quote
from ..util.words import folded
from .facts import Facts
from .outline import is_hidden, is_restricted, outline

OWN = "[not(ancestor::field)][not(ancestor::searchpanel)]"
#: What lays its children out one below the other.
STACKS = ("group", "page", "sheet", "form")


class Layout:
    def __init__(self, arch: Any, facts: Facts, translations: Mapping[str, str]) -> None:
        self.arch = arch
        self.facts = facts
        #: From the view's own labels to those that the user sees.
        self.translations = translations
        #: The names that its paths go by.
        self.anchors: set[str] = set()

    def nodes(self, tag: str, name: str | None = None, attribute: str = "name") -> list[Any]:
        return [node for node in self.arch.xpath(f"//{tag}{OWN}") if name is None or node.get(attribute) == name]

    def shown(self, name: str) -> list[Any]:
        # A field on a button is not the place that people mean.
        return [
            node
            for node in self.nodes("field", name)
            if not any(is_hidden(each) or each.tag == "button" for each in (node, *node.iterancestors()))
        ]

    def outline(self) -> list[str]:
        return outline(self.arch, self.facts)

    def name_of(self, node: Any) -> str:
        return str(node.get("name") or node.get("string"))

    def _called(self, nodes: list[Any], wanted: str) -> list[Any]:
        """By name, or else by the label that this view gives them."""

        def labels(node: Any) -> tuple[str, str]:
            fact = self.facts.get(node.get("name")) if node.tag == "field" else None
            label = node.get("string") or (fact.label if fact else "")
            return folded(label), folded(self.translations.get(label, label))

        named = [node for node in nodes if node.get("name") == wanted]
        return named or [node for node in nodes if folded(wanted) in labels(node)]

    def _fields_called(self, wanted: str) -> list[str]:
        called = self._called([node for node in self.nodes("field") if self.shown(node.get("name"))], wanted)
        return list(dict.fromkeys(node.get("name") for node in called))

    def field_name(self, wanted: str) -> str:
        shown = [] if wanted in self.facts else self._fields_called(wanted)
        return self.facts.find(shown[0] if len(shown) == 1 else wanted).name

    def targets(self, wanted: str, position: str | None, op: str) -> list[Any]:
        names = [] if position == "inside" or op == "add_page" else self._fields_called(wanted)
        groups = [] if op == "add_page" else self._called(self.nodes("group"), wanted)
        found = self.shown(names[0]) if names else groups or self._called(self.nodes("page"), wanted)
        if not found or len(names) > 1:
            kinds = "page" if op == "add_page" else "group or page" if position == "inside" else "field, group or page"
            raise Invalid(f"This view shows no single {kinds} {quote(wanted)}. inspect_view lists its parts by name.")
        return found

    def body(self) -> Any:
        return (*self.nodes("sheet"), self.arch)[0]

    def above_pages(self) -> tuple[Any, str]:
        notebooks = self.nodes("notebook")
        return (notebooks[0], "before") if notebooks else (self.body(), "inside")

    def usual_place(self) -> tuple[Any, str]:
        """For a field that was given no place."""
        if self.arch.tag != "form":
            return self.arch, "inside"
        groups = [node for node in _open_groups(self.arch) if not node.xpath("ancestor::page")]
        return (groups[-1], "inside") if groups else self.above_pages()

    def place_by(self, node: Any, position: str | None) -> tuple[Any, str]:
        """Where a field goes: in the nearest layout that gives it a label."""
        if node.tag != "field":
            is_beside = position in ("before", "after")
            return node if is_beside else (node, *_open_groups(node))[-1], position or "inside"
        row = next(
            (each for each in (node, *node.iterancestors()) if getattr(each.getparent(), "tag", "") in STACKS), node
        )
        label = row.getprevious()
        is_labelled = position == "before" and label is not None and label.tag == "label"
        return label if is_labelled else row, position or "after"

    def path(self, node: Any) -> str:
        """By the nearest name, which outlasts other modules' changes better than a position."""
        if node is self.arch:
            return f"/{node.tag}"
        key = next((key for key in ("name", "for") if node.get(key) and "'" not in node.get(key)), None)
        if key:
            self.anchors.add(node.get(key))
            same = self.nodes(node.tag, node.get(key), key)
            return f"(//{node.tag}[@{key}='{node.get(key)}']{OWN})[{same.index(node) + 1}]"
        inner = next(
            (each for each in node.iterdescendants("field") if each in self.nodes("field", each.get("name"))), None
        )
        if inner is not None and node.tag not in ("sheet", "notebook"):
            return self.path(inner) + "/.." * (list(inner.iterancestors()).index(node) + 1)
        # A card's root is a `t` like many of its parts, and must not be counted with them.
        below = f".//{node.tag}{OWN}"
        return f"({below})[{self.arch.xpath(below).index(node) + 1}]"


def _open_groups(parent: Any) -> list[Any]:
    """The groups of fields in it that show to everyone who sees `parent`, on every record."""
    return [
        group
        for child in parent.iterchildren("*")
        if child.tag != "field" and not is_restricted(child)
        for group in ([child] if child.tag == "group" and child.find("group") is None else _open_groups(child))
    ]
