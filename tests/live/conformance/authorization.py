"""The runner's scenarios for an authorization server. It prints an address, at which a person is to agree."""

import json
import re

import requests
from support.oauth_client import OAuthClient

from devkit import process
from devkit.bench.figures import figure
from devkit.cache import scratch
from devkit.console import say

from ..harness import wait_until
from ..session import TIMEOUT


def judge_authorization(command, odoo, revisions):
    """Print the counts. Gives whether every check passed."""
    odoo.login("admin").call("ir.config_parameter", "set_param", "web.base.url", odoo.url)
    met = []
    for revision in revisions:
        checks = _checks(command, odoo, revision)
        failures = [check for check in checks if check["status"] != "SUCCESS"]
        say(f"Our authorization server, {revision}")
        met.append(figure("Checks passed", f"{len(checks) - len(failures)} of {len(checks)}", "all", not failures))
        for check in failures:
            say(f"    {check['id']}: {check.get('errorMessage', '')}")
    return all(met)


def _checks(command, odoo, revision):
    port = process.free_port()
    with requests.Session() as browser, scratch() as folder:
        browser.cookies.update(odoo.login("pilot").cookies)
        client = OAuthClient(odoo.url, browser)
        client.register(redirect_uris=[f"http://{process.LOOPBACK}:{port}/callback"])
        options = ["--url", f"{odoo.url}/ai_gate/oauth", "--resource", f"{odoo.url}/ai_gate/mcp"]
        options += ["--client-id", client.client_id, "--port", str(port), "--spec-version", revision]
        output = folder / "output"
        arguments = [*command, "authorization", *options, "--output-dir", folder]
        with process.started(arguments, output, env=process.clean_environment()) as runner:
            path = wait_until(
                lambda: re.search(r"(/ai_gate/oauth/authorize\?\S+)\n", process.read(output)), "its address"
            )
            back = client.decide(client.send("GET", path[1])).headers["Location"]
            requests.get(back, timeout=TIMEOUT)
            runner.wait(TIMEOUT)
        checks = [check for file in folder.rglob("checks.json") for check in json.loads(file.read_text())]
    return checks if checks and not runner.returncode else [*checks, {"id": "ended", "status": "FAILURE"}]
