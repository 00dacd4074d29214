"""What a run does in one transaction. Each step starts from the stored transcript alone, so any worker can take it."""

from dataclasses import asdict, dataclass
from typing import Any

from odoo import _
from odoo.exceptions import AccessError, UserError

from ..gate import dispatcher
from ..gate.calls.external_call import StartedCall
from ..gate.context import CallContext
from ..gate.origin import Origin, Place
from ..gate.outcome import Outcome, Status
from ..gate.verdict import Denial
from ..gate.writes.proposal import Proposal
from ..llm.adapter import Adapter
from ..llm.errors import OUTAGES, Fault, ProviderError
from ..llm.messages import Finish, Prompt, Reply, ToolCall
from ..prompting import shortening
from ..prompting.transcript import CLOSING, REPLY, STARTED, Transcript, with_sound_ids
from ..settings import Settings
from ..util.text import storable
from . import budget, images, repeats
from .diagnosis import Diagnosis
from .filling import Filling
from .obstacles import Obstacles
from .states import CANCELLED, DONE, QUEUED, SCENARIO, WAITING

#: The code of a work item whose record the agent cannot reach.
NO_RECORD = "record"


@dataclass(frozen=True)
class ModelCall:
    """A model call, with all that it needs outside a transaction."""

    adapter: Adapter
    prompt: Prompt
    seconds: float
    step: int
    source: str
    has_fallback: bool = False
    #: The names of the run's own images, if the model cannot see them.
    unseen: tuple[str, ...] = ()


@dataclass(frozen=True)
class ExternalStep:
    """A tool call that goes on outside a transaction."""

    call_id: str
    started: StartedCall


