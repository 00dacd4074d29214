"""Models that think: the effort that is asked for, what is sent back to them, and what stays out of the answer."""

import json

from odoo.tests import tagged

from ...llm.openai_responses import OpenAiResponses
from ...llm.presets import NO_SIGNATURE, PRESETS
from ..common import AiCase
from ..support.model_server import Turn, call, refuse, say, stream
from ..support.run_kit import RunKit
from .test_llm_wire import WireCase, delta, piece

SEARCH = {"model": "res.partner", "limit": 1}


def signed_call(signature):
    extra = {"google": {"thought_signature": signature}}
    return stream(piece("search", json.dumps(SEARCH), index=0, id=signature, extra_content=extra), delta("stop"))


def own_messages(request):
    return [message for message in request.body["messages"] if message["role"] == "assistant"]


@tagged("post_install", "-at_install")
class TestThinkingOnTheWire(WireCase):
    def test_fragments_of_reasoning_go_back_as_whole_blocks(self):
        text, summary = {"type": "reasoning.text", "index": 0}, {"type": "reasoning.summary", "index": 1}
        encrypted = {"type": "reasoning.encrypted", "index": 2, "data": "ZW5j"}
        fragments = [
            {**text, "text": "Let me "},
            {**text, "text": "look."},
            {**text, "signature": "c2ln"},
            {**summary, "summary": "Loo"},
            {**summary, "summary": "king"},
            encrypted,
        ]
        events = [delta(reasoning_details=[fragment]) for fragment in fragments]
        reply = self.ask(stream(*events, piece("search", "{}", index=0, id="c1"), delta("tool_calls")))
        self.ask(say("Done."), history=self.answered(reply))
        self.assertEqual(
            own_messages(self.model.requests[-1])[0]["reasoning_details"],
            [{**text, "text": "Let me look.", "signature": "c2ln"}, {**summary, "summary": "Looking"}, encrypted],
        )

    def test_thinking_in_tags_is_neither_streamed_nor_answered(self):
        for pieces in (
            ["<thi", "nk>\nSecret", " plan</th", "ink>\n\n", "Ghent."],
            [" <thought>Secret</thought>Ghent."],
        ):
            drafts = []
            reply = self.ask(stream(*(delta(content=each) for each in pieces), delta("stop")), on_draft=drafts.append)
            self.assertEqual((reply.message.text, set(drafts) - {""}), ("Ghent.", {"Ghent."}))

    def test_only_thinking_that_comes_first_is_taken_out(self):
        quoting = "Its note says <think>big</think>."
        for text, answer in (("Secret\n</think>\nGhent.", "Ghent."), ("<think>Cut off", ""), (quoting, quoting)):
            self.assertEqual(self.ask(say(text)).message.text, answer)

    def test_thinking_that_is_counted_apart_is_added_once(self):
        details = {"completion_tokens_details": {"reasoning_tokens": 500}}
        for usage in (
            {"completion_tokens": 510, "total_tokens": 610, **details},
            {"completion_tokens": 10, **details},
            {"completion_tokens": 10, "total_tokens": 610},
        ):
            counted = {"choices": [], "usage": {"prompt_tokens": 100, **usage}}
            reply = self.ask(stream(delta("stop", content="Hi"), counted))
            self.assertEqual((reply.input_tokens, reply.output_tokens), (100, 510), usage)


@tagged("post_install", "-at_install")
class TestCommentary(WireCase):
    adapter = OpenAiResponses

    def test_commentary_is_no_part_of_the_answer_but_goes_back(self):
        events, output = [], []
        for phase, text in (("commentary", "I will check."), ("final_answer", "Ghent.")):
            content = [{"type": "output_text", "text": text}]
            output.append({"type": "message", "id": phase, "role": "assistant", "phase": phase, "content": content})
            events += [
                {"type": "response.output_item.added", "item": {**output[-1], "content": []}},
                {"type": "response.output_text.delta", "delta": text},
            ]
        ending, drafts = {"type": "response.completed", "response": {"status": "completed", "output": output}}, []
        reply = self.ask(stream(*events, ending), on_draft=drafts.append)
        self.assertEqual((reply.message.text, drafts), ("Ghent.", ["Ghent."]))
        self.ask(say("Yes."), history=[reply.message])
        phases = [item.get("phase") for item in self.model.requests[-1].body["input"]]
        self.assertEqual(phases, [None, "commentary", "final_answer"])


