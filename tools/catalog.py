"""The tools that the addon ships, in the order that models are told of them."""

from .admin import customizing, setup
from .assistant import asking, discovery, memory, navigating, on_demand, proposals, queueing, waiting
from .documents import emailing, exporting, printing
from .documents import reading as reading_files
from .documents.drafts import drafting
from .documents.imports import importing
from .external import files, shell, web
from .knowledge import searching
from .records import actions, chatter, grouping, history, reading, writing

TOOLS = (
    reading.SEARCH,
    reading.READ,
    grouping.READ_GROUP,
    reading.GET_FIELDS,
    history.READ_CHATTER,
    reading_files.READ_ATTACHMENT,
    searching.SEARCH_KNOWLEDGE,
    discovery.SEARCH_DOCS,
    asking.GET_ENVIRONMENT,
    asking.LIST_SKILLS,
    asking.USE_SKILL,
    asking.PRESENT_CHOICES,
    memory.MEMORY_SEARCH,
    memory.MEMORY_SAVE,
    memory.MEMORY_FORGET,
    memory.MEMORY_LINK,
    navigating.NAVIGATE,
    actions.LIST_ALLOWED_ACTIONS,
    writing.CREATE_RECORD,
    writing.UPDATE_RECORD,
    writing.DELETE_RECORD,
    chatter.POST_NOTE,
    chatter.SCHEDULE_ACTIVITY,
    actions.CALL_ACTION,
    reading_files.ATTACH_FILE,
    drafting.CREATE_FROM_FILE,
    importing.IMPORT_RECORDS,
    exporting.EXPORT_RECORDS,
    printing.PRINT_REPORT,
    emailing.SEND_EMAIL,
    proposals.GET_PROPOSAL,
    queueing.QUEUE_WORK_ITEMS,
    waiting.ASK_SUPERVISOR,
    waiting.WAIT,
    waiting.HAND_OVER,
    web.WEB_SEARCH,
    web.WEB_FETCH,
    web.FETCH_FILE_TO_FIELD,
    files.READ_FILE,
    files.WRITE_FILE,
    files.LIST_DIRECTORY,
    shell.SHELL,
    *customizing.TOOLS,
    *setup.TOOLS,
    on_demand.DESCRIBE_TOOLS,
    on_demand.USE_TOOL,
)
