"""Our client with a server of the revisions that have a handshake."""

import json

from odoo.tests import BaseCase, tagged

from ...net.errors import OutsideError
from ...net.interrupt import Interrupt
from ...outside.mcp import client
from ..support.web_site import Page, Site

STREAM = "text/event-stream"
PRIMING = "id: one\nretry: 10\ndata:\n\n"


@tagged("post_install", "-at_install")
class TestMcpSession(BaseCase):
    def setUp(self):
        super().setUp()
        self.site = Site()
        self.addCleanup(self.site.close)
        self.peer = client.Peer(self.site.serve(self.answer), seconds=20)
        self.version, self.discovery = "2025-11-25", Page(status=400)
        #: For the call, and then for each GET.
        self.streams = []

    def answer(self, visit):
        message = json.loads(visit.body or "{}")
        if visit.method == "GET" or message.get("method") == "tools/call":
            self.call_id = message.get("id") or self.call_id
            page = self.streams.pop(0)
            done = {"id": self.call_id, "result": {"content": [{"type": "text", "text": "Done"}]}}
            page.body = (page.body or "").replace("RESULT", json.dumps(done))
            return page
        if message.get("method") != "initialize":
            return self.discovery if message.get("method") == "server/discover" else Page(status=202)
        reply = {"result": {"protocolVersion": self.version}}
        if message["params"]["protocolVersion"] != self.version:
            reply = {"error": {"code": -32602, "message": "Too new", "data": {"supported": [self.version]}}}
        return Page(json.dumps({"id": message["id"], **reply}), "application/json", headers={"Mcp-Session-Id": "s1"})

    def call(self, *streams):
        self.streams[:], self.site.visits[:] = streams, []
        with client.connected(self.peer, Interrupt()) as session:
            return session.call({"name": "slow"}, {})

    def sent(self, word):
        return [json.loads(visit.body) for visit in self.site.visits if word.encode() in visit.body]

    def test_it_falls_back_to_the_revision_that_the_server_names(self):
        self.version = "2025-03-26"
        named = {"error": {"code": -32022, "data": {"supported": ["2099-01-01", "2024-11-05", self.version]}}}
        for self.discovery, greetings in (
            (Page(json.dumps(named), "application/json", 400), 1),
            (Page(status=400), 2),
            (Page("OK"), 2),
        ):
            self.assertEqual(self.call(Page("data: RESULT\n\n", STREAM)), ("Done", False))
            self.assertEqual(len(self.sent('protocolVersion": "2025')), greetings)
            self.assertEqual(self.site.visits[-1].headers["mcp-protocol-version"], self.version)
        self.version = "2099-01-01"
        with self.assertRaisesRegex(OutsideError, "Too new"):
            self.call()

    def test_a_cut_stream_is_resumed_from_its_last_whole_event_and_the_call_is_made_once(self):
        cut = Page(PRIMING + 'id: lost\ndata: {"id', STREAM, headers={"Content-Length": "999"})
        done = self.call(cut, Page("", STREAM), Page("id: two\n\n", STREAM), Page("data: RESULT\n\n", STREAM))
        asked = [visit.headers for visit in self.site.visits if visit.method == "GET"]
        self.assertEqual((done, len(self.sent("tools/call"))), (("Done", False), 1))
        self.assertEqual([each["last-event-id"] for each in asked], ["one", "one", "two"])
        self.assertEqual({each["mcp-session-id"] for each in asked}, {"s1"})

    def test_a_stream_that_cannot_be_resumed_is_broken(self):
        for streams in (
            [Page("data:\n\n", STREAM)],
            [Page("id: a\0b\n\n", STREAM)],
            *([Page(PRIMING, STREAM), Page(status=status)] for status in (401, 404, 405)),
        ):
            with self.assertRaises(OutsideError) as caught:
                self.call(*streams)
            self.assertEqual((caught.exception.code, self.streams), ("broken", []))

    def test_the_timeout_ends_the_wait_to_resume(self):
        self.peer = client.Peer(self.peer.url, seconds=0.5)
        with self.assertRaises(OutsideError) as caught:
            self.call(Page("id: one\nretry: 999999999\n\n", STREAM))
        self.assertEqual(caught.exception.code, "timeout")

    def test_what_the_server_asks_during_a_call_is_answered(self):
        asks = 'data: {"id": "ask-1", "method": "ping"}\n\ndata: {"id": "ask-2", "method": "roots/list"}\n\n'
        self.assertEqual(self.call(Page(asks + "data: RESULT\n\n", STREAM)), ("Done", False))
        pong, refusal = self.sent("ask-")
        self.assertEqual((pong["result"], refusal["error"]["code"]), ({}, -32601))
