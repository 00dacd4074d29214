"""Which executor carries out each kind of tool."""

from typing import Any

from .calls.external_executor import ExternalExecutor
from .calls.schema_change import SchemaChangeExecutor
from .executor import Executor
from .reads import QuestionExecutor, ReadExecutor, StoreExecutor
from .tool import Kind
from .writes.executor import WriteExecutor

EXECUTORS: dict[Kind, type[Executor[Any]]] = {
    Kind.READ: ReadExecutor,
    Kind.QUESTION: QuestionExecutor,
    Kind.STORE: StoreExecutor,
    Kind.WRITE: WriteExecutor,
    Kind.EXTERNAL: ExternalExecutor,
    Kind.EXTERNAL_WRITE: ExternalExecutor,
    Kind.SCHEMA_CHANGE: SchemaChangeExecutor,
}
