import base64
import json
from datetime import timedelta
from typing import Any

from odoo import _, api, fields, models
from odoo.exceptions import AccessError, UserError

from .. import compat
from ..customize import installer
from ..gate import limits
from ..gate.calls.card import Card
from ..gate.calls.external_call import UNKNOWN_RECALLED, FetchedFile
from ..gate.calls.external_executor import ExternalExecutor
from ..gate.calls.schema_change import SchemaChangeExecutor
from ..gate.dispatcher import GateCall
from ..gate.origin import Origin
from ..gate.tool import Tool
from ..gate.verdict import Denial, Refused, Stale
from ..gate.writes.preview.viewer import View, Viewer, in_one_line
from ..gate.writes.proposal import Proposals
from ..net.errors import UNKNOWN

STATES = [
    ("pending", "To Confirm"),
    ("approved", "Under Way"),
    ("applied", "Applied"),
    ("rejected", "Rejected"),
    ("expired", "Expired"),
    ("stale", "Out of Date"),
    ("failed", "Failed"),
    ("undone", "Undone"),
]
KINDS = [("records", "Records"), ("errand", "Outside Odoo"), ("alteration", "Customization"), ("install", "Install")]
RELOAD = {"type": "ir.actions.client", "tag": "reload"}
#: What confirms each kind. An install is apart, since it commits.
CONFIRMERS: dict[str, Any] = {"records": Proposals, "errand": ExternalExecutor, "alteration": SchemaChangeExecutor}
#: A fetched file is kept this long for a proposal that might be previewed again.
FILE_KEPT = timedelta(days=7)
#: What holds business data. Whoever decides sees it through `card`, and nobody else at all.
PRIVATE: dict[str, Any] = {"groups": compat.NO_ACCESS, "readonly": True, "prefetch": "private"}


