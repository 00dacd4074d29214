from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from odoo import _, api, models, tools

from ..gate.writes.sandbox.sandbox import current, once_kept
from ..tools.knowledge.parts import RECORDS


@dataclass(frozen=True)
class FilledField:
    name: str
    task_id: int
    action_id: int
    on_create: bool
    #: A change to one of these has it filled anew.
    inputs: frozenset[str]


@dataclass
class Watch:
    """What depends on the records of one model."""

    is_indexed: bool = False
    filled: list[FilledField] = field(default_factory=list)


class AiWatcher(models.AbstractModel):
    _name = "ai.watcher"
    _description = "AI Gate Watcher of Edits"

    @api.model
    @tools.ormcache()
    def _watches(self) -> dict[str, Watch]:
        """By model. A source or a task that changes empties the cache."""
        # The code may be newer than the database, or the addon's columns may be being dropped.
        if not tools.sql.column_exists(self.env.cr, "ai_task", "action_id"):
            return {}
        # sudo: the configuration, which binds every user.
        env = self.env(context={}, su=True)
        watches: dict[str, Watch] = defaultdict(Watch)
        for source in env["ai.knowledge.source"].search([("kind", "=", RECORDS)]):
            watches[source.model_name].is_indexed = True
        for task in env["ai.task"].search([("field_id", "!=", False)]):
            inputs = frozenset(task.input_field_ids.mapped("name") if task.on_change else ())
            filled = FilledField(task.field_id.name, task.id, task.action_id.id, task.on_create, inputs)
            watches[task.field_id.model].filled.append(filled)
        return dict(watches)

    @api.model
    def _notice(self, watch: Watch, records: Any, names: Collection[str] | None) -> None:
        if not all(isinstance(id_, int) for id_ in records._ids):
            return
        # An AI's own write is found by the scheduled action's next round.
        if watch.is_indexed and not current.sandbox:
            self.env["ai.knowledge.source"]._on_edit()
        # What an agent changes fills nothing, so no field can set off itself or another.
        if self.env.uid in self.env["ai.agent"]._accounts():
            return
        for filled in watch.filled:
            if filled.on_create if names is None else not filled.inputs.isdisjoint(names):
                # sudo: the task's own queue. Its agent reads the records with its own rights.
                task = self.env["ai.task"].sudo().browse(filled.task_id)
                once_kept(partial(task._queue, records), _("This will give work to the agent %s.", task.agent_id.name))

    @api.model
    def _buttons(self) -> dict[str, dict[str, int]]:
        """For the browser: by model and field, the action that fills it."""
        watches = self._watches().items()
        return {model: {each.name: each.action_id for each in watch.filled} for model, watch in watches if watch.filled}
