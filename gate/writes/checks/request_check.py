"""The policy on what a write asks for: before it is tried, and again on the records as it left them."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from functools import partial

from odoo import _, models
from odoo.exceptions import AccessError

from .... import compat
from ...access.read_access import ReadAccess, companies_of, company_field
from ...policy.rules import Decision, Rule, Ruling
from ...verdict import Missing, Offence, Operation, Refused
from ..chatter_request import ChatterRequest
from ..request import FieldKey, WriteRequest
from . import conditions
from .approvals import check_documents
from .messages import RefusalMessages

ORM_OPERATIONS = {Operation.CREATE: "create", Operation.WRITE: "write", Operation.DELETE: "unlink"}
EMAIL = ("res.partner", "email")


class RequestCheck:
    """A deny raises at once. Missing allows are collected, so that one refusal lists them all."""

    def __init__(self, access: ReadAccess, request: WriteRequest) -> None:
        self.access = access
        self.env = access.env
        self.policy = access.context.policy
        self.request = request
        self.messages = RefusalMessages(access)
        #: Something delicate is asked for.
        self.waits = False
        self._missing: dict[Missing, set[str]] = {}
        #: The rules that would have allowed something, but for their condition.
        self._unmet: set[int] = set()
        self._decisions: dict[FieldKey, Decision] = {}
        #: By rule and record: whether the condition has held at every look so far.
        self._held: dict[tuple[int, int], bool] = {}
        self._fresh: set[tuple[int, int]] = set()

    def before(self) -> None:
        """Raises unless the write may at least be tried."""
        if self.request.operation is Operation.ACTION:
            return
        for request in self._distinct():
            records = self.env[request.model].browse(request.ids)
            if request.operation is Operation.DELETE and not self._may_delete(records):
                raise self.messages.cannot_delete(request.model)
            self._check(request, records)
        self.conclude_conditions()
        try:
            compat.check_access(
                self.env[self.request.model].browse(self.request.ids), ORM_OPERATIONS[self.request.operation]
            )
        except AccessError:
            self.conclude()
            raise
        if not isinstance(self.request, ChatterRequest):
            rows = [row.values for row in self.request.rows or [self.request]]
            check_documents(self.env[self.request.model].browse(self.request.ids), self.access.context.protection, rows)

    def _distinct(self) -> Iterator[WriteRequest]:
        """Of the rows that set the same fields, the first stands for all, unless the verdict depends on the record."""
        seen = set()
        for each in self.request.walk():
            fields = tuple((name, bool(each.nested(name))) for name in each.values)
            kind = (each.operation, each.model, each.is_asked, each.filled, each.values.get("company_id"), fields)
            is_own = each.operation is Operation.DELETE or EMAIL[1] in each.values or self._depends_on_records(each)
            if kind not in seen or (each.ids and is_own):
                seen.add(kind)
                yield each

    def _may_delete(self, records: models.BaseModel) -> bool:
        """A line is deleted by a tool that only needed `write`."""
        if "delete" not in self.access.context.held:
            return False
        limit = self.access.context.capabilities["delete"].companies
        return not limit or limit.issuperset(filter(None, companies_of(records).values()))

    def after(self, targets: Iterable[tuple[WriteRequest, models.BaseModel]]) -> None:
        """A new record's company is known only now, and a write may have moved a record out of a rule's reach."""
        self._fresh.clear()
        for request, records in targets:
            if request.operation in (Operation.CREATE, Operation.WRITE) and self._depends_on_records(request):
                self._check(request, records.exists())

    def is_open(self, field_key: FieldKey) -> bool:
        return self._decisions[field_key].ruling is Ruling.ALLOW

    def require_field(self, field_key: FieldKey, reaches: Iterable[str] = ()) -> None:
        self._require(self._decisions[field_key], Missing(field_key[0], Operation.WRITE, field_key[1]), reaches)

    def require_model(self, model: str, operation: Operation, company: int | None) -> None:
        # The records are no longer as they were, so no condition can be shown to have held.
        # Nor was any field asked for, so it may be any.
        decision = self.policy.decide(operation, model, None, company, lambda _rule: False, self.env[model]._fields)
        self._require(decision, Missing(model, operation), [model])

    def require_login_email(self, partners: models.BaseModel) -> None:
        """Whoever sets the e-mail of a contact that has a login can reset that login's password."""
        # sudo: only whether there is a login, which decides the rule that applies.
        if with_login := partners.sudo().with_context(active_test=False).filtered("user_ids").with_env(self.env):
            self.waits = True
            self._require(
                self._decide(Operation.WRITE, with_login, EMAIL[1]), Missing(EMAIL[0], Operation.WRITE, EMAIL[1])
            )

    def conclude_conditions(self) -> None:
        if self._unmet:
            raise self.messages.unmet(self._unmet)

    def conclude(self) -> None:
        self.conclude_conditions()
        if self._missing:
            missing = [replace(each, reaches=tuple(sorted(reaches))) for each, reaches in self._missing.items()]
            opened = Missing(self.request.model, self.request.operation) not in self._missing
            crosses = opened and any(each.reaches for each in missing)
            raise self.messages.missing("cross_model" if crosses else "policy", missing)

    def _depends_on_records(self, request: WriteRequest) -> bool:
        rules = (rule for name in (None, *request.values) for rule in self.policy.rules(request.model, name))
        return any(rule.company or rule.condition for rule in rules)

    def _check(self, request: WriteRequest, records: models.BaseModel) -> None:
        company = request.values.get("company_id", self.env.company.id) or None
        decide = partial(self._decide, records=records, company=company if company_field(records) else None)
        decision = decide(request.operation, asked=request.values)
        self._not_denied(decision, request.operation, request.model, None, is_asked=request.is_asked)
        self._require(decision, Missing(request.model, request.operation))
        for name in request.values:
            field_key, base = (request.model, name), records._fields[name].base_field
            not_denied = partial(self._not_denied, is_asked=name not in request.filled)
            decision = not_denied(decide(Operation.WRITE, field=name), Operation.WRITE, *field_key)
            if request.operation is Operation.CREATE:
                not_denied(decide(Operation.CREATE, field=name), Operation.CREATE, *field_key)
            if base.model_name != request.model:
                for operation in {Operation.WRITE, request.operation}:
                    inherited = self.policy.decide(operation, base.model_name, name)
                    not_denied(inherited, operation, base.model_name, name)
            if field_key not in self._decisions or self.is_open(field_key):
                self._decisions[field_key] = decision
            if lines := request.nested(name):
                self.require_field(field_key, [lines[0].model])
            if self.access.context.protection.is_delicate(base.model_name, name):
                self.waits = True
                self.require_field(field_key)
            if field_key == EMAIL and records:
                self.require_login_email(records)

    def _not_denied(
        self, decision: Decision, operation: Operation, model: str, field: str | None, is_asked: bool
    ) -> Decision:
        """What a form fills in, or a duplicate copies, is denied all the same, but is no offence."""
        if decision.ruling is Ruling.DENY:
            message = self.messages.denied(operation, model, field)
            # A condition that cannot be evaluated denies too, through no fault of the caller.
            deliberate = any(operation in rule.denies for rule in self.policy.rules(model, field))
            if not deliberate:
                message += " " + _("A rule's condition cannot be evaluated.")
            raise Refused(
                "policy",
                message,
                offence=Offence.STRIKE if deliberate and is_asked else Offence.NONE,
                rules=decision.rules,
            )
        return decision

    def _require(self, decision: Decision, missing: Missing, reaches: Iterable[str] = ()) -> None:
        if decision.ruling is Ruling.ALLOW:
            self.access.findings.rules |= decision.rules
        elif decision.rules:
            self._unmet |= decision.rules
        else:
            self._missing.setdefault(missing, set()).update(reaches)

    def _decide(
        self,
        operation: Operation,
        records: models.BaseModel,
        field: str | None = None,
        company: int | None = None,
        asked: Collection[str] = (),
    ) -> Decision:
        """The worst ruling on any of the records. With none, on a new one of `company`."""
        model = records._name
        if not records or not any(rule.company or rule.condition for rule in self.policy.rules(model, field)):
            return self.policy.decide(operation, model, field, company, asked=asked)
        decisions = [
            self.policy.decide(operation, model, field, own, partial(self._holds, records, id_), asked)
            for id_, own in companies_of(records).items()
        ]
        worst = next(r for r in (Ruling.DENY, Ruling.SILENT, Ruling.ALLOW) if any(d.ruling is r for d in decisions))
        return Decision(worst, frozenset(rule for d in decisions if d.ruling is worst for rule in d.rules))

    def _holds(self, records: models.BaseModel, id_: int, rule: Rule) -> bool:
        if rule.notes_anywhere and rule.field is None and isinstance(self.request, ChatterRequest):
            return True
        if (rule.id, id_) not in self._fresh:
            found = conditions.matching(records, rule.condition or "[]")
            self.access.findings.conditions.append((records, rule.condition or "[]"))
            for each in records.ids:
                self._held[rule.id, each] = self._held.get((rule.id, each), True) and each in found
                self._fresh.add((rule.id, each))
        return self._held[rule.id, id_]
