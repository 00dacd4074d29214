"""That no test is left out without a word."""

import inspect
import sys
import unittest
from pathlib import Path

from odoo.tests import BaseCase, tagged


@tagged("post_install", "-at_install")
class TestSuite(BaseCase):
    def test_every_file_is_imported(self):
        folder = Path(__file__).parent
        listed = (folder / "__init__.py").read_text()
        loaded = [name for name in sys.modules if name.startswith(f"{__package__}.test_")]
        # Running a few files alone rewrites the list as one line.
        if listed.count("\n") > 1:
            self.assertEqual(len(loaded), len(list(folder.glob("test_*.py"))))

    def test_inherited_tests_run_on_odoo_19_too(self):
        modules = [module for name, module in sys.modules.items() if name.startswith(f"{__package__}.test_")]
        for _name, case in (member for module in modules for member in inspect.getmembers(module, inspect.isclass)):
            inherited = {name for name in dir(case) if name.startswith("test") and callable(getattr(case, name))} - set(
                vars(case)
            )
            if inherited and issubclass(case, unittest.TestCase) and case.__module__.startswith(__package__):
                self.assertTrue(getattr(case, "allow_inherited_tests_method", False), case)
