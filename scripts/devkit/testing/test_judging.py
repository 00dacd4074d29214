"""A run of Odoo's tests counts as passed only if they really ran."""

import unittest
from pathlib import Path

from .odoo_suite import judge
from .selection import Kind, Target

LINE = "2026-01-01 10:00:00,000 1 {} odoo {}: {}\n"
OWN = "odoo.addons.ai_gate.tests.gate.test_a"
STARTED = LINE.format("INFO", OWN, "Starting TestA.test_one ... ")
SUMMARY = LINE.format("INFO", "odoo.tests.result", "0 failed, 0 error(s) of 1 tests when loading database 'odoo'")
TARGETS = [Target(Kind.ODOO, Path("tests/gate/test_a.py"))]


class TestJudging(unittest.TestCase):
    def test_a_test_that_ran(self) -> None:
        report = judge(0, STARTED + SUMMARY, TARGETS)
        self.assertEqual((report.passed, report.failures), (1, []))

    def test_a_connection_that_the_browser_never_used(self) -> None:
        unused = LINE.format("ERROR", "werkzeug", "127.0.0.1 - - [now] Request timed out: TimeoutError('timed out')")
        report = judge(0, STARTED + unused + SUMMARY, TARGETS)
        self.assertEqual((report.passed, report.failures), (1, []))

    def test_what_odoo_would_call_a_success(self) -> None:
        for name, log in {
            "no test": SUMMARY,
            "no summary": STARTED,
            "a skipped tour": STARTED + LINE.format("INFO", OWN, "skipped TestA.test_one : Chrome not found") + SUMMARY,
            "a logged error": STARTED + LINE.format("ERROR", "odoo.sql_db", "bad query") + SUMMARY,
        }.items():
            with self.subTest(name):
                self.assertTrue(judge(0, log, TARGETS).failures)
