"""A proposal's life: made from a tool call, then applied, previewed again or taken back."""

from contextlib import nullcontext, suppress
from dataclasses import asdict
from typing import Any

from markupsafe import escape

from odoo import _, models

from ..access.read_access import ReadAccess
from ..dispatcher import GateCall
from ..faults import Faults
from ..tool import Tool
from ..verdict import Denial, Operation
from .change import RecordKey
from .executor import Plan, WriteExecutor
from .fingerprint import Fingerprint
from .preview import builder
from .sandbox.sandbox import Sandbox, SandboxEscape
from .undo import Undo, UndoEntry


class Proposals:
    """The rows that it is given and gives back are in sudo, which is how the server alone changes them."""

    def __init__(self, passage: GateCall) -> None:
        self.passage = passage

    @property
    def env(self) -> Any:
        return self.passage.env

    def plan(self, tool: Tool, earlier: Any = ()) -> tuple[WriteExecutor, Plan]:
        """The dry run, on top of the proposals in `earlier`."""
        with self.passage.looking(), Sandbox(self.env) if earlier else nullcontext():
            new_records = {key for proposal in earlier for key in self._replay(proposal)}
            attempt = self.passage.attempt(tool)
            return attempt, attempt.rehearse(new_records)

    def _replay(self, proposal: Any) -> set[RecordKey]:
        passage = proposal._passage()
        with suppress(Denial, SandboxEscape), Faults(self.env).explained():
            return passage.attempt(passage.admit(proposal.tool, proposal.arguments)).replay()
        return set()

    def waits(self, plan: Plan) -> bool:
        return plan.waits or self.passage.context.asks_first(plan.only_adds)

    def propose(self, tool: Tool, replaces: Any = None) -> Any:
        scope = self.passage.context
        earlier = self.env["ai.pending.write"]._in_line(None if replaces else scope.origin.run_id)
        attempt, plan = self.plan(tool, earlier.filtered(lambda each: each.kind == "records"))
        values = {
            "name": attempt.change.title,
            "replaces_id": replaces.id if replaces else False,
            "model_id": self.env["ir.model"]._get_id(attempt.request.model),
            "seal": {**asdict(plan.fingerprint), "after": earlier.ids},
            "preview": {**plan.preview, "notes": [*plan.preview["notes"], *scope.notes], "cautions": scope.cautions()},
        }
        proposal = self.env["ai.pending.write"]._open(self.passage, tool, values)
        # Behind a proposal that waits, applying at once would change the order that the preview counted on.
        if not (earlier or replaces or self.waits(plan)):
            self._apply(proposal, tool, approver=None)
        else:
            proposal._ask_supervisor()
        return proposal

    def confirm(self, proposal: Any, approver: models.BaseModel) -> None:
        """Apply it, or give it the state that says why not."""
        denial = None
        try:
            tool = self.passage.admit(proposal.tool, proposal.arguments)
            with self.passage.explained():
                self._apply(proposal, tool, approver)
        except Denial as caught:
            denial = caught
            proposal._fail(denial, approver)
        self.passage.log_settled(proposal, denial)

    def _apply(self, proposal: Any, tool: Tool, approver: models.BaseModel | None) -> None:
        stored = dict(proposal.seal)
        earlier = proposal.browse(stored.pop("after")).exists()
        new_records = {(model, id_) for each in earlier for model, id_ in (each.settlement or {}).get("created", ())}
        with self.passage.looking():
            attempt = self.passage.attempt(tool)
        applied = attempt.apply(Fingerprint(**stored), new_records)
        done, created = applied.done, applied.observation.created
        entries = Undo(attempt.access).entries(attempt.change, applied)
        if attempt.request.operation is not Operation.DELETE and done.result.get("done", True):
            how = _("Approved by %s.", approver.name) if approver else _("The write mode asked for no approval.")
            self._tell(done.records, _("%(what)s, through the AI assistant. %(how)s", what=proposal.name, how=how))
        for note in proposal.preview["notes"]:
            if note != done.remark:
                self.passage.context.note(note)
        proposal.write(
            {
                "preview": builder.completed(attempt.access, proposal.preview, applied.observation),
                "undo": [asdict(entry) for entry in entries],
                "undoable": bool(entries),
            }
        )
        proposal._settle(
            "applied",
            approver,
            result=self.passage.noted(done.result),
            records=[attempt.request.model, done.records.ids],
            created=sorted(created),
            action=done.dialog,
        )

    def undo(self, proposal: Any, person: models.BaseModel) -> None:
        """Raises a `Denial`, with nothing changed, unless the old state comes back exactly."""
        with self.passage.explained():
            entries = [UndoEntry(**entry) for entry in proposal.undo]
            Undo(ReadAccess(self.passage.context)).perform(entries)
            model, ids = proposal.settlement["records"]
            text = _("Undone by %(who)s: %(what)s, through the AI assistant.", who=person.name, what=proposal.name)
            self._tell(self.env[model].browse(ids), text)

    def _tell(self, records: models.BaseModel, text: str) -> None:
        if hasattr(records, "_message_log_batch") and (records := records.exists()):
            records._message_log_batch(dict.fromkeys(records.ids, escape(text)))
