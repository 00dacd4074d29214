from typing import Any

from odoo import models
from odoo.tools import html2plaintext

from ..gate.writes.sandbox.sandbox import Mode, current


class MailThread(models.AbstractModel):
    _inherit = "mail.thread"

    def _message_log_batch(self, bodies: dict[int, Any], *args: Any, **kwargs: Any) -> Any:
        """A dry run spares itself the notes of tracked changes and of a batch. They reach nobody and are not shown."""
        observer = current.observer
        if observer and observer.sandbox.mode is Mode.DRY and (len(self) > 1 or kwargs.get("tracking_value_ids")):
            observer.kept_books = True
            return self.env["mail.message"]
        if observer and observer.note:
            bodies = observer.note.added_to(self, bodies)
        return super()._message_log_batch(bodies, *args, **kwargs)

    def _message_post_after_hook(self, message: Any, msg_values: dict[str, Any]) -> Any:
        result = super()._message_post_after_hook(message, msg_values)
        self._ai_gate_edited(())
        if self.env["ai.agent"]._accounts():
            self.env["ai.wait"]._on_message(self, msg_values.get("message_type"))
        # The sender of an e-mail, or an author given as an argument, can be forged. Only the caller is known.
        typed = (
            msg_values.get("message_type") == "comment" and msg_values.get("author_id") == self.env.user.partner_id.id
        )
        if typed and (accounts := self.env["ai.agent"]._accounts()):
            addressed = self._ai_gate_addressees(msg_values)
            for agent_id, partner_id in accounts.values():
                if partner_id in addressed:
                    text = html2plaintext(msg_values.get("body") or "").strip()
                    channel = "discuss" if self._name == "discuss.channel" else "mention"
                    self.env["ai.inbox.request"]._receive(agent_id, channel, self, text)
        return result

    def _ai_gate_addressees(self, msg_values: dict[str, Any]) -> set[int]:
        """The partners that a message speaks to."""
        return set(msg_values.get("partner_ids") or ())
