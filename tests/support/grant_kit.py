"""An agent whose supervisor grants it changes."""

from types import SimpleNamespace

from ...models import ai_grant
from .agent_kit import AgentKit
from .model_server import say


class GrantKit(AgentKit):
    """A sample is drawn while `self.draw` is below the grant's share, which at first it never is."""

    def setUp(self):
        super().setUp()
        self.draw = 0.99
        self.patch(ai_grant, "random", SimpleNamespace(random=lambda: self.draw))

    def attempt(self, *calls, task=None):
        """The proposals of a run that makes these calls, as the supervisor has them. One that waits is left so."""
        (task or self.task).action_stop()
        self.model.forget()
        run = self.run_task(*calls, say("Done."), task=task)
        return run.proposal_ids.sorted("id")

    def confirmed(self, *calls):
        proposal = self.attempt(*calls)
        proposal.action_confirm()
        self.drive()
        return proposal

    def track_record(self):
        self.env.flush_all()
        self.env.invalidate_all()
        return self.env["ai.track.record"].with_user(self.boss).search([])

    def granted(self, example, **bounds):
        """Confirm one such change, and grant its kind as the track record's button does."""
        proposal = self.confirmed(example)
        row = self.track_record().search(proposal._same_kind())
        grants = self.env["ai.grant"].with_user(self.boss)
        return grants.browse(grants.with_context(**row.action_grant()["context"]).create(bounds).id)
