import re
import unicodedata
from collections.abc import Sequence

from django import template

from tournaments.paperwork.timetable import read_timetable

register = template.Library()

# A colon that is no part of a time or an address.
_LABELLED = re.compile(r"([^:：]{1,30})(?:(?<!\d)[:：](?!//)|[:：](?![\d/]))\s*(.+)")


@register.filter
def size(text: str, room: int) -> str:
    """A class that shrinks a text wider than `room` Chinese characters. Nothing is ever cut."""
    width = sum(1 if unicodedata.east_asian_width(char) in "WF" else 0.55 for char in text)
    return "" if width <= room else "long" if width <= 3 * room else "very-long"


@register.filter
def labelled(text: str) -> list[tuple[str, ...]]:
    """Each line as a label and the rest, such as “Chief referee: a name”."""
    return [
        found.groups() if (found := _LABELLED.fullmatch(line)) else ("", line)
        for line in text.splitlines()
    ]


register.filter("timed", read_timetable)


@register.filter
def in_rows(items: Sequence[object], length: int) -> list[Sequence[object]]:
    return [items[start : start + length] for start in range(0, len(items), length)]
