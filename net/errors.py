"""Why an outside call gave no result."""

REFUSALS = ("address", "access_denied", "command_not_allowed")
UNKNOWN = "unknown"


class OutsideError(Exception):
    """The message is for the model that made the call."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
