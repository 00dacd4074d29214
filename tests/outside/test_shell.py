"""`shell`."""

import shlex
import sys
import time
from pathlib import Path

from odoo.tests import tagged

from ... import options
from ...gate.outcome import Outcome
from ...prompting.result_text import for_model
from ..common import AiCase
from ..support.outside_kit import OutsideKit


def python(source):
    return shlex.join([sys.executable, "-S", "-c", source])


def is_alive(pid):
    stat = Path(f"/proc/{pid}/stat")
    return stat.exists() and ") Z " not in stat.read_text()


@tagged("post_install", "-at_install")
class TestShell(OutsideKit, AiCase):
    def output(self, command):
        return self.confirm(self.call("shell", command=command))._outcome()["result"]["text"]

    def test_it_waits_in_every_mode_and_runs_once(self):
        self.set_setting("write_mode", "auto")
        outcome = self.call("shell", command="mktemp -p . 'a b.XXX'")
        self.assertEqual(outcome["preview"]["details"], [["Command", "mktemp -p . 'a b.XXX'"]])
        self.assertEqual(list(self.folder().iterdir()), [])
        self.confirm(outcome).action_confirm()
        self.assertEqual(len(list(self.folder().iterdir())), 1)

    def test_allowed_is_about_the_first_word_and_empty_allows_nothing(self):
        self.set_setting("shell_allowed", "*")
        self.configure(shell_allowed="")
        self.assert_denied(self.call("shell", command="echo hi"), "unavailable", "No command is allowed")
        self.configure(shell_allowed="echo, true")
        for command in ("ls", "./echo hi", "/bin/echo hi", "echo;ls", "A=1 echo", "'echo hi'"):
            self.assert_denied(self.call("shell", command=command), "command_not_allowed", "Allowed: echo, true")
        for command in ("echo 'open", "  "):
            self.assert_denied(self.call("shell", command=command), "invalid_arguments")
        proposal = self.proposal(self.call("shell", command="echo hi"))
        self.configure(shell_allowed="true")
        proposal.action_confirm()
        self.assertEqual((proposal.state, proposal.code), ("failed", "command_not_allowed"))

    def test_there_is_no_interpreter_and_no_environment(self):
        self.assertEqual(self.output("echo $HOME `id` ; touch a > b"), "$HOME `id` ; touch a > b\n[exit code: 0]")
        self.assertEqual((self.output("env"), self.output("cat")), ("[exit code: 0]",) * 2)
        self.assertEqual(list(self.folder().iterdir()), [])

    def test_a_program_in_the_users_folder_does_not_stand_in_for_an_allowed_one(self):
        (self.folder() / "echo").write_text("#!/bin/sh\necho mine")
        (self.folder() / "echo").chmod(0o755)
        self.assertEqual(self.output("echo real"), "real\n[exit code: 0]")
        proposal = self.proposal(self.call("shell", command="no-such-program"))
        proposal.action_confirm()
        self.assertEqual((proposal.state, proposal.code), ("failed", "not_started"))

    def test_output_errors_and_the_exit_code(self):
        source = "import os; os.write(1, b'out '); os.write(2, b'err\\xff\\0'); os._exit(3)"
        self.assertEqual(self.output(python(source)), "out err\ufffd\n[exit code: 3]")

    def test_the_defaults(self):
        self.assertEqual((options.shell().timeout, options.shell().max_output), (30_000, 1_000_000))

    def test_the_timeout_kills_the_whole_group(self):
        self.configure(shell_timeout=1500)
        for ending, wait in (("[killed: command timed out after 1500ms]", "wait"), ("[exit code: 0]", "true")):
            child, last = self.output(f"sh -c '/bin/sleep 100 & echo $!; {wait}'").split("\n")
            self.assertEqual(last, ending)
            deadline = time.monotonic() + 30
            while is_alive(child) and time.monotonic() < deadline:
                time.sleep(0.05)
            self.assertFalse(is_alive(child))

    def test_too_much_output_kills_it_and_the_model_still_sees_the_ending(self):
        text = self.output("yes")
        self.assertEqual(text, "y\n" * 500_000 + "[killed: output exceeded 1000000 bytes]")
        self.assertRegex(
            for_model(Outcome.of_result({"text": text})),
            r"^.{1,100}\n.{1,30000}left out.{1,30000}1000000 bytes]",
        )
        self.configure(shell_max_output=3)
        self.assertEqual(self.output("echo ab"), "ab\n[exit code: 0]")
        self.assertEqual(self.output("echo abc"), "abc\n[killed: output exceeded 3 bytes]")

    def test_hidden_characters_show_in_the_preview(self):
        outcome = self.call("shell", command="echo safe\u202e\x1b")
        self.assertEqual(outcome["preview"]["details"][0][1], "echo 'safe\\u202e\\x1b'")
