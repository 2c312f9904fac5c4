import re
from collections.abc import Sequence

from django import template
from django.utils.html import format_html, format_html_join

from frame.line_breaks import lines_of, width_of
from frame.templatetags.pages import unbroken
from tournaments.paperwork.timetable import read_timetable

register = template.Library()

# The classes of paper.css that shrink a text, and by how much.
_SIZES = {"": 1, "long": 0.72, "very-long": 0.45}
_MOST_LINES = 4
# A colon that is no part of a time or an address.
_LABELLED = re.compile(r"([^:：]{1,30})(?:(?<!\d)[:：](?!//)|[:：](?![\d/]))\s*(.+)")


@register.filter
def size(text: str, room: int) -> str:
    """A class that shrinks a text wider than `room` Chinese characters. Nothing is ever cut."""
    width = width_of(text)
    return "" if width <= room else "long" if width <= 3 * room else "very-long"


@register.filter
def in_lines(title: str, room: int) -> str:
    """In even lines, of which `room` Chinese characters fill one. Past four, in smaller type."""
    ways = [(name, lines_of(title, room / scale)) for name, scale in _SIZES.items()]
    shrunk, lines = next((way for way in ways if len(way[1]) <= _MOST_LINES), ways[-1])
    spans = format_html_join("", '<span class="block">{}</span>', ([unbroken(n)] for n in lines))
    return format_html('<span class="{}">{}</span>', shrunk, spans)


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
