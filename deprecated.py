"""DEPRECATED. The import paths and names of 17.0.1.0.0, kept so that addons written for it still work.

Nothing in this addon uses them. New code imports `api`.
"""

import sys
from collections.abc import Callable
from functools import wraps
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

from odoo.tools import escape_psql

from .api import Change, Kind, Protection, ReadAccess, Tool, Values
from .gate.call import GateCall
from .gate.writes.request import FieldKey
from .net.interrupt import Interrupted
from .util.text import storable

MOVED_MODULES = {
    "gate.alterations": "gate.calls.schema_change",
    "gate.card": "gate.calls.card",
    "gate.dates": "gate.inputs.dates",
    "gate.errand": "gate.calls.external_call",
    "gate.names": "gate.inputs.names",
    "gate.passage": "gate.dispatcher",
    "gate.protected": "gate.policy.protected",
    "gate.reach": "gate.access.read_access",
    "gate.writes.attempt": "gate.writes.executor",
    "gate.writes.rich_text": "gate.inputs.rich_text",
    "llm.interrupt": "net.interrupt",
    "outside.addresses": "net.addresses",
    "outside.errors": "net.errors",
    "runner.jobs": "runner.workers.jobs",
    "runner.pool": "runner.workers.pool",
    "runner.shift": "runner.workers.cron_worker",
    "runner.shortening": "prompting.shortening",
    "runner.transactions": "db",
    "runner.transcript": "prompting.transcript",
    "tests.model_server": "tests.support.model_server",
    "tests.run_kit": "tests.support.run_kit",
    "tools.chatter": "tools.records.chatter",
    "tools.schemas": "gate.inputs.schemas",
    "tools.shell": "tools.external.shell",
}
#: By module: each old name, with its new name there or with what it stands for.
OLD_NAMES: dict[str, dict[str, Any]] = {
    "gate.access.read_access": {"Reach": "ReadAccess", "Sight": "Visibility", "CLEAR": "VISIBLE"},
    "gate.calls.external_call": {"Errand": "ExternalCall", "Outing": "StartedCall", "Cargo": "FetchedFile"},
    "gate.calls.schema_change": {"Alteration": "SchemaChange"},
    "gate.dispatcher": {"Passage": GateCall},
    "gate.inputs.names": {"literal": escape_psql},
    "gate.policy.protected": {"Shield": "ProtectionKind"},
    "gate.writes.change": {"Ask": "WriteRequest", "Slot": FieldKey, "Key": "RecordKey"},
    "gate.writes.executor": {"Attempt": "WriteExecutor"},
    "runner.queue": {"Room": "Capacity"},
    "llm.errors": {"Interrupted": Interrupted},
    "llm.messages": {"storable": storable},
}
#: What followed `tags` among the arguments of a `Tool`.
TOOL_ARGUMENTS = ("writes", "outside", "alters", "keeps", "asks", "places", "unready", "public", "shown_schema")
#: The flags that each kind stands for. Of several kinds whose flags are all given, the first counts.
FLAGS = {
    Kind.EXTERNAL_WRITE: {"outside", "writes"},
    Kind.EXTERNAL: {"outside"},
    Kind.SCHEMA_CHANGE: {"alters", "writes"},
    Kind.WRITE: {"writes"},
    Kind.QUESTION: {"asks"},
    Kind.STORE: {"keeps"},
    Kind.READ: set(),
}


class _MovedModules(MetaPathFinder, Loader):
    """Importing an old path gives the module that is now in its place."""

    def find_spec(self, fullname: str, *_args: Any, **_kwargs: Any) -> ModuleSpec | None:
        is_moved = fullname.startswith(f"{__package__}.") and fullname.removeprefix(f"{__package__}.") in MOVED_MODULES
        return ModuleSpec(fullname, self) if is_moved else None

    def exec_module(self, module: ModuleType) -> None:
        new = MOVED_MODULES[module.__name__.removeprefix(f"{__package__}.")]
        sys.modules[module.__name__] = import_module(f".{new}", __package__)


class _Scope:
    """`reach.scope`, whose parts are now the `ReadAccess` itself, its findings and its context."""

    def __init__(self, access: ReadAccess) -> None:
        vars(self).update(parts=(access, access.findings, access.context), cargo=access.context.fetched_file)

    def __getattr__(self, name: str) -> Any:
        return getattr(next((part for part in self.parts if hasattr(part, name)), self.parts[0]), name)

    def __setattr__(self, name: str, value: Any) -> None:
        setattr(self.parts[1], name, value)


def _init_tool(init: Callable[..., None], tool: Tool, *args: Any, **kwargs: Any) -> None:
    kwargs |= dict(zip(TOOL_ARGUMENTS, args[7:], strict=False))
    if given := {flag: kwargs.pop(flag) for flag in TOOL_ARGUMENTS[:5] if flag in kwargs}:
        # `dataclasses.replace` passes the tool's present kind as well.
        flags = {
            flag
            for flag, is_set in (dict.fromkeys(FLAGS[kwargs.get("kind", Kind.READ)], True) | given).items()
            if is_set
        }
        flags |= {"writes"} if "alters" in flags else set()
        kwargs["kind"] = next(kind for kind, needed in FLAGS.items() if needed <= flags)
    init(tool, *args[:7], **kwargs)


def _init_change(init: Callable[..., None], change: Change, *args: Any, **kwargs: Any) -> None:
    if "ask" in kwargs:
        kwargs["request"] = kwargs.pop("ask")
    init(change, *args, **kwargs)


def _flag(name: str) -> property:
    return property(lambda tool: name in FLAGS[tool.kind])


def _method(wrapper: Callable[..., None], init: Callable[..., None]) -> Callable[..., None]:
    return wraps(init)(lambda *args, **kwargs: wrapper(init, *args, **kwargs))


OLD_ATTRIBUTES: dict[type, dict[str, Any]] = {
    Tool: {"__init__": _method(_init_tool, Tool.__init__), **{name: _flag(name) for name in TOOL_ARGUMENTS[:5]}},
    Change: {"__init__": _method(_init_change, Change.__init__), "ask": property(lambda change: change.request)},
    Values: {"ask": Values.request, "reach": property(lambda values: values.access)},
    Protection: {"model_shield": Protection.model_kind},
    ReadAccess: {
        "scope": property(_Scope),
        "shield": ReadAccess.protection_kind,
        "shielded": ReadAccess.if_protected,
        "field_shield": ReadAccess.field_protection,
    },
}

sys.meta_path.append(_MovedModules())
for path, names in OLD_NAMES.items():
    module = import_module(f".{path}", __package__)
    vars(module).update({old: getattr(module, new) if isinstance(new, str) else new for old, new in names.items()})
for owner, attributes in OLD_ATTRIBUTES.items():
    for name, value in attributes.items():
        setattr(owner, name, value)
