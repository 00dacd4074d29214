"""`call_action` and `list_allowed_actions`."""

import json
from functools import partial
from typing import Any

from odoo import _, _lt, models
from odoo.addons.web.controllers.utils import clean_action

from ...api import (
    Arguments,
    Change,
    Done,
    Invalid,
    Kind,
    Names,
    Operation,
    ReadAccess,
    Refused,
    Result,
    Tool,
    Values,
    WriteRequest,
    schemas,
)
from ...gate.policy.actions import AllowedAction, is_business_method
from ...gate.policy.rules import Unevaluable
from ...gate.verdict import Missing
from ...gate.writes.checks import conditions
from ...util.suggest import quote


def _allowed(access: ReadAccess) -> list[AllowedAction]:
    entries = access.env["ai.allowed.action"]._entries(access.context.settings.revision)
    return [entry for entry in entries if entry.group is None or entry.group in access.context.groups]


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
        for entry in _allowed(access)
        if wanted in (None, entry.model) and access.can_read(access.env[entry.model])
    ]
    if actions and "action" not in access.context.held:
        access.note("The capability 'action' is not enabled for this user, so none of these can be called.")
    return {"actions": actions}


class Acting:
    def __init__(self, access: ReadAccess, arguments: Arguments) -> None:
        self.access = access
        self.env = access.env
        self.model = Values(access).target(arguments["model"], Operation.ACTION)
        self.method: str = arguments["method"].strip()
        self.ids: list[int] = arguments["ids"]
        self.keywords: dict[str, Any] = arguments.get("kwargs", {})

    def change(self) -> Change:
        entries = self._entries()
        records = self.access.records(self.model, self.ids)
        fitting = [entry for entry in entries if entry.keywords.issuperset(self.keywords)]
        if not fitting:
            known = ", ".join(sorted({name for entry in entries for name in entry.keywords})) or "none"
            raise Invalid(f"{self.method} does not take the kwargs {quote(sorted(self.keywords))}. It takes: {known}.")
        entry = next((entry for entry in fitting if self._holds(entry, records)), None)
        if entry is None:
            terms = "; ".join(entry.condition or "" for entry in fitting)
            message = _("%(method)s is allowed only on records that match %(terms)s.", method=self.method, terms=terms)
            raise Refused("action_not_allowed", message)
        name = entry.name or self.method
        details = tuple((key, json.dumps(value, ensure_ascii=False)) for key, value in self.keywords.items())
        return Change(
            WriteRequest(Operation.ACTION, self.model._name, tuple(records.ids)),
            f"{name}: {self.access.model_label(self.model)}",
            partial(self._perform, name),
            details,
            undoable=False,
            covers_effects=True,
        )

    def _entries(self) -> list[AllowedAction]:
        on_model = [entry for entry in _allowed(self.access) if entry.model == self.model._name]
        possible = is_business_method(self.model, self.method)
        if possible and (entries := [entry for entry in on_model if entry.method == self.method]):
            return entries
        if possible:
            what = f"{self.model._name}.{self.method}"
            message = _("%s is not an allowed action. An AI administrator can add it under Allowed Actions.", what)
        else:
            message = _("This method is not a business action of %s, and cannot be allowed.", self.model._name)
        if on_model:
            message += " " + _("Allowed here: %s.", ", ".join(sorted({entry.method for entry in on_model})))
        missing = [Missing(self.model._name, Operation.ACTION, self.method)] if possible else []
        raise Refused("action_not_allowed", message, missing=missing)

    def _holds(self, entry: AllowedAction, records: models.BaseModel) -> bool:
        if entry.condition:
            self.access.findings.conditions.append((records, entry.condition))
        try:
            return not entry.condition or conditions.matching(records, entry.condition) == set(records.ids)
        except Unevaluable:
            raise Refused(
                "action_not_allowed", _("The condition of this allowed action cannot be evaluated.")
            ) from None

    def _perform(self, name: str, records: models.BaseModel) -> Done:
        """What the method returns is not passed on, since no policy has filtered it."""
        returned = getattr(records, self.method)(**self.keywords)
        action = (
            returned if isinstance(returned, dict) and str(returned.get("type")).startswith("ir.actions.") else None
        )
        if action and action["type"] == "ir.actions.act_window_close":
            action = None
        action = json.loads(json.dumps(clean_action(action, self.env), default=str)) if action else None
        result: Result = {"done": True, "ids": records.ids, **self._states(records.exists())}
        if not action or action.get("target") != "new" or action["type"] != "ir.actions.act_window":
            return Done(records, result, dialog=action)
        remark = _("“%s” is not done by this alone: Odoo asks more in a dialog, which the user has to complete.", name)
        return Done(records, {**result, "done": False, "message": remark}, remark, action)

    def _states(self, records: models.BaseModel) -> Result:
        state = records._fields.get("state")
        if not state or state.type != "selection" or not self.access.sees_whole(records, state):
            return {}
        labels = Names(self.access).options(state)
        return {"state_now": {str(each.id): labels.get(each.state, False) for each in self.access.shown(records)}}


CALL_ACTION = Tool(
    name="call_action",
    label=_lt("Run an action"),
    description="Press a button on records, such as confirming an order. list_allowed_actions gives the methods.",
    schema=schemas.arguments(
        {"model": schemas.MODEL, "method": schemas.TEXT, "ids": schemas.IDS}, {"kwargs": {"type": "object"}}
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
