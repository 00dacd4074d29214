"""Taking out the thinking that a model writes into its text."""

import re

from .presets import THINKING_TAGS

OPENING = re.compile(rf"\s*<({'|'.join(THINKING_TAGS)})>")
#: Some chat templates write the opening tag into the prompt, so that the reply has only the closing one.
LONE_CLOSING = "\n</think>\n"


def without_thinking(text: str) -> str:
    """Only thinking that comes first is taken out: further on, a tag may be quoted from a record."""
    if opening := OPENING.match(text):
        return text.partition(f"</{opening[1]}>")[2].lstrip()
    before, closing, after = text.partition(LONE_CLOSING)
    return after.lstrip() if closing and "<think>" not in before else text


def shown_draft(text: str) -> str:
    """The same for a text that is still coming, and may so far be half a tag."""
    start = text.lstrip()
    return "" if any(f"<{tag}>".startswith(start) for tag in THINKING_TAGS) else without_thinking(text)
