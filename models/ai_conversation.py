import textwrap
from datetime import timedelta
from typing import Any

from odoo import _, api, fields, models
from odoo.exceptions import AccessError, UserError

from ..customize import installer
from ..documents import limits
from ..gate.environment import rebuilt
from ..runner import history_search
from ..runner.states import BUSY, WAITING
from ..settings import Settings
from ..util.text import storable

MAX_MESSAGE_LENGTH = 20_000
MAX_MESSAGES = 200
MAX_TOKEN_LENGTH = 100
MAX_ID = 2**31 - 1
NAME_LENGTH = 60
LISTED = 50
MAX_SEARCH_LENGTH = 200


def _is_id(value: Any) -> bool:
    return isinstance(value, int) and not isinstance(value, bool) and 0 <= value <= MAX_ID


class AiConversation(models.Model):
    _name = "ai.conversation"
    _description = "AI Conversation"
    _order = "updated_at desc, id desc"

    name = fields.Char(readonly=True, help="The start of the first message.")
    user_id = fields.Many2one(
        "res.users", default=lambda self: self.env.user, required=True, readonly=True, index=True, ondelete="cascade"
    )
    agent_id = fields.Many2one("ai.agent", readonly=True)
    updated_at = fields.Datetime(default=fields.Datetime.now, readonly=True)
    room = fields.Integer(readonly=True, help="Characters of history that its model was found to take. 0 if not known.")

    def _compute_display_name(self) -> None:
        # Odoo shows a display name to whoever can read a record that points here, and the name is the user's words.
        for conversation in self:
            conversation.display_name = _("Conversation %s", conversation.id)

    @api.model
    def panel_state(self) -> dict[str, Any]:
        """What the chat panel needs when it opens."""
        self = self._as_caller()
        installer.recover(self.env)
        providers = self.env["ai.provider"]
        personas = self.env["ai.agent"]._personas()
        problem = self._problem(personas)
        return {
            "ready": not problem,
            "problem": problem,
            "notice": "" if problem else providers._for_agent(self.env["ai.agent"]._for_chat()).notice or "",
            "max_length": MAX_MESSAGE_LENGTH,
            "max_files": limits.FILES_PER_MESSAGE,
            "max_file_size": limits.FILE_BYTES,
            "models": self.env["ai.gate"]._usable_models(),
            "prompts": self.env["ai.starter.prompt"]._for_panel(),
            "agents": [
                {
                    "id": agent.id,
                    "name": agent.name,
                    "notice": providers._for_agent(agent).notice or "",
                    "capabilities": sorted(self.env["ai.gate"]._ceiling(agent)),
                }
                for agent in personas
            ],
            "conversations": self.history()["conversations"],
        }

    @api.model
    def history(self, search: str = "", limit: int = LISTED) -> dict[str, Any]:
        """The caller's latest conversations that hold all the words of `search`, and whether there are more."""
        self = self._as_caller()
        if not isinstance(search, str) or len(search) > MAX_SEARCH_LENGTH:
            raise UserError(_("Search for a text of at most %s characters.", MAX_SEARCH_LENGTH))
        if not (_is_id(limit) and limit):
            raise UserError(_("The limit must be a whole number above 0."))
        own = [("user_id", "=", self.env.uid), ("name", "!=", False)]
        if search.strip():
            found = history_search.mentioning(self.search(own), search, limit + 1)
        else:
            found = self.search(own, limit=limit + 1)
        return {
            "conversations": [
                {"id": each.id, "name": each.name, "updated_at": fields.Datetime.to_string(each.updated_at)}
                for each in found[:limit]
            ],
            "more": len(found) > limit,
        }

    @api.model
    def start(self, agent_id: int | None = None) -> int:
        """Open a conversation with a persona, the default one if none is named, and return its id."""
        self = self._as_caller()
        if agent_id and not _is_id(agent_id):
            raise UserError(_("An assistant is chosen by its id."))
        agent = self.env["ai.agent"]._for_chat(agent_id or None)
        self._check_rate("ai.conversation")
        values = {"name": False, "user_id": self.env.uid, "agent_id": agent.id, "updated_at": fields.Datetime.now()}
        # sudo: nobody may create conversations directly. This one is the caller's own, with the server's values.
        return int(self.sudo().create(values).id)

    def upload(self, name: str, data: str) -> dict[str, Any]:
        """Keep a file, given in base64, for a message. The result has the `id` that `send` takes."""
        self = self._as_caller()._own()
        if obstacle := self.env["ai.gate"]._obstacle():
            raise UserError(obstacle[1])
        return dict(self.env["ai.upload"]._add(self, name, data))

    def discard_upload(self, attachment_id: int) -> bool:
        self = self._as_caller()._own()
        self.env["ai.upload"]._remove(self, attachment_id)
        return True

    def send(
        self,
        text: str,
        page: dict[str, Any] | None = None,
        token: str | None = None,
        attachment_ids: list[int] | None = None,
    ) -> int:
        """Start a run on a message, and return its id. Sent again with the same `token`, it starts no second run."""
        self = self._as_caller()._own()
        if attachment_ids and isinstance(text, str) and not text.strip():
            text = _("Have a look at this.")
        return self._send(self._checked_text(text), self._describe(page), token, attachment_ids)

    def retry(self, run_id: int, token: str | None = None) -> int:
        """As `send`, with the message of one of its runs and the page that was open then."""
        self = self._as_caller()._own()
        own = [("conversation_id", "=", self.id), ("id", "=", run_id if _is_id(run_id) else 0)]
        if not (run := self.env["ai.run"].search(own)):
            raise UserError(_("This conversation has no such message."))
        transcript = run._transcript()
        return self._send(
            self._checked_text(transcript.text), transcript.page, token, [file["id"] for file in transcript.files]
        )

    def _send(self, text: str, page: str, token: str | None, attachment_ids: Any = None) -> int:
        if token and not (isinstance(token, str) and token.isprintable() and len(token) <= MAX_TOKEN_LENGTH):
            raise UserError(_("A message's token must be a text of at most %s characters.", MAX_TOKEN_LENGTH))
        # sudo: the runs of the caller's own conversation.
        runs = self.env["ai.run"].sudo().search([("conversation_id", "=", self.id)])
        if token and (sent := runs.filtered(lambda run: run.send_token == token)):
            return int(sent.id)
        self._check_may_send(runs)
        agent = self.env["ai.agent"]._for_chat(self.agent_id.id)
        start, *rest = textwrap.wrap(" ".join(text.split())[: 2 * NAME_LENGTH], NAME_LENGTH)
        name = self.name or start + ("…" if rest else "")
        # sudo: the caller's own conversation. The write also makes two sends at once take turns.
        self.sudo().write({"name": name, "updated_at": fields.Datetime.now()})
        self.env["ai.provider"]._for_agent(agent)._adapter()
        files = self.env["ai.upload"]._take(self, attachment_ids) if attachment_ids else ()
        run = self.env["ai.run"]._launch(
            agent, text, page, files, conversation_id=self.id, send_token=token or "", **runs._marks()
        )
        # A new message is the user's answer to what was proposed: "no, make it five".
        runs.filtered(lambda earlier: earlier.state == WAITING).action_cancel()
        self._withdraw_proposals()
        return int(run.id)

    def _withdraw_proposals(self) -> None:
        """Stopping a run withdraws those that it waits for. One that was previewed again can outlive its run."""
        waiting = [("run_id.conversation_id", "=", self.id), ("state", "=", "pending")]
        # sudo: the proposals of the caller's own conversation.
        self.env["ai.pending.write"].sudo().search(waiting)._close("withdrawn")

    def thread(self, from_run_id: int = 0) -> dict[str, Any]:
        """The conversation as the panel draws it, from that run on."""
        self = self._as_caller()._own()
        if not _is_id(from_run_id or 0):
            raise UserError(_("A run is chosen by its id."))
        installer.recover(self.env)
        runs = self.env["ai.run"].search(
            [("conversation_id", "=", self.id), ("id", ">=", from_run_id or 0)], order="id"
        )
        return {
            "id": self.id,
            "name": self.name or "",
            "agent_id": self.agent_id.id,
            "runs": runs._for_panel(),
            "obstacle": (self.env["ai.gate"]._obstacle() or (None,))[0],
        }

    def rename(self, name: str) -> bool:
        self = self._as_caller()._own()
        name = " ".join(storable(name).split()) if isinstance(name, str) else ""
        if not 0 < len(name) <= 2 * NAME_LENGTH:
            raise UserError(_("A conversation's name has 1 to %s characters.", 2 * NAME_LENGTH))
        # sudo: the caller's own conversation.
        return self.sudo().write({"name": name})

    def remove(self) -> bool:
        """Delete it with all that was said in it. Its runs' figures, its proposals and the log stay."""
        self = self._as_caller()._own()
        runs = self.env["ai.run"].search([("conversation_id", "=", self.id)])
        runs.action_cancel()
        self._withdraw_proposals()
        # sudo: the caller's own conversation, and the entries that the record rule shows to them.
        self.env["ai.run.entry"].search([("run_id", "in", runs.ids)]).sudo().unlink()
        return self.sudo().unlink()

    @api.autovacuum
    def _gc_unused(self) -> None:
        unused = self.search([("name", "=", False), ("updated_at", "<", fields.Datetime.now() - timedelta(days=1))])
        # Help with a text has a run, and no name.
        self.env["ai.run.entry"].search([("run_id.conversation_id", "in", unused.ids)]).unlink()
        unused.unlink()

    def _as_caller(self) -> Any:
        """These records without sudo, in a context rebuilt from a valid language, time zone and companies."""
        asked, env = self.env.context, self.env(context={}, su=False)
        user = env.user
        if not user.has_group("ai_gate.group_ai_user"):
            raise AccessError(_("You do not have access to the assistant."))
        companies, own = asked.get("allowed_company_ids") or [], user._get_company_ids()
        if not isinstance(companies, list | tuple) or not all(_is_id(each) and each in own for each in companies):
            raise AccessError(_("You do not have access to one of the selected companies. Reload the page."))
        return self.with_env(rebuilt(env(context=asked)))

    def _own(self) -> Any:
        if (
            len(self) != 1
            or not _is_id(self.id)
            or not self.search([("id", "=", self.id), ("user_id", "=", self.env.uid)])
        ):
            raise AccessError(_("This conversation does not exist, or is not yours."))
        return self

    def _problem(self, personas: Any) -> dict[str, Any] | None:
        if obstacle := self.env["ai.gate"]._obstacle():
            return {"code": obstacle[0], "message": obstacle[1], "can_fix": False}
        providers = self.env["ai.provider"]
        try:
            self.env["ai.agent"]._for_chat()
        except UserError as error:
            return {"code": "no_agent", "message": str(error), "can_fix": False}
        if any(providers._for_agent(agent).active for agent in personas):
            return None
        can_fix = self.env.user.has_group("base.group_system")
        return {"code": "no_provider", "message": providers._none_set_up(), "can_fix": can_fix}

    def _checked_text(self, text: Any) -> str:
        if isinstance(text, str) and len(text) > MAX_MESSAGE_LENGTH:
            message = _(
                "This message has %(length)s characters, and the limit is %(limit)s. Shorten it, or send it in parts.",
                length=len(text),
                limit=MAX_MESSAGE_LENGTH,
            )
            raise UserError(message)
        if not isinstance(text, str) or not storable(text).strip():
            raise UserError(_("Write a message first."))
        return storable(text).strip()

    def _check_may_send(self, runs: Any) -> None:
        if obstacle := self.env["ai.gate"]._obstacle():
            raise UserError(obstacle[1])
        if not self.agent_id:
            raise UserError(_("This assistant was deleted. Start a new conversation."))
        if any(run.state in BUSY for run in runs):
            raise UserError(_("The assistant is still working on your last message. Wait for it, or press Stop."))
        if len(runs) >= MAX_MESSAGES:
            raise UserError(_("This conversation has reached its limit of %s messages. Start a new one.", MAX_MESSAGES))
        self._check_rate("ai.run")

    def _check_rate(self, model: str) -> None:
        limit = Settings.load(self.env).messages_per_minute
        recent = [("user_id", "=", self.env.uid), ("create_date", ">", self.env.cr.now() - timedelta(minutes=1))]
        if self.env[model].search_count(recent, limit=limit) >= limit:
            raise UserError(_("You can send %s messages a minute. Wait a moment, then try again.", limit))

    def _describe(self, page: Any) -> str:
        if not page:
            return ""
        if not isinstance(page, dict) or not isinstance(page.get("model"), str) or not _is_id(page.get("res_id") or 0):
            raise UserError(_("The open page must be given as a model's name and a record's id."))
        return str(self.env["ai.gate"]._describe_page(page))
