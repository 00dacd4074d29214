"""All that another addon imports. These names keep working from release to release; see docs/extending.md."""

from .gate import limits
from .gate.access.conventions import Conventions, Sending, Sign
from .gate.access.read_access import ReadAccess
from .gate.calls.card import Card
from .gate.calls.external_call import ExternalCall, FetchedFile, Waits
from .gate.calls.schema_change import SchemaChange
from .gate.inputs import schemas
from .gate.inputs.dates import Dates
from .gate.inputs.names import Names
from .gate.inputs.rich_text import to_html
from .gate.origin import ATTENDED, INSIDE_ODOO, Place
from .gate.policy.protected import USERS, Protection
from .gate.tool import Arguments, Kind, Result, Tool
from .gate.verdict import Failed, Invalid, Operation, Refused
from .gate.writes.change import Change, Done
from .gate.writes.request import WriteRequest
from .gate.writes.values import Values
from .language import translator
from .llm.adapter import Adapter
from .llm.errors import ProviderError
from .llm.messages import AssistantMessage, Finish, Prompt, Reply, ToolCall, ToolResult, UserMessage
from .llm.transport import Request
from .net.addresses import Guard
from .net.errors import OutsideError
from .net.interrupt import Interrupt
from .outside.search import Backend, Hit, Query
from .outside.web import Web

__all__ = [  # noqa: RUF022  # By purpose.
    # Any tool
    "Tool", "Kind", "Arguments", "Result", "schemas", "limits", "ReadAccess", "Names", "Dates", "USERS",
    "Invalid", "Failed", "Refused", "Place", "ATTENDED", "INSIDE_ODOO", "translator",
    # A tool that changes records
    "Change", "Done", "WriteRequest", "Values", "Operation", "to_html",
    # A tool that leaves Odoo, or changes its schema
    "ExternalCall", "Waits", "Card", "FetchedFile", "Interrupt", "OutsideError", "Web", "Guard", "SchemaChange",
    # A provider's kind
    "Adapter", "Request", "Prompt", "Reply", "Finish", "ProviderError",
    "UserMessage", "AssistantMessage", "ToolCall", "ToolResult",
    # A search engine, and more protected data
    "Backend", "Hit", "Query", "Protection",
    # What an app means by its data
    "Conventions", "Sending", "Sign",
]  # fmt: skip
