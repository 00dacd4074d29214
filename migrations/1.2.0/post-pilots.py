"""Give each group that the dialog Start a Pilot set up a pilot record. Nobody gains a role by it."""

from odoo import SUPERUSER_ID, api
from odoo.sql_db import Cursor

PERMISSIONS = ("perm_read", "perm_write", "perm_create", "perm_delete")
DIALOG_CONDITIONS = (
    ("sale.order", "[('state', 'in', ['draft', 'sent'])]"),
    ("account.move", "[('state', '=', 'draft'), ('move_type', '!=', 'entry')]"),
)


def migrate(cr: Cursor, version: str) -> None:
    env = api.Environment(cr, SUPERUSER_ID, {"tracking_disable": True})
    pilots, ai_user = env["ai.pilot"], env.ref("ai_gate.group_ai_user")
    # The dialog left no mark but this: a group that has Write, and grants only the assistant.
    for group in env.ref("ai_gate.capability_write").group_ids:
        if group.implied_ids != ai_user or not pilots._is_plain_group(group):
            continue
        of_group = [("group_id", "=", group.id)]
        allows = env["ai.policy.rule"].search([*of_group, *((name, "!=", "deny") for name in PERMISSIONS)])
        capabilities = env["ai.capability"].search([("group_ids", "in", group.ids)])
        pilot = pilots._for_group(group)
        pilot._adopt(allows, env["ai.allowed.action"].search(of_group), capabilities)
        pilot.started_at = group.create_date
        # The dialog's own conditions were meant to close fields only. One that an administrator wrote keeps its reach.
        allows.filtered(lambda rule: (rule.model_name, rule.condition) in DIALOG_CONDITIONS).notes_anywhere = True
