"""How much of a file is read. A national event's list is a hundredth of this."""

from frame.jsonlines import MIB
from frame.phrases import phrase
from frame.refusals import Refused

LARGEST_FILE = 10 * MIB
LARGEST_UNPACKED = 64 * MIB
WORKBOOK_MEMORY = 512 * MIB
WORKBOOK_SECONDS = 30
MOST_SHEETS = 200
MOST_ROWS = 100_000
MOST_COLUMNS = 256
MOST_PEOPLE = 20_000
# With room for headers and notes.
MOST_FILLED_ROWS = MOST_PEOPLE + 1000
MOST_CELLS = 1_000_000
# The rest of a longer cell is dropped. No name or detail may be this long.
LONGEST_CELL = 1000


def table_too_large() -> Refused:
    cause = phrase(
        "The table is too large: the limit is %(rows)s rows, %(columns)s columns and %(cells)s "
        "cells. Copy the list alone into a new file.",
        rows=MOST_ROWS,
        columns=MOST_COLUMNS,
        cells=MOST_CELLS,
    )
    return Refused("too_large", cause)


def too_many_rows() -> Refused:
    cause = phrase(
        "This is too much for one import, which takes up to %(limit)s rows. Split the list.",
        limit=MOST_PEOPLE,
    )
    return Refused("too_large", cause)


def too_many_sheets() -> Refused:
    cause = phrase(
        "The workbook has more than %(limit)s sheets. Copy the list alone into a new file.",
        limit=MOST_SHEETS,
    )
    return Refused("too_large", cause)
