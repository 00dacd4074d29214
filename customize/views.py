"""Views as Odoo holds them: finding one, its chain, and whether a change leaves it and its variants sound."""

import copy
from collections.abc import Collection, Iterator, Mapping
from functools import reduce
from typing import Any

from lxml import etree
from lxml.builder import E

from odoo import api
from odoo.exceptions import ValidationError
from odoo.tools.template_inheritance import apply_inheritance_specs

from .. import compat
from ..gate.verdict import Invalid
from ..gate.writes.sandbox.sandbox import Sandbox
from ..util.suggest import quote
from .editor import field_node
from .facts import Facts

#: After the views of any module.
PRIORITY = 1_000
LIST_COLUMNS = 6
WIDE = ("text", "html", "one2many")


def odoo_type(view_type: str) -> str:
    return compat.LIST if view_type == "list" else view_type


def whole_type(spec: Mapping[str, Any]) -> str:
    """With `lines`, a customization's `type` is that of their view, which stands in a form."""
    return "form" if "lines" in spec else str(spec.get("type", "form"))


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


def combined(view: Any, planned: Mapping[Any, list[Any]]) -> Any:
    """With the changes that are planned for it and for the views that it is built on."""
    if any(each in planned for each in chain(view) if each != view):
        arch = reduce(_extended, (view, *_extensions(view)), combined(_primary(view.inherit_id), planned))
    else:
        arch = view._get_combined_arch()
    return reduce(apply_inheritance_specs, copy.deepcopy(planned.get(view, [])), arch)


def translations(view: Any, lang: str | None) -> dict[str, str]:
    if lang in (None, "en_US"):
        return {}
    labels = (each._get_combined_arch().xpath("//@string") for each in (view, view.with_context(lang=lang)))
    return dict(zip(*labels, strict=False))


def menus_without(view: Any) -> Iterator[str]:
    """The menus that show these records in a view which a change of this one does not reach."""
    usual = view.browse(view.default_view(view.model, view.type))
    for action in view.env["ir.actions.act_window"].search([("res_model", "=", view.model)]):
        ids = {kind: view_id for view_id, kind in action.views} | {"search": action.search_view_id.id}
        used = _primary(view.browse(ids.get(view.type)) or usual)
        if view.type in ids and view not in chain(used):
            for menu in view.env["ir.ui.menu"].search([("action", "=", f"{action._name},{action.id}")]):
                yield f"{menu.complete_name} ({used.xml_id or used.name})"


def check(view: Any, arch: Any, planned: Collection[str]) -> None:
    """Raises unless Odoo accepts `arch` as what `view` has become. Fields that are only planned are left out."""
    for broken in (each for variant in _variants(view) for each in _misfits(variant, arch)):
        raise Invalid(f"This would break the view {broken.xml_id or broken.name}, which builds on this one.")
    known = copy.deepcopy(arch)
    for node in known.xpath("//field | //filter"):
        named = (node.get("name"), *node.get("domain", "").split("'"), *node.get("context", "").split("'"))
        if any(name and name.partition(".")[0] in planned for name in named):
            node.getparent().remove(node)
    try:
        with Sandbox(view.env):
            view.create({"name": view.name, "model": view.model, "arch": etree.tostring(known, encoding="unicode")})
    except ValidationError as error:
        raise Invalid(f"Odoo does not accept the result: {' '.join(str(error).split())[-300:]}") from None


def stranded(removed: Any) -> Iterator[Any]:
    """The views that would no longer find their place without this extension."""
    view = _primary(removed.with_context(lang="en_US"))
    below = _primary(view.inherit_id)._get_combined_arch() if view.inherit_id else None
    return _misfits(view, below, removed)


def _variants(view: Any) -> Iterator[Any]:
    """Other screens are built on this view, and find their places in it."""
    return (each for parent in (view, *_extensions(view)) for each in _children(parent, "primary"))


def _misfits(view: Any, arch: Any, without: Any = ()) -> Iterator[Any]:
    for step in (view, *_extensions(view)):
        if step not in without:
            try:
                arch = _extended(copy.deepcopy(arch), step)
            except ValueError:
                yield step
    for variant in _variants(view):
        yield from _misfits(variant, arch)


def _extended(arch: Any, view: Any) -> Any:
    own = etree.fromstring(view.arch)
    return own if arch is None else view.apply_inheritance_specs(arch, own)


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
