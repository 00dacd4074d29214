"""Why a model call gave no reply."""

import json
import re
from contextlib import suppress
from enum import Enum
from typing import Any

from ..net.errors import without_key


def _any_of(*wordings: str) -> re.Pattern[str]:
    return re.compile("|".join(wordings), re.IGNORECASE)


# How providers word the errors that their HTTP status does not tell apart.
CONTEXT_FULL = _any_of(
    r"context[ _](length|size|window)|maximum context|reduce the length of the messages",  # OpenAI, and most others
    r"prompt is too long|request_too_large|exceeds? context limit",  # Anthropic
    r"input token count.{0,30}exceeds the maximum",  # Gemini
    r"too_many_prompt_tokens|requested_too_many_tokens",  # Perplexity
    r"maximum prompt length",  # xAI
    r"input is too long",  # Bedrock
)
NO_CREDIT = _any_of(
    r"insufficient_quota",  # OpenAI
    r"credit balance|billing_error|specified (workspace )?API usage limits|spend_limit_reached",  # Anthropic
)
WRONG_REGION = _any_of(
    r"unsupported_country|territory not supported",  # OpenAI
    r"request not allowed",  # Anthropic
    r"location is not supported",  # Gemini
    r"not available in your (region|country)",  # OpenRouter
)
WRONG_KEY = _any_of(r"API_KEY_INVALID|API key not valid|pass a valid API key")  # Gemini, with HTTP 400
BAD_TOOL_CALL = _any_of(r"tool_use_failed")  # Groq
#: The reply limit is more than the model allows, or than its context has room for.
LIMIT_TOO_HIGH = _any_of(
    r"max_\w*tokens.{0,60}(too large|less than|maximum allowed|valid range|exceeds? context)",
    r"\d+ (in|for) the (completion|output)|requested \d+ (to generate|output) tokens",
)
#: The HTTP status that an error sent inside a stream stands for.
STATUS_OF_TYPE = {
    "invalid_request_error": 400,
    "authentication_error": 401,
    "permission_error": 403,
    "not_found_error": 404,
    "rate_limit_error": 429,
    "rate_limit_exceeded": 429,
    "invalid_prompt": 400,
}


class Fault(Enum):
    UNREACHABLE = "unreachable"
    CERTIFICATE = "certificate"
    REDIRECTED = "redirected"
    KEY_REFUSED = "key_refused"
    WRONG_REGION = "wrong_region"
    NOT_FOUND = "not_found"
    NO_CREDIT = "no_credit"
    RATE_LIMITED = "rate_limited"
    UNAVAILABLE = "unavailable"
    REJECTED = "rejected"
    CONTEXT_FULL = "context_full"
    BAD_TOOL_CALL = "bad_tool_call"
    STALLED = "stalled"
    BROKEN = "broken"
    MALFORMED = "malformed"
    TOO_LARGE = "too_large"
    OUT_OF_TIME = "out_of_time"


#: The provider is down or overloaded. Any other fault is in the request or the set-up, and a fallback would hide it.
OUTAGES = frozenset({Fault.UNREACHABLE, Fault.RATE_LIMITED, Fault.UNAVAILABLE, Fault.STALLED, Fault.BROKEN})


class ProviderError(Exception):
    """`detail` is the provider's own words. It is left out of `str()`, which is what a log gets."""

    def __init__(self, fault: Fault, detail: str = "", status: int = 0, retry_after: float | None = None) -> None:
        super().__init__(f"{fault.value} (HTTP {status})" if status else fault.value)
        self.fault = fault
        self.detail = detail
        self.status = status
        self.retry_after = retry_after

    def without(self, key: str) -> "ProviderError":
        return ProviderError(self.fault, without_key(self.detail, key), self.status, self.retry_after)


def from_status(status: int, body: Any, retry_after: float | None = None) -> ProviderError:
    """Classify an error reply. `body` is its JSON, or None."""
    words = str(body)
    if BAD_TOOL_CALL.search(words):
        # First, because this error quotes what the model wrote, which may hold any of the other wordings.
        return ProviderError(Fault.BAD_TOOL_CALL, _message(body), status)
    if status in (400, 403) and WRONG_REGION.search(words):
        return ProviderError(Fault.WRONG_REGION, _message(body), status)
    if status in (401, 403) or WRONG_KEY.search(words):
        # Providers quote part of a refused key, masked in ways that cannot all be recognised.
        return ProviderError(Fault.KEY_REFUSED, status=status)
    if status == 402 or NO_CREDIT.search(words):
        fault = Fault.NO_CREDIT
    elif status == 429:
        fault = Fault.RATE_LIMITED
    elif status == 413 or CONTEXT_FULL.search(words):
        fault = Fault.CONTEXT_FULL
    elif status in (408, 409) or status >= 500:
        fault = Fault.UNAVAILABLE
    elif status in (404, 405):
        fault = Fault.NOT_FOUND
    elif 300 <= status < 400:
        fault = Fault.REDIRECTED
    else:
        fault = Fault.REJECTED
    return ProviderError(fault, _message(body), status, retry_after)


def from_event(error: Any) -> ProviderError:
    """Classify an error object that came after HTTP 200."""
    fields = error if isinstance(error, dict) else {}
    code = fields.get("code")
    named = STATUS_OF_TYPE.get(str(code)) or STATUS_OF_TYPE.get(str(fields.get("type")), 500)
    status = code if isinstance(code, int) and 400 <= code < 600 else named
    return from_status(status, error)


def _message(body: Any) -> str:
    if isinstance(body, list) and body:
        return _message(body[0])
    if isinstance(body, dict):
        return _passed_on(body) or _message(body.get("error") or body.get("message") or body.get("detail"))
    return body if isinstance(body, str) else ""


def _passed_on(error: dict[str, Any]) -> str:
    """The words of the provider behind OpenRouter, whose own message only says that there was an error."""
    metadata = error.get("metadata")
    raw = metadata.get("raw") if isinstance(metadata, dict) else None
    with suppress(TypeError, ValueError, RecursionError):
        return _message(json.loads(raw or "")) or str(raw)
    return _message(raw)
