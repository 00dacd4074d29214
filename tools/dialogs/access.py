"""What a caller may read of one wizard, which is closed to every other tool."""

from odoo import fields, models

from ...api import Operation, ReadAccess
from ...gate.access.copies import computed_from
from ...gate.access.read_access import Visibility
from ...gate.policy.protected import ProtectionKind
from ...gate.verdict import Refused


class DialogAccess(ReadAccess):
    """Its findings are its own: the notes of an onchange may quote what the policy hides."""

    def __init__(self, access: ReadAccess, wizard: str) -> None:
        super().__init__(access.context)
        lines = (field.comodel_name for field in self.env[wizard]._fields.values() if field.type == "one2many")
        self.opened = {wizard, *lines}
        self.model(wizard, Operation.ACTION)

    def protection_kind(self, model: models.BaseModel) -> ProtectionKind | None:
        if model._name in self.opened:
            return self.context.protection.model_kind(model._name)
        return super().protection_kind(model)

    def _visibility(self, model: models.BaseModel, field: fields.Field) -> Visibility:
        own = super()._visibility(model, field)
        if own.refusal or not (model._transient and self.context.policy.hides_anything):
            return own
        return Visibility(Refused("policy", field.name)) if self._tells_of_hidden(field) else own

    def _tells_of_hidden(self, field: fields.Field) -> bool:
        """The policy's own list of copies leaves wizards out."""
        seen, waiting = {field}, [field]
        while waiting:
            each = waiting.pop()
            for source in set(computed_from(self.env[each.model_name], each)) - seen:
                seen.add(source)
                if self.context.policy.read_denials(source.model_name, source.name):
                    return True
                if self.env[source.model_name]._transient:
                    waiting.append(source)
                elif not source.relational and self.context.policy.read_denials(source.model_name, None):
                    return True
        return False
