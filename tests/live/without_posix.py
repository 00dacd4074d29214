"""A program for `Instance.program`: load the addon after taking away what Python lacks on Windows."""

import os
import select
import signal
import socket
import sys
import time
import zoneinfo
from datetime import datetime

import odoo.cli
import odoo.service.server
from odoo import SUPERUSER_ID, api
from odoo.modules.registry import Registry
from odoo.tools import config

MODULES = "fcntl grp pty pwd resource syslog termios tty tzdata"
ATTRIBUTES = {
    os: """O_CLOEXEC O_DIRECTORY O_NOFOLLOW O_NONBLOCK WNOHANG chown fchmod fchown fork getegid geteuid getgid getpgid
           getuid killpg mkfifo nice setsid sysconf uname wait""",
    select: "POLLIN epoll poll",
    signal: "SIGALRM SIGCHLD SIGHUP SIGKILL SIGPIPE SIGQUIT SIGUSR1 SIGXCPU alarm pthread_sigmask setitimer",
    socket: "AF_UNIX MSG_DONTWAIT",
    time: "clock_gettime tzset",
}
NEED_POSIX = {"read_file": {"path": "a"}, "list_directory": {}, "shell": {"command": "true"}}

config.parse_config(sys.argv[1:])
config["ai_gate_files_path"], config["ai_gate_shell_allowed"] = config["data_dir"], "true"
assert not any(name.startswith("odoo.addons.ai_gate") for name in sys.modules)
# Odoo and its libraries choose by the system's name, so they are imported while it is still true.
__import__("odoo.addons.mail")
sys.modules.update(dict.fromkeys(MODULES.split()))
for module, names in ATTRIBUTES.items():
    for name in names.split():
        delattr(module, name)
zoneinfo.reset_tzpath([])
zoneinfo.ZoneInfo.clear_cache()

with Registry(sys.argv[-1]).cursor() as cr:
    env = api.Environment(cr, SUPERUSER_ID, {})
    env["ai.capability"].search([]).write({"enabled": True, "group_ids": [(5,)]})
    gate = env["ai.gate"].with_user(env["res.users"].search([("login", "=", "user")])).with_context(tz="Asia/Tokyo")
    offered = {tool["name"] for tool in gate.list_tools()}
    assert "search" in offered and not offered & {*NEED_POSIX, "write_file"}, offered
    for name, arguments in NEED_POSIX.items():
        outcome = gate.call_tool(name, arguments)
        assert outcome["code"] == "unavailable" and "Windows" in outcome["message"], outcome
    outcome = gate.call_tool("search", {"model": "res.partner", "domain": [["create_date", "<=", "2100-01-01"]]})
    assert outcome["status"] == "ok" and outcome["result"]["total"], outcome
    # Noon in Brussels, across the change to summer time.
    noon = datetime(2025, 3, 29, 11)
    due = odoo.addons.ai_gate.runner.schedule.next_after(noon, noon, 1, "days", "Europe/Brussels")
    assert due == datetime(2025, 3, 30, 10), due
    cr.rollback()
sys.stdout.write("Checked without POSIX\n")
