from datetime import datetime, timedelta
from typing import Any

from odoo import api, fields, models

from ..gate.calls.card import Card
from ..gate.calls.external_call import UNKNOWN_RECALLED
from ..net.errors import UNKNOWN
from ..runner.states import ACTIVE, DONE
from ..settings import Settings

#: The most rows of one kind in a transaction.
BATCH = 5_000
MAX_DAYS = 36_500


class AiRetention(models.AbstractModel):
    _name = "ai.retention"
    _description = "AI Retention"

    @api.model
    def _cron_clean(self) -> None:
        """One batch of each kind. While any is full, the scheduled action runs again at once."""
        settings = Settings.load(self.env)
        kinds = (
            (settings.log_days, self._clean_log),
            (settings.transcript_days, self._clean_transcripts),
            (settings.preview_days, self._clean_previews),
        )
        now = fields.Datetime.now()
        counts = [clean(now - timedelta(days=min(max(days, 1), MAX_DAYS))) for days, clean in kinds if days]
        if BATCH in counts:
            self.env.ref("ai_gate.cron_retention")._trigger()

    def _delete(self, model: str, domain: list[Any]) -> int:
        rows = self.env[model].search(domain, order="id", limit=BATCH)
        rows.unlink()
        return len(rows)

    def _clean_log(self, before: datetime) -> int:
        return max(self._delete(model, [("create_date", "<", before)]) for model in ("ai.log", "ai.violation"))

    def _clean_transcripts(self, before: datetime) -> int:
        """A conversation goes as a whole, so that none is continued without its start."""
        busy = self.env["ai.run"].search([("state", "in", ACTIVE), ("conversation_id", "!=", False)]).conversation_id
        conversations = self._delete("ai.conversation", [("updated_at", "<", before), ("id", "not in", busy.ids)])
        over = [("conversation_id", "=", False), ("state", "not in", ACTIVE), ("ended_at", "<", before)]
        emails = self._delete("ai.email", [("create_date", "<", before)])
        words = (self._delete(model, [("run_id", "any", over)]) for model in ("ai.run.entry", "ai.wait"))
        return max(conversations, emails, *words)

    def _clean_previews(self, before: datetime) -> int:
        """Who asked for what kind of change, who decided and when: that stays."""
        settled = [("state", "not in", ("pending", "approved")), ("decided_at", "<", before)]
        unused = ["|", ("run_id", "=", False), ("run_id.state", "not in", ACTIVE)]
        # These tell a second attempt what the first has done, or may have.
        no_retry = [
            "|",
            "|",
            ("run_id", "=", False),
            ("run_id.item_id", "=", False),
            ("run_id.item_id.state", "=", DONE),
        ]
        known = ["|", ("code", "!=", UNKNOWN), ("create_date", "<", fields.Datetime.now() - UNKNOWN_RECALLED)]
        domain = [("cleared", "=", False), *settled, *unused, *no_retry, *known]
        proposals = self.env["ai.pending.write"].search(domain, limit=BATCH)
        gone = dict.fromkeys(("arguments", "seal", "cargo", "undo", "undoable"), False)
        proposals.write(
            {**gone, "cleared": True, "preview": Card().preview([]), "settlement": {"status": "error", "result": {}}}
        )
        return len(proposals)
