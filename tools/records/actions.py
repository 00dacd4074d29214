"""`call_action` and `list_allowed_actions`."""

import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from odoo import _, _lt, models

from ...api import (
    Arguments,
    Change,
    Done,
    Invalid,
    Kind,
    Names,
    Operation,
    ReadAccess,
    Result,
    Tool,
    Values,
    WriteRequest,
    limits,
    schemas,
)
from ...gate.writes.form.view import FormView
from ...gate.writes.sandbox.effects import Observation
from ...util.suggest import quote
from ..dialogs.merging import check_merge
from .action_kwargs import Kwargs
from .allow_list import AllowList, can_be_allowed
from .pressing import CLOSE, Answer, Pressed, Pressing

#: Dialogs that one call may answer.
CHAIN = 5
#: A single object is taken too.
DIALOG: dict[str, Any] = {
    "type": "array",
    "maxItems": CHAIN,
    "items": schemas.arguments({}, {"values": {"type": "object"}, "button": schemas.TEXT}),
    "x-as": {"type": "object", "description": "{values, button}. For one dialog after another, a list"},
}


def list_allowed_actions(access: ReadAccess, arguments: Arguments) -> Result:
    wanted = access.model(arguments["model"])._name if "model" in arguments else None
    actions = [
        {
            "model": entry.model,
            "method": entry.method,
            **({"name": entry.name} if entry.name else {}),
            **({"kwargs": sorted(entry.keywords)} if entry.keywords else {}),
            **({"only_if": entry.condition} if entry.condition else {}),
        }
        for entry in AllowList(access).entries
        # This leaves out the buttons of dialogs, which cannot be called by themselves. A dialog tells of its own.
        if wanted in (None, entry.model) and access.can_read(access.env[entry.model])
    ]
    if actions and "action" not in access.context.held:
        access.note("The capability 'action' is not enabled for this user, so none of these can be called.")
    return {"actions": actions}


