"""A caller's text as the content of an HTML field or a message."""

import re

from lxml import html
from markupsafe import Markup, escape

from odoo.tools import html_sanitize

TAG_NAMES = (
    "a|b|blockquote|br|code|del|div|em|embed|font|form|h[1-6]|hr|i|iframe|img|li|link|object|ol|p|pre|s|script|small"
    "|span|strong|style|sub|sup|svg|table|tbody|td|th|thead|tr|u|ul|video|audio"
)
#: Every attribute needs a value, so that "x<b and c>d" stays text.
TAG = re.compile(rf"""(</?(?:{TAG_NAMES})(?:\s+[\w-]+\s*=\s*(?:"[^"]*"|'[^']*'|[^\s"'<>]+))*\s*/?>)""", re.IGNORECASE)
#: Attributes that make a reader's browser fetch something, which would carry data out.
FETCHING = ("src", "srcset", "poster", "background", "data")
OWN_IMAGE = re.compile(r"/web/image/[\w/.-]+")


def to_html(text: str) -> Markup:
    """Markup is kept, without scripts, styles or outside resources. Anything else is text, whole."""
    parts = TAG.split(text)
    if len(parts) == 1:
        paragraphs = re.split(r"\n\s*\n", text.strip())
        return Markup().join(Markup("<p>%s</p>") % Markup("<br>").join(part.splitlines()) for part in paragraphs)
    source = "".join(part if place % 2 else part.replace("<", "&lt;") for place, part in enumerate(parts))
    clean = html_sanitize(source, sanitize_attributes=True, strip_style=True, strip_classes=True)
    root = html.fragment_fromstring(str(clean or ""), create_parent="div")
    for element in list(root.iterdescendants()):
        if any(not OWN_IMAGE.fullmatch(element.get(name)) for name in FETCHING if name in element.attrib):
            element.drop_tree()
    return escape(root.text or "") + Markup("".join(html.tostring(child, encoding="unicode") for child in root))
