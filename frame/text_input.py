"""Cleaning typed or pasted text, such as a name."""

import re
import unicodedata

from frame.phrases import phrase, quoted
from frame.refusals import Refused

# Joiners belong to some scripts; the other format characters only hide or reorder text.
_JOINERS = "\u200c\u200d"
# Letters and signs that are drawn as nothing.
_BLANKS = str.maketrans(dict.fromkeys("\u115f\u1160\u2800\u3164\uffa0", " "))


def clean_line(text: str, longest: int) -> str:
    line = _visible(text)
    if not line:
        raise Refused("empty", phrase("A name or reason can't be empty."))
    if len(line) > longest:
        cause = phrase(
            "“%(text)s” is longer than %(limit)s characters.", text=quoted(line), limit=longest
        )
        raise Refused("too_long", cause)
    return line


def paragraphs_of(text: str) -> list[str]:
    """Blank lines part them. Each keeps its own line ends."""
    lines = "\n".join(map(_visible, text.splitlines()))
    return [each for each in re.split(r"\n{2,}", lines.strip()) if each]


def clean_paragraphs(text: str, longest: int) -> str:
    """It may come out empty."""
    cleaned = "\n\n".join(paragraphs_of(text))
    if len(cleaned) > longest:
        cause = phrase(
            "“%(text)s” is longer than %(limit)s characters.", text=quoted(cleaned), limit=longest
        )
        raise Refused("too_long", cause)
    return cleaned


def _visible(text: str) -> str:
    spaced = " ".join(unicodedata.normalize("NFC", text).translate(_BLANKS).split())
    return "".join(
        char
        for char in spaced
        if char in _JOINERS or unicodedata.category(char) not in ("Cc", "Cf", "Cs")
    ).strip(" " + _JOINERS)
