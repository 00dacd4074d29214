"""Customizations checked one on top of the other, while nothing of Odoo is changed."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from odoo import _, fields

from ..gate.access.read_access import ReadAccess
from ..gate.inputs.names import Names
from ..gate.policy.protected import USERS, ProtectionKind
from ..gate.verdict import Denial, Invalid, Refused
from ..language import translator
from ..util.suggest import did_you_mean, nearest, quote
from ..util.words import folded
from . import filters, specs, views
from .facts import Fact, Facts
from .open_view import OpenView
from .outline import difference
from .specs import Spec

RELATIONAL = ("many2one", "many2many", "one2many")
EMPLOYEES = "base.group_user"
#: Odoo would take a field of such a name for the archive flag, which hides every record, or for the records' name.
RESERVED = {"x_active": "x_is_active", "x_name": "x_own_name"}
CURRENCIES = ("currency_id", "x_currency_id")


@dataclass
class Step:
    """A customization that has been checked."""

    #: With technical names throughout, so that it means the same in another database.
    spec: Spec
    model: str
    title: str
    #: For the person who confirms, as (label, text).
    details: list[tuple[str, str]]
    #: The model, and the `model:name` of fields and view parts, that it makes and that it needs.
    provides: set[str] = field(default_factory=set)
    uses: set[str] = field(default_factory=set)
    diff: str = ""
    #: The source of each view that it makes, by type.
    arches: dict[str, Any] = field(default_factory=dict)
    #: The digest of the file's entry that asked for it.
    source: str = ""


def require_settings(env: Any) -> None:
    if not env.user.has_group("base.group_system"):
        _ = translator(env)
        message = _("Changing Odoo itself takes Odoo's Settings rights (Administration: Settings), and you lack them.")
        raise Refused("access", message)


def lineage(env: Any, model: str) -> list[str]:
    """The model, and those whose fields it has as its own: a product variant has its template's."""
    parents = env[model]._inherits if model in env else ()
    return [model, *(name for parent in parents for name in lineage(env, parent))]


