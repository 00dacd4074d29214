"""The part of a view that operations work on: all of it, the view of a form's lines, or the card of a kanban view."""

import copy
from dataclasses import dataclass
from typing import Any

from ..gate.verdict import Invalid
from . import views
from .facts import Fact, Facts
from .layout import OWN, Layout

CARD = "templates/t[@t-name='card' or @t-name='kanban-box']"
#: As `OWN`, for what stands in the view of a form's lines.
OF_LINES = "[count(ancestor::field) = 1]"
#: The first of these that a form has for its lines is the one that it shows them in.
LINE_TYPES = ("list", "kanban", "form")


@dataclass(frozen=True)
class Subview:
    type: str
    #: The XPath of its root in the whole view. Empty if it is the whole view.
    root: str = ""
    #: The one2many or many2many whose lines it shows.
    lines: Fact | None = None

    @classmethod
    def find(cls, whole: Any, facts: Facts, view_type: str | None, lines: str | None) -> "Subview":
        found = cls._of_lines(Layout(whole, facts, {}), view_type, lines) if lines else cls(view_type or "form")
        if found.type != "kanban":
            return found
        root = f"{found.root or '/kanban'}/{CARD}"
        if len(whole.xpath(root)) != 1:
            raise Invalid("This kanban view draws its cards by code, so they cannot be changed.")
        return cls(found.type, root, found.lines)

    @classmethod
    def _of_lines(cls, form: Layout, view_type: str | None, wanted: str) -> "Subview":
        lines = form.facts[form.field_name(wanted)]
        if lines.type not in ("one2many", "many2many") or not form.shown(lines.name):
            raise Invalid(f"This form shows no lines {lines.name}. It has: {', '.join(lines_in(form)) or 'none'}.")
        for each in [view_type] if view_type else LINE_TYPES:
            tag = views.odoo_type(each)
            nodes = [node for node in form.shown(lines.name) if node.find(tag) is not None]
            if len(nodes) > 1:
                raise Invalid(f"This form shows {lines.name} in {len(nodes)} places, so its lines cannot be changed.")
            if nodes:
                return cls(each, f"{form.path(nodes[0])}/{tag}", lines)
        raise Invalid(
            f"This form has no {view_type or 'list'} view of its own for {lines.name}, and takes that of "
            f"{lines.relation}. Change that model's view, without `lines`."
        )

    def arch_in(self, whole: Any) -> Any:
        """A copy that stands alone, as a view of its own would."""
        arch = copy.deepcopy(whole.xpath(self.root)[0] if self.root else whole)
        arch.tail = None
        return arch

    def rebased(self, data: Any) -> Any:
        """An extension of `arch_in`, as one of the whole view."""
        data = copy.deepcopy(data)
        for spec in data.iter("xpath") if self.root else ():
            inner = spec.get("expr").replace(OWN, OF_LINES if self.lines else OWN)
            spec.set("expr", f"({self.root}{inner.lstrip('(.')}" if inner.startswith("(") else self.root)
        return data


def lines_in(form: Layout) -> list[str]:
    """The fields for whose lines the form has a view of its own."""
    tags = set(map(views.odoo_type, LINE_TYPES))
    names = dict.fromkeys(node.get("name") for node in form.nodes("field") if tags & {each.tag for each in node})
    return [name for name in names if name in form.facts and form.shown(name)]
