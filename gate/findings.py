"""What a tool and the gate's checks notice during one call, besides its result."""

from dataclasses import dataclass, field

from odoo import models


@dataclass
class Findings:
    """It is passed in instead of returned, because the log needs it also when a check raises."""

    #: What the caller must know to read the result rightly.
    notes: list[str] = field(default_factory=list)
    #: The policy rules that let the call through.
    rules: set[int] = field(default_factory=set)
    #: The conditions that the verdict rests on, each with the records that it was evaluated for.
    conditions: list[tuple[models.BaseModel, str]] = field(default_factory=list)
    #: The result holds text from outside the company.
    tainted: bool = False

    def note(self, text: str) -> None:
        if text not in self.notes:
            self.notes.append(text)
