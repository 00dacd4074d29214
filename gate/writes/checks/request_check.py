"""The policy on what a write asks for: before it is tried, and again on the records as it left them."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from odoo import _, models
from odoo.exceptions import AccessError

from .... import compat
from ...access.read_access import Reach, companies_of, company_field
from ...policy.rules import Decision, Rule, Ruling
from ...verdict import Missing, Offence, Operation, Refused
from ..change import Ask, Slot
from . import conditions
from .messages import Wording

ORM_OPERATIONS = {Operation.CREATE: "create", Operation.WRITE: "write", Operation.DELETE: "unlink"}
EMAIL = ("res.partner", "email")


class Permits:
    """A deny raises at once. Missing allows are collected, so that one refusal lists them all."""

    def __init__(self, reach: Reach, ask: Ask) -> None:
        self.reach = reach
        self.env = reach.env
        self.policy = reach.scope.policy
        self.ask = ask
        self.words = Wording(reach)
        #: Something delicate is asked for.
        self.waits = False
        self._missing: dict[Missing, set[str]] = {}
        #: The rules that would have allowed something, but for their condition.
        self._unmet: set[int] = set()
        self._slots: dict[Slot, Decision] = {}
        #: By rule and record: whether the condition has held at every look so far.
        self._held: dict[tuple[int, int], bool] = {}
        self._fresh: set[tuple[int, int]] = set()

    def before(self) -> None:
        """Raises unless the write may at least be tried."""
        if self.ask.operation is Operation.ACTION:
            return
        for ask in self.ask.walk():
            records = self.env[ask.model].browse(ask.ids)
            if ask.operation is Operation.DELETE and not self._may_delete(records):
                raise Refused("capability", _("This would delete %s, and deleting is not enabled for you.", ask.model))
            self._check(ask, records)
        if self._unmet:
            self.conclude()
        try:
            compat.check_access(self.env[self.ask.model].browse(self.ask.ids), ORM_OPERATIONS[self.ask.operation])
        except AccessError:
            self.conclude()
            raise

    def _may_delete(self, records: models.BaseModel) -> bool:
        """A line is deleted by a tool that only needed `write`."""
        if "delete" not in self.reach.scope.held:
            return False
        limit = self.reach.scope.capabilities["delete"].companies
        return not limit or limit.issuperset(filter(None, companies_of(records).values()))

    def after(self, targets: Iterable[tuple[Ask, models.BaseModel]]) -> None:
        """A new record's company is known only now, and a write may have moved a record out of a rule's reach."""
        self._fresh.clear()
        for ask, records in targets:
            if ask.operation in (Operation.CREATE, Operation.WRITE) and self._depends_on_records(ask):
                self._check(ask, records.exists())

    def is_open(self, slot: Slot) -> bool:
        return self._slots[slot].ruling is Ruling.ALLOW

    def require_slot(self, slot: Slot, reaches: Iterable[str] = ()) -> None:
        self._require(self._slots[slot], Missing(slot[0], Operation.WRITE, slot[1]), reaches)

    def require_model(self, model: str, operation: Operation, company: int | None) -> None:
        # The records are no longer as they were, so no condition can be shown to have held.
        decision = self.policy.decide(operation, model, None, company, lambda _rule: False)
        self._require(decision, Missing(model, operation), [model])

    def require_login_email(self, partners: models.BaseModel) -> None:
        """Whoever sets the e-mail of a contact that has a login can reset that login's password."""
        # sudo: only whether there is a login, which decides the rule that applies.
        if with_login := partners.sudo().with_context(active_test=False).filtered("user_ids").with_env(self.env):
            self.waits = True
            self._require(
                self._decide(Operation.WRITE, with_login, EMAIL[1]), Missing(EMAIL[0], Operation.WRITE, EMAIL[1])
            )

    def conclude(self) -> None:
        if self._unmet:
            raise self.words.unmet(self._unmet)
        if self._missing:
            missing = [replace(each, reaches=tuple(sorted(reaches))) for each, reaches in self._missing.items()]
            opened = Missing(self.ask.model, self.ask.operation) not in self._missing
            crosses = opened and any(each.reaches for each in missing)
            raise self.words.missing("cross_model" if crosses else "policy", missing)

    def _depends_on_records(self, ask: Ask) -> bool:
        rules = (rule for name in (None, *ask.values) for rule in self.policy.rules(ask.model, name))
        return any(rule.company or rule.condition for rule in rules)

    def _check(self, ask: Ask, records: models.BaseModel) -> None:
        company = ask.values.get("company_id", self.env.company.id) or None
        decide = partial(self._decide, records=records, company=company if company_field(records) else None)
        decision = self._not_denied(decide(ask.operation), ask.operation, ask.model, None)
        self._require(decision, Missing(ask.model, ask.operation))
        for name in ask.values:
            slot, base = (ask.model, name), records._fields[name].base_field
            decision = self._not_denied(decide(Operation.WRITE, field=name), Operation.WRITE, *slot)
            if ask.operation is Operation.CREATE:
                self._not_denied(decide(Operation.CREATE, field=name), Operation.CREATE, *slot)
            if base.model_name != ask.model:
                for operation in {Operation.WRITE, ask.operation}:
                    inherited = self.policy.decide(operation, base.model_name, name)
                    self._not_denied(inherited, operation, base.model_name, name)
            if slot not in self._slots or self.is_open(slot):
                self._slots[slot] = decision
            if lines := ask.nested(name):
                self.require_slot(slot, [lines[0].model])
            if self.reach.scope.protection.is_delicate(base.model_name, name):
                self.waits = True
                self.require_slot(slot)
            if slot == EMAIL:
                self.require_login_email(records)

    def _not_denied(self, decision: Decision, operation: Operation, model: str, field: str | None) -> Decision:
        if decision.ruling is Ruling.DENY:
            message = self.words.denied(operation, model, field)
            # A condition that cannot be evaluated denies too, through no fault of the caller.
            deliberate = any(operation in rule.denies for rule in self.policy.rules(model, field))
            if not deliberate:
                message += " " + _("A rule's condition cannot be evaluated.")
            raise Refused(
                "policy", message, offence=Offence.STRIKE if deliberate else Offence.NONE, rules=decision.rules
            )
        return decision

    def _require(self, decision: Decision, missing: Missing, reaches: Iterable[str] = ()) -> None:
        if decision.ruling is Ruling.ALLOW:
            self.reach.scope.rules |= decision.rules
        elif decision.rules:
            self._unmet |= decision.rules
        else:
            self._missing.setdefault(missing, set()).update(reaches)

    def _decide(
        self, operation: Operation, records: models.BaseModel, field: str | None = None, company: int | None = None
    ) -> Decision:
        """The worst ruling on any of the records. With none, on a new one of `company`."""
        model = records._name
        if not records or not any(rule.company or rule.condition for rule in self.policy.rules(model, field)):
            return self.policy.decide(operation, model, field, company)
        decisions = [
            self.policy.decide(operation, model, field, own, partial(self._holds, records, id_))
            for id_, own in companies_of(records).items()
        ]
        worst = next(r for r in (Ruling.DENY, Ruling.SILENT, Ruling.ALLOW) if any(d.ruling is r for d in decisions))
        return Decision(worst, frozenset(rule for d in decisions if d.ruling is worst for rule in d.rules))

    def _holds(self, records: models.BaseModel, id_: int, rule: Rule) -> bool:
        if (rule.id, id_) not in self._fresh:
            found = conditions.matching(records, rule.condition or "[]")
            self.reach.scope.conditions.append((records, rule.condition or "[]"))
            for each in records.ids:
                self._held[rule.id, each] = self._held.get((rule.id, each), True) and each in found
                self._fresh.add((rule.id, each))
        return self._held[rule.id, id_]
