"""The tools that the addon ships, in the order that models are told of them."""

from . import acting, chatter, grouping, reading, writing

TOOLS = (
    reading.SEARCH,
    reading.READ,
    grouping.READ_GROUP,
    reading.GET_FIELDS,
    acting.LIST_ALLOWED_ACTIONS,
    writing.CREATE_RECORD,
    writing.UPDATE_RECORD,
    writing.DELETE_RECORD,
    chatter.POST_NOTE,
    chatter.SCHEDULE_ACTIVITY,
    acting.CALL_ACTION,
)
