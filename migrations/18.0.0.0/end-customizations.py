"""Carry over the views and actions that customizing made on Odoo 17. They belong to no module, so no update does.

Odoo runs this once, when a database comes from 17. What Odoo's own upgrade has converted already stays as it is.
"""

import logging
import re

from lxml import etree
from psycopg2.extras import Json

from odoo import SUPERUSER_ID, api, models
from odoo.exceptions import ValidationError
from odoo.sql_db import Cursor

_logger = logging.getLogger(__name__)


def migrate(cr: Cursor, version: str) -> None:
    env = api.Environment(cr, SUPERUSER_ID, {"load_all_views": True})
    made = env["ai.customization"].search([])
    # In SQL, since the ORM would check each view while those that it builds on are still unconverted.
    cr.execute("SELECT id, arch_db FROM ir_ui_view WHERE id = ANY(%s)", [made.view_ids.ids])
    for view_id, by_language in cr.fetchall():
        arches = Json({language: _converted(arch) for language, arch in by_language.items()})
        query = "UPDATE ir_ui_view SET arch_db = %s, type = replace(type, 'tree', 'list') WHERE id = %s"
        cr.execute(query, [arches, view_id])
    query = "UPDATE ir_act_window SET view_mode = replace(view_mode, 'tree', 'list') WHERE id = ANY(%s)"
    cr.execute(query, [made.action_id.ids])
    env.invalidate_all()
    _archive_misfits(made.view_ids.filtered(lambda view: view.active and view.inherit_id))


def _converted(text: str) -> str:
    arch = etree.fromstring(text)
    for node in arch.xpath("//tree"):
        node.tag = "list"
    for node in arch.xpath("//xpath[@expr]"):
        node.set("expr", re.sub(r"(?<=/|:)tree\b", "list", node.get("expr")))
    for node in arch.xpath("//div[@class='oe_chatter']"):
        node.clear(keep_tail=True)
        node.tag = "chatter"
    return str(etree.tostring(arch, encoding="unicode"))


def _archive_misfits(extensions: models.BaseModel) -> None:
    """One that names a place or a field which is gone would break its whole screen, for everyone."""
    extensions.active = False
    for view in extensions.sorted("id"):
        try:
            with view.env.cr.savepoint():
                view.active = True
                view._check_xml()
        except (ValidationError, ValueError):
            _logger.warning("The view %s (id %s) does not fit this Odoo, and is archived.", view.name, view.id)
