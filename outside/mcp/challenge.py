"""What a server says when it refuses a request for its token (RFC 6750)."""

import re
from dataclasses import dataclass
from typing import Any

from ...net import http

MAX_SCOPES = 200
PARAMETER = re.compile(r'\b(\w+) *= *(?:"((?:[^"\\]|\\.)*)"|([^\s,"]+))')
SCOPE = re.compile(r"[!#-\[\]-~]{1,200}")


def scopes(*lists: Any) -> str:
    """The well-formed scopes in these texts, each once, with spaces between."""
    words = (word for each in lists if isinstance(each, str) for word in each.split() if SCOPE.fullmatch(word))
    return " ".join(list(dict.fromkeys(words))[:MAX_SCOPES])


@dataclass(frozen=True)
class Challenge:
    status: int = 401
    #: Of the document that says where to sign in.
    metadata_url: str = ""
    scope: str = ""
    lacks_scope: bool = False

    @classmethod
    def of(cls, response: http.Response) -> "Challenge":
        found = PARAMETER.findall(response.headers.get("WWW-Authenticate", ""))
        said = {name.lower(): quoted or bare for name, quoted, bare in found}
        lacks_scope = said.get("error") == "insufficient_scope"
        return cls(response.status, said.get("resource_metadata", ""), scopes(said.get("scope")), lacks_scope)
