"""What a run does in one transaction. Each step starts from the stored transcript alone, so any worker can take it."""

from dataclasses import asdict, dataclass
from datetime import timedelta
from typing import Any

from odoo import _, fields
from odoo.exceptions import AccessError, UserError

from ..gate.origin import Origin
from ..llm.adapter import Adapter
from ..llm.errors import Fault, ProviderError
from ..llm.messages import Finish, Prompt, Reply, ToolCall, storable
from ..settings import Settings
from . import repeats, shortening
from .prompt import build_prompt
from .states import DONE, QUEUED, WAITING
from .transcript import CLOSING, REPLY, Transcript, with_sound_ids

#: A run whose worker is lost this many times within one step is given up.
MAX_INTERRUPTIONS = 3
#: A chat message that nobody picked up is not acted on long after its sender has left.
MAX_QUEUE_TIME = timedelta(minutes=15)


@dataclass(frozen=True)
class Question:
    """A model call, with all that it needs outside a transaction."""

    adapter: Adapter
    prompt: Prompt
    seconds: float
    step: int
    source: str


class Step:
    def __init__(self, run: Any) -> None:
        """`run` is locked by this transaction."""
        self.run = run._as_owner()
        #: The user's own rights. Tools are reached through this environment only.
        self.env = self.run.env(su=False)
        self.settings = Settings.load(self.env)
        self.transcript: Transcript = self.run._transcript()
        self.origin = Origin(run.agent_id.id, run.id, frozenset(run.ceiling or ()))

    def advance(self) -> Question | None:
        """Make one tool call, or start to wait, or return what to ask the model."""
        if self._blocked():
            return None
        if call := self.transcript.next_call:
            self._call(call)
            return None
        if self.run._collect_outcomes():
            self.run._move_to(WAITING)
            return None
        return self._question()

    def _blocked(self) -> bool:
        obstacle = self._obstacle()
        if obstacle:
            self.run._fail(*obstacle)
        return bool(obstacle)

    def _obstacle(self) -> tuple[str, str] | None:
        run = self.run
        if not run.user_id.active or not set(self.env.context["allowed_company_ids"]) <= set(
            run.user_id.company_ids.ids
        ):
            return "access", _("Your access changed while the assistant was working. Reload the page and ask again.")
        if obstacle := self.env["ai.gate"]._obstacle():
            return obstacle[0], obstacle[1]
        if not run.agent_id:
            return "no_agent", _("This assistant was deleted. Start a new conversation.")
        if run.interruptions >= MAX_INTERRUPTIONS:
            return "interrupted", _(
                "The server interrupted this request several times. If the model is slow, "
                "an administrator should raise Odoo's limit_time_real_cron."
            )
        if run.conversation_id and not run.steps and fields.Datetime.now() - run.queued_at > MAX_QUEUE_TIME:
            return "not_picked_up", _("No worker picked this message up in time, so nothing was done. Send it again.")
        if run.seconds >= self.settings.run_seconds:
            return self._out_of_time()
        return None

    def _out_of_time(self) -> tuple[str, str]:
        return "out_of_time", _(
            "This request was stopped at its time limit of %s seconds. Try asking for less at once.",
            self.settings.run_seconds,
        )

    def _call(self, call: ToolCall) -> None:
        if repeats.is_repeat(call, self.transcript):
            outcome = repeats.REPEATED
        else:
            outcome = self.env["ai.gate"]._call_tool(call.name, call.arguments, self.origin)
        self.run._add_result(call.id, outcome)
        self.run.write({"tool_calls": self.run.tool_calls + 1, "interruptions": 0})
        self.run._notify()

    def _question(self) -> Question | None:
        run, provider = self.run, self.run.provider_id
        try:
            adapter = provider._adapter()
            # The agent may have been archived, or closed to this user, since the run began.
            agent = self.env["ai.agent"]._for_chat(run.agent_id.id) if run.conversation_id else run.agent_id
        except (UserError, AccessError) as error:
            run._fail("set_up", str(error))
            return None
        transcript = run._transcript()
        if transcript.closing_at is None and (run.steps >= self.settings.max_steps or repeats.is_circling(transcript)):
            run._append(CLOSING, {})
            transcript.add(CLOSING, {})
        source = f"{provider.id}:{provider.kind}:{provider.model}"
        past = shortening.shortened(run._earlier_transcripts(), transcript, source, self._room())
        prompt = build_prompt(self.env, agent, self.origin, past.messages, may_call=transcript.closing_at is None)
        return Question(adapter, prompt, self.settings.run_seconds - run.seconds, run.steps + 1, past.source)

    def _room(self) -> int:
        return int(self.run.conversation_id.room or shortening.DEFAULT_ROOM)

    def record(self, question: Question, reply: Reply) -> None:
        run, message = self.run, reply.message
        if run.steps >= question.step:
            return
        run.write(
            {
                "steps": question.step,
                "interruptions": 0,
                "input_tokens": run.input_tokens + reply.input_tokens,
                "output_tokens": run.output_tokens + reply.output_tokens,
            }
        )
        text = storable(message.text)
        cut = reply.finish in (Finish.LENGTH, Finish.FILTERED)
        may_call = question.prompt.may_call
        calls = message.calls if may_call and not cut else ()
        if calls or text.strip():
            calls = with_sound_ids(calls, [*run._earlier_transcripts(), self.transcript])
            entry: dict[str, Any] = {"text": text, "calls": [asdict(call) for call in calls], "source": question.source}
            if len(calls) == len(message.calls) and not cut:
                entry["native"] = message.native
            if reply.finish is Finish.LENGTH and not message.calls:
                entry["remark"] = _("(The answer was cut off here, at the model's length limit.)")
            run._append(REPLY, entry)
        self._conclude(reply, may_call, spoke=bool(text.strip()))

    def _conclude(self, reply: Reply, may_call: bool, spoke: bool) -> None:
        run, called = self.run, bool(reply.message.calls)
        if reply.finish is Finish.FILTERED:
            run._fail("filtered", _("The model's provider declined to answer this request."))
        elif reply.finish is Finish.LENGTH and (called or not spoke):
            run._fail(
                "length",
                _(
                    "The model reached its length limit before it had finished, so its last step was not carried out. "
                    "Ask for less at once, or have the provider's reply limit raised."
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

    def give_up(self, question: Question, error: ProviderError) -> None:
        room = min(shortening.length(question.prompt.messages), self._room()) * 2 // 3
        if error.fault is Fault.CONTEXT_FULL and self.run.conversation_id and room >= shortening.LEAST_ROOM:
            # The next step asks again, with less.
            self.run.conversation_id.room = room
        elif error.fault is Fault.OUT_OF_TIME:
            self.run._fail(*self._out_of_time())
        else:
            self.run._fail(error.fault.value, self.run.provider_id._explain(error))

    def hand_back(self) -> None:
        """Put the run back in the queue for another worker."""
        self.run._move_to(QUEUED)

    def interrupted(self) -> None:
        self.run.interruptions += 1
        if not self._blocked():
            self.hand_back()
