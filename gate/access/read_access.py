"""Which models, fields and records a caller may read: protected targets, then policy, then Odoo's own rights."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from odoo import _, fields, models

from ... import compat
from ...util.suggest import quote
from ..context import CallContext
from ..findings import Findings
from ..policy.protected import USER_FIELDS, USERS, ProtectionKind
from ..verdict import Failed, Invalid, Offence, Operation, Refused
from . import suggestions
from .read_allows import ReadAllows

#: No policy hides these: without them a record could not even be named.
IDENTITY = frozenset({"id", "display_name"})


@dataclass(frozen=True)
class Visibility:
    """How far the caller sees a model or field."""

    refusal: Refused | None = None
    #: The companies in whose records it is denied, when it is not denied in all.
    barred: frozenset[int] = frozenset()
    rules: frozenset[int] = frozenset()
    #: Those of `barred` in which no rule denies it, and only an allow is lacking.
    unopened: frozenset[int] = frozenset()


VISIBLE = Visibility()


def company_field(model: models.BaseModel) -> str | None:
    """The field that tells a record's company. A model without one is shared by all companies."""
    if model._name == "res.company":
        return "id"
    field = model._fields.get("company_id")
    owned = field and field.type == "many2one" and field.comodel_name == "res.company" and (field.store or field.search)
    return "company_id" if owned else None


def names_a_model(field: fields.Field) -> bool:
    """Whether it says which model a record is about, as an activity's `res_model` does. That name is no secret."""
    source = field.related_field
    return bool(source and field.store and field.readonly and (source.model_name, source.name) == ("ir.model", "model"))


def companies_of(records: models.BaseModel) -> dict[int, int | None]:
    name = company_field(records)
    if name != "company_id":
        return {id_: id_ if name else None for id_ in records.ids}
    # sudo: the company only selects the rules that apply; it is not shown.
    return {record.id: record.company_id.id or None for record in records.sudo()}


