from contextlib import suppress
from typing import Any

from odoo import api, fields, models, tools

from .. import compat
from ..gate import admission, dispatcher, environment
from ..gate.access.conventions import CONVENTIONS, Conventions
from ..gate.access.read_access import ReadAccess
from ..gate.caller import CallerStatus
from ..gate.context import CallContext
from ..gate.inputs.names import as_id
from ..gate.journal import Journal
from ..gate.origin import Origin
from ..gate.policy.protected import Protection
from ..gate.policy.rules import Ruling
from ..gate.tool import Tool
from ..gate.verdict import Denial, Operation
from ..gate.writes.sandbox.tables import Layout
from ..prompting.page import describe
from ..settings import PARAMETERS, Settings, revision
from ..tools.assistant.docs_index import DocsIndex
from ..tools.catalog import TOOLS
from ..tools.common_models import COMMON_MODELS

PROTECTION = Protection()
#: No agent has this id, so it has no capability.
NO_AGENT = 0
#: One query for all that changes from call to call. The ORM would take one for each, and read all columns.
CALLER_STATUS = """
    SELECT (SELECT active FROM res_users WHERE id = %(user)s),
           ARRAY(SELECT gid FROM res_groups_users_rel WHERE uid = %(user)s),
           EXISTS (SELECT FROM ai_ban WHERE user_id IN (%(user)s, %(requester)s)
                      AND (expires_at IS NULL OR expires_at > %(now)s)),
           (SELECT count(*) FROM ai_log WHERE %(counted)s AND user_id = %(user)s
               AND create_date > %(now)s::timestamp - interval '1 minute' AND code IS DISTINCT FROM 'limit'),
           ARRAY(SELECT ARRAY[key, value] FROM ir_config_parameter WHERE key = ANY(%(parameters)s))
"""


def _origin(agent_id: object) -> Origin:
    return Origin(None if agent_id is None or agent_id is False else as_id(agent_id) or NO_AGENT)


