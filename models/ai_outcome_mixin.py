from odoo import api, fields, models

from ..runner.outcomes import OUTCOMES, outcome_of
from ..runner.states import DONE


class AiOutcomeMixin(models.AbstractModel):
    """For rows whose `state` follows their `run_id`."""

    _name = "ai.outcome.mixin"
    _description = "AI Gate Outcome"

    outcome = fields.Selection(
        OUTCOMES,
        compute="_compute_outcome",
        store=True,
        help="The status or, once the run is done, what became of any proposal that was not applied.",
    )

    # Not on the proposals, or each one from the chat would cost a search. Their run's `_follow` writes the state again.
    @api.depends(lambda self: () if self._abstract else ("state",))
    def _compute_outcome(self) -> None:
        for row in self:
            row.outcome = outcome_of(row.run_id) if row.state == DONE and row.run_id else row.state
