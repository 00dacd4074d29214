"""A scripted reply as each provider streams it. `live/test_sdks.py` has the official SDKs read these too."""

import itertools
import json
import re

INPUT_TOKENS = 100
OUTPUT_TOKENS = 10
ANTHROPIC_REASONS = {"stop": "end_turn", "tool_calls": "tool_use", "length": "max_tokens", "content_filter": "refusal"}
CACHED_TOKENS = 30


def event(data):
    name = f"event: {data['type']}\n" if isinstance(data, dict) and "type" in data else ""
    return f"{name}data: {data if isinstance(data, str) else json.dumps(data, ensure_ascii=False)}\n\n".encode()


def _pieces(text):
    return re.findall(r"\s*\S+|\s+", text)


def openai_chat(turn, calls):
    """The events up to the end of the text, and those after it."""

    every = {"id": "chatcmpl-1", "object": "chat.completion.chunk", "created": 1, "model": "m1"}

    def chunk(delta, reason=None):
        return {**every, "choices": [{"index": 0, "delta": delta, "finish_reason": reason}]}

    head = [chunk({"role": "assistant", "content": None})]
    head += [chunk({"reasoning_content": piece}) for piece in _pieces(turn.thinking)]
    head += [chunk({"content": piece}) for piece in _pieces(turn.text)]
    tail = []
    for index, (name, arguments, call_id) in enumerate(calls):
        opening = {"index": index, "id": call_id, "type": "function", "function": {"name": name, "arguments": ""}}
        tail.append(chunk({"tool_calls": [opening]}))
        tail += [chunk({"tool_calls": [{"index": index, "function": {"arguments": p}}]}) for p in _pieces(arguments)]
    usage = {"prompt_tokens": INPUT_TOKENS, "completion_tokens": OUTPUT_TOKENS}
    usage |= {"total_tokens": INPUT_TOKENS + OUTPUT_TOKENS, "prompt_tokens_details": {"cached_tokens": CACHED_TOKENS}}
    reason = turn.finish or ("tool_calls" if calls else "stop")
    return head, [*tail, chunk({}, reason), {**every, "choices": [], "usage": usage}, "[DONE]"]


def anthropic(turn, calls):
    indexes = itertools.count()

    def block(start, deltas):
        index = next(indexes)
        return [
            {"type": "content_block_start", "index": index, "content_block": start},
            *({"type": "content_block_delta", "index": index, "delta": delta} for delta in deltas),
            {"type": "content_block_stop", "index": index},
        ]

    usage = {"input_tokens": INPUT_TOKENS - CACHED_TOKENS - 20, "output_tokens": 1}
    usage |= {"cache_read_input_tokens": CACHED_TOKENS, "cache_creation_input_tokens": 20}
    message = {"id": "msg_1", "type": "message", "role": "assistant", "model": "m1", "content": [], "usage": usage}
    head = [{"type": "message_start", "message": message}, {"type": "ping"}]
    if turn.thinking:
        deltas = [{"type": "thinking_delta", "thinking": piece} for piece in _pieces(turn.thinking)]
        head += block(
            {"type": "thinking", "thinking": "", "signature": ""},
            [*deltas, {"type": "signature_delta", "signature": "c2ln"}],
        )
    if turn.text:
        head += block({"type": "text", "text": ""}, [{"type": "text_delta", "text": p} for p in _pieces(turn.text)])
    tail = []
    for name, arguments, call_id in calls:
        deltas = [{"type": "input_json_delta", "partial_json": piece} for piece in _pieces(arguments)]
        tail += block({"type": "tool_use", "id": call_id, "name": name, "input": {}}, deltas)
    reason = turn.finish or ("tool_calls" if calls else "stop")
    ending = {
        "delta": {"stop_reason": ANTHROPIC_REASONS.get(reason, reason)},
        "usage": {"output_tokens": OUTPUT_TOKENS},
    }
    return head, [*tail, {"type": "message_delta", **ending}, {"type": "message_stop"}]


def openai_responses(turn, calls):
    numbers, output = itertools.count(), []

    def said(kind, **fields):
        return {"type": f"response.{kind}", "sequence_number": next(numbers), **fields}

    def item(empty, whole, between=lambda _where: ()):
        where = {"item_id": whole["id"], "output_index": len(output)}
        output.append(whole)
        return [
            said("output_item.added", output_index=where["output_index"], item={**whole, **empty}),
            *between(where),
            said("output_item.done", output_index=where["output_index"], item=whole),
        ]

    def text_events(where):
        where = {**where, "content_index": 0}
        yield said("content_part.added", **where, part={**part, "text": ""})
        yield from (said("output_text.delta", **where, delta=piece, logprobs=[]) for piece in _pieces(turn.text))
        yield said("output_text.done", **where, text=turn.text, logprobs=[])
        yield said("content_part.done", **where, part=part)

    response = {"id": "resp_1", "object": "response", "created_at": 1, "model": "m1", "output": []}
    response |= {"parallel_tool_calls": True, "tool_choice": "auto", "tools": []}
    head, tail = [said("created", response={**response, "status": "in_progress"})], []
    if turn.thinking:
        head += item({}, {"type": "reasoning", "id": "rs_1", "summary": [], "encrypted_content": turn.thinking})
    if turn.text:
        part = {"type": "output_text", "text": turn.text, "annotations": []}
        message = {"type": "message", "id": "msg_1", "role": "assistant", "status": "completed", "content": [part]}
        head += item({"content": [], "status": "in_progress"}, message, text_events)
    for name, arguments, call_id in calls:
        made = {"type": "function_call", "id": f"fc_{len(output)}", "call_id": call_id, "name": name}
        tail += item(
            {"arguments": ""},
            {**made, "arguments": arguments},
            lambda where, arguments=arguments: [
                *(said("function_call_arguments.delta", **where, delta=piece) for piece in _pieces(arguments)),
                said("function_call_arguments.done", **where, arguments=arguments),
            ],
        )
    usage = {"input_tokens": INPUT_TOKENS, "output_tokens": OUTPUT_TOKENS, "total_tokens": INPUT_TOKENS + OUTPUT_TOKENS}
    usage["input_tokens_details"] = {"cached_tokens": CACHED_TOKENS, "cache_write_tokens": 0}
    usage["output_tokens_details"] = {"reasoning_tokens": 0}
    reason = {"length": "max_output_tokens", "content_filter": "content_filter"}.get(turn.finish)
    status = "incomplete" if reason else "completed"
    ending = {"status": status, "output": output, "usage": usage, "incomplete_details": reason and {"reason": reason}}
    return head, [*tail, said(status, response={**response, **ending})]
