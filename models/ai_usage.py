import json
from typing import Any

from odoo import api, fields, models, tools

from ..llm.messages import Prompt, Reply
from ..prompting import shortening
from ..runner.states import RUN_PLACES

CHARACTERS_PER_TOKEN = 4


class AiUsage(models.Model):
    """A row for each model call, so that a run which spans two days counts towards each."""

    _name = "ai.usage"
    _inherit = ["ai.journal.mixin"]
    _description = "AI Usage"
    _order = "id desc"
    _rec_name = "model"
    _log_access = False

    create_date = fields.Datetime("Time", default=fields.Datetime.now, readonly=True, index=True)
    user_id = fields.Many2one(
        "res.users",
        required=True,
        readonly=True,
        ondelete="cascade",
        help="The person who asked. For a task, the agent's own user.",
    )
    agent_id = fields.Many2one("ai.agent", readonly=True)
    task_id = fields.Many2one("ai.task", readonly=True, index="btree_not_null")
    run_id = fields.Many2one("ai.run", readonly=True, index="btree_not_null")
    place = fields.Selection(RUN_PLACES, "Kind", readonly=True)
    provider_id = fields.Many2one("ai.provider", readonly=True)
    model = fields.Char(readonly=True)
    input_tokens = fields.Integer(readonly=True)
    cached_tokens = fields.Integer(readonly=True, help="Those of the input tokens that the provider had cached.")
    cache_write_tokens = fields.Integer(readonly=True, help="Those of the input tokens that it wrote to its cache.")
    output_tokens = fields.Integer(readonly=True)
    tokens = fields.Integer(readonly=True)
    cost = fields.Float(digits=(16, 6), readonly=True, help="At the provider's prices when the call was made.")
    estimated = fields.Boolean(readonly=True, help="The provider gave no counts, so they come from the text's length.")

    def init(self) -> None:
        for owner in ("user_id", "agent_id"):
            tools.create_index(self.env.cr, f"ai_usage_{owner}_time_index", self._table, [owner, "create_date"])

    @api.model
    def _record(self, run: Any, prompt: Prompt, reply: Reply) -> Any:
        read, written = reply.input_tokens, reply.output_tokens
        if estimated := not (read or written):
            offered = sum(len(tool.description) + len(json.dumps(tool.schema)) for tool in prompt.tools)
            read = (len(prompt.system) + offered + shortening.length(prompt.messages)) // CHARACTERS_PER_TOKEN
            written = (shortening.length([reply.message]) + reply.thinking_length) // CHARACTERS_PER_TOKEN
        provider, cached = run.provider_id, min(reply.cached_tokens, read)
        cache_writes = min(reply.cache_write_tokens, read - cached)
        return self._insert(
            {
                "user_id": run._payer().id,
                "agent_id": run.agent_id.id,
                "task_id": run.task_id.id,
                "run_id": run.id,
                "place": run.place,
                "provider_id": provider.id,
                "model": run.model,
                "input_tokens": read,
                "cached_tokens": cached,
                "cache_write_tokens": cache_writes,
                "output_tokens": written,
                "tokens": read + written,
                "cost": provider._cost(read, cached, written, cache_writes),
                "estimated": estimated,
            }
        )
