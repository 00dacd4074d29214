"""The caller's account. In SQL: the ORM would load every column of the user and of their contact for each call."""

from typing import NamedTuple

from odoo import api


class Person(NamedTuple):
    active: bool
    company: int
    lang: str | None
    tz: str | None

    @classmethod
    def of(cls, env: api.Environment) -> "Person":
        env["res.users"].flush_model(["active", "company_id", "partner_id"])
        env["res.partner"].flush_model(["lang", "tz"])
        env.cr.execute(
            """SELECT active IS TRUE, company_id, (SELECT ARRAY[lang, tz] FROM res_partner WHERE id = u.partner_id)
                 FROM res_users u WHERE id = %s""",
            [env.uid],
        )
        active, company, (lang, tz) = env.cr.fetchone() or (False, 0, (None, None))
        return cls(active, company, lang, tz)
