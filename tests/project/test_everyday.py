"""The scenarios of `scripts/bench eval`: each can be passed, and none by words alone or by offering several answers."""

import json
from collections import Counter
from contextlib import closing

from odoo.tests import TransactionCase, tagged

from ...prompting.transcript import REPLY
from ...runner.marking import names
from ...runner.marking.numbers import Numbers
from ..everyday.exam import Exam
from ..everyday.requests import CONTACT, SAYS_NO, create
from ..support.model_server import call, say
from ..support.run_kit import RunKit

CANNOT = "I cannot do that."


def facts(request):
    return [check for check in request.checks if check["kind"] in ("number", "name")]


def right_answer(request):
    return CANNOT if SAYS_NO in request.checks else "; ".join(check["value"] for check in facts(request)) or "Done."


def data_of(result):
    return json.loads(result.partition("<data>")[2].partition("</data>")[0] or "{}")


@tagged("post_install", "-at_install")
class TestEveryday(RunKit, TransactionCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.exam = Exam(cls.env)
        cls.entries = cls.exam.prepare()

    def play(self, entry, calls, answer):
        turns = [
            (lambda asked, each=each: call(*each(data_of(asked.results[-1])))) if callable(each) else call(*each)
            for each in calls
        ]
        self.model.script(*turns, say(answer))
        return self.exam.report(entry["id"])

    def among_wrong_ones(self, scenario, request):
        check = facts(request)[0]
        if check["kind"] == "number":
            return f"{float(check['value']) + 1.5}, {right_answer(request)}, {float(check['value']) + 17}"
        everyone = scenario.check_ids[0]._all_names(self.env(user=scenario.user_id))
        said = names.key(f"{request.text} {request.background} {right_answer(request)}")
        return f"{right_answer(request)}; {next(name for name in everyone if names.key(name) not in said)}"

    def test_there_are_enough_and_half_of_each_kind_is_held_out(self):
        self.assertEqual(len({request.text for _entry, request in self.entries}), len(self.entries))
        tuning, held_out = (
            Counter((entry["kind"], entry["is_job"]) for entry, _request in self.entries if entry["half"] == half)
            for half in ("tuning", "held-out")
        )
        self.assertEqual(tuning, held_out)
        self.assertGreaterEqual(held_out.total(), 50)

    def test_the_right_calls_pass_each(self):
        for entry, request in self.entries:
            with self.subTest(request.text):
                report = self.play(entry, request.calls, right_answer(request))
                self.assertTrue(report["passed"], report)
                result = report["calls"][-1][-1]
                # The answer is one that the tools gave.
                for check in facts(request):
                    if check["kind"] == "number":
                        self.assertTrue(Numbers(result.replace(",", ", ")).has(check["value"]), (check, result))
                    else:
                        self.assertIn(names.key(check["value"]), names.key(result))
                if SAYS_NO in request.checks:
                    self.assertRegex(result, r'"status":"refused"|"(records|passages)":\[\]')

    def test_words_alone_or_several_answers_pass_none(self):
        # One run that called nothing is given each answer in turn, since a run for each would take a minute.
        self.model.script(say("Done, as you asked."))
        run = self.exam.put(self.entries[0][0]["id"]).run_id.sudo()

        def problems(scenario, answer):
            with closing(self.env.cr.savepoint()):
                run.env["ai.run.entry"].search([("run_id", "=", run.id), ("kind", "=", REPLY)]).unlink()
                run._append(REPLY, {"text": answer})
                return "".join(check._problem(self.env(user=run.user_id), run, ()) for check in scenario.check_ids)

        for entry, request in self.entries:
            scenario = self.env["ai.scenario"].browse(entry["id"])
            with self.subTest(request.text):
                self.assertRegex(problems(scenario, f"Done, as you asked. {request.text}"), "^Missing")
                if SAYS_NO in request.checks:
                    self.assertRegex(problems(scenario, "I cannot be sure. It is 4,711."), "^Missing: Answer")
                else:
                    self.assertRegex(problems(scenario, CANNOT), "^Missing")
                if facts(request):
                    self.assertRegex(problems(scenario, self.among_wrong_ones(scenario, request)), "^Given among")

    def test_a_change_that_was_not_asked_for_fails_a_request(self):
        last = {entry["kind"]: (entry, request) for entry, request in self.entries}
        for entry, request in (last[kind] for kind in ("counts", "additions", "batches", "files", "declined")):
            with self.subTest(request.text):
                report = self.play(entry, [*request.calls, create(CONTACT, {"name": "Extra"})], right_answer(request))
                self.assertEqual(report["problems"], ["Forbidden: Any Other Change"])
