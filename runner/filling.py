"""The run of a task that fills a field. The server writes its turns, and asks the model once, for the value alone.

That value becomes an ordinary call of `update_record`, which passes the gate as any other does.
"""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict
from functools import cached_property
from typing import Any

from jsonschema import Draft7Validator

from odoo import _, api, models
from odoo.exceptions import AccessError, MissingError
from odoo.tools import SQL

from .. import compat
from ..gate import dispatcher, limits
from ..gate.access.read_access import ReadAccess
from ..gate.origin import Origin, Place
from ..gate.outcome import Outcome, Status
from ..gate.verdict import Denial, Failed
from ..llm.messages import Message, Prompt, ToolCall
from ..prompting import filling
from ..prompting.filling import VALUE
from ..prompting.result_text import quoted
from ..prompting.transcript import REPLY, Transcript, with_sound_ids
from ..prompting.writing import latest
from ..tools.knowledge.parts import text_of
from ..util.text import cut
from .field_value import FieldValue, digest
from .states import DONE

CODE = "fill"
#: How many empty records the task's own run queues.
MOST_QUEUED = 1_000
#: Of each text that a field is filled from.
TEXT_CHARS = 20_000
#: What a form stores where nothing is typed.
EMPTY = {"integer": (0,), "float": (0,), "monetary": (0,), "html": ("", "<p><br></p>")}
#: A record for which the model had no value, or the default, is asked about again only once it has changed.
NOT_ASKED_YET = """
    SELECT id FROM %s record WHERE id IN %s AND NOT EXISTS (
        SELECT FROM ai_work_item item
         WHERE task_id = %s AND res_id = record.id AND state = 'done' AND item.write_date >= record.write_date)
     ORDER BY id DESC LIMIT %s
"""
TYPED = Outcome(Status.ERROR, code="typed", message="A person has set this field meanwhile, so it is left as it is.")
#: A proposal that ends so was settled by a person, or by time. That is no failure of the run.
SETTLED = ("rejected", "stale", "expired", "withdrawn", TYPED.code)


