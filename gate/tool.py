"""What a tool is."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass, field
from enum import Enum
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


class Kind(Enum):
    """What a tool's handler returns, and so which executor carries its calls out. See `executors.py`."""

    #: A result. Whatever the handler did to the database is rolled back.
    READ = "read"
    #: A result with `question` and `choices`. A run waits until the user picks one. An unattended run
    #: waits for its supervisor, or for what `ai.wait` finds in the result.
    QUESTION = "question"
    #: A result. The handler stores something in the addon's own tables, such as a memory, and that is kept.
    STORE = "store"
    #: A `Change` to business records.
    WRITE = "write"
    #: An `ExternalCall`.
    EXTERNAL = "external"
    #: An `ExternalCall` that is known to change something.
    EXTERNAL_WRITE = "external_write"
    #: A `SchemaChange`.
    SCHEMA_CHANGE = "schema_change"

    @property
    def writes(self) -> bool:
        """Calling such a tool without its capability is a strike."""
        return self in (Kind.WRITE, Kind.EXTERNAL_WRITE, Kind.SCHEMA_CHANGE)

    @property
    def is_external(self) -> bool:
        return self in (Kind.EXTERNAL, Kind.EXTERNAL_WRITE)


@dataclass(frozen=True)
class Tool:
    name: str
    #: For the model, in English.
    description: str
    #: JSON Schema. Keys that start with `x-` guide repairs, and are not advertised.
    schema: dict[str, Any]
    #: All are needed. The first is the one that the tool is listed under.
    capabilities: tuple[str, ...]
    #: Gives a result or, without changing anything itself, what it asks for. `kind` says which.
    handler: "Callable[[ReadAccess, Arguments], Result | Change | ExternalCall | SchemaChange]"
    category: str = "records"
    tags: tuple[str, ...] = ()
    _: KW_ONLY
    kind: Kind = Kind.READ
    #: What the chat calls it, in place of `name`. Give it as `_lt("...")`, which is translated when it is shown.
    label: Any = field(default="", compare=False)
    #: The argument that the chat shows beside the label. Without one, the chat shows the model that the call names.
    subject: str = ""
    #: Where it is offered and accepted.
    places: frozenset[Place] = EVERYWHERE
    #: Says what is missing, if it cannot be used yet.
    unready: "Callable[[api.Environment], str] | None" = None
    #: Its results hold no business data.
    public: bool = False
    #: A person can correct the `values` or `rows` of its proposals.
    takes_corrections: bool = False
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
            "capability": self.capabilities[0] if self.capabilities else "",
        }
