"""The environment that a call runs in."""

from collections.abc import Collection
from functools import cache, partial
from typing import NamedTuple
from zoneinfo import available_timezones

import pytz

from odoo import api


def rebuilt(env: api.Environment) -> api.Environment:
    """The caller's environment without sudo, and with a context of only language, time zone and their own companies.

    An RPC caller can send any context, and keys such as `default_state` or `tracking_disable` change what the ORM does.
    """
    given, person = env.context, cache(partial(_Preferences.load, env))
    languages = [code for code, _name in env["res.lang"].get_installed()]
    lang = _valid(given.get("lang"), languages) or _valid(person().lang, languages) or "en_US"
    zone = _valid(given.get("tz"), _zones()) or _valid(person().tz, _zones()) or "UTC"
    own = list(env.user._get_company_ids())
    asked = given.get("allowed_company_ids")
    companies = [id_ for id_ in asked if type(id_) is int and id_ in own] if isinstance(asked, list | tuple) else []
    companies = list(dict.fromkeys(companies or [person().company, *own]))
    return env(context={"lang": lang, "tz": zone, "allowed_company_ids": companies}, su=False)


class _Preferences(NamedTuple):
    company: int
    lang: str | None
    tz: str | None

    @classmethod
    def load(cls, env: api.Environment) -> "_Preferences":
        """In SQL: the ORM would take two queries, and read all columns."""
        env["res.users"].flush_model(["company_id", "partner_id"])
        env["res.partner"].flush_model(["lang", "tz"])
        query = "SELECT u.company_id, lang, tz FROM res_users u JOIN res_partner p ON p.id = partner_id WHERE u.id = %s"
        env.cr.execute(query, [env.uid])
        return cls(*env.cr.fetchone())


@cache
def _zones() -> frozenset[str]:
    # Odoo's own code uses pytz.
    return frozenset(available_timezones()).intersection(pytz.all_timezones)


def _valid(name: object, names: Collection[str]) -> str | None:
    return name if isinstance(name, str) and name in names else None
