"""`get_environment`, `list_skills`, `use_skill` and `present_choices`."""

from odoo import _lt, release

from ...api import ATTENDED, Arguments, Dates, Invalid, Kind, ReadAccess, Result, Tool, schemas
from ...gate.outcome import Instructions
from ...util.suggest import quote

MOST_CHOICES = 8
CHOICE_CHARS = 120


def get_environment(access: ReadAccess, _arguments: Arguments) -> Result:
    env = access.env
    # sudo: which apps are installed is no secret, and only Settings users may read the list.
    modules = env["ir.module.module"].sudo().search([("state", "=", "installed")])
    return {
        "version": release.major_version,
        "edition": "Enterprise" if "web_enterprise" in modules.mapped("name") else "Community",
        "company": [env.company.id, env.company.display_name],
        "enabled_companies": [[company.id, company.display_name] for company in env.companies],
        "currency": env.company.currency_id.display_name,
        "user": [env.uid, env.user.name],
        "language": env.lang,
        "time_zone": env.context["tz"],
        "now": Dates(access).now.isoformat(),
        "apps": sorted(modules.filtered("application").mapped("shortdesc")),
        "optional_modules": sorted(each.name for each in modules if not each.application and each.name != "base"),
    }


def list_skills(access: ReadAccess, _arguments: Arguments) -> Result:
    skills = access.env["ai.skill"]._offered(access)
    return {"skills": [{"name": skill.code, "description": skill.description or skill.name} for skill in skills]}


def use_skill(access: ReadAccess, arguments: Arguments) -> Result:
    skills, wanted = access.env["ai.skill"]._offered(access), arguments["name"].strip().casefold()
    found = skills.filtered(lambda skill: skill.code == wanted.replace(" ", "_") or skill.name.casefold() == wanted)
    if not found:
        raise Invalid(f"There is no skill {quote(wanted)}. Skills: {', '.join(skills.mapped('code')) or 'none'}.")
    return {"name": found[0].code, "instructions": Instructions(found[0].instructions)}


def present_choices(access: ReadAccess, arguments: Arguments) -> Result:
    choices = list(dict.fromkeys(filter(None, map(str.strip, arguments["choices"]))))
    if len(choices) <= 1:
        raise Invalid("Give at least two different choices, as a list.")
    if not access.context.origin.run_id:
        access.note("There is no chat to show these in. Put the question to the user yourself.")
    return {"question": arguments["question"], "choices": choices}


GET_ENVIRONMENT = Tool(
    name="get_environment",
    label=_lt("Look at this Odoo"),
    description="Odoo's version, the company, the user, the time and the installed apps.",
    schema=schemas.arguments({}),
    capabilities=("ask",),
    handler=get_environment,
    category="knowledge",
    tags=("ask",),
)
LIST_SKILLS = Tool(
    name="list_skills",
    label=_lt("List the skills"),
    description="List the guides on how to answer certain questions rightly.",
    schema=schemas.arguments({}),
    capabilities=("ask",),
    handler=list_skills,
    category="knowledge",
    tags=("ask", "skill"),
    public=True,
)
USE_SKILL = Tool(
    name="use_skill",
    label=_lt("Read a skill"),
    description="Read one of those guides.",
    schema=schemas.arguments({"name": schemas.TEXT}),
    capabilities=("ask",),
    handler=use_skill,
    category="knowledge",
    tags=("ask", "skill"),
    public=True,
)
PRESENT_CHOICES = Tool(
    name="present_choices",
    label=_lt("Ask you"),
    description="Ask the user to pick one of a few options, as buttons. Gives their choice.",
    schema=schemas.arguments(
        {
            "question": {**schemas.TEXT, "maxLength": 1_000},
            "choices": {
                "type": "array",
                "items": {"type": "string", "maxLength": CHOICE_CHARS},
                "maxItems": MOST_CHOICES,
            },
        }
    ),
    capabilities=("ask",),
    handler=present_choices,
    category="interface",
    tags=("ask",),
    kind=Kind.QUESTION,
    places=ATTENDED,
    public=True,
)
