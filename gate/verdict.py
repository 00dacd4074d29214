"""The ways in which the gate says no."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, IntEnum

#: The messages of these refusals name only models, fields and rules, and never quote a record.
PUBLIC_CODES = (
    *("banned", "stopped", "account", "capability", "unavailable"),
    *("protected", "policy", "cross_model", "action_not_allowed"),
)


class Operation(str, Enum):
    READ = "read"
    WRITE = "write"
    CREATE = "create"
    DELETE = "delete"
    ACTION = "action"


class Offence(IntEnum):
    """What a refusal says about the caller."""

    NONE = 0
    VIOLATION = 1
    STRIKE = 2

    @classmethod
    def of(cls, operation: Operation) -> "Offence":
        """For something forbidden that is no secret: looking is recorded, and only touching counts towards a ban."""
        return cls.VIOLATION if operation is Operation.READ else cls.STRIKE


@dataclass(frozen=True)
class Missing:
    """An allow that would lift a refusal: a policy rule or, for an action, an entry of the allow-list."""

    model: str
    operation: Operation
    #: The field that the rule must name, or the action's method.
    name: str | None = None
    #: The other models that writing the field changes.
    reaches: tuple[str, ...] = ()
    #: The names of the keyword arguments that the action was given.
    keywords: tuple[str, ...] = ()


class Denial(Exception):
    """A call that ends without a result."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code
        self.message = message

    @property
    def is_public(self) -> bool:
        return self.code in PUBLIC_CODES


class Refused(Denial):
    """The call is well formed, and may not run."""

    def __init__(
        self,
        code: str,
        message: str,
        *,
        offence: Offence = Offence.NONE,
        rules: Iterable[int] = (),
        missing: Iterable[Missing] = (),
    ) -> None:
        super().__init__(code, message)
        self.offence = offence
        self.rules = frozenset(rules)
        self.missing = tuple(missing)


class Failed(Denial):
    """The call could not be carried out."""


class Stale(Failed):
    """A confirmed write would no longer do what its preview showed."""

    def __init__(self, message: str) -> None:
        super().__init__("stale", message)


class Invalid(Failed):
    """The arguments are at fault. The message is for the model that sent them, so it is not translated."""

    def __init__(self, message: str) -> None:
        super().__init__("invalid_arguments", message)
