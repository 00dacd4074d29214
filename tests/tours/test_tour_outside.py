"""A file and a command, confirmed in the chat."""

from odoo.tests import tagged

from ..support.model_server import call, say
from ..support.outside_kit import OutsideKit
from ..support.tour_kit import TourCase


@tagged("post_install", "-at_install")
class TestTourOutside(OutsideKit, TourCase):
    def test_a_diff_a_command_and_the_caution(self):
        (self.folder() / "a.txt").write_text("old\n")
        saving = call("write_file", {"path": "a.txt", "content": "<img src=x>\n"})
        self.play("outside", self.writer, call("shell", {"command": "cat a.txt"}), saving, say("Both are done."))
        self.assertEqual((self.folder() / "a.txt").read_text(), "<img src=x>\n")
