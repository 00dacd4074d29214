"""What a note or an activity asks for."""

from .request import WriteRequest


class ChatterRequest(WriteRequest):
    """It adds to its records' chatter and sets none of their fields, so a rule may waive its condition for it."""
