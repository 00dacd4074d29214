from typing import Any

from odoo import _, api, models
from odoo.exceptions import UserError

from ..gate import limits
from ..gate.access.read_access import ReadAccess
from ..gate.origin import Origin
from ..gate.verdict import Denial
from ..outside import pages
from ..prompting import writing
from .ai_conversation import MAX_MESSAGE_LENGTH

MAX_HTML_LENGTH = 5_000_000


class AiConversation(models.Model):
    """Help with a text is one run in a conversation of its own. That has no name, so it is not listed."""

    _inherit = "ai.conversation"

    @api.model
    def write_for_me(
        self, job: str, text: str = "", about: dict[str, Any] | None = None, lang: str = "", wish: str = ""
    ) -> dict[str, Any]:
        """Start on a text, and return the `id` to call `thread` on, with any `note` for the user. Nothing is changed.

        `about` has the `model` and `res_id` of the record. With a `field`, the text is that field's HTML. With
        `is_note`, a reply may draw on internal notes.
        """
        self, about = self._as_caller(), about or {}
        languages = dict(self.env["res.lang"].get_installed())
        is_sound = all(isinstance(each, str) for each in (job, text, lang, wish)) and isinstance(about, dict)
        if not is_sound or job not in writing.REQUESTS or (lang or self.env.lang) not in languages:
            raise UserError(_("That is no kind of help with a text, or no installed language."))
        conversation = self.browse(self.start())
        conversation._check_may_send(self.env["ai.run"])
        agent, material, note = conversation.agent_id, {}, ""
        if text := conversation._plain(text, about):
            material["users_draft" if job == writing.REPLY else "text"] = text
        if job in writing.ON_CHATTER:
            material["thread"], note = conversation._chatter(
                about, with_notes=job != writing.REPLY or bool(about.get("is_note"))
            )
        elif not text:
            raise UserError(_("Write some text first."))
        self.env["ai.provider"]._for_agent(agent)._adapter()
        request = writing.request(
            job, languages[lang or self.env.lang], wish.strip() and self._checked_text(wish), material
        )
        self.env["ai.run"]._launch(agent, request, conversation_id=conversation.id, ceiling=(), is_writing=True)
        return {"id": conversation.id, "note": note}

    def _plain(self, text: str, about: dict[str, Any]) -> str:
        """What the user is typing in a composer is theirs to send. A record's field is under the AI policy."""
        if about.get("field") and text:
            self._check_field(about)
        if about.get("field") or about.get("is_html"):
            if len(text) > MAX_HTML_LENGTH:
                raise UserError(_("This text is too long. The limit is %s characters.", MAX_MESSAGE_LENGTH))
            _title, text = pages.readable(text, "")
        return str(text.strip() and self._checked_text(text))

    def _check_field(self, about: dict[str, Any]) -> None:
        name, field = str(about.get("model")), str(about["field"])
        if about.get("res_id"):
            self._through_gate("read", {"model": name, "id": about["res_id"], "fields": [field]})
            return
        access = ReadAccess(self.env["ai.gate"]._call_context(Origin(self.agent_id.id)))
        try:
            model = access.model(name)
            if not access.sees_whole(model, access.field(model, field)):
                raise UserError(_("Save the record first, so that the AI policy of its company can be applied."))
        except Denial as denial:
            raise UserError(denial.message) from None

    def _chatter(self, about: dict[str, Any], with_notes: bool) -> tuple[dict[str, Any], str]:
        """A message may go to a customer, so its draft is made without the internal notes and the tracked changes."""
        found = self._through_gate(
            "read_chatter", {"model": about.get("model"), "id": about.get("res_id"), "limit": limits.ROWS}
        )
        messages = [each for each in found["messages"] if with_notes or each["kind"] == "message"]
        if not messages:
            raise UserError(_("This record has no messages yet."))
        kept = writing.latest(messages)
        is_cut = len(kept) < len(messages) or len(found["messages"]) < found["total"]
        note = _("The chatter is long, so this rests on its latest %s messages.", len(kept)) if is_cut else ""
        return {"record": found["record"][1], "messages": kept}, note

    def _through_gate(self, tool: str, arguments: dict[str, Any]) -> dict[str, Any]:
        outcome = self.env["ai.gate"].call_tool(tool, arguments, self.agent_id.id)
        if outcome["status"] != "ok":
            raise UserError(outcome["message"])
        return dict(outcome["result"])
