"""Give a database what a new one has for documents. The new capabilities are off, so nobody gains anything by it."""

from odoo import SUPERUSER_ID, api
from odoo.sql_db import Cursor
from odoo.tools import convert_file


def migrate(cr: Cursor, version: str) -> None:
    env = api.Environment(cr, SUPERUSER_ID, {})
    # An upgrade makes no shipped skill, so that one which was deleted stays so.
    convert_file(env, "ai_gate", "data/skill_bills.xml", {}, mode="init", noupdate=True)
    new = env.ref("ai_gate.capability_export") | env.ref("ai_gate.capability_email")
    assistant = env.ref("ai_gate.agent_assistant", raise_if_not_found=False)
    # The shipped assistant has every capability, unless an administrator has narrowed it.
    if assistant and not env["ai.capability"].search_count([("id", "not in", (assistant.capability_ids | new).ids)]):
        assistant.capability_ids |= new
