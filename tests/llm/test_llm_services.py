"""The Responses format, the presets, and prompt caching."""

import json

from odoo.exceptions import ValidationError
from odoo.tests import Form, tagged

from ...llm.errors import Fault
from ...llm.openai_responses import OpenAiResponses
from ...llm.presets import PRESETS
from ..common import AiCase
from ..support.model_server import Turn, call, refuse, say, stream
from ..support.model_streams import CACHED_TOKENS
from ..support.run_kit import KEY, RunKit
from .test_llm_wire import BothFormats, WireCase


@tagged("post_install", "-at_install")
class TestResponsesWire(BothFormats, WireCase):
    adapter = OpenAiResponses

    def test_nothing_is_stored_and_reasoning_is_replayed_in_order(self):
        reply = self.ask(Turn("Looking.", (("search", {}),), thinking="c2VjcmV0"))
        self.ask(say("Done."), history=self.answered(reply))
        body = self.model.requests[-1].body
        self.assertEqual(
            (body["store"], body["include"], body["tools"][0]["strict"]),
            (False, ["reasoning.encrypted_content"], False),
        )
        self.assertEqual(
            [item.get("type") for item in body["input"]],
            [None, "reasoning", "message", "function_call", "function_call_output"],
        )
        self.assertEqual(body["input"][1]["encrypted_content"], "c2VjcmV0")

    def test_refused_reasoning_is_dropped_with_the_ids_that_refer_to_it(self):
        reply = self.ask(Turn("Looking.", (("search", {}),), thinking="c2VjcmV0"))
        self.ask(
            refuse(400, "The encrypted content could not be verified."), say("Done."), history=self.answered(reply)
        )
        self.assertNotRegex(json.dumps(self.model.requests[-1].body), "reasoning|fc_|msg_")

    def test_failures_in_the_stream(self):
        failed = {
            "type": "response.failed",
            "response": {"status": "failed", "error": {"code": "invalid_prompt", "message": "No."}},
        }
        for fault, turn in (
            (Fault.REJECTED, stream(failed)),
            (Fault.RATE_LIMITED, stream({"type": "error", "code": "rate_limit_exceeded", "message": "Slow down."})),
            (Fault.BROKEN, say("Half", broken=True)),
            (Fault.BROKEN, stream({"type": "response.created"})),
            (Fault.MALFORMED, stream({"choices": []})),
        ):
            self.assertEqual(self.failure(turn, retry=False).fault, fault)


@tagged("post_install", "-at_install")
class TestPresets(RunKit, AiCase):
    def request(self, preset, *turns):
        self.provider.write({"preset": preset, "kind": PRESETS[preset].kind})
        run = self.ask(self.converse(self.user), *turns, call("search", {"model": "res.partner"}), say("Done."))
        self.assertEqual(run.answer, "Done.", run.error)
        return self.model.requests[-1]

    def test_a_preset_fills_in_the_form(self):
        form = Form(self.env["ai.provider"].with_user(self.system))
        for code, preset in PRESETS.items():
            form.preset = code
            self.assertEqual((form.name, form.kind, form.base_url), (preset.label, preset.kind, preset.url))
        providers = self.env["ai.provider"]
        self.assertEqual(providers.create({"name": "O", "preset": "ollama", "model": "m"}).timeout, 600)
        with self.assertRaisesRegex(ValidationError, "your resource"):
            providers.create({"name": "A", "preset": "azure", "model": "m"})

    def test_each_service_gets_its_own_quirks_only(self):
        for preset, header, extras in (
            ("openai", "authorization", {"prompt_cache_key"}),
            ("azure", "api-key", {"prompt_cache_key"}),
            ("openrouter", "authorization", {"cache_control", "max_tokens"}),
            ("gemini", "authorization", {"max_tokens"}),
            ("ollama", "authorization", {"max_tokens"}),
        ):
            with self.subTest(preset):
                request = self.request(preset)
                self.assertEqual([name for name, value in request.headers.items() if KEY in value], [header])
                self.assertEqual(request.body.keys() & {"prompt_cache_key", "cache_control", "max_tokens"}, extras)

    def test_a_cache_key_is_the_same_from_call_to_call(self):
        self.request("openai")
        self.assertEqual(len({request.body["prompt_cache_key"] for request in self.model.requests}), 1)

    def test_anthropic_caches_the_shared_start_and_the_conversation(self):
        body = self.request("anthropic").body
        marked = [body["system"][0], body["messages"][-1]["content"][-1]]
        self.assertEqual([block["cache_control"] for block in marked], [{"type": "ephemeral"}] * 2)
        self.assertEqual(json.dumps(body).count("cache_control"), 2)

    def test_a_server_that_refuses_caching_is_asked_without(self):
        for preset, name in (
            ("anthropic", "cache_control"),
            ("openrouter", "cache_control"),
            ("azure", "prompt_cache_key"),
        ):
            self.request(preset, refuse(400, f"Unknown field {name}."))
            self.assertNotIn(name, json.dumps(self.model.requests[-2].body))

    def test_cached_tokens_have_their_own_price(self):
        self.provider.write({"input_price": 1_000_000, "cached_price": 100_000})
        for preset in ("openai", "anthropic", "gemini"):
            self.request(preset)
            usage = self.env["ai.usage"].search([], limit=1)
            self.assertEqual((usage.cached_tokens, usage.cost), (CACHED_TOKENS, 73))
