"""An installed language, by its code or its name."""

import re

from odoo import api

from ...util.suggest import quote
from ...util.words import folded
from ..verdict import Invalid


def language_code(env: api.Environment, text: str) -> str:
    """For "Spanish / Español" it takes `es_ES`, either name, or `es` if no other Spanish is installed."""
    installed = dict(env["res.lang"].get_installed())
    wanted = folded(text).replace("-", "_")
    whole = [code for code, name in installed.items() if wanted in map(folded, (code, name, *name.split("/")))]
    found = whole or [
        code
        for code, name in installed.items()
        if wanted in map(folded, (code.partition("_")[0], *re.sub(r"\(.*?\)", "", name).split("/")))
    ]
    if len(found) != 1:
        known = ", ".join(f"{code} ({name})" for code, name in installed.items())
        raise Invalid(
            f"{quote(text)} {'fits several languages' if found else 'is not installed'}. Use one of: {known}."
        )
    return str(found[0])
