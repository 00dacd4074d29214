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
