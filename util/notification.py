"""What a button returns to tell the person who pressed it something."""

from typing import Any


def notification(message: str, is_warning: bool = True) -> dict[str, Any]:
    """A warning stays until it is closed. The view reads its records again, as after any other button."""
    params = {"message": message, "type": "warning" if is_warning else "success", "sticky": is_warning}
    return {
        "type": "ir.actions.client",
        "tag": "display_notification",
        "params": {**params, "next": {"type": "ir.actions.act_window_close"}},
    }