class ReadAccess:
    """A tool's handler gets one, and names every model, field and record through it. That is steps 4 to 6."""

    def __init__(self, call_context: CallContext, findings: Findings | None = None) -> None:
        self.context = call_context
        self.env = call_context.env
        self.findings = findings or Findings()
        self.allows = ReadAllows(call_context)
        self._visibilities: dict[tuple[str, str | None], Visibility] = {}

    def note(self, text: str) -> None:
        """Add a line to the result's `notes`."""
        self.findings.note(text)

    def model(self, name: str, operation: Operation = Operation.READ) -> models.BaseModel:
        """The model that a call names. Raises unless it exists and the caller may read it."""
        name = name.strip()
        if name not in self.env.registry or self.env[name]._abstract:
            raise Invalid(f"There is no model {quote(name)}.{suggestions.for_model(self, name)}")
        model = self.env[name]
        refusal = self.if_protected(model, operation) or self.of_model(model).refusal
        if refusal:
            raise refusal
        if not compat.has_model_access(model, "read"):
            raise Refused("access", _("Your Odoo access rights do not let you read %s.", self.label(model)))
        if self.allows.is_needed_for(name):
            self.findings.rules |= {rule.id for rule in self.context.policy.read_allows(name)}
        return model

    def field(self, model: models.BaseModel, name: str) -> fields.Field:
        """A field that a call reads. Raises unless it exists and the caller may read it."""
        field = self.known(model, name)
        refusal = self.of_field(model, field).refusal
        if refusal:
            raise refusal
        return field

    def known(self, model: models.BaseModel, name: str) -> fields.Field:
        if name not in model._fields:
            raise Invalid(f"{model._name} has no field {quote(name)}.{suggestions.for_field(self, model, name)}")
        return model._fields[name]

    def visible(self, model: models.BaseModel) -> Iterator[fields.Field]:
        return (field for field in model._fields.values() if not self.of_field(model, field).refusal)

    def sees_whole(self, model: models.BaseModel, field: fields.Field) -> bool:
        """Whether the field can be read on every record that can."""
        return self.of_field(model, field) == VISIBLE

    def can_read(self, model: models.BaseModel) -> bool:
        if model._abstract or self.protection_kind(model) or self.of_model(model).refusal:
            return False
        return compat.has_model_access(model, "read")

    def limit(self, model: models.BaseModel, used: Iterable[fields.Field] = ()) -> list[Any]:
        """The domain that leaves out the companies where the model, or a field in `used`, is denied."""
        return [*self._company_limit(model, used), *self._subject_limit(model)]

    def _subject_limit(self, model: models.BaseModel) -> list[Any]:
        """Leaves out the rows, such as activities, that are about a record of a denied or closed model."""
        about = model._fields.get("res_model")
        if not (self.context.policy.hides_anything and about and about.store and about.type == "char"):
            return []
        named = (name for name in self.context.policy.index if name in self.env)
        hidden = [*(name for name in named if self.by_policy(self.env[name], None) != VISIBLE), *self.allows.closed]
        return [("res_model", "not in", hidden)] if hidden else []

    def _company_limit(self, model: models.BaseModel, used: Iterable[fields.Field]) -> list[Any]:
        barred = self._barring(model, used).barred
        if not barred:
            return []
        name = company_field(model)
        enabled = barred.intersection(self.context.companies)
        if not enabled:
            return ["|", (name, "=", False), (name, "not in", sorted(barred))]
        companies = ", ".join(self.env["res.company"].browse(sorted(enabled)).mapped("name"))
        self.note(f"The AI policy leaves out the {model._name} records of {companies}, and those shared by all.")
        return ["&", (name, "!=", False), (name, "not in", sorted(barred))]

    def records(
        self, model: models.BaseModel, ids: Sequence[int], used: Iterable[fields.Field] = (), fetch: Sequence[str] = ()
    ) -> models.BaseModel:
        """The records that a call names, each once. Raises unless the caller may read them all.

        The query that checks this also loads the fields in `fetch`.
        """
        if self.is_unopened(model):
            raise self.allows.refusal([model._name])
        records = model.browse(list(dict.fromkeys(ids)))
        found = set(self.found(records, fetch).ids)
        if absent := [id_ for id_ in records.ids if id_ not in found]:
            # One answer for both cases, so that it does not tell which ids exist.
            raise Failed(
                "not_found", f"{model._name} {absent} does not exist, or you may not see it. Search for the id."
            )
        self.require(self._barring(model, used), records)
        return records

    def require(self, visibility: Visibility, records: models.BaseModel) -> None:
        if visibility.refusal:
            raise visibility.refusal
        if self.hidden(replace(visibility, barred=visibility.barred - visibility.unopened), records):
            raise self._denied(self.label(records), visibility.rules)
        if visibility.unopened and self.hidden(visibility, records):
            raise self.allows.refusal([records._name])

    def found(self, records: models.BaseModel, fetch: Sequence[str] = ()) -> models.BaseModel:
        """Those of `records` that exist and that Odoo's rights show to the caller, archived ones included."""
        domain = [("id", "in", records.ids), *self._subject_limit(records)]
        model = records.with_context(active_test=False)
        found = model.search_fetch(domain, fetch, order="id") if fetch else model.search(domain, order="id")
        return found.with_env(self.env)

    def shown(self, records: models.BaseModel) -> models.BaseModel:
        """Those of `records` that both Odoo's rights and the policy show to the caller."""
        if self.is_unopened(records):
            return records.browse()
        found, visibility = self.found(records), self.of_model(records)
        if not visibility.barred:
            return found
        return found.browse(
            [id_ for id_, company in companies_of(found).items() if not self.is_barred(visibility, company)]
        )

    def hidden(self, visibility: Visibility, records: models.BaseModel) -> models.BaseModel:
        """Those of `records` that this visibility hides."""
        if visibility.refusal:
            return records
        companies = companies_of(records) if visibility.barred else {}
        return records.browse([id_ for id_, company in companies.items() if self.is_barred(visibility, company)])

    def sees(self, record: models.BaseModel, field: fields.Field) -> bool:
        visibility = self.of_field(record, field)
        return not visibility.refusal and not (
            visibility.barred and self.is_barred(visibility, companies_of(record)[record.id])
        )

    def is_barred(self, visibility: Visibility, company: int | None) -> bool:
        return not visibility.barred.isdisjoint(self.context.companies if company is None else [company])

    def _barring(self, model: models.BaseModel, used: Iterable[fields.Field]) -> Visibility:
        visibilities = [self.of_model(model), *(self.of_field(model, field) for field in used)]
        barring = [visibility for visibility in visibilities if visibility.barred]
        if not barring:
            return VISIBLE
        rules = frozenset(rule for visibility in barring for rule in visibility.rules)
        self.findings.rules |= rules
        barred = frozenset(company for visibility in barring for company in visibility.barred)
        denied = frozenset(company for visibility in barring for company in visibility.barred - visibility.unopened)
        return Visibility(barred=barred, rules=rules, unopened=barred - denied)

    # -- one model, one field

    def protection_kind(self, model: models.BaseModel) -> ProtectionKind | None:
        # A wizard acts through its buttons, with effects that no rule on it would describe.
        return self.context.protection.model_kind(model._name) or (
            ProtectionKind.TECHNICAL if model._transient else None
        )

    def if_protected(self, model: models.BaseModel, operation: Operation, what: str = "") -> Refused | None:
        protection_kind = self.protection_kind(model)
        return self.protected(protection_kind, what or model._name, operation) if protection_kind else None

    def protected(self, protection_kind: ProtectionKind, what: str, operation: Operation) -> Refused:
        if protection_kind is ProtectionKind.SECRET:
            return Refused("protected", _("%s holds a secret. No rule opens it to AI.", what), offence=Offence.STRIKE)
        if protection_kind is ProtectionKind.TECHNICAL:
            return Refused("protected", _("%s is technical data. No rule opens it to AI.", what))
        message = _("%s is security data. No rule opens it to AI.", what)
        if USERS in what:
            message += " " + _("A field that links to a user can be matched and set by the user's name.")
        return Refused("protected", message, offence=Offence.of(operation))

    def of_model(self, model: models.BaseModel) -> Visibility:
        if (model._name, None) not in self._visibilities:
            self._visibilities[model._name, None] = self._with_allows(model, self.by_policy(model, None))
        return self._visibilities[model._name, None]

    def is_unopened(self, model: models.BaseModel) -> bool:
        """Whether it is closed only for lack of an allow."""
        refusal = self.of_model(model).refusal
        return bool(refusal and refusal.missing)

    def _with_allows(self, model: models.BaseModel, denials: Visibility) -> Visibility:
        lacking = self.allows.lacking_in(model._name)
        if denials.refusal or not lacking:
            return denials
        # All the records of a model without a company are shared, and shared records need every enabled company.
        is_shared = not company_field(model)
        if lacking.issuperset(self.context.companies) or (is_shared and self.allows.is_closed(model._name)):
            return Visibility(self.allows.refusal([model._name]))
        if is_shared:
            return denials
        return replace(denials, barred=denials.barred | lacking, unopened=lacking - denials.barred)

    def of_field(self, model: models.BaseModel, field: fields.Field) -> Visibility:
        key = (model._name, field.name)
        if key not in self._visibilities:
            visibility = VISIBLE if field.name in IDENTITY else self._visibility(model, field)
            if not visibility.refusal and not compat.has_field_access(model, field):
                what = self.label(model, field)
                visibility = Visibility(Refused("access", _("Your Odoo access rights do not let you read %s.", what)))
            self._visibilities[key] = visibility
        return self._visibilities[key]

    def field_protection(self, model: models.BaseModel, field: fields.Field) -> ProtectionKind | None:
        """Why the field is protected: by what it holds, what it links to, or what it is a copy of."""
        if names_a_model(field):
            return None
        for owner, source in self._sources(model, field):
            if self.context.protection.is_secret(owner._name, source.name, source.type):
                return ProtectionKind.SECRET
            if owner._name == USERS:
                return None if source.name in USER_FIELDS else ProtectionKind.SECURITY
            if source.relational and source.comodel_name != USERS:
                protection_kind = self.protection_kind(self.env[source.comodel_name])
                if protection_kind:
                    return protection_kind
        return None

    def _visibility(self, model: models.BaseModel, field: fields.Field) -> Visibility:
        protection_kind = self.field_protection(model, field)
        if protection_kind:
            return Visibility(self.protected(protection_kind, f"{model._name}.{field.name}", Operation.READ))
        if not self.context.policy.hides_anything:
            return VISIBLE
        own = self.by_policy(model, field)
        for owner, source in self._sources(model, field):
            linked = self.by_policy(self.env[source.comodel_name], None) if source.relational else VISIBLE
            copied = VISIBLE if source is field else self.by_policy(owner, source)
            # The source is another record, whose company no domain on this one can tell.
            if linked.refusal or copied.refusal or self.is_barred(copied, None):
                return Visibility(self._denied(self.label(model, field), linked.rules | copied.rules))
        if not own.refusal and (closed := self.allows.closed_behind(model, field)):
            return Visibility(self.allows.refusal(closed, _("%s shows other records.", self.label(model, field))))
        return own

    def _sources(self, model: models.BaseModel, field: fields.Field) -> Iterator[tuple[models.BaseModel, fields.Field]]:
        """The field, then each step to the field that it is a related copy of."""
        yield model, field
        owner = model
        for name in field.related.split(".") if field.related else ():
            step = owner._fields[name]
            yield from self._sources(owner, step)
            owner = self.env[step.comodel_name] if step.relational else owner

    def by_policy(self, model: models.BaseModel, field: fields.Field | None) -> Visibility:
        rules = self.context.policy.read_denials(model._name, field.name if field else None)
        if not rules:
            return VISIBLE
        ids = frozenset(rule.id for rule in rules)
        barred = frozenset(rule.company for rule in rules if rule.company)
        enabled = set(self.context.companies)
        owned = company_field(model)
        # What is copied may come from a record of any company.
        copied = [rule for rule in rules if rule.derived and (rule.company is None or rule.company in enabled)]
        if copied:
            message = _("%s would give away what the AI policy denies reading.", self.label(model, field))
            direct = any(not rule.derived for rule in rules)
            denied = Refused("policy", message, offence=Offence.VIOLATION, rules=ids)
            return Visibility(self._denied(self.label(model, field), ids) if direct else denied, rules=ids)
        if any(rule.company is None for rule in rules) or (enabled <= barred if owned else enabled & barred):
            return Visibility(self._denied(self.label(model, field), ids), rules=ids)
        return Visibility(barred=barred, rules=ids) if owned else VISIBLE

    def _denied(self, what: str, rules: frozenset[int]) -> Refused:
        return Refused("policy", _("The AI policy denies reading %s.", what), offence=Offence.VIOLATION, rules=rules)

    # -- names for messages

    def model_label(self, model: models.BaseModel) -> str:
        return str(self.env["ir.model"]._get(model._name).name or model._description)

    def label(self, model: models.BaseModel, field: fields.Field | None = None) -> str:
        if field is None:
            return f"{self.model_label(model)} ({model._name})"
        return f"{field._description_string(self.env)} ({model._name}.{field.name})"
