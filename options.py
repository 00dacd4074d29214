"""What only the server's configuration file decides, so that no administrator of a database gains the host."""

from odoo import api
from odoo.tools import config

from .net.addresses import entries
from .outside.files import Folder
from .outside.shell import Shell


def _text(name: str) -> str:
    return str(config.get(f"ai_gate_{name}") or "").strip()


def number(name: str, default: int, least: int = 1) -> int:
    text = _text(name)
    return int(text) if text.isdecimal() and int(text) >= least else default


def private_hosts() -> tuple[str, ...]:
    return entries(_text("private_hosts"))


def folder(env: api.Environment) -> Folder | None:
    """That of the user of `env`. An agent that works unattended is a user of its own."""
    base = _text("files_path")
    return Folder(base, (env.cr.dbname, f"user-{env.uid}")) if base else None


def shell() -> Shell:
    timeout, max_output = number("shell_timeout", Shell.timeout), number("shell_max_output", Shell.max_output)
    return Shell(entries(_text("shell_allowed")), timeout, max_output)
