import textwrap

from odoo import api, fields, models

NAME_LENGTH = 60


class AiMemory(models.Model):
    _name = "ai.memory"
    _inherit = ["ai.journal.mixin"]
    _description = "AI Memory"
    _order = "id desc"
    _rec_names_search = ["content"]

    content = fields.Text("Memory", required=True, readonly=True)
    user_id = fields.Many2one("res.users", required=True, readonly=True, index=True, ondelete="cascade")
    requester_id = fields.Many2one(
        "res.users", readonly=True, ondelete="cascade", help="The person for whom an agent keeps this memory."
    )
    agent_id = fields.Many2one(
        "ai.agent", readonly=True, ondelete="cascade", help="The agent that saved it in a task. Its supervisor sees it."
    )
    tainted = fields.Boolean(
        "From Outside Text", readonly=True, help="It was saved after outside text was read, and counts as such."
    )
    link_ids = fields.One2many("ai.memory.link", "memory_id", "About", readonly=True)

    @api.depends("content")
    def _compute_display_name(self) -> None:
        for memory in self:
            memory.display_name = textwrap.shorten(memory.content or "", NAME_LENGTH, placeholder="…")
