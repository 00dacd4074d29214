"""That no test is left out without a word."""

import inspect
import sys
import unittest
from pathlib import Path

from odoo.tests import BaseCase, tagged

FOLDER = Path(__file__).parents[1]
TESTS = __package__.rpartition(".")[0]


def loaded():
    return {name: module for name, module in sys.modules.items() if name.startswith(TESTS) and ".test_" in name}


@tagged("post_install", "-at_install")
class TestSuite(BaseCase):
    def test_every_file_is_imported(self):
        files = [path.stem for path in FOLDER.glob("*/test_*.py") if path.parent.name != "live"]
        # Running a few files alone rewrites the list, without its docstring.
        if sys.modules[TESTS].__doc__:
            self.assertCountEqual([name.rpartition(".")[2] for name in loaded()], files)
        self.assertEqual(len(files), len(set(files)), "Odoo would load only one of two files with the same name.")
        self.assertFalse(list(FOLDER.glob("test_*.py")), "A test belongs in the folder of its area.")

    def test_inherited_tests_run_on_odoo_19_too(self):
        modules = loaded().values()
        for _name, case in (member for module in modules for member in inspect.getmembers(module, inspect.isclass)):
            inherited = {name for name in dir(case) if name.startswith("test") and callable(getattr(case, name))} - set(
                vars(case)
            )
            if inherited and issubclass(case, unittest.TestCase) and case.__module__.startswith(TESTS):
                self.assertTrue(getattr(case, "allow_inherited_tests_method", False), case)
