"""What the gate looks up about each call's caller. In SQL: the ORM would take a query for each, and all columns."""

from typing import NamedTuple

from odoo import api, fields

from .. import compat
from ..settings import PARAMETERS, Settings
from .origin import Origin

CALLER_STATUS = """
    SELECT (SELECT active FROM res_users WHERE id = %(user)s),
           ARRAY(SELECT gid FROM res_groups_users_rel WHERE uid = %(user)s),
           EXISTS (SELECT FROM ai_ban WHERE user_id IN (%(user)s, %(requester)s)
                      AND (expires_at IS NULL OR expires_at > %(now)s)),
           (SELECT count(*) FROM ai_log WHERE %(counted)s AND user_id = %(user)s
               AND create_date > %(now)s::timestamp - interval '1 minute' AND code IS DISTINCT FROM 'limit'),
           ARRAY(SELECT ARRAY[key, value] FROM ir_config_parameter WHERE key = ANY(%(parameters)s))
"""


class Preferences(NamedTuple):
    company: int
    lang: str | None
    tz: str | None

    @classmethod
    def load(cls, env: api.Environment) -> "Preferences":
        env["res.users"].flush_model(["company_id", "partner_id"])
        env["res.partner"].flush_model(["lang", "tz"])
        query = "SELECT u.company_id, lang, tz FROM res_users u JOIN res_partner p ON p.id = partner_id WHERE u.id = %s"
        env.cr.execute(query, [env.uid])
        return cls(*env.cr.fetchone())


class CallerStatus(NamedTuple):
    active: bool
    groups: frozenset[int]
    #: The caller, or the person for whom they act.
    banned: bool
    calls_in_last_minute: int
    settings: Settings

    @classmethod
    def load(cls, env: api.Environment, origin: Origin) -> "CallerStatus":
        env["res.users"].flush_model(["active"])
        env["ai.ban"].flush_model()
        env["ir.config_parameter"].flush_model()
        # An agent's many runs share one user. Their steps, their provider's slots and the budgets limit them.
        given = {"user": env.uid, "requester": origin.requester_id, "counted": not origin.unattended}
        env.cr.execute(CALLER_STATUS, {**given, "now": fields.Datetime.now(), "parameters": PARAMETERS})
        active, groups, banned, calls, stored = env.cr.fetchone()
        return cls(bool(active), compat.group_ids(env.user, groups), banned, calls, Settings.read(dict(stored)))
