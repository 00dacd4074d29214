"""Saying plainly what is wrong with a provider."""

import math

from odoo import _, api

from ..llm import client
from ..llm.adapter import Adapter
from ..llm.errors import Fault, ProviderError
from ..llm.messages import Finish, Prompt, ToolSpec, UserMessage
from ..llm.model_list import model_names

#: Well within the 120 s that Odoo allows a request by default.
TEST_SECONDS = 60
TEST_PROMPT = Prompt(
    "You test a connection.",
    (UserMessage('Call the tool ping with the text "hello".'),),
    (
        ToolSpec(
            "ping",
            "Send a short text.",
            {"type": "object", "properties": {"text": {"type": "string"}}, "required": ["text"]},
        ),
    ),
)


class Diagnosis:
    def __init__(self, env: api.Environment) -> None:
        # Odoo's _() finds the language here.
        self.env = env

    def try_out(self, adapter: Adapter) -> tuple[str, str]:
        """Make one small call. Return a notification's level and message."""
        limit = adapter.endpoint.max_tokens
        try:
            reply = client.ask(adapter, TEST_PROMPT, TEST_SECONDS, retry=False)
        except ProviderError as error:
            return "danger", self.explain(error)
        if reply.finish is Finish.LENGTH:
            return "warning", _(
                "The model answered, but was cut off at the reply limit. Raise it, or lower the reasoning effort."
            )
        if not any(call.name == "ping" and call.parsed() is not None for call in reply.message.calls):
            return "warning", _(
                "The model answered, but did not call the test tool. Without tool calls it cannot read your data: "
                "check that the model and its server support them."
            )
        if adapter.endpoint.max_tokens < limit:
            return "warning", _(
                "It works, but the model refuses this reply limit, so each call is made more than once. "
                "Lower the limit to %s.",
                adapter.endpoint.max_tokens,
            )
        return "success", _("It works: the model answered and called the test tool.")

    def list_models(self, adapter: Adapter) -> tuple[list[str], str]:
        """The names of the provider's models, or why there are none."""
        try:
            names = model_names(adapter)
        except ProviderError as error:
            if error.fault is Fault.NOT_FOUND:
                return [], _("There is no list of models at this address. An OpenAI-compatible one often ends in /v1.")
            return [], self.explain(error)
        if names is None:
            return [], _("This service does not list the names that it takes.")
        return names, "" if names else _("The provider lists no model for chat.")

    def explain(self, error: ProviderError) -> str:
        parts = [self._sentences()[error.fault]]
        if error.retry_after and error.retry_after >= 1:
            parts.append(_("It asks to wait %s seconds.", math.ceil(error.retry_after)))
        if error.detail:
            parts.append(_("It said: %s", error.detail))
        if error.status:
            parts.append(f"(HTTP {error.status})")
        return " ".join(parts)

    def _sentences(self) -> dict[Fault, str]:
        return {
            Fault.UNREACHABLE: _("The AI provider could not be reached. It may be down, or its address may be wrong."),
            Fault.CERTIFICATE: _(
                "No secure connection to the AI provider could be made. "
                "Its certificate is not trusted, or it does not speak https."
            ),
            Fault.REDIRECTED: _(
                "The AI provider's address redirects to another one. "
                "Redirects are not followed, so the provider needs the final address."
            ),
            Fault.KEY_REFUSED: _(
                "The AI provider refused the API key. It is missing, wrong, or may not use this model."
            ),
            Fault.WRONG_REGION: _("The AI provider does not serve the country or region that this server calls from."),
            Fault.NOT_FOUND: _(
                "The AI provider does not know this model or address. An OpenAI-compatible address often ends in /v1."
            ),
            Fault.NO_CREDIT: _("The account at the AI provider has no credit left, or has reached its spending limit."),
            Fault.RATE_LIMITED: _("The AI provider is getting too many requests. Try again shortly."),
            Fault.UNAVAILABLE: _("The AI provider is having trouble. Try again shortly."),
            Fault.REJECTED: _("The AI provider rejected the request."),
            Fault.CONTEXT_FULL: _("This request is too long for the model, even without the rest of the conversation."),
            Fault.BAD_TOOL_CALL: _("The model wrote a tool call that its provider could not read. Try again."),
            Fault.STALLED: _("The AI provider went silent for longer than its timeout. Try again."),
            Fault.BROKEN: _("The AI provider's reply broke off. Try again."),
            Fault.MALFORMED: _("What answered is not this kind of AI provider. Its address or its kind may be wrong."),
            Fault.TOO_LARGE: _("The AI provider's reply was too large, and was dropped."),
            Fault.OUT_OF_TIME: _("The AI provider did not finish its reply in time."),
        }
