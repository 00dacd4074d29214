"""The states of a run."""

QUEUED = "queued"
RUNNING = "running"
WAITING = "waiting"
DONE = "done"
FAILED = "failed"
CANCELLED = "cancelled"

#: The run needs a worker.
BUSY = (QUEUED, RUNNING)
ACTIVE = (*BUSY, WAITING)
LABELS = [
    (QUEUED, "Queued"),
    (RUNNING, "Running"),
    (WAITING, "Waiting"),
    (DONE, "Done"),
    (FAILED, "Failed"),
    (CANCELLED, "Stopped"),
]
#: Where a call comes from. The keys are values of `Place`.
PLACES = [("chat", "Chat"), ("inbox", "Inbox"), ("task", "Task"), ("subtask", "Sub-task"), ("item", "Work Item")]
#: Such a run queues last, and makes its calls from the place of the run that it stands for.
SCENARIO = "scenario"
#: Where a run comes from, the most urgent first.
RUN_PLACES = [*PLACES, (SCENARIO, "Scenario")]
