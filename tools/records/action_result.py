"""What the caller is told of a button or a server action, by what it was seen to do."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from odoo import _, models

from ...api import Done, Names, ReadAccess, Result, limits
from ...gate.writes.sandbox.effects import Observation
from ..dialogs.merging import check_merge
from .pressing import CLOSE, Pressed


class ActionResult:
    def __init__(self, access: ReadAccess, name: str, ids: list[int]) -> None:
        self.access = access
        self.env = access.env
        self.name = name
        self.ids = ids

    def done(self, records: models.BaseModel, pressed: Pressed, details: Sequence[tuple[str, str]]) -> Done:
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
