from typing import Any

from odoo import api, fields, models

from ..gate.verdict import Operation
from ..gate.writes.grants import ChangeKind
from ..language import translated

OPERATIONS = [
    (Operation.CREATE.value, "Create"),
    (Operation.WRITE.value, "Update"),
    (Operation.DELETE.value, "Delete"),
    (Operation.ACTION.value, "Action"),
]
#: With the agent, these say what kind of change a row is about.
KIND_FIELDS = ("tool", "model_id", "operation", "names")
SEPARATOR = ", "


class AiChangeKindMixin(models.AbstractModel):
    """For rows about one kind of change by one agent. They store a `ChangeKind`."""

    _name = "ai.change.kind.mixin"
    _description = "AI Gate Kind of Change"

    agent_id = fields.Many2one("ai.agent", readonly=True)
    tool = fields.Char(readonly=True)
    model_id = fields.Many2one("ir.model", readonly=True, ondelete="cascade")
    model_name = fields.Char("Technical Name", related="model_id.model")
    operation = fields.Selection(OPERATIONS, readonly=True)
    names = fields.Char("Fields or Action", readonly=True)
    change = fields.Char("Kind of Change", compute="_compute_change", compute_sudo=True)

    @api.depends(*KIND_FIELDS)
    @api.depends_context("lang")
    def _compute_change(self) -> None:
        """In sudo: only the labels of models and fields."""
        labels = {tool.name: translated(self.env, tool.label) for tool in self.env["ai.gate"]._get_tools()}
        for row in self:
            known = self.env[row.model_name]._fields if row.model_name in self.env else {}
            names = sorted(
                known[name]._description_string(self.env) if name in known else name for name in row._names()
            )
            what = f"{labels.get(row.tool) or row.tool} · {row.model_id.name}"
            row.change = row.tool and (f"{what}: {SEPARATOR.join(names)}" if names else what)

    @api.model
    def _kind_values(self, kind: ChangeKind) -> dict[str, Any]:
        return {
            "tool": kind.tool,
            "model_id": self.env["ir.model"]._get_id(kind.model),
            "operation": kind.operation.value,
            "names": SEPARATOR.join(sorted(kind.names)) or False,
        }

    def _kind(self) -> ChangeKind:
        return ChangeKind(self.tool, self.model_name, Operation(self.operation), self._names())

    def _names(self) -> frozenset[str]:
        return frozenset(self.names.split(SEPARATOR) if self.names else ())

    def _same_kind(self) -> list[Any]:
        """A domain for any model that has this mixin."""
        [values] = self.read(["agent_id", *KIND_FIELDS], load=None)
        return [(name, "=", value) for name, value in values.items() if name != "id"]
