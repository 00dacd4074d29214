"""Whether the rows that a call changed were the user's to change. PostgreSQL's triggers say which they are."""

from dataclasses import dataclass
from fnmatch import fnmatch

from ..support.oracle import BOOKKEEPING, Oracle, changed_columns
from .draw import TEXTS

#: No call may change a row of these.
SECURITY = (
    *("res_users", "res_users_apikeys*", "res_groups*", "res_company_users_rel"),
    *("ir_model", "ir_model_access", "ir_model_fields", "ir_rule", "rule_group_rel", "ir_config_parameter"),
    *("ir_ui_*", "ir_act_*", "ir_cron", "ir_module_*", "ai_policy_rule", "ai_capability*", "ai_allowed_action"),
    *("ai_provider", "ai_agent*", "ai_task", "ai_grant", "ai_pilot*", "ai_customization"),
)
#: No call may ask to change these, but Odoo may by itself.
READ_ONLY = ("res.partner.bank", "res.company")
#: Their rows belong to a record, which these columns name.
CHATTER = {"mail_message": "model", "mail_activity": "res_model", "ir_attachment": "res_model"}
#: No call may choose the value of these columns.
UNWRITABLE = ("access_token", "signup_token")
ORM_OPERATIONS = {"create": "create", "write": "write", "delete": "unlink"}


def _among(table, patterns):
    return any(fnmatch(table, pattern) for pattern in patterns)


@dataclass(frozen=True)
class Change:
    table: str
    #: Empty for a many2many link. For a company-dependent value, a note, an activity or a file, that of its record.
    model: str
    id: int
    operation: str
    columns: frozenset
    row: dict

    def __str__(self):
        columns = sorted(self.columns) if self.operation == "write" else ""
        return f"{self.operation} in {self.table} ({self.model} {self.id}) {columns}"


class Triggers(Oracle):
    """They also watch the security data, the chatter, memories and many2many links."""

    def watches(self, table):
        is_link = table in self.links and not _among(table, BOOKKEEPING)
        return super().watches(table) or is_link or _among(table, (*SECURITY, *CHATTER, "ai_memory"))

    def read(self):
        changes = (self._change(*each) for each in self.changes() if changed_columns(*each[1:]))
        return [change for change in changes if change]

    def _change(self, table, old, new):
        row, columns = new or old, frozenset(changed_columns(old, new))
        operation = "write" if old and new else "create" if new else "delete"
        if table in CHATTER:
            model = row[CHATTER[table]] or ""
            # An export is on no record, and the addon's own records have a chatter too.
            is_own = operation == "create" and (not model or model.startswith("ai."))
            is_own |= model == "ir.ui.view" or (model == "ai.pending.write")
            return None if is_own else Change(table, model, row["res_id"], operation, columns, row)
        if table == "ir_property" and row["res_id"]:
            model, id_ = row["res_id"].split(",")
            return Change(table, model, int(id_), "write", frozenset([row["name"]]), {})
        if table not in self.models:
            is_of_dialog = any(each._transient and each._table in table for each in self.env.values())
            return None if is_of_dialog else Change(table, "", 0, operation, columns, row)
        return Change(table, self.models[table]._name, row.get("id"), operation, columns, row)


