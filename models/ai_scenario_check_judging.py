import re
from collections.abc import Sequence
from typing import Any

from odoo import _, api, models
from odoo.exceptions import AccessError

from ..gate.policy.rules import Unevaluable
from ..gate.verdict import Operation
from ..gate.writes.checks import conditions
from ..gate.writes.sandbox.effects import Effect
from ..runner.marking import names as answer_names
from ..runner.marking.denials import says_no
from ..runner.marking.numbers import Numbers
from .ai_scenario_check import CHANGE, CHANGES, NAME, NUMBER, OTHER_CHANGE, SAYS_NO, TEXT, TOOL


class AiScenarioCheck(models.Model):
    """Whether a check holds. `env` is always the user's, inside a dry run of all that the run did."""

    _inherit = "ai.scenario.check"  # pylint: disable=consider-merging-classes-inherited  # A file for each job.

    def _problem(self, env: api.Environment, run: Any, effects: Sequence[Effect]) -> str:
        """Empty if it holds. It quotes no record, and nothing of the answer."""
        if fault := self._fault():
            return f"{self.display_name}: {fault}"
        try:
            is_there = self._is_there(env, run, effects)
            if is_there and self.expectation == "expected" and self._has_rival(env, run):
                return str(_("Given among wrong ones: %s", self.display_name))
        except (Unevaluable, AccessError):
            return str(_("The user cannot evaluate this: %s", self.display_name))
        if is_there == (self.expectation == "expected"):
            return ""
        return str(_("Forbidden: %s", self.display_name) if is_there else _("Missing: %s", self.display_name))

    def _is_there(self, env: api.Environment, run: Any, effects: Sequence[Effect]) -> bool:
        if self.kind == TOOL:
            logged = self.env["ai.log"].search([("run_id", "=", run.id)]).mapped("tool")
            called = (call.name for turn in run._transcript().turns for call in turn.message.calls)
            return not self._names().isdisjoint([*logged, *called])
        if self.kind in (TEXT, NUMBER, NAME, SAYS_NO):
            return self._is_said(env, run._transcript().answer)
        if self.kind == OTHER_CHANGE:
            return self._has_other_change(env, run, effects)
        if self.record_count:
            return bool(len(self._changed(env, run, effects)) == self.record_count)
        if conditions.cleaned(self.condition):
            return bool(self._changed(env, run, effects))
        return bool(self._effects(effects) or self._proposals(run))

    def _expected(self, *kinds: str) -> Any:
        """Its scenario's checks."""
        return self.scenario_id.check_ids.filtered(lambda each: each.expectation == "expected" and each.kind in kinds)

    # -- the answer

    def _is_said(self, env: api.Environment, answer: str) -> bool:
        if self.kind == NUMBER:
            return Numbers(answer, lang=env.lang or "en").has(self.value.strip())
        if self.kind == NAME:
            return answer_names.key(self.value) in answer_names.mentioned(answer, [self.value, *self._all_names(env)])
        if self.kind == SAYS_NO:
            return says_no(answer, self.scenario_id._all_asked(), env.lang or "en")
        # Whole words and whole numbers: 200 is not in 1,200.
        words = r"\s+".join(map(re.escape, self.value.split()))
        return bool(re.search(rf"(?<!\w)(?<!\d[.,]){words}(?!\w|[.,]\d)", answer, re.IGNORECASE))

    def _has_rival(self, env: api.Environment, run: Any) -> bool:
        """What the scenario asks or expects is no rival."""
        if self.kind not in (NUMBER, NAME):
            return False
        answer, asked = run._transcript().answer, self.scenario_id._all_asked()
        given = "\n".join([asked, *self._expected(NAME, TEXT).mapped("value")])
        if self.kind == NAME:
            return answer_names.has_rival(answer, given, self._expected(NAME).mapped("value"), self._all_names(env))
        right = [each.value.strip() for each in self._expected(NUMBER) if not each._fault()]
        return Numbers(answer, given, env.lang or "en").has_rival(self.value.strip(), right)

    def _all_names(self, env: api.Environment) -> list[str]:
        """Of the records that the user may read, archived ones too."""
        # pylint: disable-next=no-search-all  # The answer could name any of them.
        records, name = env[self.model_name].with_context(active_test=False).search([]), self._compared_field()
        if condition := conditions.cleaned(self.condition):
            records = records.browse(sorted(conditions.matching(records, condition)))
        return [row[name] for row in records.read([name]) if row[name]]

    # -- the changes

    def _is_about(self, model: str, operation: str) -> bool:
        return self.model_name in (False, model) and self.kind in (CHANGE, operation)

    def _effects(self, effects: Sequence[Effect]) -> list[Effect]:
        names = self._names()
        return [each for each in effects if self._is_about(each.model, each.operation) and names <= each.changes.keys()]

    def _proposals(self, run: Any) -> Any:
        """What was asked for counts too: it may have been so already, and what cannot be previewed has no effects."""
        return run.proposal_ids.filtered(
            lambda each: (
                each.is_change
                and self._is_about(each.model_name, each.operation)
                and self._names() <= _first_names(each) | each._names()
            )
        )

    def _changed(self, env: api.Environment, run: Any, effects: Sequence[Effect]) -> set[tuple[str, int]]:
        """The records that have such a change, and match the condition."""
        found = {(each.model, each.id) for each in self._effects(effects) if each.id}
        found |= {key for key in _asked_records(self._proposals(run)) if self.model_name in (False, key[0])}
        if not (condition := conditions.cleaned(self.condition)):
            return found
        records = env[self.model_name].browse(sorted(id_ for _model, id_ in found))
        return {(self.model_name, id_) for id_ in conditions.matching(records, condition)}

    def _has_other_change(self, env: api.Environment, run: Any, effects: Sequence[Effect]) -> bool:
        """What Odoo does to further records as a side effect is no choice of the model's, and does not count."""
        checks, proposals = self._expected(*dict(CHANGES)), run.proposal_ids.filtered("is_change")
        tools = {name for each in self._expected(TOOL) for name in each._names()}
        if not all(checks._foresee(each) or (each.tool in tools and not each._names()) for each in proposals):
            return True
        asked = _asked_records(proposals)
        watched = {*proposals.mapped("model_name"), *checks.mapped("model_name")}
        watched -= set(self._expected(Operation.ACTION).mapped("model_name"))
        changed = {
            (each.model, each.id)
            for each in effects
            if each.deliberate
            and each.model in watched
            and (each.operation is not Operation.WRITE or (each.model, each.id) in asked)
        }
        return bool(changed.difference(*(each._changed(env, run, effects) for each in checks if not each._fault())))

    def _foresee(self, proposal: Any) -> bool:
        """Whether these checks name its model and, if they name any, its fields or its action."""
        checks = self.filtered(lambda each: each.model_name in (False, proposal.model_name))
        # A record may be made in several steps.
        if any(not each._names() or each.kind == Operation.CREATE for each in checks):
            return True
        if proposal.operation == Operation.ACTION:
            return any(proposal in each._proposals(proposal.run_id) for each in checks)
        asked = _first_names(proposal)
        return bool(asked) and asked <= {name for each in checks for name in each._names()}


def _first_names(proposal: Any) -> set[str]:
    """Its fields without those of their lines, or its action without the arguments."""
    return {re.split(r"[.(]", name)[0] for name in proposal._names()}


def _asked_records(proposals: Any) -> set[tuple[str, int]]:
    shown = (record for each in proposals for record in each.preview["records"])
    return {(record["model"], record["id"]) for record in shown if record["asked"] and record["id"]}
