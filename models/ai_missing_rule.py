from typing import Any

from odoo import _, fields, models, tools

from ..gate.verdict import Operation
from ..gate.writes.checks import conditions

OPERATIONS = [("read", "Read"), ("write", "Write"), ("create", "Create"), ("delete", "Delete"), ("action", "Action")]
ADDED_FIELDS = ["model_id", "technical_name", "operation", "group_id", "kwarg_names"]
QUERY = """
    WITH lacking AS (
        SELECT log.id::bigint * 1000 + place AS id, log.user_id, log.create_date, model.id AS model_id,
               item->>'operation' AS operation, item->>'name' AS technical_name, (item->>'group')::int AS group_id,
               (SELECT string_agg(value, ', ') FROM jsonb_array_elements_text(item->'reaches')) AS reaches,
               ARRAY(SELECT jsonb_array_elements_text(item->'keywords')) AS keywords
          FROM ai_log log, jsonb_array_elements(log.missing) WITH ORDINALITY AS items (item, place)
          JOIN ir_model model ON model.model = item->>'model'
         WHERE log.missing IS NOT NULL AND log.create_date > now() AT TIME ZONE 'UTC' - interval '30 days'
    )
    SELECT min(lacking.id) AS id, lacking.model_id, field.id AS field_id, operation, technical_name, group_id,
           max(reaches) AS reaches, count(*) AS refusals, count(DISTINCT user_id) AS people,
           max(lacking.create_date) AS last_date, nullif(array_to_string(keywords, ', '), '') AS kwarg_names
      FROM lacking
      LEFT JOIN ir_model_fields field
             ON field.model_id = lacking.model_id AND field.name = technical_name AND operation != 'action'
     WHERE (group_id IS NULL OR group_id IN (SELECT id FROM res_groups))
       AND (technical_name IS NULL OR operation = 'action' OR field.id IS NOT NULL)
       AND NOT EXISTS (
            SELECT FROM ai_policy_rule rule
             WHERE rule.active AND rule.model_id = lacking.model_id AND rule.field_id IS NOT DISTINCT FROM field.id
               AND (rule.group_id IS NULL OR rule.group_id = lacking.group_id) AND rule.company_id IS NULL
               AND CASE operation WHEN 'write' THEN perm_write WHEN 'create' THEN perm_create
                                  WHEN 'delete' THEN perm_delete WHEN 'read' THEN perm_read END = 'allow')
       AND NOT EXISTS (
            SELECT FROM ai_allowed_action action
             WHERE action.active AND operation = 'action' AND action.model_id = lacking.model_id
               AND action.method = technical_name AND (action.group_id IS NULL OR action.group_id = lacking.group_id)
               AND keywords <@ regexp_split_to_array(coalesce(action.kwarg_names, ''), '[[:space:],]+'))
     GROUP BY lacking.model_id, field.id, operation, technical_name, group_id, keywords
"""


