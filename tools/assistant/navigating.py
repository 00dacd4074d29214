"""`navigate`: what to open in the user's browser. Odoo then shows it with the user's own rights."""

from collections.abc import Iterator
from typing import Any

from odoo import _lt, models

from ... import compat
from ...api import ATTENDED, Arguments, Invalid, ReadAccess, Refused, Result, Tool
from ...gate.access.search import Search
from ...gate.inputs import domain, schemas
from ...util.suggest import did_you_mean, nearest, quote
from ...util.words import folded
from ..records.grouping import MOST_LEVELS, group_column, measure_column
from ..results import windows

VIEWS = ["list", "graph", "pivot"]
MOST_MENUS = 10


def navigate(access: ReadAccess, arguments: Arguments) -> Result:
    if "menu" in arguments and len(arguments) == 1:
        return _menu(access, arguments["menu"])
    if "menu" in arguments or "model" not in arguments:
        raise Invalid("Give either `menu` alone, or `model`.")
    model = access.model(arguments["model"])
    if "id" not in arguments:
        return _view(access, model, arguments)
    if arguments.keys() != {"model", "id"}:
        raise Invalid("`id` opens one record, and takes no filters or view.")
    record = access.records(model, [arguments["id"]])
    return {"opened": record.display_name, "action": windows.window(access, model, ["form"], res_id=record.id)}


def _view(access: ReadAccess, model: models.BaseModel, arguments: Arguments) -> Result:
    groups = [group_column(access, model, key) for key in arguments.get("groupby", ())]
    measure = (
        measure_column(access, model, arguments["measure"])
        if arguments.get("measure", "__count") != "__count"
        else None
    )
    if measure and measure.how != compat.usual_function(measure.field):
        raise Invalid("A graph or pivot totals each field in Odoo's own way. Give `measure` as a field's name.")
    view = arguments.get("view", "graph" if measure else "list")
    tree = domain.parse(arguments.get("domain"), arguments.get("filters", ()))
    used = [column.field for column in (*groups, *filter(None, [measure]))]
    name = measure.field.name if measure else "__count"
    context = {"group_by": [group.spec for group in groups], "graph_measure": name, "pivot_measures": [name]}
    views = [view, *(other for other in VIEWS if other != view), "form"]
    action = windows.matching(access, model, views, Search(access).domain(model, tree, used), **context)
    if action is None:
        raise Refused("limit", "A name in the filters matches too many records to open. Narrow it.")
    if arguments.get("in_open_list"):
        # The browser does so if a view of this model is open. Otherwise it opens the action.
        return {
            "opened": f"{action['name']} (added to the open list, if it is still open)",
            "action": {**action, "in_open_list": True},
        }
    return {"opened": f"{action['name']} ({view})", "action": action}


def _menu(access: ReadAccess, wanted: str) -> Result:
    # As the web client gets them: only those that this user sees, each with what it opens.
    menus = access.env["ir.ui.menu"].load_web_menus(False)
    paths = dict(_paths(menus, menus["root"], ""))
    steps = _steps(wanted)
    found = [path for path in paths if _steps(path) == steps] or [
        path for path in paths if _leads_to(_steps(path), steps)
    ]
    if len({paths[path]["actionID"] for path in found}) > 1:
        raise Invalid(f"{quote(wanted)} fits several menus: {'; '.join(found[:MOST_MENUS])}. Give one of these.")
    if not found:
        close = nearest(wanted, {path: path.split("/") for path in paths})
        raise Invalid(f"This user has no menu {quote(wanted)}.{did_you_mean(close)}")
    return {"opened": found[0], "action": {"menu_id": paths[found[0]]["id"]}}


def _paths(menus: dict[Any, Any], parent: dict[str, Any], prefix: str) -> Iterator[tuple[str, dict[str, Any]]]:
    for menu in (menus[id_] for id_ in parent["children"]):
        if menu["actionID"]:
            yield prefix + menu["name"], menu
        yield from _paths(menus, menu, f"{prefix}{menu['name']}/")


def _steps(path: str) -> list[str]:
    return [folded(step) for step in path.replace(">", "/").replace("‣", "/").split("/") if step.strip()]


def _leads_to(path: list[str], steps: list[str]) -> bool:
    """Whether the path ends in the last of the steps, and passes the others in order."""
    rest = iter(path[:-1])
    return bool(steps) and path[-1] == steps[-1] and all(step in rest for step in steps[:-1])


NAVIGATE = Tool(
    name="navigate",
    label=_lt("Open"),
    description="Open on the user's screen: a record (model, id), a menu such as Sales/Quotations, or a filtered view.",
    schema=schemas.arguments(
        {},
        {
            "model": schemas.MODEL,
            "id": schemas.ID,
            "menu": schemas.TEXT,
            "view": {"type": "string", "enum": VIEWS},
            "filters": schemas.FILTERS,
            "domain": schemas.DOMAIN,
            "groupby": {**schemas.NAMES, "maxItems": MOST_LEVELS},
            "measure": schemas.TEXT,
            "in_open_list": {"type": "boolean"},
        },
    ),
    capabilities=("navigate",),
    handler=navigate,
    category="interface",
    tags=("navigate",),
    places=ATTENDED,
)
