"""Runs plain unittest names, and writes their outcome as JSON: run_unittest RESULT NAME..."""

import json
import sys
import unittest
from pathlib import Path

from ..console import handle_signals


class NotApplicable(unittest.TestSuite):
    """What a module's `load_tests` gives where its subject does not exist. It is reported, and counts as no pass."""

    def __init__(self, reason: str) -> None:
        super().__init__()
        self.reason = reason


def main(output: str, *names: str) -> None:
    handle_signals()
    failures, notes = [], []
    suite = unittest.TestSuite()
    for name in names:
        tests = unittest.defaultTestLoader.loadTestsFromName(name)
        # Not by its class: this file runs as `__main__`, and the tests import it a second time.
        if reason := getattr(tests, "reason", ""):
            notes.append(f"{name} does not apply: {reason}")
        elif not tests.countTestCases():
            failures.append((f"no test ran in {name}", ""))
        suite.addTest(tests)
    result = unittest.TextTestRunner(verbosity=2).run(suite)
    problems = [test for test, _details in (*result.errors, *result.failures, *result.skipped)]
    # A subtest stands for its test, and an error in a class's set-up for no test that ran.
    unpassed = {getattr(test, "test_case", test) for test in problems if isinstance(test, unittest.TestCase)}
    passed = result.testsRun - len(unpassed) - len(result.unexpectedSuccesses)
    failures += [(str(test), details) for test, details in result.errors + result.failures]
    failures += [(str(test), f"skipped: {why}\nA skipped test counts as failed.") for test, why in result.skipped]
    failures += [(str(test), "passed, but is marked as expected to fail") for test in result.unexpectedSuccesses]
    Path(output).write_text(json.dumps({"passed": passed, "failures": failures, "notes": notes}), encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
