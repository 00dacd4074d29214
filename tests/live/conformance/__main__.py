"""Run every scenario that the runner lists for each revision, and compare the failures with those expected."""

import json
import shlex
import sys
from collections import Counter
from fnmatch import fnmatchcase
from pathlib import Path

from devkit import process
from devkit.bench.figures import figure
from devkit.cache import scratch
from devkit.console import DevkitError, run_script, say

from ..harness import log_for, serving
from .authorization import judge_authorization
from .expected import EXPECTED
from .relay import adding_key

HERE = Path(__file__).parent
REVISIONS = ("2025-11-25", "2026-07-28")
#: The scenarios of the protocol's extensions that the addon implements. They name no revision.
EXTENSIONS = {"server": [], "client": ["auth/client-credentials-basic"]}
#: The runner warns where the protocol says "should". That counts as a failure here.
FAILED = ("FAILURE", "WARNING")


class Runner:
    def __init__(self, node, package):
        self.command = [node, "--require", HERE / "loopback.cjs", Path(package) / "dist/index.js"]

    def scenarios(self, side, revision):
        lines = (line.split() for line in process.run([*self.command, "list", f"--{side}"]).splitlines())
        found = [words[1] for words in lines if words[:1] == ["-"] and revision in words[-1]]
        if not found:
            raise DevkitError(f"The runner lists no {side} scenario for {revision}.")
        return found + EXTENSIONS[side]

    def checks(self, side, revision, scenario, target):
        """As (scenario:check, status, message)."""
        with scratch() as folder:
            options = ["--scenario", scenario, "--spec-version", revision, "--output-dir", folder, *target]
            options += ["--force"] if scenario in EXTENSIONS[side] else []
            status = process.call([*self.command, side, *options], log_for(f"conformance-{side}"))
            checks = [check for file in folder.rglob("checks.json") for check in json.loads(file.read_text())]
        found = [(f"{scenario}:{check['id']}", check["status"], check.get("errorMessage", "")) for check in checks]
        if (status or not found) and not any(each[1] in FAILED for each in found):
            found.append((f"{scenario}:ended", "FAILURE", f"The runner ended with status {status}. See its log."))
        return found


def judge(runner, side, target):
    """Print the counts. Gives whether just the expected checks failed."""
    reasons = {pattern: reason for reason, patterns in EXPECTED[side].items() for pattern in patterns}
    unused, met = set(reasons), []
    for revision in REVISIONS:
        scenarios = runner.scenarios(side, revision)
        checks = [check for scenario in scenarios for check in runner.checks(side, revision, scenario, target)]
        failures, excused, unexpected = [check for check in checks if check[1] in FAILED], Counter(), []
        for name, _status, message in failures:
            if pattern := next((pattern for pattern in reasons if fnmatchcase(name, pattern)), None):
                unused.discard(pattern)
                excused[reasons[pattern]] += 1
            else:
                unexpected.append(f"    {name}: {message}")
        whole = len(scenarios) - len({name.partition(":")[0] for name, *_rest in failures})
        say(f"Our {side}, {revision}")
        figure("Scenarios without a failure", f"{whole} of {len(scenarios)}")
        figure("Checks passed", str(sum(status == "SUCCESS" for _name, status, _message in checks)))
        for reason, count in excused.items():
            figure(f"Failed: {reason}", str(count))
        met.append(figure("Failed for no listed reason", str(len(unexpected)), "0", not unexpected))
        for line in unexpected:
            say(line)
    for pattern in sorted(unused):
        say(f"Expected to fail, but did not: {pattern}")
    return all(met) and not unused


def add_tools(instance):
    instance.addons.append(HERE)
    instance.install("conformance_tools")


def main():
    runner = Runner(*sys.argv[1:])
    with serving("conformance", workers=2, before_start=add_tools) as odoo:
        admin = odoo.login("admin")
        admin.call("ai.capability", "write", [odoo.ref("ai_gate.capability_mcp")], {"enabled": True})
        admin.call("ir.config_parameter", "set_param", "ai_gate.mcp_server", "True")
        as_authorizer = judge_authorization(runner.command, odoo, REVISIONS)
        with adding_key(odoo.port, odoo.login("pilot").new_mcp_key()) as address:
            admin.call("ir.config_parameter", "set_param", "web.base.url", address)
            as_server = judge(runner, "server", ["--url", f"{address}/ai_gate/mcp"])
        command = shlex.join([sys.executable, "-m", f"{__package__}.client", odoo.url])
        as_client = judge(runner, "client", ["--command", command])
    return 0 if as_authorizer and as_server and as_client else 1


if __name__ == "__main__":
    run_script(main)
