"""A model call from start to end: tried again where that can help, and within limits."""

import logging
import random
import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace

from ..net.interrupt import Interrupt
from .adapter import Adapter
from .errors import LIMIT_TOO_HIGH, Fault, ProviderError
from .messages import MAX_CALLS_PER_REPLY, Prompt, Reply
from .presets import SAFE_REPLY_LIMIT
from .thinking import shown_draft, without_thinking
from .transport import post

_logger = logging.getLogger(__name__)

#: How many failures in all end the call, by the last one's fault. Any other fault ends it at once.
ATTEMPTS = {
    Fault.UNREACHABLE: 3,
    Fault.RATE_LIMITED: 3,
    Fault.UNAVAILABLE: 3,
    Fault.BROKEN: 3,
    Fault.BAD_TOOL_CALL: 3,
    Fault.STALLED: 2,
}
FIRST_WAIT_SECONDS = 1.0
MAX_WAIT_SECONDS = 30
MAX_TEXT_LENGTH = 200_000


def ask(
    adapter: Adapter,
    prompt: Prompt,
    seconds: float,
    on_draft: Callable[[str], None] | None = None,
    interrupt: Interrupt | None = None,
    retry: bool = True,
    has_fallback: bool = False,
) -> Reply:
    """Return the model's reply, or raise ProviderError or Interrupted.

    `on_draft` gets all the text so far, and "" when a failed attempt's text is dropped.
    With `has_fallback`, a provider that went silent is not waited for a second time.
    """
    interrupt = interrupt or Interrupt()
    on_draft = on_draft or (lambda _text: None)
    deadline = time.monotonic() + seconds
    failures = 0
    while True:
        interrupt.check()
        try:
            return _attempt(adapter, prompt, deadline, on_draft, interrupt)
        except ProviderError as error:
            failure = error
        interrupt.check()
        on_draft("")
        if _lower_limit(adapter, failure) or (failure.fault is Fault.REJECTED and adapter.adapt(failure)):
            continue
        failures += 1
        wait = failure.retry_after
        if wait is None:
            wait = FIRST_WAIT_SECONDS * 2 ** (failures - 1) * random.uniform(0.75, 1)
        worth_it = retry and failures < ATTEMPTS.get(failure.fault, 1)
        if has_fallback and failure.fault is Fault.STALLED:
            worth_it = False
        if not worth_it or wait > min(MAX_WAIT_SECONDS, deadline - time.monotonic()):
            raise failure.without(adapter.endpoint.key)
        _logger.info("Model call failed: %s. Trying again in %.1f s.", failure, wait)
        interrupt.sleep(wait)


def _lower_limit(adapter: Adapter, failure: ProviderError) -> bool:
    """Halve a reply limit that the provider finds too high. True if that changed it."""
    limit = adapter.endpoint.max_tokens
    is_refusal = failure.fault in (Fault.REJECTED, Fault.CONTEXT_FULL)
    if not (is_refusal and limit > SAFE_REPLY_LIMIT and LIMIT_TOO_HIGH.search(failure.detail)):
        return False
    adapter.endpoint = replace(adapter.endpoint, max_tokens=max(limit // 2, SAFE_REPLY_LIMIT))
    return True


def _attempt(
    adapter: Adapter, prompt: Prompt, deadline: float, on_draft: Callable[[str], None], interrupt: Interrupt
) -> Reply:
    draft = ""

    def on_text(piece: str) -> None:
        nonlocal draft
        draft += piece
        if len(draft) > MAX_TEXT_LENGTH:
            raise ProviderError(Fault.TOO_LARGE)
        on_draft(shown_draft(draft))

    with closing(post(adapter.request(prompt), adapter.endpoint.timeout, deadline, interrupt)) as events:
        try:
            reply = adapter.assemble(events, on_text)
        except (AttributeError, LookupError, TypeError):
            # JSON, but not in the shape of this format.
            raise ProviderError(Fault.MALFORMED) from None
    if len(reply.message.calls) > MAX_CALLS_PER_REPLY or len(reply.message.text) > MAX_TEXT_LENGTH:
        raise ProviderError(Fault.TOO_LARGE)
    text = without_thinking(reply.message.text)
    thinking_length = reply.thinking_length + len(reply.message.text) - len(text)
    return replace(reply, message=replace(reply.message, text=text), thinking_length=thinking_length)
