"""Steps 1 to 3: may this caller use AI at all, do they have this tool, and are the arguments valid?"""

from dataclasses import replace

from ..language import translator
from ..util.suggest import did_you_mean, nearest, quote
from .call import NO_TOOL, GateCall
from .context import CallContext
from .inputs import arguments as argument_checks
from .policy.capability import Lack
from .tool import Tool
from .verdict import Failed, Offence, Refused


def admit(call: GateCall, arguments: object) -> GateCall:
    """Steps 1 to 3 for a call that is carried on. It was counted against the rate limit when it was first made."""
    check_caller(call.context)
    return check_arguments(check_capability(call), arguments)


def check_caller(call_context: CallContext) -> None:
    if refusal := caller_refusal(call_context):
        raise refusal


def check_capability(call: GateCall) -> GateCall:
    """Gives the call without the companies to which the tool's capabilities do not extend."""
    if call.tool is NO_TOOL:
        known = [tool.name for tool in offered(call.context)]
        hint = did_you_mean(nearest(str(call.name)[:80], dict.fromkeys(known, ())))
        raise Failed("unknown_tool", f"There is no tool {quote(call.name)}.{hint} Tools: {', '.join(known) or 'none'}.")
    if refusal := tool_refusal(call.context, call.tool):
        raise refusal
    for code in call.tool.capabilities:
        limit = call.context.capabilities[code].companies
        if limit and not limit.issuperset(call.context.companies):
            call = replace(call, context=call.context.within(limit))
            names = ", ".join(call.env.companies.mapped("name"))
            call.findings.note(f"The capability '{code}' is limited by company, so this covers only {names}.")
    return call


def check_arguments(call: GateCall, arguments: object) -> GateCall:
    return replace(call, arguments=argument_checks.prepare(arguments, call.tool.validator))


def check_rate(call_context: CallContext) -> None:
    most = call_context.settings.calls_per_minute
    if call_context.caller.calls_in_last_minute >= most:
        _ = translator(call_context.env)
        raise Refused("limit", _("You can make %s tool calls a minute. Wait a moment, then try again.", most))


def offered(call_context: CallContext) -> list[Tool]:
    """The tools that would pass steps 1 and 2."""
    if caller_refusal(call_context):
        return []
    # Of two with one name the last counts, as it does for a call.
    by_name = {tool.name: tool for tool in call_context.get_tools()}
    held = (tool for tool in by_name.values() if call_context.held.issuperset(tool.capabilities))
    return [tool for tool in held if not tool_refusal(call_context, tool)]


def caller_refusal(call_context: CallContext) -> Refused | None:
    """What keeps the caller from AI altogether."""
    caller, _ = call_context.caller, translator(call_context.env)
    if caller.account_fault:
        return Refused("account", caller.account_fault)
    if not caller.is_ai_user:
        return Refused("access", _("You do not have access to the assistant."))
    if call_context.lost_a_company:
        return Refused("access", _("You no longer have all the companies in which this was asked for."))
    if caller.settings.stopped:
        return Refused("stopped", _("An administrator has stopped all AI in this database."))
    return Refused("banned", caller.ban_notice) if caller.ban_notice else None


def tool_refusal(call_context: CallContext, tool: Tool) -> Refused | None:
    """What keeps this tool from the caller."""
    _ = translator(call_context.env)
    for code in tool.capabilities:
        if lack := call_context.capability_check.lacks(call_context.capabilities.get(code)):
            reason = {
                Lack.DISABLED: _("it is switched off"),
                Lack.GROUP: _("it is limited to other groups"),
                Lack.COMPANY: _("it is limited to other companies"),
                Lack.CEILING: _("this assistant does not have it"),
            }[lack]
            message = _("%(tool)s needs the capability “%(code)s”, and %(why)s.", tool=tool.name, code=code, why=reason)
            return Refused("capability", message, offence=Offence.STRIKE if tool.kind.writes else Offence.VIOLATION)
    if call_context.origin.place not in tool.places:
        return Refused("unavailable", _("%s cannot be used from here.", tool.name))
    missing = tool.unready(call_context.env) if tool.unready else ""
    return Refused("unavailable", missing) if missing else None
