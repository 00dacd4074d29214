"""Why a model call gave no reply."""

import re
from enum import Enum
from typing import Any

from ..net.errors import without_key

CONTEXT_FULL = re.compile(
    r"context[ _](length|size|window)|prompt is too long|maximum context|request_too_large", re.IGNORECASE
)
NO_CREDIT = re.compile(r"insufficient_quota|credit balance|billing_error", re.IGNORECASE)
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
    NOT_FOUND = "not_found"
    NO_CREDIT = "no_credit"
    RATE_LIMITED = "rate_limited"
    UNAVAILABLE = "unavailable"
    REJECTED = "rejected"
    CONTEXT_FULL = "context_full"
    STALLED = "stalled"
    BROKEN = "broken"
    MALFORMED = "malformed"
    TOO_LARGE = "too_large"
    OUT_OF_TIME = "out_of_time"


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
    if status in (401, 403):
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
        return _message(body.get("error") or body.get("message") or body.get("detail"))
    return body if isinstance(body, str) else ""
