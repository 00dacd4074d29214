"""What is known of a field, whether it exists or is only planned."""

from dataclasses import dataclass, field

from ..gate.verdict import Invalid
from ..util.suggest import did_you_mean, nearest, quote
from ..util.words import folded


@dataclass(frozen=True)
class Fact:
    name: str
    label: str
    type: str
    options: dict[str, str] = field(default_factory=dict)
    relation: str = ""
    #: The field of the linked model that holds its records' names.
    relation_name: str = ""
    stored: bool = True
    searchable: bool = True
    #: No record can be saved without it, and nothing fills it in.
    needed: bool = False


class Facts(dict[str, Fact]):
    """The fields of one model, by name."""

    def find(self, wanted: str) -> Fact:
        """By name, or else by label."""
        found = (
            [self[wanted]]
            if wanted in self
            else [each for each in self.values() if folded(each.label) == folded(wanted)]
        )
        if len(found) != 1:
            close = [each.name for each in found] or nearest(
                wanted, {name: (each.label,) for name, each in self.items()}
            )
            raise Invalid(f"There is no single field {quote(wanted)}.{did_you_mean(close)}")
        return found[0]
