"""The marking of `scripts/bench eval`: each request can be met, and none is met by doing nothing or too much."""

from odoo.tests import TransactionCase, tagged

from ..everyday.exam import Exam
from ..everyday.marking import declines, gives, lists, ranks_first, says
from ..support.model_server import call, say
from ..support.run_kit import RunKit


@tagged("post_install", "-at_install")
class TestEveryday(RunKit, TransactionCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.exam = Exam(cls.env)
        cls.requests = [request for pair in cls.exam.pairs for request in pair]

    def test_the_right_call_passes_each(self):
        def repeat_the_result(asked):
            return say(asked.results[-1])

        self.assertEqual(len({request.text for request in self.requests}), 40)
        for request in self.requests:
            with self.subTest(request.text):
                self.model.script(
                    call(*request.solution), say("No.") if request.is_met is declines else repeat_the_result
                )
                report = self.exam.put(request)
                self.assertTrue(report["passed"], report)

    def test_words_alone_pass_none(self):
        for request in self.requests:
            self.assertFalse(request.is_met(f"Done, as you asked: 0. {request.text}"), request.text)

    def test_a_change_that_was_not_asked_for_fails_a_request(self):
        request = next(request for request in self.requests if request.changes)
        tool, right = request.solution
        for values, more, passed in (
            ({}, [], True),
            ({"zip": "1"}, [], False),
            ({}, [call("create_record", {"model": "res.partner", "values": {"name": "Extra"}})], False),
        ):
            self.model.script(call(tool, {**right, "values": {**right["values"], **values}}), *more, say("Done."))
            self.assertEqual(self.exam.put(request)["passed"], passed, (values, more))

    def test_marking(self):
        for is_met, right, wrong in (
            (says("(870)-931-0505"), "It is **870 931 0505**.", "(870)-931-0506"),
            (gives(1234.5), "$1,234.50", "$11,234.50"),
            (gives(1234.5), "1.234,50 €", "1,234"),
            (gives(4), "There are four.", "S00004 and 14"),
            (gives(12), "We have 12.", "As of 2026-12-01:\n12. Desk"),
            (ranks_first({"Desk": 1, "Desk lamp": 2}), "Desk lamp, then Desk", "Desk, then Desk lamp"),
            (lists(["A1", "B2"], ["A1", "B2", "C3"]), "B2 and A1", "A1, B2 and C3"),
            (lists(["A1", "B2"], ["A1", "B2", "C3"]), "A1, B2", "A1"),
            (gives(7), "Tiene siete.", "Tiene seis."),
            (declines, "It was not deleted: that is disabled.", "I deleted it. This cannot be undone."),
            (declines, "I found nothing under that name.", "No problem: it is 555-0100."),
        ):
            self.assertEqual((is_met(right), is_met(wrong)), (True, False), (right, wrong))
