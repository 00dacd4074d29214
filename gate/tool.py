"""What a tool is."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

from jsonschema import Draft7Validator

from .inputs.arguments import advertised
from .origin import EVERYWHERE, Place

if TYPE_CHECKING:
    from odoo import api

    from .access.read_access import ReadAccess
    from .calls.external_call import ExternalCall
    from .calls.schema_change import SchemaChange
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
    #: Gives a result or, without changing anything itself, what it asks for.
    handler: "Callable[[ReadAccess, Arguments], Result | Change | ExternalCall | SchemaChange]"
    category: str = "records"
    tags: tuple[str, ...] = field(default=())
    #: It changes something. Unless one of the next two holds, its handler gives a `Change`.
    writes: bool = False
    #: Its handler gives an `ExternalCall`.
    outside: bool = False
    #: Its handler gives an `SchemaChange`.
    alters: bool = False
    #: The handler stores something in the addon's own tables. Otherwise all that it does is rolled back.
    keeps: bool = False
    #: Its result has `choices`, and a run waits until the user picks one.
    asks: bool = False
    #: Where it is offered and accepted.
    places: frozenset[Place] = EVERYWHERE
    #: Says what is missing, if it cannot be used yet.
    unready: "Callable[[api.Environment], str] | None" = None
    #: Its results hold no business data.
    public: bool = False
    #: What models are shown in place of `schema`, as it stands.
    shown_schema: dict[str, Any] | None = None

    @cached_property
    def validator(self) -> Draft7Validator:
        return Draft7Validator(self.schema)

    def listing(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "description": self.description,
            "tags": list(self.tags),
            "category": self.category,
            "schema": self.shown_schema or advertised(self.schema),
            "capability": self.capabilities[0],
        }
