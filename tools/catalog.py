"""The tools that the addon ships, in the order that models are told of them."""

from . import acting, asking, chatter, discovery, grouping, history, memory, navigating, queueing, reading, writing

TOOLS = (
    reading.SEARCH,
    reading.READ,
    grouping.READ_GROUP,
    reading.GET_FIELDS,
    history.READ_CHATTER,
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
    acting.LIST_ALLOWED_ACTIONS,
    writing.CREATE_RECORD,
    writing.UPDATE_RECORD,
    writing.DELETE_RECORD,
    chatter.POST_NOTE,
    chatter.SCHEDULE_ACTIVITY,
    acting.CALL_ACTION,
    queueing.QUEUE_WORK_ITEMS,
)
