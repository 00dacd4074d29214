from datetime import timedelta
from typing import Any

from odoo import _, fields, models

from ..customize import pause
from ..runner import display, leases
from ..runner.states import ACTIVE, BUSY, RUNNING
from ..runner.workers import hosts, jobs, standby

#: After this long in the queue, the user is told what may be wrong.
PATIENCE = timedelta(seconds=15)


class AiRun(models.Model):
    """A run as the chat panel draws it, and telling the panel that it has changed."""

    _inherit = "ai.run"  # pylint: disable=consider-merging-classes-inherited  # A file for each feature.

    def _notify(self, draft: str | None = None) -> None:
        for run in self.filtered("conversation_id"):
            run._tell(run.user_id.partner_id.id, run.conversation_id.id, draft)

    def _tell(self, partner_id: int, conversation_id: int, draft: str | None) -> None:
        news = {"conversation_id": conversation_id, "run_id": self.id} | ({} if draft is None else {"draft": draft})
        self.env["bus.bus"]._sendone(self.env["res.partner"].browse(partner_id), "ai_gate/run", news)

    def _for_panel(self) -> list[dict[str, Any]]:
        """Without sudo. Whoever may not read a run's transcript gets no words of it."""
        transcripts = self._transcripts()
        return [
            {
                "id": run.id,
                "state": run.state,
                "text": transcripts[run.id].text,
                "files": transcripts[run.id].files,
                "error": transcripts[run.id].error,
                "fallback_note": run.fallback_note or "",
                "hint": run._hint() if run.state in BUSY else "",
                "draft": run._draft() if transcripts[run.id].text else "",
                "items": display.items(self.env, transcripts[run.id], run.state in ACTIVE),
            }
            for run in self
        ]

    def _hint(self) -> str:
        if self.state == RUNNING:
            if not leases.is_orphaned(self.env, self.id):
                return ""
            self._wake_workers()
            return str(_("The server was interrupted. Another worker will carry on."))
        # The process that stood by for it may have ended.
        standby.start_after_commit(self.env)
        if fields.Datetime.now() - self.queued_at < PATIENCE:
            return ""
        if pause.is_paused(self.env):
            return str(_("Odoo is installing an app. This goes on afterwards."))
        if not (jobs.are_active(self.env) or hosts.count(self.env)):
            return str(_("The scheduled actions “AI: Execute Runs” are switched off. Ask an administrator."))
        return str(_("No worker has picked this up yet. All may be busy, or Odoo's max_cron_threads may be 0."))
