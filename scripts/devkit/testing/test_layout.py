"""What the import contracts in pyproject.toml cannot see."""

import re
import unittest
from pathlib import Path

ROOT = Path(__file__).parents[3]


class TestLayout(unittest.TestCase):
    def test_the_gate_looks_up_none_of_the_addons_models(self) -> None:
        """It is handed them, in its `CallContext`."""
        sources = list((ROOT / "gate").rglob("*.py"))
        self.assertTrue(sources)
        self.assertEqual([path.name for path in sources if re.search(r"""\[["']ai\.""", path.read_text())], [])
