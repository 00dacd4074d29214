"""The tools of the capability `setup`."""

from typing import Any

from odoo import _, _lt

from ...api import ATTENDED, Arguments, Card, Failed, Invalid, Kind, ReadAccess, Result, SchemaChange, Tool, schemas
from ...customize.draft import require_settings
from ...customize.modules import Modules, Plan


class Setup:
    def __init__(self, access: ReadAccess, arguments: Arguments) -> None:
        require_settings(access.env)
        self.access = access
        self.env = access.env
        self.arguments = arguments

    def find(self) -> Result:
        found = Modules(self.env).find(self.arguments["query"])
        if not found:
            self.access.note("No module has these words. Try others, in English.")
        return {
            "modules": [
                {**_named(module), "summary": module.summary or "", "status": _status(module)} for module in found
            ]
        }

    def preview(self) -> Result:
        plan = self._plan()
        installed = plan.asked.filtered(lambda module: module.state == "installed").mapped("name")
        result = {"can_install": bool(plan.modules) and not plan.problems, "modules": list(map(_named, plan.modules))}
        return result | {
            key: value for key, value in (("problems", plan.problems), ("installed_already", installed)) if value
        }

    def install(self) -> SchemaChange:
        plan = self._plan()
        if plan.problems:
            raise Failed("cannot_install", " ".join(plan.problems))
        if not plan.modules:
            raise Invalid("That is installed already.")
        parts = ((_("Install"), plan.modules & plan.asked), (_("Installed with it"), plan.modules - plan.asked))
        details = tuple(
            (label, "\n".join(f"{each.shortdesc} ({each.name})" for each in modules))
            for label, modules in parts
            if modules
        )
        notes = [_("Odoo may be slow or unavailable for a few minutes. The assistant cannot uninstall it afterwards.")]
        if "account" in plan.modules.mapped("name"):
            notes.append(_("Accounting also installs the chart of accounts of the company's country."))
        card = Card(_("Install apps"), details, notes=tuple(notes))
        return SchemaChange(card, None, plan.modules.mapped("name"))

    def _plan(self) -> Plan:
        return Modules(self.env).plan(self.arguments["modules"])


def _named(module: Any) -> dict[str, str]:
    return {"name": module.name, "title": module.shortdesc}


def _status(module: Any) -> str:
    return "Odoo Enterprise only" if module.to_buy else "installed" if module.state == "installed" else "available"


MODULES = schemas.arguments({"modules": {"type": "array", "items": schemas.TEXT, "minItems": 1, "maxItems": 20}})
SHARED: dict[str, Any] = {
    "capabilities": ("setup",),
    "category": "setup",
    "tags": ("setup",),
    "places": ATTENDED,
    "public": True,
}
TOOLS = (
    Tool(
        name="find_modules",
        label=_lt("Find apps"),
        subject="query",
        description="Find Odoo apps to install, by what they do.",
        schema=schemas.arguments({"query": {**schemas.TEXT, "maxLength": 200}}),
        handler=lambda access, arguments: Setup(access, arguments).find(),
        **SHARED,
    ),
    Tool(
        name="preview_install",
        label=_lt("Plan an install"),
        description="What installing these modules would bring with it, and what is missing for it.",
        schema=MODULES,
        handler=lambda access, arguments: Setup(access, arguments).preview(),
        **SHARED,
    ),
    Tool(
        name="install_modules",
        label=_lt("Install"),
        description="Install modules, by technical name. The user confirms the plan.",
        schema=MODULES,
        handler=lambda access, arguments: Setup(access, arguments).install(),
        kind=Kind.SCHEMA_CHANGE,
        **SHARED,
    ),
)