class Step:
    def __init__(self, run: Any) -> None:
        """`run` is locked by this transaction."""
        self.run = run._as_owner()
        #: The user's own rights. Tools are reached through this environment only.
        self.env = self.run.env(su=False)
        self.settings = Settings.load(self.env)
        self.transcript: Transcript = self.run._transcript()
        self.origin: Origin = self.run._gate_origin()
        self.obstacles = Obstacles(self.env, self.run, self.origin, self.settings)
        self.filling = Filling(self.run, self.env, self.origin) if self.run.task_id.field_id else None

    def advance(self) -> ModelCall | ExternalStep | None:
        """Make one tool call, or start to wait, or return what to do outside the transaction."""
        if self._blocked() or not (self.transcript.text or self._brief()):
            return None
        if self.transcript.started:
            self.run._close_unfinished_calls()
            return None
        if call := self.transcript.next_call:
            return self._call(call)
        if self.transcript.has_pending:
            approved = self.run.env["ai.pending.write"]._approved_in(self.run.id)
            for call_id, write_id in self.transcript.proposals.items():
                if write_id in approved.ids:
                    proposal = approved.browse(write_id)
                    return self._take(call_id, Proposal(proposal).carry_out(proposal.decided_by_id))
            if self.run._collect_outcomes():
                self.run._move_to(WAITING)
                return None
        if self.filling and self.filling.carry_on(self.run._transcript()):
            return None
        return self._model_call()

    def _blocked(self) -> bool:
        if self.run.stops < self.run.task_id.stops:
            self.run._move_to(CANCELLED)
            return True
        obstacle = self.obstacles.first()
        if obstacle:
            self.run._fail(*obstacle)
        return bool(obstacle)

    def _brief(self) -> bool:
        """Give a work item's run its request. That is left to its own thread, so that claiming it is quick."""
        try:
            request, about, files = self.run._briefing(self.env)
            self.run._open(request, about + (self.filling.inputs() if self.filling else ""), files)
        except Denial as denial:
            self.run._fail(NO_RECORD, denial.message)
            return False
        return True

    def _call(self, call: ToolCall) -> ExternalStep | None:
        self.run.tool_calls += 1
        if self.origin.unattended and self.transcript.questions:
            return self._take(call.id, repeats.TOO_EARLY)
        if objection := self.filling and self.filling.objection(call):
            return self._take(call.id, objection)
        tools = (tool for tool in self.env["ai.gate"]._get_tools() if tool.name == call.name)
        is_external = any(tool.kind.is_external and "write" not in tool.capabilities for tool in tools)
        if repeats.is_repeat(call, self.transcript, is_external):
            return self._take(call.id, repeats.REPEATED)
        return self._take(call.id, dispatcher.dispatch(self._call_context(), call.name, call.arguments))

    def _call_context(self) -> CallContext:
        return self.env["ai.gate"]._call_context(self.origin)

    def _take(self, call_id: str, outcome: Outcome | StartedCall) -> ExternalStep | None:
        self.run.interruptions = 0
        self.run._notify()
        if isinstance(outcome, StartedCall):
            self.run._append(STARTED, {"call_id": call_id, "write_id": outcome.proposal_id})
            return ExternalStep(call_id, outcome)
        self.run._add_result(call_id, outcome)
        self.run.refusals += outcome.status is Status.REFUSED
        if outcome.status is Status.PENDING and not outcome.write_id and self.origin.unattended:
            self.run.env["ai.wait"]._start(self.run, call_id, outcome.result)
        return None

    def come_back(self, external: ExternalStep, got: Any) -> None:
        self._take(external.call_id, dispatcher.finish(self._call_context(), external.started, got))

    def _model_call(self) -> ModelCall | None:
        run, provider = self.run, self.run.provider_id
        try:
            adapter = provider._adapter()
            # The agent may have been archived, or closed to this user, since the run began.
            if self.origin.place is Place.CHAT:
                self.env["ai.agent"]._for_chat(run.agent_id.id)
        except (UserError, AccessError) as error:
            run._fail("set_up", str(error))
            return None
        if exhausted := budget.Budget(run, self.settings).exhausted():
            run._fail(budget.CODE, exhausted)
            return None
        steps = run._shared_steps() if self.origin.unattended else run.steps
        if run.task_id and steps >= run.task_id.max_steps:
            # Nobody would read a last answer that says how far it got.
            run._fail("out_of_steps", _("The run took its %s steps without finishing.", run.task_id.max_steps))
            return None
        transcript = run._transcript()
        is_last = not run.task_id and steps >= self.settings.max_steps
        if transcript.closing_at is None and (is_last or repeats.is_circling(transcript)):
            run._append(CLOSING, {})
            transcript.add(CLOSING, {})
        source = f"{provider.id}:{provider.kind}:{provider.model}"
        keeps_reasoning = adapter.endpoint.quirks.keeps_reasoning
        past = shortening.shortened(run._earlier_transcripts(), transcript, source, self._room(), keeps_reasoning)
        messages, unseen = past.messages, []
        if images.in_messages(messages):
            can_see = adapter.sends_images and provider.sees_images and not run._has_rejected_images()
            messages = images.loaded(self._call_context(), messages, can_see)
            unseen = [] if can_see else [image.name for image in images.in_messages(transcript.messages(""))]
        may_call = transcript.closing_at is None
        prompt = (
            self.filling.prompt(messages) if self.filling else run._prompt(self.env, self.origin, messages, may_call)
        )
        seconds = self.obstacles.seconds_left()
        return ModelCall(
            adapter, prompt, seconds, run.steps + 1, past.source, bool(self._fallback()), tuple(dict.fromkeys(unseen))
        )

    def _room(self) -> int:
        return int(self.run.fallback_room or self.run.conversation_id.room or shortening.DEFAULT_ROOM)

    def record(self, model_call: ModelCall, reply: Reply) -> None:
        run, message = self.run, reply.message
        if run.steps >= model_call.step:
            return
        usage = run.env["ai.usage"]._record(run, model_call.prompt, reply)
        spent = {name: run[name] + usage[name] for name in ("input_tokens", "output_tokens", "cost")}
        run.write({"steps": model_call.step, "interruptions": 0, **spent})
        text = storable(message.text)
        cut = reply.finish in (Finish.LENGTH, Finish.FILTERED)
        may_call = model_call.prompt.may_call
        calls = message.calls if may_call and not cut else ()
        try:
            calls = self.filling.calls(calls) if self.filling else calls
        except Denial as denial:
            run._fail(denial.code, denial.message)
            return
        if calls or text.strip():
            calls = with_sound_ids(calls, [*run._earlier_transcripts(), self.transcript])
            entry: dict[str, Any] = {
                "text": text,
                "calls": [asdict(call) for call in calls],
                "source": model_call.source,
            }
            if len(calls) == len(message.calls) and not cut:
                entry["native"] = message.native
            if reply.finish is Finish.LENGTH and not message.calls:
                entry["remark"] = _("(The answer was cut off here, at the model's length limit.)")
            elif model_call.unseen and not calls:
                entry["remark"] = _(
                    "(This model cannot see images, so it has not read: %s.)", ", ".join(model_call.unseen)
                )
            run._append(REPLY, entry)
        self._conclude(reply, may_call, spoke=bool(text.strip()))

    def _conclude(self, reply: Reply, may_call: bool, spoke: bool) -> None:
        run, called = self.run, bool(reply.message.calls)
        if reply.finish is Finish.FILTERED:
            run._fail("filtered", _("The model's provider declined to answer this request."))
        elif reply.finish is Finish.LENGTH and (called or not spoke or run.is_writing):
            run._fail(
                "length",
                _(
                    "The model reached its length limit before it had finished, so its last step was not carried out. "
                    "Ask for less at once, or have the provider's reply limit raised or its reasoning effort lowered."
                ),
            )
        elif may_call and (called or reply.finish is Finish.PAUSED):
            run._notify()
        elif spoke and not called:
            run._move_to(DONE)
        elif may_call:
            # Small models often say nothing while tools are on offer, and answer once there are none.
            run._append(CLOSING, {})
        else:
            run._fail("no_answer", _("The model gave no answer. Try asking in other words."))

    def give_up(self, model_call: ModelCall, error: ProviderError) -> None:
        room = min(shortening.length(model_call.prompt.messages), self._room()) * 2 // 3
        if images.is_rejected(error, model_call.prompt.messages):
            # The next step asks again, without them.
            self.run.blind_provider_id = self.run.provider_id
        elif error.fault is Fault.CONTEXT_FULL and room >= shortening.LEAST_ROOM:
            # The next step asks again, with less. What a fallback can take says nothing of the usual model.
            if self.run.outage_code or not self.run.conversation_id:
                self.run.fallback_room = room
            else:
                self.run.conversation_id.room = room
        elif error.fault in OUTAGES and (fallback := self._fallback()):
            self._fall_back(fallback, error.fault)
        elif error.fault is Fault.OUT_OF_TIME:
            self.run._fail(*self.obstacles.out_of_time())
        else:
            # What the provider said may quote the request.
            diagnosis = Diagnosis(self.env)
            self.run._fail(error.fault.value, diagnosis.explain(error), diagnosis.explain(ProviderError(error.fault)))

    def _fallback(self) -> Any:
        """A run falls back once, so its data goes only to a provider that its own provider names."""
        # A scenario would say nothing about the provider that it is run for.
        return None if self.run.outage_code or self.run.place == SCENARIO else self.run.provider_id._usable_fallback()

    def _fall_back(self, fallback: Any, outage: Fault) -> None:
        """Move the rest of the run to the fallback. It goes through the queue, to wait for one of that one's slots."""
        note = _("The usual AI provider was not available, so this request went to %s.", fallback.name)
        self.run.write(
            {
                "failed_provider_id": self.run.provider_id.id,
                "outage_code": outage.value,
                "fallback_note": f"{note} {fallback.notice or ''}".strip(),
                "provider_id": fallback.id,
                "model": fallback.model,
            }
        )
        self.hand_back()
        self.run._wake_workers()

    def hand_back(self) -> None:
        """Put the run back in the queue for another worker."""
        self.run._move_to(QUEUED)

    def interrupted(self) -> None:
        self.run.interruptions += 1
        if not self._blocked():
            self.hand_back()
