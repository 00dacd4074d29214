"""Runs plain unittest names, and writes their outcome as JSON: run_unittest RESULT NAME..."""

import json
import sys
import unittest
from pathlib import Path
from typing import Any

from ..console import handle_signals


class Result(unittest.TextTestResult):
    passed = 0

    def addSuccess(self, test: Any) -> None:
        super().addSuccess(test)
        self.passed += 1


def main(output: str, *names: str) -> None:
    handle_signals()
    failures = []
    suite = unittest.TestSuite()
    for name in names:
        tests = unittest.defaultTestLoader.loadTestsFromName(name)
        if not tests.countTestCases():
            failures.append((f"no test ran in {name}", ""))
        suite.addTest(tests)
    result = unittest.TextTestRunner(verbosity=2, resultclass=Result).run(suite)
    assert isinstance(result, Result)
    failures += [(str(test), details) for test, details in result.errors + result.failures]
    failures += [(str(test), f"skipped: {why}\nA skipped test counts as failed.") for test, why in result.skipped]
    failures += [(str(test), "passed, but is marked as expected to fail") for test in result.unexpectedSuccesses]
    Path(output).write_text(json.dumps({"passed": result.passed, "failures": failures}), encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
