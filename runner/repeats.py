"""Noticing that a model goes round in circles."""

import json

from ..gate.outcome import Outcome, Status
from ..llm.messages import ToolCall
from ..prompting.transcript import Transcript
from ..tools.assistant.waiting import WAIT

#: After this many turns of repeated calls the model must answer without tools.
MAX_REPEATS = 2
REPEATED = Outcome(
    Status.ERROR,
    code="repeated",
    message="Not run: you already made exactly this call. If it failed, change it. Otherwise use its result above.",
)
TOO_EARLY = Outcome(
    Status.ERROR, code="too_early", message="Not run: it came with a call that waits. Make it again if it still fits."
)
#: Outcomes after which asking again is the right thing to do.
WORTH_REPEATING = ("stale", "expired", TOO_EARLY.code)


def is_repeat(call: ToolCall, transcript: Transcript, is_external: bool = False) -> bool:
    """Whether an earlier turn of this run made the same call, and nothing gives it a reason to make it again.

    A repeat is not run, so that a model in a loop cannot create the same record again and again. A command,
    like a read, may give something else after another change.
    """
    wanted = _signature(call)
    repeat = False
    for turn in transcript.turns:
        for made in turn.message.calls:
            result = turn.results.get(made.id)
            if result is None:
                continue
            applied = result.write_id and result.outcome.status is Status.OK
            if result.took_time and (made.name == WAIT.name or _signature(made) != wanted):
                # Anything may have changed meanwhile.
                repeat = False
            elif _signature(made) != wanted:
                # Another write may change what a read, or a call that failed, gives now.
                repeat = repeat and not applied
            elif turn is not transcript.turns[-1]:
                if applied and not is_external:
                    return True
                repeat = result.outcome.code not in WORTH_REPEATING
    return repeat


def is_circling(transcript: Transcript) -> bool:
    """Whether too many turns were nothing but repeats."""
    turns = [turn.results.values() for turn in transcript.turns if turn.results]
    return sum(all(result.outcome == REPEATED for result in results) for results in turns) >= MAX_REPEATS


def _signature(call: ToolCall) -> tuple[str, str]:
    parsed = call.parsed()
    return call.name, call.arguments if parsed is None else json.dumps(parsed, sort_keys=True)
