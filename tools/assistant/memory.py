"""`memory_search`, `memory_save`, `memory_forget` and `memory_link`."""

from typing import Any

from odoo import _lt, models

from ...api import Arguments, Failed, Invalid, Kind, ReadAccess, Refused, Result, Tool
from ...gate.inputs import scalars, schemas
from ...util.words import words

MOST_MEMORIES = 500
MOST_FOUND = 10
MOST_LINKS = 20
MEMORY_CHARS = 1_000


class Memories:
    """Those of one user, kept apart for each person on whose behalf that user acts."""

    def __init__(self, access: ReadAccess, arguments: Arguments) -> None:
        self.access = access
        self.env = access.env
        self.arguments = arguments
        self.owner = {"user_id": access.env.uid, "requester_id": access.context.origin.requester_id or False}
        self.own = self.env["ai.memory"].search([(name, "=", value) for name, value in self.owner.items()])

    def search(self) -> Result:
        found, wanted = self.own, set(words(self.arguments.get("query", "")))
        if record := self._record():
            key = (record._name, record.id)
            found = found.filtered(lambda memory: any((link.res_model, link.res_id) == key for link in memory.link_ids))
        if wanted:
            scores = {memory: len(wanted & set(words(memory.content))) for memory in found}
            found = found.filtered(scores.get).sorted(lambda memory: -scores[memory])
        if len(found) > MOST_FOUND:
            self.access.note(f"These are the best {MOST_FOUND} of {len(found)}. For others, use more exact words.")
        elif self.own and not found:
            self.access.note(f"None of the {len(self.own)} memories matches. With no query, the newest are listed.")
        return {"memories": [self._describe(memory) for memory in found[:MOST_FOUND]]}

    def save(self) -> Result:
        content, record = self.arguments["content"].strip(), self._record()
        if not content:
            raise Invalid("`content` must not be empty.")
        memory = self.own.filtered(lambda memory: memory.content.casefold() == content.casefold())[:1]
        if not memory and len(self.own) >= MOST_MEMORIES:
            raise Refused("limit", f"There are already {MOST_MEMORIES} memories. Forget some first.")
        origin = self.access.context.origin
        agent_id = origin.agent_id if origin.unattended and not origin.requester_id else False
        values = {**self.owner, "agent_id": agent_id, "content": content, "tainted": origin.tainted}
        memory = memory or self.env["ai.memory"]._insert(values)
        if record:
            self._add_link(memory, {"res_model": record._name, "res_id": record.id})
        return {"memory_id": memory.id}

    def forget(self) -> Result:
        if self.access.context.cautions():
            message = "Outside text was read here, so no memory is deleted. The user can do that under AI > Memories."
            raise Refused("unavailable", message)
        self._memory("memory_id").unlink()
        return {"forgotten": self.arguments["memory_id"]}

    def link(self) -> Result:
        memory, record = self._memory("memory_id"), self._record()
        other = self._memory("other_memory_id") if "other_memory_id" in self.arguments else None
        if bool(record) == bool(other) or other == memory:
            raise Invalid("Give either `model` and `id`, or the `other_memory_id` of another memory.")
        if other:
            self._add_link(memory, {"other_id": other.id})
            self._add_link(other, {"other_id": memory.id})
        elif record:
            self._add_link(memory, {"res_model": record._name, "res_id": record.id})
        return self._describe(memory)

    def _memory(self, argument: str) -> models.BaseModel:
        if self.arguments[argument] not in self.own.ids:
            raise Failed("not_found", f"There is no memory {self.arguments[argument]}. Use memory_search for its id.")
        return self.own.browse(self.arguments[argument])

    def _record(self) -> models.BaseModel | None:
        if ("model" in self.arguments) != ("id" in self.arguments):
            raise Invalid("A record is given by both `model` and `id`.")
        if "model" not in self.arguments:
            return None
        if "read" not in self.access.context.held:
            raise Refused("capability", "Naming a record needs the capability 'read'.")
        return self.access.records(self.access.model(self.arguments["model"]), [self.arguments["id"]])

    def _add_link(self, memory: models.BaseModel, target: dict[str, Any]) -> None:
        links, values = self.env["ai.memory.link"], {"memory_id": memory.id, **target}
        if links.search_count([(name, "=", value) for name, value in values.items()]):
            return
        if len(memory.link_ids) >= MOST_LINKS:
            raise Refused("limit", f"A memory has at most {MOST_LINKS} links.")
        links._insert(values)

    def _describe(self, memory: models.BaseModel) -> dict[str, Any]:
        self.access.findings.tainted |= any((memory | memory.link_ids.other_id).mapped("tainted"))
        described = {
            "memory_id": memory.id,
            "content": memory.content,
            "saved": scalars.shown(memory.create_date, self.access.context.zone)[:10],
            "about": [each for link in memory.link_ids if link.res_model and (each := self._linked_record(link))],
            "related": [{"memory_id": other.id, "content": other.content} for other in memory.link_ids.other_id],
        }
        return {key: value for key, value in described.items() if value}

    def _linked_record(self, link: models.BaseModel) -> dict[str, Any] | None:
        """Only as long as the caller may read it."""
        if link.res_model not in self.env or "read" not in self.access.context.held:
            return None
        model = self.env[link.res_model]
        record = self.access.shown(model.browse(link.res_id)) if self.access.can_read(model) else None
        return {"model": model._name, "id": record.id, "name": record.display_name} if record else None


RECORD = {"model": schemas.MODEL, "id": schemas.ID}
SHARED: dict[str, Any] = {"capabilities": ("ask",), "category": "memory", "tags": ("ask", "memory")}

MEMORY_SEARCH = Tool(
    name="memory_search",
    label=_lt("Recall"),
    description="Recall what was saved in earlier conversations, by keywords or about a record.",
    schema=schemas.arguments({}, {"query": {"type": "string", "maxLength": MEMORY_CHARS}, **RECORD}),
    handler=lambda access, arguments: Memories(access, arguments).search(),
    **SHARED,
)
MEMORY_SAVE = Tool(
    name="memory_save",
    label=_lt("Remember"),
    subject="content",
    description="Remember a fact or preference, when the user asks you to.",
    schema=schemas.arguments({"content": {**schemas.TEXT, "maxLength": MEMORY_CHARS}}, RECORD),
    handler=lambda access, arguments: Memories(access, arguments).save(),
    kind=Kind.STORE,
    **SHARED,
)
MEMORY_FORGET = Tool(
    name="memory_forget",
    label=_lt("Forget"),
    description="Delete a memory.",
    schema=schemas.arguments({"memory_id": schemas.ID}),
    handler=lambda access, arguments: Memories(access, arguments).forget(),
    kind=Kind.STORE,
    **SHARED,
)
MEMORY_LINK = Tool(
    name="memory_link",
    label=_lt("Link a memory"),
    description="Link a memory to a record or to another memory.",
    schema=schemas.arguments({"memory_id": schemas.ID}, {**RECORD, "other_memory_id": schemas.ID}),
    handler=lambda access, arguments: Memories(access, arguments).link(),
    kind=Kind.STORE,
    **SHARED,
)
