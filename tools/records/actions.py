"""`call_action` and `list_allowed_actions`."""

import json
from collections.abc import Iterator
from functools import partial
from typing import Any

from odoo import _lt, models

from ...api import (
    Arguments,
    Change,
    Done,
    Invalid,
    Kind,
    Operation,
    ReadAccess,
    Result,
    Tool,
    Values,
    WriteRequest,
    schemas,
)
from ...gate.writes.form.view import FormView
from ...util.suggest import quote
from .action_kwargs import Kwargs
from .action_result import ActionResult
from .allow_list import AllowList, can_be_allowed
from .pressing import Answer, Pressing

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
        return ActionResult(self.access, self.name, self.ids).done(records, pressed, details)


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
