"""A column of a grouped result."""

from dataclasses import dataclass

from odoo import fields


@dataclass(frozen=True)
class Column:
    #: As the caller wrote it, and as the result is keyed.
    key: str
    field: fields.Field
    #: A period for a group, a function for a measure.
    how: str = ""
    #: The many2one fields that lead to the field's model, if that is another.
    links: tuple[fields.Field, ...] = ()
    #: Which of the field's properties it is.
    label: str = ""

    @property
    def spec(self) -> str:
        """As the ORM of the field's own model spells it."""
        return f"{self.field.name}:{self.how}" if self.how else str(self.field.name)

    @property
    def path(self) -> str:
        return ".".join(field.name for field in (*self.links, self.field))

    @property
    def first(self) -> fields.Field:
        """The field that it reads on the records that are grouped."""
        return self.links[0] if self.links else self.field

    @property
    def is_indirect(self) -> bool:
        """Whether the ORM cannot group by it."""
        return bool(self.links or self.label)

    @property
    def source(self) -> str:
        """What the ORM groups by in its place."""
        return str(self.links[0].name) if self.links else "id" if self.label else self.spec