class AiMissingRule(models.Model):
    """The allows that refusals of the last 30 days lacked, and that still do not exist."""

    _name = "ai.missing.rule"
    _description = "AI Missing Rule"
    _auto = False
    _order = "refusals desc, id"
    _rec_name = "model_id"
    _depends = {
        "ai.policy.rule": [
            "active",
            "model_id",
            "field_id",
            "group_id",
            "company_id",
            "perm_read",
            "perm_write",
            "perm_create",
            "perm_delete",
        ],
        "ai.allowed.action": ["active", "model_id", "method", "group_id", "kwarg_names"],
    }

    model_id = fields.Many2one("ir.model", readonly=True)
    field_id = fields.Many2one("ir.model.fields", readonly=True)
    technical_name = fields.Char("Field or Method", readonly=True)
    operation = fields.Selection(OPERATIONS, "Needs", readonly=True)
    group_id = fields.Many2one(
        "res.groups",
        readonly=True,
        help="The callers' pilot, or else the group through which they had the capability. The rule is for it alone.",
    )
    reaches = fields.Char("Also Changes", readonly=True)
    kwarg_names = fields.Char("Arguments", readonly=True)
    condition = fields.Char(
        "Only Where",
        compute="_compute_condition",
        help="The new rule keeps the condition that the group's rules, or the roles, have for these records.",
    )
    refusals = fields.Integer(readonly=True)
    people = fields.Integer(readonly=True)
    last_date = fields.Datetime("Last Refused on", readonly=True)

    def init(self) -> None:
        tools.drop_view_if_exists(self.env.cr, self._table)
        self.env.cr.execute(tools.SQL("CREATE VIEW %s AS (%s)", tools.SQL.identifier(self._table), tools.SQL(QUERY)))

    def _compute_condition(self) -> None:
        for row in self:
            row.condition = _(" or ").join(filter(None, row._conditions())) or False

    def action_add(self) -> dict[str, Any]:
        """Add the rule, or the allowed action, that was missing."""
        still_missing = self.search([("id", "in", self.ids)])
        # All is read first, since a row is gone once its rule exists.
        additions = [
            (values, row._conditions(), row._only_field_names(), row._pilot())
            for row, values in zip(still_missing, still_missing.read(ADDED_FIELDS, load=None), strict=True)
        ]
        for values, kept, only, pilot in additions:
            for condition in kept:
                self._add(values, condition, only, pilot)
        params = {
            "type": "success",
            "message": _("Added to the policy: %s.", len(still_missing)),
            "next": {"type": "ir.actions.client", "tag": "soft_reload"},
        }
        return {"type": "ir.actions.client", "tag": "display_notification", "params": params}

    def _pilot(self) -> Any:
        return self.env["ai.pilot"].search([("state", "=", "running"), ("group_id", "=", self.group_id.id)])

    def _conditions(self) -> list[str | None]:
        """A rule is added for each. They are those of the group's like rules or, in a pilot, else those of roles."""
        if self.operation == Operation.READ:
            return [None]
        like = [("model_name", "=", self.model_id.model)]
        of_group = [*like, ("group_id", "=", self.group_id.id)]
        if self.operation == Operation.ACTION:
            method = ("method", "=", self.technical_name)
            own = self.env["ai.allowed.action"].search([*of_group, method])
            in_roles = self.env["ai.role.action"].search([*like, method])
        else:
            rules = self.env["ai.policy.rule"].search([*of_group, ("field_id", "=", False)])
            own = rules.filtered(lambda rule: rule.perm_write == "allow")
            own = own or rules.filtered(lambda rule: "allow" in (rule.perm_create, rule.perm_delete) and rule.condition)
            lines = self.env["ai.role.rule"].search(like)
            in_roles = lines.filtered(f"perm_{self.operation}") or lines
        found = [conditions.cleaned(each.condition) for each in own or (in_roles if self._pilot() else ())]
        return list(dict.fromkeys(found)) if found and all(found) else [None]

    def _only_field_names(self) -> str | None:
        """Where the roles open only some fields of a model, so does a pilot's new rule for it."""
        if self.operation != Operation.WRITE or self.field_id or not self._pilot():
            return None
        lines = self.env["ai.role.rule"].search([("model_name", "=", self.model_id.model), ("perm_write", "=", True)])
        names = lines.mapped("only_field_names")
        return ", ".join(names) if all(names) else None

    def _add(self, row: dict[str, Any], condition: str | None, only_field_names: str | None, pilot: Any) -> None:
        if row["operation"] == Operation.ACTION:
            values = {name: row[name] for name in ("model_id", "group_id", "kwarg_names")}
            action = self.env["ai.allowed.action"].create(
                {**values, "method": row["technical_name"], "condition": condition}
            )
            if pilot:
                pilot._adopt(actions=action)
            return
        model, field = self.env["ir.model"].browse(row["model_id"]).model, row["technical_name"]
        rule = self.env["ai.policy.rule"]._allow(
            model, field, {Operation(row["operation"])}, row["group_id"], condition, only_field_names
        )
        if pilot:
            rule._open_to_notes()
            pilot._adopt(rules=rule)
