"""What a refused write is told."""

from collections.abc import Collection, Sequence

from odoo import _

from ...access.read_access import ReadAccess
from ...verdict import Missing, Operation, Refused


class RefusalMessages:
    def __init__(self, access: ReadAccess) -> None:
        self.access = access
        self.env = access.env

    def label(self, model: str, field: str | None = None) -> str:
        records = self.env[model]
        return self.access.label(records, records._fields[field] if field else None)

    def denied(self, operation: Operation, model: str, field: str | None) -> str:
        what = self.label(model, field)
        if operation is Operation.DELETE:
            return str(_("The AI policy denies deleting %s.", what))
        if operation is Operation.CREATE and not field:
            return str(_("The AI policy denies creating %s.", what))
        return str(_("The AI policy denies changing %s.", what))

    def cannot_delete(self, model: str) -> Refused:
        refusal = _("This would delete %s, and deleting is not enabled for you.", model)
        remedy = _("An AI administrator can switch on the capability Delete, which removing a line also needs.")
        return Refused("capability", f"{refusal} {remedy}")

    def unmet(self, rule_ids: Collection[int]) -> Refused:
        rules = [
            rule
            for by_field in self.access.context.policy.index.values()
            for group in by_field.values()
            for rule in group
        ]
        unmet, parts = [rule for rule in rules if rule.id in rule_ids], []
        if terms := "; ".join(sorted({f"{rule.model} {rule.condition}" for rule in unmet if rule.condition})):
            parts.append(_("The AI policy allows this only on records that match, before and after: %s", terms))
        for rule in unmet:
            if names := ", ".join(sorted(rule.only_fields)):
                parts.append(
                    _("On %(model)s, the AI policy allows changing only: %(fields)s.", model=rule.model, fields=names)
                )
        return Refused("policy", "\n".join(parts), rules=rule_ids)

    def missing(self, code: str, missing: Sequence[Missing]) -> Refused:
        parts = []
        for each in missing:
            if each.reaches and each.name:
                reached = ", ".join(map(self.label, each.reaches))
                field = self.label(each.model, each.name)
                parts.append(_("Writing %(field)s also changes %(models)s.", field=field, models=reached))
            elif each.reaches:
                parts.append(_("This also changes %s.", self.label(each.model)))
            else:
                parts.append(_("The AI policy does not open %s for this.", self.label(each.model, each.name)))
        rules = "; ".join(map(self._rule, missing))
        parts.append(_("Nothing was changed. An AI administrator can open it in the Access Policy, with: %s.", rules))
        return Refused(code, " ".join(parts), missing=missing)

    def _rule(self, missing: Missing) -> str:
        what = f"{missing.model}.{missing.name}" if missing.name else missing.model
        permission = f"perm_{missing.operation.value}"
        rule = _("%(permission)s = allow on %(what)s", permission=permission, what=what)
        on_the_form = {
            Operation.WRITE: _("Write: Allow"),
            Operation.CREATE: _("Create: Allow"),
            Operation.DELETE: _("Delete: Allow"),
        }
        return f"{rule} ({on_the_form[missing.operation]})"
