"""The official SDKs as peers, so that the protocols are not only our own opinion."""

import socket
import unittest

from support.model_server import ModelServer, Turn
from support.model_streams import CACHED_TOKENS, OUTPUT_TOKENS

from devkit import process, venvs

from .harness import LiveCase, log_for, wait_until
from .peer import PEERS, ask_peer


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex((process.LOOPBACK, port)) == 0


class TestModelStreams(unittest.TestCase):
    def test_the_sdks_read_what_the_scripted_model_streams(self):
        calls = [["search", {"model": "res.partner", "limit": 2}], ["read", {"name": "Grüße 日本"}]]
        with ModelServer() as model:
            model.script(forever=Turn("Let me\u2028look.", tuple(map(tuple, calls)), thinking="First, think."))
            read = ask_peer("peers", "model_client.py", model.url)
        expected = ["Let me\u2028look.", calls, [CACHED_TOKENS, OUTPUT_TOKENS]]
        self.assertEqual(read, dict.fromkeys(("openai_chat", "openai_responses", "anthropic"), expected))


class TestMcp(LiveCase):
    def test_the_sdks_are_clients_of_our_server(self):
        self.admin.call("ir.config_parameter", "set_param", "ai_gate.mcp_server", "True")
        contact = self.pilot.call("res.partner", "create", {"name": "Grüße", "city": "Ghent"})
        target = {"model": "res.partner", "ids": [contact]}
        calls = [
            ["read", target],
            ["update_record", {**target, "values": {"city": "Bruges"}}],
            ["delete_record", target],
        ]
        job = {"url": f"{self.odoo.url}/ai_gate/mcp", "key": self.pilot.new_mcp_key(), "calls": calls}
        for venv, mode, version in (
            ("peers", "auto", "2026-07-28"),
            ("peers", "legacy", "2025-11-25"),
            ("peers-mcp1", "", "2025-11-25"),
        ):
            with self.subTest(venv, mode=mode):
                found = ask_peer(venv, "mcp_client.py", {**job, "mode": mode})
                self.assertEqual(
                    (found["version"], [is_error for _text, is_error in found["results"]]),
                    (version, [False, False, True]),
                )
                self.assertIn("update_record", found["tools"])
                self.assertIn("Grüße", found["results"][0][0])
                self.assertIn("/mail/view?model=ai.pending.write", found["results"][1][0])
        self.assertEqual(self.pilot.value("res.partner", contact, "city"), "Ghent")

    def test_the_sdks_are_servers_for_our_client(self):
        self.admin.call("ai.capability", "write", [self.odoo.ref("ai_gate.capability_mcp")], {"enabled": True})
        for venv, form in (("peers", "stream"), ("peers-mcp1", "stream"), ("peers-mcp1", "json")):
            port = process.free_port()
            command = [venvs.for_peers(venv), PEERS / "mcp_server.py", str(port), form]
            with (
                self.subTest(venv, form=form),
                process.started(command, log_for("peers"), env=process.clean_environment()),
            ):
                wait_until(lambda port=port: listens(port), "the SDK's server")
                server = self.admin.call(
                    "ai.mcp.server", "create", {"name": f"p{port}", "base_url": f"http://127.0.0.1:{port}/mcp"}
                )
                self.admin.call("ai.mcp.server", "action_discover", [server])
                tools = self.admin.value("ai.mcp.server", server, "tool_ids")
                self.admin.call("ai.mcp.tool", "write", tools, {"enabled": True, "read_only": True})
                fail, total = (
                    tool["name"] for tool in self.user.call("ai.gate", "list_tools") if f"p{port}" in tool["tags"]
                )
                outcome = self.user.call(
                    "ai.gate", "call_tool", total, {"site": "Köln", "lines": [{"quantity": 2}, {"quantity": 5}]}
                )
                self.assertEqual(outcome, {"status": "ok", "result": {"text": "Köln: 7"}})
                self.assertEqual(self.user.call("ai.gate", "call_tool", fail, {})["code"], "tool_error")
