"""The two wire formats, against a loopback server."""

import json
from pathlib import Path

from odoo.tests import BaseCase, tagged

from ...llm import client
from ...llm.anthropic import Anthropic
from ...llm.errors import Fault, ProviderError
from ...llm.messages import AssistantMessage, Endpoint, Finish, Prompt, ToolCall, ToolResult, ToolSpec, UserMessage
from ...llm.openai_chat import OpenAiChat
from ...net.sse import read_events
from ..support.model_server import ModelServer, Turn, call, refuse, say, stream
from ..support.model_streams import INPUT_TOKENS, OUTPUT_TOKENS

FIXTURES = Path(__file__).parent / "fixtures" / "sse"
KEY = "sk-wire-0a1b2c3d4e5f"
HELLO = UserMessage("Hello")
TOOLS = (ToolSpec("search", "Find records.", {"type": "object"}),)


def delta(reason=None, **fields):
    return {"choices": [{"delta": fields, "finish_reason": reason}]}


def piece(name=None, arguments=None, **fields):
    return delta(tool_calls=[{**fields, "function": {"name": name, "arguments": arguments}}])


class WireCase(BaseCase):
    adapter = OpenAiChat

    def setUp(self):
        super().setUp()
        self.model = ModelServer().__enter__()
        self.addCleanup(self.model.__exit__)
        self.patch(client, "FIRST_WAIT_SECONDS", 0)

    def ask(self, *turns, history=(), may_call=True, url=None, timeout=60, seconds=60, **options):
        self.model.script(*turns)
        adapter = self.adapter(Endpoint(url or self.model.url, "m1", KEY, timeout, 77))
        return client.ask(adapter, Prompt("Be brief.", (HELLO, *history), TOOLS, may_call), seconds, **options)

    def answered(self, reply):
        return (reply.message, *(ToolResult(made.id, "[]") for made in reply.message.calls))

    def failure(self, *turns, **options):
        with self.assertRaises(ProviderError) as caught:
            self.ask(*turns, **options)
        return caught.exception


@tagged("post_install", "-at_install")
class TestEvents(BaseCase):
    def test_any_split_of_the_bytes_gives_the_same_events(self):
        data = '\ufeffdata: é\u2028€\r\n\r\n: ping\n\nevent: x\rdata:a\r\ndata:  b\r\rid: 1\n\ndata: {"k":1}'.encode()
        for size in range(1, len(data) + 1):
            chunks = [data[start : start + size] for start in range(0, len(data), size)]
            self.assertEqual(list(read_events(chunks)), ["é\u2028€", "a\n b", '{"k":1}'], size)


class BothFormats:
    allow_inherited_tests_method = True

    def test_text_is_streamed_as_utf8(self):
        for chunked in (True, False):
            drafts = []
            reply = self.ask(say("Grüße 日本\u2028語", chunked=chunked), on_draft=drafts.append)
            self.assertEqual(drafts, ["Grüße", "Grüße 日本", "Grüße 日本\u2028語"])
            self.assertEqual((reply.message.text, reply.finish), (drafts[-1], Finish.COMPLETE))
            self.assertEqual((reply.input_tokens, reply.output_tokens), (INPUT_TOKENS, OUTPUT_TOKENS))

    def test_calls_keep_their_order_and_raw_arguments(self):
        reply = self.ask(Turn("Looking.", (("search", {"a": 1}), ("read", '{"a": '), ("list", ""))))
        made = [(each.name, each.arguments) for each in reply.message.calls]
        self.assertEqual(made, [("search", '{"a": 1}'), ("read", '{"a":'), ("list", "{}")])

    def test_bad_calls_go_back_in_a_form_that_providers_accept(self):
        calls = (("no such.tool", '{"a": '), ("search", "[1]"), ("search", '{"a": NaN}'))
        self.ask(say("Sorry."), history=self.answered(self.ask(Turn(calls=calls))))
        self.assertEqual([text for kind, text, _id in self.model.requests[-1].parts if kind == "call"], ["{}"] * 3)
        self.assertIn('"no_such_tool"', json.dumps(self.model.requests[-1].body))

    def test_calls_can_be_forbidden(self):
        self.ask(say("a"))
        self.ask(say("b"), may_call=False)
        self.assertEqual([request.tools for request in self.model.requests], [["search"], []])

    def test_cut_and_filtered_replies_say_so(self):
        self.assertEqual(self.ask(call("search", "{", finish="length")).finish, Finish.LENGTH)
        self.assertEqual(self.ask(say("No", finish="content_filter")).finish, Finish.FILTERED)


