"""A suite that hangs fails, and does not hold up the others."""

import sys
import unittest

from ..cache import scratch
from ..console import DevkitError
from ..process import call


class TestHanging(unittest.TestCase):
    def test_a_silent_program_is_stopped(self) -> None:
        program = "import threading; threading.Event().wait()"
        with scratch() as folder, self.assertRaisesRegex(DevkitError, "nothing for 0.2 s after this:\nLast words"):
            (folder / "log").write_text("Last words")
            call([sys.executable, "-c", program], folder / "log", silence=0.2)
