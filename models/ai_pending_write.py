import base64
from dataclasses import replace
from datetime import timedelta
from typing import Any

from odoo import _, api, fields, models
from odoo.exceptions import AccessError, UserError

from .. import compat
from ..customize import installer
from ..gate import dispatcher
from ..gate.calls.external_call import FetchedFile, StartedCall
from ..gate.context import CallContext
from ..gate.executor import CUSTOMIZATION, EXTERNAL_CALL, INSTALL, RECORDS, Preview
from ..gate.origin import MCP_CLIENT, Origin, Place
from ..gate.writes import replacement
from ..gate.writes.amendment import Amendment
from ..gate.writes.preview.amendable import amendable
from ..gate.writes.preview.viewer import View, Viewer, in_one_line
from ..gate.writes.proposal import AMENDED, REHEARSED, Proposal
from ..util.large_json import LargeJson
from ..util.notification import notification
from ..util.text import storable

STATES = [
    ("pending", "To Confirm"),
    ("approved", "Under Way"),
    ("applied", "Applied"),
    ("rejected", "Rejected"),
    ("expired", "Expired"),
    ("stale", "Out of Date"),
    ("failed", "Failed"),
    ("undone", "Undone"),
    (REHEARSED, "Rehearsed"),
]
KINDS = [(RECORDS, "Records"), (EXTERNAL_CALL, "Outside Odoo"), (CUSTOMIZATION, "Customization"), (INSTALL, "Install")]
MAX_REASON_LENGTH = 1_000
RELOAD = {"type": "ir.actions.client", "tag": "reload"}
#: A fetched file is kept this long for a proposal that might be previewed again.
FILE_KEPT = timedelta(days=7)
#: What holds business data. Whoever decides sees it through `card`, and nobody else at all.
PRIVATE: dict[str, Any] = {"groups": compat.NO_ACCESS, "readonly": True, "prefetch": "private"}