@tagged("post_install", "-at_install")
class TestThinkingInRuns(RunKit, AiCase):
    def use(self, preset, **values):
        self.provider.write({"preset": preset, "kind": PRESETS[preset].kind if preset else "openai_chat", **values})
        return self.converse(self.user)

    def last_request(self, conversation, *turns, **options):
        run = self.ask(conversation, *turns, say("Done."), **options)
        self.assertEqual(run.answer, "Done.", run.error)
        return self.model.requests[-1]

    def test_each_format_is_told_the_effort_in_its_own_way(self):
        names = ("reasoning", "reasoning_effort", "thinking", "output_config")
        for preset, effort, told in (
            ("openai", False, {}),
            ("anthropic", False, {}),
            ("openai", "low", {"reasoning": {"effort": "low"}}),
            ("gemini", "high", {"reasoning_effort": "high"}),
            ("openrouter", "none", {"reasoning": {"effort": "none"}}),
            ("anthropic", "none", {"thinking": {"type": "disabled"}}),
            ("anthropic", "high", {"thinking": {"type": "adaptive"}, "output_config": {"effort": "high"}}),
        ):
            body = self.last_request(self.use(preset, reasoning_effort=effort)).body
            self.assertEqual({name: body[name] for name in names if name in body}, told, (preset, effort))

    def test_an_older_claude_gets_a_budget_that_leaves_room_for_the_answer(self):
        conversation = self.use("anthropic", reasoning_effort="xhigh")
        body = self.last_request(conversation, refuse(400, "adaptive thinking is not supported on this model")).body
        self.assertEqual((body["thinking"], body["max_tokens"]), ({"type": "enabled", "budget_tokens": 8192}, 16384))

    def test_a_reply_limit_that_the_model_refuses_is_lowered(self):
        too_high = refuse(400, "max_tokens is too large: 16384. This model supports at most 8192 completion tokens.")
        self.assertEqual(self.last_request(self.use(False), too_high).body["max_tokens"], 8192)
        self.model.script(too_high, call("ping", {"text": "hello"}))
        self.assertIn("Lower the limit to 8192", self.provider.action_test()["params"]["message"])

    def test_a_reply_that_is_all_thinking_says_what_to_change(self):
        run = self.ask(self.use(False), Turn(thinking="On and on", finish="length"))
        self.assertEqual(run.state, "failed")
        self.assertIn("reasoning effort", run.error)

    def test_deepseek_gets_reasoning_with_every_message_of_its_own(self):
        conversation = self.use("deepseek")
        self.ask(conversation, call("search", SEARCH), say("Ghent.", thinking="So it is Ghent."))
        messages = own_messages(self.last_request(conversation))
        self.assertEqual([message["reasoning_content"] for message in messages], [" ", "So it is Ghent."])

    def test_so_does_a_gateway_that_asks_for_it(self):
        wanted = refuse(400, "The `reasoning_content` in the thinking mode must be passed back to the API.")
        request = self.last_request(self.use(False), call("search", SEARCH), wanted)
        self.assertIn("reasoning_content", own_messages(request)[0])

    def test_gemini_keeps_its_signatures_when_the_history_is_shortened(self):
        conversation = self.use("gemini")
        self.ask(conversation, say("Long. " * 3000), text="The first question")
        conversation.sudo().room = 8000
        request = self.last_request(conversation, signed_call("first"), signed_call("second"))
        self.assertIn("are left out", request.questions[0])
        calls = [message["tool_calls"][0] for message in own_messages(request)]
        self.assertEqual([each["extra_content"]["google"]["thought_signature"] for each in calls], ["first", "second"])

    def test_a_call_that_another_model_made_gets_geminis_stand_in(self):
        conversation = self.use(False)
        self.ask(conversation, call("search", SEARCH), say("Ghent."))
        self.provider.write({"preset": "gemini", "model": "m2"})
        first_call = own_messages(self.last_request(conversation))[0]["tool_calls"][0]
        self.assertEqual(first_call["extra_content"], NO_SIGNATURE["extra_content"])

    def test_writing_to_the_cache_has_its_own_price(self):
        self.last_request(self.use("anthropic", input_price=1_000_000, cache_write_price=2_000_000))
        usage = self.env["ai.usage"].search([], limit=1)
        self.assertEqual((usage.input_tokens, usage.cache_write_tokens, usage.cost), (100, 20, 120))

    def test_thinking_is_estimated_where_nothing_is_counted(self):
        self.ask(self.use(False), stream(delta(reasoning_content="Hm. " * 1000), delta("stop", content="Hi")))
        usage = self.env["ai.usage"].search([], limit=1)
        self.assertTrue(usage.estimated)
        self.assertGreaterEqual(usage.output_tokens, 1000)
