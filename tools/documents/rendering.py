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
    # Both lists first, since looking at a value puts others in the cache.
    hidden, closed = list(_hidden_and_read(access)), list(_closed_and_read(access))
    for records, field, rules in hidden:
        if _shows_any(records, field, shown):
            what = access.label(records, field)
            message = _("“%(name)s” would show %(what)s, which the AI policy denies reading.", name=name, what=what)
            raise Refused("policy", message, rules=rules)
    if lacking := sorted({records._name for records, field in closed if _shows_any(records, field, shown)}):
        raise access.allows.refusal(lacking, _("“%s” shows other records.", name))
    return html


def _hidden_and_read(access: ReadAccess) -> Iterator[tuple[models.BaseModel, fields.Field, frozenset[int]]]:
    for name in filter(access.env.registry.__contains__, access.context.policy.index):
        model = access.env[name]
        for field in model._fields.values():
            for visibility in (access.by_policy(model, None), access.by_policy(model, field)):
                if visibility.rules and field.name != "id" and (records := compat.cached_records(model, field)):
                    yield access.hidden(visibility, records.exists()), field, visibility.rules


def _closed_and_read(access: ReadAccess) -> Iterator[tuple[models.BaseModel, fields.Field]]:
    """Of the models that no rule opens. Their names show on any link, and their links and switches only steer."""
    for model in map(access.env.get, access.allows.closed):
        names = ("id", "display_name", model._rec_name, "sequence", *models.LOG_ACCESS_COLUMNS)
        for field in model._fields.values() if not model._abstract else ():
            if field.name in names or field.relational or field.type in ("boolean", "selection"):
                continue
            if records := compat.cached_records(model, field):
                yield access.hidden(access.of_model(model), records.exists()), field


def _shows_any(records: models.BaseModel, field: fields.Field, shown: str) -> bool:
    # It may be in the customer's language.
    languages = [code for code, _name in records.env["res.lang"].get_installed()] if field.translate else [None]
    # sudo: a report reads with more rights than its user. The values only decide, and are not shown.
    versions = (record for code in languages for record in records.sudo().with_context(lang=code))
    return any(_may_show(field, record[field.name], shown) for record in versions)


def _may_show(field: fields.Field, value: object, shown: str) -> bool:
    """An address block reads a phone number even where it leaves it out, so a text counts only if it is there."""
    if not value or field.type not in TEXT:
        return bool(value)
    lines = (html2plaintext(value) if field.type == "html" else str(value)).splitlines()
    return any(" ".join(line.split()) in shown for line in lines if line.strip())
