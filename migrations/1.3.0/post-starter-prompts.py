"""An upgrade makes no shipped prompt, so that one which was deleted stays so. This makes them once."""

from odoo import SUPERUSER_ID, api
from odoo.sql_db import Cursor
from odoo.tools import convert_file


def migrate(cr: Cursor, version: str) -> None:
    env = api.Environment(cr, SUPERUSER_ID, {})
    convert_file(env, "ai_gate", "data/starter_prompts.xml", {}, mode="init", noupdate=True)
