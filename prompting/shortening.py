"""Keeping a conversation within a model's context. The transcripts stay whole: only what is sent gets shorter."""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ..llm.messages import AssistantMessage, Message, ToolResult
from .transcript import Transcript, history

#: Characters of history that are sent, until the model says that this is too much. About 40,000 tokens.
DEFAULT_ROOM = 150_000
LEAST_ROOM = 2_000
#: Results are left out in steps of the room divided by this.
CUTS = 3
#: Of the turns that are left out, this many are still told in a line each.
RECALLED = 8
RECALLED_CHARS = 150
LEFT_OUT = "[This result is left out, to fit your context. Ask for less if you need it again.]"


@dataclass(frozen=True)
class History:
    messages: tuple[Message, ...]
    #: Changes whenever earlier messages do, so that no provider gets back parts that it signed over others.
    source: str


def length(messages: Sequence[Message]) -> int:
    calls = (call for each in messages if isinstance(each, AssistantMessage) for call in each.calls)
    return sum(len(each.text) for each in messages) + sum(len(call.arguments) for call in calls)


def shortened(
    earlier: Sequence[Transcript], current: Transcript, source: str, room: int, keep_reasoning: bool = False
) -> History:
    """`keep_reasoning` is for a provider that needs its reasoning back, and does not bind it to the history."""
    start = _first_kept([length(each.messages("")) for each in earlier], room // 2)
    source = f"{source}:{start}" if start and not keep_reasoning else source
    messages = history(earlier[start:], current, source)
    if places := _left_out(messages, room):
        source = source if keep_reasoning else f"{source}:{room}:{len(places)}"
        whole = history(earlier[start:], current, source)
        messages = tuple(replace(each, text=LEFT_OUT) if place in places else each for place, each in enumerate(whole))
    if start:
        first, *rest = messages
        messages = (replace(first, text=f"{_recall(earlier[:start], room)}\n\n{first.text}"), *rest)
    return History(messages, source)


def _first_kept(lengths: Sequence[int], room: int) -> int:
    """Many turns go at once and seldom, since each cut empties the provider's cache."""
    start = 0
    for end in range(1, len(lengths) + 1):
        if sum(lengths[start:end]) > room:
            while sum(lengths[start:end]) > room // 2:
                start += 1
    return start


def _recall(dropped: Sequence[Transcript], room: int) -> str:
    def brief(text: str) -> str:
        return textwrap.shorten(text[: 4 * RECALLED_CHARS], RECALLED_CHARS, placeholder="…")

    count = min(RECALLED, max(1, room // (20 * RECALLED_CHARS)))
    lines = (f"- User: {brief(each.text)} You: {brief(each.answer)}" for each in dropped[-count:])
    head = (
        f"[The first {len(dropped)} exchanges are left out. Look facts up again instead of guessing. They ended with:"
    )
    return "\n".join([head, *lines, "]"])


def _left_out(messages: Sequence[Message], room: int) -> set[int]:
    """The places of the results that must go. Oldest first, and whole: half a result would pass for all of it."""
    excess, at_once = length(messages) - room, room // CUTS
    # More than is needed, so that the next calls can send the same start, which the provider has cached.
    spare, places = -excess % at_once if excess > 0 else 0, set()
    last_reply = max((place for place, each in enumerate(messages) if isinstance(each, AssistantMessage)), default=0)
    for place, message in enumerate(messages):
        is_long = isinstance(message, ToolResult) and len(message.text) > 2 * len(LEFT_OUT)
        # The model has yet to see the results of its last reply.
        if is_long and excess + (spare if place < last_reply else 0) > 0:
            excess -= len(message.text) - len(LEFT_OUT)
            places.add(place)
    return places
