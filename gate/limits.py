"""The fixed limits of a tool call. Those that an administrator can change are in `settings`."""

#: Size of a call's arguments, as JSON.
ARGUMENT_BYTES = 200_000
#: Lists and objects inside one another, in arguments.
NESTING = 16
#: Records that one call may name or ask to change, nested lines included.
IDS = 200
DEFAULT_ROWS = 50
ROWS = 200
#: Conditions in a domain.
CONDITIONS = 100
#: Relations that one field path may cross.
PATH_HOPS = 4
#: Characters of one text value in a result.
TEXT_CHARS = 2_000
#: Characters of one page of a file or a web page.
PAGE_CHARS = 12_000
#: Characters of a result's rows, as JSON; and of those that a model is sent.
RESULT_CHARS = 200_000
MODEL_RESULT_CHARS = 16_000
#: Records that one write may change, side effects included.
EFFECTS = 5_000
#: An import may change so many more for each of its rows.
EFFECTS_PER_ROW = 4
#: Proposals of one run that may wait at once. Each is previewed on top of all the earlier ones.
WAITING_PROPOSALS = 20
#: The largest id that PostgreSQL's integer columns hold.
MAX_ID = 2**31 - 1
