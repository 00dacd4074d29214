"""`shell`."""

import re
import shlex
import tempfile
from contextlib import nullcontext

from odoo import _, _lt, api

from ... import options
from ...api import (
    INSIDE_ODOO,
    Arguments,
    Card,
    ExternalCall,
    Interrupt,
    Kind,
    ReadAccess,
    Result,
    Tool,
    Waits,
    schemas,
    translator,
)
from ...outside.shell import IS_SUPPORTED

#: What a model may expect an interpreter to act on.
SYNTAX = re.compile(r"[|;&<>`$*]")
PLAIN = "No interpreter reads the command: pipes, redirections, variables and wildcards reach the program as text."


class Command:
    def __init__(self, access: ReadAccess, arguments: Arguments) -> None:
        self.env = access.env
        self.command = arguments["command"]

    def external_call(self) -> ExternalCall:
        shell, folder = options.shell(), options.folder(self.env)
        words, notes = shell.words(self.command), {"notes": [PLAIN]} if SYNTAX.search(self.command) else {}

        def perform(interrupt: Interrupt) -> Result:
            with nullcontext(folder.made()) if folder else tempfile.TemporaryDirectory(prefix="ai_gate-") as where:
                return {"text": shell.run(words, where, interrupt), **notes}

        warning = _(
            "It runs on the server with Odoo's own system rights. What it will do cannot be previewed or undone."
        )
        return ExternalCall(
            perform, Waits.ALWAYS, Card(_("Run a command"), ((_("Command"), shlex.join(words)),), notes=(warning,))
        )


def _unready(env: api.Environment) -> str:
    _ = translator(env)
    if not IS_SUPPORTED:
        return str(_("This is not available on a Windows server."))
    missing = _("No command is allowed: the server's configuration file has no ai_gate_shell_allowed.")
    return "" if options.shell().allowed else missing


SHELL = Tool(
    name="shell",
    label=_lt("Run a command"),
    description="Run one program on the server, without pipes or wildcards. Gives its output and exit code.",
    schema=schemas.arguments({"command": {**schemas.TEXT, "maxLength": 10_000}}),
    capabilities=("shell",),
    handler=lambda access, arguments: Command(access, arguments).external_call(),
    category="execution",
    tags=("shell",),
    kind=Kind.EXTERNAL_WRITE,
    places=INSIDE_ODOO,
    unready=_unready,
)