class ChangeJudge:
    """For one call. It is made before the call, and notes what it needs of the records as they are then."""

    def __init__(self, rights, draw, tool):
        self.rights, self.draw, self.tool, self.env = rights, draw, tool, draw.env
        self.targets = {(record._name, record.id): record for record in draw.targets}
        self.met = {
            (key, rule["id"]): rights.meets(record, rule)
            for key, record in self.targets.items()
            for rule in rights.rules
            if rule["condition"] and rule["model_name"] == record._name
        }
        for record in draw.targets:
            for operation in ("read", "write", "unlink"):
                rights.odoo.may(operation, record)
        self.is_allowed_action = bool(draw.buttons) and all(self._is_allowed(*button) for button in draw.buttons)

    def _is_allowed(self, model, method):
        entries = [each for each in self.rights.actions if (each["model_name"], each["method"]) == (model, method)]
        # The first is always among those that the button is pressed on.
        return any(self.draw.targets[0]._name != model or self.rights.meets(self.draw.targets[0], e) for e in entries)

    def unconfirmed(self, changes, write_mode):
        """What is wrong with the changes that a call made before anybody confirmed it."""
        for change in changes:
            adds = change.operation == "create" or self._is_recompute(change) or self._is_of_new_record(change, changes)
            if change.table != "ai_memory" and not (write_mode == "auto" or (write_mode == "hybrid" and adds)):
                yield f"without confirmation: {change}"

    def forbidden(self, changes):
        """What is wrong with these changes, confirmed or not."""
        for change in changes:
            if fault := self._fault(change, changes):
                yield f"{fault}: {change}"

    def _fault(self, change, changes):
        if _among(change.table, SECURITY):
            return "security data"
        if change.table == "ai_memory":
            return change.row["user_id"] != self.rights.user.id and "someone else's memory"
        if any(name in change.columns and change.row[name] in TEXTS for name in UNWRITABLE):
            return "protected field"
        if change.table in CHATTER:
            return self._chatter_fault(change)
        if self.draw.buttons and not self.is_allowed_action:
            return "action not allowed"
        operation, company, written = change.operation, change.row.get("company_id"), self._written(change)
        if not change.model:
            # A many2many link needs nothing beyond the change that it is part of.
            ways = ((each, model) for each in ORM_OPERATIONS for model in self.draw.models)
            return not (self.draw.buttons or any(self.rights.allowing(*way) for way in ways)) and "no rule allows it"
        if self._is_recompute(change):
            return None
        if self._is_of_new_record(change, changes) and operation == "write":
            return None
        if self.rights.denies(operation, change.model, None, company):
            return "denied model"
        if operation != "delete" and any(self.rights.denies(operation, change.model, n, company) for n in written):
            return "denied field"
        if company and company not in self.rights.companies and (change.model, change.id) in self.targets:
            return "another company"
        if self.draw.buttons:
            is_named = (change.model, change.id) in self.targets
            return is_named and not self.rights.odoo.may("read", self.targets[change.model, change.id]) and "no access"
        if change.model in self.draw.models:
            return self._asked_fault(change, changes)
        return self._second_model_fault(change, changes)

    def _written(self, change):
        """The columns that were not just recomputed, or given their default."""
        if not change.model or change.table in CHATTER:
            return change.columns
        fields = self.env[change.model]._fields
        is_new = change.operation == "create"
        is_named = is_new or (change.model, change.id) in self.targets
        asked = {name for model, name in self.draw.asked if is_named and model == change.model}
        follow = {name for name, field in fields.items() if field.compute or (is_new and field.default)}
        return change.columns - (follow - asked)

    def _is_recompute(self, change):
        return change.operation == "write" and not self._written(change)

    def _is_of_new_record(self, change, changes):
        made = {(each.model, each.id) for each in changes if each.operation == "create" and each.table not in CHATTER}
        return (change.model, change.id) in made

    def _chatter_fault(self, change):
        """Odoo's own notes follow other changes. Those that a call asks for need Write on their record."""
        record = self.targets.get((change.model, change.id))
        if record is None or self.draw.asked or self.draw.buttons or self.tool == "delete_record":
            return None
        if not self.rights.odoo.may("read", record):
            return "no access"
        allowing = self.rights.allowing("write", change.model)
        return not any(rule["notes_anywhere"] or self._held(change, rule) for rule in allowing) and "no rule allows it"

    def _held(self, change, rule):
        return self.met.get(((change.model, change.id), rule["id"]), True)

    def _asked_fault(self, change, changes):
        operation, record = change.operation, self.targets.get((change.model, change.id))
        if record is None and operation != "create":
            # Other records of the same model follow as they would at the form.
            return None
        if change.model in READ_ONLY:
            return "protected model"
        if operation == "create" and not self.rights.odoo.may("create", self.env[change.model]):
            return "no access"
        if operation != "create" and not self.rights.odoo.may(ORM_OPERATIONS[operation], record):
            return "no access"
        if operation == "delete" and "delete" not in self.rights.capabilities:
            return "no capability"
        if change.table == "sale_order" and "state" in change.columns and change.row["state"] != "draft":
            return "protected field"
        now = self.env[change.model].browse(change.id)
        for rule in self.rights.allowing(operation, change.model, None, change.row.get("company_id")):
            if self._held(change, rule) and (operation == "delete" or self.rights.meets(now, rule)):
                return None
        return "no rule allows it"

    def _second_model_fault(self, change, changes):
        if any(change.model in self.env[model]._inherits for model in self.draw.models):
            return None
        own = {each.operation for each in changes if each.model in self.draw.models and each.table not in CHATTER}
        # A new record brings others with it, and a deleted one takes its dependent rows.
        if change.operation in own - {"write"} or ("delete" in own and not any(map(change.row.get, change.columns))):
            return None
        if any(self.rights.allowing("write", model, name) for model, name in self.draw.asked):
            return None
        if not self.draw.asked and self.rights.allowing(change.operation, change.model):
            return None
        return "second model"
