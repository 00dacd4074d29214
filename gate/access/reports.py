"""What the models that are SQL queries are built on, as far as the words of those queries tell."""

import re
from collections import Counter
from contextlib import closing
from dataclasses import dataclass

from odoo import api, models

from ...db import is_collision
from .copies import FieldKey


@dataclass(frozen=True)
class Report:
    model: str
    #: How often each word stands in its query, and in the views below it. None if the query could not be had.
    words: Counter[str] | None

    def reads(self, model: models.BaseModel) -> bool:
        return self.words is None or model._table in self.words

    def exposure(self, env: api.Environment, hidden: FieldKey) -> set[FieldKey | tuple[str, None]]:
        """What of the report has to be hidden with a field: nothing, its field of that name, or all of it."""
        model, name = env[hidden[0]], hidden[1]
        field = model._fields[name]
        if self.words is None:
            return {(self.model, None)}
        column = field.relation if field.type == "many2many" and field.store else name
        held = field.store or field.company_dependent
        if not held or model._name == self.model or not self.reads(model) or column not in self.words:
            return set()
        # Named once or as `x AS x`, it is only passed on.
        if name in env[self.model]._fields and self.words[column] == 1:
            return {(self.model, name)}
        return {(self.model, None)}


def read_reports(env: api.Environment) -> list[Report]:
    env.cr.execute(
        "SELECT relname, pg_get_viewdef(oid) FROM pg_class WHERE relkind IN ('v', 'm') AND pg_table_is_visible(oid)"
    )
    views = dict(env.cr.fetchall())
    reports = []
    for model in env.values():
        if not model._auto and not model._abstract:
            query = _query(model, views)
            reports.append(Report(model._name, None if query is None else _words(query, views, {model._table})))
    return reports


def _query(model: models.BaseModel, views: dict[str, str]) -> str | None:
    try:
        with closing(model.env.cr.savepoint()):
            # sudo: only the text of the query is wanted, and it is not run.
            query = model.sudo()._table_query or views.get(model._table, "")
            return query if isinstance(query, str) else str(model.env.cr.mogrify(query).decode())
    except Exception as error:
        if is_collision(error):
            raise
        return None


def _words(query: str, views: dict[str, str], seen: set[str]) -> Counter[str]:
    words = Counter(re.findall(r"\w+", re.sub(r'\b(\w+)"? as "?\1\b', r"\1", query.lower())))
    for view in words.keys() & views.keys() - seen:
        words += _words(views[view], views, seen | {view})
    return words
