"""Where the gate keeps its own records."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from .outcome import Outcome
from .verdict import Refused

if TYPE_CHECKING:
    from .call import GateCall


@dataclass(frozen=True)
class Journal:
    """The models that the gate writes to. `ai.gate` hands them over, so the gate looks none up by name."""

    logs: Any
    violations: Any
    runs: Any
    proposals: Any
    grants: Any

    def record(self, call: "GateCall", outcome: Outcome) -> Outcome:
        """Step 9: log the call, charge an offence, and note on its run what the model has now read."""
        self.log(call, outcome)
        denial = outcome.denial
        if isinstance(denial, Refused) and denial.offence and not call.context.origin.is_rehearsal:
            self.violations._record(call, denial)
        if run_id := call.context.origin.run_id:
            # An error can quote records too.
            informed = not call.tool.public and not (denial and denial.is_public)
            self.runs._mark(run_id, call.findings.tainted, informed)
        return outcome

    def log(self, call: "GateCall", outcome: Outcome) -> int:
        return int(self.logs._record(call, outcome))

    def retract(self, log_id: int) -> None:
        self.logs._retract(log_id)
