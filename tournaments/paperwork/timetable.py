"""The timetable: typed and stored as lines, and read as rows."""

import re
from collections.abc import Iterable
from typing import NamedTuple

# Whatever runs up to the last time of day among the line's first words.
_TIMED = re.compile(r"(.{0,40}\d[:：]\d\d(?:\s?[ap]m\b)?)\s*(\D.*)", re.IGNORECASE)


class TimetableRow(NamedTuple):
    # Such as 9:00–9:50. Empty for a line with no time, such as a day's heading.
    time: str
    text: str


def read_timetable(text: str) -> list[TimetableRow]:
    return [
        TimetableRow(*found.groups())
        if (found := _TIMED.fullmatch(line))
        else TimetableRow("", line)
        for line in text.splitlines()
    ]


def write_timetable(rows: Iterable[TimetableRow]) -> str:
    return "\n".join(" ".join(row).strip() for row in rows)
