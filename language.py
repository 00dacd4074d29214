"""Translating in a plain function. Odoo's `_` finds the language through `self.env`, or a request, which runs lack."""

from collections.abc import Callable
from typing import Any

from odoo import _, api


def translator(env: api.Environment) -> Callable[..., str]:
    """Assign it to `_`, so that the texts are exported."""

    def translate(text: str, *args: Any, **kwargs: Any) -> str:
        context = {"lang": env.lang or "en_US"}  # noqa: F841  # Odoo reads it from this frame.
        return str(_(text, *args, **kwargs))

    return translate


def translated(env: api.Environment, text: object) -> str:
    """A text that was marked with Odoo's `_lt`, in the language of `env`."""
    context = {"lang": env.lang or "en_US"}  # noqa: F841  # As above.
    return str(text)
