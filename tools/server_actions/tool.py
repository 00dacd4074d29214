"""The tool that an `ai.action.tool` stands for. It hands the gate a change, as `call_action` does."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime
from functools import partial
from typing import Any

from odoo import _, api, models

from ...api import (
    USERS,
    Arguments,
    Change,
    Done,
    Failed,
    Kind,
    Operation,
    ReadAccess,
    Tool,
    Values,
    WriteRequest,
    limits,
)
from ...gate.inputs import scalars
from ...gate.inputs.arguments import plain
from ...gate.verdict import Denial
from ...gate.writes.checks.redaction import redacted
from ...gate.writes.fingerprint import digest
from ...gate.writes.sandbox.effects import Observation
from ..dialogs.window import Opened
from ..records.action_result import ActionResult
from ..records.pressing import Pressed
from . import arguments as declared_arguments
from .arguments import Argument
from .steps import Steps

TAG = "server_action"
#: Enough of a digest for a grant to tell two versions of one tool apart.
VERSION_CHARS = 8


def as_tool(tool_id: int, name: str, label: str, description: str, model: str, declared: Sequence[Argument]) -> Tool:
    return Tool(
        name=name,
        label=label,
        description=f"{description.strip()}\n`ids` are those of {model} records.",
        schema=declared_arguments.schema(declared, is_advertised=False),
        shown_schema=declared_arguments.schema(declared, is_advertised=True),
        capabilities=("action",),
        handler=lambda access, given: Running(access, tool_id, given).change(),
        category="actions",
        tags=("write", "action", TAG),
        kind=Kind.WRITE,
        unready=lambda env: _configuration(env, tool_id)._obstacle(env),
    )


def _configuration(env: api.Environment, tool_id: int) -> Any:
    # sudo: the definition of a tool and of its server action. No business data is reached from it.
    return env["ai.action.tool"].sudo().browse(tool_id)


class Running:
    def __init__(self, access: ReadAccess, tool_id: int, given: Arguments) -> None:
        self.access = access
        self.env = access.env
        tool = _configuration(self.env, tool_id)
        self.name: str = tool.name
        self.steps = Steps(tool.action_id)
        self.model = Values(access).target(self.steps.model_name, Operation.ACTION)
        records = access.records(self.model, given["ids"])
        self.steps.check(access, records)
        self.request = WriteRequest(Operation.ACTION, self.model._name, tuple(records.ids))
        self.declared = tool._arguments()
        self.arguments = declared_arguments.resolve(access, self.declared, given)
        followers = [(_("Followers"), ", ".join(self.steps.on_followers))] if self.steps.on_followers else []
        self.details = (*declared_arguments.details(access, self.arguments), *followers)

    def change(self) -> Change:
        version = digest([self.steps.version(), [(each.name, each.type, each.model) for each in self.declared]])
        return Change(
            self.request,
            f"{self.name}: {self.access.model_label(self.model)}",
            self._perform,
            self.details,
            waits=bool(self.steps.on_followers),
            undoable=False,
            covers_effects=True,
            # So a grant ends with the version that earned it.
            names=(f"({version[:VERSION_CHARS]})",),
            version=version,
        )

    def _perform(self, records: models.BaseModel) -> Done:
        records = records.with_context(**self.access.context.form_contexts.get(records._name, {}))
        ran = self.steps.run(records, self.arguments)
        pressed = Pressed(Opened.by(records, ran.action))
        done = ActionResult(self.access, self.name, records.ids).done(records, pressed, self.details)
        return replace(done, conclude=partial(self._conclude, done, self._returned(ran.result)))

    def _conclude(self, done: Done, returned: dict[str, Any], observation: Observation) -> Done:
        done = done.conclude(observation) if done.conclude else done
        # Moving a status on is what actions are for. The code may have set any other delicate field to an argument.
        written = ((each.model, name) for each in observation.effects for name in each.written - {"state"})
        waits = done.waits or any(self.access.context.protection.is_delicate(*each) for each in written)
        answer = done.answer and {**done.answer, **returned}
        return replace(done, result={**done.result, **returned}, answer=answer, waits=waits)

    def _returned(self, result: Any) -> dict[str, Any]:
        try:
            return {} if result is None else {"returned": plain(self._as_json(result, 0))}
        except Denial as denial:
            message = _("The result of the server action cannot be passed on, so nothing was changed.")
            raise Failed("odoo_error", f"{message} {denial.message}") from None

    def _as_json(self, value: Any, depth: int) -> Any:
        """What is none of these, or lies too deep, is left for `plain` to refuse."""
        if isinstance(value, models.BaseModel):
            records = value.with_env(self.env)
            shown = self.access.shown(records) if records._name == USERS or self.access.can_read(records) else ()
            return [[each.id, each.display_name] if each in shown else "(hidden)" for each in records]
        if isinstance(value, datetime):
            return scalars.shown(value, self.access.context.zone)
        if isinstance(value, date):
            return value.isoformat()
        if isinstance(value, str):
            return redacted(self.access, self.request, value)
        if isinstance(value, dict) and depth <= limits.NESTING:
            return {key: self._as_json(each, depth + 1) for key, each in value.items()}
        if isinstance(value, list | tuple) and depth <= limits.NESTING:
            return [self._as_json(each, depth + 1) for each in value]
        return value
