"""What a write tool hands to the gate."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from odoo import api, models

from ..verdict import Operation
from .request import RecordKey, WriteRequest
from .sandbox.effects import Observation


@dataclass(frozen=True)
class Done:
    """What performing a change gave."""

    records: models.BaseModel
    result: dict[str, Any]
    #: What the person should know, in the preview and afterwards.
    remark: str = ""
    #: A dialog that Odoo wants to show the person.
    dialog: dict[str, Any] | None = None
    #: Technical records that the change's details tell of, so that the preview does not count them as hidden.
    told: tuple[RecordKey, ...] = ()
    #: What the preview shows in place of the change's details, where only doing it tells them.
    details: tuple[tuple[str, str], ...] | None = None
    #: It turned out to need a person in every mode.
    waits: bool = False
    #: There is nothing to propose. The dry run is rolled back, and the caller gets this as the result.
    answer: dict[str, Any] | None = None
    #: What the preview shows above the records, as (label, text).
    summary: tuple[tuple[str, str], ...] = ()
    #: What the person must look into before they confirm. With any, it waits for them in every mode.
    warnings: tuple[str, ...] = ()
    #: Anything else that must still be the same when it is confirmed.
    rests_on: Any = None
    #: The rows that were carried out, if some of a batch were left out.
    request: WriteRequest | None = None
    #: Gives the final `Done`, for a result that depends on what the change was seen to do.
    conclude: "Callable[[Observation], Done] | None" = None


@dataclass(frozen=True)
class Change:
    """What a write tool gives the gate, in place of doing anything itself."""

    request: WriteRequest
    #: Names no record, since administrators see it too.
    title: str
    #: Does the change, where that is more than the request's create, update or delete. It gets the request's records.
    method: Callable[[models.BaseModel], Done] | None = None
    #: What the preview says on each record besides its fields, as (label, text).
    details: tuple[tuple[str, str], ...] = ()
    #: It waits for a person in every mode.
    waits: bool = False
    #: It only adds something, so that hybrid mode applies it as it does a create.
    adds: bool = False
    undoable: bool = True
    #: Its effects on other models need no rule. Only for what an administrator has allowed whole, as an action is.
    covers_effects: bool = False
    #: Only a dry run tells what the person has to see, so without one it is refused.
    needs_dry_run: bool = False
    #: Performs the request itself, with more around it. Unlike a `method`, it is judged and shown as its request.
    around: Callable[[WriteRequest, api.Environment], Done] | None = None
    #: What tells it from other changes of its tool, besides the request's fields. A grant covers only those it names.
    names: tuple[str, ...] = ()
    #: The version of what `method` runs. It must be the same when it is confirmed, with or without a dry run.
    version: str = ""

    def perform(self, env: api.Environment) -> Done:
        if self.method:
            return self.method(env[self.request.model].browse(self.request.ids))
        if self.around:
            return self.around(self.request, env)
        records = self.request.perform(env)
        is_one_new = self.request.operation is Operation.CREATE and not self.request.rows
        return Done(records, {"id": records.id} if is_one_new else {"ids": records.ids})