class Filling:
    def __init__(self, run: Any, env: api.Environment, origin: Origin) -> None:
        """`run` is in sudo, and `env` is its user's."""
        self.run = run
        self.env = env
        self.origin = origin
        self.task = run.task_id
        self.model = env[self.task.field_id.model]
        self.field = self.model._fields[self.task.field_id.name]

    @cached_property
    def access(self) -> ReadAccess:
        return ReadAccess(self.env["ai.gate"]._call_context(self.origin))

    @cached_property
    def record(self) -> models.BaseModel:
        return self.model.browse(self.run._subject().res_id)

    @cached_property
    def value(self) -> FieldValue:
        return FieldValue(self.access, self.record, self.task)

    def inputs(self) -> str:
        """What the model is told of the record. It is read through the gate, and raises a `Denial` if that refuses."""
        if self.origin.place is not Place.ITEM:
            return ""
        if self.run._subject().res_model != self.model._name:
            raise Failed(CODE, _("This task fills a field of another model."))
        about = {"model": self.model._name, "id": self.record.id}
        names = ["display_name", *self.task.input_field_ids.mapped("name")]
        [told] = self._through_gate("read", {**about, "fields": names})["records"]
        # `read` gives only the start of a long text, and this model cannot ask for the rest.
        texts = (field for field in map(self.model._fields.get, names) if field.type in ("text", "html"))
        told |= {field.name: cut(text_of(self.record, field), TEXT_CHARS) for field in texts}
        if self.task.reads_chatter:
            told["chatter"] = latest(self._through_gate("read_chatter", {**about, "limit": limits.ROWS})["messages"])
        self.run.inputs = self._inputs_digest()
        return f"\n<data>{quoted(told)}</data>\n"

    def _through_gate(self, tool: str, arguments: dict[str, Any]) -> dict[str, Any]:
        outcome = dispatcher.complete(self.access.context, dispatcher.dispatch(self.access.context, tool, arguments))
        if outcome.denial:
            raise outcome.denial
        return outcome.result or {}

    def _inputs_digest(self) -> str:
        return digest([self.record[name] for name in self.task.input_field_ids.mapped("name")])

    def _follow_inputs(self) -> None:
        """An edit queues nothing while the work item is open, so it is caught up with now.

        Only once, since the agent's own change may have changed an input.
        """
        item = self.run.item_id
        if self.task.on_change and item and item.create_uid != self.run.user_id:
            with suppress(AccessError, MissingError):
                if self.run.inputs != self._inputs_digest():
                    self.task._queue(self.record)

    # -- the turns that the server writes

    def carry_on(self, transcript: Transcript) -> bool:
        """Take the next turn. False if that is the model's."""
        try:
            if self.origin.place is Place.TASK:
                if transcript.turns or not self._say("", self._queueing()):
                    self._end(transcript, _("The records that lack a value are queued."))
            elif self.run.steps:
                self._end(transcript, self._report(transcript))
            elif self.value.free_keys():
                return False
            else:
                self._end(transcript, _("A person has set this field, so it is left as it is."))
        except Denial as denial:
            self.run._fail(denial.code, denial.message, _("The agent may not read the record or its field."))
        return True

    def _queueing(self) -> list[tuple[str, dict[str, Any]]]:
        with self.access.context.rolled_back():
            model = self.access.model(self.model._name)
            name = self.access.field(model, self.field.name).name
            default = not self.field.relational and model.default_get([name]).get(name)
            unset = [[(name, "=", value)] for value in (False, *EMPTY.get(self.field.type, ()), default or False)]
            lacking = model._search([*self.access.limit(model, [self.field]), *compat.joined("|", unset)])
            self.env.cr.execute(
                SQL(NOT_ASKED_YET, SQL.identifier(model._table), lacking.subselect(), self.task.id, MOST_QUEUED)
            )
            ids = [id_ for (id_,) in self.env.cr.fetchall()]
        starts = range(0, len(ids), limits.IDS)
        return [("queue_work_items", {"model": model._name, "ids": ids[at : at + limits.IDS]}) for at in starts]

    def _report(self, transcript: Transcript) -> str:
        outcomes = list(_outcomes(transcript))
        if outcomes and all(each.status is Status.OK for each in outcomes):
            return str(_("The field is filled."))
        return " ".join(dict.fromkeys(each.message for each in outcomes)).strip() or _("The model gave no value.")

    def _end(self, transcript: Transcript, text: str) -> None:
        if faults := [each for each in _outcomes(transcript) if each.code and each.code not in SETTLED]:
            self.run._fail(faults[0].code, faults[0].message, _("The gate did not take the value. Its log says why."))
        else:
            self._say(text, [])
            self.run._move_to(DONE)
            self._follow_inputs()

    def _say(self, text: str, calls: Sequence[tuple[str, dict[str, Any]]]) -> bool:
        if text or calls:
            sound = with_sound_ids((ToolCall("", name, json.dumps(arguments)) for name, arguments in calls), [])
            self.run._append(REPLY, {"text": text, "calls": list(map(asdict, sound))})
        return bool(calls)

    # -- the model's turn

    def prompt(self, messages: tuple[Message, ...]) -> Prompt:
        label = self.field._description_string(self.env)
        return filling.prompt(
            label,
            filling.schema(self.access, self.record, self.field, self.value.free_keys()),
            self.run._instructions(),
            messages,
        )

    def calls(self, made: Sequence[ToolCall]) -> tuple[ToolCall, ...]:
        """In place of whatever the model called. Raises a `Denial` for a value that the field cannot take."""
        if not made:
            return ()
        keys, given = self.value.keys, made[0].parsed() or {}
        self.access.records(self.model, self.record.ids)
        schema = filling.schema(self.access, self.record, self.field, keys) | {"required": []}
        given = {key: value for key, value in given.items() if key in keys and value is not None}
        if made[0].name != filling.TOOL or not (given and Draft7Validator(schema).is_valid(given)):
            raise Failed(CODE, _("The model gave a value that the field cannot take, so nothing was changed."))
        if keys[0] != VALUE and not given.get(keys[0]) and not self.value.of(keys[0]):
            raise Failed(CODE, _("The model gave no text in the first language, so nothing was changed."))
        base = {"model": self.model._name, "ids": self.record.ids}
        arguments = (
            {**base, "values": {self.field.name: given[key]}, **({} if key == VALUE else {"lang": key})}
            for key in keys
            if given.get(key, "") not in ("", [])
        )
        return tuple(ToolCall("", "update_record", json.dumps(each)) for each in arguments)

    def objection(self, call: ToolCall) -> Outcome | None:
        """Asked in the call's own transaction, since a person may have typed while the model was thinking."""
        if self.origin.place is not Place.ITEM:
            return None
        try:
            return None if (call.parsed() or {}).get("lang", VALUE) in self.value.free_keys() else TYPED
        except Denial as denial:
            return Outcome.of_denial(denial)


def _outcomes(transcript: Transcript) -> Iterator[Outcome]:
    return (result.outcome for turn in transcript.turns for result in turn.results.values())
