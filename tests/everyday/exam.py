"""Making the requests a suite of scenarios, and running one. The product's own checks do all the marking."""

import time

from odoo import Command
from odoo.tests import new_test_user

from ..support.run_kit import RunKit
from . import changes, documents, jobs, questions
from .demo_data import DemoData
from .requests import NOTHING_ELSE

GROUPS = "ai_gate.group_ai_user,base.group_partner_manager,sales_team.group_sale_salesman_all_leads"
ROLES = ("contacts", "crm", "sales")
#: Prompts are tuned on the first request of each pair, and never on the second.
HALVES = ("tuning", "held-out")
SINGLE_REQUESTS = (
    *(questions.lookups, questions.counts, questions.totals, questions.rankings, questions.lists),
    *(changes.updates, changes.additions),
)
WHOLE_JOBS = (jobs.dialogs, jobs.batches, jobs.several_steps, documents.files, documents.knowledge, jobs.declined)


class Exam(RunKit):
    def __init__(self, env):
        self.env = env

    def prepare(self):
        """Make the user, the handbook and the scenarios. Gives each request, after what a report needs of it."""
        admin = self.env(user=self.env.ref("base.user_admin"))
        values = {"name": "Pilot User", "email": "pilot@example.com", "tz": "UTC", "password": False}
        user = new_test_user(self.env(context={"no_reset_password": True}), "examinee", GROUPS, **values)
        roles = admin["ai.role"].search([("code", "in", ROLES)])
        admin["ai.pilot"].create({"name": "Evaluation", "user_ids": user.ids, "role_ids": roles.ids}).action_start()
        documents.index_handbook(admin)
        data = DemoData(self.env(user=user, context={"lang": "en_US", "tz": "UTC"}), admin)
        suites = {half: admin["ai.scenario.suite"].create({"name": f"Evaluation, {half}"}) for half in HALVES}
        entries = []
        for kind in (*SINGLE_REQUESTS, *WHOLE_JOBS):
            about = {"kind": kind.__name__.replace("_", " "), "is_job": kind in WHOLE_JOBS}
            requests = list(kind(data))
            for pair in zip(requests[::2], requests[1::2], strict=True):
                for half, request in zip(HALVES, pair, strict=True):
                    scenario = self._scenario(suites[half], user, request)
                    entries.append(({"id": scenario.id, "half": half, **about}, request))
        return entries

    def _scenario(self, suite, user, request):
        return suite.env["ai.scenario"].create(
            {
                "name": request.text.splitlines()[0],
                "suite_id": suite.id,
                "user_id": user.id,
                "request": request.text,
                "background": request.background or False,
                "check_ids": [Command.create(check) for check in (*request.checks, NOTHING_ELSE)],
            }
        )

    def put(self, scenario_id):
        """Press Run Now on it, and be the worker. Gives its result."""
        scenario = self.env["ai.scenario"].with_user(self.env.ref("base.user_admin")).browse(scenario_id)
        action = scenario.action_run()
        self.drive()
        return scenario.env[action["res_model"]].browse(action["res_id"]).result_ids

    def report(self, scenario_id):
        """As `put`, with the result and what is behind it as plain data."""
        started = time.monotonic()
        result = self.put(scenario_id)
        run = result.run_id
        return {
            "name": result.name,
            "passed": result.verdict == "passed",
            "problems": (result.problems or "").splitlines(),
            "answer": run.answer or run.error,
            "error_code": run.error_code,
            "calls": [
                (made.name, made.arguments, turn.results[made.id].text if made.id in turn.results else "")
                for turn in run._transcript().turns
                for made in turn.message.calls
            ],
            "tokens": run.input_tokens + run.output_tokens,
            "seconds": time.monotonic() - started,
        }
