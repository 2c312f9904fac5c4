"""Numbered lines, as in a WeChat sign-up chain (接龙)."""

import re
from collections.abc import Sequence

from sheets.names import HAN

_NUMBERING = re.compile(
    r"^\s*(?:(?:[(（]?\d{1,4}\s?(?:[.．、)）:：,，\t]|号)(?!\d{1,2}[.月/-])|[①-⒛]|\d{1,4}\ufe0f?\u20e3"
    rf"|\d{{1,3}} ?(?={HAN})(?![岁年月日点人位号])|\d{{1,3}} (?=[A-Z])|[-*•·] )[\s.．、,，;|]*)+"
)
_HEADING_NUMBER = re.compile("^[(（]?[一二三四五六七八九十]{1,3}[、.．)）]")
_NEXT_NUMBER = re.compile(
    rf"(?<=[^\d\s.(（])[\s;；,，]*(?=(?:\d{{1,3}}[.．、)）]|[(（]\d{{1,3}}[)）])\s?{HAN})"
    r"|(?<=[^\s.．、])[\s;；,，]*(?=[①-⒛])"
)
_CHAIN_TAG = re.compile(r"#\s?(接[龙龍]|group note)", re.I)


def is_numbered(line: str) -> bool:
    return bool(_NUMBERING.match(line))


def is_chain(lines: Sequence[str]) -> bool:
    """Whether the people are the numbered lines, and the rest is the notice above them."""
    numbered = sum(map(is_numbered, lines))
    is_tagged = any(_CHAIN_TAG.search(line) for line in lines)
    return numbered > 0 and (is_tagged or (numbered > 1 and 2 * numbered >= len(lines)))


def entries_of(line: str) -> list[str]:
    """A chain that was copied onto one line has several."""
    return _NEXT_NUMBER.split(line) if is_numbered(line) else [line]


def without_number(line: str) -> str:
    return without_heading_number(_NUMBERING.sub("", line)).strip()


def without_heading_number(line: str) -> str:
    """Such as the 一、 before a section's title."""
    return _HEADING_NUMBER.sub("", line)