class AiPendingWrite(models.Model):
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
    tool = fields.Char(required=True, readonly=True)
    model_id = fields.Many2one("ir.model", readonly=True, ondelete="cascade")
    expires_at = fields.Datetime("Expires on", readonly=True)
    decided_by_id = fields.Many2one("res.users", "Decided by", readonly=True)
    decided_at = fields.Datetime("Settled on", readonly=True)
    undone_at = fields.Datetime("Undone on", readonly=True)
    kind = fields.Selection(KINDS, default="records", required=True, readonly=True)
    is_change = fields.Boolean(default=True, readonly=True)
    undoable = fields.Boolean(readonly=True)
    cleared = fields.Boolean(readonly=True, help="Its details were deleted, as the retention settings ask.")
    code = fields.Char("Cause", readonly=True)
    replaces_id = fields.Many2one("ai.pending.write", readonly=True, index="btree_not_null")
    replacement_ids = fields.One2many("ai.pending.write", "replaces_id", "Previewed Again As", readonly=True)

    arguments = fields.Text(**PRIVATE)
    environment = fields.Json(**PRIVATE)
    seal = fields.Json(**PRIVATE)
    preview = fields.Json("Stored Preview", **PRIVATE)
    settlement = fields.Json(**PRIVATE)
    cargo = fields.Binary(**{**PRIVATE, "prefetch": False}, attachment=False)
    undo = fields.Json(**{**PRIVATE, "prefetch": False})

    card = fields.Json("Preview", compute="_compute_card")
    message = fields.Text(compute="_compute_card")
    summary = fields.Char(compute="_compute_card")
    is_own = fields.Boolean(compute="_compute_card")
    can_decide = fields.Boolean(compute="_compute_card")
    can_reject = fields.Boolean(compute="_compute_card")
    can_undo = fields.Boolean(compute="_compute_card")
    can_refresh = fields.Boolean(compute="_compute_card")

    @api.depends("state", "replacement_ids")
    @api.depends_context("uid")
    def _compute_card(self) -> None:
        for proposal in self:
            card = own._card() if (own := proposal._private()) else {}
            shown = ("message", "can_decide", "can_reject", "can_undo", "can_refresh")
            proposal.update({name: card.get(name, False) for name in shown})
            proposal.update({"card": card, "is_own": bool(card), "summary": card and in_one_line(card["preview"])})

    def action_confirm(self) -> dict[str, Any] | bool:
        """Apply each, oldest first. One that cannot be applied gets a state that says why, and nothing is raised."""
        waiting = self._locked()._seen_whole()._still_waiting()
        installs = waiting.filtered(lambda proposal: proposal.kind == "install")
        if len(installs) > 1:
            raise UserError(_("Confirm one install at a time."))
        for proposal in waiting - installs:
            CONFIRMERS[proposal.kind](proposal._passage()).confirm(proposal, self.env.user)
        asking = [action for each in waiting - installs if (action := each._dialog())]
        reloads = any(each.kind == "alteration" and each.state == "applied" for each in waiting)
        if (installs and installer.install(installs)) or reloads:
            return dict(RELOAD)
        return asking[0] if len(self) == 1 and asking else True

    def action_reject(self) -> bool:
        for proposal in self._locked()._still_waiting():
            proposal._settle("rejected", self.env.user, code="rejected", status="refused")
        return True

    def action_undo(self) -> bool:
        """Take each back, newest first. If one cannot be, none is, and the error says why."""
        with self.env.cr.savepoint():
            for proposal in self._locked()._seen_whole()[::-1].filtered(lambda proposal: proposal.state != "undone"):
                proposal._undo()
        return True

    def action_refresh(self) -> dict[str, Any]:
        """Preview it again, as a new proposal."""
        proposal = self.ensure_one()._locked()._seen_whole()
        proposal._still_waiting()
        if not proposal.replacement_ids:
            if not proposal._can_refresh(proposal.state):
                raise UserError(
                    _("Only a change that is out of date or expired, and not proposed anew, can be previewed again.")
                )
            passage = proposal._passage()
            try:
                tool = passage.admit(proposal.tool, proposal.arguments)
                with passage.explained():
                    fresh = Proposals(passage).propose(tool, replaces=proposal)
            except Denial as denial:
                raise UserError(denial.message) from None
            passage.env["ai.log"]._record(passage, fresh._outcome())
            # Changing the row makes a second click, at the same moment, wait and then find the replacement.
            proposal.expires_at = False
            proposal.run_id._notify()
        return self._form(proposal.replacement_ids.id)

    @api.model
    def _form(self, proposal_id: int) -> dict[str, Any]:
        return {
            "type": "ir.actions.act_window",
            "res_model": self._name,
            "views": [(False, "form")],
            "res_id": proposal_id,
        }

    def _can_refresh(self, state: str) -> bool:
        if (
            state not in ("stale", "expired")
            or self.code == "withdrawn"
            or self.kind != "records"
            or self.replacement_ids
            or self.cleared
        ):
            return False
        repeated = [("run_id", "=", self.run_id.id), ("id", ">", self.id)]
        return not (self.run_id and self._alike(self.user_id.id, self.tool, self.arguments, repeated))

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
        # sudo: the caller's own proposals. What they ask for is done through `_passage`, without sudo.
        return own.sudo()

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
        self.filtered(lambda proposal: proposal.state == "pending" and proposal._is_overdue())._close("expired")
        return self.filtered(lambda proposal: proposal.state == "pending")

    def _is_overdue(self) -> bool:
        return bool(self.expires_at and self.expires_at <= fields.Datetime.now())

    def _passage(self) -> GateCall:
        """The gate, as the original actor with the original companies."""
        origin = self.run_id._gate_origin() if self.run_id else Origin(self.agent_id.id or None)
        passage = GateCall(self.env(user=self.user_id.id, context=self.environment), origin, exact_companies=True)
        if cargo := self.with_context(bin_size=False, bin_size_cargo=False).cargo:
            passage.cargo = FetchedFile(base64.b64decode(cargo))
        return passage

    def _undo(self) -> None:
        if self.state != "applied":
            raise UserError(_("Only an applied change can be undone."))
        if self.cleared:
            raise UserError(self._explanation())
        if not self.undoable:
            message = _(
                "This change cannot be undone: it deleted something, ran an action, posted or sent a message, "
                "or changed nothing."
            )
            raise UserError(message)
        try:
            Proposals(self._passage()).undo(self, self.env.user)
        except Denial as denial:
            raise UserError(_("This change was not undone. %s", denial.message)) from None
        self.write({"state": "undone", "undone_at": fields.Datetime.now(), "undoable": False, "undo": False})
        self.run_id._notify()

    @api.model
    def _propose(self, passage: GateCall, tool: Tool) -> Any:
        return Proposals(passage).propose(tool)

    @api.model
    def _open(self, passage: GateCall, tool: Tool, values: dict[str, Any]) -> Any:
        origin, env = passage.context.origin, passage.env
        if origin.run_id and not values.get("replaces_id"):
            # The model asks again for what a person has previewed again. One of the two is enough.
            again = [("run_id", "=", origin.run_id), ("state", "=", "pending"), ("replaces_id", "!=", False)]
            self._alike(env.uid, tool.name, json.dumps(passage.arguments), again)._close("withdrawn")
        return self._insert(
            {
                **values,
                "user_id": env.uid,
                "company_id": env.company.id,
                "agent_id": origin.agent_id,
                "supervisor_id": origin.unattended and env["ai.agent"].browse(origin.agent_id).supervisor_id.id,
                "run_id": origin.run_id,
                "tool": tool.name,
                "expires_at": fields.Datetime.now() + timedelta(hours=passage.context.settings.proposal_hours),
                "arguments": json.dumps(passage.arguments),
                "environment": dict(env.context),
                "cargo": base64.b64encode(passage.cargo.data) if passage.cargo else False,
            }
        )

    @api.model
    def _open_card(self, passage: GateCall, tool: Tool, card: Card, kind: str, planned: Any = ()) -> Any:
        values = {"name": card.title, "kind": kind, "seal": {"card": card.fingerprint, "planned": list(planned)}}
        cautions = passage.context.cautions()
        lately = [("code", "=", UNKNOWN), ("create_date", ">", fields.Datetime.now() - UNKNOWN_RECALLED)]
        if self._alike(passage.env.uid, tool.name, json.dumps(passage.arguments), lately):
            cautions.append(_("The same call was started before, and it is not known whether it took effect."))
        return self._open(passage, tool, {**values, "is_change": card.is_change, "preview": card.preview(cautions)})

    @api.model
    def _alike(self, user_id: int, tool: str, arguments: str, domain: list[Any]) -> Any:
        # sudo: proposals of the same user for the very same call.
        return self.sudo().search(
            [("user_id", "=", user_id), ("tool", "=", tool), ("arguments", "=", arguments), *domain]
        )

    def _check_card(self, card: Card) -> None:
        if card.fingerprint != self.seal["card"]:
            raise Stale(_("This would no longer do what its preview showed. Nothing was done."))

    @api.model
    def _approved_in(self, run_id: int) -> Any:
        """The errands that the run's worker is to carry out."""
        return self._waiting_in(run_id, "approved").filtered(lambda proposal: proposal.kind == "errand")

    @api.model
    def _waiting_in(self, run_id: int | None, state: str = "pending") -> Any:
        domain = [("run_id", "=", run_id), ("state", "=", state), ("replaces_id", "=", False)]
        # sudo: the proposals of the run that is being executed.
        return self.sudo().search(domain, order="id") if run_id else self.browse()

    @api.model
    def _in_line(self, run_id: int | None) -> Any:
        """Those that a new proposal of the run would come after. Raises if there is no room for it."""
        earlier = self._waiting_in(run_id)
        if len(earlier) >= limits.WAITING_PROPOSALS:
            raise Refused("limit", _("%s changes already wait for the user. Propose more afterwards.", len(earlier)))
        return earlier

    def _fail(self, denial: Denial, person: models.BaseModel | None) -> None:
        state = "stale" if denial.code == "stale" else "failed"
        self._settle(state, person, code=denial.code, status=denial.status, message=denial.message)

    def _settle(self, state: str, person: models.BaseModel | None, **settlement: Any) -> None:
        self.write(
            {
                "state": state,
                "code": settlement.get("code"),
                "decided_by_id": person.id if person else False,
                "decided_at": fields.Datetime.now(),
                "settlement": settlement,
                **({} if state in ("stale", "expired") else {"cargo": False}),
            }
        )
        if self.supervisor_id:
            self.activity_ids.unlink()
        self.run_id._on_settled()
        if self.replaces_id:
            self.run_id.item_id._follow(self.run_id)

    def _close(self, code: str) -> None:
        """End proposals that nobody decided on: `expired`, or `withdrawn` with their run."""
        for proposal in self:
            proposal._settle("expired", None, code=code, status="error")

    @api.model
    def _cron_expire(self) -> None:
        self.search([("state", "=", "pending"), ("expires_at", "<=", fields.Datetime.now())])._close("expired")

    @api.autovacuum
    def _gc_fetched_files(self) -> None:
        self.search([("cargo", "!=", False), ("decided_at", "<", fields.Datetime.now() - FILE_KEPT)]).cargo = False

    def _explanation(self) -> str:
        if self.cleared:
            return str(_("Its details are no longer kept."))
        standard = {
            "rejected": _("The user rejected this change. Nothing was written."),
            "expired": _("This proposal expired before it was confirmed. Nothing was written."),
            "withdrawn": _("This proposal was withdrawn when its request ended. Nothing was written."),
        }
        return str(self.settlement.get("message") or standard.get(self.code, "")) if self.settlement else ""

    def _outcome(self) -> dict[str, Any]:
        """As the result of its tool call."""
        own = self._private()
        if own.state in ("pending", "approved"):
            return {"status": "pending", "write_id": own.id, "preview": own.preview}
        if own.state in ("applied", "undone"):
            return {"status": "ok", "result": own.settlement["result"], "write_id": own.id}
        return {"status": own.settlement["status"], "code": own.code, "message": own._explanation()}

    def _card(self) -> dict[str, Any]:
        """As the chat and the form draw it."""
        own = self._private()
        state = "expired" if own.state == "pending" and own._is_overdue() else own.state
        view = own._view()
        message = own._explanation() if state != "rejected" or own.cleared else ""
        return {
            "id": own.id,
            "state": state,
            "title": own.name,
            "message": message if view.whole else own._out_of_sight() if state == "pending" else "",
            "expires_at": fields.Datetime.to_string(own.expires_at),
            "can_decide": view.whole and state == "pending",
            "can_reject": state == "pending",
            "can_undo": view.whole and state == "applied" and own.undoable,
            "can_refresh": view.whole and own._can_refresh(state),
            "action": own._dialog(),
            "next": own.replacement_ids._card() if own.replacement_ids else None,
            "preview": view.preview,
            "output": (own.settlement or {}).get("result", {}).get("text") if own.kind != "records" else None,
            "progress": installer.progress(own) if own.kind == "install" and state == "approved" else None,
            "reloads": own.kind in ("alteration", "install") and state == "applied",
        }