class Draft:
    def __init__(self, access: ReadAccess, planned: Iterable[Spec] = ()) -> None:
        require_settings(access.env)
        self.access = access
        self.env = access.env
        self._facts: dict[str, Facts] = {}
        #: By model and name.
        self._planned: dict[tuple[str, str], Fact] = {}
        #: The planned extensions of each view, and the whole views of planned models by name and type.
        self._extensions: dict[Any, list[Any]] = {}
        self._arches: dict[tuple[str, str], Any] = {}
        for spec in planned:
            with suppress(Denial):
                self.add(spec)

    def add(self, spec: Spec) -> Step:
        """Raises a `Denial` that says what is wrong with it."""
        return {"field": self._field, "view": self._view, "model": self._model}[spec["kind"]](spec)

    def facts(self, name: str) -> Facts:
        if name not in self._facts:
            model = self.access.model(name)
            usable = (
                each
                for each in model._fields.values()
                if self.access.field_protection(model, each) is not ProtectionKind.SECRET
            )
            self._facts[name] = Facts({each.name: self._fact(model, each) for each in usable})
        return Facts(self._facts[name] | self._planned_on(name))

    def _planned_on(self, model: str) -> dict[str, Fact]:
        return {name: fact for (owner, name), fact in self._planned.items() if owner in lineage(self.env, model)}

    def _fact(self, model: Any, field: fields.Field) -> Fact:
        linked = self.env[field.comodel_name] if field.relational else None
        is_filled = field.default or field.compute or field.name in model._inherits.values()
        # Many models demand their name by a constraint, or through another model.
        is_name = field.name == model._rec_name and not (field.readonly or field.default)
        return Fact(
            field.name,
            field._description_string(self.env),
            field.type,
            Names(self.access).options(field) if field.type == "selection" else {},
            field.comodel_name or "",
            "" if linked is None else linked._rec_name or "",
            field.base_field.store,
            bool(field.store or field.search),
            bool(is_name or (field.required and not is_filled)),
        )

    def _label(self, model: str) -> str:
        return self.access.model_label(self.env[model]) if model in self.env else model

    # -- fields

    def _field(self, given: Spec) -> Step:
        model = given["model"].strip()
        spec = {"kind": "field", "model": model, **self._plan_field(model, given)}
        title = _("Field “%(label)s” on %(model)s", label=spec["label"], model=self._label(model))
        # Under the technical name, which is the same before and after a planned model is made.
        details = [(_("New field on %s", model), self._describe(spec))]
        return Step(spec, model, title, details, {f"{model}:{spec['name']}"}, {model, *self._needs(model, spec)})

    def _plan_field(self, model: str, given: Spec) -> Spec:
        facts, kind = self.facts(model), given["type"]
        name = specs.custom_name(given)
        spec = {"name": RESERVED.get(name, name), "label": specs.label(given["label"]), "type": kind}
        if model in self.env and not self.env[model]._auto:
            raise Invalid(f"{model} is a report, and can have no field of its own.")
        if clash := [
            name for name, each in facts.items() if name == spec["name"] or folded(each.label) == folded(spec["label"])
        ]:
            raise Invalid(f"{model} has the field {clash[0]} ({facts[clash[0]].label}) already.")
        for key, is_needed in (
            ("options", kind == "selection"),
            ("relation", kind in RELATIONAL),
            ("inverse", kind == "one2many"),
        ):
            if bool(given.get(key)) != is_needed:
                raise Invalid(f"A {kind} field {'needs' if is_needed else 'takes no'} `{key}`.")
        spec |= {key: given[key].strip() for key in ("relation", "help") if given.get(key)}
        if kind == "selection":
            spec["options"] = list(dict.fromkeys(map(specs.label, given["options"])))
        if kind == "monetary" and not facts.keys() & set(CURRENCIES):
            raise Invalid(
                "An amount needs a currency. First add a many2one to res.currency, with the name currency_id."
            )
        linked = self._linked(spec, model, given.get("inverse", "")) if kind in RELATIONAL else ""
        options = dict(specs.selection(spec.get("options", [])))
        fact = Fact(spec["name"], spec["label"], kind, options, spec.get("relation", ""), linked)
        self._planned[model, fact.name] = fact
        return spec

    def _linked(self, spec: Spec, model: str, inverse: str) -> str:
        """Check a relation, and give the field that names its records."""
        relation = spec["relation"]
        if relation != USERS or inverse:
            facts = self.facts(relation)
        if inverse:
            back = facts.find(inverse)
            if (back.type, back.relation, back.stored) != ("many2one", model, True):
                raise Invalid(f"{relation}.{back.name} is no stored many2one to {model}.")
            spec["inverse"] = back.name
        if relation in self.env and not self.env[relation]._auto:
            raise Invalid(f"{relation} is a report, and cannot be linked to.")
        return str(self.env[relation]._rec_name or "") if relation in self.env else "x_name"

    def _needs(self, model: str, spec: Spec) -> set[str]:
        currency = f"{model}:{CURRENCIES[1]}" if spec["type"] == "monetary" else ""
        return {
            spec.get("relation", ""),
            f"{spec.get('relation')}:{spec['inverse']}" if "inverse" in spec else "",
            currency,
        } - {""}

    def _describe(self, spec: Spec) -> str:
        more = ", ".join(spec.get("options", ())) or spec.get("relation", "")
        line = f"{spec['label']} ({spec['name']}): {spec['type']}" + (f" → {more}" if more else "")
        return "\n".join(filter(None, (line, spec.get("help"))))

    # -- views

    def arch(self, model: str, view_type: str, view: Any) -> Any:
        """With what is planned for it. A planned model has no `view` yet."""
        if view:
            return views.combined(view, self._extensions)
        if (model, view_type) not in self._arches:
            raise Invalid(f"A new model has no {view_type} view.")
        return self._arches[model, view_type]

    def _view(self, given: Spec) -> Step:
        opened = OpenView(self, given)
        model, view, editor, lines = opened.model, opened.view, opened.editor, opened.part.lines
        before = editor.layout.outline()
        operations = [editor.perform(operation) for operation in given["operations"]]
        diff = difference(before, opened.outline_after())
        if not diff:
            raise Invalid("The view is like that already, so nothing would change.")
        if view:
            views.check(view, opened.after(), {name for _model, name in self._planned})
            self._extensions.setdefault(view, []).append(opened.extension())
        else:
            self._arches[model, opened.type] = opened.after()
        spec = {"kind": "view", "model": model, "type": editor.type, "operations": operations}
        spec |= {"view": view.xml_id} if view and view.xml_id else {}
        spec |= {"lines": lines.name} if lines else {}
        conditions = [each for operation in operations for each in operation.get("filters", ())]
        shown = self._view_title(editor.type, model, lines.name if lines else "")
        told = {
            _("Changed view"): [" · ".join(filter(None, (shown, spec.get("view"))))],
            _("Not changed under these menus"): sorted(views.menus_without(view)) if view else [],
            _("No record has this name"): list(filters.unknown_names(conditions, editor.facts, self.access)),
        }
        details = [(label, "\n".join(texts)) for label, texts in told.items() if texts]
        title = self._view_title(editor.type, self._label(model), lines.label if lines else "")
        return Step(spec, model, title, details, *self._names(opened), diff, {opened.type: opened.extension()})

    def _view_title(self, view_type: str, model: str, lines: str) -> str:
        kind = {"form": _("Form"), "list": _("List"), "kanban": _("Kanban"), "search": _("Search")}[view_type]
        owner = f"{model} ‣ {lines}" if lines else model
        return str(_("%(kind)s view of %(model)s", kind=kind, model=owner))

    def _names(self, opened: OpenView) -> tuple[set[str], set[str]]:
        """What it provides and uses. A field goes by its name on the model, and a view's part by that in its view."""
        editor, lines = opened.editor, opened.part.lines
        chain = views.chain(opened.view) if opened.view else ()
        owners = {*lineage(self.env, opened.model), *(each.model for each in chain)}
        where = f"/form/{lines.name}/{editor.type}" if lines else f"/{editor.type}"
        scopes = {*(lineage(self.env, opened.part_model) if lines else owners), *(owner + where for owner in owners)}
        uses = {opened.model, opened.part_model, *(f"{scope}:{name}" for scope in scopes for name in editor.uses)}
        uses |= {f"{owner}{form}:{lines.name}" for owner in owners for form in ("", "/form")} if lines else set()
        return {f"{opened.model}{where}:{name}" for name in editor.provides}, uses

    # -- models

    def _model(self, given: Spec) -> Step:
        name, label = specs.custom_name(given), specs.label(given["label"])
        if name in self._facts or name in self.env or any(each._table == name for each in self.env.values()):
            raise Invalid(f"There is a model {name} already.")
        menu = self._external("ir.ui.menu", "complete_name", given["menu"]) if "menu" in given else None
        if menu and self.env.ref(menu[0]).action and self.env.ref(menu[0]).parent_id:
            raise Invalid(f"The menu {menu[1]} opens a screen, which an entry under it would hide. Use its parent.")
        editors, readers = (
            [self._group(each) for each in given.get(key) or default]
            for key, default in (("editors", [EMPLOYEES]), ("readers", []))
        )
        self._facts[name] = Facts(x_name=Fact("x_name", "Name", "char", needed=True))
        # Every model has its name, and a model that is asked for one often lists it.
        others = [
            each for each in given.get("fields", ()) if (specs.custom_name(each), each["type"]) != ("x_name", "char")
        ]
        own = [self._plan_field(name, each) for each in others]
        arches = views.generated(self.facts(name), [each["name"] for each in own], given.get("chatter", False))
        self._arches |= {(name, view_type): arch for view_type, arch in arches.items()}
        spec = {"kind": "model", "name": name, "label": label, "fields": own, "chatter": given.get("chatter", False)}
        spec |= {"editors": [xml_id for xml_id, _name in editors], "readers": [xml_id for xml_id, _name in readers]}
        spec |= {"menu": menu[0]} if menu else {}
        details = [
            (_("New model"), f"{label} ({name})" + (" · " + _("with a chatter") if spec["chatter"] else "")),
            (_("Fields"), "\n".join(["Name (x_name): char", *map(self._describe, own)])),
            (_("Menu"), f"{menu[1]}/{label}" if menu else _("%s, an app of its own", label)),
            (_("May read, create, change and delete"), ", ".join(shown for _id, shown in editors)),
            *([(_("May read"), ", ".join(shown for _id, shown in readers))] if readers else []),
        ]
        uses = {needed for each in own for needed in self._needs(name, each)}
        return Step(spec, name, _("Model “%s”", label), details, {name}, uses - {name}, arches=arches)

    def _group(self, wanted: str) -> tuple[str, str]:
        found = self._external("res.groups", "full_name", wanted)
        if found[0] in ("base.group_portal", "base.group_public"):
            raise Invalid("A new model is for employees. It cannot be opened to portal or public users.")
        return found

    def _external(self, model: str, name_field: str, wanted: str) -> tuple[str, str]:
        """The external id and the name of a menu or group. One without such an id could not be exported."""
        records = self.env[model].with_context(**{"ir.ui.menu.full_list": True}).search([("id", "!=", 0)])
        ids = records.get_external_id()
        names = {ids[record.id]: str(record[name_field]) for record in records if ids[record.id]}

        def plain(text: str) -> str:
            return "".join(folded(text).replace(">", "/").replace("‣", "/").split())

        exact = [xml_id for xml_id, name in names.items() if xml_id == wanted or plain(name) == plain(wanted)]
        found = exact or [xml_id for xml_id, name in names.items() if plain(name).endswith("/" + plain(wanted))]
        if len(found) != 1:
            close = found or nearest(wanted, {xml_id: (name,) for xml_id, name in names.items()})
            kind = "menu" if model == "ir.ui.menu" else "group"
            hint = did_you_mean(f"{xml_id} ({names[xml_id]})" for xml_id in close[:8])
            raise Invalid(f"There is no single {kind} {quote(wanted)}.{hint}")
        return found[0], names[found[0]]
