"""All that a rule which denies reading has to hide besides what it names."""

from dataclasses import dataclass, replace

from odoo import api

from ..policy.rules import Rule
from ..verdict import Operation
from .copies import Copies
from .reports import Report, read_reports

#: A model's name and a field's, or None for the whole model.
Target = tuple[str, str | None]


@dataclass(frozen=True)
class Hiding:
    copies: Copies
    reports: list[Report]

    @classmethod
    def read(cls, env: api.Environment) -> "Hiding":
        return cls(Copies.read(env), read_reports(env))

    def with_it(self, env: api.Environment, model: str, field: str | None) -> set[Target]:
        if model not in env or (field and field not in env[model]._fields):
            return set()
        hidden: set[Target] = set()
        if field is None:
            hidden = {(report.model, None) for report in self.reports if report.reads(env[model])}
            hidden |= {field_key for field_key in self.copies.of_model(env[model]) if field_key[0] != model}
        else:
            field_keys = self.copies.of((model, field))
            hidden |= field_keys
            for other, name in {
                each for field_key in field_keys for report in self.reports for each in report.exposure(env, field_key)
            }:
                hidden |= self.copies.of((other, name)) if name else {(other, None)}
        return hidden - {(model, field)}

    def derived(self, env: api.Environment, rule: Rule) -> list[Rule]:
        denial = replace(rule, allows=frozenset(), denies=frozenset({Operation.READ}), condition=None, derived=True)
        return [replace(denial, model=model, field=field) for model, field in self.with_it(env, rule.model, rule.field)]
