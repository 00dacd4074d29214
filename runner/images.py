"""The images that go with a request to a model. A transcript only names them, so they are read anew, as the user."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace

from ..documents import content, limits
from ..gate.access.read_access import ReadAccess
from ..gate.context import CallContext
from ..gate.verdict import Denial
from ..llm.errors import Fault, ProviderError
from ..llm.messages import Image, Message, UserMessage
from ..prompting.result_text import quoted
from ..tools.documents import files

#: How a server that fails on an image with another status than 400 words it.
NO_IMAGES = re.compile(r"image|vision|multi-?modal", re.IGNORECASE)
NOT_SEEN = "You cannot see images, so tell the user that you have not read these. Never guess what they show"
LEFT_OUT = "These images are left out. If you need one, call read_attachment"


def in_messages(messages: Sequence[Message]) -> list[Image]:
    return [image for message in messages if isinstance(message, UserMessage) for image in message.images]


def is_rejected(error: ProviderError, messages: Sequence[Message]) -> bool:
    """Whether the request may have failed for its images alone."""
    is_named = error.fault in (Fault.NOT_FOUND, Fault.UNAVAILABLE) and NO_IMAGES.search(error.detail)
    return bool(in_messages(messages) and (error.fault is Fault.REJECTED or is_named))


def loaded(call_context: CallContext, messages: Sequence[Message], can_see: bool) -> tuple[Message, ...]:
    """With the latest images, each once. The text says which others there are."""
    wanted: list[Image] = []
    result = []
    for message in reversed(messages):
        if isinstance(message, UserMessage) and message.images:
            new = [image for image in message.images if image not in wanted]
            shown = new[: max(limits.IMAGES - len(wanted), 0)] if can_see else []
            wanted += new
            message = _with_images(call_context, message, shown, new, LEFT_OUT if can_see else NOT_SEEN)
        result.append(message)
    return tuple(reversed(result))


def _with_images(
    call_context: CallContext, message: UserMessage, shown: Collection[Image], every: Collection[Image], why_not: str
) -> UserMessage:
    images = tuple(replace(image, jpeg=jpeg) for image in shown if (jpeg := _jpeg(call_context, image)))
    names = list(dict.fromkeys(image.name for image in every if image not in images))
    return UserMessage(f"{message.text}\n\n[{why_not}: {quoted(names)}.]" if names else message.text, images)


def _jpeg(call_context: CallContext, image: Image) -> str:
    """Empty if the user may no longer read it, or it is gone or damaged."""
    if "read" not in call_context.held:
        return ""
    try:
        with call_context.rolled_back():
            return content.image_of(files.opened(files.find(ReadAccess(call_context), image.attachment_id)), image.page)
    except Denial:
        return ""