class AiPendingWrite(models.Model):
    """Stores a proposal, shows it, and checks who may decide on it. What becomes of it is up to `Proposal`."""

    _name = "ai.pending.write"
    _inherit = ["ai.journal.mixin", "mail.thread", "mail.activity.mixin"]
    _description = "AI Proposal"
    _order = "id desc"
    # So that a supervisor can close an activity by hand.
    _mail_post_access = "read"

    name = fields.Char("Proposal", required=True, readonly=True)
    state = fields.Selection(STATES, "Status", default="pending", required=True, readonly=True, index=True)
    user_id = fields.Many2one("res.users", "Requested by", required=True, readonly=True, index=True, ondelete="cascade")
    company_id = fields.Many2one("res.company", readonly=True)
    agent_id = fields.Many2one("ai.agent", readonly=True)
    supervisor_id = fields.Many2one(
        "res.users", readonly=True, index="btree_not_null", help="Decides, where an agent asked as its own user."
    )
    run_id = fields.Many2one("ai.run", readonly=True, index="btree_not_null")
    task_id = fields.Many2one(related="run_id.task_id")
    from_mcp = fields.Boolean("Asked by an MCP Client", readonly=True)
    # Not emptied with its connection, which would lift its ceiling.
    connection_id = fields.Many2one("ai.mcp.connection", readonly=True, index="btree_not_null", ondelete="cascade")
    tool = fields.Char(required=True, readonly=True)
    model_id = fields.Many2one("ir.model", readonly=True, ondelete="cascade")
    expires_at = fields.Datetime("Expires on", readonly=True)
    decided_by_id = fields.Many2one("res.users", "Decided by", readonly=True)
    decided_at = fields.Datetime("Settled on", readonly=True)
    undone_at = fields.Datetime("Undone on", readonly=True)
    kind = fields.Selection(KINDS, default=RECORDS, required=True, readonly=True)
    is_change = fields.Boolean(default=True, readonly=True)
    undoable = fields.Boolean(readonly=True)
    cleared = fields.Boolean(readonly=True, help="Its details were deleted, as the retention settings ask.")
    code = fields.Char("Cause", readonly=True)
    replaces_id = fields.Many2one("ai.pending.write", readonly=True, index="btree_not_null")
    replacement_ids = fields.One2many("ai.pending.write", "replaces_id", "Previewed Again As", readonly=True)
    amended_by_id = fields.Many2one("res.users", "Corrected by", readonly=True)
    amended_fields = fields.Char("Corrected Fields", readonly=True)
    left_out = fields.Integer("Rows Left Out", readonly=True)

    arguments = fields.Text(**PRIVATE)
    #: Of an MCP client's call. Only the latest proposal for that call has it.
    call_digest = fields.Char(**PRIVATE)
    environment = fields.Json(**PRIVATE)
    #: Its fingerprint, and how it was previewed: `after` which proposals, and whether with `onchanges`.
    seal = fields.Json(**PRIVATE)
    preview = LargeJson("Stored Preview", **PRIVATE)
    settlement = fields.Json(**PRIVATE)
    #: The file that was fetched for it.
    cargo = fields.Binary(**{**PRIVATE, "prefetch": False}, attachment=False)
    undo = LargeJson(**{**PRIVATE, "prefetch": False})

    card = fields.Json("Preview", compute="_compute_card")
    message = fields.Text(compute="_compute_card")
    summary = fields.Char(compute="_compute_card")
    is_own = fields.Boolean(compute="_compute_card")
    can_decide = fields.Boolean(compute="_compute_card")
    can_reject = fields.Boolean(compute="_compute_card")
    can_undo = fields.Boolean(compute="_compute_card")
    can_refresh = fields.Boolean(compute="_compute_card")

    def init(self) -> None:
        self.env.cr.execute(
            """CREATE UNIQUE INDEX IF NOT EXISTS ai_pending_write_call_index
                   ON ai_pending_write (call_digest) WHERE call_digest IS NOT NULL"""
        )

    @api.depends("state", "replacement_ids")
    @api.depends_context("uid")
    def _compute_card(self) -> None:
        for proposal in self:
            card = own._card() if (own := proposal._private()) else {}
            shown = ("message", "can_decide", "can_reject", "can_undo", "can_refresh")
            proposal.update({name: card.get(name, False) for name in shown})
            proposal.update(
                {"card": card, "is_own": bool(card), "summary": bool(card) and in_one_line(card["preview"])}
            )

    def action_confirm(self) -> dict[str, Any] | bool:
        """Apply each, oldest first. One that cannot be applied gets a state that says why, and nothing is raised."""
        waiting = self._locked()._seen_whole()._still_waiting()
        installs = waiting.filtered(lambda proposal: proposal.kind == INSTALL)
        if len(installs) > 1:
            raise UserError(_("Confirm one install at a time."))
        for proposal in waiting - installs:
            if isinstance(started := Proposal(proposal).confirm(self.env.user), StartedCall):
                dispatcher.complete(proposal._call_context(), started)
        asking = [action for each in waiting - installs if (action := each._dialog())]
        reloads = any(each.kind == CUSTOMIZATION and each.state == "applied" for each in waiting)
        if (installs and installer.install(Proposal(installs))) or reloads:
            return dict(RELOAD)
        return asking[0] if len(self) == 1 and asking else True

    def action_reject(self, reason: str | None = None) -> bool:
        """The run that asked is told the reason."""
        if not isinstance(reason or "", str) or len(reason or "") > MAX_REASON_LENGTH:
            raise UserError(_("A reason is a text of at most %s characters.", MAX_REASON_LENGTH))
        for proposal in self._locked()._still_waiting():
            Proposal(proposal).reject(self.env.user, storable(reason or "").strip())
        return True

    def action_amend(
        self, values: dict[str, Any], parts: dict[str, dict[str, Any]] | None = None, without: list[str] | None = None
    ) -> int:
        """Correct it, and return the id of the proposal that replaces it. `Amendment` explains the arguments."""
        proposal = self.ensure_one()._locked()._seen_whole()
        amendment = Amendment(values or {}, parts or {}, without or [])
        with self.env.cr.savepoint():
            fresh = replacement.amend(Proposal(proposal), amendment, self.env.user)
        return int(fresh.record.id)

    def action_confirm_selected(self) -> dict[str, Any]:
        """For the list, which would not show that some were not applied."""
        action = self.action_confirm()
        is_done = all(each.state == "applied" for each in self)
        return action if is_done and isinstance(action, dict) else self._tally("applied", "approved")

    def action_reject_selected(self) -> dict[str, Any]:
        self.action_reject()
        return self._tally("rejected")

    def _tally(self, *wanted: str) -> dict[str, Any]:
        labels, by_state = self._fields["state"]._description_selection(self.env), self.grouped("state")
        counts = [f"{label}: {len(by_state[state])}." for state, label in labels if state in by_state]
        if "stale" in by_state:
            counts.append(_("A proposal that is out of date has changed nothing. Open it to preview it again."))
        return notification(" ".join(counts), is_warning=not by_state.keys() <= set(wanted))

    def action_undo(self) -> bool:
        """Take each back, newest first. If one cannot be, none is, and the error says why."""
        with self.env.cr.savepoint():
            for proposal in self._locked()._seen_whole()[::-1].filtered(lambda proposal: proposal.state != "undone"):
                Proposal(proposal).undo(self.env.user)
                proposal.run_id._notify()
                proposal._update_outcome()
        return True

    def action_refresh(self) -> dict[str, Any]:
        """Preview it again, as a new proposal."""
        proposal = self.ensure_one()._locked()._seen_whole()
        proposal._still_waiting()
        if not proposal.replacement_ids:
            replacement.refresh(Proposal(proposal))
            proposal.run_id._notify()
            proposal._update_outcome()
        return self._form(proposal.replacement_ids.id)

    @api.model
    def _form(self, proposal_id: int) -> dict[str, Any]:
        return {
            "type": "ir.actions.act_window",
            "res_model": self._name,
            "views": [(False, "form")],
            "res_id": proposal_id,
        }

    def _locked(self) -> Any:
        """These proposals, oldest first, with their private fields. Raises unless all are the caller's to decide."""
        as_requester = ["&", ("user_id", "=", self.env.uid), ("supervisor_id", "=", False)]
        domain = [("id", "in", self.ids), "|", ("supervisor_id", "=", self.env.uid), *as_requester]
        own = self.sudo(False).search(domain, order="id")
        if set(own.ids) != set(self.ids):
            raise AccessError(_("Only the person who asked for a change, or the agent's supervisor, can decide on it."))
        self.flush_model()
        query = "SELECT id FROM ai_pending_write WHERE id = ANY(%s) ORDER BY id FOR NO KEY UPDATE"
        # Losing a race is expected here, and Odoo then tries the request again.
        self.env.cr.execute(query, [own.ids], log_exceptions=False)
        own.invalidate_recordset()
        # sudo: the caller's own proposals. What they ask for is done through `_call_context`, without sudo.
        return own.sudo().sorted(_place)

    def _owners(self) -> Any:
        return self.user_id | self.supervisor_id

    def _view(self) -> View:
        if self.env.user != self.supervisor_id:
            return View(self.preview, whole=True)
        return Viewer(self.env, self.company_id.id).view(self.preview)

    def _seen_whole(self) -> Any:
        if not all(proposal._view().whole for proposal in self):
            raise AccessError(self._out_of_sight())
        return self

    def _out_of_sight(self) -> str:
        return str(_("You may not read all that this would change, so you can only reject it."))

    def _dialog(self) -> dict[str, Any] | None:
        if self.state != "applied":
            return None
        if follows := self.settlement.get("follows"):
            return self._form(follows)
        # One that Odoo opened for an agent's user is of no use to the supervisor.
        return None if self.supervisor_id else self.settlement.get("action")

    def _ask_supervisor(self) -> None:
        if not self.supervisor_id:
            return
        # sudo: a reminder about the addon's own row. It sends no mail: one task can make hundreds.
        quiet = self.sudo().with_context(mail_activity_quick_update=True, lang=self.supervisor_id.lang)
        quiet.activity_schedule("ai_gate.activity_decide", summary=self.name, user_id=self.supervisor_id.id)

    def _still_waiting(self) -> Any:
        self.filtered(lambda each: each.state == "pending" and Proposal(each).state == "expired")._close("expired")
        return self.filtered(lambda each: each.state == "pending")

    def _call_context(self) -> CallContext:
        """That of the user who made the call, with the language and the companies that they had then."""
        origin = self.run_id._gate_origin() if self.run_id else Origin(self.agent_id.id or None)
        if self.from_mcp:
            origin = self.connection_id._gate_origin() if self.connection_id else MCP_CLIENT
        call_context = self.env(user=self.user_id.id, context=self.environment)["ai.gate"]._call_context(origin)
        file = self.with_context(bin_size=False, bin_size_cargo=False).cargo
        return replace(
            call_context,
            lost_a_company=call_context.companies != self.environment["allowed_company_ids"],
            runs_onchanges=bool(self.seal and self.seal.get("onchanges")),
            fetched_file=FetchedFile(base64.b64decode(file)) if file else None,
        )

    @api.model
    def _insert_for(self, call_context: CallContext, values: dict[str, Any], preview: Preview) -> Any:
        """Store a proposal, with all that `_call_context` needs."""
        origin, env = call_context.origin, call_context.env
        return self._insert(
            {
                **values,
                **self._track_record_values(origin, preview),
                "user_id": env.uid,
                "company_id": env.company.id,
                "agent_id": origin.agent_id,
                "supervisor_id": origin.unattended and env["ai.agent"].browse(origin.agent_id).supervisor_id.id,
                "run_id": origin.run_id,
                "from_mcp": origin.place is Place.MCP,
                "connection_id": origin.connection_id,
                "environment": dict(env.context),
            }
        )

    @api.model
    def _alike(self, user_id: int, tool: str, arguments: str, domain: list[Any]) -> Any:
        # sudo: proposals of the same user for the very same call.
        return self.sudo().search(
            [("user_id", "=", user_id), ("tool", "=", tool), ("arguments", "=", arguments), *domain]
        )

    @api.model
    def _approved_in(self, run_id: int) -> Any:
        """The external calls that the run's worker is to make."""
        return self._waiting_in(run_id, "approved").filtered(lambda proposal: proposal.kind == EXTERNAL_CALL)

    @api.model
    def _waiting_in(self, run_id: int, state: str = "pending") -> Any:
        by_the_run = ["|", ("replaces_id", "=", False), ("replaces_id.code", "=", AMENDED)]
        # sudo: the proposals of the run that is being executed.
        return self.sudo().search([("run_id", "=", run_id), ("state", "=", state), *by_the_run]).sorted(_place)

    @api.model
    def _rehearsed_in(self, run_id: int) -> Any:
        """With those of the run that has queued this one, which would be applied by now."""
        # sudo: the proposals of the run that is being executed, and of its parent.
        run = self.env["ai.run"].sudo().browse(run_id)
        domain = [("run_id", "in", (run | run.parent_id).ids), ("state", "=", REHEARSED), ("cleared", "=", False)]
        return run.env[self._name].search(domain, order="id")

    def _on_settled(self) -> None:
        """Tell whoever waits for it."""
        if self.supervisor_id:
            self.activity_ids.unlink()
        self.run_id._on_settled()
        if self.replaces_id:
            self._update_outcome()

    def _update_outcome(self) -> None:
        """For what happens to a proposal after its run may have ended."""
        run = self.run_id._line()[:1]
        run.item_id._follow(run)
        run.inbox_id.modified(["state"])

    def _close(self, code: str) -> None:
        for proposal in self:
            Proposal(proposal).close(code)

    @api.model
    def _cron_expire(self) -> None:
        self.search([("state", "=", "pending"), ("expires_at", "<=", fields.Datetime.now())])._close("expired")

    @api.autovacuum
    def _gc_fetched_files(self) -> None:
        self.search([("cargo", "!=", False), ("decided_at", "<", fields.Datetime.now() - FILE_KEPT)]).cargo = False

    def _outcome(self) -> dict[str, Any]:
        """As `call_tool` would give it now."""
        return Proposal(self._private()).outcome().as_json()

    def _amendable(self, preview: dict[str, Any]) -> dict[str, Any] | None:
        takes_values = any(
            each.takes_corrections for each in self.env["ai.gate"]._get_tools() if each.name == self.tool
        )
        return amendable(self.env(context={"lang": self.environment["lang"]}), preview, takes_values)

    def _card(self) -> dict[str, Any]:
        """As the chat and the form draw it."""
        own = self._private()
        proposal, view = Proposal(own), own._view()
        state = proposal.state
        message = proposal.explanation() if state != "rejected" or own.cleared or own.settlement.get("message") else ""
        return {
            "id": own.id,
            "state": state,
            "title": own.name,
            "message": message if view.whole else own._out_of_sight() if state == "pending" else "",
            "expires_at": fields.Datetime.to_string(own.expires_at),
            "can_decide": view.whole and state == "pending",
            "can_reject": state == "pending",
            "can_undo": view.whole and state == "applied" and own.undoable,
            "can_refresh": view.whole and proposal.can_refresh(),
            "amendable": own._amendable(view.preview) if view.whole and state == "pending" else None,
            "action": own._dialog(),
            "next": own.replacement_ids._card() if own.replacement_ids else None,
            "preview": view.preview,
            "output": (own.settlement or {}).get("result", {}).get("text") if own.kind != RECORDS else None,
            "progress": installer.progress(proposal) if own.kind == INSTALL and state == "approved" else None,
            "reloads": own.kind in (CUSTOMIZATION, INSTALL) and state == "applied",
        }


def _place(proposal: Any) -> int:
    """Proposals are applied oldest first, and a corrected one keeps the place of its original."""
    return _place(proposal.replaces_id) if proposal.replaces_id.code == AMENDED else int(proposal.id)
