"""An upgrade leaves the roles as they are, so this gives them what they read. Running pilots then follow."""

from odoo import SUPERUSER_ID, api
from odoo.sql_db import Cursor
from odoo.tools import convert_file


def migrate(cr: Cursor, version: str) -> None:
    env = api.Environment(cr, SUPERUSER_ID, {})
    convert_file(env, "ai_gate", "data/roles/reading.xml", {}, mode="init", noupdate=True)
