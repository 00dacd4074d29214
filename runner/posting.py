"""A model's answer as the body of a message."""

import re

from markupsafe import Markup, escape

from ..util.text import storable

BOLD = re.compile(r"\*\*(?=\S)([^*\n]+?)(?<=\S)\*\*")


def as_message(text: str) -> Markup:
    """Paragraphs, line breaks and bold. All else stays text, so there is no link, image or mention."""
    paragraphs = re.split(r"\n\s*\n", storable(text).strip())
    lines = ([Markup(BOLD.sub(r"<b>\1</b>", str(escape(line)))) for line in each.splitlines()] for each in paragraphs)
    return Markup().join(Markup("<p>%s</p>") % Markup("<br>").join(each) for each in lines)