class AiGate(models.AbstractModel):
    _name = "ai.gate"
    _description = "AI Gate"

    @api.model
    def list_tools(self, agent_id: int | None = None) -> list[dict[str, Any]]:
        """The tools on offer to the caller. An agent only narrows them."""
        return self._list_tools(_origin(agent_id))

    @api.model
    def call_tool(self, name: str, arguments: Any = None, agent_id: int | None = None) -> dict[str, Any]:
        """Take one call through the gate, as the caller. It never commits, and raises on nothing that it is sent."""
        return self._call_tool(name, arguments, _origin(agent_id))

    @api.model
    def is_stopped(self) -> bool:
        """Whether Stop All AI is on."""
        return Settings.load(self.env).stopped

    @api.model
    def _get_tools(self) -> list[Tool]:
        """Extend this to add a tool."""
        # `_call_context` has just read the settings. An RPC caller's context can hold only plain data.
        known = self.env.context.get("ai_gate_settings")
        current = known.revision if isinstance(known, Settings) else revision(self.env)
        return [*TOOLS, *self.env["ai.action.tool"]._tools(current), *self.env["ai.mcp.tool"]._tools(current)]

    @api.model
    def _get_protection(self) -> Protection:
        """Extend this, with `dataclasses.replace`, to protect more."""
        return PROTECTION

    @api.model
    def _get_conventions(self) -> Conventions:
        """Extend this, with `dataclasses.replace`, to say what another app means by its data."""
        return CONVENTIONS

    @api.model
    def _get_form_contexts(self) -> dict[str, dict[str, Any]]:
        """Extend this for a model that Odoo's own screens edit only in a certain context."""
        # Without it, counting a product would add a second quant to the one that is there.
        return {"stock.quant": {"inventory_mode": True}}

    @api.model
    def _get_form_only_fields(self) -> dict[str, list[str]]:
        """Extend this for a computed field that follows a change in a form, but not in `create` or `write`."""
        return {
            # Each follows a new manager if it was the old one, which only a form's `_origin` still knows.
            "hr.employee": ["coach_id", "leave_manager_id", "expense_manager_id"],
            # They are not stored, and a task recurs only if they are sent along.
            "project.task": ["repeat_interval", "repeat_unit", "repeat_type"],
        }

    @api.model
    def _call_context(self, origin: Origin | None = None) -> CallContext:
        """Look up all that the gate needs of the addon's models, for a call by the user of this environment."""
        env, origin = environment.rebuilt(self.env), origin or Origin()
        gate = self.with_env(env)
        caller = gate._caller_status(origin)
        current = caller.settings.revision
        ceilings = [] if origin.ceiling is None else [origin.ceiling]
        if origin.agent_id is not None:
            ceilings.append(env["ai.agent"]._ceilings(current).get(origin.agent_id, frozenset()))
        return CallContext(
            env,
            origin,
            caller,
            capabilities=env["ai.capability"]._by_code(current),
            ceilings=tuple(ceilings),
            rules=env["ai.policy.rule"]._index(current, origin.tried_rules),
            protection=gate._get_protection(),
            get_tools=gate.with_context(ai_gate_settings=caller.settings)._get_tools,
            get_table_layout=gate._table_layout,
            journal=Journal(
                env["ai.log"], env["ai.violation"], env["ai.run"], env["ai.pending.write"], env["ai.grant"]
            ),
            form_contexts=gate._get_form_contexts(),
            form_only_fields=gate._get_form_only_fields(),
            conventions=gate._get_conventions(),
        )

    @api.model
    def _caller_status(self, origin: Origin) -> CallerStatus:
        env = self.env
        env["res.users"].flush_model(["active"])
        env["ai.ban"].flush_model()
        env["ir.config_parameter"].flush_model()
        # An agent's many runs share one user. Their steps, their provider's slots and the budgets limit them.
        is_counted = not (origin.unattended or origin.is_rehearsal)
        given = {"user": env.uid, "requester": origin.requester_id, "counted": is_counted}
        env.cr.execute(CALLER_STATUS, {**given, "now": fields.Datetime.now(), "parameters": PARAMETERS})
        active, groups, banned, calls, stored = env.cr.fetchone()
        return CallerStatus(
            is_ai_user=bool(active) and env.user.has_group("ai_gate.group_ai_user"),
            groups=compat.group_ids(env.user, groups),
            ban_notice=env["ai.ban"]._notice(origin.requester_id) if banned else "",
            account_fault=env["ai.agent"].browse(origin.agent_id)._fault(env.user) if origin.unattended else "",
            calls_in_last_minute=calls,
            settings=Settings.read(dict(stored)),
        )

    @api.model
    def _list_tools(self, origin: Origin) -> list[dict[str, Any]]:
        return [tool.listing() for tool in admission.offered(self._call_context(origin))]

    @api.model
    def _call_tool(self, name: object, arguments: object, origin: Origin) -> dict[str, Any]:
        call_context = self._call_context(origin)
        return dispatcher.complete(call_context, dispatcher.dispatch(call_context, name, arguments)).as_json()

    @api.model
    def _obstacle(self, origin: Origin | None = None) -> tuple[str, str] | None:
        """The code and the message of what keeps the caller from AI altogether."""
        refusal = admission.caller_refusal(self._call_context(origin))
        return (refusal.code, refusal.message) if refusal else None

    @api.model
    def _ceiling(self, agent: models.BaseModel) -> frozenset[str]:
        return self._call_context(Origin(agent.id)).held

    @api.model
    def _usable_models(self) -> dict[str, str]:
        """What the caller may do with the everyday models, as far as the chat's suggestions care."""
        access = ReadAccess(self._call_context())
        readable = (name for name in COMMON_MODELS if name in self.env and access.can_read(self.env[name]))
        decide = access.context.policy.decide
        return {name: "write" if decide(Operation.WRITE, name).ruling is Ruling.ALLOW else "read" for name in readable}

    @api.model
    def _describe_page(self, page: dict[str, Any]) -> str:
        call_context = self._call_context()
        with suppress(Denial), call_context.rolled_back():
            if "read" in call_context.held and page["model"] in self.env:
                return describe(ReadAccess(call_context), page)
        return ""

    @api.model
    def _check_records(self, model: str, ids: list[int]) -> Any:
        """Raise a `Denial` unless Odoo's rights and the AI policy let the caller read all of these."""
        call_context = self._call_context()
        with call_context.rolled_back():
            access = ReadAccess(call_context)
            return access.records(access.model(model), ids)

    @api.model
    @tools.ormcache("self.env.lang")
    def _docs_index(self) -> DocsIndex:
        return DocsIndex(self.env)

    @api.model
    @tools.ormcache()
    def _table_layout(self) -> Layout:
        return Layout.read(self.env)