@tagged("post_install", "-at_install")
class TestOpenAiChat(BothFormats, WireCase):
    def test_request(self):
        for url in (self.model.url, self.model.url + "/", self.model.url + "/chat/completions"):
            self.ask(say("Hi"), url=url)
            request = self.model.requests[-1]
            self.assertEqual(
                (request.path, request.headers["authorization"]), ("/v1/chat/completions", f"Bearer {KEY}")
            )
        self.assertEqual((request.body["max_tokens"], request.body["stream_options"]), (77, {"include_usage": True}))
        self.assertIs(request.body["tools"][0]["function"]["strict"], False)

    def test_streams_recorded_from_llama_cpp(self):
        reply = self.ask(Turn(body=(FIXTURES / "text.sse").read_bytes()))
        self.assertRegex(reply.message.text, r"^A quotation in sales is a .* of a product or service\.$")
        self.assertEqual((reply.input_tokens, reply.output_tokens), (33, 23))
        for name in ("tool_call.sse", "after_tool_result.sse"):
            (made,) = self.ask(Turn(body=(FIXTURES / name).read_bytes())).message.calls
            expected = {"model": "product.product", "filters": [{"field": "list_price", "op": ">", "value": 100}]}
            self.assertEqual((made.name, made.parsed()), ("search", expected))

    def test_ways_of_streaming_two_calls(self):
        ways = {
            "interleaved": [
                piece("s", '{"a"', index=0, id="1"),
                piece("s", index=1, id="2"),
                piece(arguments=":1}", index=0),
                piece(arguments='{"a":2}', index=1),
            ],
            "objects": [piece("s", {"a": 1}, index=0), piece("s", {"a": 2}, index=1)],
            "one index": [piece("s", '{"a":1}', index=0, id="1"), piece("s", '{"a":2}', index=0, id="2")],
            "no index, empty ids": [piece("s", '{"a":1}', id=""), piece("s", '{"a":2}', id="")],
            "name repeated": [
                piece("s", '{"a"', index=0, id="1"),
                piece("s", ":1}", index=0, id="1"),
                piece("s", '{"a"', index=1),
                piece("s", ":2}", index=1),
            ],
        }
        for way, pieces in ways.items():
            with self.subTest(way):
                reply = self.ask(stream({"choices": []}, {"choices": [{"delta": None}]}, *pieces, delta("stop")))
                self.assertEqual(
                    [(c.name, c.parsed()) for c in reply.message.calls], [("s", {"a": 1}), ("s", {"a": 2})]
                )

    def test_unknown_fields_are_echoed_until_refused(self):
        signature = {"google": {"thought_signature": "abc"}}
        thoughts = (delta(reasoning_content="Let me"), delta(reasoning_content=" look"))
        reply = self.ask(stream(*thoughts, piece("search", "{}", index=0, id="1", extra_content=signature), "[DONE]"))
        self.ask(refuse(400, "Unknown field reasoning_content"), say("Done"), history=self.answered(reply))
        echoed, plain = (request.body["messages"][2] for request in self.model.requests[1:])
        self.assertEqual(
            (echoed["reasoning_content"], echoed["tool_calls"][0]["extra_content"]), ("Let me look", signature)
        )
        self.assertNotIn("reasoning_content", plain)

    def test_refused_parameters_are_replaced_once(self):
        limit = refuse(400, "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.")
        self.ask(limit, refuse(400, "stream_options is not allowed"), say("Hi"))
        body = self.model.requests[-1].body
        self.assertEqual(body["max_completion_tokens"], 77)
        self.assertFalse({"max_tokens", "stream_options"} & set(body))
        self.assertEqual(self.failure(limit, limit).fault, Fault.REJECTED)

    def test_a_server_that_does_not_stream(self):
        message = {"content": "Hi", "tool_calls": [{"id": "1", "function": {"name": "s", "arguments": {"a": 1}}}]}
        reply = self.ask(Turn(body={"choices": [{"message": message}]}))
        self.assertEqual((reply.message.text, reply.message.calls), ("Hi", (ToolCall("1", "s", '{"a": 1}'),)))


@tagged("post_install", "-at_install")
class TestAnthropic(BothFormats, WireCase):
    adapter = Anthropic

    def test_request(self):
        for url in (self.model.url, self.model.url.removesuffix("/v1")):
            self.ask(say("Hi"), url=url)
            self.assertEqual(self.model.requests[-1].path, "/v1/messages")
        request = self.model.requests[-1]
        self.assertEqual((request.headers["x-api-key"], request.headers["anthropic-version"]), (KEY, "2023-06-01"))
        self.assertEqual(set(request.body), {"model", "max_tokens", "system", "messages", "stream", "tools"})

    def test_results_of_one_turn_share_a_message(self):
        calls = (ToolCall("a", "search", "{}"), ToolCall("b", "search", "{}"))
        self.ask(say("Hi"), history=(AssistantMessage(" ", calls), ToolResult("a", "1"), ToolResult("b", "no", True)))
        _question, asked, results = self.model.requests[-1].body["messages"]
        self.assertEqual([block["type"] for block in asked["content"]], ["tool_use", "tool_use"])
        self.assertEqual([block["is_error"] for block in results["content"]], [False, True])

    def test_thinking_is_echoed_whole_and_dropped_when_its_signature_fails(self):
        drafts = []
        reply = self.ask(call("search", {"a": 1}, text="One moment.", thinking="Let me look"), on_draft=drafts.append)
        self.assertEqual(drafts[-1], "One moment.")
        self.ask(refuse(400, "Invalid `signature` in `thinking` block"), say("Done"), history=self.answered(reply))
        whole, plain = (request.body["messages"][1]["content"] for request in self.model.requests[1:])
        self.assertEqual(whole[0], {"type": "thinking", "thinking": "Let me look", "signature": "c2ln"})
        self.assertEqual(whole[2]["input"], {"a": 1})
        self.assertEqual(plain, whole[1:])

    def test_a_server_that_does_not_stream(self):
        content = [{"type": "text", "text": "Hi"}, {"type": "tool_use", "id": "1", "name": "s", "input": {"a": 1}}]
        reply = self.ask(Turn(body={"type": "message", "content": content, "stop_reason": "tool_use"}))
        self.assertEqual((reply.message.text, reply.message.calls), ("Hi", (ToolCall("1", "s", '{"a": 1}'),)))
