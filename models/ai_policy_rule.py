from collections import defaultdict

from markupsafe import Markup

from odoo import _, api, fields, models, tools
from odoo.exceptions import ValidationError

from ..gate.access.hiding import Hiding
from ..gate.access.read_access import ReadAccess
from ..gate.policy.rules import Rule, RuleIndex, Unevaluable
from ..gate.verdict import Operation
from ..gate.writes.checks import conditions

PERMISSIONS = [("inherit", "Not set"), ("allow", "Allow"), ("deny", "Deny")]
OPERATIONS = (Operation.READ, Operation.WRITE, Operation.CREATE, Operation.DELETE)


class AiPolicyRule(models.Model):
    _name = "ai.policy.rule"
    _inherit = ["ai.configuration.mixin"]
    _description = "AI Policy Rule"
    _order = "model_name, field_id desc, id"
    _rec_names_search = ["model_id", "field_id"]

    active = fields.Boolean(default=True)
    model_id = fields.Many2one("ir.model", required=True, index=True, ondelete="cascade")
    model_name = fields.Char("Technical Name", related="model_id.model", store=True)
    # Each cascades, because a rule that lost its field, group or company would apply to all.
    field_id = fields.Many2one(
        "ir.model.fields",
        ondelete="cascade",
        domain="[('model_id', '=', model_id)]",
        help="Empty means the model itself. Allowing a field does not open its model: "
        "it lets that field change a second model.",
    )
    group_id = fields.Many2one("res.groups", ondelete="cascade", help="Empty means all AI users.")
    company_id = fields.Many2one("res.company", ondelete="cascade", help="The company of the records. Empty means all.")
    perm_read = fields.Selection(PERMISSIONS, "Read", default="inherit", required=True)
    perm_write = fields.Selection(PERMISSIONS, "Write", default="inherit", required=True)
    perm_create = fields.Selection(PERMISSIONS, "Create", default="inherit", required=True)
    perm_delete = fields.Selection(PERMISSIONS, "Delete", default="inherit", required=True)
    condition = fields.Char(
        help="The allows hold only for records that match: before a write or delete, and after a write or create."
    )
    only_field_names = fields.Char(
        "Only These Fields",
        help="The allow for Write holds only for a change to these fields. "
        "Give their technical names, separated by commas. Empty means all.",
    )
    notes_anywhere = fields.Boolean(
        "Notes on All Records",
        help="Messages, notes and activities may also be added to records that do not match the condition. "
        "The fields of those records stay closed.",
    )
    warning = fields.Char(compute="_compute_warning")
    also_hides = fields.Html(compute="_compute_also_hides")

    @api.depends("model_id", "field_id")
    def _compute_display_name(self) -> None:
        for rule in self:
            rule.display_name = " ‣ ".join(filter(None, (rule.model_id.name, rule.field_id.field_description)))

    @api.depends("model_id", "field_id", "group_id", "perm_read", "perm_write", "perm_create", "perm_delete")
    def _compute_warning(self) -> None:
        access = ReadAccess(self.env["ai.gate"]._call_context())
        for rule in self:
            rule.warning = False
            if rule.perm_read == "deny" and rule._is_on_name():
                rule.warning = _("This field names the record, and the names of records stay visible.")
            if rule.model_id.model not in self.env or not (allowed := rule._operations("allow")):
                continue
            model = self.env[rule.model_id.model]
            field = model._fields.get(rule.field_id.name)
            frozen = access.context.protection.is_frozen(model._name) and allowed - {Operation.READ}
            if frozen or access.protection_kind(model) or (field and access.field_protection(model, field)):
                rule.warning = _("This is protected: no rule opens it to AI, so allowing it has no effect.")
            for operation in sorted(allowed - {Operation.READ}, key=OPERATIONS.index):
                capability = self.env.ref(
                    f"ai_gate.capability_{'delete' if operation is Operation.DELETE else 'write'}"
                )
                rule.warning = rule.warning or capability._warning_for(rule.group_id)

    def _is_on_name(self) -> bool:
        names = ("display_name", self.env[self.model_name]._rec_name) if self.model_name in self.env else ()
        return bool(self.field_id) and self.field_id.name in names

    @api.depends("model_id", "field_id", "perm_read")
    def _compute_also_hides(self) -> None:
        access = ReadAccess(self.env["ai.gate"]._call_context())
        for rule in self:
            denies = rule.perm_read == "deny" and rule.model_id
            by_model = defaultdict(set)
            for name, field in (
                self._hiding().with_it(self.env, rule.model_id.model, rule.field_id.name or None) if denies else ()
            ):
                if not access.protection_kind(self.env[name]):
                    by_model[name].add(field)
            rule.also_hides = (
                Markup().join(self._hidden_line(access, *item) for item in sorted(by_model.items())) or False
            )

    def _hidden_line(self, access: ReadAccess, name: str, hidden: set[str | None]) -> Markup:
        model = self.env[name]
        labels = {model._fields[each]._description_string(self.env) for each in hidden if each}
        what = _("all of it") if None in hidden else ", ".join(sorted(labels))
        return Markup("<div><b>%s</b> <span class='text-muted'>(%s)</span>: %s</div>") % (
            access.model_label(model),
            name,
            what,
        )

    @api.onchange("model_id")
    def _onchange_model_id(self) -> None:
        if self.field_id.model_id != self.model_id:
            self.field_id = False

    @api.constrains("model_id", "field_id")
    def _check_field(self) -> None:
        for rule in self:
            if rule.field_id and rule.field_id.model_id != rule.model_id:
                raise ValidationError(_("The rule's field must belong to its model."))

    @api.constrains("model_id", "condition", "perm_write", "perm_create", "perm_delete")
    def _check_condition(self) -> None:
        for rule in self.filtered(lambda rule: conditions.cleaned(rule.condition)):
            if "allow" not in (rule.perm_write, rule.perm_create, rule.perm_delete):
                raise ValidationError(
                    _("A condition narrows an allow for Write, Create or Delete. This rule allows none of them.")
                )
            try:
                conditions.check(self.env[rule.model_id.model], rule.condition)
            except Unevaluable as error:
                raise ValidationError(_("The condition is not a usable domain: %s", error)) from None

    def _operations(self, permission: str) -> frozenset[Operation]:
        return frozenset(operation for operation in OPERATIONS if self[f"perm_{operation.value}"] == permission)

    @api.model
    @tools.ormcache("revision", "tried")
    def _index(self, revision: str, tried: frozenset[int] = frozenset()) -> RuleIndex:
        """With the archived rules that are being `tried` in a rehearsal."""
        in_force = self._in_force()
        rules = [
            Rule(
                rule.id,
                rule.model_name,
                rule.field_id.name or None,
                rule.group_id.id or None,
                rule.company_id.id or None,
                rule._operations("allow"),
                rule._operations("deny"),
                conditions.cleaned(rule.condition),
                notes_anywhere=rule.notes_anywhere,
                only_fields=frozenset((rule.only_field_names or "").replace(",", " ").split()),
            )
            for rule in in_force | in_force.browse(tried).exists()
        ]
        hiding = (rule for rule in rules if Operation.READ in rule.denies)
        return RuleIndex([*rules, *(each for rule in hiding for each in self._hiding().derived(self.env, rule))])

    @api.model
    @tools.ormcache()
    def _hiding(self) -> Hiding:
        return Hiding.read(self.env)

    def _open_to_notes(self) -> None:
        """A pilot's conditions close the fields of finished documents, and not their chatter."""
        closing = self.filtered(lambda rule: rule.condition and rule.perm_write == "allow" and not rule.field_id)
        closing.notes_anywhere = True

    @api.model
    def _allow(
        self,
        model: str,
        field: str | None,
        operations: set[Operation],
        group_id: int | bool,
        condition: str | None = None,
        only_field_names: str | None = None,
    ) -> models.BaseModel:
        """Make sure that the group has this allow, and give its rule. No deny is lifted."""
        values = {
            "model_id": self.env["ir.model"]._get_id(model),
            "field_id": self.env["ir.model.fields"]._get(model, field).id if field else False,
            "group_id": group_id,
            "company_id": False,
            "condition": condition or False,
            "only_field_names": only_field_names or False,
            **{f"perm_{operation.value}": "allow" for operation in operations},
        }
        return self.search([(name, "=", value) for name, value in values.items()], limit=1) or self.create(values)
