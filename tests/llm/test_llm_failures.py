"""What a model call does when the provider misbehaves, or the caller leaves."""

import gzip
import os
import socket
import tempfile
import threading
import time
from email.utils import formatdate
from pathlib import Path
from unittest.mock import patch

from odoo.tests import tagged

from ...llm import client, transport
from ...llm.anthropic import Anthropic
from ...llm.errors import Fault
from ...llm.messages import MAX_CALLS_PER_REPLY
from ...net.interrupt import Interrupt, Interrupted
from ..support.model_server import PATIENCE, ModelServer, Turn, refuse, say, stream
from .test_llm_wire import KEY, WireCase


class NotedWaits(Interrupt):
    def __init__(self):
        super().__init__()
        self.waits = []

    def sleep(self, seconds):
        self.waits += [seconds] if seconds else []


@tagged("post_install", "-at_install")
class TestOpenAiFailures(WireCase):
    def test_what_is_retried(self):
        overloaded = stream({"type": "error", "error": {"type": "overloaded_error", "message": "Overloaded"}})
        no_credit = Turn(status=429, body={"error": {"code": "insufficient_quota"}})
        table = [
            *((refuse(status), Fault.UNAVAILABLE, 3) for status in (408, 409, 500, 503, 529)),
            (Turn(status=502, body=b"<html>Bad gateway</html>"), Fault.UNAVAILABLE, 3),
            (overloaded, Fault.UNAVAILABLE, 3),
            (refuse(429), Fault.RATE_LIMITED, 3),
            (say("Half", broken=True), Fault.BROKEN, 3),
            (say("Half", broken=True, chunked=False), Fault.BROKEN, 3),
            (Turn(body=b'data: {"choi'), Fault.BROKEN, 3),
            (no_credit, Fault.NO_CREDIT, 1),
            (refuse(400), Fault.REJECTED, 1),
            (refuse(400, "This model's maximum context length is 8192"), Fault.CONTEXT_FULL, 1),
            (refuse(401), Fault.KEY_REFUSED, 1),
            (refuse(404), Fault.NOT_FOUND, 1),
            (Turn(body=b"<html>Log in</html>", headers={"Content-Type": "text/html"}), Fault.MALFORMED, 1),
            (Turn(body={"hello": "world"}), Fault.MALFORMED, 1),
            (stream({"choices": [7]}), Fault.MALFORMED, 1),
            (stream([1]), Fault.MALFORMED, 1),
        ]
        for turn, fault, attempts in table:
            with self.subTest(turn):
                self.model.requests.clear()
                self.assertEqual(self.failure(*[turn] * attempts).fault, fault)
                self.assertEqual(len(self.model.requests), attempts)

    def test_errors_that_only_their_words_tell_apart(self):
        for status, words, fault, attempts in (
            (400, "The input token count (1200000) exceeds the maximum number allowed", Fault.CONTEXT_FULL, 1),
            (400, "input length and `max_tokens` exceed context limit: 199999 + 77 > 200000", Fault.CONTEXT_FULL, 1),
            (400, "too_many_prompt_tokens", Fault.CONTEXT_FULL, 1),
            (400, "You have reached your specified API usage limits.", Fault.NO_CREDIT, 1),
            (429, "enforced_spend_limit_reached", Fault.NO_CREDIT, 1),
            (400, "tool_use_failed: the model wrote 'context length'", Fault.BAD_TOOL_CALL, 3),
            (403, "Country, region, or territory not supported", Fault.WRONG_REGION, 1),
            (400, "User location is not supported for the API use.", Fault.WRONG_REGION, 1),
            (400, "API key not valid. Please pass a valid API key.", Fault.KEY_REFUSED, 1),
        ):
            with self.subTest(words):
                self.model.forget()
                self.assertEqual(self.failure(*[refuse(status, words)] * 3).fault, fault)
                self.assertEqual(len(self.model.requests), attempts)

    def test_a_gateway_passes_on_the_real_cause(self):
        for raw in ('{"error": {"message": "Tool names must be unique."}}', "Tool names must be unique."):
            error = {"message": "Provider returned error", "code": 400, "metadata": {"raw": raw}}
            for turn in (Turn(status=400, body={"error": error}), stream({"error": error})):
                self.assertEqual(self.failure(turn).detail, "Tool names must be unique.")

    def test_a_wait_of_zero_is_no_advice(self):
        self.patch(client, "FIRST_WAIT_SECONDS", 1)
        waits = NotedWaits()
        limited = refuse(429, retry_after_ms="0", retry_after="7"), refuse(429, retry_after_ms="0")
        self.ask(*limited, say("Hi"), interrupt=waits)
        self.assertEqual(waits.waits[0], 7)
        self.assertGreater(waits.waits[1], 1)

    def test_a_retry_drops_the_broken_text(self):
        drafts = []
        reply = self.ask(say("Half", broken=True), say("Whole"), on_draft=drafts.append)
        self.assertEqual((drafts, reply.message.text), (["Half", "", "Whole"], "Whole"))

    def test_retry_after_is_obeyed(self):
        noted = NotedWaits()
        turns = (refuse(429, retry_after_ms="1500", retry_after="9"), refuse(503, retry_after="7"), say("Hi"))
        self.ask(*turns, interrupt=noted)
        self.assertEqual(noted.waits, [1.5, 7])
        self.assertGreater(transport.retry_after({"retry-after": formatdate(time.time() + 7200, usegmt=True)}), 3600)
        for nonsense in ("soon", "nan", "inf", ""):
            self.assertIsNone(transport.retry_after({"retry-after": nonsense}))

    def test_a_long_retry_after_is_reported_at_once(self):
        error = self.failure(refuse(429, retry_after="3600"))
        self.assertEqual((error.fault, error.retry_after, len(self.model.requests)), (Fault.RATE_LIMITED, 3600, 1))

    def test_stalls(self):
        never = threading.Event()
        turns = (say("Hi", hold_headers=never), say("Half", hold=never))
        self.assertEqual(self.failure(*turns, timeout=0.3).fault, Fault.STALLED)
        self.assertEqual(self.failure(say("Half", hold=never), seconds=0.3).fault, Fault.OUT_OF_TIME)

    def test_nothing_listens(self):
        with socket.socket() as reserved:
            reserved.bind(("127.0.0.1", 0))
            url = f"http://127.0.0.1:{reserved.getsockname()[1]}"
            self.assertEqual(self.failure(url=url).fault, Fault.UNREACHABLE)

    def test_a_server_without_tls_is_a_certificate_fault(self):
        self.assertEqual(self.failure(url=self.model.url.replace("http:", "https:")).fault, Fault.CERTIFICATE)

    def test_an_error_whose_body_breaks_off_keeps_its_status(self):
        self.assertEqual(self.failure(Turn(status=401, body=b'{"err', broken=True)).fault, Fault.KEY_REFUSED)

    def test_a_redirect_is_not_followed(self):
        with ModelServer() as elsewhere:
            for status in (301, 307, 308):
                self.assertEqual(self.failure(refuse(status, location=elsewhere.url)).fault, Fault.REDIRECTED)
            self.assertEqual(elsewhere.requests, [])

    def test_a_local_model_is_reached_without_proxy_or_netrc(self):
        with ModelServer() as proxy, tempfile.TemporaryDirectory() as folder:
            netrc = Path(folder, "netrc")
            netrc.write_text("default login someone password other")
            with patch.dict(os.environ, http_proxy=proxy.url, no_proxy="", NO_PROXY="", NETRC=str(netrc)):
                self.ask(say("Hi"))
            self.assertEqual(proxy.requests, [])
        self.assertNotIn("Basic", self.model.requests[0].headers.get("authorization", ""))

    def test_errors_never_hold_the_key(self):
        words = f"Bad key {KEY}, or {KEY[:8]}***, for m1"
        for turn in (refuse(400, words), refuse(401, words), stream({"error": {"code": 400, "message": words}})):
            error = self.failure(turn)
            self.assertNotIn(KEY[:6], f"{error} {error!r} {error.detail} {error.__context__}")
        self.assertEqual(error.detail, "Bad key [key] or [key] for m1")

    def test_size_limits(self):
        self.patch(transport, "MAX_RESPONSE_BYTES", 100_000)
        self.patch(client, "MAX_TEXT_LENGTH", 100)
        endless = b"data: " + b"x" * 200_000
        for turn in (
            Turn(body=endless),
            Turn(body=gzip.compress(endless), headers={"Content-Encoding": "gzip"}),
            say("word " * 30),
            Turn(calls=(("search", {}),) * (MAX_CALLS_PER_REPLY + 1)),
        ):
            self.assertEqual(self.failure(turn).fault, Fault.TOO_LARGE)

    def test_an_interrupt_closes_the_connection(self):
        never = threading.Event()
        for number, turn in enumerate((say("Hi", hold_headers=never), say("Half", hold=never)), 1):
            interrupt, streaming = Interrupt(), threading.Event()

            def stop(number=number, turn=turn, interrupt=interrupt, streaming=streaming):
                self.model.wait_for(number)
                if turn.hold:
                    streaming.wait(PATIENCE)
                interrupt.fire()

            threading.Thread(target=stop, daemon=True).start()
            with self.assertRaises(Interrupted):
                self.ask(
                    turn, timeout=3600, seconds=3600, interrupt=interrupt, on_draft=lambda _t, s=streaming: s.set()
                )
            self.assertTrue(self.model.requests[-1].left.wait(PATIENCE))
        self.assertEqual(len(self.model.requests), 2)


@tagged("post_install", "-at_install")
class TestAnthropicFailures(TestOpenAiFailures):
    allow_inherited_tests_method = True
    adapter = Anthropic
