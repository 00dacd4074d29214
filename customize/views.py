"""Views as Odoo holds them: finding one, its chain, and whether a change leaves it and its variants sound."""

import copy
from collections.abc import Collection, Iterator
from typing import Any

from lxml import etree
from lxml.builder import E

from odoo import api
from odoo.exceptions import ValidationError

from .. import compat
from ..gate.suggest import quote
from ..gate.verdict import Invalid
from ..gate.writes.trial import Trial
from .editor import field_node
from .facts import Facts

#: After the views of any module.
PRIORITY = 1_000
LIST_COLUMNS = 6
WIDE = ("text", "html", "one2many")


def odoo_type(view_type: str) -> str:
    return compat.LIST if view_type == "list" else view_type


def find(env: api.Environment, model: str, view_type: str, xml_id: str | None) -> Any:
    """The primary view, untranslated."""
    views = env["ir.ui.view"].with_context(lang="en_US")
    own = views.search([("model", "=", model), ("type", "=", odoo_type(view_type)), ("mode", "=", "primary")])
    found = own.filtered(lambda view: view.xml_id == xml_id) if xml_id else own[:1]
    if not found:
        known = ", ".join(filter(None, own.mapped("xml_id"))) or "none"
        raise Invalid(f"{model} has no {view_type} view {quote(xml_id) if xml_id else 'to change'}. It has: {known}.")
    return found


def chain(view: Any) -> Iterator[Any]:
    """The views that make it up, from the first on."""
    if view.inherit_id:
        yield from chain(_primary(view.inherit_id))
    yield view
    yield from _extensions(view)


def _primary(view: Any) -> Any:
    return view if view.mode == "primary" else _primary(view.inherit_id)


def _children(view: Any, mode: str) -> Any:
    return view.search([("inherit_id", "=", view.id), ("mode", "=", mode)], order="priority, id")


def _extensions(view: Any) -> Iterator[Any]:
    for child in _children(view, "extension"):
        yield child
        yield from _extensions(child)


def check(view: Any, arch: Any, planned: Collection[str]) -> None:
    """Raises unless Odoo accepts `arch` as what `view` has become. Fields that are only planned are left out."""
    _check_variants(view, arch)
    known = copy.deepcopy(arch)
    for node in known.xpath("//field[not(ancestor::field)] | //filter"):
        named = (node.get("name"), *node.get("domain", "").split("'"), *node.get("context", "").split("'"))
        if any(name and name.partition(".")[0] in planned for name in named):
            node.getparent().remove(node)
    try:
        with Trial(view.env):
            view.create({"name": view.name, "model": view.model, "arch": etree.tostring(known, encoding="unicode")})
    except ValidationError as error:
        raise Invalid(f"Odoo does not accept the result: {' '.join(str(error).split())[-300:]}") from None


def _check_variants(view: Any, arch: Any) -> None:
    """Other screens are built on this view, and find their places in it."""
    for variant in (each for parent in (view, *_extensions(view)) for each in _children(parent, "primary")):
        result = copy.deepcopy(arch)
        for step in (variant, *_extensions(variant)):
            try:
                result = step.apply_inheritance_specs(result, etree.fromstring(step.arch))
            except ValueError:
                raise Invalid(
                    f"This would break the view {step.xml_id or step.name}, which builds on this one."
                ) from None
        _check_variants(variant, result)


def generated(facts: Facts, names: list[str], chatter: bool) -> dict[str, Any]:
    """A new model's views, by type."""
    others = [facts[name] for name in names]
    narrow = [fact for fact in others if fact.type not in WIDE]
    half = (len(narrow) + 1) // 2
    columns = [E.group(*(field_node(fact, "form") for fact in part)) for part in (narrow[:half], narrow[half:])]
    title = E.div(E.label({"for": "x_name"}), E.h1(E.field(name="x_name", required="1")), {"class": "oe_title"})
    pages = [
        E.page(E.field(name=fact.name), name=f"page_{fact.name}", string=fact.label)
        for fact in others
        if fact.type in WIDE
    ]
    sheet = E.sheet(title, E.group(*columns), *([E.notebook(*pages)] if pages else []))
    listed = [fact for fact in narrow if fact.type != "binary"][:LIST_COLUMNS]
    grouping = [fact for fact in narrow if fact.type in ("selection", "many2one")]
    return {
        "form": E.form(sheet, *([etree.fromstring(compat.CHATTER)] if chatter else [])),
        "list": E(compat.LIST, E.field(name="x_name"), *(field_node(fact, "list") for fact in listed)),
        "search": E.search(
            E.field(name="x_name"),
            *(E.field(name=fact.name) for fact in narrow if fact.type in ("char", "many2one", "many2many")),
            *(
                E.filter(name=f"x_filter_by_{fact.name}", string=fact.label, context=repr({"group_by": fact.name}))
                for fact in grouping
            ),
        ),
    }
