"""What a tool is."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

from jsonschema import Draft7Validator

from .arguments import advertised
from .origin import EVERYWHERE, Place

if TYPE_CHECKING:
    from .reach import Reach
    from .writes.change import Change

Arguments = dict[str, Any]
Result = dict[str, Any]


@dataclass(frozen=True)
class Tool:
    name: str
    description: str
    #: JSON Schema. Keys that start with `x-` guide repairs, and are not advertised.
    schema: dict[str, Any]
    #: All are needed. The first is the one that the tool is listed under.
    capabilities: tuple[str, ...]
    #: Gives a result or, without changing anything itself, the `Change` that it asks for.
    handler: "Callable[[Reach, Arguments], Result | Change]"
    category: str = "records"
    tags: tuple[str, ...] = field(default=())
    #: Whether the handler gives a `Change`.
    writes: bool = False
    #: The handler stores something in the addon's own tables. Otherwise all that it does is rolled back.
    keeps: bool = False
    #: Its result has `choices`, and a run waits until the user picks one.
    asks: bool = False
    #: Where it is offered and accepted.
    places: frozenset[Place] = EVERYWHERE

    @cached_property
    def validator(self) -> Draft7Validator:
        return Draft7Validator(self.schema)

    def listing(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "description": self.description,
            "tags": list(self.tags),
            "category": self.category,
            "schema": advertised(self.schema),
            "capability": self.capabilities[0],
        }
