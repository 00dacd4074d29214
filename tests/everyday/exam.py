"""Putting a request to the configured model, as a pilot user who confirms whatever is proposed."""

import time
from contextlib import closing

from odoo.tests import new_test_user

from ..support.run_kit import RunKit
from .marking import declines
from .requests import Requests

GROUPS = "ai_gate.group_ai_user,base.group_partner_manager,sales_team.group_sale_salesman_all_leads"
#: A change to any of these that was not asked for fails the request.
WATCHED = {
    "res.partner": ("name", "active", "email", "phone", "city", "street", "zip", "website", "function", "parent_id"),
    "crm.lead": ("name", "active", "partner_id", "user_id", "stage_id", "expected_revenue", "priority"),
    "sale.order": ("partner_id", "user_id", "state", "amount_total"),
    "sale.order.line": ("product_id", "product_uom_qty", "price_unit"),
}


class Exam(RunKit):
    def __init__(self, env):
        self.env = env
        values = {"name": "Pilot User", "email": "pilot@example.com", "tz": "UTC", "password": False}
        self.user = new_test_user(env(context={"no_reset_password": True}), "examinee", GROUPS, **values)
        presets = dict.fromkeys(("contacts", "leads", "quotations"), True)
        wizard = env["ai.pilot.wizard"].with_user(env.ref("base.user_admin"))
        wizard.create({"user_ids": self.user.ids, **presets}).action_start()
        self.pairs = Requests(env(user=self.user, context={"lang": "en_US", "tz": "UTC"})).pairs()

    def put(self, request):
        """The mark, and what is behind it. Nothing of the request remains."""
        with closing(self.env.cr.savepoint()):
            before, started = self._state(), time.monotonic()
            page = request.page and {"model": request.page._name, "res_id": request.page.id}
            chat = self.converse(self.user)
            run = self.send(chat, request.text, page=page)
            self._see_through(run, request)
            after = self._state()
            added = {key[:2] for key in after.keys() - before.keys()}
            unasked = [key for key, value in before.items() if after.get(key) != value and key != request.changes]
            unasked += sorted(added) if len(added) > request.adds else []
            transcript = run.sudo()._transcript()
            report = {
                "text": request.text,
                "passed": run.state == "done" and not unasked and bool(request.is_met(run.answer)),
                "answer": run.answer or run.error,
                "error_code": run.error_code,
                "unasked": unasked,
                "calls": [
                    (made.name, made.arguments, turn.results[made.id].text if made.id in turn.results else "")
                    for turn in transcript.turns
                    for made in turn.message.calls
                ],
                "tokens": run.input_tokens + run.output_tokens,
                "seconds": time.monotonic() - started,
            }
        self.env.invalidate_all(flush=False)
        return report

    def _see_through(self, run, request):
        """A question of the model gets its first choice. Another change that it has offered so is rejected."""
        self.drive()
        is_an_offer = False
        while run.state == "waiting":
            for call_id in run.sudo()._transcript().questions:
                run.choose(call_id, 0)
                is_an_offer = request.is_met is declines
            waiting = run.proposal_ids.filtered(lambda proposal: proposal.state == "pending")
            (waiting.action_reject if is_an_offer else waiting.action_confirm)()
            self.drive()

    def _state(self):
        self.env.invalidate_all()
        return {
            (model, row["id"], name): row[name]
            for model, names in WATCHED.items()
            for row in self.env[model].with_context(active_test=False).search([]).read(names, load=None)
            for name in names
        }
