"""Whether a report or a mail template shows what the AI policy hides.

A template can call any method, so its source does not tell what it shows. What it has read is in the ORM's cache.
"""

from collections.abc import Callable, Iterator

from odoo import api, fields, models
from odoo.tools import html2plaintext

from ... import compat
from ...api import ReadAccess, Refused, translator

TEXT = ("char", "text", "html")


def checked(access: ReadAccess, name: str, render: Callable[[api.Environment], str]) -> str:
    """The HTML that `render` gives in the environment that it is handed. Raises if that shows anything hidden."""
    if not access.context.policy.hides_anything:
        return render(access.env)
    _ = translator(access.env)
    access.env.invalidate_all()
    html = render(access.env(context={**access.env.context, "prefetch_fields": False}))
    shown = " ".join(f"{html2plaintext(html)} {html}".split())
    for records, field, rules in list(_hidden_and_read(access)):
        # It may be in the customer's language.
        languages = [code for code, _name in access.env["res.lang"].get_installed()] if field.translate else [None]
        # sudo: a report reads with more rights than its user. The values only decide, and are not shown.
        versions = (record for code in languages for record in records.sudo().with_context(lang=code))
        if any(_may_show(field, record[field.name], shown) for record in versions):
            what = access.label(records, field)
            message = _("“%(name)s” would show %(what)s, which the AI policy denies reading.", name=name, what=what)
            raise Refused("policy", message, rules=rules)
    return html


def _hidden_and_read(access: ReadAccess) -> Iterator[tuple[models.BaseModel, fields.Field, frozenset[int]]]:
    for name in filter(access.env.registry.__contains__, access.context.policy.index):
        model = access.env[name]
        for field in model._fields.values():
            for visibility in (access.by_policy(model, None), access.by_policy(model, field)):
                if visibility.rules and field.name != "id" and (records := compat.cached_records(model, field)):
                    yield access.hidden(visibility, records.exists()), field, visibility.rules


def _may_show(field: fields.Field, value: object, shown: str) -> bool:
    """An address block reads a phone number even where it leaves it out, so a text counts only if it is there."""
    if not value or field.type not in TEXT:
        return bool(value)
    lines = (html2plaintext(value) if field.type == "html" else str(value)).splitlines()
    return any(" ".join(line.split()) in shown for line in lines if line.strip())
