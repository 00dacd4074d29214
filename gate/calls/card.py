"""What a person is shown of a proposal that changes no record."""

from dataclasses import dataclass
from typing import Any

from odoo import api

from ...language import translator
from ..verdict import Stale
from ..writes.fingerprint import digest


@dataclass(frozen=True)
class Card:
    #: Quotes nothing of the call, since administrators see it too.
    title: str = ""
    #: As (label, text).
    details: tuple[tuple[str, str], ...] = ()
    diff: str = ""
    notes: tuple[str, ...] = ()
    #: Anything else that must still be the same when it is confirmed.
    rests_on: Any = None
    #: False for a call that changes nothing but still needs a person, such as fetching a page.
    is_change: bool = True

    @property
    def fingerprint(self) -> str:
        return digest([self.details, self.diff, self.rests_on])

    def compare(self, fingerprint: str, env: api.Environment) -> None:
        """Raises unless this is still the card that was shown."""
        _ = translator(env)
        if self.fingerprint != fingerprint:
            raise Stale(_("This would no longer do what its preview showed. Nothing was done."))

    def preview(self, cautions: list[str]) -> dict[str, Any]:
        shown = {"details": [[label, _visible(text)] for label, text in self.details], "diff": _visible(self.diff)}
        nothing: dict[str, Any] = {"records": [], "hidden": 0, "outgoing": [], "previewed": True}
        return {**nothing, **shown, "notes": list(self.notes), "cautions": cautions}


def _visible(text: str) -> str:
    """Characters that do not show, or that reorder others, could make a command look like another."""
    return "".join(
        each if each.isprintable() or each in "\n\t" else each.encode("unicode_escape").decode() for each in text
    )
