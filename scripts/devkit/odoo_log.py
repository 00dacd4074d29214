"""Reading Odoo's log."""

import re
from dataclasses import dataclass

HEAD = re.compile(r"^\d{4}-\d\d-\d\d [\d:,]+ \d+ (?P<level>[A-Z]+|Level \d+) \S+ (?P<logger>\S+): ", re.MULTILINE)


@dataclass(frozen=True)
class Entry:
    level: str
    logger: str
    message: str

    @property
    def is_error(self) -> bool:
        return self.level in ("ERROR", "CRITICAL")

    def __str__(self) -> str:
        return f"{self.level} {self.logger}: {self.message}"


def parse(text: str) -> list[Entry]:
    """One entry for each record, with its traceback."""
    heads = list(HEAD.finditer(text))
    ends = [head.start() for head in heads[1:]] + [len(text)]
    return [
        Entry(head["level"], head["logger"], text[head.end() : end].rstrip())
        for head, end in zip(heads, ends, strict=False)
    ]


def complaints(entries: list[Entry]) -> list[Entry]:
    """What a clean installation must not log. The hosts log no warning of their own there, so all count."""
    return [entry for entry in entries if entry.is_error or entry.level == "WARNING"]
