"""The allow-list of business actions."""

from dataclasses import dataclass
from typing import Any

#: What these give every model reads or writes whatever it is told to, and so would go round the policy.
GENERIC_MODELS = ("base", "mail.thread", "mail.activity.mixin")
#: `context` would let a caller choose what the ORM does; the others take whole values or another user.
FORBIDDEN_KEYWORDS = frozenset({"self", "context", "vals", "vals_list", "values", "default", "user", "uid"})


@dataclass(frozen=True)
class AllowedAction:
    model: str
    method: str
    name: str = ""
    group: int | None = None
    keywords: frozenset[str] = frozenset()
    condition: str | None = None


def is_business_method(model: Any, name: str) -> bool:
    """Whether it is a public method that this model has and others do not."""
    if name.startswith("_") or not name.isidentifier() or name in model._fields:
        return False
    if any(hasattr(type(model.env[generic]), name) for generic in GENERIC_MODELS):
        return False
    method = getattr(type(model), name, None)
    overridden = (vars(parent).get(name) for parent in type(model).__mro__)
    return callable(method) and not any(getattr(each, "_api_private", False) for each in overridden)
