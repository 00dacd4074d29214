"""A write as the same user would get it at the form, and whether what the form adds may be written."""

from ....language import translator
from ....util.field_kinds import is_by_company
from ...access.read_access import ReadAccess, companies_of, company_field
from ...policy.protected import ProtectionKind
from ...verdict import Invalid, Operation, Refused
from ..checks.redaction import redacted
from ..request import WriteRequest
from ..sandbox.sandbox import Sandbox, SandboxEscape
from .onchange import Onchanges
from .view import FormView


def filled(access: ReadAccess, request: WriteRequest, view: FormView | None = None) -> WriteRequest:
    """The request with what the onchanges of the view fill in. By default that is the model's usual form."""
    if request.operation not in (Operation.CREATE, Operation.WRITE) or "lang" in request.context or request.is_import:
        return request
    onchanges, _ = Onchanges(access.context.form_only_fields), translator(access.env)
    try:
        with Sandbox(access.env):
            request = onchanges.fill(request, view or FormView.of(access.env[request.model]))
    except SandboxEscape:
        access.note(_("Odoo's form would look something up outside the database here. What it fills in is left out."))
    for warning in onchanges.warnings:
        access.note(_("Odoo warns: %s", redacted(access, request, warning)))
    for each in request.walk():
        for name in each.filled if each is not request.copied else ():
            _check_filled(access, request, each, name)
    return request


def _check_filled(access: ReadAccess, whole: WriteRequest, request: WriteRequest, name: str) -> None:
    """The policy is applied later, to all values alike. This is what `Values` checks of those that were asked for."""
    model, _ = access.env[request.model], translator(access.env)
    field, value = model._fields[name], request.values[name]
    kind = access.field_protection(model, field)
    if kind in (ProtectionKind.SECRET, ProtectionKind.SECURITY):
        raise Refused("protected", access.protected(kind, f"{model._name}.{name}", request.operation).message)
    # No definition tells what an onchange copies, so only the value itself can.
    text = " ".join(str(value).split())
    if value and not field.relational and access.sees_whole(model, field) and redacted(access, whole, text) != text:
        raise Refused("policy", _("%s would give away what the AI policy denies reading.", access.label(model, field)))


def own_company(access: ReadAccess, request: WriteRequest) -> int | None:
    """The company in which the request's company-dependent values belong, if that is not the active one."""
    found: set[int | None] = set()
    for each in request.walk():
        records = access.env[each.model].browse(each.copy_of or each.ids)
        if any(is_by_company(records, records._fields[name]) for name in each.values.keys() - each.filled):
            moved = company_field(records) and "company_id" in each.values
            found |= {each.values["company_id"] or None} if moved else {*companies_of(records).values()} or {None}
    active, _ = access.env.company, translator(access.env)
    companies = {company or active.id for company in found}
    if len(companies) > 1:
        raise Invalid("These records belong to several companies, which each have their own value. Split the call.")
    if None in found and len(access.env.user._get_company_ids()) > 1:
        access.note(_("Each company has its own value here. This sets that of %s.", active.name))
    return next(iter((companies & set(access.context.companies)) - {active.id}), None)
