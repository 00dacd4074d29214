# pylint: disable=odoo-addons-relative-import  # This is another addon, although it lies in ai_gate's folder.
from odoo import fields, models
from odoo.addons.ai_gate.outside.search import Backend, Hit


def search(_web, query):
    return [Hit(f"All about {query.text}", "https://acme.example/1", f"One of {query.count}")]


class AiSearchEngine(models.Model):
    _inherit = "ai.search.engine"

    kind = fields.Selection(selection_add=[("acme", "Acme")], ondelete={"acme": "cascade"})

    def _get_backends(self):
        return {**super()._get_backends(), "acme": Backend(search)}
