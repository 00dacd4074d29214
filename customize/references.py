"""The stored domains and lists of fields that name a custom field. Odoo deletes a field without looking at them."""

import ast
import re
from collections.abc import Iterator
from typing import Any

from odoo import api

from .. import compat
from .draft import lineage

#: By model: the field that names the model in question, and the fields that hold a domain or a context.
DEPENDENTS = {
    "ir.rule": ("model_id.model", ("domain_force",)),
    "ir.actions.act_window": ("res_model", ("domain", "context")),
    "base.automation": ("model_name", ("filter_domain", "filter_pre_domain")),
    "ai.policy.rule": ("model_name", ("condition",)),
    "ai.allowed.action": ("model_name", ("condition",)),
}
#: The path in `-date`, `date desc`, `date:month` or `partner_id/name`.
PATH = re.compile(r"\w+(?:[./]\w+)*")
OPERATOR = re.compile(r"[=!<>?]+|(not )?(=?i?like|in|any)|(child|parent)_of")


class References:
    def __init__(self, env: api.Environment, model: str, name: str) -> None:
        self.env = env(context={**env.context, "active_test": False})
        self.model = model
        self.name = name

    def dependents(self) -> list[str]:
        """The names of what would break, and is too weighty to delete along with the field."""
        readable = (name for name in DEPENDENTS if name in self.env and compat.has_model_access(self.env[name], "read"))
        return [each.display_name for name in readable for each in self._search(name, *DEPENDENTS[name])]

    def filters(self) -> Any:
        return self._search("ir.filters", "model_id", ("domain", "context", "sort"))

    def export_lines(self) -> Any:
        # sudo: lists of field names, for a Settings user, who need not have the right to export.
        lines = self.env["ir.exports.line"].sudo().search([("name", "like", self.name)])
        return lines.filtered(lambda line: self._is_on(line.export_id.resource, line.name))

    def _search(self, holder: str, model_path: str, names: tuple[str, ...]) -> Any:
        found = self.env[holder].search(compat.joined("|", [[(name, "like", self.name)] for name in names]))
        return found.filtered(
            lambda each: any(
                self._is_on(each.mapped(model_path)[0], path) for name in names for path in _paths_in(each[name] or "")
            )
        )

    def _is_on(self, model: str | None, path: str) -> bool:
        """Whether the path leads to or through the field. Another model can have a field of the same name."""
        for name in re.split(r"[./]", path):
            if not model or model not in self.env or name not in self.env[model]._fields:
                return False
            if name == self.name and self.model in lineage(self.env, model):
                return True
            model = self.env[model]._fields[name].comodel_name
        return False


def _paths_in(source: str) -> list[str]:
    """The source is only parsed, since it may use names that only the browser knows."""
    try:
        return list(_paths(ast.parse(source.strip(), mode="eval")))
    except (SyntaxError, ValueError):
        return PATH.findall(source)


def _paths(node: ast.AST) -> Iterator[str]:
    match node:
        case (
            ast.Tuple(elts=[ast.Constant(value=str(path)), ast.Constant(value=str(operator)), value])
            | ast.List(elts=[ast.Constant(value=str(path)), ast.Constant(value=str(operator)), value])
        ) if OPERATOR.fullmatch(operator):
            yield path
            if operator in ("any", "not any"):
                yield from (f"{path}.{inner}" for inner in _paths(value))
        case ast.Constant(value=str(text)):
            yield from PATH.findall(text)[:1]
        case _:
            for child in ast.iter_child_nodes(node):
                yield from _paths(child)
