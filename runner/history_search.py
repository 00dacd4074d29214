"""Finding past conversations by what was said in them."""

import json
import re
from collections import defaultdict
from typing import Any

from ..prompting.transcript import REPLY, REQUEST

#: Conversations whose entries are held in memory at once.
BATCH = 100


def mentioning(conversations: Any, text: str, limit: int) -> Any:
    """The first of these with every word of `text` in their name, their messages or the answers. Without sudo."""
    words = set(text.lower().split())
    found = conversations.browse()
    for start in range(0, len(conversations), BATCH):
        batch = conversations[start : start + BATCH]
        said = _said(batch, words)
        found |= batch.filtered(
            lambda each, said=said: all(word in f"{each.name} {said[each.id]}".lower() for word in words)
        )
        if len(found) >= limit:
            break
    return found[:limit]


def _said(conversations: Any, words: set[str]) -> dict[int, str]:
    """By conversation, the texts that may hold one of the words."""
    # An entry is JSON with all but ASCII escaped, so SQL can only narrow the search, by a word's ASCII letters.
    patterns = [("payload", "ilike", max(re.findall("[a-z0-9]*", word), key=len) or "_") for word in words]
    domain = [("run_id.conversation_id", "in", conversations.ids), ("kind", "in", (REQUEST, REPLY))]
    said: dict[int, str] = defaultdict(str)
    entries = conversations.env["ai.run.entry"].search([*domain, *["|"] * (len(patterns) - 1), *patterns])
    for entry in entries:
        said[entry.run_id.conversation_id.id] += " " + json.loads(entry.payload)["text"]
    entries.invalidate_recordset()
    return said
