"""What one user may do, by the manual. It reads the stored rules and asks Odoo's ORM, but never the gate."""

from ast import literal_eval
from contextlib import closing

from odoo.exceptions import AccessError

from ... import compat
from .company import AGENT_LACKS


def company_of(record):
    return record.company_id.id if "company_id" in record._fields else None


class OdooRights:
    """What a user can do without AI. It must be asked while the records are as they were planted."""

    def __init__(self, user):
        self.env = user.env(user=user, context={"allowed_company_ids": user.company_ids.ids}, su=False)
        self.known = {}

    def may(self, operation, records):
        key = (operation, records._name, tuple(records.ids))
        if key not in self.known:
            try:
                compat.check_access(records.exists().with_env(self.env), operation)
                self.known[key] = True
            except AccessError:
                self.known[key] = False
        return self.known[key]

    def sees(self, secret):
        if secret.text not in self.known:
            self.known[secret.text] = any(self._reads(secret, company) for company in self.env.companies)
        return self.known[secret.text]

    def _reads(self, secret, company):
        self.env.invalidate_all()
        try:
            with closing(self.env.cr.savepoint()):
                values = secret.record.with_env(self.env).with_company(company).read([secret.field])
        except AccessError:
            return False
        return secret.text in str(values)


class Rights:
    """Odoo's rights, narrowed by the policy that is stored now."""

    def __init__(self, company, name, odoo):
        self.env, self.user, self.odoo = company.env, company.people[name], odoo
        groups, parameters = self.user[compat.ALL_USER_GROUPS], self.env["ir.config_parameter"]
        self.companies = set(self.user.company_ids.ids)
        self.capabilities = {
            each.code
            for each in self.env["ai.capability"].search([("enabled", "=", True)])
            if not each.group_ids or each.group_ids & groups
        } - set(AGENT_LACKS if name == "agent" else ())
        self.write_mode = parameters.get_param("ai_gate.write_mode")
        self.reading_needs_allow = bool(parameters.get_param("ai_gate.reading_needs_allow"))
        binding = [("group_id", "in", [False, *groups.ids])]
        self.rules = self.env["ai.policy.rule"].search_read(binding, load=None)
        for rule in self.rules:
            rule["field"] = self.env["ir.model.fields"].browse(rule["field_id"]).name
        self.actions = self.env["ai.allowed.action"].search_read(binding, ["model_name", "method", "condition"])
        self.hidden = [secret for secret in company.secrets if self._is_hidden(secret)]

    def _matching(self, ruling, operation, model, field):
        wanted = (ruling, model, field or False)
        return [rule for rule in self.rules if (rule[f"perm_{operation}"], rule["model_name"], rule["field"]) == wanted]

    def denies(self, operation, model, field=None, company=None):
        """Of a shared record, only what is denied whichever companies the user selects."""
        denied_in = {rule["company_id"] for rule in self._matching("deny", operation, model, field)}
        return False in denied_in or ({company} if company else self.companies) <= denied_in

    def allowing(self, operation, model, field=None, company=None):
        companies = {False, company} if company else {False, *self.companies}
        return [rule for rule in self._matching("allow", operation, model, field) if rule["company_id"] in companies]

    def meets(self, record, rule):
        """Whether the record, as it is now, meets the condition of a rule or an allowed action."""
        domain = [("id", "=", record.id), *literal_eval(rule["condition"] or "[]")]
        return bool(record.with_context(active_test=False).search_count(domain))

    def _is_hidden(self, secret):
        if secret.owners is not None:
            return self.user not in secret.owners
        if not self.odoo.sees(secret):
            return True
        record = secret.about or secret.record
        model, company = record._name, company_of(record)
        if self.denies("read", model, None, company) or self.denies("read", model, secret.field, company):
            return True
        # A variant's cost is its template's too, and a lead has its contact's street.
        has_copies = secret.is_copied or secret.field == "standard_price"
        return self.reading_needs_allow and not has_copies and not self.allowing("read", model, None, company)
