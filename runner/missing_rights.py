"""What an agent's user lacks for its work, as far as that shows without asking a model."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from odoo import _

from .. import compat
from ..gate.origin import Origin
from ..gate.policy.capability import Lack
from ..gate.policy.rules import Rule
from ..gate.verdict import Operation

MODEL_NAME = re.compile(r"\b\w+(?:\.\w+)+|\bx_\w+")
#: For each operation of a rule: the capability that it takes, and the ORM's name for it.
NEEDS = {
    Operation.WRITE: ("write", "write"),
    Operation.CREATE: ("write", "create"),
    Operation.DELETE: ("delete", "unlink"),
}
#: The ORM's operation behind each tool that does more than read.
OPERATIONS = {"create_record": "create", "update_record": "write", "delete_record": "unlink"}
#: Each is a model, and an operation of the ORM.
Needs = Iterable[tuple[str, str]]


class MissingRights:
    def __init__(self, agent: Any) -> None:
        """`agent` is in sudo, and has a user. Only the names of capabilities, models and groups come out."""
        self.agent = agent
        self.env = agent.env
        self.call_context = agent._own_env()["ai.gate"]._call_context(Origin(agent.id))

    def sentences(self, task: Any = None) -> list[str]:
        needs = [*self._needs_of_rules(), *(self._needs_of(task) if task else ())]
        return [*self._of_capabilities(), *self._of_policy(), *self._of_access_rights(needs)]

    def _of_capabilities(self) -> Iterator[str]:
        check, known = self.call_context.capability_check, self.call_context.capabilities
        by_lack = self.agent.capability_ids.grouped(lambda each: check.lacks(known.get(each.code)))
        for each in by_lack.get(Lack.GROUP, ()):
            yield _(
                "The capability %(name)s is limited to groups that the agent's user is not in: %(groups)s.",
                name=each.name,
                groups=_names(each.group_ids),
            )
        for each in by_lack.get(Lack.COMPANY, ()):
            yield _("The capability %s is limited to other companies than that of the agent's user.", each.name)
        if off := by_lack.get(Lack.DISABLED):
            yield _("These capabilities of the agent are switched off: %s.", _names(off))

    def _rules(self) -> list[Rule]:
        policy = self.call_context.policy
        return [rule for model in policy.index for rule in policy.rules(model, None)]

    def _of_policy(self) -> Iterator[str]:
        allowed = {operation for rule in self._rules() for operation in rule.allows}
        if self.call_context.policy.reading_needs_allow and Operation.READ not in allowed:
            yield _("No rule of the Access Policy lets the agent's user read anything.")
        if "write" in self.call_context.held and not allowed & {Operation.WRITE, Operation.CREATE}:
            yield _("No rule of the Access Policy lets the agent's user create or change anything.")

    def _needs_of_rules(self) -> Needs:
        """Of the rules for its groups. Opening much of which it can use some is usual, as a pilot's roles do."""
        needs = [
            (rule.model, NEEDS[operation][1])
            for rule in self._rules()
            for operation in rule.allows & NEEDS.keys()
            if rule.group and NEEDS[operation][0] in self.call_context.held
        ]
        return [] if any(self._may(*need) for need in needs) else needs

    def _needs_of(self, task: Any) -> Needs:
        """The models that it names, those that are queued for it, and those that its last start was refused."""
        named = MODEL_NAME.findall(f"{task.instruction or ''} {task.item_instruction or ''}")
        needs = [(name, "read") for name in named]
        if task_id := task._origin.id:
            actions = self.env["ir.actions.server"].search([("ai_task_id", "=", task_id)])
            needs += [(action.model_name, "read") for action in actions]
        if last := task.last_run_id:
            refused = [("run_id.task_id", "=", task_id), ("run_id", ">=", last.id), ("code", "=", "access")]
            for name, tool in self.env["ai.log"]._read_group(refused, ["model_name", "tool"]):
                needs += [(name, "read"), (name, OPERATIONS.get(tool, "read"))]
        return needs

    def _may(self, model: str, operation: str) -> bool:
        return model not in self.env or compat.has_model_access(self.call_context.env[model], operation)

    def _of_access_rights(self, needs: Needs) -> Iterator[str]:
        lacking = {model: operation for model, operation in needs if not self._may(model, operation)}
        for model, operation in sorted(lacking.items()):
            if self.env[model]._abstract or self.call_context.protection.model_kind(model):
                continue
            granting = [("model_id.model", "=", model), (f"perm_{operation}", "=", True)]
            yield _(
                "The agent's user lacks access rights to %(label)s (%(model)s). These groups have them: %(groups)s.",
                label=self.env["ir.model"]._get(model).name,
                model=model,
                groups=_names(self.env["ir.model.access"].search(granting).group_id - self._outsiders()) or _("none"),
            )

    def _outsiders(self) -> Any:
        return self.env.ref("base.group_portal") | self.env.ref("base.group_public")


def _names(records: Any) -> str:
    return ", ".join(records.mapped("display_name"))
