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
#: Where a run comes from, the most urgent first. The keys are values of `Place`.
PLACES = [("chat", "Chat"), ("inbox", "Inbox"), ("task", "Task"), ("item", "Work Item")]
