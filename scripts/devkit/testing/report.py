"""The tally of a test run."""

from dataclasses import dataclass, field


@dataclass
class Report:
    passed: int = 0
    # Each failure's title and details.
    failures: list[tuple[str, str]] = field(default_factory=list)

    def fail(self, title: str, details: str = "") -> None:
        self.failures.append((title, details))

    def add(self, other: "Report") -> None:
        self.passed += other.passed
        self.failures += other.failures

    def __str__(self) -> str:
        return f"{self.passed} passed, {len(self.failures)} failed"
