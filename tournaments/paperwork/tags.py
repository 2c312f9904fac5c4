import re
import unicodedata
from collections.abc import Sequence

from django import template

register = template.Library()

# A colon that is no part of a time or an address.
_LABELLED = re.compile(r"([^:：]{1,30})(?:(?<!\d)[:：](?!//)|[:：](?![\d/]))\s*(.+)")
# Whatever runs up to the last time of day among the line's first words.
_TIMED = re.compile(r"(.{0,40}\d[:：]\d\d(?:\s?[ap]m\b)?)\s*(\D.*)", re.IGNORECASE)


@register.filter
def size(text: str, room: int) -> str:
    """A class that shrinks a text wider than `room` Chinese characters. Nothing is ever cut."""
    width = sum(1 if unicodedata.east_asian_width(char) in "WF" else 0.55 for char in text)
    return "" if width <= room else "long" if width <= 3 * room else "very-long"


@register.filter
def labelled(text: str) -> list[tuple[str, ...]]:
    """Each line as a label and the rest, such as “Chief referee: a name”."""
    return _split(text, _LABELLED)


@register.filter
def timed(text: str) -> list[tuple[str, ...]]:
    return _split(text, _TIMED)


@register.filter
def in_rows(items: Sequence[object], length: int) -> list[Sequence[object]]:
    return [items[start : start + length] for start in range(0, len(items), length)]


def _split(text: str, pattern: re.Pattern[str]) -> list[tuple[str, ...]]:
    return [
        found.groups() if (found := pattern.fullmatch(line)) else ("", line)
        for line in text.splitlines()
    ]
