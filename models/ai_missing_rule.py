from typing import Any

from odoo import _, api, fields, models, tools

from ..gate.verdict import Operation

OPERATIONS = [("write", "Write"), ("create", "Create"), ("delete", "Delete"), ("action", "Action")]
QUERY = """
    WITH lacking AS (
        SELECT log.id::bigint * 1000 + place AS id, log.user_id, log.create_date, model.id AS model_id,
               item->>'operation' AS operation, item->>'name' AS technical_name, (item->>'group')::int AS group_id,
               (SELECT string_agg(value, ', ') FROM jsonb_array_elements_text(item->'reaches')) AS reaches
          FROM ai_log log, jsonb_array_elements(log.missing) WITH ORDINALITY AS items (item, place)
          JOIN ir_model model ON model.model = item->>'model'
         WHERE log.missing IS NOT NULL AND log.create_date > now() AT TIME ZONE 'UTC' - interval '30 days'
    )
    SELECT min(lacking.id) AS id, lacking.model_id, field.id AS field_id, operation, technical_name, group_id,
           max(reaches) AS reaches, count(*) AS refusals, count(DISTINCT user_id) AS people,
           max(lacking.create_date) AS last_date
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
                                  WHEN 'delete' THEN perm_delete END = 'allow')
       AND NOT EXISTS (
            SELECT FROM ai_allowed_action action
             WHERE action.active AND operation = 'action' AND action.model_id = lacking.model_id
               AND action.method = technical_name AND (action.group_id IS NULL OR action.group_id = lacking.group_id))
     GROUP BY lacking.model_id, field.id, operation, technical_name, group_id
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
            "perm_write",
            "perm_create",
            "perm_delete",
        ],
        "ai.allowed.action": ["active", "model_id", "method", "group_id"],
    }

    model_id = fields.Many2one("ir.model", readonly=True)
    field_id = fields.Many2one("ir.model.fields", readonly=True)
    technical_name = fields.Char("Field or Method", readonly=True)
    operation = fields.Selection(OPERATIONS, "Needs", readonly=True)
    group_id = fields.Many2one(
        "res.groups",
        readonly=True,
        help="The group through which the callers had the capability. The rule is for it alone.",
    )
    reaches = fields.Char("Also Changes", readonly=True)
    refusals = fields.Integer(readonly=True)
    people = fields.Integer(readonly=True)
    last_date = fields.Datetime("Last Refused on", readonly=True)

    def init(self) -> None:
        tools.drop_view_if_exists(self.env.cr, self._table)
        self.env.cr.execute(tools.SQL("CREATE VIEW %s AS (%s)", tools.SQL.identifier(self._table), tools.SQL(QUERY)))

    def action_add(self) -> dict[str, Any]:
        """Add exactly the rule, or the allowed action, that was missing."""
        still_missing = self.search([("id", "in", self.ids)])
        for row in still_missing.read(["model_id", "technical_name", "operation", "group_id"], load=None):
            self._add(row)
        params = {
            "type": "success",
            "message": _("Added to the policy: %s.", len(still_missing)),
            "next": self.env["ir.actions.actions"]._for_xml_id("ai_gate.action_ai_missing_rule") | {"target": "main"},
        }
        return {"type": "ir.actions.client", "tag": "display_notification", "params": params}

    @api.model
    def _add(self, row: dict[str, Any]) -> None:
        if row["operation"] == Operation.ACTION:
            values = {"model_id": row["model_id"], "method": row["technical_name"], "group_id": row["group_id"]}
            self.env["ai.allowed.action"].create(values)
        else:
            model = self.env["ir.model"].browse(row["model_id"]).model
            self.env["ai.policy.rule"]._allow(
                model, row["technical_name"], {Operation(row["operation"])}, row["group_id"]
            )
