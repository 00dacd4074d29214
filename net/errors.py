"""Why an outside call gave no result."""

from ..util.text import storable

REFUSALS = ("address", "access_denied", "command_not_allowed")
UNKNOWN = "unknown"
MAX_DETAIL = 300
KEY_FRAGMENT = 6


class OutsideError(Exception):
    """The message is for the model that made the call."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code
        self.message = message


class CertificateError(OutsideError):
    """No TLS connection could be made."""


class SilenceError(OutsideError):
    """The server accepted the connection, and then sent nothing for too long."""


def without_key(text: str, key: str) -> str:
    """A server's words, fit to show: short, on one line, and with no word that holds a piece of the key."""
    size = min(KEY_FRAGMENT, len(key))
    pieces = {key[start : start + size] for start in range(len(key) - size + 1)} if key else set()
    words = storable(text).split()[:MAX_DETAIL]
    return " ".join("[key]" if any(piece in word for piece in pieces) else word for word in words)[:MAX_DETAIL]