class Acting:
    def __init__(self, access: ReadAccess, arguments: Arguments) -> None:
        self.access = access
        self.env = access.env
        self.allowed = AllowList(access)
        self.model = Values(access).target(arguments["model"], Operation.ACTION)
        self.method: str = arguments["method"].strip()
        self.ids: list[int] = arguments["ids"]
        self.keywords: dict[str, Any] = arguments.get("kwargs", {})
        self.answers: list[Answer] = arguments.get("dialog", [])
        self.name = self.method

    def change(self) -> Change:
        if not can_be_allowed(self.model, self.method, self.access.context.protection):
            raise self.allowed.impossible(self.model._name)
        entries = self.allowed.of(self.model, self.method)
        if not entries and not self._is_worth_trying():
            raise self.allowed.refusal([(self.model._name, self.method)], self.keywords)
        records = self.access.records(self.model, self.ids)
        kwargs = Kwargs(self.access, records, self.method)
        if entries:
            fitting = [entry for entry in entries if entry.keywords.issuperset(self.keywords)]
            known = sorted({name for entry in entries for name in entry.keywords})
            if not fitting:
                given = quote(sorted(self.keywords))
                raise Invalid(
                    f"{self.method} does not take the kwargs {given}. It takes: {', '.join(known) or 'none'}."
                )
            self.name = self.allowed.fitting(fitting, records).name or self.method
            kwargs.take(self.keywords, known)
        as_given = {**self.keywords, **({"dialog": self.answers} if self.answers else {})}
        return Change(
            WriteRequest(Operation.ACTION, self.model._name, tuple(records.ids)),
            f"{self.name}: {self.access.model_label(self.model)}",
            partial(self._perform, kwargs),
            tuple((key, json.dumps(value, ensure_ascii=False)) for key, value in as_given.items()),
            waits=kwargs.waits,
            undoable=False,
            covers_effects=True,
            names=tuple(self._names()),
        )

    def _names(self) -> Iterator[str]:
        yield self.method
        yield from (f"{self.method}.{name}" for name in self.keywords)
        for answer in self.answers:
            yield f"{self.method}({answer.get('button', '')})"
            yield from (f"{self.method}.{name}" for name in answer.get("values", ()))

    def _is_worth_trying(self) -> bool:
        """For a button that is not allowed: whether a dry run may look for the dialog's, so that one refusal has all.

        `Pressing` refuses it in any case. Only what the user has on the screen is tried, and never with arguments.
        """
        if not self.answers or self.keywords:
            return False
        buttons = FormView.of(self.model).find("button")
        return not self.method.isidentifier() or any(node.get("name") == self.method for node in buttons)

    def _perform(self, kwargs: Kwargs, records: models.BaseModel) -> Done:
        details = list(kwargs.details())
        pressed = Pressing(self.access, records, self.method, kwargs.resolved).press(self.answers)
        done = Done(
            records.exists(),
            {"done": True, "ids": records.ids, **self._states(records.exists())},
            dialog=pressed.opened.for_browser() if pressed.opened else None,
            details=(*details, *pressed.details),
            waits=pressed.waits,
        )
        return replace(done, conclude=partial(self._conclude, done, pressed))

    def _conclude(self, done: Done, pressed: Pressed, observation: Observation) -> Done:
        result = {**done.result, **self._created(observation)}
        if remark := self._left_undone(pressed, observation):
            result |= {"done": False, "message": remark}
        waits = check_merge(self.access, observation, pressed.with_login) or done.waits
        return replace(done, result=result, remark=remark, waits=waits, answer=self._answer(pressed, observation))

    def _left_undone(self, pressed: Pressed, observation: Observation) -> str:
        """Empty if the action is done."""
        opened, name = pressed.opened, self.name
        asks = opened and opened.is_dialog and not pressed.is_notice
        if observation.is_empty:
            if asks:
                return _(
                    "“%s” is not done by this alone: Odoo asks more in a dialog, which the user has to complete.", name
                )
            if opened and opened.model:
                what = self.access.label(self.env[opened.model])
                return _(
                    "“%(name)s” only opens a form or a list of %(what)s. It made and changed nothing.",
                    name=name,
                    what=what,
                )
            return _("“%s” changes nothing on these records.", name)
        if asks:
            return _(
                "“%s” makes changes, and is then not done: Odoo asks more in a dialog, for the user to complete.",
                name,
            )
        return (
            _("“%s” is not done: its dialog is closed. What it changes before that is kept.", name)
            if pressed.closed
            else ""
        )

    def _answer(self, pressed: Pressed, observation: Observation) -> Result | None:
        """What the caller is told in place of a proposal, where there is nothing to confirm."""
        opened, nothing = pressed.opened, {"done": False, "ids": self.ids}
        if pressed.unanswered and (observation.is_empty or not pressed.is_notice):
            message = "Nothing was changed or proposed. Call again with `dialog`: {values, button} for this dialog"
            message += ", in a list after those before it." if pressed.details else "."
            if not observation.is_empty:
                message += (
                    " Odoo also makes changes before it opens this dialog, and they will be part of that proposal."
                    f' For those alone, give "{CLOSE}" as the button.'
                )
            return {**nothing, "dialog": pressed.unanswered, "message": message}
        # A dialog that only a person may fill in, a report or a link is shown to the user once they confirm.
        is_for_the_user = opened and (opened.is_dialog or not opened.model)
        if observation.is_empty and not is_for_the_user:
            return {**nothing, "message": self._left_undone(pressed, observation)}
        return None

    def _created(self, observation: Observation) -> Result:
        by_model = defaultdict(list)
        for model, id_ in sorted(observation.created):
            by_model[model].append(id_)
        readable = (
            self.env[name].browse(ids) for name, ids in by_model.items() if self.access.can_read(self.env[name])
        )
        created = {records._name: ids for records in readable if (ids := self.access.shown(records).ids)}
        if any(len(ids) > limits.IDS for ids in created.values()):
            self.access.note(_("The result names only the first %s new records of each kind.", limits.IDS))
        return {"created": {name: ids[: limits.IDS] for name, ids in created.items()}} if created else {}

    def _states(self, records: models.BaseModel) -> Result:
        state = records._fields.get("state")
        if not state or state.type != "selection" or not self.access.sees_whole(records, state):
            return {}
        labels = Names(self.access).options(state)
        return {"state_now": {str(each.id): labels.get(each.state, False) for each in self.access.shown(records)}}


CALL_ACTION = Tool(
    name="call_action",
    label=_lt("Run an action"),
    description=(
        "Press a button on records, such as confirming an order. list_allowed_actions gives the methods. "
        "If it opens a dialog, you get its fields and buttons: call again with dialog."
    ),
    schema=schemas.arguments(
        {"model": schemas.MODEL, "method": schemas.TEXT, "ids": schemas.IDS},
        {"kwargs": {"type": "object"}, "dialog": DIALOG},
    ),
    capabilities=("action",),
    handler=lambda access, arguments: Acting(access, arguments).change(),
    category="actions",
    tags=("write", "action"),
    kind=Kind.WRITE,
)
LIST_ALLOWED_ACTIONS = Tool(
    name="list_allowed_actions",
    label=_lt("List the allowed actions"),
    description="List the business actions that are allowed.",
    schema=schemas.arguments({}, {"model": schemas.MODEL}),
    capabilities=("ask",),
    handler=list_allowed_actions,
    category="actions",
    tags=("read", "action"),
    public=True,
)
