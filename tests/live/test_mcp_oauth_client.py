"""Our MCP client signs in to a server made with the official SDK, and keeps the sign-in across workers."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import requests
from support.model_server import ModelServer, call, say

from devkit import process, venvs

from . import chromium
from .harness import LiveCase, log_for, wait_until
from .peer import PEERS
from .session import TIMEOUT, RpcError
from .signing_in import sign_in

SERVER = "ai.mcp.server"


class Peer:
    def __init__(self, stack, venv):
        port = process.free_port()
        self.url = f"http://{process.LOOPBACK}:{port}"
        command = [venvs.for_peers(venv), PEERS / "mcp_oauth_server.py", str(port)]
        stack.enter_context(process.started(command, log_for("peers"), env=process.clean_environment()))
        wait_until(self._answers, "the SDK's server")

    def _answers(self):
        try:
            return self.state()
        except requests.ConnectionError:
            return None

    def state(self, **changes):
        return requests.post(f"{self.url}/test", json=changes, timeout=TIMEOUT).json()


class TestMcpOAuthClient(LiveCase):
    workers = 3

    def add_server(self, venv="peers", **values):
        self.stack = ExitStack()
        self.addCleanup(self.stack.close)
        self.peer = Peer(self.stack, venv)
        self.admin.call("ai.capability", "write", [self.odoo.ref("ai_gate.capability_mcp")], {"enabled": True})
        self.server = self.admin.call(SERVER, "create", {"name": "Stock", "base_url": f"{self.peer.url}/mcp", **values})
        self.addCleanup(self.admin.call, SERVER, "unlink", [self.server])

    def connect(self, venv):
        self.add_server(venv, auth_type="oauth")
        sign_in(self.admin, self.server)
        self.admin.call(SERVER, "action_discover", [self.server])
        self.enable()

    def enable(self):
        tools = self.admin.value(SERVER, self.server, "tool_ids")
        self.admin.call("ai.mcp.tool", "write", tools, {"enabled": True, "read_only": True})

    def count(self):
        return self.user.call("ai.gate", "call_tool", "mcp_stock_count", {})

    def test_an_administrator_signs_in_from_the_form(self):
        self.add_server()
        with chromium.opened(self.admin) as page:
            page.visit(f"/web#action={self.odoo.ref('ai_gate.action_ai_mcp_server')}&id={self.server}&view_type=form")
            page.click("[name=auth_type] input[data-value=oauth]")
            page.click("button[name=action_sign_in]")
            page.see("[name=sign_in_state]", "Connected")
            page.click("button[name=action_discover]")
            page.see("[name=tool_ids]", "Count the stock.")
            self.enable()
            self.assertEqual(self.count(), {"status": "ok", "result": {"text": "7 left"}})
            page.click("button[name=action_sign_out]")
            page.click(".modal-footer .btn-primary")
            page.see("[name=sign_in_state]", "Not Signed In")
        self.assertEqual((self.count()["code"], self.peer.state()["tokens"]), ("sign_in", []))

    def test_of_three_workers_one_renews_and_its_run_holds_no_lock_meanwhile(self):
        self.connect("peers")
        model = self.stack.enter_context(ModelServer())
        model.script(call("mcp_stock_count", {}), say("Seven."))
        self.admin.call("ai.provider", "create", {"name": "Scripted", "base_url": model.url, "model": "m1"})
        tokens = self.peer.state()["tokens"]
        self.peer.state(expire=True, hold=True, refused=0)
        with ThreadPoolExecutor() as pool:
            run = self.pilot.call("ai.conversation", "send", [self.pilot.call("ai.conversation", "start")], "Count")
            wait_until(lambda: self.peer.state()["refreshes"], "the run to renew")
            self.odoo.sql("SET lock_timeout = '2s'; SELECT FROM ai_run, ai_mcp_server, ai_mcp_sign_in FOR UPDATE")
            others = [pool.submit(self.count) for _worker in range(2)]
            wait_until(lambda: self.peer.state()["refused"] == 3, "the others to be refused")
            self.peer.state(hold=False)
            self.assertEqual([each.result()["status"] for each in others], ["ok", "ok"])
        wait_until(lambda: self.pilot.value("ai.run", run, "state") == "done", "the run")
        state = self.peer.state()
        self.assertEqual((state["refreshes"], state["calls"]), (1, 3))
        said = f"{process.read(self.odoo.instance.log)}{model.requests}"
        self.assertEqual([token for token in tokens + state["tokens"] if token in said], [])

    def test_a_new_refresh_token_outlives_a_transaction_that_is_rolled_back(self):
        self.connect("peers-mcp1")
        code = "raise UserError(env['ai.gate'].call_tool('mcp_stock_count', {})['status'])"
        values = {"name": "Fails", "model_id": self.odoo.ref("base.model_res_partner"), "state": "code", "code": code}
        self.peer.state(expire=True)
        with self.assertRaisesRegex(RpcError, "^ok$"):
            self.admin.call("ir.actions.server", "run", [self.admin.call("ir.actions.server", "create", values)])
        self.peer.state(expire=True)
        self.assertEqual((self.count()["status"], self.peer.state()["refreshes"]), ("ok", 2))
