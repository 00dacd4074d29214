"""Whether a URL came from a person or a search, so that the model cannot have put anything in it."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from ..gate.origin import Place
from ..net.addresses import normal
from ..net.errors import OutsideError
from ..prompting.transcript import Transcript

WORD = re.compile(r"""[^\s<>"“”]+\.[^\s<>"“”]+""")


def is_supplied(run: Any, url: str) -> bool:
    transcripts = [*run._earlier_transcripts(), run._transcript()]
    written = " ".join(
        [
            run.agent_id.instructions or "",
            run.task_id.instruction or "",
            # A model has written the request of a sub-task.
            *(transcript.text for transcript in transcripts if run.place != Place.SUBTASK),
        ]
    )
    known = [*_in_text(written), *(each for transcript in transcripts for each in _in_results(transcript))]
    for candidate in known:
        with suppress(OutsideError):
            if _place(normal(candidate)) == _place(url):
                return True
    return False


def _place(url: str) -> str:
    return url.partition("://")[2]


def _in_text(text: str) -> Iterator[str]:
    """Each with and without the punctuation around it."""
    for word in WORD.findall(text):
        word = word.rpartition("](")[2].lstrip("(['`*")
        yield from (word, word.rstrip(".,;:!?'`*"), word.rstrip(".,;:!?'`*)]"))


def _in_results(transcript: Transcript) -> Iterator[str]:
    """Search results, and pages that were fetched before, of which the model may want more."""
    for turn in transcript.turns:
        for call in turn.message.calls:
            result = turn.results[call.id].outcome.result if call.id in turn.results else None
            if result and call.name == "web_search":
                yield from (hit["url"] for hit in result["results"])
            elif result and call.name == "web_fetch":
                yield from (result["url"], str((call.parsed() or {}).get("url")))
