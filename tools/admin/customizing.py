"""The tools of the capability `customize`."""

from typing import Any

from odoo import _, _lt

from ...api import ATTENDED, Arguments, Failed, Invalid, Kind, ReadAccess, Result, SchemaChange, Tool, schemas
from ...customize import specs, views
from ...customize.draft import Draft, Step
from ...customize.exchange import Reader
from ...customize.open_view import OpenView
from ...customize.removal import Removal
from ...customize.subviews import Subview, lines_in
from ..results import paging


class Customizing:
    def __init__(self, access: ReadAccess, arguments: Arguments) -> None:
        self.env = access.env
        self.arguments = arguments
        self.draft = Draft(access, access.context.planned)

    def inspect(self) -> Result:
        opened = OpenView(Draft(self.draft.access), self.arguments, self.env.lang)
        view, layout = opened.view, opened.editor.layout
        others = view.search([("model", "=", view.model), ("type", "=", view.type), ("mode", "=", "primary")]) - view
        text = "\n".join(layout.outline())
        return {
            "chain": [each.xml_id or each.name for each in views.chain(view)],
            "other_views": list(filter(None, others.mapped("xml_id"))),
            "menus_with_other_views": sorted(views.menus_without(view)),
            **({"lines": lines_in(layout)} if opened.part == Subview("form") else {}),
            **paging.page("outline", text, self.arguments.get("offset", 0), []),
        }

    def change_view(self) -> SchemaChange:
        return self._schema_change(_("Change a view"), [self.draft.add({"kind": "view", **self.arguments})])

    def add_field(self) -> SchemaChange:
        given = dict(self.arguments)
        after, steps = given.pop("show_after", None), []
        steps.append(self.draft.add({"kind": "field", **given}))
        if not after:
            return self._schema_change(_("Add a field"), steps, _("No screen shows it until it is added to a view."))
        operation = {"op": "add_field", "field": steps[0].spec["name"], "position": "after", "target": after}
        steps.append(self.draft.add({"kind": "view", "model": given["model"], "operations": [operation]}))
        return self._schema_change(_("Add a field"), steps)

    def add_model(self) -> SchemaChange:
        note = _("Its records are shared by all companies.")
        return self._schema_change(_("Add a model"), [self.draft.add({"kind": "model", **self.arguments})], note)

    def import_(self) -> SchemaChange:
        steps, known = Reader(self.draft).steps(self.arguments["document"])
        if not steps:
            raise Invalid(f"All {known} customizations of it are here already. There is nothing to do.")
        return self._schema_change(_("Import customizations"), steps)

    def _schema_change(self, title: str, steps: list[Step], *notes: str) -> SchemaChange:
        def apply(env: Any, proposal: Any) -> Result:
            made = [
                {"model": step.model, **{key: step.spec[key] for key in ("name",) if step.spec["kind"] == "field"}}
                for step in steps
            ]
            ids = env["ai.customization"]._apply(steps, proposal.id)
            return {"customizations": [{"id": id_, **each} for id_, each in zip(ids, made, strict=True)]}

        card = self.env["ai.customization"]._card_of(title, steps, notes)
        return SchemaChange(card, apply, [step.spec for step in steps])

    def listing(self) -> Result:
        found = self.env["ai.customization"].search([("state", "=", "applied")])
        offset = self.arguments.get("offset", 0)
        rows = [{"id": each.id, "name": each.name, "spec": each.spec} for each in found[offset:]]
        return {"records": rows, "total": len(found), "offset": offset}

    def export(self) -> Result:
        return {"document": self.env["ai.customization"]._document()}

    def undo(self) -> SchemaChange:
        customization = self.env["ai.customization"].search([("id", "=", self.arguments["id"])])
        if not customization:
            raise Failed("not_found", "There is no such customization. Use list_customizations for its id.")

        def apply(env: Any, _proposal: Any) -> Result:
            customization.with_env(env)._undo()
            return {"undone": customization.id}

        return SchemaChange(Removal(customization).card(), apply)


def _tool(name: str, label: Any, description: str, schema: dict[str, Any], method: str, kind: Kind = Kind.READ) -> Tool:
    return Tool(
        name=name,
        description=description,
        schema=schema,
        capabilities=("customize",),
        handler=lambda access, arguments: getattr(Customizing(access, arguments), method)(),
        category="customize",
        tags=("customize",),
        kind=kind,
        label=label,
        places=ATTENDED,
    )


FIELD, VIEW = specs.SCHEMAS["field"], specs.SCHEMAS["view"]
SHOW_AFTER = {**specs.TEXT, "description": "The field on the form to show it after"}
TOOLS = (
    _tool(
        "inspect_view",
        _lt("Look at a view"),
        "The parts of a model's view, and the views that it is made of.",
        schemas.arguments(
            {"model": schemas.MODEL},
            {**{key: VIEW["properties"][key] for key in ("type", "view", "lines")}, "offset": schemas.COUNT},
        ),
        "inspect",
    ),
    _tool(
        "change_view",
        _lt("Change a view"),
        "Change a model's view, for all users.",
        VIEW,
        "change_view",
        kind=Kind.SCHEMA_CHANGE,
    ),
    _tool(
        "add_field",
        _lt("Add a field"),
        "Add a custom field to a model.",
        {**FIELD, "properties": {**FIELD["properties"], "show_after": SHOW_AFTER}},
        "add_field",
        kind=Kind.SCHEMA_CHANGE,
    ),
    _tool(
        "add_model",
        _lt("Add a model"),
        "Add a new kind of record, with a Name, views and a menu.",
        specs.SCHEMAS["model"],
        "add_model",
        kind=Kind.SCHEMA_CHANGE,
    ),
    _tool(
        "list_customizations",
        _lt("List the customizations"),
        "The customizations made so far.",
        schemas.arguments({}, {"offset": schemas.COUNT}),
        "listing",
    ),
    _tool(
        "undo_customization",
        _lt("Undo a customization"),
        "Take a customization back.",
        schemas.arguments({"id": schemas.ID}),
        "undo",
        kind=Kind.SCHEMA_CHANGE,
    ),
    _tool(
        "export_customizations",
        _lt("Export the customizations"),
        "All customizations, as a document for another database.",
        schemas.arguments({}),
        "export",
    ),
    _tool(
        "import_customizations",
        _lt("Import customizations"),
        "Apply an exported document of customizations.",
        schemas.arguments({"document": {"type": "object"}}),
        "import_",
        kind=Kind.SCHEMA_CHANGE,
    ),
)
