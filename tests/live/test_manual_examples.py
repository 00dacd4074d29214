"""The addon that docs/extending.md builds, exactly as the page prints it."""

import re
import unittest

from devkit import databases

from .harness import HOST, SOURCE, installed, log_for
from .other_addon import OtherAddon

#: A block of code whose first line names its file.
FILE = re.compile(r"```python\n# (acme_ai/\S+)\n(.*?)```", re.DOTALL)


class TestManualExamples(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        super().setUp()
        self.files = dict(FILE.findall((SOURCE / "docs/extending.md").read_text()))

    def test_the_addon_installs_and_its_tests_pass(self):
        saved, addons = installed("mail")
        with databases.copy_of(HOST, saved, log_for("manual-examples")) as instance:
            instance.addons.append(addons)
            for name, code in self.files.items():
                path = instance.folder / "examples" / name
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_text(code)
            OtherAddon(instance, instance.folder / "examples/acme_ai").assert_passed(self)

    def test_its_tools_import_only_the_api(self):
        tools = "".join(code for name, code in self.files.items() if "/tests/" not in name)
        self.assertEqual(set(re.findall(r"odoo\.addons\.(\S+)", tools)), {"ai_gate.api"})
