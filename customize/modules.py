"""Finding modules, and working out what installing them would take."""

import math
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from odoo import _, api
from odoo.exceptions import UserError
from odoo.modules.module import check_python_external_dependency, get_manifest
from odoo.tools import find_in_path

from ..gate.verdict import Invalid
from ..gate.writes.sandbox.sandbox import Sandbox
from ..language import translator
from ..util.suggest import did_you_mean, nearest, quote
from ..util.words import folded, words

UNDER_WAY = ("to install", "to upgrade", "to remove")
MOST_FOUND = 8
#: How much a word counts, by where it stands.
WEIGHTS = {"shortdesc": 4, "name": 3, "summary": 3, "category": 2, "description": 1}
DESCRIPTION_CHARS = 1_500
#: People mean an app far more often than one of the modules around it.
APP_FACTOR = 2.5
#: What people ask for, in words that the app's own description lacks.
ALSO_CALLED = {
    "stock": "track stock inventory warehouse",
    "hr_holidays": "take leave holiday vacation absence sick",
    "sale_management": "sell quotation quote order",
    "account": "accounting invoice bill bookkeeping",
    "purchase": "buy supplier vendor",
    "mrp": "make produce production",
    "point_of_sale": "shop till cash register",
    "website_sale": "sell online webshop",
    "hr_recruitment": "hire job applicant",
}


@dataclass
class Plan:
    asked: Any
    #: All that would be installed.
    modules: Any
    #: Whatever keeps it from being installed, in words.
    problems: list[str] = field(default_factory=list)


class Modules:
    def __init__(self, env: api.Environment) -> None:
        self.env = env
        self.modules = env["ir.module.module"]

    def find(self, query: str) -> Any:
        wanted = set(words(query))
        known = self.modules.search(
            [("name", "not like", "test\\_%"), "|", ("state", "!=", "uninstallable"), ("to_buy", "=", True)]
        )
        weights = {module: self._weights(module, wanted) for module in known}
        spread = Counter(word for found in weights.values() for word in found)
        scores = {
            module: sum(weight * math.log(1 + len(known) / spread[word]) for word, weight in found.items())
            * (APP_FACTOR if module.application else 1)
            for module, found in weights.items()
            if found
        }
        return self.modules.union(*sorted(scores, key=lambda module: (-scores[module], len(module.name)))[:MOST_FOUND])

    def _weights(self, module: Any, wanted: set[str]) -> dict[str, int]:
        texts = {
            "shortdesc": f"{module.shortdesc} {ALSO_CALLED.get(module.name, '')}",
            "name": module.name,
            "summary": module.summary,
            "category": module.category_id.name,
            "description": (module.description or "")[:DESCRIPTION_CHARS],
        }
        found: Counter[str] = Counter()
        for place, text in texts.items():
            found.update(dict.fromkeys(wanted.intersection(words(text or "")), WEIGHTS[place]))
        return found

    def named(self, name: str) -> Any:
        """By its technical name or, if it is an app, by its title."""
        found = self.modules.search([("name", "=", name.strip())])
        apps = self.modules.search([("application", "=", True)])
        found = found or apps.filtered(
            lambda app: words(app.shortdesc) == words(name) or folded(app.shortdesc) == folded(name)
        )
        if len(found) != 1:
            close = found.mapped("name") or nearest(name, {app.name: (app.shortdesc,) for app in apps})
            raise Invalid(f"There is no single module {quote(name)}.{did_you_mean(close)} Use find_modules.")
        return found

    def plan(self, names: list[str]) -> Plan:
        asked = self.modules.union(*map(self.named, names))
        needed = waiting = asked.filtered(lambda module: module.state != "installed")
        while (
            waiting := waiting.dependencies_id.depend_id.filtered(lambda module: module.state != "installed") - needed
        ):
            needed |= waiting
        plan = Plan(asked, needed, [problem for module in needed for problem in self._problems(module)])
        # Odoo would carry those out too, and one might be a removal.
        if others := self.modules.search([("state", "in", UNDER_WAY)]):
            plan.problems.append(
                _("Other modules wait to be installed, upgraded or removed: %s.", ", ".join(others.mapped("name")))
            )
        if needed and not plan.problems:
            self._complete(plan)
        plan.modules = plan.modules.sorted(lambda module: (module not in asked, not module.application, module.name))
        return plan

    def _complete(self, plan: Plan) -> None:
        """Odoo itself knows which modules follow by themselves, and which exclude each other."""
        try:
            with Sandbox(self.env):
                plan.modules.button_install()
                marked = self.modules.search([("state", "=", "to install")])
            plan.modules = marked
        except UserError as error:
            plan.problems.append(" ".join(str(error).split()))

    def _problems(self, module: Any) -> list[str]:
        _ = translator(self.env)
        if module.to_buy:
            return [_("%s is part of Odoo Enterprise, and not of this edition.", module.shortdesc)]
        manifest = get_manifest(module.name)
        if module.state == "uninstallable" or not manifest:
            return [_("%s cannot be installed on this server.", module.name)]
        outside = manifest.get("external_dependencies") or {}
        about = {"module": module.name}
        return [
            *(
                _("%(module)s needs the module %(name)s, which this server does not have.", name=each.name, **about)
                for each in module.dependencies_id
                if each.state == "unknown"
            ),
            *(
                _("%(module)s needs the Python package %(name)s.", name=name, **about)
                for name in outside.get("python", ())
                if not _has_package(name)
            ),
            *(
                _("%(module)s needs the program %(name)s.", name=name, **about)
                for name in outside.get("bin", ())
                if not _has_program(name)
            ),
        ]


def _has_package(name: str) -> bool:
    try:
        check_python_external_dependency(name)
    except Exception:  # Odoo 17 raises nothing more exact.
        return False
    return True


def _has_program(name: str) -> bool:
    try:
        return bool(find_in_path(name))
    except OSError:
        return False
