"""The official `openai` and `anthropic` SDKs read one streamed reply each, strictly. It prints what they made of it."""

import json
import sys

import anthropic
import openai

url = json.load(sys.stdin)
options = {"api_key": "test", "max_retries": 0, "_strict_response_validation": True}
question = [{"role": "user", "content": "Hello"}]

with openai.OpenAI(base_url=url, **options).chat.completions.stream(model="m1", messages=question) as events:
    chat = events.get_final_completion()
with openai.OpenAI(base_url=url, **options).responses.stream(model="m1", input=question) as events:
    response = events.get_final_response()
messages = anthropic.Anthropic(base_url=url.removesuffix("/v1"), **options).messages
with messages.stream(model="m1", max_tokens=9, messages=question) as events:
    message = events.get_final_message()

said = chat.choices[0].message
read = {
    "openai_chat": [
        said.content,
        [[call.function.name, json.loads(call.function.arguments)] for call in said.tool_calls],
        [chat.usage.prompt_tokens_details.cached_tokens, chat.usage.completion_tokens],
    ],
    "openai_responses": [
        response.output_text,
        [[item.name, json.loads(item.arguments)] for item in response.output if item.type == "function_call"],
        [response.usage.input_tokens_details.cached_tokens, response.usage.output_tokens],
    ],
    "anthropic": [
        "".join(block.text for block in message.content if block.type == "text"),
        [[block.name, block.input] for block in message.content if block.type == "tool_use"],
        [message.usage.cache_read_input_tokens, message.usage.output_tokens],
    ],
}
json.dump(read, sys.stdout)
